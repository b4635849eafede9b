"""Made-up spoken values for training, so that one example with a duration teaches all durations."""

from collections.abc import Callable
from random import Random

from slu_data.made_up import amounts, times
from slu_data.made_up.amounts import Wanted
from slu_data.made_up.times import part_of_a_time
from slu_sdk import locales
from slu_sdk.schema import SlotSpec

__all__ = ["made_up", "part_of_a_time"]

# One for each of `slu_sdk.values.TYPES` but text. A test holds what they write to the type's reader.
_MAKERS: dict[str, Callable[[Wanted], str]] = {
    "number": amounts.number,
    "ordinal": amounts.ordinal,
    "percent": amounts.percent,
    "temperature": amounts.temperature,
    "duration": amounts.duration,
    "datetime": times.datetime,
    "period": times.period,
    "schedule": times.schedule,
}


def made_up(kind: str, spec: SlotSpec, language: str, rng: Random, before: str = "", *, unit: bool = True) -> str:
    """A value of a built-in type as someone might say it, within the slot's range.

    `before` is the word in front of the slot. `unit` false leaves off "percent" or "degrees".
    """
    code, _ = locales.split(language)
    return _MAKERS[kind](Wanted(spec, code, rng, rng.random() < 0.5, before.lower(), unit))
