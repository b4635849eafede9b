"""From a grammar's templates to as few variants as keep its meaning, since each is a class for the network."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from unicode_rbnf import RbnfEngine

from slu_data.assistant import Source
from slu_data.assistant_file.lists import check_names
from slu_data.importers.common import Notes, entry, finish, placed
from slu_data.importers.sayable import fits_within, needs
from slu_data.reading import quote
from slu_data.template_syntax import MAX_LENGTH, Group, TemplateError, parse
from slu_data.templates import Templates
from slu_sdk import locales
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry
from slu_sdk.text import words

MAX_SPELLED = 20_000  # numbers of a range that has to become a list
MAX_VARIANTS = 1_000  # of one intent

Only = dict[str, dict[str, tuple[Any, ...]]]  # slot to tag to allowed values
Kind = str | tuple[float, float]  # a list, "text", or a range

_BLANK = re.compile(r"\\.|\{([^{}:]++):([^{}]++)\}")


@dataclass
class Wording:
    """One template. Its blanks are `{list:slot}`, `{text:slot}` or `{1..9:slot}`, and the rules it uses have none."""

    intent: str
    text: str
    place: str
    fixed: dict[str, Any] = field(default_factory=dict)
    only: Only = field(default_factory=dict)
    spare: tuple[str, ...] = ()  # slots that are never worth a question


@dataclass
class _Variant:
    first: Wording
    required: set[str]
    kinds: dict[str, list[Kind]]
    sentences: dict[str, str]  # each with its place
    trees: list[Group]

    @classmethod
    def of(cls, wording: Wording) -> "_Variant":
        tree = parse(wording.text)
        kinds = {slot: list(map(_kind, sources)) for slot, sources in lists_of(wording.text).items()}
        required = {slot for slot in kinds if needs(tree, {slot})} | wording.only.keys()
        return cls(wording, required, kinds, {wording.text: wording.place}, [tree])

    def one_of(self) -> list[str]:
        """The fewest optional slots of which every sentence has one, if there are such."""

        def is_needed(slots: list[str]) -> bool:
            return all(needs(tree, slots) for tree in self.trees)

        slots = [slot for slot in self.kinds if slot not in self.required and slot not in self.first.spare]
        if not is_needed(slots):
            return []
        # Where two sets would do, keep the one with names: a command without its target acts on too much.
        for slot in sorted(slots, key=lambda slot: any(isinstance(k, str) and k != "text" for k in self.kinds[slot])):
            if is_needed(others := [other for other in slots if other != slot]):
                slots = others
        return slots


class Grammar:
    def __init__(self, language: str, notes: Notes) -> None:
        self.language, self.notes = language, notes
        self.wordings: list[Wording] = []
        self.lists: dict[str, list[Entry]] = {}
        self.rules: dict[str, str] = {}
        self._meanings: dict[str, dict[tuple[str, ...], Any]] = {}
        self.names = 0  # in all lists

    def add_list(self, name: str, entries: list[Entry], place: str) -> str:
        """Returns the name, numbered if another list has it."""
        before = len(self.lists)
        name = _add(self.lists, name, entries)
        if len(self.lists) > before:
            self.names += sum(len(each.names) for each in entries)
            check_names(self.names, f"list {quote(name)}", place)
        return name

    def add_rule(self, name: str, body: str) -> str:
        return _add(self.rules, name, body)

    def numbers(self, low: int, high: int, step: int, place: str, factor: float = 1) -> str:
        """What a blank names to take a range. With a factor it is a list, since a number is never scaled."""
        if low > high or step < 1:
            raise SourceError(f"{place}: the range {low} to {high} in steps of {step} is empty. Correct it.")
        if factor == 1:
            if step > 1:
                self.notes.add(place, "a range's step is not kept: any number between its ends is taken.")
            return f"{low}..{high}"
        if (high - low) // step > MAX_SPELLED:
            raise SourceError(f"{place}: this range must become a list, but has over {MAX_SPELLED:,} numbers. Cut it.")
        name = f"from_{low}_to_{high}{f'_by_{step}' * (step > 1)}_times_{factor:g}"
        name = name.replace("-", "minus_").replace(".", "_")
        if name not in self.lists:
            spell = _speller(self.language)
            products = ((number, round(number * factor, 9)) for number in range(low, high + 1, step))
            entries = [
                entry(int(value) if value == int(value) else value, [str(number), *spell(number)])
                for number, value in products
            ]
            self.add_list(name, entries, place)
        return name

    def source(self, place: Path | str, targets: Callable[[str, set[str]], Iterable[str]] | None = None) -> Source:
        """Of the slots that a template always has, `targets` picks those that must stay required. By default, all."""
        groups: dict[str, dict[str, list[_Variant]]] = {}
        for new in _without_padding(list(map(_Variant.of, self._distinct()))):
            wording = new.first
            kept = targets(wording.intent, new.required) if targets else new.required
            key = _key(wording, kept)
            intent = groups.setdefault(placed(wording.intent, wording.place), {})
            alike = intent.setdefault(key, [])
            if not any(self._merge(variant, new) for variant in alike):
                alike.append(new)
                if sum(map(len, intent.values())) > MAX_VARIANTS:
                    raise SourceError(
                        f"{wording.place}: intent {quote(wording.intent)} has over {MAX_VARIANTS:,} variants. "
                        "Move the values that its sentences fix to a list."
                    )
        variants = {name: [each for alike in group.values() for each in alike] for name, group in groups.items()}
        used = {kind for all_ in variants.values() for each in all_ for kinds in each.kinds.values() for kind in kinds}
        data = {
            "language": self.language,
            "rules": self.rules,
            "intents": {name: {"variants": list(map(_to_data, all_))} for name, all_ in variants.items()},
        }
        return finish(data, {name: each for name, each in self.lists.items() if name in used}, self.notes, place)

    def _distinct(self) -> Iterable[Wording]:
        """A template that is given twice, as for covers and for valves, is one that allows both."""
        templates = Templates(self.rules)
        found: dict[str, Wording] = {}
        for wording in self.wordings:
            check(templates, wording.text, wording.place)
            tags = [(slot, tag) for slot, allowed in wording.only.items() for tag in allowed]
            # With two tags, the union of each would allow pairs that neither wording does.
            key = repr((wording.intent, wording.text, wording.fixed, tags if len(tags) == 1 else wording.only))
            earlier = found.setdefault(key, wording)
            if len(tags) == 1:
                ((slot, tag),) = tags
                both = tuple(dict.fromkeys(earlier.only[slot][tag] + wording.only[slot][tag]))
                found[key] = replace(earlier, only={slot: {tag: both}})
        return found.values()

    def _merge(self, variant: _Variant, new: _Variant) -> bool:
        for slot, kinds in new.kinds.items():
            known = variant.kinds.get(slot, [])
            if any(self._clash(kind, other) for kind in kinds if kind not in known for other in known):
                return False
        for slot, kinds in new.kinds.items():
            variant.kinds[slot] = list(dict.fromkeys(variant.kinds.get(slot, []) + kinds))
        variant.required &= new.required
        variant.sentences |= new.sentences
        variant.trees += new.trees
        return True

    def _clash(self, one: Kind, other: Kind) -> bool:
        """Whether one slot of both kinds would lose a limit, or give some words the wrong value."""
        if "text" in (one, other):
            return True
        if isinstance(one, str) and isinstance(other, str):
            first, second = self._meaning(one), self._meaning(other)
            return any(first[name] != second[name] for name in first.keys() & second.keys())
        name = one if isinstance(one, str) else other
        if not isinstance(name, str):  # two ranges
            return True
        return any(said.isdecimal() and said != str(each.value) for each in self.lists[name] for said in each.names)

    def _meaning(self, name: str) -> dict[tuple[str, ...], Any]:
        if name not in self._meanings:
            self._meanings[name] = {words.keys(said): each.value for each in self.lists[name] for said in each.names}
        return self._meanings[name]


def check(templates: Templates, text: str, place: str) -> int:
    """The number of a template's wordings, if it is sound."""
    try:
        return templates.count(text)
    except TemplateError as error:
        raise SourceError(f"{place}: {f'in rule {quote(error.rule)}, ' if error.rule else ''}{error}") from error


def check_length(length: int, place: str) -> None:
    if length > MAX_LENGTH:
        raise SourceError(f"{place}: with its rules, this is over {MAX_LENGTH:,} characters. Move choices to a list.")


def lists_of(text: str) -> dict[str, list[str]]:
    """For each slot of a wording, what its blanks name."""
    found: dict[str, dict[str, None]] = {}
    for source, slot in _BLANK.findall(text):
        if slot:
            found.setdefault(slot, {})[source] = None
    return {slot: list(sources) for slot, sources in found.items()}


def _add(table: dict[str, Any], name: str, content: Any) -> str:
    for free in chain([name], (f"{name}_{number}" for number in range(2, MAX_VARIANTS))):
        if table.setdefault(free, content) == content:
            return free
    raise SourceError(f"{quote(name)} is defined in over {MAX_VARIANTS:,} ways. Give its values one list.")


def _speller(language: str) -> Callable[[int], list[str]]:
    try:
        engine = RbnfEngine.for_language(locales.split(language)[0])
    except ValueError:
        return lambda number: []
    return lambda number: [engine.format_number(number).text.replace("\xad", "")]


def _key(wording: Wording, required: Iterable[str]) -> str:
    """Equal for the wordings that may be one variant."""
    only = sorted((slot, tag, sorted(map(repr, tags[tag]))) for slot, tags in wording.only.items() for tag in tags)
    return repr((wording.intent, sorted(wording.fixed.items()), only, sorted(required)))


def _without_padding(variants: list[_Variant]) -> list[_Variant]:
    """Free text is not required where the intent has the same sentence without it: it takes the words to ignore."""
    trees: dict[str, list[Group]] = {}
    for variant in variants:
        trees.setdefault(_key(variant.first, variant.required), []).extend(variant.trees)
    for variant in variants:
        for slot in [slot for slot in sorted(variant.required) if variant.kinds[slot] == ["text"]]:
            others = trees.get(_key(variant.first, variant.required - {slot}), ())
            if any(fits_within(other, variant.trees[0]) for other in others):
                variant.required.remove(slot)
    return variants


def _kind(source: str) -> Kind:
    low, is_range, high = source.partition("..")
    return (int(low), int(high)) if is_range else source


def _to_data(variant: _Variant) -> Mapping[str, Any]:
    slots: dict[str, dict[str, Any]] = {}
    for slot, kinds in variant.kinds.items():
        ends = [end for kind in kinds if not isinstance(kind, str) for end in kind]
        slots[slot] = {
            "type": [kind for kind in kinds if isinstance(kind, str)] + ["number"] * bool(ends),
            "required": slot in variant.required,
            "only": variant.first.only.get(slot),
        } | ({"min": min(ends), "max": max(ends)} if ends else {})

    def tidy(blank: re.Match[str]) -> str:
        """The slot's settings hold its range, and its list too if it has only one."""
        source, slot = blank.groups()
        if slot is None:
            return blank[0]
        if len(slots[slot]["type"]) == 1:
            return f"{{{slot}}}"
        return f"{{{'number' if '..' in source else source}:{slot}}}"

    return {
        "fixed": {name: value for name, value in variant.first.fixed.items() if name not in variant.required},
        "slots": slots,
        **({"one_of": one_of} if len(one_of := variant.one_of()) > 1 else {}),
        "sentences": [placed(_BLANK.sub(tidy, text), place) for text, place in variant.sentences.items()],
    }
