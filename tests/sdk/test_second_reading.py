"""A sentence that gives no command is read again with its repairs."""

import json
from datetime import timedelta
from unittest import mock

import pytest
from scripted import NOW, commands, parse, scripted

from slu_sdk.understand.hearing import second_reading
from slu_sdk.understand.hearing.repair import Change, Repairer

KITCHEN = "lights_on: switch on the [kitchen](room) lights"


def test_a_repaired_name_keeps_the_words_and_offsets_that_were_heard():
    result = parse("lights_on: Switch on the [kids in](room) lights!", KITCHEN)
    assert commands(result) == [("lights_on", {"room": "kitchen"})]
    slot = result.slots[0]
    assert (slot.text, result.text[slot.start : slot.end]) == ("kids in", "kids in")
    assert ("misheard", "kids in -> kitchen") in result.evidence


def test_a_value_after_a_repair_has_its_own_offsets():
    result = parse("set_brightness: dim the [kids in](room) to [40%](level)")
    assert result.values == {"room": "kitchen", "level": 40}
    assert [result.text[slot.start : slot.end] for slot in result.slots] == ["kids in", "40%"]


def test_of_is_off_where_only_that_fits():
    result = parse("lights_on: switch of the [study](room) lights", "lights_off: switch off the [study](room) lights")
    assert commands(result) == [("lights_off", {"room": "study"})]


def test_a_name_that_the_network_passed_over_is_found():
    assert parse("lights_on: switch on the kitchin lights", KITCHEN).values == {"room": "kitchen"}


def test_a_question_is_still_refused_after_its_repair():
    lines = "lights_on: are the [kids in](room) lights on", "lights_on: are the [kitchen](room) lights on"
    assert parse(*lines).reason == "question"


def test_a_number_is_repaired():
    result = parse("start_timer: timer for [ate minutes](duration)")
    assert commands(result) == [("start_timer", {"duration": timedelta(minutes=8)})]


def test_a_doubtful_name_waits_for_a_yes_even_in_a_saved_dialog():
    parser = scripted("lights_on: switch on the [perch](room) lights")
    dialog = parser.dialog()
    result = dialog.parse("switch on the perch lights", now=NOW)
    assert (result.status, result.reason, result.commands) == ("confirm", "misheard", [])
    assert result.prompt == 'Did you say "switch on the porch lights"?'
    resumed = parser.dialog(state=json.loads(json.dumps(dialog.to_dict())))
    assert commands(resumed.parse("yes", now=NOW)) == [("lights_on", {"room": "porch"})]
    assert dialog.parse("no", now=NOW).status == "cancelled"


def test_a_word_that_is_still_strange_after_a_repair_may_be_a_lost_name():
    lines = [f"set_brightness: dim zorbuck to [{number} percent](level)" for number in ("ate", "eight")]
    assert (parse(*lines).status, parse(*lines).reason) == ("confirm", "misheard")


def test_a_command_does_not_run_past_a_name_that_a_fruitless_repair_found():
    lines = "set_brightness: dim kitchin to [5%](level)", "set_brightness 0.5: dim [kitchen](room) to [5%](level)"
    assert parse(*lines).status == "confirm"


def test_free_text_that_opens_like_a_number_is_asked_about():
    result = parse("order: order [too figs](product)", "order: order [two](count) [figs](product)")
    assert (result.status, result.prompt) == ("confirm", 'Did you say "order two figs"?')
    assert parse("add_item: add [too figs](item) to the list").ready  # it takes no number


def test_a_whole_of_nothing_is_not_everything():
    result = parse("lights_on: switch on the whole", "lights_on: switch on the [hall](room)", lists={"room": ["hall"]})
    assert (result.status, result.values) == ("confirm", {"room": "hall"})


def test_a_repair_to_a_name_that_the_slot_does_not_take_is_not_quoted():
    lines = [f"unlock: unlock the [{name}](device)" for name in ("steady heater", "study heater")]
    assert "study" not in parse(*lines).prompt


def test_an_answer_is_repaired():
    lines = "lights_on: switch on the [cellar](room) lights", "+lights_on: [kids in](room) please"
    dialog = scripted(*lines, "+lights_on: [kitchen](room) please").dialog()
    assert dialog.parse("switch on the cellar lights", now=NOW).asking == "room"
    assert commands(dialog.parse("kids in please", now=NOW)) == [("lights_on", {"room": "kitchen"})]


def test_free_text_stays_as_it_was_heard():
    parser = scripted("add_item: add [kitchen roll](item) to the list")
    changes = [Change(0, 2, "add", True), Change(3, 10, "kitchen", True)]
    with mock.patch.object(Repairer, "changes", return_value=changes), mock.patch.object(second_reading, "_FAINT", 0):
        assert commands(parser.parse("ad kitchin roll to the list")) == [("add_item", {"item": "kitchin roll"})]


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (KITCHEN, {}),
        ("lights_on: do not switch on the [kids in](room) lights", {}),
        ("lights_on: switch on the [kids in](room) lights", {"threshold": 0}),
    ],
)
def test_nothing_is_repaired_that_is_ready_or_refused_or_read_without_guards(line, options):
    with mock.patch.object(Repairer, "changes", side_effect=AssertionError):
        assert bool(parse(line, **options).commands) == (line == KITCHEN)
