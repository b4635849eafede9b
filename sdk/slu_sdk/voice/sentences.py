"""What is said to an assistant: a sample of its sentences, and the spellings of what fills their blanks."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from slu_sdk.schema import Schema, SlotSpec, View
from slu_sdk.text.spelling import ONES, TENS
from slu_sdk.text.words import strip_accents
from slu_sdk.understand.automaton import END, START, arcs
from slu_sdk.values import digits

Symbol = str | View  # a word, one of the blanks below, or a list
TEXT, VALUE, WAKE, REPLY = "{text", "{value", "{wake", "{reply"

_SAMPLES = 5000  # sentences
_SIGNS = str.maketrans({"%": " percent ", "°": " degrees ", "&": " and ", "’": "'"})
_NOT_LETTERS = re.compile(r"[^a-z0-9']+")
# With the halves of "to-morrow", "per cent" and "p.m.", as the recogniser may spell them.
_VALUE_WORDS = """
    hundred thousand half quarter point minus
    first second third fourth fifth a an and the of in at on to past oh o'clock am pm p m 00 percent per cent degrees
    celsius fahrenheit seconds minute minutes hour hours day days week weeks weekend month today tonight tomorrow morrow
    this next every after morning afternoon evening night noon midnight monday tuesday wednesday thursday friday
    saturday sunday january february march april may june july august september october november december
"""
VALUE_WORDS = (*ONES, *TENS, *_VALUE_WORDS.split(), *map(str, range(101)))


def letters(text: str) -> str:
    """Lower case, with one space for whatever parts two words."""
    return _NOT_LETTERS.sub(" ", strip_accents(text.translate(_SIGNS)).casefold())


def spellings(names: Iterable[str]) -> list[str]:
    """Sorted, each with a closing space. The recogniser may write "twelve ounce" with digits."""
    said = {tuple(letters(name).split()) for name in names} - {()}
    said |= {tuple(key for key, _, _ in digits(words, "en")) for words in said}
    return sorted(" ".join(words) + " " for words in said)


def blank_of(schema: Schema, kind: str, spec: SlotSpec) -> Symbol:
    if kind in schema.lists:
        return View.of(kind, spec)
    return TEXT if kind == "text" else VALUE


def sample(schema: Schema) -> Iterator[list[Symbol]]:
    """Random walks through the templates, the same each time. A bundle that was trained on a corpus has none."""

    @cache
    def ways(state: int) -> list[tuple[list[Symbol], int | None]]:
        onward, blanks = arcs(schema, state)
        found: list[tuple[list[Symbol], int | None]] = [([], None) for _ in onward.pop(END, ())]
        found += [([*letters(word).split()], after) for word, states in onward.items() for after in states]
        found += [([blank_of(schema, blank.kind, blank.spec)], after) for blank, after in blanks]
        return found or [([], None)]

    choice = Random(0).choice
    for _ in range(_SAMPLES if schema.templates else 0):
        sentence: list[Symbol] = []
        state: int | None = START
        while state is not None:
            symbols, state = choice(ways(state))
            sentence += symbols
        yield sentence
