"""All the ways to read some words, and the likeliest of them."""

from collections.abc import Iterable
from typing import NamedTuple

from slu_sdk.understand.automaton import END
from slu_sdk.understand.hearing.pairs import ANSWER, START, Pairs, is_value

OPENING = frozenset({START, ANSWER})
GAP = 1.0  # the cost of two symbols side by side that never are in the author's sentences


class Arc(NamedTuple):
    """One way to read a range of the words. Its cost is in the units of `sound_distance.distances`."""

    first: int
    end: int
    opens: frozenset[str]  # the symbols that it can be, to what comes before it
    closes: frozenset[str]
    cost: float = 0.0
    meant: str | None = None  # if it is not what was said
    value: object = None  # the same for arcs that come to the same thing, as synonyms do
    excess: float = 0.0  # how much more of its sound is wrong than a sure repair's may be
    allowance: float = 0.0  # of excess, if the sound was bad
    plausible: bool = False  # what was heard may be a name in its own right

    @property
    def is_near(self) -> bool:
        return self.excess <= 0 and not self.plausible

    @property
    def is_name(self) -> bool:
        return any(map(is_value, self.opens))


def best_path(arcs: Iterable[Arc], length: int, pairs: Pairs) -> tuple[float, tuple[Arc, ...]]:
    ending: list[list[tuple[float, frozenset[str], tuple[Arc, ...]]]] = [[] for _ in range(length + 2)]
    ending[0].append((0.0, OPENING, ()))
    last = Arc(length, length + 1, frozenset({END}), frozenset())
    for arc in (*sorted(arcs, key=lambda arc: arc.first), last):
        ways = [(cost + GAP * (not pairs.fit(closes, arc.opens)), path) for cost, closes, path in ending[arc.first]]
        cost, path = min(ways, key=lambda way: way[0])
        ending[arc.end].append((cost + arc.cost, arc.closes, (*path, arc)))
    cost, _, path = ending[-1][0]
    return cost, path[:-1]
