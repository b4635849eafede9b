"""Which times of day a phrase may mean, in seconds from the start of the named day."""

from slu_sdk.values.outcomes import Unresolved
from slu_sdk.values.phrases import Said

HOUR = 3600
DAY = 24 * HOUR
FIELDS = frozenset({"at", "zero", "hour", "minute", "oh", "second", "half", "by", "minutes", "side", "part", "vague"})

# The hours that "at ... in the evening" can mean. A night runs on into the next day.
_WINDOWS = {"morning": (0, 12), "afternoon": (12, 20), "evening": (14, 25), "night": (17, 29)}


def _hours(said: Said) -> list[int]:
    word, half = said["hour"], said.get("half")
    if not word.isdecimal():  # "noon" is read as "12 noon", and "noon pm" is no time
        if half is not None:
            return []
        word, half = "12", word
    hour = int(word)
    if half in ("noon", "midnight"):
        return [12 if half == "noon" else 24] if hour == 12 else []
    if hour > 12:
        return [hour] if hour < 24 and half != "am" else []
    if half:
        return [hour % 12 + (12 if half == "pm" else 0)] if hour or half == "am" else []
    if (word[0] == "0" or "zero" in said) and "part" not in said:  # 06:30 is on the 24-hour clock
        return [hour]
    return [hour % 12, hour % 12 + 12]


def _minutes(said: Said) -> int:
    if "by" not in said:
        return int(said.get("minute") or said.get("oh") or 0)
    minutes = {"quarter": 15, "half": 30}.get(said["by"]) or int(said["by"])
    side = said.get("side", "past")
    # "two to four" is a range, and nobody says "half to four".
    if minutes > 59 or (side == "to" and "minutes" not in said and minutes not in (5, 10, 15, 20, 25)):
        raise Unresolved("unclear")
    return -minutes if side in ("to", "before") else minutes


def lacks_half(said: Said) -> bool:
    """Whether the hour itself leaves am or pm open, whatever part of the day goes with it."""
    return len(_hours(said)) == 2


def seconds(said: Said) -> list[int]:
    """One time, or two that are twelve hours apart if nothing says which half of the day it is.

    "Quarter to seven" gives 6:45 and 18:45, and "one at night" gives 25 hours.
    """
    past_the_hour = _minutes(said) * 60 + int(said.get("second", 0))
    times = [hour * HOUR + past_the_hour for hour in _hours(said)]
    if "part" in said:
        first, end = _WINDOWS[said["part"]]
        times = [time % DAY + day for time in times for day in (0, DAY) if first <= (time % DAY + day) / HOUR < end]
    elif len(times) == 2:
        times = sorted(time % DAY for time in times)
    if not times:
        raise Unresolved("unclear")
    return times
