"""Which days a phrase names. Weeks begin on Monday."""

from datetime import date, timedelta

from slu_sdk.values.outcomes import Unresolved
from slu_sdk.values.phrases import MONTHS, WEEKDAYS, Said, without

DAY = timedelta(days=1)
FIELDS = frozenset({"near", "which_part", "weekday", "span", "day", "month", "year", "pair", "nth"})

_STEPS = {"next": 1, "coming": 1, "following": 1, "last": -1, "past": -1, "after next": 2, "before last": -2}
_NEAR = {"day before yesterday": -2, "yesterday": -1, "today": 0, "now": 0, "tomorrow": 1, "day after tomorrow": 2}
# By region, the orders that 5/12 may have: True is the month first. Other regions put the day first.
_MONTH_FIRST = {"us": (True,), "ph": (True,), "": (True, False), "ca": (True, False)}


def add_months(day: date, months: int) -> date:
    """The same day of another month, or that month's last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - DAY
    return last.replace(day=min(day.day, last.day))


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def _span(unit: str, which: str, today: date) -> tuple[date, date]:
    step = _STEPS.get(which, 0)
    if unit == "day":
        return today + step * DAY, today + (step + 1) * DAY
    if unit in ("month", "year"):
        size = 1 if unit == "month" else 12
        first = add_months(today.replace(day=1, month=today.month if size == 1 else 1), step * size)
        return first, add_months(first, size)
    if unit == "weekend" and which == "coming" and today.weekday() < 5:
        step = 0
    monday = monday_of(today) + 7 * step * DAY
    return monday + (5 if unit == "weekend" else 0) * DAY, monday + 7 * DAY


def _weekday(said: Said, today: date, since: date) -> date:
    wanted, which = WEEKDAYS.index(said["weekday"]), said.get("which_day", "this")
    if "span" in said:
        first, end = _span(said["span"], said.get("which", "this"), today)
        day = monday_of(first) + wanted * DAY
        if not said["span"].startswith("week") or not first <= day < end:
            raise Unresolved("unclear")
        return day
    if which in ("next", "last", "following"):
        return monday_of(since if which == "following" else today) + (7 * _STEPS[which] + wanted) * DAY
    if which == "past":
        return today - ((today.weekday() - wanted) % 7 or 7) * DAY
    since = max(since, today + DAY) if which == "coming" else since
    return since + (wanted - since.weekday()) % 7 * DAY


def _months(said: Said, today: date, since: date) -> list[date]:
    """The first day of each month that the phrase may mean, soonest first."""
    unit = said.get("span")
    if unit == "month" and not said.keys() & {"month", "year"}:
        return [_span(unit, said.get("which", "this"), today)[0]]
    if "month" not in said:
        if unit or "year" in said:
            raise Unresolved("unclear")
        return [add_months(since.replace(day=1), step) for step in range(3)]
    month = MONTHS.index(said["month"]) + 1 if said["month"] in MONTHS else int(said["month"])
    if not 1 <= month <= 12:
        raise Unresolved("no_such_day")
    if unit and (unit != "year" or "year" in said):
        raise Unresolved("unclear")
    if unit:
        return [_span(unit, said.get("which", "this"), today)[0].replace(month=month)]
    if "year" in said:
        year = int(said["year"].replace(" ", ""))
        return [date(year if year > 99 else 2000 + year, month, 1)]
    if said.get("which_month") == "last":
        return [date(today.year - (month >= today.month), month, 1)]
    first_year = since.year + (month < since.month + (said.get("which_month") == "next"))
    return [date(first_year + step, month, 1) for step in range(9)]  # far enough for 29 February


def _in_month(said: Said, first: date) -> date | None:
    end = add_months(first, 1)
    if "nth" not in said:
        day = first + (int(said["day"]) - 1) * DAY
    elif "weekday" not in said:
        day = end - DAY if said["nth"] == "last" else first + (int(said["nth"][0]) - 1) * DAY
    else:
        week = end - 7 * DAY if said["nth"] == "last" else first + 7 * (int(said["nth"][0]) - 1) * DAY
        day = week + (WEEKDAYS.index(said["weekday"]) - week.weekday()) % 7 * DAY
    return day if first <= day < end else None


def _dated(said: Said, today: date, since: date) -> date:
    months = _months(said, today, since)
    for first in months:
        day = _in_month(said, first)
        if day and (day >= since or len(months) == 1):
            return day
    raise Unresolved("no_such_day")


def _from_pair(said: Said, today: date, since: date, region: str) -> tuple[date, date]:
    """A date such as 5/12. Where the region does not settle the order, only one order may make sense."""
    one, other = said["pair"].split("/")
    if said.keys() & {"day", "month"}:
        raise Unresolved("unclear")
    orders = _MONTH_FIRST.get(region, (False,)) if max(int(one), int(other)) <= 12 else (int(one) <= 12,)
    rest = without(said, {"pair"})
    found, refusal = set(), Unresolved("ambiguous")
    for month_first in orders:
        month, day = (one, other) if month_first else (other, one)
        try:
            found.add(named(rest | {"month": month, "day": day}, today, since, region))
        except Unresolved as error:
            refusal = error
    if len(found) != 1:
        raise refusal
    return found.pop()


def named(said: Said, today: date, since: date, region: str) -> tuple[date, date]:
    """The first day named and the day after the last. What recurs is taken at its first date from `since` on."""
    if "pair" in said:
        return _from_pair(said, today, since, region)
    found = []
    if "near" in said:
        found.append(today + _NEAR[said["near"]] * DAY)
    if "which_part" in said:
        found.append((since if said["which_part"] != "this" else today) + _STEPS.get(said["which_part"], 0) * DAY)
    if "day" in said or "nth" in said:
        if {"day", "nth"} <= said.keys():
            raise Unresolved("unclear")
        found.append(_dated(said, today, since))
    elif said.keys() & {"month", "year"} or ("span" in said and "weekday" not in said):
        if found or "weekday" in said:
            raise Unresolved("unclear")
        return _stretch(said, today, since)
    if "weekday" in said:
        if not found or ("span" in said and not said.keys() & {"day", "nth"}):
            found.append(_weekday(said, today, since))
        elif found[0].weekday() != WEEKDAYS.index(said["weekday"]):
            raise Unresolved("conflict")
    if len(set(found)) > 1:
        raise Unresolved("conflict")
    return found[0], found[0] + DAY


def named_in_the_past(said: Said, today: date, region: str) -> tuple[date, date]:
    """As `named`, with what recurs taken at its latest date up to today."""
    if said.keys() & {"day", "pair", "nth"}:
        since = add_months(today, -12 if said.keys() & {"month", "pair"} else -1) + DAY
    elif "month" in said:
        since = add_months(today, -11)
    else:
        since = today - 6 * DAY if "weekday" in said else today
    if said.get("span") == "weekend" and said.get("which", "this") == "this" and today.weekday() < 5:
        said = said | {"which": "last"}
    return named(said, today, since, region)


def _stretch(said: Said, today: date, since: date) -> tuple[date, date]:
    if "month" in said:
        first = _months(said, today, since)[0]
        return first, add_months(first, 1)
    if "year" not in said:
        which = said.get("which", "this")
        return _span(said["span"], which, since if said["span"] == "day" or which == "following" else today)
    if "span" in said:
        raise Unresolved("unclear")
    year = int(said["year"].replace(" ", ""))
    return date(year, 1, 1), date(year + 1, 1, 1)
