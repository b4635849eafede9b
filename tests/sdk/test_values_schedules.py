"""Times that recur."""

import json
import time
from datetime import UTC, datetime
from itertools import islice
from random import Random

import pytest
from dateutil.rrule import rrulestr
from test_values import rows
from test_values_times import NEW_YORK, NOW, at, converse, reason, resolve

from slu_data.made_up import made_up
from slu_sdk import Schedule, values
from slu_sdk.schema import SlotSpec

WEEKDAYS = "WEEKLY;BYDAY=MO,TU,WE,TH,FR"


@pytest.mark.parametrize(
    ("text", "expected"),
    rows(
        ("Friday at 9 am|9 am on the 13th", ("03-13 09:00", None)),
        ("daily at 8 am|8 every morning|mornings at eight|every day of the week 8am", ("03-11 08:00", "DAILY")),
        ("Monday through Sunday at 8 am|once a day at 8 am", ("03-11 08:00", "DAILY")),
        ("each weekday at 8 am|8 am Mon-Fri|from Monday to Friday at 8 am", ("03-11 08:00", WEEKDAYS)),
        ("weekday mornings at 8|every day but the weekend at 8 am", ("03-11 08:00", WEEKDAYS)),
        ("daily at 8 am except Saturday and Sunday|weekdays 8 am", ("03-11 08:00", WEEKDAYS)),
        ("Fridays and Tuesdays at 5:45 pm|every tue, fri 17:45", ("03-13 17:45", "WEEKLY;BYDAY=TU,FR")),
        ("weekly on Tuesday at 11 pm|Tuesday nights at eleven", ("03-10 23:00", "WEEKLY;BYDAY=TU")),
        ("Sunday nights at one|every Sunday at 1 at night", ("03-16 01:00", "WEEKLY;BYDAY=MO")),
        ("Friday to Monday at ten", ("03-13 10:00", "WEEKLY;BYDAY=MO,FR,SA,SU")),
        ("every other day at noon|every second day at noon|noon every 2 days", ("03-11 12:00", "DAILY;INTERVAL=2")),
        ("every other Monday at 9|fortnightly on Monday at 9", ("03-16 09:00", "WEEKLY;INTERVAL=2;BYDAY=MO")),
        ("the first of each month at 9|monthly on the 1st at 9", ("04-01 09:00", "MONTHLY;BYMONTHDAY=1")),
        ("every 1st and 15th at 9", ("03-15 09:00", "MONTHLY;BYMONTHDAY=1,15")),
        ("the last day of every month at 9|at 9 at the end of each month", ("03-31 09:00", "MONTHLY;BYMONTHDAY=-1")),
        ("the second Friday of every month at 9", ("03-13 09:00", "MONTHLY;BYDAY=2FR")),
        ("every last Friday of the month at 9", ("03-27 09:00", "MONTHLY;BYDAY=-1FR")),
        ("every year on May 5 at 9|every 5th of May at 9", ("05-05 09:00", "YEARLY;BYMONTH=5;BYMONTHDAY=5")),
        ("daily at 7 am and 7 pm", ("03-11 07:00", "DAILY;BYHOUR=7,19")),
        ("at 6 and 6:30 every morning", ("03-11 06:00", "DAILY;BYMINUTE=0,30")),
        ("daily at 8 am, 1 pm and 6 pm", ("03-11 08:00", "DAILY;BYHOUR=8,13,18")),
        ("the next three Sundays at noon", ("03-15 12:00", "WEEKLY;BYDAY=SU;COUNT=3")),
        ("every Sunday at noon until April 5", ("03-15 12:00", "WEEKLY;BYDAY=SU;UNTIL=20260406T045959Z")),
        ("every two hours", ("03-11 00:30", "HOURLY;INTERVAL=2")),
        ("every half hour|every 30 minutes", ("03-10 23:00", "MINUTELY;INTERVAL=30")),
        ("every hour on the hour|hourly starting at 11 pm", ("03-10 23:00", "HOURLY")),
        ("every day at 9 until Friday", ("03-11 09:00", "DAILY;UNTIL=20260314T045959Z")),
        ("every day at 9 for three days", ("03-11 09:00", "DAILY;UNTIL=20260314T135959Z")),
        ("every day next week at 9|at 9 all next week", ("03-16 09:00", "DAILY;UNTIL=20260323T045959Z")),
        ("daily at 9 from Monday|every day at 9 starting next week", ("03-16 09:00", "DAILY")),
    ),
)
def test_schedules(text, expected):
    start, rule = expected
    assert resolve("schedule", text, prefer="morning") == Schedule(at(start), rule and f"FREQ={rule}")


@pytest.mark.parametrize(
    ("text", "why"),
    rows(
        ("every so often|every few days|twice a day|now and then|every day before 6 pm|every 0 days", "unclear"),
        ("every other day|on the first of each month|every morning|tomorrow", "no_hour"),
        ("weekly at 9 am|every month|repeating at noon", "no_day"),
        ("every Monday at seven|daily at 9", "which_half"),
        ("at noon every 0 Mondays|at noon on the next 0 Fridays", "unclear"),
        ("Monday and Thursday at noon|at the weekend at noon", "how_often"),
        ("biweekly|every second Friday at noon|daily at 6 or 7 am", "ambiguous"),
        ("Mondays at 6 am and Fridays at 9 am|daily at 7 am and 8:30 am", "several"),
        ("every February 30th at noon|the 32nd of every month at noon", "no_such_day"),
        ("every day at 9 am Pacific", "time_zone"),
    ),
)
def test_what_is_vague_is_asked_about(text, why):
    assert reason("schedule", text) == why


@pytest.mark.parametrize(
    ("turns", "start", "rule"),
    [
        ("on weekdays|seven|in the evening", "03-11 19:00", WEEKDAYS),
        ("every week at noon|Friday", "03-13 12:00", "WEEKLY;BYDAY=FR"),
        ("every so often|Fridays at noon", "03-13 12:00", "WEEKLY;BYDAY=FR"),
        ("Monday and Friday at noon|every week", "03-13 12:00", "WEEKLY;BYDAY=MO,FR"),
        ("Monday and Friday at noon|just once", "03-13 12:00", "WEEKLY;BYDAY=MO,FR;COUNT=2"),
        ("on weekdays at 6 am|seven|half past seven", "03-11 07:30", WEEKDAYS),
        ("on weekdays at 6 am|one|pm", "03-11 13:00", WEEKDAYS),
        ("on weekdays at 6 am|every day", "03-11 06:00", "DAILY"),
        ("Mondays at 6 am|Friday", "03-13 06:00", "WEEKLY;BYDAY=FR"),
        ("6 am|on weekdays", "03-11 06:00", WEEKDAYS),
        ("Mondays at 6 am|tomorrow", "03-11 06:00", None),
        ("Friday at 6 am|seven", "03-13 07:00", None),
    ],
)
def test_an_answer_or_a_change_keeps_the_rest_of_a_schedule(turns, start, rule):
    assert converse("schedule", *turns.split("|")) == Schedule(at(start), rule and f"FREQ={rule}")


def first(count, schedule, after=None):
    return [f"{moment:%d %H:%M %z}" for moment in islice(schedule.occurrences(after), count)]


def through_json(schedule):
    return values.from_json("schedule", json.loads(json.dumps(values.to_json(schedule))))


def test_occurrences_keep_their_hour_when_the_clocks_change():
    now = datetime(2026, 3, 6, 22, tzinfo=NEW_YORK)
    daily = resolve("schedule", "every day at 7 am", now)
    assert values.to_json(daily) == {"start": "2026-03-07T07:00:00-05:00", "rule": "FREQ=DAILY"}
    expected = ["07 07:00 -0500", "08 07:00 -0400", "09 07:00 -0400"]
    assert first(3, daily) == first(3, daily, now.astimezone(UTC)) == first(3, through_json(daily), now) == expected
    assert first(1, daily, daily.start) == expected[1:2]
    skipped = resolve("schedule", "daily at 2:30 am", now)
    assert first(3, skipped) == ["07 02:30 -0500", "08 03:30 -0400", "09 02:30 -0400"]


def test_the_repeated_hour_comes_once_a_day_and_twice_by_the_hour():
    now = datetime(2026, 10, 31, 23, 30, tzinfo=NEW_YORK)
    assert first(2, resolve("schedule", "daily at 1:30 am", now), now) == ["01 01:30 -0400", "02 01:30 -0500"]
    assert first(3, resolve("schedule", "hourly", now)) == ["01 00:30 -0400", "01 01:30 -0400", "01 01:30 -0500"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the host's zone cannot be set")
def test_a_naive_clock_gives_occurrences_in_the_hosts_zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        found = first(2, resolve("schedule", "daily at 7 am", datetime(2026, 3, 6, 22)))
    time.tzset()
    assert found == ["07 07:00 -0500", "08 07:00 -0400"]


def test_occurrences_end():
    assert list(resolve("schedule", "Friday at noon").occurrences()) == [at("03-13 12:00")]
    assert not list(resolve("schedule", "Friday at noon").occurrences(at("03-14")))
    assert len(list(resolve("schedule", "every day at noon for a week").occurrences())) == 7


def test_made_up_rules_load_in_dateutil_and_begin_at_their_start():
    rng, rules = Random(1), set()
    for _ in range(300):
        try:
            found = resolve("schedule", made_up("schedule", SlotSpec(), "en", rng), prefer="morning")
        except values.Unresolved:
            continue
        if found.rule:
            rules.add(found.rule)
            theirs = list(islice(rrulestr(found.rule, dtstart=found.start), 3))
            assert theirs[0] == found.start > NOW
            assert theirs == list(islice(found.occurrences(NOW), 3))
    assert len(rules) > 40
