"""Repairs to the spans of a spoken list. The network sees no commas, and is shown few lists."""

from itertools import pairwise, zip_longest

from slu_sdk.model.tags import Span
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.groups import counts_an_item, group_of, unit_of
from slu_sdk.values.languages import lookup


def free_joiners(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "and" between two items belongs to neither."""
    freed = []
    for span, after in zip_longest(spans, spans[1:]):
        touches = after and after.first == span.end > span.first + 1 and span.slot in clause.form.repeatable
        is_joiner = touches and clause.finder.only(clause.keys[span.end - 1 : span.end], Cue.JOINER)
        freed.append(span._replace(end=span.end - 1) if is_joiner else span)
    return freed


def split_items(clause: Clause, spans: list[Span]) -> list[Span]:
    """In a slot that takes several, "tea, rice" is two values, and so are two listed names in a row."""
    split = []
    for span in spans:
        spec = clause.spec(span)
        if spec.repeat and span.end - span.first > 1 and (spec.is_text or spec.is_listed):
            names = [name for name in clause.names if span.first <= name.first and name.end <= span.end]
            is_all_names = spec.is_listed and covered(names) == covered([span])
            for at in range(span.first + 1, span.end):
                if (is_all_names or clause.pauses(at)) and not any(name.first < at < name.end for name in names):
                    split.append(span._replace(end=at))
                    span = span._replace(first=at)
        split.append(span)
    return split


def join_counts(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "two and a half kilos of figs", a count with nothing to count is the start of the next."""
    joined, link = spans[:1], lookup(clause.schema.language).link
    for span in spans[1:]:
        last = joined[-1]
        if last.slot == span.slot and counts_an_item(clause, span) and clause.keys[last.end : span.first] == [link]:
            span = span._replace(first=joined.pop().first)
        joined.append(span)
    return joined


def fit_groups(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "a jar of figs" and "two jars of figs", the article is no value, and the jars are no item."""
    table, fitted = clause.schema.table, []
    for span, after in zip(spans, [*spans[1:], None], strict=False):
        if after and group_of(clause, span):
            is_stray = after.first == span.end and clause.keys[span.end - 1] in table.articles
            if is_stray and (span.end - span.first == 1 or (clause.spec(span).is_text and not clause.pauses(span.end))):
                span = span._replace(end=span.end - 1)
            holds = after[:2] == (span.slot, span.end + 1) and clause.keys[span.end] in table.prepositions
            if holds and (unit := unit_of(clause, span)) is not None:
                span = span._replace(slot=unit)
        fitted.append(span)
    return [span for span in fitted if span.first < span.end]


def complete_items(clause: Clause, spans: list[Span]) -> list[Span]:
    """Between an amount and its item, the "new" of "a kilo of new potatoes" can only be the item's."""
    whole = spans[:1]
    for last, span in pairwise(spans):
        if clause.spec(span).is_text and last.slot != span.slot and clause.name(last) in group_of(clause, span):
            first = last.end + (clause.keys[last.end] in clause.schema.table.prepositions)
            passed = clause.keys[first : span.first]
            is_wording = clause.finder.find(passed) or any(map(clause.finder.is_function_word, passed))
            if passed and not is_wording and clause.profile.words.isdisjoint(passed):
                span = span._replace(first=first)
        whole.append(span)
    return whole
