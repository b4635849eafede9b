"""From Rhasspy's tagged words to templates, lists and fixed values."""

import itertools
from collections.abc import Callable, Iterator
from math import prod
from typing import Any

from slu_data.importers.common import entry, list_name, literal
from slu_data.importers.grammar import MAX_VARIANTS, Grammar, check_length
from slu_data.importers.rhasspy.profile import Part
from slu_data.reading import quote
from slu_data.templates import MAX_SENTENCE
from slu_sdk.errors import SourceError
from slu_sdk.text.entries import MAX_NAMES

Fixed = tuple[tuple[str, Any], ...]
Branches = dict[Fixed, str]  # a template for each set of values that nobody says
Meaning = tuple[str, Any]  # spoken words, and their value

_MAX_LIST = 250 * MAX_NAMES  # characters in one tag's names
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "int": int,
    "float": float,
    "bool": lambda value: str(value).lower() not in ("", "0", "false"),
    "lower": lambda value: str(value).lower(),
    "upper": lambda value: str(value).upper(),
}


class TooManyNames(SourceError):
    """A tag's words cannot all be listed. That costs only the lines that hold it."""

    def __init__(self, place: str) -> None:
        self.fault = f"a tag brings the lists to over {MAX_NAMES:,} names. Give each of its parts a tag instead."
        super().__init__(f"{place}: {self.fault}")


class Translator:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._notes = grammar, grammar.notes
        self._branches: dict[Part, Branches] = {}
        self._meanings: dict[Part, list[Meaning]] = {}

    def templates(self, part: Part, place: str) -> Branches:
        if part not in self._branches:
            self._branches[part] = self._translate(part, place)
            check_length(max(map(len, self._branches[part].values())), place)
        return self._branches[part]

    def _translate(self, part: Part, place: str) -> Branches:
        node = part.node
        if node.output is not None and "tag" not in part.kinds:
            self._notes.add(place, "a substitution outside a tag is not carried over: the text stays as spoken.")
        if node.kind == "word":
            return {(): literal(node.text)}
        if node.kind == "range":
            self._notes.add(place, "a range without a tag becomes the slot 'number'.")
            return {(): self._range(part, "number", place)}
        if node.kind == "tag":
            return self._tag(part.items[0], node.text, place)
        inner = [self.templates(item, place) for item in part.items]
        if node.kind == "choice":
            return _either([branch for each in inner for branch in each.items()], place)
        if node.kind != "sequence" and not part.kinds & {"tag", "range"} and inner[0][()]:
            if node.kind == "slot":
                self._notes.add(place, f"${node.text} has no tag, so it gives no value. Write (${node.text}){{name}}.")
            name = self._grammar.add_rule(list_name(node.text.rpartition(".")[2]), inner[0][()])
            return {(): f"<{name}>"}
        _check_count(prod(map(len, inner)), MAX_VARIANTS, "sets of unspoken values", place)
        joined = []
        for branches in itertools.product(*(each.items() for each in inner)):
            check_length(sum(len(text) for _, text in branches), place)
            fixed = dict(pair for pairs, _ in branches for pair in pairs)
            joined.append((tuple(sorted(fixed.items())), " ".join(text for _, text in branches if text)))
        return _either(joined, place)

    def _range(self, part: Part, slot: str, place: str) -> str:
        return f"{{{self._grammar.numbers(*_limits(part), place)}:{slot}}}"

    def _tag(self, part: Part, slot: str, place: str) -> Branches:
        if {"tag", "range"} <= part.kinds:  # such as hours and minutes together, too many to list
            self._notes.add(place, f"the tag {quote(slot)} is left out, and the tags inside it are kept.")
            return self.templates(part, place)
        if "tag" in part.kinds:
            self._notes.add(place, f"the tags inside the tag {quote(slot)} are left out: a word has one slot.")
        slot = slot.translate(str.maketrans("()[]<>|;", "________"))
        ranges, others = _split(part, place, itertools.count(1))
        branches: list[tuple[Fixed, str]] = [((), self._range(each, slot, place)) for each in ranges]
        names: dict[tuple[type, Any], list[str]] = {}  # with the type, since True equals 1
        for spoken, value in (meaning for each in others for meaning in self._mean(each, place)):
            if not spoken:
                branches.append((((slot, value),) if value != "" else (), ""))
            elif value == "":
                branches.append(((), literal(spoken)))
            else:
                names.setdefault((type(value), value), []).append(spoken)
        if names:
            named = part.node.text.rpartition(".")[2] if part.node.kind in ("rule", "slot") else slot
            entries = [entry(value, said) for (_, value), said in names.items()]
            name = self._grammar.add_list(list_name(named), entries, place)
            branches.append(((), f"{{{name}:{slot}}}"))
        return _either(branches, place)

    def _mean(self, part: Part, place: str) -> list[Meaning]:
        """Every way to say the part."""
        if part in self._meanings:
            return self._meanings[part]
        node, inner = part.node, [self._mean(item, place) for item in part.items]
        found: list[Meaning]
        if node.kind == "word":
            found = [(node.text, int(node.text) if node.text.isdecimal() and len(node.text) < 16 else node.text)]
        elif node.kind == "range":
            low, high, step = _limits(part)
            _check_names((high - low) // (step or 1), place)
            found = [(str(number), number) for number in range(low, high + 1, step or 1)]
        elif node.kind == "choice":
            _check_names(sum(map(len, inner)), place)
            found = [meaning for each in inner for meaning in each]
        else:
            if sum(len(each) > 1 for each in inner) > 1:  # combinations get only the room that is left
                _check_names(self._grammar.names + prod(map(len, inner)), place)
            longest = sum(max((len(said) + len(str(value)) for said, value in each), default=0) for each in inner)
            _check_count(longest, MAX_SENTENCE, "characters in one name", place)
            _check_count(longest * prod(map(len, inner)), _MAX_LIST, "characters of names", place)
            found = [_join(meanings) for meanings in itertools.product(*inner)]
        if node.output is not None:
            found = [(spoken, node.output) for spoken, _ in found]
        for name in node.converters:
            found = [(spoken, self._convert(name, value, place)) for spoken, value in found]
        self._meanings[part] = found
        return found

    def _convert(self, name: str, value: Any, place: str) -> Any:
        if name not in _CONVERTERS:
            self._notes.add(place, f"the converter {quote(name)} is never run, so the value stays as it is.")
            return value
        try:
            return _CONVERTERS[name](value) if value != "" else value
        except (ValueError, OverflowError):
            raise SourceError(f"{place}: !{name} cannot convert {quote(value)}. Write words:number.") from None


def _split(part: Part, place: str, visits: Iterator[int]) -> tuple[list[Part], list[Part]]:
    """The choices that are plain ranges, and the others. `visits` counts the calls, which rules can multiply."""
    node = part.node
    _check_count(next(visits), MAX_NAMES, "names", place)
    if node.kind == "range":
        return [part], []
    unchanged = node.output is None and set(node.converters) <= {"int", "float"}
    if "range" in part.kinds and unchanged and (node.kind == "choice" or len(part.items) == 1):
        found = [_split(item, place, visits) for item in part.items]
        others = [each for _, some in found for each in some]
        if not (node.converters and others):
            return [each for ranges, _ in found for each in ranges], others
    return [], [part]


def _limits(part: Part) -> tuple[int, int, int]:
    low, high, *step = map(int, part.node.text.replace("..", ",").split(","))
    return low, high, step[0] if step else 1


def _join(meanings: tuple[Meaning, ...]) -> Meaning:
    values = [value for _, value in meanings if value != ""]
    spoken = " ".join(said for said, _ in meanings if said)
    return spoken, values[0] if len(values) == 1 else " ".join(map(str, values))


def _either(branches: list[tuple[Fixed, str]], place: str) -> Branches:
    choices: dict[Fixed, dict[str, None]] = {}
    for fixed, text in branches:
        choices.setdefault(fixed, {})[text] = None
    _check_count(len(choices), MAX_VARIANTS, "sets of unspoken values", place)
    found = {}
    for fixed, texts in choices.items():
        check_length(sum(map(len, texts)), place)
        joined = "|".join(filter(None, texts))
        found[fixed] = joined if len(texts) == 1 else f"[{joined}]" if "" in texts else f"({joined})"
    return found or {(): ""}


def _check_names(count: int, place: str) -> None:
    if count > MAX_NAMES:
        raise TooManyNames(place)


def _check_count(count: int, limit: int, what: str, place: str) -> None:
    if count > limit:
        raise SourceError(f"{place}: this gives over {limit:,} {what}. Give it fewer choices, or tag smaller parts.")
