"""Which half of the day "at seven" is in: by the sentence's words, the slot's `prefer`, or plain sense. Else, ask."""

import re
from functools import cache, lru_cache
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
_DAYTIME = (12, 17)  # without five, when a heater or a taxi may well be wanted in the morning
_RISING = (6, 9)  # what an alarm for tomorrow is for
_NIGHT = (20, 29)
_SOON = 3 * HOUR


class _Cues(NamedTuple):
    told: frozenset[Window]  # by words that give the time of day away: "dinner", "wake", "tonight"
    likely: frozenset[Window]  # by words that only make some hours likely: "meeting", "party"
    hinted: frozenset[Window]  # by words that may be about another time. They can only raise a question
    alarm: bool
    errand: bool  # a reminder, or an alarm that is for something, which may be at any hour
    dated: bool  # it speaks of a day, so the hour may not be the next one


@cache
def _pattern(name: str) -> str:
    hours = WORDS["hours"][name]
    phrases = inverted(hours) if isinstance(hours, dict) else hours
    return rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b"  # so "good night" hides "night"


def _windows(name: str, text: str, followed_by: str = "") -> frozenset[Window]:
    meanings = inverted(WORDS["hours"][name])
    found = (meanings[phrase].split("-") for phrase in re.findall(_pattern(name) + followed_by, text))
    return frozenset((int(first), int(end)) for first, end in found)


def _is_an_errand(text: str) -> bool:
    """Any other word before "alarm", or after its "to", says what it is for: "a pill alarm", "an alarm to call Bo"."""
    beside = re.findall(r"(\S+) alarm", text) + re.findall(r"\bto (\S+)", text.partition("alarm")[2])
    is_plain = all(word[0].isdigit() or word in WORDS["hours"]["beside_an_alarm"] for word in beside)
    return not is_plain or bool(re.search(_pattern("errands"), text))


@lru_cache(maxsize=8)
def _cues(sentence: str) -> _Cues:
    text = " ".join(keys(sentence))
    errand = _is_an_errand(text)
    alarm, dated = bool(re.search(_pattern("alarms"), text)), bool(re.search(_pattern("days"), text))
    # An errand's words tell its hour only as in "dinner on Friday at", and not in "at eight, to thaw the dinner".
    timed = rf"(?=(?: on| this| next| is| alarm| remind me| {_pattern('days')})* (?:at|for)\b)" if errand else ""
    told = _windows("told", text, timed) | _windows("waking", text)
    hinted = _windows("hinted", text) | _windows("told", text)
    return _Cues(told, _windows("likely", text, timed), hinted, alarm, errand, dated)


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
    if cues.alarm:
        usual = [_RISING] if not cues.errand and "tomorrow" in keys(setting.sentence) else []
    else:  # nothing else is in the small hours unless the speaker says so
        usual = [_AFTERNOON if cues.errand else _DAYTIME]
    return _undisputed(_picks(pair, *cues.likely, *usual), pair, cues)


def upcoming(pair: Pair, setting: Setting) -> int:
    """With no day named, where the clock counts too: an hour usually means its next occurrence."""
    now, cues = of_day(setting.now), _cues(setting.sentence)
    first = min(pair, key=lambda seconds: (seconds - now - 1) % DAY)
    if (seconds := told(pair, setting)) is not None:
        may_be_a_nap = _is_in(first, _AFTERNOON) and first - now <= _SOON  # "wake me at four"
        may_be_for_rising = cues.alarm and _is_in(now, _NIGHT) and _is_in(first, _RISING)  # "tonight, set it for six"
        if seconds == first or not (may_be_a_nap or may_be_for_rising):
            return seconds
        if setting.prefer is None:
            raise question(pair)
    if (seconds := _preferred(pair, setting)) is not None:
        return seconds
    if setting.prefer == "next":
        return first
    if cues.dated:  # "tomorrow's alarm, at four"
        return on_a_day(pair, setting)
    picks = _picks(pair, *cues.likely)
    # No meeting is at three in the night. One "at eight" may be tonight's or tomorrow's.
    if (picks and (cues.alarm or not _is_in(first, _ASLEEP))) or _is_plainly_next(first, now, cues):
        picks.add(first)
    return _undisputed(picks, pair, cues)


def _is_plainly_next(first: int, now: int, cues: _Cues) -> bool:
    """The hours here are those of the table in docs/values.md."""
    ahead = (first - now) % DAY
    if ahead <= _SOON and _is_in(first, (5, 17) if cues.alarm else (6, 24)):
        return True
    if _is_in(now, _NIGHT) and _is_in(first, (4 if cues.alarm else 6, 12)):
        return not cues.errand  # which may as well be for tomorrow evening
    # An alarm is set on the evening before, as often as for that evening.
    return not cues.alarm and (_is_in(first, _AFTERNOON) or (_is_in(first, (18, 24)) and ahead <= 2 * _SOON))


def _undisputed(picks: set[int], pair: Pair, cues: _Cues) -> int:
    return _one(picks and picks | _picks(pair, *cues.hinted), pair)


def after(pair: Pair, start: int) -> int:
    """The end of a range is its first occurrence after the start, unless that is far off and in the night."""
    first = min(pair, key=lambda seconds: (seconds - start - 1) % DAY)
    if _is_in(first, (1, 6)) and (first - start) % DAY > 9 * HOUR:  # "move my 3 pm to two"
        raise question(pair)
    return first
