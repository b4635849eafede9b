"""The type `schedule`: a moment, or a recurrence with its first occurrence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

from slu_sdk.values import clock, halves, moments, periods, phrases, recurrences, revising, rules
from slu_sdk.values.clock import HOUR
from slu_sdk.values.outcomes import Schedule, Unresolved
from slu_sdk.values.phrases import Said
from slu_sdk.values.recurrences import CODES, Recurrence
from slu_sdk.values.request import Request
from slu_sdk.values.rules import WITHIN_A_DAY, Rule
from slu_sdk.values.setting import Setting, Shift, of_day

_DAY_PARTS = frozenset({"BYDAY", "BYMONTHDAY", "BYMONTH", "BYSETPOS"})
_LEAP_YEAR = 2028  # it has every date that a rule may name
_MOST_PAST = 24 * 60  # occurrences that are passed over in search of the first: one for each minute of today


def read(text: str, request: Request) -> Schedule:
    text = phrases.with_what_follows(text, request.sentence)
    old = request.old if isinstance(request.old, Schedule) else None
    once = request._replace(old=old and old.start)
    setting = Setting.of(request)._replace(near=old and of_day(old.start))
    before = _of_value(old) if old else _of_turns(request)
    if not _recurs(before) and phrases.of_a_moment(text, request.language):
        try:
            return Schedule(moments.read(text, once))
        except Unresolved as why:
            if why.reason != "unclear":  # "at the weekend at nine" is no moment, and may be a recurrence
                raise
    said = recurrences.read(text, request.language)
    if said.other and _recurs(before) and not said.repeats:  # "every day at six", "no, only tomorrow"
        return Schedule(moments.read(text, once))
    if said.other or not _recurs(found := _merged(before, said)):
        why_not = phrases.why_not(text, request.language)
        raise Unresolved("unclear") if why_not.reason == "recurs" else why_not
    try:
        return _schedule(found, setting)
    except (OverflowError, ValueError) as error:  # beyond the calendar's years
        raise Unresolved("unclear") from error


def _recurs(found: Recurrence) -> bool:
    return bool(found.repeats) or "," in found.rule.get("BYDAY", "")


def _of_value(old: Schedule) -> Recurrence:
    found = _of_rule(old.rule) if old.rule else Recurrence()
    if not re.search("HOUR|MINUTE", old.rule or ""):  # it has one time of day
        found.times = [phrases.without(revising.said_of(old.start), {"year", "month", "day"})]
    return found


def _of_rule(text: str) -> Recurrence:
    rule = rules.parsed(text)
    return Recurrence(True, {part: value for part, value in rule.items() if part not in ("BYHOUR", "BYMINUTE")})


def _of_turns(request: Request) -> Recurrence:
    found = Recurrence()
    for text in request.unsettled:
        with suppress(Unresolved):  # a turn that made no sense adds nothing
            said = _of_rule(text) if text.startswith("FREQ=") else recurrences.read(text, request.language)
            found = Recurrence() if said.other else _merged(found, said)
    return found


def _merged(old: Recurrence, new: Recurrence) -> Recurrence:
    """What a later turn says replaces the same in the earlier: the days, or the hour."""
    old_days, new_days = (bool(each.rule.keys() & _DAY_PARTS) for each in (old, new))
    if new.rule.get("FREQ") == "WEEKLY" and not new_days:  # "every other week" keeps its weekdays
        kept = {part: value for part, value in old.rule.items() if part == "BYDAY"}
    elif "FREQ" in new.rule or (new_days and (new.repeats or old.rule.get("FREQ") == "DAILY")):
        kept = {}
    elif new_days and old_days:
        kept = {part: value for part, value in old.rule.items() if part not in _DAY_PARTS}
    else:
        kept = old.rule
    times = new.times or old.times
    if len(old.times) == 1 and new.times:
        times = [revising.merged(old.times[0], said) for said in new.times]
    return replace(
        new,
        repeats=old.repeats if new.repeats is None else new.repeats,
        rule=kept | new.rule,
        times=times,
        bounds=new.bounds or old.bounds,
        excepted=new.excepted if new_days else old.excepted + new.excepted,
        has_range=new.has_range if new_days else old.has_range,
    )


def _schedule(found: Recurrence, setting: Setting) -> Schedule:
    rule = _whole_rule(found)
    opens = setting.now.date()
    if "opens" in found.bounds:
        opens = max(opens, periods.of_phrase(found.bounds["opens"] + " ", setting).start.date())
    if rule["FREQ"] in WITHIN_A_DAY:
        start = _start_within_a_day(rule, found, opens, setting)
    else:
        rule, seconds = _with_times(rule, _times_of_day(found.times, setting))
        start = _first(rule, opens, seconds, setting)
    if end := _end(found, start, setting):
        if end <= start:
            raise Unresolved("past")
        rule["UNTIL"] = f"{end.astimezone(UTC) - timedelta(seconds=1):{rules.UNTIL}}"
    elif found.repeats is None and not found.has_range:  # "on Monday and Thursday"
        raise Unresolved("how_often", choices=("every week", "just once"))
    elif found.repeats is False:
        rule["COUNT"] = str(len(rule.get("BYDAY", "").split(",")) * len(rule.get("BYHOUR", "").split(",")))
    return Schedule(start, rules.written(rule))


def _whole_rule(found: Recurrence) -> Rule:
    """With the frequency that the days imply, if it was not said."""
    rule = _with_weekdays(dict(found.rule), found.excepted)
    implied = {"BYMONTH": "YEARLY", "BYMONTHDAY": "MONTHLY", "BYDAY": "WEEKLY"}
    frequency = next((name for part, name in implied.items() if part in rule), None)
    if "FREQ" not in rule and not frequency and not any("part" in said for said in found.times):
        raise Unresolved("no_day")
    said = rule.setdefault("FREQ", frequency or "DAILY")  # "every morning"
    if frequency is None and said in implied.values():  # "every week"
        if "opens" not in found.bounds or found.bounds["opens"].endswith(("week", "month", "year")):
            raise Unresolved("no_day")
    elif said == "MONTHLY" and frequency == "WEEKLY":  # "the first Monday" is monthly, and "Monday" is not
        if not (rule["BYDAY"][-3:-2].isdecimal() or "BYSETPOS" in rule):
            raise Unresolved("unclear")
    elif said != (frequency or said) or {"BYDAY", "BYMONTHDAY"} <= rule.keys():
        raise Unresolved("unclear")
    if "BYMONTH" in rule:
        _check_dates(rule)
    return rule


def _with_weekdays(rule: Rule, excepted: tuple[str, ...]) -> Rule:
    """All seven are daily, and some of them are weekly, however they were said."""
    days = rule["BYDAY"].split(",") if "BYDAY" in rule else list(CODES)
    if not set(days) <= set(CODES) or rule.get("FREQ", "DAILY") not in ("DAILY", "WEEKLY") or "INTERVAL" in rule:
        if excepted:
            raise Unresolved("unclear")
        return rule
    if not (excepted or "BYDAY" in rule):
        return rule
    if not (left := [day for day in days if day not in excepted]):
        raise Unresolved("unclear")
    rule.pop("BYDAY", None)
    return rule | ({"FREQ": "DAILY"} if len(left) == 7 else {"FREQ": "WEEKLY", "BYDAY": ",".join(left)})


def _check_dates(rule: Rule) -> None:
    try:
        for day in rule["BYMONTHDAY"].split(","):
            date(_LEAP_YEAR, int(rule["BYMONTH"]), abs(int(day)))
    except ValueError:
        raise Unresolved("no_such_day") from None


def _times_of_day(times: list[Said], setting: Setting) -> list[int]:
    """In "at six and seven in the morning" and "at 8 and 10 pm", one half of the day serves both."""
    if not times or any("hour" not in said for said in times):
        raise Unresolved("no_hour" if len(times) < 2 else "unclear")
    parts = {said["part"] for said in times if "part" in said}
    found: list[int] = []
    for said in reversed(times):
        if len(parts) == 1 and clock.lacks_half(said):
            said = said | {"part": min(parts)}
        pair = clock.seconds(said)
        same_half = [each for each in pair if found and found[-1] - found[-1] % (12 * HOUR) <= each < found[-1]]
        if len(pair) == 1:
            found.append(pair[0])
        else:
            found.append(same_half[0] if same_half else halves.on_a_day(pair, setting))
    return sorted(set(found))


def _with_times(rule: Rule, times: list[int]) -> tuple[Rule, int]:
    """The rule for these times of day, and the first of them."""
    days_on = {seconds // clock.DAY for seconds in times}
    if days_on != {0} and rule["FREQ"] != "DAILY":  # "Friday nights at one" are Saturdays
        if len(days_on) > 1 or rule["FREQ"] != "WEEKLY" or "BYDAY" not in rule:
            raise Unresolved("ambiguous")
        moved = {(CODES.index(day) + min(days_on)) % 7 for day in rule["BYDAY"].split(",")}
        rule = rule | {"BYDAY": ",".join(CODES[day] for day in sorted(moved))}
    times = sorted({seconds % clock.DAY for seconds in times})
    hours, minutes = sorted({each // HOUR for each in times}), sorted({each % HOUR // 60 for each in times})
    is_a_grid = len(hours) * len(minutes) == len(times)  # one rule cannot hold both 7:00 and 8:30
    miscounts = len(times) > 1 and rule.keys() & {"BYSETPOS", "COUNT"}  # these would count times, and not days
    if not is_a_grid or miscounts or "BYMINUTE" in rule:
        raise Unresolved("several")
    for part, numbers in (("BYHOUR", hours), ("BYMINUTE", minutes)):
        if len(numbers) > 1:
            rule = rule | {part: ",".join(map(str, numbers))}
    return rule, times[0]


def _first(rule: Rule, opens: date, seconds: int, setting: Setting) -> datetime:
    """The interval counts from the first occurrence, so "every other Monday" starts with the next Monday."""
    plain = {part: value for part, value in rule.items() if part not in ("INTERVAL", "COUNT")}
    walls: Iterator[datetime] = rules.wall_times(plain, datetime.combine(opens, time()) + timedelta(seconds=seconds))
    for wall in islice(walls, _MOST_PAST):
        moment = setting.at(wall.date(), of_day(wall))
        if moment.timestamp() > setting.now.timestamp():
            return moments.unless_skipped(moment, of_day(wall))
    raise Unresolved("no_such_day")


def _start_within_a_day(rule: Rule, found: Recurrence, opens: date, setting: Setting) -> datetime:
    """At the hour that was said, or else one interval from now."""
    on_the_hour = rule.pop("BYMINUTE", None)
    if len(found.times) > 1 or (found.times and on_the_hour):
        raise Unresolved("unclear")
    if opens != setting.now.date():
        return _first({"FREQ": "DAILY"}, opens, _times_of_day(found.times, setting)[0], setting)
    if found.times:
        return moments.moment(found.times[0], setting)
    if on_the_hour:
        return setting.plus(setting.now, HOUR - of_day(setting.now) % HOUR)
    return setting.plus(setting.now, WITHIN_A_DAY[rule["FREQ"]] * int(rule.get("INTERVAL", 1)))


def _end(found: Recurrence, start: datetime, setting: Setting) -> datetime | None:
    """The first moment that is past the schedule's bounds."""
    if "closes" in found.bounds:
        return periods.of_phrase(found.bounds["closes"] + " ", setting).end
    if "lasts" not in found.bounds:
        return None
    shift = Shift.of({"length": found.bounds["lasts"]})
    if shift.seconds and found.rule.get("FREQ") not in WITHIN_A_DAY:  # "every day for ten minutes"
        raise Unresolved("unclear")
    return shift.moment(start, setting)
