"""Which half of the day "at seven" is in: by the sentence's words, the slot's `prefer`, or plain sense. Else, ask."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from slu_sdk.text.words import keys
from slu_sdk.values.clock import DAY, HOUR
from slu_sdk.values.languages import inverted
from slu_sdk.values.outcomes import Unresolved
from slu_sdk.values.phrases import WORDS
from slu_sdk.values.setting import Setting, of_day

Window = tuple[int, int]  # the first hour and the end; a night runs on past 24
Pair = list[int]  # two times of day in seconds, twelve hours apart, the earlier first

_PREFERRED = {"morning": (1, 12), "evening": (13, 24)}
_ASLEEP = (0, 6)
_AFTERNOON = (12, 18)  # the other half of these hours is in `_ASLEEP`
_RISING = (6, 9)  # what an alarm for tomorrow is for
_SOON = 3 * HOUR


class _Cues(NamedTuple):
    told: frozenset[Window]  # by words that give the time of day away: "dinner", "wake", "tonight"
    likely: frozenset[Window]  # by words that only make some hours likely: "meeting", "party"
    alarm: bool


def _found(table: Mapping[str, list[str]], text: str) -> set[str]:
    """The keys whose phrases are in the text. A longer phrase hides a shorter: "good night" tells no hour."""
    meanings = inverted(table)
    pattern = "|".join(sorted(meanings, key=len, reverse=True))
    return {meanings[phrase] for phrase in re.findall(rf"\b(?:{pattern})\b", text)}


def _window(hours: str) -> Window:
    first, end = hours.split("-")
    return int(first), int(end)


@lru_cache(maxsize=8)
def _cues(sentence: str) -> _Cues:
    text, hours = " ".join(keys(sentence)), WORDS["hours"]
    told, likely = (frozenset(map(_window, _found(hours[name], text))) for name in ("told", "likely"))
    return _Cues(told, likely, bool(_found({"alarm": hours["alarms"]}, text)))


def _is_in(seconds: int, window: Window) -> bool:
    return (seconds - window[0] * HOUR) % DAY < (window[1] - window[0]) * HOUR


def _picks(pair: Pair, *windows: Window) -> set[int]:
    return {seconds for seconds in pair for window in windows if _is_in(seconds, window)}


def question(pair: Pair) -> Unresolved:
    if pair[0] == 0:
        choices = "noon", "midnight"
    elif pair[0] < HOUR:
        choices = "in the afternoon", "at night"
    else:
        choices = "in the morning", "the afternoon" if pair[0] < 6 * HOUR else "the evening"
    return Unresolved("which_half", choices=choices)


def _one(picks: set[int], pair: Pair) -> int:
    if len(picks) != 1:
        raise question(pair)
    return picks.pop()


def told(pair: Pair, setting: Setting) -> int | None:
    """The one that the speaker's own words point to, in this sentence or in the time that it revises."""
    picks = _picks(pair, *_cues(setting.sentence).told)
    if setting.near is not None and len(picks) < 2:
        for seconds in (*pair, pair[0] + DAY, pair[1] - DAY):  # "11 pm", "make it one" is in the same night
            if abs(seconds - setting.near) <= _SOON:
                return seconds
    return _one(picks, pair) if picks else None


def _preferred(pair: Pair, setting: Setting) -> int | None:
    picks = _picks(pair, _PREFERRED[setting.prefer]) if setting.prefer in _PREFERRED else set()
    if not picks and setting.near is not None:  # "7 am", "make it two"
        raise question(pair)
    return picks.pop() if picks else None


def on_a_day(pair: Pair, setting: Setting) -> int:
    """For a day that is named, or for each day of a schedule."""
    if (seconds := told(pair, setting)) is not None or (seconds := _preferred(pair, setting)) is not None:
        return seconds
    cues = _cues(setting.sentence)
    if not cues.alarm:  # nothing else is in the small hours unless the speaker says so
        return _one(_picks(pair, *cues.likely, _AFTERNOON), pair)
    usual = [_RISING] if "tomorrow" in keys(setting.sentence) else []
    return _one(_picks(pair, *cues.likely, *usual), pair)


def upcoming(pair: Pair, setting: Setting) -> int:
    """With no day named, where the clock counts too: an hour usually means its next occurrence."""
    now = of_day(setting.now)
    first = min(pair, key=lambda seconds: (seconds - now - 1) % DAY)
    if (seconds := told(pair, setting)) is not None:
        may_be_a_nap = seconds != first and _is_in(first, _AFTERNOON) and first - now <= _SOON  # "wake me at four"
        if not may_be_a_nap:
            return seconds
        if setting.prefer is None:
            raise question(pair)
    if (seconds := _preferred(pair, setting)) is not None:
        return seconds
    return first if setting.prefer == "next" else _by_plain_sense(pair, first, now, _cues(setting.sentence))


def _by_plain_sense(pair: Pair, first: int, now: int, cues: _Cues) -> int:
    likely = _picks(pair, *cues.likely)
    if likely - {first}:
        # No meeting is at three in the night. One "at eight" may be tonight's or tomorrow's.
        return _one(likely if _is_in(first, _ASLEEP) and not cues.alarm else set(), pair)
    ahead, is_night = (first - now) % DAY, _is_in(now, (20, 29))
    if cues.alarm:  # it is set on the evening before, as often as for that evening
        is_sure = (is_night and _is_in(first, (4, 12))) or (ahead <= _SOON and _is_in(first, (5, 17)))
    else:
        is_near = ahead <= 2 * _SOON or is_night
        is_sure = _is_in(first, _AFTERNOON) or (is_near and not _is_in(first, _ASLEEP))
    return _one({first} if is_sure else likely, pair)


def after(pair: Pair, start: int) -> int:
    """The end of a range is its first occurrence after the start, unless that is far off and in the night."""
    first = min(pair, key=lambda seconds: (seconds - start - 1) % DAY)
    if _is_in(first, (1, 6)) and (first - start) % DAY > 9 * HOUR:  # "move my 3 pm to two"
        raise question(pair)
    return first
