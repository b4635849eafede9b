"""Which words the author puts side by side. It is all the context that a repair by sound has."""

from collections import defaultdict
from collections.abc import Iterable

from slu_sdk.schema import Schema
from slu_sdk.understand.automaton import END, Blank, arcs
from slu_sdk.values import TYPES

START, ANSWER = "^", "?"  # before a sentence, and before a value that is all of one
NUMBER, _TEXT = "{#", "{"
_NONE: frozenset[str] = frozenset()
_UNITS = {kind: row.units for kind, row in TYPES.items() if row.units is not None}


def listed(view: int) -> str:
    """The symbol for any name of a list."""
    return f"{{{view}"


def is_list(symbol: str) -> bool:
    return is_value(symbol) and symbol != _TEXT


def is_value(symbol: str) -> bool:
    """A listed name or free text."""
    return symbol.startswith(_TEXT) and symbol != NUMBER


class Pairs:
    """A symbol is a word, a list, a number, the start or the end."""

    def __init__(self, schema: Schema) -> None:
        self._after, self._before = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        opening: list[set[str]] = []  # for each state; a state comes after all those that it leads to
        for state in range(len(schema.templates)):
            onward, blanks = arcs(schema, state)
            opening.append({*onward, *(_opens(blank) for blank, _ in blanks)})
            ways = [(word, after) for word, states in onward.items() if word != END for after in states]
            ways += [(symbol, after) for blank, after in blanks for symbol in _closes(blank)]
            for symbol, after in ways:
                self._after[symbol] |= opening[after]
            for blank, _ in blanks:
                self._add(blank)
        self._after[START] |= opening[-1] if opening else set()
        for symbol, others in self._after.items():
            for other in others:
                self._before[other].add(symbol)
        self.words = {word for word in self._after if word[0].isalpha()}
        self.words.update(*(profile.words for profile in schema.profiles))

    def fit(self, left: Iterable[str], right: Iterable[str]) -> bool:
        return any(not self._after.get(symbol, _NONE).isdisjoint(right) for symbol in left)

    def after(self, symbols: Iterable[str]) -> set[str]:
        return set[str]().union(*(self._after.get(symbol, _NONE) for symbol in symbols))

    def before(self, symbols: Iterable[str]) -> set[str]:
        return set[str]().union(*(self._before.get(symbol, _NONE) for symbol in symbols))

    def _add(self, blank: Blank) -> None:
        """A value may be all that is said, in an answer; and an amount has words of its own."""
        self._after[ANSWER].add(_opens(blank))
        for symbol in _closes(blank):
            self._after[symbol].add(END)
        if blank.kind in _UNITS:
            self._after[NUMBER].update((NUMBER, *_UNITS[blank.kind]))


def _opens(blank: Blank) -> str:
    if blank.view is not None:
        return listed(blank.view)
    return NUMBER if blank.kind in _UNITS else _TEXT


def _closes(blank: Blank) -> tuple[str, ...]:
    return _opens(blank), *_UNITS.get(blank.kind, ())
