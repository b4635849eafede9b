"""Sentences whose slots the network fills with the wrong words, or with a value that means something else."""

import numpy as np
import pytest
from scripted import NOW, said, schema_for, scripted

from slu_sdk.model.tags import Chain
from slu_sdk.understand.hearing.repair import Change, Repairer

SCHEMA = schema_for(
    lights_on={"sentences": ["switch on the [{room}] lights", "lights on"]},
    set_brightness={"slots": {"level": "percent"}, "sentences": ["(set|switch) the [{room}] brightness to {level}"]},
    set_blind={"slots": {"level": "percent"}, "sentences": ["(open|close) the [{room}] blind to {level}"]},
    play={"slots": {"song": "text"}, "sentences": ["play {song}"]},
    move_visit={"slots": {"time": "datetime"}, "sentences": ["move the visit to {time}"]},
)


def parse(*lines):
    return scripted(*lines, schema=SCHEMA, heads={}).parse(said(lines[0]), now=NOW)


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("lights_on: switch on the lights i'm leaving the [study](room)", "is_in_a_reason"),
        ("set_blind: open the blind at [seven](level)", "may_be_an_hour"),
        ("set_brightness: set the brightness on at [11](level)", "may_be_an_hour"),
        ("set_brightness: set the brightness to [two](level)", "may_be_a_step"),
        ("set_brightness: [forty percent](level)", "is_only_a_value"),
        ("set_brightness: [forty](level) percent", "is_only_a_value"),
        ("move_visit: [four pm](time) suits everyone", "is_only_a_value"),
        ("move_visit: at [four pm](time)", "is_only_a_value"),
        ("play: play [sea shanties in the garage](song)", "holds_a_circumstance"),
        ("play: play [sea shanties for ten minutes](song)", "holds_a_circumstance"),
        ("play: play [shanties no the polkas](song)", "has_swallowed_a_cue"),
        ("order: order [figs](product) for the [tart](product)", "names_a_purpose"),
    ],
)
def test_a_question_shows_the_misreading(line, sign):
    result = parse(line)
    assert result.status == "confirm"
    assert (sign, "") in result.evidence


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("send_message: text [Ana](contact) [tonight saying the gate sticks](message)", "later"),
        ("send_message: text [Ana](contact) [on sunday that the gate sticks](message)", "later"),
        ("send_message: text [Ana at six](contact) saying [the gate sticks](message)", "later"),
        ("send_message: text [Ana](contact) [sleep well and switch on the lights](message)", "unexplained"),
        ("send_message: text [the](contact) [twins supper is ready](message)", "unexplained"),
        ("order: order [12](count) [mm dowels](product)", "unexplained"),
        ("order: order size [nine](count) [boots](product)", "unexplained"),
        ("set_blind: close the blind [seventy percent](level)", "unexplained"),
        ("move_visit: move the visit back [two hours](time)", "unexplained"),
        ("move_visit: bring the visit up [in an hour](time)", "unexplained"),
        ("move_visit: move friday's visit to [four pm](time)", "unexplained"),
        ("cancel_timer: cancel tomorrow's timer", "unexplained"),
        ("cancel_timer: cancel the evening's timer", "unexplained"),
    ],
)
def test_a_misreading_that_no_question_would_show_is_refused(line, reason):
    result = parse(line)
    assert (result.commands, result.prompt, result.reason) == ([], None, reason)


@pytest.mark.parametrize(
    "line",
    [
        "lights_on: switch on the [study](room) lights i'm reading",
        "set_brightness: set the brightness at [eight](level)",
        "set_blind: open the blind at [forty](level)",
        "set_brightness: set the brightness to [two percent](level)",
        "set_brightness: set the brightness to [2%](level)",
        "set_blind: close the blind to [seventy percent](level)",
        "play: play [singing in the rain](song)",
        "order: order [12](count) [dowels](product)",
        "order: order [dowels](product) for monday's job",
        "play: play [friday's child](song)",
        "set_alarm: wake me up [in forty minutes](time)",
        "set_alarm: wake me up [two hours from now](time)",
        "set_alarm: wake me up by [six am](time)",
        "move_visit: move friday's visit to [monday at four pm](time)",
        "send_message: text [Wednesday](contact) saying [see you at six](message)",
        "send_message: text [Ana](contact) [sleep well and see you soon](message)",
    ],
)
def test_a_like_sentence_runs(line):
    assert parse(line).ready


@pytest.mark.parametrize(
    ("rest", "status"), [("and [friday at six am](time)", "refused"), ("at [six am](time)", "ready")]
)
def test_the_second_day_of_a_repeat_is_no_single_date(rest, status):
    schema = schema_for(
        lists={"days": ["every monday", "every friday"]},
        wake={"slots": {"time": "datetime", "days": "days"}, "sentences": ["wake me [{days}] at {time}"]},
    )
    line = f"wake: wake me [every monday](days) {rest}"
    assert scripted(line, schema=schema, heads={}).parse(said(line), now=NOW).status == status


@pytest.mark.parametrize(
    ("marked", "status"),
    [
        ("[polkas](song) to [my](owner)", "ready"),
        ("[polkas](song) to [the](owner)", "unknown"),
        ("[my](song) to [Ana's](owner)", "unknown"),
    ],
)
def test_an_article_is_a_value_where_the_author_marked_it_as_one(marked, status):
    queue = {"slots": {"song": "text", "owner": "text"}, "examples": ["add [reels](song) to [my](owner) queue"]}
    line = f"queue: add {marked} queue"
    assert scripted(line, schema=schema_for(queue=queue), heads={}).parse(said(line), now=NOW).status == status


@pytest.mark.parametrize(
    ("line", "chance", "status"),
    [
        ("play: spin [shanties](song)", 0.3, "confirm"),
        ("play: spin [shanties](song)", 0.6, "ready"),
        ("play: spin up [sea shanties](song)", 0.6, "confirm"),  # each word's doubt adds to the others'
        ("lights_on: light the [study](room)", 0.3, "ready"),
    ],
)
def test_a_text_that_the_tagger_only_guesses_is_asked_about(line, chance, status, monkeypatch):
    monkeypatch.setattr(Chain, "marginals", lambda self, scores: np.full(scores.shape, chance))
    assert parse(line).status == status


def test_a_value_in_a_remark_is_asked_about():
    line = "set_alarm: wake me lazybones it's [nine am](time)"
    statuses = [
        scripted(line, heads={said(line): {"roles": {"it's": "aside", "nine": role}}}).parse(said(line), now=NOW).status
        for role in ("aside", "value")
    ]
    assert statuses == ["confirm", "ready"]


def test_two_of_the_authors_sentences_in_one_breath_are_two_commands():
    result = parse("play: lights on play [polkas](song)", "play: play [polkas](song)")
    assert [command.intent for command in result.commands] == ["lights_on", "play"]


@pytest.mark.parametrize(
    "lines",
    [
        ("lights_on: switch on the [study](room) lights", "set_brightness: set the brightness to [forty](level)"),
        ("lights_on: in the [study](room) lights on", "set_blind: open the blind to [forty](level)"),
    ],
)
def test_a_place_that_is_named_once_is_not_lost_to_the_second_command(lines):
    both = f"{lines[0]} and {lines[1].split(': ')[1]}"
    assert [part.status for part in parse(both, *lines).parts] == ["ready", "confirm"]


def test_them_does_not_point_at_only_the_last_of_two():
    rooms = [f"lights_on: switch on the [{room}](room) lights" for room in ("study", "garage")]
    dialog = scripted(*rooms, "lights_off: switch them off", schema=SCHEMA, heads={}).dialog()
    assert len(dialog.parse(" and ".join(map(said, rooms))).commands) == 2
    assert dialog.parse("switch them off").status == "missing"


@pytest.mark.parametrize(
    "line",
    [
        "louder: volume up to [thirty](step)",
        "cancel_timer: keep my timer",
        "start_timer: timer for [five more minutes](duration)",
        "lights_on: switch on the lights in the reading room",
    ],
)
def test_the_opposite_of_a_request_or_more_than_it_does_not_run(line):
    schema = schema_for(
        lights_on={"sentences": ["switch on the lights in the {room}", "switch on the room for reading"]}
    )
    assert not scripted(line, schema=schema, heads={}).parse(said(line)).commands


SOUPS = schema_for(
    lists={"soup": ["broth", "chowder"], "heat": ["mild", "hot"]},
    serve={
        "slots": {"soup": {"type": "soup", "required": True}, "heat": "heat"},
        "sentences": ["serve [{heat}] {soup}"],
    },
    bolt={"sentences": ["lock the hatch"]},
    unbolt={"sentences": ["unlock the hatch"]},
)


def test_a_complaint_is_no_wish():
    line = "serve: too [hot](heat) [broth](soup)"
    assert scripted(line, schema=SOUPS, heads={}).parse(said(line)).status == "confirm"


@pytest.mark.parametrize("rest", ["the hatch", "that hatch"])
def test_a_repair_by_sound_never_gives_the_opposite(rest, monkeypatch):
    monkeypatch.setattr(Repairer, "changes", lambda *_: [Change(5, 13, "unlock", sure=True)])
    parser = scripted(f"bolt 0.5: lock {rest}", f"unbolt: shut unlock {rest}", schema=SOUPS, heads={})
    result = parser.parse(f"shut and lock {rest}")
    assert "unbolt" not in [part.intent for part in (result, *result.parts)]
