"""A slot's words to a value that a program can act on. What does not parse whole is never guessed at."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from slu_sdk.values.outcomes import Period, Unresolved

if TYPE_CHECKING:
    from slu_sdk.schema import SlotSpec

__all__ = ["TYPES", "Period", "Unresolved", "digits", "from_json", "resolve", "supported", "to_json"]

TYPES = ("text", "number", "ordinal", "percent", "temperature", "duration", "datetime", "period")
_LONGEST = 200  # characters; a full date and time, spelled out, takes about 110


def supported(language: str) -> frozenset[str]:
    """The built-in types that a language has. Every language has those that can be written in digits."""
    from slu_sdk.values.languages import lookup

    return lookup(language).types


def resolve(
    kind: str,
    text: str,
    spec: "SlotSpec",
    *,
    language: str,
    now: datetime,
    earlier: datetime | None = None,
    later: str | None = None,
) -> int | float | timedelta | datetime | Period:
    """The value of a slot's text, or `Unresolved`.

    `earlier` is the time before this one in the same command, and `later` is the text of the time after it.
    A naive `now` stands for the host's zone, with its daylight-saving rules.
    """
    if len(text) > _LONGEST or kind not in supported(language):
        raise Unresolved("unclear")
    if kind in ("datetime", "period"):
        import slu_sdk.values.times as times

        return times.resolve(kind, text, language, now, earlier, later if later and len(later) <= _LONGEST else None)
    import slu_sdk.values.amounts as amounts

    return amounts.resolve(kind, text, spec, language)


def digits(keys: Sequence[str], language: str) -> list[tuple[str, int, int]]:
    """Word keys with spelled whole numbers turned into digits, each with the range of the words that it stands for."""
    import slu_sdk.values.numerals as numerals

    return numerals.digits(keys, language)


def to_json(value: Any) -> Any:
    if isinstance(value, Period):
        return {"start": value.start.isoformat(), "end": value.end.isoformat()}
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        seconds = value.total_seconds()
        return int(seconds) if seconds.is_integer() else seconds
    return value


def from_json(kind: str, data: Any) -> Any:
    if kind == "period":
        return Period(datetime.fromisoformat(data["start"]), datetime.fromisoformat(data["end"]))
    if kind == "datetime":
        return datetime.fromisoformat(data)
    return timedelta(seconds=data) if kind == "duration" else data
