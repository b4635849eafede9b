"""The author's templates and examples, as the schema holds them.

It is an automaton with a line for each state, and the start last. A line is pairs of a symbol and a number: a word or
a blank and the next state, or the end and the variant that has been said. So "lights (on|off)", for variant 3, is the
lines "! 3", "off 0 on 0" and "lights 1".
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from slu_sdk.errors import BundleError
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema, SlotSpec, View

START = -1
END, BLANK = "!", "{"  # a blank goes on with its variant, its slot, and which of the slot's types it has
MOST_WORDS = 24  # a longer sentence is left to the network


class Blank(NamedTuple):
    variant: int
    slot: int
    kind: str
    spec: SlotSpec
    view: int | None  # of a list
    is_free: bool  # it takes any words, and not only a sentence of the author's as "{command} in ten minutes" does


class Automaton:
    def __init__(self, schema: Schema) -> None:
        self._none, self._table = schema.none, schema.table
        self.arcs = lru_cache(maxsize=8192)(partial(arcs, schema))
        self.variant_of = lru_cache(maxsize=8192)(self._variant_of)
        self.particles = cache(self._particles)

    def opening(self, variant: int | None, words: Sequence[str], first: int = 0, spans: Sequence[Span] = ()) -> int:
        """How far the words from `first` are the start of a sentence of this variant, or with None of any."""
        return max(at for _, at in self._reached(variant, words, first, spans))

    def opened(self, words: Sequence[str], first: int, spans: Sequence[Span]) -> set[int]:
        """The variants that have a sentence which starts with all the words from `first`, and goes on."""
        states = (state for state, at in self._reached(None, words, first, spans) if first < at == len(words))
        unfinished = {self.variant_of(state) for state in states if END not in self.arcs(state)[0]}
        return {variant for variant in unfinished if variant is not None and variant != self._none}

    def is_sentence(self, words: Sequence[str], first: int = 0, spans: Sequence[Span] = ()) -> bool:
        """Whether the author wrote the words from `first` as a sentence."""
        reached = self._reached(None, words, first, spans)
        return any(at == len(words) and END in self.arcs(state)[0] for state, at in reached)

    def sentences(self, words: Sequence[str], first: int, spans: Sequence[Span]) -> set[tuple[int, int]]:
        """The end and the variant of each sentence of the author's that starts at `first`."""
        ends = ((at, self.arcs(state)[0].get(END)) for state, at in self._reached(None, words, first, spans))
        return {(at, variant[0]) for at, variant in ends if variant and variant[0] != self._none}

    def _reached(
        self, variant: int | None, words: Sequence[str], first: int, spans: Sequence[Span]
    ) -> Iterator[tuple[int, int]]:
        """Each state that some of the words lead to, and the word after them. A span fills its slot's blank."""
        waiting, starting = [(START, first)], {span.first: span for span in spans}
        while waiting:
            state, at = waiting.pop()
            yield state, at
            onward, blanks = self.arcs(state)
            steps = {(after, at + 1) for after in onward.get(words[at], ())} if at < len(words) else set()
            if span := starting.get(at):
                steps |= {(after, span.end) for blank, after in blanks if blank.slot == span.slot}
            if state == START and variant is not None:
                steps = {step for step in steps if self.variant_of(step[0]) == variant}
            waiting += steps

    def _particles(self, variant: int) -> frozenset[str]:
        """Those that end a sentence of this variant, or else that follow a first word. Others may be prepositions."""
        onward, blanks = self.arcs(START)
        firsts = {after for _, after in blanks}.union(*onward.values())
        waiting = [state for state in firsts if self.variant_of(state) == variant]
        seconds, lasts, seen = {word for state in waiting for word in self.arcs(state)[0]}, set[str](), set(waiting)
        while waiting:
            onward, blanks = self.arcs(waiting.pop())
            steps = [(word, after) for word, afters in onward.items() if word != END for after in afters]
            lasts.update(word for word, after in steps if END in self.arcs(after)[0])
            waiting += (new := {after for _, after in (*steps, *blanks)} - seen)
            seen |= new
        return (self._table.particles & lasts) or (self._table.particles & seconds)

    def _variant_of(self, state: int) -> int | None:
        """Only the start is shared between variants, so any way to the end tells."""
        for _ in range(MOST_WORDS + 1):
            onward, blanks = self.arcs(state)
            if END in onward:
                return onward[END][0]
            if not (states := [after for _, after in blanks] + [afters[0] for afters in onward.values()]):
                break
            state = min(states)
        return None


def arcs(schema: Schema, state: int) -> tuple[dict[str, list[int]], list[tuple[Blank, int]]]:
    """The states that each word leads to, and each blank."""
    onward, blanks = dict[str, list[int]](), []
    try:
        pairs = schema.templates[state].split() if schema.templates else []
        for symbol, number in zip(pairs[::2], map(int, pairs[1::2]), strict=True):
            if not 0 <= number < (schema.classes if symbol == END else len(schema.templates)):
                raise IndexError(number)
            if symbol.startswith(BLANK):
                blanks.append((_blank(schema, *map(int, symbol[1:].split(","))), number))
            else:
                onward.setdefault(symbol, []).append(number)
    except (LookupError, ValueError, TypeError, AttributeError) as error:  # lines are read only when they are needed
        raise BundleError(f"The bundle's templates are damaged ({error!r}). Copy or build it again.") from error
    return onward, blanks


def _blank(schema: Schema, variant: int, slot: int, which: int) -> Blank:
    spec = schema.variants[variant].slots[schema.slots[slot]]
    kind = spec.types[which]
    view = schema.views.index(View.of(kind, spec)) if kind in schema.lists else None
    return Blank(variant, slot, kind, spec, view, kind == "text" and not schema.slots[slot].endswith("command"))
