"""Repairs to the spans of free text, which no list and no type can check."""

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue, Role
from slu_sdk.understand.clause import Clause, covered, in_order
from slu_sdk.understand.repair.times import is_time

_SURELY_A_VALUE = 0.95  # probability
_WAVERING = 0.7  # up to this probability of its slot, a text may move to another
_NEXT_CHOICE = 0.15  # which needs at least this
_OPENS_NO_TEXT = (Cue.FILLER, Cue.CORRECTION, Cue.RELATIVE, Cue.JOINER, Cue.WAKE, Cue.DUMMY_PRONOUN)


def add_named_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up new words that the tagger passed over where the author's text stands, as after "called"."""
    keys, opened_by, taken = clause.keys, clause.form.opened_by, covered(spans)
    tried = {span.slot for span in spans}
    for first, word in enumerate(keys, 1):
        if word not in opened_by or first - 1 in taken:
            continue
        end, empty = first, [slot for slot in opened_by[word] if slot not in tried]
        while empty and end < len(keys) and end not in taken and clause.finder.is_strange(keys[end], clause.profile):
            end += 1
        if end > first and not _is_wording(clause, first, end):
            return in_order([*spans, Span(empty[0], first, end)])
        tried.update(empty)
    return spans


def extend_dictation(clause: Clause, spans: list[Span]) -> list[Span]:
    """A message runs on to the next slot or the end, unless what follows is the author's own wording."""
    extended = []
    for span, limit in zip(spans, [*(span.first for span in spans[1:]), len(clause.keys)], strict=False):
        if span.slot in clause.form.dictated and span.end < limit:
            rest = clause.keys[span.end :]
            first, end = clause.finder.content(rest)
            if first == end or rest[first] not in clause.profile.words:
                span = span._replace(end=limit)
        extended.append(span)
    return extended


def open_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "add thank you cards", the text starts where the author's would, whatever its first words look like."""
    opened, free = [], 0  # the first word that no earlier slot holds
    for span in spans:
        for first in range(span.first - 1, max(span.first - 3, free), -1):
            if span.slot in clause.form.opened_by.get(clause.keys[first - 1], ()):
                span = span._replace(first=first) if _may_open_a_text(clause, first, span.first) else span
                break
        opened.append(span)
        free = span.end
    return opened


def open_dictation(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "down" of "note down" is no part of the note. The starting weights have met more openings than the tagger."""
    if not clause.prediction.has_heads or not spans or (last := spans[-1]).slot not in clause.form.dictated:
        return spans
    is_particle = clause.keys[last.first] in clause.schema.table.particles and last.first + 1 < last.end
    if is_particle and clause.prediction.roles[Role.VALUE][last.first] < 0.5:
        return [*spans[:-1], last._replace(first=last.first + 1)]
    return spans


def join_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """There is one item in "salt and pepper" or "mend the fence", and a message is one message."""
    joined = spans[:1]
    for span in spans[1:]:
        last, spec = joined[-1], clause.spec(span)
        if last.slot == span.slot and spec.is_text and not spec.repeat:
            between = clause.keys[last.end : span.first]
            goes_on = span.slot in clause.form.dictated or clause.schema.table.articles.issuperset(between)
            if goes_on or clause.finder.only(between, Cue.JOINER):
                span = span._replace(first=joined.pop().first)
        joined.append(span)
    return joined


def drop_spare(clause: Clause, spans: list[Span]) -> list[Span]:
    """Where values may be left over, a second text for one slot is such a value, unless the tagger is sure of it."""
    if not clause.profile.spare:
        return spans
    kept = []
    for span in spans:
        spec, rivals = clause.spec(span), [other for other in spans if other.slot == span.slot and other != span]
        may_go = rivals and spec.is_text and not spec.repeat and not is_time(clause, span.end - 1)
        certainty = clause.prediction.certainty
        if not (may_go and certainty(span) < min(max(map(certainty, rivals)), _SURELY_A_VALUE)):
            kept.append(span)
    return kept


def move_rival(clause: Clause, spans: list[Span]) -> list[Span]:
    """A second text for a slot that takes one goes to the tagger's next choice, if that is free and it wavered."""
    texts = [span for span in spans if clause.spec(span).is_text and not clause.spec(span).repeat]
    rivals = [span for span in texts if any(other.slot == span.slot and other != span for other in texts)]
    if not rivals or clause.prediction.certainty(weak := min(rivals, key=clause.prediction.certainty)) > _WAVERING:
        return spans
    free = [slot for slot in clause.form.texts if all(span.slot != slot for span in spans)]
    first = weak.first + (weak.end - weak.first > 1 and clause.keys[weak.first] in clause.schema.table.prepositions)
    moved = max((Span(slot, first, weak.end) for slot in free), key=clause.prediction.certainty, default=None)
    if moved is None or clause.prediction.certainty(moved) < _NEXT_CHOICE:
        return spans
    return [moved if span == weak else span for span in spans]


def free_prepositions(clause: Clause, spans: list[Span]) -> list[Span]:
    """A short text does not end in the "by" of "lunch by two hours", nor the "out" of "take bread out of ..."."""
    keys, table, freed = clause.keys, clause.schema.table, []
    for span in spans:
        if span.slot in clause.form.short_texts and span.first + 1 < span.end < len(keys):
            if (last := keys[span.end - 1]) in table.particles:
                is_wording = last in table.undoing and keys[span.end] in clause.finder.small
            else:
                is_wording = last in table.prepositions and any(other.first == span.end for other in spans)
            span = span._replace(end=span.end - 1) if is_wording else span
        freed.append(span)
    return freed


def _may_open_a_text(clause: Clause, first: int, end: int) -> bool:
    word, finder = clause.keys[first], clause.finder
    if word in clause.profile.words or word in finder.small or word in finder.polite_ends:
        return False
    return not having(finder.find(clause.keys[first:end]), *_OPENS_NO_TEXT)


def _is_wording(clause: Clause, first: int, end: int) -> bool:
    """The heads agree with the tagger: the "songs" of "play songs by Bach" names nothing. They know no follow-ups."""
    prediction = clause.prediction
    return prediction.has_heads and not clause.follows and min(prediction.roles[Role.WORDING][first:end]) > 0.5
