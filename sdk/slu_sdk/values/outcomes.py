"""What resolving gives, where Python has no type for it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from slu_sdk.errors import SluError
from slu_sdk.prompts import PROMPTS


class Period(NamedTuple):
    start: datetime
    end: datetime  # exclusive


class Schedule(NamedTuple):
    """A time that may recur."""

    start: datetime  # the first occurrence
    rule: str | None = None  # of RFC 5545, such as "FREQ=WEEKLY;BYDAY=MO,TH"; None if it happens once

    def occurrences(self, after: datetime | None = None) -> Iterator[datetime]:
        """Those later than `after`, in order, or else all. They keep their hour when the clocks change.

        A start that came from JSON has only an offset. It then follows the zone of `after`, or the host's.
        """
        from slu_sdk.values.rules import occurrences

        return occurrences(self, after)


class Unresolved(SluError):
    """Why a slot has no value. The message can be spoken; the attributes let another language word it."""

    def __init__(
        self,
        reason: str = "unclear",
        limit: float | None = None,
        spoken_limit: str = "",
        choices: tuple[str, ...] = (),
        unit: str = "",
    ) -> None:
        super().__init__(reason, limit, spoken_limit, choices, unit)
        self.reason = reason
        self.limit = limit  # the slot's `min` or `max`, in the slot's own unit
        self.spoken_limit = spoken_limit  # in English, with its unit
        self.choices = choices  # the words were understood, and one of these answers would resolve them
        self.unit = unit  # one that a bare number could have had

    def sentence(self, template: str | None = None) -> str:
        """The message, or a word table's wording of it."""
        number = f"{self.limit or 0:.15g}"
        limit = number if template else self.spoken_limit or number
        text = (template or PROMPTS[self.reason]).replace("{limit}", limit).replace("{unit}", self.unit)
        choices = " or ".join(self.choices)
        return text.replace("{choices}", choices[:1].upper() + choices[1:] if text.startswith("{") else choices)

    def __str__(self) -> str:
        return self.sentence()
