"""Repairs to spans that hold a time, or should."""

from datetime import timedelta
from functools import lru_cache
from itertools import takewhile

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.schema import SlotSpec
from slu_sdk.text.table import Role
from slu_sdk.understand.clause import Clause, covered, in_order
from slu_sdk.understand.quantities import SOME_DAY

_SURELY_A_TIME = 0.8  # probability


def add_days(clause: Clause, spans: list[Span]) -> list[Span]:
    """Pick up a day that the tagger passed over: without its "Saturday", an alarm would ring tomorrow."""
    taken, days = covered(spans), []
    for at, word in enumerate(clause.keys):
        if at not in taken and word not in clause.profile.words and _is_day(word, clause.schema.language):
            days.append(Span(clause.form.times[0], at, at + 1))
    return in_order(spans + days) if days else spans


def free_times(clause: Clause, spans: list[Span]) -> list[Span]:
    """In "order hinges next Friday" the day is no part of the item, and must not pass for one."""
    chances, freed = clause.prediction.roles, []
    for span in spans:
        if span.slot in clause.form.short_texts and chances[Role.VALUE][span.first] > 0.5:
            times = (at for at in range(span.first, span.end) if chances[Role.WHEN][at] > _SURELY_A_TIME)
            span = span._replace(end=next(times, span.end))
        freed.append(span)
    return freed


def extend_times(clause: Clause, spans: list[Span]) -> list[Span]:
    """A time goes on for as long as the heads hear one: "five minutes *from now*"."""
    taken, extended = covered(spans), []
    for span in spans:
        if (clause.spec(span).is_text or clause.spec(span).is_time) and is_time(clause, span.end - 1):
            for at in takewhile(lambda at: at not in taken and is_time(clause, at), range(span.end, len(clause.keys))):
                if not clause.finder.is_function_word(clause.keys[at]) and clause.keys[at] not in clause.profile.words:
                    span = span._replace(end=at + 1)
        extended.append(span)
    return extended


def are_heard(clause: Clause) -> bool:
    """Whether the heads take any word for a part of a time."""
    return clause.prediction.has_heads and max(clause.prediction.roles[Role.WHEN]) > 0.5


def is_time(clause: Clause, at: int) -> bool:
    return clause.prediction.has_heads and clause.prediction.roles[Role.WHEN][at] > 0.5


@lru_cache(maxsize=1024)
def _is_day(word: str, language: str) -> bool:
    if len(word) < 5 or not word.isalpha():  # "sun", "sat" and "may" are more often something else
        return False
    try:
        period = values.resolve("period", word, SlotSpec(), language=language, now=SOME_DAY)
    except values.Unresolved:
        return False
    return isinstance(period, values.Period) and timedelta(hours=2) < period.end - period.start <= timedelta(days=2)
