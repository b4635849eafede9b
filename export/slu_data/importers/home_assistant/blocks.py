"""Blocks of sentences, with their context as restrictions and fixed values."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from slu_data.assistant import Source
from slu_data.assistant_file import shapes
from slu_data.assistant_file.lists import kinds_of
from slu_data.assistant_file.shapes import Fields
from slu_data.importers.common import Notes
from slu_data.importers.grammar import Grammar, Wording, lists_of
from slu_data.importers.home_assistant.scope import Scope, read_rules
from slu_data.importers.sayable import needs
from slu_data.reading import quote
from slu_data.template_syntax import parse
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry, Variant

_CARRIED = (
    *("sentences", "slots", "lists", "expansion_rules"),
    *("requires_context", "excludes_context", "name_domains", "inferred_domain"),
)
_HARMLESS = ("example", "speech_to_phrase", "settings")  # they change no meaning, so they need no note
_OF_DEVICES = ("domain", "device_class")
_QUESTIONS = ("HassGetState", "HassGetWeather", "HassClimateGetTemperature", "HassTimerStatus")
# Whether each free text of Home Assistant's own intents holds whole sentences.
_DICTATED = {
    **dict.fromkeys(("message", "conversation_command"), True),
    **dict.fromkeys(("item", "name", "search_query", "state"), False),
}


class Blocks:
    def __init__(self, language: str, home: dict[str, list[Entry]], notes: Notes) -> None:
        self.grammar, self.home, self.notes = Grammar(language, notes), home, notes
        self.lists: dict[str, list[Fields]] = {}
        self.rules: dict[str, str] = {}
        self.blocks: list[tuple[str, Fields]] = []
        self._kinds: dict[str, list[Entry]] = {}

    def add_document(self, document: Fields, replaces: bool = False) -> None:
        """As in hassil, a later file adds values to a list of the same name, unless it `replaces`."""
        if shapes.truth(*Fields(*document["settings"])["ignore_whitespace"], default=False):
            raise SourceError(f"{document.place}: sets 'ignore_whitespace'. Only languages with spaces are supported.")
        self.notes.add_others(document, ("language", "intents", "lists", "expansion_rules", "settings"))
        self.rules |= read_rules(document)
        for name, node, at in shapes.pairs(*document["lists"]):
            earlier = [] if replaces else self.lists.get(name, [])
            self.lists[name] = [*earlier, Fields(node, f"list {quote(name)}", at)]
        for name, node, at in shapes.pairs(*document["intents"]):
            intent = Fields(node, f"intent {quote(name)}", at if at != document.place else f"{at}: {name}")
            self.notes.add_others(intent, ("data",))
            for block, place in shapes.items(*intent["data"]):
                self.add_block(name, Fields(block, f"a block of {quote(name)}", place))

    def add_block(self, intent: str, block: Fields) -> None:
        self.notes.add_others(block, (*_CARRIED, *_HARMLESS))
        self.blocks.append((intent, block))

    def source(self, place: Path | str) -> Source:
        shared = Scope(self.grammar, self.home, self.lists, self.rules)
        why_none = f"{place}: has no sentences. Add some under 'intents'."
        for intent, block in self.blocks:
            scope = shared.within(block)
            for template, at in shapes.words(*block["sentences"]):
                wording = Wording(intent, scope.rewrite(template, at), at)
                self._add_context(wording, block)
                if intent.startswith("Hass") and needs(parse(wording.text), {"name"}):
                    wording.spare = ("area", "floor")  # a name is enough to find a device
                if lacking := self._lacking(wording):
                    self.notes.add(at, note := f"sentences are left out, because {lacking}. Add one and import again.")
                    why_none = f"{at}: {note}"
                else:
                    self.grammar.wordings.append(wording)
        if not self.grammar.wordings:
            raise SourceError(why_none)
        source = self.grammar.source(place, _targets)
        for lesson in source.assistant.lessons:
            lesson.variant = _with_kinds_of_text(lesson.variant)
        return source

    def _add_context(self, wording: Wording, block: Fields) -> None:
        wording.fixed = {name: shapes.plain(value) for name, value, _ in shapes.pairs(*block["slots"])}
        if domain := shapes.optional_word(*block["inferred_domain"]):
            wording.fixed["domain"] = domain
        required = list(shapes.pairs(*block["requires_context"]))
        if block["name_domains"][0]:
            required.append(("domain", block["name_domains"][0], block.place))
        for key, node, at in required:
            allowed = _values(key, node, at)
            if not self._restrict(wording, key, allowed, keep=True):
                wording.fixed[f"context_{key}"] = allowed[0] if len(allowed) == 1 else allowed or True  # any value
                if key != "area" or allowed:
                    self.notes.add(at, f"your program must check the fixed value 'context_{key}' before it acts.")
            elif isinstance(node, dict) and node.get("slot"):
                self.notes.add(at, f"the context {quote(key)} restricts the slot, but is not copied to a value.")
        for key, node, at in shapes.pairs(*block["excludes_context"]):
            excluded = _values(key, node, at)
            if excluded and not self._restrict(wording, key, excluded, keep=False) and key not in _OF_DEVICES:
                wording.fixed[f"context_not_{key}"] = excluded
                self.notes.add(at, f"your program must check the fixed value 'context_not_{key}' before it acts.")
        # Variants with equal fixed values stand in for one another, and "close" on a lock would unlock it.
        if any(tags.get("domain") == ("lock",) for tags in wording.only.values()):
            wording.fixed.setdefault("domain", "lock")

    def _restrict(self, wording: Wording, key: str, given: list[Any], keep: bool) -> bool:
        """Narrow the slots whose lists have the tag. False if none does, so that the context is the caller's."""
        found = False
        for slot, names in lists_of(wording.text).items():
            lists = [name for name in names if name in self.grammar.lists]
            tagged = any(key in each.tags for name in lists for each in self._kinds_of(name))
            if not tagged and not ("name" in names and key in _OF_DEVICES):
                continue
            found = True
            for name in lists if not keep else ():  # `only` lists what is allowed, so every entry needs the tag
                self._tag_all(name, key)
            known = [each.tags[key] for name in lists for each in self._kinds_of(name) if key in each.tags]
            if keep:
                allowed = given or [value for value in known if value != "none"]
            else:
                allowed = [value for value in wording.only.get(slot, {}).get(key, known) if value not in given]
            wording.only.setdefault(slot, {})[key] = tuple(dict.fromkeys(allowed))
        return found

    def _kinds_of(self, name: str) -> list[Entry]:
        if name not in self._kinds:
            self._kinds[name] = kinds_of(self.grammar.lists[name])
        return self._kinds[name]

    def _tag_all(self, name: str, key: str) -> None:
        if any(key not in each.tags for each in self._kinds_of(name)):
            entries = self.grammar.lists[name]
            entries[:] = [each._replace(tags={**each.tags, key: each.tags.get(key, "none")}) for each in entries]
            del self._kinds[name]

    def _lacking(self, wording: Wording) -> str | None:
        """Why the wording cannot be taught: one of its slots has nothing to say."""
        for slot, names in lists_of(wording.text).items():
            only = wording.only.get(slot, {})
            lists = [self._kinds_of(name) if name in self.grammar.lists else None for name in names]
            if not any(entries is None or any(each.fits(only) for each in entries) for entries in lists):
                wanted = " and ".join(f"{tag} {' or '.join(map(quote, only[tag]))}".strip() for tag in only)
                return f"the list {quote(names[0])} has no entry{f' with {wanted}' if only else ''}"
        return None


def _values(key: str, node: Any, place: str) -> list[Any]:
    what = f"the context {quote(key)}"
    node = node.get("value") if isinstance(node, dict) else node
    return [shapes.scalar(item, what, at) for item, at in shapes.items(node, what, place)]


def _with_kinds_of_text(variant: Variant) -> Variant:
    if not variant.intent.startswith("Hass"):
        return variant
    texts = {name: replace(spec, dictated=_DICTATED.get(name)) for name, spec in variant.slots.items() if spec.is_text}
    return replace(variant, slots={**variant.slots, **texts})


def _targets(intent: str, always: set[str]) -> list[str]:
    """Without its narrowest target a command would act on more than was said. Of others' intents nothing is known."""
    if not intent.startswith("Hass"):
        return list(always)
    targets = ("name",) if intent in _QUESTIONS else ("area",) if "Timer" in intent else ("name", "area", "floor")
    return [slot for slot in targets if slot in always][:1]
