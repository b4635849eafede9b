"""What the corpus readers share."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, compress
from pathlib import Path
from typing import Any

from slu_data.assistant import Annotation, Assistant, Conversation, Example, Lesson, Source
from slu_data.reading import HALF_CHARACTER, files_in, parse_json, quote, read_exactly
from slu_sdk.errors import SourceError
from slu_sdk.schema import SlotSpec, Variant
from slu_sdk.text import words

SPLITS = {"train": "train", "dev": "dev", "val": "dev", "valid": "dev", "validation": "dev", "test": "test"}
_SNIFFED = 2**16  # characters


def corpus(splits: Mapping[str, list[Conversation]], language: str | None, *, dialogs: bool = False) -> Source:
    """One lesson for each training intent. With `dialogs`, the turns stay in their conversations."""
    train, silent = list[Conversation](), list[str]()
    for conversation in splits.get("train", []):
        # In a dialog, even "?" is a turn.
        heard = [bool(turn.text.strip() if dialogs else _has_words(turn.text)) for turn in conversation]
        silent += (turn.place for turn, is_heard in zip(conversation, heard, strict=True) if not is_heard)
        if any(heard):
            train.append(tuple(compress(conversation, heard)))
    notes = [f"{place}: is left out, because it has no words ({len(silent)} in all)." for place in silent[:1]]
    by_intent: dict[str, list[Example]] = {}
    for conversation in train:
        for turn in conversation:
            if turn.intent is not None:
                by_intent.setdefault(turn.intent, []).append(turn)
    lessons = [
        Lesson(Variant(intent, _slots_seen(turns)), [] if dialogs else turns, place=turns[0].place)
        for intent, turns in sorted(by_intent.items())
    ]
    assistant = Assistant(lessons, language or "en", dialogs=train if dialogs else [])
    dev, test = ([conversation for conversation in splits.get(name, []) if conversation] for name in ("dev", "test"))
    return Source(assistant, corpus=True, dev=dev, test=test, notes=notes)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text)) or bool(words.split(text))


def _slots_seen(examples: Iterable[Example]) -> dict[str, SlotSpec]:
    shapes = {tuple(span.name for span in example.spans) for example in examples}
    repeated = {name for names in shapes for name in names if names.count(name) > 1}
    return {name: SlotSpec(repeat=name in repeated) for name in sorted(set().union(*shapes))}


def labelled(
    text: str, intent: str | None, spans: Iterable[Annotation], place: str, actions: Iterable[str] = ()
) -> Example:
    """An example from a file's own fields, which may hold anything."""
    named = {Annotation(_name(span.name, place), span.start, span.end) for span in spans}
    ordered = tuple(sorted(named, key=lambda span: (span.start, span.end, span.name)))
    acts = tuple(sorted({_name(action, place) for action in actions}))
    if not isinstance(text, str):
        raise SourceError(f"{place}: the utterance {quote(text)} is not text. Put it in quotes.")
    if HALF_CHARACTER.search(text):
        raise SourceError(f"{place}: the utterance {quote(text)} holds half of a character. Correct its escapes.")
    for span in ordered:
        if not (type(span.start) is type(span.end) is int):
            raise SourceError(f"{place}: the offsets of slot {quote(span.name)} are not whole numbers. Correct them.")
        if not 0 <= span.start < span.end <= len(text):
            raise SourceError(f"{place}: slot {quote(span.name)} lies outside {quote(text)}. Correct its offsets.")
    return Example(text, None if intent is None else _name(intent, place), ordered, acts, place)


def _name(name: Any, place: str) -> str:
    if not isinstance(name, str) or not name.strip() or HALF_CHARACTER.search(name):
        raise SourceError(f"{place}: {quote(name)} cannot be the name of an intent, slot or action. Correct it.")
    return " ".join(name.split())


def token_spans(tokens: Sequence[str], ranges: Iterable[tuple[str, int, int]]) -> list[Annotation]:
    """From (slot, first token, exclusive end) to characters of the tokens joined by single spaces."""
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    return [Annotation(name, starts[first], starts[end] - 1) for name, first, end in ranges]


def system_actions(acts: Iterable[tuple[str, str | None]]) -> Iterator[str]:
    """Each act, and for a request its slot too."""
    for act, slot in acts:
        yield (name := act.strip().upper())
        if name == "REQUEST" and slot and slot.strip():
            yield f"REQUEST:{slot.strip()}"


def json_files(path: Path, sign: str, *patterns: str) -> list[Path]:
    """The JSON files whose start matches a regular expression. Recognising a format must not cost a parse."""
    found = []
    for file in files_in(path, *patterns):
        if file.suffix.lower() in (".json", ".jsonl"):
            with file.open(encoding="utf-8-sig", errors="replace") as stream:
                if re.search(sign, stream.read(_SNIFFED)):
                    found.append(file)
    return found


def json_rows(file: Path, unit: str) -> Iterator[tuple[str, Any]]:
    """The items of a JSON array, each with its place."""
    rows = parse_json(read_exactly(file), file)  # spans count its characters
    if not isinstance(rows, list):
        raise SourceError(f"{file}: must hold a JSON array, with one item for each {unit}.")
    return ((f"{file}: {unit} {number}", row) for number, row in enumerate(rows, 1))


@contextmanager
def shaped_as(name: str, place: str) -> Iterator[None]:
    """Turn a row of the wrong shape into a message."""
    try:
        yield
    except KeyError as error:
        raise SourceError(f"{place}: lacks the field {error}, which {name} has. Add it.") from error
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise SourceError(f"{place}: does not have the shape of {name} ({error}). Correct or remove it.") from error
