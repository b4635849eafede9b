"""The type `period`: a stretch of time."""

import re
from contextlib import suppress
from datetime import datetime

from slu_sdk.values import days, phrases
from slu_sdk.values.clock import HOUR
from slu_sdk.values.days import DAY
from slu_sdk.values.moments import is_dawning, moment, named_days, range_start
from slu_sdk.values.outcomes import Period, Unresolved
from slu_sdk.values.phrases import Said, readings
from slu_sdk.values.request import Request
from slu_sdk.values.setting import Setting, Shift, of_day, only
from slu_sdk.values.tense import in_its_tense

_PARTS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 30)}
_RANGE = re.compile(r" (?:to|through|and) ")
_SPANS = ("day", "week", "month", "year")
_DATED = frozenset({"day", "pair", "nth"})


def read(text: str, request: Request) -> Period:
    def of_text(words: str) -> Period:
        phrase = phrases.words_of(words, request.language, dashes_join=False)
        return in_its_tense(lambda setting: of_phrase(phrase, setting), Setting.of(request))

    # "And in the evening?" keeps the day that was asked about, and an answer keeps what raised the question.
    old = request.old
    before = [f"{old.start:%Y-%m-%d}"] if isinstance(old, Period) and _is_in_one_day(old) else request.unsettled
    if before:
        with suppress(Unresolved):
            return of_text(" ".join([*before, text]))
    return of_text(text)


def _is_in_one_day(period: Period) -> bool:
    return period.end.timestamp() - period.start.timestamp() <= 25 * HOUR  # as long as the day when the clocks go back


def of_phrase(phrase: str, setting: Setting) -> Period:
    body = phrases.LEAD.sub("", phrase)
    if re.fullmatch(r"\d{4} \w+ \d{4} ", body):  # years, or the 24-hour clock
        raise Unresolved("ambiguous")
    pairs = [
        (first, last, setting)
        for link in _RANGE.finditer(body)
        for first in readings(re.sub(r"\b(?:from|between) (?=\d|noon|mid)", "at ", body[: link.start() + 1]))
        for last in readings(body[link.end() :])
    ]
    listed = "between " not in phrase and not re.search(" (?:to|through) ", body)
    whole = readings(body) if listed or not pairs else []
    years = [said for said in whole if said.keys() == {"year"}]  # "twenty nineteen" is no time of day
    whole = years if years or re.fullmatch(r"\d{4} ", body) else whole
    period = only(_period, [(said, setting) for said in whole]) if whole else only(_between, pairs)
    # "Saturday and Sunday" is one stretch, but "Monday and Friday" is two.
    if period.start.timestamp() >= period.end.timestamp() or (listed and not whole and not _two_days(period)):
        raise Unresolved("unclear")
    return period


def _two_days(period: Period) -> bool:
    return period.end.date() - period.start.date() == 2 * DAY and of_day(period.start) == of_day(period.end) == 0


def _period(said: Said, setting: Setting) -> Period:
    if said.keys() == {"length"} and re.fullmatch(r"\d+ day", said["length"]):  # "the ten day forecast"
        return _from_now(said | {"rolling": "next"}, setting)
    if "rolling" in said:
        return _from_now(said, setting)
    if "hour" in said or said.get("near") == "now" or (Shift.of(said).seconds and "way" in said):
        return _around(said, setting)
    period = _by_the_calendar(said, setting)
    if "rest" in said and period.start.timestamp() < setting.now.timestamp() < period.end.timestamp():
        now = setting.local(setting.now)
        return Period(period.start, now) if said["rest"] == "earlier" else Period(now, period.end)
    return period


def _from_now(said: Said, setting: Setting) -> Period:
    """Such as "the next three days"."""
    by_the_calendar = said["rolling"] in ("next", "last", "coming") and said["length"] in _SPANS  # another reading
    if said.keys() - {"rolling", "length"} or by_the_calendar:
        raise Unresolved("unclear")
    ends = setting.local(setting.now), Shift.of(said).moment(setting.now, setting)
    return Period(*sorted(ends, key=datetime.timestamp))


def _around(said: Said, setting: Setting) -> Period:
    """The hour or the minute that a moment opens."""
    if "hour" in said and "length" in said and said.get("way") == "from":  # "two hours from 2 pm" may be all of them
        raise Unresolved("ambiguous")
    start = moment(said, setting)
    whole_hour = "hour" in said and not said.keys() & {"minute", "oh", "by", "length"}
    return Period(start, setting.plus(start, HOUR if whole_hour else 60))


def _by_the_calendar(said: Said, setting: Setting) -> Period:
    """Whole days, or a part of one."""
    today = setting.since.date()
    named = named_days(said, setting, today)
    if "vague" in said or "half" in said or Shift.of(said).seconds or (named is None and "part" not in said):
        raise Unresolved("unclear")
    first, end = named or (today, today + DAY)
    if "part" not in said:
        return Period(setting.at(first), setting.at(end))
    if end - first != DAY:
        raise Unresolved("unclear")
    opens, closes = (hour * HOUR for hour in _PARTS[said["part"]])
    if named is None and setting.looks_back:
        first -= DAY * (of_day(setting.since) < opens)
    elif named is None:
        first += DAY * (of_day(setting.since) >= closes)
    elif said["part"] == "morning" and is_dawning(said, setting):
        first -= DAY
    return Period(setting.at(first, opens), setting.at(first, closes))


def _between(first: Said, last: Said, setting: Setting) -> Period:
    """A range of two times, or of two days with both included."""
    if "month" in first and "hour" not in first and last.keys() == {"hour"} and last["hour"].isdecimal():
        last = {"day": last["hour"]}  # "April 9 to 17"
    elif "day" in last and "hour" not in last and first.keys() <= {"at", "hour"} and first["hour"].isdecimal():
        first = {"day": first["hour"]}  # "9 to 17 April"
    if "hour" in last and ("hour" in first or first == {"near": "now"}):
        start = range_start(first, last, setting)
        return Period(start, moment(last, _from(start, setting)))
    for said in (first, last):
        if "hour" in said or (said.keys() & {"month", "year"} and not said.keys() & _DATED):
            raise Unresolved("unclear")  # "from May to July" may or may not include July
    return _between_days(first, last, setting)


def _between_days(first: Said, last: Said, setting: Setting) -> Period:
    if first.keys() == {"day"} and "month" in last:  # "the 9th to the 17th of April"
        end = _period(last, setting)
        month = days.add_months(end.start.date().replace(day=1), -(int(first["day"]) > end.start.day))
        first = first | {"month": str(month.month), "year": str(month.year)}
    elif first.keys() & {"month", "pair"} and "year" not in first and last.keys() & {"month", "pair"}:
        end = _period(last, setting)  # the range may be under way, so its end decides the year
        return Period(_period(first, _from(end.end - 365 * DAY, setting)).start, end.end)
    start = _period(first, setting).start
    end = _period(last, _from(start, setting))
    return Period(start, end.start if last.get("near") == "now" or Shift.of(last).seconds else end.end)


def _from(start: datetime, setting: Setting) -> Setting:
    return setting._replace(since=start, looks_back=False)
