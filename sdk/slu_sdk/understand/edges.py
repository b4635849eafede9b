"""Steps of `repair` for spans that the tagger drew around wording, or ended in the wrong place."""

from itertools import zip_longest

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue, Role
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.quantities import resolves
from slu_sdk.understand.roles import words_of


def drop_wording(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "can" of "can you add" is no unit, and the "grocery" of "the grocery list" is no item for `add_groceries`."""

    def is_wording(span: Span) -> bool:
        word, after = clause.keys[span.first], clause.keys[span.end : span.end + 1]
        if span.end - span.first > 1 or not after:
            return False
        if clause.spec(span).is_text:
            qualifies = after[0] in clause.profile.words and not clause.finder.is_function_word(after[0])
            return qualifies and word in words_of(clause.intent) and not clause.finder.find(after)
        return any(each.end - each.first == 2 for each in having(clause.finder.find([word, *after]), Cue.POLITE))

    return [span for span in spans if not is_wording(span)]


def free_joiners(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "and" between two items belongs to neither."""
    freed = []
    for span, after in zip_longest(spans, spans[1:]):
        touches = after and after.first == span.end > span.first + 1 and clause.spec(span).repeat
        is_joiner = touches and clause.finder.only(clause.keys[span.end - 1 : span.end], Cue.JOINER)
        freed.append(span._replace(end=span.end - 1) if is_joiner else span)
    return freed


def join_amounts(clause: Clause, spans: list[Span]) -> list[Span]:
    """There is one number in "a dozen"."""
    joined = spans[:1]
    for span in spans[1:]:
        last, spec = joined[-1], clause.spec(span)
        touches = last.slot == span.slot and last.end == span.first and spec.is_amount and not spec.repeat
        if touches and resolves(spec.types[0], clause.keys[last.first : span.end], clause.schema.language):
            span = span._replace(first=joined.pop().first)
        joined.append(span)
    return joined


def open_dictation(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "down" of "note down" is no part of the note. The starting weights have met more openings than the tagger."""
    if not clause.prediction.has_heads or not spans or clause.name(last := spans[-1]) not in clause.profile.dictated:
        return spans
    is_particle = clause.keys[last.first] in clause.schema.table.particles and last.first + 1 < last.end
    if is_particle and clause.prediction.roles[last.first][Role.VALUE] < 0.5:
        return [*spans[:-1], last._replace(first=last.first + 1)]
    return spans
