"""Snips NLU datasets, in JSON or as YAML documents of intents and entities."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from slu_data import markup, yaml_file
from slu_data.assistant import Annotation, Example, Source
from slu_data.assistant_file import shapes
from slu_data.assistant_file.shapes import Fields
from slu_data.importers import examples
from slu_data.importers.common import Notes, entry, files_with, finish, list_name, literal, placed
from slu_data.reading import YAML, quote, read_json
from slu_sdk import values
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry

NAME = "Snips NLU (JSON or YAML)"

_BUILT_IN = {
    "snips/number": ["number"],
    "snips/ordinal": ["ordinal"],
    "snips/percentage": ["percent"],
    "snips/temperature": ["temperature"],
    "snips/duration": ["duration"],
    "snips/datetime": ["datetime", "period"],
    "snips/date": ["datetime"],
    "snips/time": ["datetime"],
    "snips/datePeriod": ["period"],
    "snips/timePeriod": ["period"],
}
_SLOT = re.compile(r"\[([^\[\]:]++)(?::([^\[\]]++))?\](?:\(([^()]*+)\))?")


@dataclass
class _Dataset:
    notes: Notes = field(default_factory=Notes)
    languages: set[str] = field(default_factory=set)
    examples: list[Example] = field(default_factory=list)
    templates: list[tuple[str, str, list[str], str]] = field(default_factory=list)  # intent, text, slots, place
    slots: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)  # (intent, slot) to (entity, place)
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)
    heard: list[tuple[str, str, str]] = field(default_factory=list)  # intent, slot, words

    def declare(self, intent: str, slot: str, entity: str, place: str) -> None:
        earlier, at = self.slots.setdefault((intent, slot), (entity, place))
        if earlier != entity:
            raise SourceError(
                f"{place}: slot {quote(slot)} is {quote(entity)}, but {quote(earlier)} at {at}. Pick one."
            )


def recognises(path: Path) -> bool:
    return bool(_json_files(path) or _yaml_files(path))


def read(path: Path, language: str | None = None) -> Source:
    data = _Dataset()
    for file in _json_files(path):
        _add_json(Fields(read_json(file), "the dataset", str(file)), data)
    for file in _yaml_files(path):
        for node in yaml_file.load_all(file):
            _add_document(Fields(node, "a document", f"{file}:1"), data)
    if len(data.languages) > 1:
        raise SourceError(f"{path}: mixes the languages {', '.join(sorted(data.languages))}. Give one dataset.")
    language = language or next(iter(data.languages), "en")
    _learn_values(data)

    def types(intent: str, slot: str) -> list[str]:
        return _types(*data.slots[intent, slot], data, language)

    assistant = examples.to_data(data.examples, types, data.notes)
    for intent, text, slots, place in data.templates:
        taught = assistant["intents"].setdefault(intent, {"slots": {}})
        taught.setdefault("sentences", []).append(placed(text, place))
        for slot in slots:
            taught["slots"].setdefault(slot, {"type": types(intent, slot), "repeat": False})
            taught["slots"][slot]["repeat"] |= slots.count(slot) > 1
    lists = {list_name(name): entries for name, entries in data.lists.items() if entries}
    return finish({"language": language, **assistant}, lists, data.notes, path)


def _json_files(path: Path) -> list[Path]:
    return files_with(path, (".json",), r'"utterances"\s*:\s*\[\s*\{[^\[{]*"data"|"automatically_extensible"')


def _yaml_files(path: Path) -> list[Path]:
    return files_with(path, YAML, r"""^type:\s*["']?(intent|entity)\b""")


def _add_json(dataset: Fields, data: _Dataset) -> None:
    data.languages.add((shapes.optional_word(*dataset["language"]) or "en").replace("_", "-"))
    for name, node, place in shapes.pairs(*dataset["entities"]):
        entity = Fields(node, f"entity {quote(name)}", place)
        rows = [Fields(row, f"a value of {quote(name)}", at) for row, at in shapes.items(*entity["data"])]
        names = [[row["value"][0], *(synonym for synonym, _ in shapes.items(*row["synonyms"]))] for row in rows]
        _add_entity(name, entity, names, data)
    for intent, node, place in shapes.pairs(*dataset["intents"]):
        utterances = shapes.items(*Fields(node, f"intent {quote(intent)}", place)["utterances"])
        if not utterances:
            data.notes.add(place, f"the intent {quote(intent)} is left out, because it has no utterances.")
        for number, (utterance, _) in enumerate(utterances, 1):
            at = f"{place}: {intent}, utterance {number}"
            chunks = [Fields(each, "a chunk", at) for each, _ in shapes.items(*Fields(utterance, "it", at)["data"])]
            for chunk in chunks:
                if "slot_name" in chunk:
                    data.declare(intent, shapes.word(*chunk["slot_name"]), shapes.word(*chunk["entity"]), at)
            parts = [(str(chunk["text"][0] or ""), shapes.optional_word(*chunk["slot_name"])) for chunk in chunks]
            _add_utterance(intent, parts, at, data)


def _add_document(document: Fields, data: _Dataset) -> None:
    kind, name = shapes.word(*document["type"]), shapes.word(*document["name"])
    if kind == "entity":
        rows = [[each for each, _ in shapes.items(row, "a value", at)] for row, at in shapes.items(*document["values"])]
        _add_entity(name, document, rows, data)
        return
    if kind != "intent":
        raise SourceError(f"{document.place}: the type {quote(kind)} is unknown. Write 'intent' or 'entity'.")
    for node, place in shapes.items(*document["slots"]):
        slot = Fields(node, "a slot", place)
        data.declare(name, shapes.word(*slot["name"]), shapes.word(*slot["entity"]), place)
    utterances = shapes.words(*document["utterances"])
    if not utterances:
        data.notes.add(document.place, f"the intent {quote(name)} is left out, because it has no utterances.")
    for text, place in utterances:
        # Without its slots, the text may hold no "[", and no "(" straight after a slot that got no words.
        if re.search(r"\[|\0\(", _SLOT.sub(lambda slot: "\0" * (slot[3] is None), text)):
            raise SourceError(f"{place}: {quote(text)} has an unclosed bracket. Write [slot:entity](words).")
        for match in _SLOT.finditer(text):
            if match[2]:
                data.declare(name, match[1].strip(), match[2].strip(), place)
    for text, place in utterances:
        parts: list[tuple[str, str | None]] = []
        at = 0
        for match in _SLOT.finditer(text):
            data.slots.setdefault((name, match[1].strip()), (match[1].strip(), place))
            parts += (text[at : match.start()], None), (match[3] or "", match[1].strip())
            at = match.end()
        _add_utterance(name, [*parts, (text[at:], None)], place, data)


def _add_entity(name: str, entity: Fields, rows: list[list[Any]], data: _Dataset) -> None:
    if _is_built_in(name):
        return
    if not shapes.truth(*entity["automatically_extensible"], default=True):
        data.closed.add(name)
    for key in ("matching_strictness", "parser_threshold"):  # its older name
        if shapes.number(*entity[key]) not in (None, 1):
            data.notes.add(entity.place, f"the {key!r} of {quote(name)} is not carried over.")
    entries = data.lists.setdefault(name, [])
    for row in rows:
        names = [shapes.word(each, f"a value of {quote(name)}", entity.place) for each in row if str(each).strip()]
        if names[1:] and not shapes.truth(*entity["use_synonyms"], default=True):
            data.notes.add(entity.place, f"the synonyms of {quote(name)} are left out, as 'use_synonyms' is false.")
            del names[1:]
        entries += [entry(names[0], names)] if names else []


def _add_utterance(intent: str, parts: list[tuple[str, str | None]], place: str, data: _Dataset) -> None:
    """An example, or a template if one of its slots is given no words."""
    if any(slot and not words.strip() for words, slot in parts):
        template = "".join(f"{{{slot}}}" if slot else literal(words) for words, slot in parts)
        data.templates.append((intent, template, [slot for _, slot in parts if slot], place))
    text, spans = "", list[Annotation]()
    for words, slot in parts:
        if slot and words.strip():
            if spans and spans[-1].end == len(text) and (text[-1] + words[0]).isalnum():
                text += " "  # Snips wrote no chunk for the space between two slots
            spans.append(markup.span_after(text, words, slot))
            data.heard.append((intent, slot, words.strip()))
        text += words
    if len(spans) == sum(slot is not None for _, slot in parts):
        data.examples.append(Example(text, intent, tuple(spans), place=place))


def _learn_values(data: _Dataset) -> None:
    """As in Snips, what an utterance gives for an entity is one of its values."""
    known = {(name, said.casefold()) for name, entries in data.lists.items() for each in entries for said in each.names}
    for intent, slot, said in data.heard:
        name = data.slots[intent, slot][0]
        if not _is_built_in(name) and (name, said.casefold()) not in known:
            known.add((name, said.casefold()))
            data.lists.setdefault(name, []).append(Entry(said))


def _is_built_in(entity: str) -> bool:
    """The Snips console named a user's own entity `snips/default--NAME`."""
    return entity.startswith("snips/") and not entity.startswith("snips/default--")


def _types(entity: str, place: str, data: _Dataset, language: str) -> list[str]:
    if _is_built_in(entity):
        if types := [name for name in _BUILT_IN.get(entity, ()) if name in values.supported(language)]:
            return types
        data.notes.add(place, f"{quote(entity)} has no counterpart in this language, so its slots are free text.")
        return ["text"]
    if not data.lists.get(entity):
        raise SourceError(f"{place}: the entity {quote(entity)} has no values. Add a document of 'type: entity'.")
    return [list_name(entity)] if entity in data.closed else [list_name(entity), "text"]
