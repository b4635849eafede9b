"""Every edit of a span. Each step takes a clause and its spans so far, and returns spans in spoken order.

The steps for spoken lists are in `items`, and a few more in `edges`.
"""

from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise, takewhile

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.schema import SlotSpec
from slu_sdk.text.cues import Phrase, having
from slu_sdk.text.lists import Match
from slu_sdk.text.table import Cue, Role
from slu_sdk.understand import edges, items
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.quantities import SOME_DAY, resolves
from slu_sdk.values.languages import lookup

_SURELY_A_TIME, _SURELY_A_VALUE = 0.8, 0.95  # probabilities
_WAVERING, _NEXT_CHOICE = 0.7, 0.15  # the most that a slot may have, and the least that its successor needs
_WITH_UNITS = ("temperature", "percent")
_OPENS_NO_TEXT = (Cue.FILLER, Cue.CORRECTION, Cue.RELATIVE, Cue.JOINER, Cue.WAKE, Cue.DUMMY_PRONOUN)


def fit_names(clause: Clause, spans: list[Span]) -> list[Span]:
    """Fit spans to the listed names in them, and pick up a name that the tagger passed over."""
    for name in clause.names:
        touching = [span for span in spans if span.first < name.end and name.first < span.end]
        if (slot := _slot_for(clause, name, touching)) is not None:
            first = name.first - 1 if _is_qualified(clause, slot, name) else name.first
            spans = [*(span for span in spans if span not in touching), Span(slot, first, name.end)]
    return _in_order(spans)


def add_days(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up a day that the tagger passed over: without its "Saturday", an alarm would ring tomorrow."""
    name = next((name for name, spec in clause.specs.items() if spec.is_time), None)
    if name is None:
        return spans
    taken, days = covered(spans), []
    for at, word in enumerate(clause.keys):
        if at not in taken and word not in clause.profile.words and _is_day(word, clause.schema.language):
            days.append(Span(clause.schema.slots.index(name), at, at + 1))
    return _in_order(spans + days)


def add_recurrence(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up an "every weekday" that the tagger passed over, or took only a part of, if a slot can hold it."""
    name = next((name for name, spec in clause.specs.items() if "schedule" in spec.types), None)
    if name is None:
        return spans
    slot = clause.schema.slots.index(name)
    for phrase in having(clause.finder.find(clause.keys), Cue.RECURRING):
        touching = [span for span in spans if span.first < phrase.end and phrase.first < span.end]
        if all(span.slot == slot for span in touching):
            words = covered([phrase, *touching])
            spans = [*(span for span in spans if span not in touching), Span(slot, min(words), max(words) + 1)]
    return _in_order(spans)


def add_named_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up new words that the tagger passed over where the author's text stands, as after "called"."""
    keys, profile, taken = clause.keys, clause.profile, covered(spans)
    for name in (name for name, spec in clause.specs.items() if spec.is_text):
        slot = clause.schema.slots.index(name)
        opened = (at + 1 for at, word in enumerate(keys) if at not in taken and f"{word} {name}" in profile.openers)
        if any(span.slot == slot for span in spans) or (first := next(opened, None)) is None:
            continue
        end = first
        while end < len(keys) and end not in taken and clause.finder.is_strange(keys[end], profile):
            end += 1
        if end > first:
            return _in_order([*spans, Span(slot, first, end)])
    return spans


def split_corrected_number(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "five no six hinges", the text that the tagger began at "no" opens with another number for the same slot."""
    for number, text in pairwise(spans):
        if number.end != text.first or not clause.spec(number).is_amount or not clause.spec(text).is_text:
            continue
        words = clause.keys[text.first : text.end]
        for cue in having(clause.finder.find(words)[:1], Cue.CORRECTION):
            for word, _, end in values.digits(words[cue.end :], clause.schema.language)[:1]:
                first, rest = text.first + cue.end, text.first + cue.end + end
                if cue.first == 0 and word[:1].isdigit() and rest < text.end:
                    halves = Span(number.slot, first, rest), text._replace(first=rest)
                    return _in_order([*(span for span in spans if span != text), *halves])
    return spans


def split_count_and_length(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "six forty second images", two numbers side by side are a count and the start of a duration."""
    counts = [clause.schema.slots.index(name) for name, spec in clause.specs.items() if spec.types == ("number",)]
    length = next((span for span in spans if "duration" in clause.spec(span).types), None)
    if len(counts) != 1 or length is None:
        return spans
    own = [span for span in spans if span.slot == counts[0]]
    if any(span.end != length.first for span in own):
        return spans
    first = own[0].first if own else length.first
    numbers = values.digits(clause.keys[first : length.end], clause.schema.language)
    if len(numbers) < 3 or not all(word.isdecimal() for word, _, _ in numbers[:2]):
        return spans
    middle = first + numbers[1][1]
    if not resolves("duration", clause.keys[middle : length.end], clause.schema.language):
        return spans
    halves = Span(counts[0], first, middle), length._replace(first=middle)
    return _in_order([*(span for span in spans if span != length and span not in own), *halves])


def add_props(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "one" of "the red one" goes with the name, and is no number that is left over."""
    props, whole = lookup(clause.schema.language).props, []
    for span in spans:
        follows = clause.keys[span.end] if span.end < len(clause.keys) else ""
        if follows in props and follows not in clause.profile.words and span.end not in covered(spans):
            has_article = span.first > 0 and clause.keys[span.first - 1] in clause.schema.table.articles
            is_name = not set(clause.spec(span).types) & values.TYPES.keys()
            span = span._replace(end=span.end + (has_article and is_name))
        whole.append(span)
    return whole


def move_rival(clause: Clause, spans: list[Span]) -> list[Span]:
    """A second text for a slot that takes one goes to the tagger's next choice, if that is free and it wavered."""
    texts = [span for span in spans if clause.spec(span).is_text and not clause.spec(span).repeat]
    rivals = [span for span in texts if any(other.slot == span.slot and other != span for other in texts)]
    if not rivals or clause.prediction.certainty(weak := min(rivals, key=clause.prediction.certainty)) > _WAVERING:
        return spans
    said = {clause.name(span) for span in spans}
    free = [clause.schema.slots.index(name) for name, spec in clause.specs.items() if spec.is_text and name not in said]
    first = weak.first + (weak.end - weak.first > 1 and clause.keys[weak.first] in clause.schema.table.prepositions)
    moved = max((Span(slot, first, weak.end) for slot in free), key=clause.prediction.certainty, default=None)
    if moved is None or clause.prediction.certainty(moved) < _NEXT_CHOICE:
        return spans
    return [moved if span == weak else span for span in spans]


def trim_politeness(clause: Clause, spans: list[Span]) -> list[Span]:
    """The value in "ten minutes thanks" is ten minutes."""
    trimmed = []
    for span in spans:
        if not clause.spec(span).is_text and not any(name[:2] == span[1:] for name in clause.names):
            first, end = clause.finder.content(clause.keys[span.first : span.end])
            span = Span(span.slot, span.first + first, span.first + end) if first < end else span
        trimmed.append(span)
    return trimmed


def extend_dictation(clause: Clause, spans: list[Span]) -> list[Span]:
    """A message runs to the end, unless what follows is the author's own wording."""
    extended = []
    for span in spans:
        if clause.name(span) in clause.profile.dictated:
            rest = clause.keys[span.end :]
            first, end = clause.finder.content(rest)
            if first == end or rest[first] not in clause.profile.words:
                span = span._replace(end=len(clause.keys))
        extended.append(span)
    return extended


def open_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "add thank you cards", the text starts where the author's would, whatever its first words look like."""
    opened, free = [], 0
    for span in spans:
        opened.append(span._replace(first=_text_start(clause, span, free)) if clause.spec(span).is_text else span)
        free = span.end
    return opened


def join_text(clause: Clause, spans: list[Span]) -> list[Span]:
    """There is one item in "salt and pepper" or "mend the fence", and a message is one message."""
    joined = spans[:1]
    for span in spans[1:]:
        last, spec = joined[-1], clause.spec(span)
        if last.slot == span.slot and spec.is_text and not spec.repeat:
            between = clause.keys[last.end : span.first]
            goes_on = clause.name(span) in clause.profile.dictated or clause.schema.table.articles.issuperset(between)
            if goes_on or clause.finder.only(between, Cue.JOINER):
                span = span._replace(first=joined.pop().first)
        joined.append(span)
    return joined


def free_prepositions(clause: Clause, spans: list[Span]) -> list[Span]:
    """A short text does not end in the "by" of "lunch by two hours", nor the "out" of "take bread out of ..."."""
    table, starts, freed = clause.schema.table, {span.first for span in spans}, []
    for span in spans:
        is_short = clause.spec(span).is_text and clause.name(span) not in clause.profile.dictated
        if is_short and span.end - span.first > 1 and span.end < len(clause.keys):
            last, following = clause.keys[span.end - 1 : span.end + 1]
            leads_on = span.end in starts and last in table.prepositions - table.particles
            if leads_on or (last in table.particles & table.undoing and following in clause.finder.small):
                span = span._replace(end=span.end - 1)
        freed.append(span)
    return freed


def drop_spare(clause: Clause, spans: list[Span]) -> list[Span]:
    """Where values may be left over, a second text for one slot is such a value, unless the tagger is sure of it."""
    if not clause.profile.spare:
        return spans
    kept = []
    for span in spans:
        spec, rivals = clause.spec(span), [other for other in spans if other.slot == span.slot and other != span]
        may_go = rivals and spec.is_text and not spec.repeat and not _is_time(clause, span.end - 1)
        certainty = clause.prediction.certainty
        if not (may_go and certainty(span) < min(max(map(certainty, rivals)), _SURELY_A_VALUE)):
            kept.append(span)
    return kept


def free_times(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "order hinges next Friday" the day is no part of the item, and must not pass for one."""
    freed = []
    for span in spans:
        is_short = clause.spec(span).is_text and clause.name(span) not in clause.profile.dictated
        times = [at for at in range(span.first, span.end) if is_short and _is_time(clause, at, _SURELY_A_TIME)]
        is_thing = times and clause.prediction.roles[span.first][Role.VALUE] > 0.5
        freed.append(span._replace(end=times[0]) if is_thing else span)
    return freed


def extend_times(clause: Clause, spans: list[Span]) -> list[Span]:
    """A time goes on for as long as the heads hear one: "five minutes *from now*"."""
    taken, extended = covered(spans), []
    for span in spans:
        if (clause.spec(span).is_text or clause.spec(span).is_time) and _is_time(clause, span.end - 1):
            for at in takewhile(lambda at: at not in taken and _is_time(clause, at), range(span.end, len(clause.keys))):
                if not clause.finder.is_function_word(clause.keys[at]) and clause.keys[at] not in clause.profile.words:
                    span = span._replace(end=at + 1)
        extended.append(span)
    return extended


def add_unit(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up the "fahrenheit" that the tagger left after a temperature."""
    taken, whole = covered(spans), []
    for span in spans:
        kinds, words = clause.spec(span).types, clause.keys[span.first : span.end + 1]
        is_free = span.end < len(clause.keys) and span.end not in taken and words[-1] not in clause.profile.words
        is_unit = is_free and any(
            resolves(kind, words, clause.schema.language) for kind in _WITH_UNITS if kind in kinds
        )
        whole.append(span._replace(end=span.end + 1) if is_unit and not clause.finder.find(words[-1:]) else span)
    return whole


def clip_overlaps(clause: Clause, spans: list[Span]) -> list[Span]:
    """A message that runs on stops at the next slot."""
    pairs = pairwise(spans)
    return [span._replace(end=after.first) if span.end > after.first else span for span, after in pairs] + spans[-1:]


STEPS = (
    fit_names,
    edges.drop_wording,
    edges.free_joiners,
    edges.join_amounts,
    add_days,
    add_recurrence,
    add_named_text,
    trim_politeness,
    extend_dictation,
    open_text,
    edges.open_dictation,
    join_text,
    split_corrected_number,
    split_count_and_length,
    add_props,
    drop_spare,
    move_rival,
    free_times,
    extend_times,
    add_unit,
    free_prepositions,
    items.split_items,
    items.join_counts,
    items.fit_groups,
    items.complete_items,
    clip_overlaps,
)


def repaired(clause: Clause) -> list[Span]:
    """The tagger's spans, put right where the lists and the author's sentences know better."""
    spans = clause.spans
    if clause.profile.is_authored:
        for step in STEPS:
            spans = step(clause, spans)
    return spans


def trace(clause: Clause) -> Iterator[tuple[str, list[Span], list[Span]]]:
    """Each step that changes something, with the spans that it drops and adds."""
    spans = clause.spans
    for step in STEPS if clause.profile.is_authored else ():
        before, spans = spans, step(clause, spans)
        if spans != before:
            yield (
                step.__name__,
                [each for each in before if each not in spans],
                [each for each in spans if each not in before],
            )


# The two steps below need the clause's cues, which in turn need the spans from above.


def drop_corrected(clause: Clause, correction: Phrase) -> list[Span] | None:
    """If a correction is simply another value for a slot, the spans without the old one."""
    earlier = [span for span in clause.spans if span.end <= correction.first]
    later = clause.spans[len(earlier) :]
    if not later or not clause.leads_to(correction, later[0]):
        return None
    last, spec = {span.slot: span for span in earlier}, clause.spec(later[0])
    # "Tomorrow at six, no, seven" changes a part of the value, which takes the earlier command to work out.
    if spec.is_time or "duration" in spec.types or later[0].slot not in last:
        return None
    dropped = [last.get(span.slot) for span in later]
    return [span for span in clause.spans if span not in dropped]


def add_unlisted_name(clause: Clause) -> list[Span]:
    """A value that no slot holds, as in "turn off the lights outside", is taken for a name that is not listed."""
    words, name = clause.playing(Role.VALUE), clause.open_slot
    if not words or name is None or words[-1] - words[0] >= len(words):
        return clause.spans
    if clause.follows and not clause.finder.small.intersection(clause.keys[: words[0]]):  # "watch out" names nothing
        return clause.spans
    return _in_order([*clause.spans, Span(clause.schema.slots.index(name), words[0], words[-1] + 1)])


def _slot_for(clause: Clause, name: Match, touching: list[Span]) -> int | None:
    """The one slot that can take a listed name, in place of the spans that touch it."""
    schema, keys, plain = clause.schema, clause.keys, clause.profile.words
    # Any view of the list counts: a device that `only` rules out must come back unresolved, not vanish.
    lists = {schema.views[view].name for view in name.views}
    slots = {schema.slots.index(slot) for slot, spec in clause.specs.items() if not lists.isdisjoint(spec.types)}
    if touching:
        first, end = touching[0].first, touching[-1].end
        # "The kitchen lights" is the kitchen, but "the guest bedroom" is not the bedroom.
        if set(keys[first : name.first] + keys[name.end : end]) - plain - clause.finder.small:
            return None
        if any(other.first != name.first and first <= other.first < end for other in clause.names):
            return None
        slots &= {span.slot for span in touching}
    elif plain.issuperset(keys[name.first : name.end]):
        return None
    return slots.pop() if len(slots) == 1 else None


def _is_qualified(clause: Clause, slot: int, name: Match) -> bool:
    """Whether a word that nothing explains stands between "the" and a target's name, and so names another one."""
    if name.first < 2 or clause.keys[name.first - 2] not in clause.finder.small:
        return False
    strange = clause.finder.is_strange(clause.keys[name.first - 1], clause.profile)
    is_target = clause.schema.slots[slot] in clause.profile.targets
    return strange and is_target and name.first - 1 not in covered([*clause.spans, *clause.names])


def _text_start(clause: Clause, span: Span, free: int) -> int:
    """`free` is the first word that no earlier slot holds."""
    keys, finder = clause.keys, clause.finder
    for first in range(span.first - 1, max(span.first - 3, free), -1):
        if f"{keys[first - 1]} {clause.name(span)}" in clause.profile.openers:
            word = keys[first]
            idle = word in clause.profile.words or word in finder.small or word in finder.polite_ends
            return span.first if idle or having(finder.find(keys[first : span.first]), *_OPENS_NO_TEXT) else first
    return span.first


@lru_cache(maxsize=1024)
def _is_day(word: str, language: str) -> bool:
    if len(word) < 5 or not word.isalpha():  # "sun", "sat" and "may" are more often something else
        return False
    try:
        period = values.resolve("period", word, SlotSpec(), language=language, now=SOME_DAY)
    except values.Unresolved:
        return False
    return isinstance(period, values.Period) and timedelta(hours=2) < period.end - period.start <= timedelta(days=2)


def _is_time(clause: Clause, at: int, least: float = 0.5) -> bool:
    return clause.prediction.has_heads and clause.prediction.roles[at][Role.WHEN] > least


def _in_order(spans: list[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span.first)
