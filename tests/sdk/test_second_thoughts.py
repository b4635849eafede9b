"""Turns that go back to the command before, on fixed scores."""

import pytest
from scripted import NOW, commands, scripted

FIRST = "lights_off: switch off the [study](room) lights"


def talk(*turns, lines=(), heads=None):
    dialog = scripted(FIRST, *lines, heads=heads).dialog()
    return [dialog.parse(turn, now=NOW) for turn in turns][-1]


@pytest.mark.parametrize("turn", ["Sorry, I meant the porch.", "i meant to say porch", "make that the porch instead"])
def test_a_name_is_put_right_in_the_next_turn(turn):
    assert commands(talk("switch off the study lights", turn)) == [("lights_off", {"room": "porch"})]


@pytest.mark.parametrize("turn", ["I mean it", "I mean the porch is a mess"])
def test_other_things_that_are_meant_run_nothing(turn):
    assert not talk("switch off the study lights", turn).commands


@pytest.mark.parametrize(
    ("verb", "is_familiar", "runs"), [("switch", True, True), ("switch", False, False), ("polish", True, False)]
)
def test_likeness_is_judged_on_what_a_pronoun_stands_for(verb, is_familiar, runs):
    lines = f"lights_on: {verb} it back on", f"lights_on: {verb} the [study](room) back on"
    heads = {f"{verb} it back on": {"familiar": False}, f"{verb} the study back on": {"familiar": is_familiar}}
    result = talk("switch off the study lights", f"{verb} it back on", lines=lines, heads=heads)
    assert commands(result) == [("lights_on", {"room": "study"})] * runs


def test_a_new_verb_before_a_pronoun_does_not_repeat_the_command():
    assert not talk("switch off the study lights", "oil it", lines=["+lights_off: oil it"], heads={}).commands


@pytest.mark.parametrize(("opening", "status"), [("actually", "confirm"), ("remember,", "ready")])
def test_a_correction_and_a_command_may_be_no_message(opening, status):
    lines = "send_message: text [Ana](contact)", f"lights_on: {opening} light the [porch](room)"
    assert talk("text Ana", f"{opening} light the porch", lines=lines).status == status


def test_an_opening_right_is_no_value():
    assert talk("Right, switch off the study lights").values == {"room": "study"}
    assert not talk("right switch off the study lights").commands
