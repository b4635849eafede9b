"""Made-up times, in English. In each maker, `form` is one random number whose ranges choose among ways to say it."""

from random import Random

from slu_data.made_up.amounts import ARTICLES, Wanted, pick, say, say_duration, say_ordinal, spell
from slu_sdk.schema import SlotSpec
from slu_sdk.values.phrases import WEEKDAYS

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_PARTS = ("morning", "morning", "afternoon", "evening", "night")


def _clock(rng: Random, spelled: bool, part: str = "") -> str:
    """A time of day. With `part`, one that falls in it and has no am or pm."""
    hour = rng.choice({"morning": range(5, 12), "afternoon": range(1, 6), "": range(1, 13)}.get(part, range(6, 12)))
    minute = rng.choice((0, 0, 0, 0, 0, 30, 30, 15, 45, rng.randrange(5, 60, 5), rng.randrange(1, 60)))
    said = spell(hour) if spelled else str(hour)
    form = rng.random()
    if not part and form < 0.04:
        return pick(rng, "noon", "midnight", "midday", f"{spell(12) if spelled else 12} noon")
    if not part and form < 0.08 and not spelled:
        return f"{rng.randrange(24):02}:{minute:02}"
    if form > 0.88:
        few = rng.choice((5, 10, 20, 25))
        lead = spell(few) if spelled else str(few)
        ways = (
            "half past",
            "quarter past",
            "quarter to",
            f"{lead} past",
            f"{lead} to",
            "a quarter to",
            "quarter after",
        )
        return f"{pick(rng, *ways, 'a quarter past', f'{lead} minutes past', 'half')} {said}"
    if not minute:
        said += " o'clock" if form > 0.72 else ""
    elif spelled:
        said += f" {'oh ' if minute < 10 else ''}{spell(minute)}"
    else:
        said += f"{pick(rng, ':', ':', ':', ' ', '.')}{minute:02}"
    if part or said.endswith("clock") or rng.random() < 0.3:
        return said
    half = rng.choice("ap")
    return said + pick(rng, f" {half}m", f" {half}.m.", f" {half}m" if spelled else f"{half}m", f" {half}. m.")


def _date(rng: Random, spelled: bool) -> str:
    month, number = rng.choice(_MONTHS), rng.randint(1, 28)
    day = say_ordinal(number, "en", spelled)
    ways = (f"{month} {day}", f"the {day} of {month}", f"the {day}", f"{month} the {day}", f"{day} of {month}")
    return pick(rng, *ways, f"{day} {month}", f"{month} {day if spelled else number}")


def _day(rng: Random, spelled: bool, before: str) -> str:
    form, weekday = rng.random(), rng.choice(WEEKDAYS)
    if before != "on" and form < 0.45:
        return pick(rng, "tomorrow", "tomorrow", "tomorrow", "today", "today", "the day after tomorrow")
    if form < 0.8:
        return pick(rng, weekday, weekday, weekday, f"next {weekday}", f"this {weekday}", f"{weekday} next week")
    return _date(rng, spelled)


def part_of_a_time(rng: Random, before: str, *, hour: bool) -> str:
    """The hour or the day alone, for an assistant that has a slot for each."""
    spelled = rng.random() < 0.5
    return _clock(rng, spelled) if hour else _day(rng, spelled, before)


def datetime(wanted: Wanted) -> str:
    rng, spelled, before = wanted.rng, wanted.spelled, wanted.before
    form = rng.random()
    if before == "in" or (form < 0.15 and before not in ("at", "on", "from", "to", "until", "by", "a", "an", "the")):
        length = say_duration(SlotSpec(min=10, max=12 * 3600), "en", rng, spelled, "")
        if before == "in":
            return length
        return f"{length} from now" if before == "for" or rng.random() < 0.2 else f"in {length}"
    part = rng.choice(_PARTS) if rng.random() < 0.28 else ""
    clock = _clock(rng, spelled, part)
    in_part = part and ("at night" if part == "night" else f"in the {part}")
    if before in ARTICLES or (before != "on" and form < 0.55):
        this_part = part and ("tonight" if part == "night" else f"this {part}")
        return f"{clock} {pick(rng, in_part, in_part, this_part)}".strip()
    day = _day(rng, spelled, before)
    if part and (day == "tomorrow" or day.endswith(WEEKDAYS)) and rng.random() < 0.7:
        day, in_part = f"{day} {part}", ""
    elif part and day == "today":
        day, in_part = "tonight" if part == "night" else f"this {part}", ""
    clock = f"{clock} {in_part}".strip()
    dated = not any(word in day for word in ("day", "tomorrow", "this", "tonight"))
    if before == "at" or (before != "on" and rng.random() < 0.4):
        return f"{clock} {'on ' if dated or (day.startswith(WEEKDAYS) and rng.random() < 0.7) else ''}{day}"
    return f"{day} {'at ' if dated or rng.random() < 0.85 else ''}{clock}"


def period(wanted: Wanted) -> str:
    rng, spelled, before = wanted.rng, wanted.spelled, wanted.before
    form, part = rng.random(), rng.choice(("morning", "afternoon", "evening", "night"))
    if before == "in":
        count = say(rng.randint(2, 10), "en", rng, spelled)
        return pick(rng, "the morning", "the afternoon", "the evening", rng.choice(_MONTHS), f"the next {count} days")
    if before in ("the", "this", "next"):
        return pick(rng, "weekend", "week", "month", "morning", "afternoon", "evening")
    if form < 0.5 or (before == "on" and form < 0.85):
        return _day(rng, spelled, before)
    if form < 0.62 or before == "on":
        return f"{rng.choice(WEEKDAYS) if before == 'on' or rng.random() < 0.4 else 'tomorrow'} {part}"
    if form < 0.72:
        return pick(rng, "tonight", "this evening", "this afternoon", "this morning", "yesterday", "last night")
    ways: tuple[str, ...]
    if form < 0.93:
        weekend = "the weekend" if before else "this weekend"
        ways = ("this weekend", "this week", "next week", weekend, "next weekend", "this month", "next month")
        return pick(rng, *ways, "last week", "this year", "last month")
    count = say(rng.randint(2, 10), "en", rng, spelled)
    if not before:
        return pick(rng, "right now", "now", f"in {count} days", f"{count} days from now", "a week from today")
    ways = (f"the next {count} days", f"the next {count} hours", "the rest of the week", "the rest of the day")
    return pick(rng, *ways, f"the last {count} days", f"{rng.choice(WEEKDAYS[:3])} to {rng.choice(WEEKDAYS[3:])}")


def _weekdays(rng: Random, plural: bool) -> str:
    count = rng.choice((1, 1, 1, 2, 2, 3))
    *others, last = (WEEKDAYS[day] + "s" * plural for day in sorted(rng.sample(range(7), count)))
    return f"{' '.join(others)} and {last}" if others else last


def _monthly(rng: Random, spelled: bool) -> str:
    day = say_ordinal(rng.choice((1, 1, 15, rng.randint(1, 28))), "en", spelled)
    nth = f"{pick(rng, 'first', 'last', 'second', 'third')} {rng.choice(WEEKDAYS)}"
    month = pick(rng, "every month", "each month")
    ways = (f"on the {day} of {month}", f"on the {nth} of {month}", f"{month} on the {day}", f"monthly on the {day}")
    yearly = f"{pick(rng, 'every year', 'yearly', 'annually')} on {rng.choice(_MONTHS)} {day}"
    return pick(rng, *ways, f"on the last day of {month}", f"every {nth} of the month", yearly)


def recurring_days(rng: Random, spelled: bool = True, part: str = "") -> str:
    """The days of a schedule, which may stand apart from its hour. They name `part` of the day if one is given."""
    form, every, weekday = rng.random(), pick(rng, "every", "every", "each"), rng.choice(WEEKDAYS)
    ways: tuple[str, ...]
    if part:
        days = pick(rng, "", "", "weekday ", f"{weekday} ", f"{_weekdays(rng, False)} ")
        return f"on {days}{part}s" if days and form < 0.35 else f"{every} {days}{part}"
    if form < 0.2:
        ways = (f"{every} day", "daily", "everyday", "every single day", f"every day except {weekday}")
        return pick(rng, *ways, "every day this week", f"every day until {weekday}", "every day for a week")
    if form < 0.42:
        ways = (f"{every} weekday", "on weekdays", "weekdays", "on weekends", f"{every} weekend", "at weekends")
        return pick(rng, *ways, "weekends", "on workdays", f"every weekday but {rng.choice(WEEKDAYS[:5])}")
    if form < 0.72:
        plural = _weekdays(rng, True)
        return pick(rng, f"{every} {_weekdays(rng, False)}", f"on {plural}", plural, f"weekly on {plural}")
    if form < 0.8:
        first, last = pick(rng, *WEEKDAYS[:2]), pick(rng, "friday", "friday", "thursday", "saturday")
        return f"{pick(rng, '', '', 'from ', 'every ')}{first} {pick(rng, 'to', 'through')} {last}"
    if form < 0.9:
        count = say(rng.randint(2, 5), "en", rng, spelled)
        ways = ("every other day", f"every other {weekday}", f"every {count} days", f"every {count} weeks on {weekday}")
        return pick(rng, *ways, f"every other week on {weekday}", "every second day", "on alternate days")
    return _monthly(rng, spelled)


def schedule(wanted: Wanted) -> str:
    rng, spelled, before = wanted.rng, wanted.spelled, wanted.before
    form = rng.random()
    if form < 0.3 or before in ("in", "from", "until", "by"):
        return datetime(wanted)
    if before in ARTICLES:  # "a weekday 7 am alarm"
        days = pick(rng, "daily", "weekday", "weekly", "nightly", "monthly")
        return pick(rng, days, f"{days} {_clock(rng, spelled)}") if days in ("daily", "weekday") else days
    if form < 0.34 and before not in ("at", "on"):
        minutes, hours = (say(rng.choice(counts), "en", rng, spelled) for counts in ((10, 15, 20, 30), (2, 3, 4, 6, 8)))
        return "every " + pick(rng, f"{hours} hours", "hour", f"{minutes} minutes", "half hour", "hour on the hour")
    part = rng.choice(_PARTS) if rng.random() < 0.3 else ""
    with_days = rng.random() < 0.65
    days, clock = recurring_days(rng, spelled, part * with_days), _clock(rng, spelled, part)
    if part and not with_days:
        clock += " at night" if part == "night" else f" in the {part}"
    if before == "at" or (before != "on" and form > 0.7):
        return f"{clock} {days}"
    if before in ("on", "for", "to"):
        days = days.removeprefix("on ").removeprefix("at ").removeprefix("from ")
    return days if form < 0.42 else f"{days} at {clock}"
