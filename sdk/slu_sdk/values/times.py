"""Moments and periods, set against the caller's clock and zone."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple, TypeVar

from slu_sdk.values import clock, days
from slu_sdk.values.amounts import SECONDS, counts
from slu_sdk.values.clock import HOUR
from slu_sdk.values.days import DAY
from slu_sdk.values.languages import lookup
from slu_sdk.values.outcomes import Period, Unresolved
from slu_sdk.values.phrases import WEEKDAYS, Said, readings, words_of

_T = TypeVar("_T")

_PARTS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 30)}
_WAKING = 5 * HOUR  # on another day, an hour with no am or pm falls in the twelve hours from here
_LEAD = re.compile(r"^(?:(?:from|to|through|between) )+")
_RANGE = re.compile(r" (?:to|through|and) ")
_SPANS = ("day", "week", "month", "year")
_DATED = frozenset({"day", "pair", "nth"})
_ANCHORED = ("from", "after", "before")


class _Setting(NamedTuple):
    now: datetime
    since: datetime  # the earlier time in the command, or else now
    region: str

    def local(self, moment: datetime) -> datetime:
        moment = moment.astimezone(UTC).astimezone(self.now.tzinfo)
        offset = moment.utcoffset()
        if offset is not None and moment.replace(fold=1 - moment.fold).utcoffset() != offset:
            # In the hour that the clocks repeat, Python finds a zone's time equal to no other zone's.
            return moment.replace(tzinfo=timezone(offset), fold=0)
        return moment

    def at(self, day: date, seconds: float = 0, fold: int = 0) -> datetime:
        wall = datetime.combine(day, time()) + timedelta(seconds=seconds)
        return self.local(wall.replace(tzinfo=self.now.tzinfo, fold=fold))

    def plus(self, moment: datetime, seconds: float) -> datetime:
        return self.local(moment.astimezone(UTC) + timedelta(seconds=seconds))


class _Shift(NamedTuple):
    """Months and days follow the calendar, so they keep the hour when the clocks change. Seconds elapse."""

    months: int = 0
    days: int = 0
    seconds: float = 0

    def day(self, day: date) -> date:
        return (days.add_months(day, self.months) if self.months else day) + self.days * DAY

    def moment(self, moment: datetime, setting: _Setting) -> datetime:
        if self.months or self.days:
            moment = setting.at(self.day(moment.date()), _of_day(moment))
        return setting.plus(moment, self.seconds)


def _of_day(moment: datetime) -> int:
    return moment.hour * HOUR + moment.minute * 60 + moment.second


def _shift(said: Said) -> _Shift:
    if "length" not in said:
        return _Shift()
    units = counts(said["length"].split())
    months = units.pop("year", 0) * 12 + units.pop("month", 0)
    whole_days = units.pop("week", 0) * 7 + units.pop("day", 0)
    if months % 1 or whole_days % 1:
        raise Unresolved("unclear")
    sign = -1 if said.get("way", said.get("rolling")) in ("ago", "before", "last", "past") else 1
    return _Shift(sign * int(months), sign * int(whole_days), sign * sum(SECONDS[u] * n for u, n in units.items()))


def _days(said: Said, setting: _Setting, since: date) -> tuple[date, date] | None:
    """The days that are named, by a date or by a distance. None if the phrase names none."""
    shift, way, today = _shift(said), said.get("way"), setting.now.date()
    fields = said.keys() & days.FIELDS
    if said.get("part") == "night" and said.get("which_part") == "this" and _of_day(setting.now) < _WAKING:
        # In the small hours, "tonight at two" is the night that is going on, but "tonight at nine" is not.
        today -= DAY * ("hour" in said and clock.seconds(said)[0] - clock.DAY > _of_day(setting.now))
    if not (shift.months or shift.days):
        return days.named(said, today, since, setting.region) if fields else None
    if way in _ANCHORED and fields:
        first, end = days.named(said, today, since, setting.region)
        if end - first != DAY or ("weekday" in fields and len(fields) > 1):
            raise Unresolved("unclear")
        day = shift.day(first)
    elif way in (None, "from", "before") or fields - {"weekday"}:
        raise Unresolved("unclear")
    else:
        day = shift.day(since if way in ("later", "after") else today)
        if fields:  # "Friday in two weeks"
            in_week = days.monday_of(day) + WEEKDAYS.index(said["weekday"]) * DAY
            if in_week != day and (shift.months or shift.days % 7):
                raise Unresolved("conflict")
            day = in_week
    return day, day + DAY


def _by_distance(said: Said, setting: _Setting) -> datetime:
    """A moment with no hour in it: "now", "in ten minutes"."""
    if said == {"near": "now"}:
        return setting.local(setting.now)
    shift, way = _shift(said), said.get("way")
    if not shift.seconds:
        if "way" in said or "length" not in said:
            _days(said, setting, setting.since.date())  # a day that is wrong in itself is the better reason
        raise Unresolved("no_hour")
    if said.keys() - {"length", "way"} or way in ("from", "before"):
        raise Unresolved("unclear")
    if way is None and re.fullmatch(r"(?:1[3-9]|2[0-3]|\d{3,4}) hours", said["length"]):  # may be the 24-hour clock
        raise Unresolved("ambiguous")
    return shift.moment(setting.since if way in (None, "later", "after") else setting.now, setting)


def _first_after(candidates: Iterable[tuple[date, float]], setting: _Setting) -> datetime | None:
    """The first of some times, given in order as a day and the seconds into it, that is still to come."""
    since = setting.since
    for day, seconds in candidates:
        ahead = (day - since.date()).days * clock.DAY + seconds - _of_day(since)  # as the wall clock has it
        for fold in (0, 1) if ahead > -HOUR else ():  # the clocks may be about to repeat the past hour
            moment = setting.at(day, seconds, fold)
            if moment.timestamp() > since.timestamp() and (ahead > 0 or fold):
                return _unless_skipped(moment, seconds)
    return None


def _unless_skipped(moment: datetime, seconds: float) -> datetime:
    if _of_day(moment) != int(seconds % clock.DAY):
        raise Unresolved("skipped")
    return moment


def _moment(said: Said, setting: _Setting, until: int | None = None) -> datetime:
    """The moment that a reading names. `until` is the time of day of the range's end, if that is certain."""
    if said.keys() & {"rolling", "rest"}:
        raise Unresolved("unclear")
    if "hour" not in said:
        return _by_distance(said, setting)
    nudge = _shift(said).seconds  # "an hour before six"
    if said.get("near") == "now" or (nudge and said.get("way") not in _ANCHORED):
        raise Unresolved("unclear")
    times = [seconds + nudge for seconds in clock.seconds(said)]
    if until is not None:
        times = [min(times, key=lambda seconds: (until - seconds - 1) % clock.DAY)]
    start = setting.since.date()
    named = _days(said, setting, start)
    if named is None:
        found = _first_after(((start + step * DAY, seconds) for step in (-1, 0, 1, 2) for seconds in times), setting)
        if found is None:
            raise Unresolved("unclear")
        return found
    day, end = named
    if end - day != DAY:
        raise Unresolved("unclear")
    usual = min(times, key=lambda seconds: (seconds - nudge - _WAKING) % clock.DAY)
    if day == start and (found := _first_after(((day, seconds) for seconds in times), setting)):
        return found
    if day == start and said.keys() & days.FIELDS <= {"weekday", "day"} and "which_day" not in said:
        day = (_days(said, setting, start + DAY) or named)[0]  # "Tuesday at six", late on a Tuesday
    moment = _unless_skipped(setting.at(day, usual), usual)
    if day == setting.now.date() and moment.timestamp() <= setting.now.timestamp():
        raise Unresolved("past")
    return moment


def _range_start(said: Said, later: Said, setting: _Setting) -> datetime:
    """A moment that takes what it lacks from the next one: "from 2" to "4 pm", or to "4 pm on Friday"."""
    if "hour" not in said or "hour" not in later:
        return _moment(said, setting)
    starts, ends = clock.seconds(said), clock.seconds(later)
    later_day = {field: word for field, word in later.items() if field not in clock.FIELDS}
    if not later_day:
        return _moment(said, setting, ends[0] if len(ends) == 1 else None)
    if said.keys() - clock.FIELDS or next(iter(later)) in later_day:  # "from six until tomorrow at noon"
        return _moment(said, setting)
    if len(ends) == 2 and ends[1] > starts[0]:
        return _moment(said | later_day, setting)
    end = _moment(later, setting)
    return setting.at(end.date(), _of_day(end) - min((_of_day(end) - start - 1) % clock.DAY + 1 for start in starts))


def _period(said: Said, setting: _Setting) -> Period:
    shift = _shift(said)
    if "rolling" in said:
        if said.keys() - {"rolling", "length"} or (
            said["rolling"] in ("next", "last", "coming") and said["length"] in _SPANS
        ):
            raise Unresolved("unclear")  # "next week" is the calendar's, which is another reading
        ends = setting.local(setting.now), shift.moment(setting.now, setting)
        return Period(*sorted(ends, key=datetime.timestamp))
    if "hour" in said or said.get("near") == "now" or (shift.seconds and "way" in said):
        if (
            "hour" in said and "length" in said and said.get("way") == "from"
        ):  # "two hours from 2 pm" may be all of them
            raise Unresolved("ambiguous")
        start = _moment(said, setting)
        whole_hour = "hour" in said and not said.keys() & {"minute", "oh", "by", "length"}
        return Period(start, setting.plus(start, HOUR if whole_hour else 60))
    named = _days(said, setting, setting.since.date())
    if "vague" in said or shift.seconds or (named is None and "part" not in said):
        raise Unresolved("unclear")
    first, end = named or (setting.since.date(), setting.since.date() + DAY)
    if "part" in said:
        opens, closes = _PARTS[said["part"]]
        if end - first != DAY:
            raise Unresolved("unclear")
        if named is None and _of_day(setting.since) >= closes * HOUR:
            first += DAY
        period = Period(setting.at(first, opens * HOUR), setting.at(first, closes * HOUR))
    else:
        period = Period(setting.at(first), setting.at(end))
    if "rest" in said and period.start.timestamp() < setting.now.timestamp() < period.end.timestamp():
        now = setting.local(setting.now)
        return Period(period.start, now) if said["rest"] == "earlier" else Period(now, period.end)
    return period


def _between(first: Said, last: Said, setting: _Setting) -> Period:
    """A range of two times, or of two days with both included."""
    if "month" in first and "hour" not in first and last.keys() == {"hour"} and last["hour"].isdecimal():
        last = {"day": last["hour"]}  # "April 9 to 17"
    elif "day" in last and "hour" not in last and first.keys() <= {"at", "hour"} and first["hour"].isdecimal():
        first = {"day": first["hour"]}  # "9 to 17 April"
    if "hour" in last and ("hour" in first or first == {"near": "now"}):
        start = _range_start(first, last, setting)
        return Period(start, _moment(last, setting._replace(since=start)))
    if "hour" in first | last or any(
        said.keys() & {"month", "year"} and not said.keys() & _DATED for said in (first, last)
    ):
        raise Unresolved("unclear")  # "from May to July" may or may not include July
    if first.keys() == {"day"} and "month" in last:  # "the 9th to the 17th of April"
        end = _period(last, setting)
        month = days.add_months(end.start.date().replace(day=1), -(int(first["day"]) > end.start.day))
        first = first | {"month": str(month.month), "year": str(month.year)}
    elif first.keys() & {"month", "pair"} and "year" not in first and last.keys() & {"month", "pair"}:
        end = _period(last, setting)  # the range may be under way, so its end decides the year
        return Period(_period(first, setting._replace(since=end.end - 365 * DAY)).start, end.end)
    start = _period(first, setting).start
    end = _period(last, setting._replace(since=start))
    return Period(start, end.start if last.get("near") == "now" or _shift(last).seconds else end.end)


def _only(value_of: Callable[..., _T], cases: Iterable[tuple[object, ...]]) -> _T:
    """The one value that the readings give. Readings that make no sense drop out."""
    found, refusal = set(), Unresolved("unclear")
    for case in cases:
        try:
            found.add(value_of(*case))
        except Unresolved as error:
            refusal = error if refusal.reason == "unclear" else refusal
        except (OverflowError, ValueError):  # beyond the calendar's years
            continue
    if len(found) != 1:
        raise Unresolved("ambiguous") if found else refusal
    return found.pop()


def _two_days(period: Period) -> bool:
    return period.end.date() - period.start.date() == 2 * DAY and _of_day(period.start) == _of_day(period.end) == 0


def _any_period(phrase: str, setting: _Setting) -> Period:
    body = _LEAD.sub("", phrase)
    if re.fullmatch(r"\d{4} \w+ \d{4} ", body):  # years, or the 24-hour clock
        raise Unresolved("ambiguous")
    pairs = [
        (first, last, setting)
        for link in _RANGE.finditer(body)
        for first in readings(re.sub(r"\b(?:from|between) (?=\d|noon|mid)", "at ", body[: link.start() + 1]))
        for last in readings(body[link.end() :])
    ]
    listed = "between " not in phrase and not re.search(" (?:to|through) ", body)
    whole = [(said, setting) for said in readings(body)] if listed or not pairs else []
    if re.fullmatch(r"\d{4} ", body):  # a year, if anything
        whole = [case for case in whole if "year" in case[0]]
    whole = [case for case in whole if case[0].keys() == {"year"}] or whole  # "twenty nineteen"
    period = _only(_period, whole) if whole else _only(_between, pairs)
    # "Saturday and Sunday" is one stretch, but "Monday and Friday" is two.
    if period.start.timestamp() >= period.end.timestamp() or (listed and not whole and not _two_days(period)):
        raise Unresolved("unclear")
    return period


def _time_readings(text: str, language: str) -> list[Said]:
    phrase = words_of(text, language, dashes_join=True)
    if re.search(r"\b(?:from|between) \d+ to ", phrase):  # "from five to seven" is not 6:55
        return []
    body = _LEAD.sub("", phrase)
    return readings(body) or readings(re.sub(r"\b(?:from|between|to) (?=\d|noon|mid)", "at ", body, count=1))


def resolve(
    kind: str, text: str, language: str, now: datetime, earlier: datetime | None, later: str | None
) -> datetime | Period:
    now = now.replace(microsecond=0)
    setting = _Setting(now, earlier.astimezone(now.tzinfo) if earlier else now, lookup(language).region)
    if kind == "period":
        return _any_period(words_of(text, language, dashes_join=False), setting)
    own = _time_readings(text, language)
    if later:
        try:
            return _only(_range_start, [(one, two, setting) for two in _time_readings(later, language) for one in own])
        except Unresolved:
            pass  # the next slot reports its own fault
    return _only(_moment, [(said, setting) for said in own])
