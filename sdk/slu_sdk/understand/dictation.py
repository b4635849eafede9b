"""The edges of a dictated message: the words that lead to it, and its question mark."""

from itertools import product

from slu_sdk.model.tags import Span
from slu_sdk.text.table import Act
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.command import Filler
from slu_sdk.values.languages import lookup


def after_link(clause: Clause, span: Span) -> Span:
    """The message in "a note saying the fuse blew" lacks the "saying", whichever opener the author wrote."""
    links = lookup(clause.schema.language).links if clause.name(span) in clause.profile.dictated else ()
    for first, link in product(range(max(span.first - 1, 0), span.first + 1), links):  # a span may start at "says"
        if (end := first + len(link)) < span.end and tuple(clause.keys[first:end]) == link:
            return span._replace(first=end)
    return span


def with_question_mark(clause: Clause, slots: list[Filler], text: str) -> list[Filler]:
    """A message keeps its question mark, unless that belongs to the "could you" around it."""
    if not slots or slots[-1].name not in clause.profile.dictated or not text.startswith("?", slots[-1].end):
        return slots
    first = clause.spans[-1].first
    kind, opens, _ = clause.finder.opening(clause.keys[:first])
    message, its_opening, _ = clause.finder.opening(clause.keys[first:])
    if (kind is Act.QUESTION or opens > 1) and not (message is Act.QUESTION or its_opening > 1):
        return slots
    return [*slots[:-1], with_mark(slots[-1])]


def with_mark(slot: Filler) -> Filler:
    return slot._replace(text=f"{slot.text}?", value=f"{slot.text}?", end=(slot.end or 0) + 1)
