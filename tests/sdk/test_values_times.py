"""Moments and periods."""

import time
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_values import rows, spell

from slu_sdk import Slot, values
from slu_sdk.schema import SlotSpec
from slu_sdk.values import Period, Unresolved

ZONE = timezone(timedelta(hours=-5))
NOW = datetime(2026, 3, 10, 22, 30, tzinfo=ZONE)  # a Tuesday, though it is Wednesday in UTC
NEW_YORK = ZoneInfo("America/New_York")


def resolve(kind, text, now=NOW, language="en", prefer=None, **context):
    return values.resolve(kind, text, SlotSpec(prefer=prefer), language=language, now=now, **context)


def reason(*arguments, **options):
    with pytest.raises(Unresolved) as caught:
        resolve(*arguments, **options)
    return caught.value.reason


def at(moment):
    return datetime.fromisoformat(f"2026-{moment}").replace(tzinfo=ZONE)


@pytest.mark.parametrize(
    ("text", "moment"),
    rows(
        (
            "6:45 a.m.|6:45A.M.|six forty five|6 45 in the morning|quarter to seven|6-45|645 am|6:45a|06:45",
            "03-11 06:45",
        ),
        ("Wednesday at 7 am|tomorrow 7 am|7 am tomorrow|tomorrow's 7 am|for about seven o'clock", "03-11 07:00"),
        (
            "Thursday April 16th at 6:45 am|06:45 on the sixteenth of April|april 16 6 45 am|2026-04-16 06:45",
            "04-16 06:45",
        ),
        ("eleven|11 tonight|11 p. m.|in half an hour|30 minutes from now|twenty three hundred hours", "03-10 23:00"),
        ("midnight|12 am|tonight at twelve|today at midnight|in an hour and a half", "03-11 00:00"),
        ("tonight at 2|2 at night", "03-11 02:00"),
        ("tomorrow at 2|2 tomorrow afternoon|an hour after 1 pm", "03-11 14:00"),
        ("ten to one tomorrow|10 minutes before 1 pm", "03-11 12:50"),
        ("six oh five|oh six oh five|five past six", "03-11 06:05"),
        ("4 the day after tomorrow|in two days at four", "03-12 16:00"),
        ("Tuesday at 9 am|next Tuesday at nine am|a week from today at 9 am", "03-17 09:00"),
        ("Friday night at 1", "03-14 01:00"),
        ("first Friday of next month at 4|at 4 3 April", "04-03 16:00"),
        ("yesterday at 5 pm", "03-09 17:00"),
        ("now|right now", "03-10 22:30"),
    ),
)
def test_moments(text, moment):
    found = resolve("datetime", text)
    assert (found, found.utcoffset()) == (at(moment), NOW.utcoffset())


@pytest.mark.parametrize(
    ("text", "span"),
    rows(
        ("tomorrow|tomorrow's|Wednesday|the 11th|March eleventh|all day tomorrow", ("03-11", "03-12")),
        ("today|Tuesday", ("03-10", "03-11")),
        ("this weekend|over the weekend|Saturday and Sunday", ("03-14", "03-16")),
        ("next week|Monday through Sunday", ("03-16", "03-23")),
        ("in two weeks and three days|Friday in two weeks", ("03-27", "03-28")),
        ("in April|next month|the month of April", ("04-01", "05-01")),
        ("tonight", ("03-10 18:00", "03-11 06:00")),
        ("tomorrow morning|in the morning", ("03-11 06:00", "03-11 12:00")),
        ("Friday from 2 to 4 pm|between 2 and 4 on Friday|Friday 2-4pm", ("03-13 14:00", "03-13 16:00")),
        ("April 9 to 17|9 to 17 April|from the 9th to the 17th of April", ("04-09", "04-18")),
        ("March 1 to April 7", ("03-01", "04-08")),
        ("five day|within the next five days", ("03-10 22:30", "03-15 22:30")),
        ("the past week", ("03-03 22:30", "03-10 22:30")),
        ("later today|the rest of the day", ("03-10 22:30", "03-11")),
        ("from today until now", ("03-10", "03-10 22:30")),
        ("5 pm", ("03-11 17:00", "03-11 18:00")),
    ),
)
def test_periods(text, span):
    assert resolve("period", text) == Period(*map(at, span))


@pytest.mark.parametrize(
    ("kind", "text", "why"),
    rows(
        ("datetime", "tomorrow|tomorrow morning|in two days|1 week from today|on the 21|in 2019", "no_hour"),
        ("datetime", "tonight at 7|today at noon", "past"),
        ("datetime", "February 30 at 6", "no_such_day"),
        ("datetime", "Thursday April 15th at 6 am|tomorrow Friday at 6", "conflict"),
        ("datetime", "4 April 5|19 hours|6 or 7", "ambiguous"),
        ("datetime", "25:00|6:75|7 pm in the morning|two to four pm|9-11 am", "unclear"),
        ("datetime", "before six|from five to seven|in 5|next week at 6|in 99999 years at 6", "unclear"),
        ("datetime", "every day at 6 am|Mondays at noon|daily 7 am|7 pm on weekdays|9 am each Friday", "recurs"),
        ("datetime", "Friday's at 6 pm|6 am Monday to Thursday", "recurs"),
        ("datetime", "ten and eleven am", "several"),
        ("datetime", "3 pm eastern|noon UTC|nine am pacific time", "time_zone"),
        ("period", "Mondays|day time|soon|three days|Monday and Friday|from May to July", "unclear"),
        ("period", "5/12|2014-2018", "ambiguous"),
    ),
)
def test_nothing_is_guessed(kind, text, why):
    assert reason(kind, text) == why


def test_the_region_orders_a_date_in_digits():
    assert resolve("period", "5/12", language="en-US").start == at("05-12")
    assert resolve("period", "5/12", language="en-GB").start == at("12-05")
    assert resolve("period", "Saturday 5/12").start == at("12-05")


@pytest.mark.parametrize(
    ("first", "second", "start", "end"),
    [
        ("Friday from 2", "4 pm", "03-13 14:00", "03-13 16:00"),
        ("2", "4 pm on Friday", "03-13 14:00", "03-13 16:00"),
        ("2", "5 on Friday", "03-13 14:00", "03-13 17:00"),
        ("11", "1 pm", "03-11 11:00", "03-11 13:00"),
        ("11 pm", "6 am tomorrow", "03-10 23:00", "03-11 06:00"),
        ("Friday at 9 am", "5", "03-13 09:00", "03-13 17:00"),
        ("Friday 10 pm", "2", "03-13 22:00", "03-14 02:00"),
        ("Friday at 6 pm", "Wednesday at 3", "03-13 18:00", "03-18 15:00"),
        ("Friday at noon", "two hours later", "03-13 12:00", "03-13 14:00"),
    ],
)
def test_two_times_complete_each_other(first, second, start, end):
    earlier = resolve("datetime", first, later=second)
    assert (earlier, resolve("datetime", second, earlier=earlier)) == (at(start), at(end))


def test_tonight_in_the_small_hours():
    assert resolve("datetime", "tonight at two", at("03-11 00:30")) == at("03-11 02:00")
    assert resolve("datetime", "tonight at nine", at("03-11 00:30")) == at("03-11 21:00")


@pytest.mark.parametrize(
    ("sentence", "now", "prefer", "moment"),
    [
        # The sentence's words come first.
        ("get me up at [six]", "17:00", None, "03-11 06:00"),
        ("wake the kids [Friday at 4:30]", "22:30", "evening", "03-13 04:30"),
        ("supper with Ann [on Saturday at nine]", "10:00", "morning", "03-14 21:00"),
        ("tonight, start the wash at [eleven]", "09:00", None, "03-10 23:00"),
        ("wake me from my nap at [two]", "13:00", None, "03-10 14:00"),
        ("good night, set the alarm for [seven]", "22:30", None, "03-11 07:00"),
        ("alarm [today at seven]", "12:00", "morning", "03-10 19:00"),
        ("remind me of lunch [on Friday at 11:30]", "10:00", None, "03-13 11:30"),
        ("this evening, remind me at [nine] to lock up", "08:00", None, "03-10 21:00"),
        # Then the slot's setting.
        ("brew at [seven]", "18:00", "morning", "03-11 07:00"),
        ("alarm [Friday at 7]", "18:00", "evening", "03-13 19:00"),
        ("alarm for [three]", "16:00", "next", "03-11 03:00"),
        # Then plain sense.
        ("interview at [three]", "22:30", None, "03-11 15:00"),
        ("yoga [on Friday at 4]", "22:30", None, "03-13 16:00"),
        ("concert [on Friday at 8]", "22:30", None, "03-13 20:00"),
        ("standup [on Friday at 10]", "22:30", None, "03-13 10:00"),
        ("alarm for [tomorrow at six]", "12:00", None, "03-11 06:00"),
        ("alarm for [three]", "13:30", None, "03-10 15:00"),
        ("alarm for [four]", "22:30", None, "03-11 04:00"),
        ("remind me at [seven]", "15:00", None, "03-10 19:00"),
        ("remind me [on Friday at five] to water the ferns", "22:30", None, "03-13 17:00"),
        ("I'm off to bed, change my alarm to [quarter to seven]", "22:30", None, "03-11 06:45"),
        ("start the dryer at [six]", "22:30", None, "03-11 06:00"),
        ("start the dryer at [eleven]", "22:30", None, "03-10 23:00"),
        # Else a question.
        ("boiler on [tomorrow at five]", "12:00", None, None),
        ("get me a taxi [tomorrow at four]", "12:00", None, None),
        ("schedule the dryer for [two]", "22:30", None, None),
        ("remind me at [seven] to water the ferns", "22:30", None, None),
        ("remind me at [eleven] to water the ferns", "06:00", None, None),
        ("remind me [on Friday at eight] to thaw the dinner", "12:00", None, None),
        ("remind me at [seven] to soak the breakfast oats", "15:00", None, None),
        ("the plumber comes on Friday, so remind me at [eight]", "17:00", None, None),
        ("a tablet alarm for [tomorrow at eight]", "12:00", None, None),
        ("an alarm [tomorrow at six] to fetch Ana", "12:00", None, None),
        ("it is late tonight, set an alarm for [seven]", "22:30", None, None),
        ("wake me [tomorrow at three]", "12:00", None, None),
        ("call Bo [on the 10th at eight]", "21:00", None, None),
        ("alarm for [seven]", "18:00", None, None),
        ("alarm for [Friday at six]", "12:00", None, None),
        ("alarm for [two]", "22:30", None, None),
        ("alarm for [four]", "10:30", None, None),
        ("take the bins out [on Friday at 9]", "12:00", None, None),
        ("remind me at [seven]", "10:30", None, None),
        ("alarm for [tomorrow at three]", "18:00", None, None),
        ("yoga [on Friday at 7]", "18:00", None, None),
        ("start the dishwasher at [two]", "22:30", None, None),
        ("wake me at [four]", "14:00", None, None),
        ("wake me for dinner at [seven]", "14:00", None, None),
        ("party [on Saturday at 11]", "14:00", None, None),
        ("haircut at [ten]", "10:30", None, None),
    ],
)
def test_the_half_of_the_day(sentence, now, prefer, moment):
    text = sentence.partition("[")[2].partition("]")[0]
    arguments = {"now": at(f"03-10 {now}"), "prefer": prefer, "sentence": sentence}
    if moment:
        assert resolve("datetime", text, **arguments) == at(moment)
    else:
        assert reason("datetime", text, **arguments) == "which_half"


def converse(kind, *turns, now=NOW, **context):
    """The value after the last turn, or the question that it raises."""
    slot = None
    for text in turns:
        try:
            found = resolve(kind, text, now, before=slot, **context)
            slot = Slot("when", text, found, 0, 0, 1.0, True)
        except Unresolved as why:
            found, text = str(why), values.joined(slot, text)
            slot = Slot("when", text, text, 0, 0, 1.0, False)
    return found


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("Friday at 7", "In the morning or the evening?"),
        ("three", "In the morning or the afternoon?"),
        ("twelve", "Noon or midnight?"),
        ("Friday at 7|in the evening", "03-13 19:00"),
        ("7:15 on Friday|a.m.", "03-13 07:15"),
        ("Friday at 7|the first one", "03-13 07:00"),
        ("Friday at 7|the latter", "03-13 19:00"),
        ("Friday at 7|8 pm", "03-13 20:00"),
        ("Friday|six|no idea|morning", "03-13 06:00"),
        ("Friday evening|eight", "03-13 20:00"),
        ("Friday morning|2 pm", "03-13 14:00"),
        ("twelve|noon", "03-11 12:00"),
        ("12:20|at night", "03-11 00:20"),
        ("Friday at 6 pm|seven", "03-13 19:00"),
        ("Friday at 6 pm|Saturday", "03-14 18:00"),
        ("Friday at 6 pm|in the morning", "03-13 06:00"),
        ("Friday at 6 pm|half an hour later", "03-13 18:30"),
        ("Friday at 6 pm|an hour earlier", "03-13 17:00"),
        ("Friday at 6 pm|in ten minutes", "03-10 22:40"),
        ("Friday at 11 pm|one", "03-14 01:00"),
        ("11 pm|9 am", "03-11 09:00"),
        ("Friday at 7 am|two", "In the morning or the afternoon?"),
        ("Friday at 7 am|two|afternoon", "03-13 14:00"),
    ],
)
def test_an_answer_or_a_change_keeps_what_it_does_not_say(turns, expected):
    assert converse("datetime", *turns.split("|")) == (expected if expected.endswith("?") else at(expected))


def test_a_period_and_a_length_are_completed_too():
    assert converse("period", "Friday", "in the evening") == Period(at("03-13 18:00"), at("03-14"))
    assert converse("period", "Friday", "Sunday") == Period(at("03-15"), at("03-16"))
    assert converse("period", "Friday from 6 to 8", "pm") == Period(at("03-13 18:00"), at("03-13 20:00"))
    assert converse("duration", "twelve", "minutes") == timedelta(minutes=12)
    assert converse("duration", "twenty", "five minutes") == timedelta(minutes=5)
    assert converse("duration", "ninety seconds", "sixty") == timedelta(seconds=60)
    assert converse("duration", "an hour and ten minutes", "two") == "That needs a unit, such as minutes."


def test_tomorrow_after_midnight():
    late = at("03-11 00:30")
    assert resolve("datetime", "tomorrow morning at 8", late) == at("03-11 08:00")
    assert resolve("datetime", "tomorrow at 7", late, sentence="wake me tomorrow at 7") == at("03-11 07:00")
    assert resolve("period", "tomorrow morning", late).start == at("03-11 06:00")
    assert converse("datetime", "tomorrow at 3 pm", now=late) == "Wednesday or Thursday?"
    assert converse("datetime", "tomorrow at 3 pm", "Wednesday", now=late) == at("03-11 15:00")
    assert resolve("datetime", "tomorrow morning at 8", at("03-11 06:00")) == at("03-12 08:00")


@pytest.mark.parametrize(
    ("sentence", "day"),
    [
        ("how cold was it [on Saturday]", "03-07"),
        ("did it snow [on the 20th]", "02-20"),
        ("was it windy [at the weekend]", "03-07"),
        ("what was the high [on March 3rd]", "03-03"),
        ("I was wondering how cold it is [on Saturday]", "03-14"),
        ("was it going to snow [on Saturday]", "03-14"),
        ("what was the forecast for [tomorrow]", "03-11"),
        ("what did I plan for [Saturday]", None),
    ],
)
def test_a_question_about_the_past_looks_back(sentence, day):
    text = sentence.partition("[")[2].partition("]")[0]
    if day:
        assert resolve("period", text, sentence=sentence).start == at(day)
    else:
        assert reason("period", text, sentence=sentence) == "ambiguous"


@pytest.mark.parametrize(
    ("kind", "text", "sentence"),
    [
        ("duration", "four or five minutes", ""),
        ("duration", "five minutes", "steep it for four or five minutes"),
        ("duration", "four minutes", "steep it for four minutes or five"),
        ("percent", "30", "dim to 30 or 40 percent"),
        ("datetime", "7 am", "ring at six or 7 am"),
    ],
)
def test_one_of_two_numbers_is_not_chosen(kind, text, sentence):
    assert reason(kind, text, sentence=sentence) == "ambiguous"


def test_a_word_that_the_tagger_left_out_still_counts():
    friday = Slot("when", "Friday at noon", at("03-13 12:00"), 0, 0, 1.0, True)
    assert resolve("datetime", "an hour", sentence="make that an hour earlier", before=friday) == at("03-13 11:00")
    assert reason("datetime", "ten minutes", sentence="warn me ten minutes before") == "unclear"
    assert reason("datetime", "9 am", sentence="call at 9 am New York time") == "time_zone"
    assert resolve("datetime", "9 am", sentence="ring at 9 am this time") == at("03-11 09:00")


def test_an_or_elsewhere_is_harmless():
    assert resolve("duration", "ten minutes", sentence="ten minutes or so") == timedelta(minutes=10)
    assert resolve("percent", "30", sentence="30 for either bay 1 or 2") == 30


def test_the_clocks_go_forward():
    now = datetime(2026, 3, 7, 22, tzinfo=NEW_YORK)
    assert resolve("datetime", "7 am", now).isoformat() == "2026-03-08T07:00:00-04:00"
    assert resolve("datetime", "in eight hours", now).isoformat() == "2026-03-08T07:00:00-04:00"
    day = resolve("period", "tomorrow", now)
    assert day.end.timestamp() - day.start.timestamp() == 23 * 3600
    assert reason("datetime", "2:30 am", now) == "skipped"
    after = datetime(2026, 3, 8, 3, 15, tzinfo=NEW_YORK)
    assert resolve("datetime", "2:30 am", after).isoformat() == "2026-03-09T02:30:00-04:00"


@pytest.mark.parametrize(
    ("minute", "fold", "expected"),
    [
        (15, 0, "01T01:30:00-04:00"),
        (45, 0, "01T01:30:00-05:00"),
        (15, 1, "01T01:30:00-05:00"),
        (45, 1, "02T01:30:00-05:00"),
    ],
)
def test_the_clocks_go_back(minute, fold, expected):
    found = resolve("datetime", "1:30 am", datetime(2026, 11, 1, 1, minute, fold=fold, tzinfo=NEW_YORK))
    assert found.isoformat() == f"2026-11-{expected}"
    assert values.from_json("datetime", values.to_json(found)) == found


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the host's zone cannot be set")
def test_a_naive_clock_follows_the_hosts_rules(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        found = resolve("datetime", "7 am", datetime(2026, 3, 7, 22))
    time.tzset()
    assert found.isoformat() == "2026-03-08T07:00:00-04:00"


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.integers(120, 360 * 24 * 60), st.booleans(), st.booleans())
def test_a_spelled_moment_comes_back(minutes_ahead, in_words, hour_first):
    moment = NOW + timedelta(minutes=minutes_ahead)
    hour, minute = moment.hour % 12 or 12, moment.minute
    if in_words:
        clock = f"{spell(hour)} {'oh ' * (0 < minute < 10)}{spell(minute) if minute else ''} {moment:%p}"
        day = f"{moment:%A %B} {spell(moment.day, rules='spellout-ordinal')}"
    else:
        clock, day = f"{hour}:{minute:02} {moment:%p}", f"{moment.day} {moment:%b}"
    assert resolve("datetime", f"{clock} {day}" if hour_first else f"{day} {clock}") == moment
