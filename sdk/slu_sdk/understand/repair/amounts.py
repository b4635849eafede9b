"""Repairs to the spans of numbers, durations and other amounts."""

from itertools import pairwise

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause, covered, in_order
from slu_sdk.understand.quantities import resolves

_WITH_UNITS = ("temperature", "percent")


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
                    return in_order([*(span for span in spans if span != text), *halves])
    return spans


def split_count_and_length(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "six forty second images", two numbers side by side are a count and the start of a duration."""
    counts = [slot for slot, spec in clause.form.slots.items() if spec.is_number]
    length = next((span for span in spans if "duration" in clause.spec(span).types), None) if counts else None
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
    return in_order([*(span for span in spans if span != length and span not in own), *halves])


def add_unit(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up the "fahrenheit" that the tagger left after a temperature."""
    return [span._replace(end=span.end + 1) if _lacks_its_unit(clause, span, spans) else span for span in spans]


def _lacks_its_unit(clause: Clause, span: Span, spans: list[Span]) -> bool:
    if span.slot not in clause.form.amounts or span.end == len(clause.keys):
        return False
    words = clause.keys[span.first : span.end + 1]
    if words[-1] in clause.profile.words or span.end in covered(spans) or clause.finder.find(words[-1:]):
        return False
    return any(resolves(kind, words, clause.schema.language) for kind in clause.spec(span).types if kind in _WITH_UNITS)
