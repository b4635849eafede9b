"""The type `datetime`: one moment, set against the caller's clock and zone."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

from slu_sdk.values import clock, days, halves, phrases, revising
from slu_sdk.values.clock import HOUR
from slu_sdk.values.days import DAY
from slu_sdk.values.outcomes import Unresolved
from slu_sdk.values.phrases import WEEKDAYS, Said
from slu_sdk.values.request import Request
from slu_sdk.values.setting import Setting, Shift, of_day, only
from slu_sdk.values.tense import in_its_tense

_ANCHORED = ("from", "after", "before")
_DAWN = 5 * HOUR  # until then, the night before is going on
_BEDTIME = 4 * HOUR  # until then, the speaker's "tomorrow" may be the calendar's today


def read(text: str, request: Request) -> datetime:
    setting = Setting.of(request)
    text = phrases.with_what_follows(text, request.sentence)
    own = phrases.of_a_moment(text, request.language)
    if not own:
        raise phrases.why_not(text, request.language)
    if isinstance(request.old, datetime) and not request.earlier:
        return _revised(own, setting.local(request.old), request, setting)
    own = revising.completed(own, request.unsettled, request.language)
    return in_its_tense(lambda each: _first_of_two(own, request, each), setting)


def _first_of_two(own: list[Said], request: Request, setting: Setting) -> datetime:
    if request.later:
        with suppress(Unresolved):  # the next slot reports its own fault
            ends = phrases.of_a_moment(request.later, request.language)
            return only(range_start, [(start, end, setting) for end in ends for start in own])
    return only(moment, [(said, setting) for said in own])


def _revised(own: list[Said], old: datetime, request: Request, setting: Setting) -> datetime:
    """A change such as "make it ten", "no, Friday" or "an hour later" takes what it does not say from the old time."""
    if any(said.keys() == {"length", "way"} and said["way"] in ("later", "earlier") for said in own):
        return only(lambda said: Shift.of(said).moment(old, setting), [(said,) for said in own if "way" in said])
    setting = setting._replace(near=of_day(old))
    try:
        return _first_of_two([revising.merged(revising.said_of(old), said) for said in own], request, setting)
    except Unresolved as why:
        if why.reason != "past":
            raise
    return _first_of_two(own, request, setting)


def moment(said: Said, setting: Setting, until: int | None = None) -> datetime:
    """The moment that a reading names. `until` is the time of day of the range's end, if that is certain."""
    if said.keys() & {"rolling", "rest"}:
        raise Unresolved("unclear")
    if "hour" not in said:
        return _by_distance(said, setting)
    nudge = Shift.of(said).seconds  # "an hour before six"
    if said.get("near") == "now" or (nudge and said.get("way") not in _ANCHORED):
        raise Unresolved("unclear")
    times = clock.seconds(said)
    if until is not None:
        times = [min(times, key=lambda seconds: (until - seconds - nudge - 1) % clock.DAY)]
    named = named_days(said, setting, setting.since.date())
    if named is None:
        return _on_no_day(times, nudge, setting)
    if named[1] - named[0] != DAY:
        raise Unresolved("unclear")
    return _on_a_day(said, named[0], _half_on(said, named[0], times, setting) + nudge, setting)


def _on_no_day(times: list[int], nudge: float, setting: Setting) -> datetime:
    since = setting.since
    if setting.looks_back:
        seconds = min(times, key=lambda seconds: (of_day(since) - seconds) % clock.DAY) % clock.DAY
        return setting.at(since.date() - DAY * (seconds > of_day(since)), seconds + nudge)
    if len(times) == 1:
        seconds = times[0]
    else:
        seconds = halves.upcoming(times, setting) if since is setting.now else halves.after(times, of_day(since))
    found = _first_after(((since.date() + step * DAY, seconds + nudge) for step in (-1, 0, 1, 2)), setting)
    if found is None:
        raise Unresolved("unclear")
    return found


def _half_on(said: Said, day: date, times: list[int], setting: Setting) -> int:
    if len(times) == 1:
        return times[0]
    since = setting.since
    in_a_range = since is not setting.now
    if day == since.date() and (in_a_range or said.keys().isdisjoint({"weekday", "day"})) and not setting.looks_back:
        seconds = None if in_a_range else halves.told(times, setting)
        if seconds is not None:
            return seconds
        if in_a_range or times[0] <= of_day(since):  # only the later one is left today
            return times[times[0] <= of_day(since)]
    return halves.on_a_day(times, setting)


def _on_a_day(said: Said, day: date, seconds: float, setting: Setting) -> datetime:
    if setting.looks_back:
        return setting.at(day, seconds)
    start, today = setting.since.date(), setting.now.date()
    if is_dawning(said, setting) and seconds > of_day(setting.now):
        if seconds >= 12 * HOUR:
            raise Unresolved("which_day", choices=tuple(WEEKDAYS[each.weekday()].title() for each in (today, day)))
        day = today
    if day == start and (found := _first_after([(day, seconds)], setting)):
        return found
    if day == start and said.keys() & days.FIELDS <= {"weekday", "day"} and "which_day" not in said:
        day = (named_days(said, setting, start + DAY) or (day,))[0]  # "Tuesday at six", late on a Tuesday
    found = unless_skipped(setting.at(day, seconds), seconds)
    if day == today and found.timestamp() <= setting.now.timestamp():
        raise Unresolved("past")
    return found


def is_dawning(said: Said, setting: Setting) -> bool:
    """Whether "tomorrow" was said after midnight, and nothing else fixes the day."""
    alone = said.keys() & {*days.FIELDS, "length"} == {"near"}
    return alone and said["near"] == "tomorrow" and of_day(setting.now) < _BEDTIME


def named_days(said: Said, setting: Setting, since: date) -> tuple[date, date] | None:
    """The days that are named, by a date or by a distance. None if the phrase names none."""
    shift, today = Shift.of(said), setting.now.date()
    if said.get("part") == "night" and said.get("which_part") == "this" and of_day(setting.now) < _DAWN:
        # In the small hours, "tonight at two" is the night that is going on, but "tonight at nine" is not.
        today -= DAY * ("hour" in said and clock.seconds(said)[0] - clock.DAY > of_day(setting.now))
    if shift.months or shift.days:
        day = _shifted(said, shift, today, since, setting.region)
        return day, day + DAY
    if days.FIELDS.isdisjoint(said):
        return None
    if setting.looks_back:
        return days.named_in_the_past(said, today, setting.region)
    return days.named(said, today, since, setting.region)


def _shifted(said: Said, shift: Shift, today: date, since: date, region: str) -> date:
    way, fields = said.get("way"), said.keys() & days.FIELDS
    if way in _ANCHORED and fields:  # "a week from Friday"
        first, end = days.named(said, today, since, region)
        if end - first != DAY or ("weekday" in fields and len(fields) > 1):
            raise Unresolved("unclear")
        return shift.day(first)
    if way in (None, "from", "before", "earlier") or fields - {"weekday"}:
        raise Unresolved("unclear")
    day = shift.day(since if way in ("later", "after") else today)
    if not fields:
        return day
    in_week = days.monday_of(day) + WEEKDAYS.index(said["weekday"]) * DAY  # "Friday in two weeks"
    if in_week != day and (shift.months or shift.days % 7):
        raise Unresolved("conflict")
    return in_week


def _by_distance(said: Said, setting: Setting) -> datetime:
    """A moment with no hour in it: "now", "in ten minutes"."""
    if said == {"near": "now"}:
        return setting.local(setting.now)
    shift, way = Shift.of(said), said.get("way")
    if not shift.seconds:
        if "way" in said or "length" not in said:
            named_days(said, setting, setting.since.date())  # a day that is wrong in itself is the better reason
        raise Unresolved("no_hour")
    if said.keys() - {"length", "way"} or way in ("from", "before", "earlier"):
        raise Unresolved("unclear")
    if way is None and re.fullmatch(r"(?:1[3-9]|2[0-3]|\d{3,4}) hours", said["length"]):  # may be the 24-hour clock
        raise Unresolved("ambiguous")
    return shift.moment(setting.since if way in (None, "later", "after") else setting.now, setting)


def _first_after(candidates: Iterable[tuple[date, float]], setting: Setting) -> datetime | None:
    """The first of some times, given in order as a day and the seconds into it, that is still to come."""
    since = setting.since
    for day, seconds in candidates:
        ahead = (day - since.date()).days * clock.DAY + seconds - of_day(since)  # as the wall clock has it
        for fold in (0, 1) if ahead > -HOUR else ():  # the clocks may be about to repeat the past hour
            found = setting.at(day, seconds, fold)
            if found.timestamp() > since.timestamp() and (ahead > 0 or fold):
                return unless_skipped(found, seconds)
    return None


def unless_skipped(found: datetime, seconds: float) -> datetime:
    if of_day(found) != int(seconds % clock.DAY):
        raise Unresolved("skipped")
    return found


def range_start(said: Said, later: Said, setting: Setting) -> datetime:
    """A moment that takes what it lacks from the next one: "from 2" to "4 pm", or to "4 pm on Friday"."""
    if "hour" not in said or "hour" not in later:
        return moment(said, setting)
    starts, ends = clock.seconds(said), clock.seconds(later)
    later_day = phrases.without(later, clock.FIELDS)
    if not later_day:
        return moment(said, setting, ends[0] if len(ends) == 1 else None)
    if said.keys() - clock.FIELDS or next(iter(later)) in later_day:  # "from six until tomorrow at noon"
        return moment(said, setting)
    if len(ends) == 2 and ends[1] > starts[0]:
        return moment(said | later_day, setting)
    end = moment(later, setting)
    return setting.at(end.date(), of_day(end) - min((of_day(end) - start - 1) % clock.DAY + 1 for start in starts))
