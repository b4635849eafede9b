"""A sentence while it is being varied, and the sample that it ends as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from slu_data.assistant import Example
from slu_data.compile.language import Words
from slu_data.templates import Blank, Templates, Tree
from slu_sdk.model.context import TurnContext
from slu_sdk.model.prediction import Prediction
from slu_sdk.model.tags import Span
from slu_sdk.text.lists import Match
from slu_sdk.text.words import keys, split

ANY = -1  # as a label: the intent is not taught


class Value(NamedTuple):
    slot: str
    words: Words = ()  # empty until it is filled
    type: str | None = None  # the type that it must have, if not any of its slot's
    views: frozenset[int] = frozenset()  # a made-up name: the views that it pretends to be listed in


Draft = list[str | Value]


@dataclass(slots=True, eq=False)
class Sample:
    words: list[str]
    spans: list[Span] | None  # None: the tags are not taught
    label: int
    matches: list[Match] = field(default_factory=list)  # besides those that the lists give
    starts: tuple[int, ...] = ()  # where another command begins
    before: "Sample | None" = None  # the turn before
    actions: tuple[str, ...] = ()
    follows: bool = False
    prediction: Prediction | TurnContext | None = None  # what the network last made of it
    original: "Sample | None" = None  # the dialog turn that this is a variation of
    place: str = ""


def from_example(example: Example) -> Draft:
    draft: Draft = []
    last = None
    for word in split(example.text):
        span = next((span for span in example.spans if span.start < word.end and word.start < span.end), None)
        if span is None:
            draft.append(word.key)
        elif span is last and isinstance(draft[-1], Value):
            draft[-1] = Value(span.name, (*draft[-1].words, word.key))
        else:
            draft.append(Value(span.name, (word.key,)))
        last = span
    return draft


def from_template(templates: Templates, template: str, rng: Random) -> Draft:
    draft: Draft = []
    for piece in templates.sample(template, rng):
        draft += [Value(piece.slot, type=piece.type)] if isinstance(piece, Blank) else keys(piece)
    return draft


def to_sample(draft: Draft, label: int, slots: Sequence[str]) -> Sample:
    sample = Sample([], spans := [], label)
    for item in draft:
        if isinstance(item, str):
            sample.words.append(item)
        else:
            first = len(sample.words)
            sample.words += item.words
            spans.append(Span(slots.index(item.slot), first, len(sample.words)))
            if item.views:
                sample.matches.append(Match(first, len(sample.words), item.views))
    return sample


def to_tree(draft: Draft) -> Tree:
    """As a template, with a blank for each value."""
    return tuple(f"{item} " if isinstance(item, str) else Blank(item.slot) for item in draft)


def spoken(draft: Iterable[str | Value]) -> list[str]:
    return [word for item in draft for word in ((item,) if isinstance(item, str) else item.words)]


def carrier(draft: Draft) -> list[str]:
    """The words outside the slots."""
    return [item for item in draft if isinstance(item, str)]


def values(draft: Draft) -> list[tuple[int, Value]]:
    return [(at, item) for at, item in enumerate(draft) if isinstance(item, Value)]
