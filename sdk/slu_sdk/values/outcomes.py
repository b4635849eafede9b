"""What resolving gives, where Python has no type for it."""

from datetime import datetime
from typing import NamedTuple

from slu_sdk.errors import SluError

_SENTENCES = {
    "unclear": "I did not understand that.",
    "too_low": "That is less than {}.",
    "too_high": "That is more than {}.",
    "no_unit": "That needs a unit, such as minutes.",
    "no_hour": "That needs a time of day.",
    "past": "That time has passed.",
    "no_such_day": "There is no such day.",
    "conflict": "That day and that date do not match.",
    "ambiguous": "That can be taken in two ways.",
    "skipped": "The clocks skip that time.",
}


class Period(NamedTuple):
    start: datetime
    end: datetime  # exclusive


class Unresolved(SluError):
    """Why a slot has no value. The message can be spoken; `reason` and `limit` let another language word it."""

    def __init__(self, reason: str = "unclear", limit: float | None = None, spoken_limit: str = "") -> None:
        super().__init__(reason, limit, spoken_limit)
        self.reason = reason
        self.limit = limit  # the slot's `min` or `max`, in the slot's own unit

    def __str__(self) -> str:
        return _SENTENCES[self.reason].format(self.args[2] or self.limit)
