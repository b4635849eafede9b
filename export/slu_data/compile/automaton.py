"""The author's templates and examples as the automaton that `slu_sdk.understand.automaton` runs."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from slu_data.compile.drafts import to_tree
from slu_data.compile.material import Material
from slu_data.templates import Blank, Choice, Shuffle, Tree
from slu_sdk.schema import Schema
from slu_sdk.text.words import keys
from slu_sdk.understand.automaton import BLANK, END, MOST_WORDS

# Past either limit the network is left to itself.
_MOST_WORK = 200_000  # steps that building one variant may take
_MOST_EXAMPLES = 5000

_Rest = tuple[Tree, "_Rest"] | tuple[()]  # what is still to be said: a linked list, so that tails are shared


class _TooLarge(Exception):
    pass


def automaton(material: Material, schema: Schema) -> tuple[str, ...]:
    """A line for each state. The last is the start, which all classes share."""
    if material.corpus:  # its rows are samples of speech, and no promise
        return ()
    states: dict[str, int] = {}
    classes = [list(map(material.templates.tree, each.lesson.sentences)) for each in material.sentences]
    if sum(len(each.examples) for each in material.sentences) <= _MOST_EXAMPLES:
        for trees, each in zip(classes, material.sentences, strict=True):
            trees += (to_tree(draft) for draft, _ in each.examples)
    classes.append(list(material.assistant.out_of_scope[:_MOST_EXAMPLES]))
    starts = []
    for number, trees in enumerate(classes):
        before = len(states)
        try:
            starts.append(_Builder(schema, number, states).line(frozenset((tree, ()) for tree in trees)))
        except _TooLarge:
            while len(states) > before:
                states.popitem()
    return (*states, " ".join(filter(None, starts)))


class _Builder:
    """A state is a set of rests. Equal lines are one state, which makes each variant's automaton the smallest."""

    def __init__(self, schema: Schema, variant: int, states: dict[str, int]) -> None:
        self._schema, self._variant, self._states, self._work = schema, variant, states, 0
        self._ways, self._state = cache(self._ways_on), cache(self._state_of)

    def line(self, rests: frozenset[_Rest], depth: int = 0) -> str:
        ways: dict[str, set[_Rest]] = {}
        for rest in rests:
            for symbol, after in self._ways(rest):
                ways.setdefault(symbol, set()).add(after)
                self._worked()
        pairs = [f"{END} {self._variant}"] if ways.pop(END, None) else []
        for symbol in sorted(ways) if depth < MOST_WORDS else ():
            pairs.append(f"{symbol} {self._state(frozenset(ways[symbol]), depth + 1)}")
        return " ".join(pairs)

    def _state_of(self, rests: frozenset[_Rest], depth: int) -> int:
        return self._states.setdefault(self.line(rests, depth), len(self._states))

    def _ways_on(self, start: _Rest) -> list[tuple[str, _Rest]]:
        """Each symbol that can come next. A template works in letters, as in "light[s]", so a word ends at a space."""
        ways, waiting = list[tuple[str, _Rest]](), [("", start)]
        while waiting:
            self._worked()
            text, rest = waiting.pop()
            head, space, tail = text.lstrip().partition(" ")
            if head and (space or not rest or isinstance(rest[0], Blank)):
                first, *others = keys(head) or [""]
                after = " ".join([*others, tail])
                if first:
                    ways.append((first, (after, rest) if after else rest))
                else:
                    waiting.append((after, rest))
            elif not rest:
                ways.append((END, ()))
            elif isinstance(rest[0], Blank):
                ways += ((symbol, rest[1]) for symbol in self._symbols(rest[0]))
            else:
                waiting += _opened(head, *rest)
        return ways

    def _symbols(self, blank: Blank) -> Iterator[str]:
        types = self._schema.variants[self._variant].slots[blank.slot].types
        for at, kind in enumerate(types):
            if blank.type in (None, kind):
                yield f"{BLANK}{self._variant},{self._schema.slots.index(blank.slot)},{at}"

    def _worked(self) -> None:
        self._work += 1
        if self._work > _MOST_WORK:
            raise _TooLarge


def _opened(text: str, tree: Tree, rest: _Rest) -> Iterable[tuple[str, _Rest]]:
    if isinstance(tree, str):
        return [(text + tree, rest)]
    if isinstance(tree, Choice):
        return [(text, (option, rest)) for option in tree.options]
    if isinstance(tree, Shuffle):
        others = (tree.parts[:at] + tree.parts[at + 1 :] for at in range(len(tree.parts)))
        ways: list[_Rest] = [(part, (Shuffle(left), rest)) for part, left in zip(tree.parts, others, strict=True)]
        return [(f"{text} ", way) for way in ways or [rest]]
    parts: tuple[Any, ...] = tree
    for part in reversed(parts):
        rest = (part, rest)
    return [(text, rest)]
