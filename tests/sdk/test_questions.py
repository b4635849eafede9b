"""Asking when a command is likely, or has two readings, and what is taken for an answer."""

import json
import time
from datetime import timedelta
from unittest import mock

import pytest
from scripted import NOW, commands, schema_for, scripted

from slu_sdk import SluError

SCHEMA = schema_for(
    lights_on={"sentences": ["(switch|turn) on the [{room}] lights [now]"]},
    lights_off={"sentences": ["switch off the [{room}] lights"]},
    play={"sentences": ["play ({song}|{album}|{artist})", "play {song} by {artist}", "spin the album {album}"]},
    cancel_timer={"examples": ["cancel the [tea](name) timer"]},
    start_timer={
        "slots": {"duration": {"type": "duration", "ask": "How long?", "max": 7200}},
        "examples": ["[tea](name) timer for [an hour](duration)"],
    },
    lists={"song": ["Low Tide", "Ember"], "album": ["Low Tide"], "artist": ["Mirabel", "Okra"]},
)
PARSER = scripted(
    "lights_on 0.5: brighten the [veranda](room)",
    "lights_on 0.5: brighten the [cellar](room)",
    "lights_on 0.3: cheer up the [study](room)",
    "lights_on 0.5, lights_off 0.4: flip the [study](room)",
    "set_alarm 0.5: rouse me [at 6 am](time)",
    "set_brightness 0.5: soften the [study](room)",
    "+lights_on: the [study](room)",
    "+lights_on: the [study](room) window",
    "+lights_off: look out",
    "lights_off: turn them off",
    "play: play [low tide](song)",
    "play: play [zorblax](artist)",
    "+play: now some [okra](artist)",
    "+play: by [okra](artist)",
    "start_timer: start a timer",
    "start_timer: [rice](name) timer for [ten minutes](duration)",
    "+start_timer: we'll be there in [ten minutes](duration)",
    "+start_timer: and one for [soup](name)",
    "cancel_timer: cancel it",
    "send_message: text [Ana](contact)",
    "add_item: add to the list",
    "set_alarm: alarm for [seven](time)",
    "unlock: yes tomorrow",
    schema=SCHEMA,
)


def talk(*turns, dialog=None):
    """Each turn goes through JSON, as a server's would."""
    dialog = dialog or PARSER.dialog()
    for turn in turns[:-1]:
        dialog.parse(turn, now=NOW)
        dialog = PARSER.dialog(state=json.loads(json.dumps(dialog.to_dict())))
    return dialog.parse(turns[-1], now=NOW)


def test_a_likely_command_is_asked_about_in_the_authors_words():
    result = talk("brighten the veranda")
    assert (result.status, result.reason, result.prompt) == ("confirm", "unsure", "Switch on the veranda lights?")
    assert commands(talk("brighten the veranda", "yes")) == [("lights_on", {"room": "porch"})]
    assert talk("brighten the veranda", "no").status == "cancelled"
    assert talk("rouse me at 6 am").prompt == "Wake me at 6 am?"


def test_an_unlikely_command_or_one_with_two_doubts_is_refused():
    assert talk("cheer up the study").status == talk("brighten the cellar").status == "unknown"


def test_neither_a_new_value_nor_a_missing_one_settles_a_doubt():
    assert talk("brighten the veranda", "the study").prompt == "Switch on the study lights?"
    assert talk("soften the study").status == "confirm"
    assert talk("soften the study", "yes").prompt == "How bright?"


@pytest.mark.parametrize(
    ("answer", "intent"), [("off", "lights_off"), ("on, please", "lights_on"), ("the first one", "lights_on")]
)
def test_two_intents_that_tie_are_a_choice(answer, intent):
    assert talk("flip the study").prompt == "Switch on the study lights, or switch off the study lights?"
    assert commands(talk("flip the study", answer)) == [(intent, {"room": "study"})]


@pytest.mark.parametrize("answer", ["yes", "not the first", "the lights", "first we eat"])
def test_a_choice_is_put_again_until_one_is_picked(answer):
    assert talk("flip the study", answer).reason == "choice"


def test_a_name_in_two_lists_is_a_choice():
    assert talk("play Low Tide").prompt == "Song Low Tide, or album Low Tide?"
    assert commands(talk("play Low Tide", "the album")) == [("play", {"album": "Low Tide"})]
    assert talk("spin the album Low Tide").ready and talk("play Low Tide by Okra").ready


def test_an_answer_may_be_a_name_from_another_list():
    assert commands(talk("play zorblax", "Ember")) == [("play", {"song": "Ember"})]


def test_a_name_of_another_kind_does_not_take_a_targets_place():
    schema = schema_for(tint={"sentences": ["tint the {room} [in {hue}]"]}, lists={"hue": ["teal"]})
    dialog = scripted("tint: tint the [moon](room)", schema=schema).dialog()
    assert [dialog.parse(text).asking for text in ("tint the moon", "teal")] == ["room", "room"]


def test_a_name_that_two_entries_share_is_asked_about():
    parser = scripted("lights_on: light the [den](room)", lists={"room": [{"east": ["den"]}, {"west": ["den"]}]})
    assert parser.parse("light the den").reason == "ambiguous"


def test_words_that_the_recogniser_doubts_are_asked_about():
    dialog = PARSER.dialog()
    assert dialog.stream().finish("switch off the lights", sure=False).prompt == "Switch off the lights?"
    assert dialog.stream().finish("yes", sure=False).ready
    assert PARSER.stream().finish("switch off the lights", sure=False).status == "confirm"


def test_the_half_of_the_day_is_asked_for():
    schema = schema_for(meet={"slots": {"time": "datetime"}, "sentences": ["call Bo {time}"]})
    dialog = scripted(schema=schema).dialog()
    assert dialog.parse("call Bo friday at eight", now=NOW).reason == "which_half"
    assert dialog.parse("the evening of course", now=NOW).values == {"time": NOW.replace(day=13, hour=20, minute=0)}


@pytest.mark.parametrize("asking", ["text Ana", "add to the list", "start a timer"])
@pytest.mark.parametrize("answer", ["erm", "oh, no idea", "just a second"])
def test_hesitation_is_no_answer(asking, answer):
    assert talk(asking, answer).prompt == talk(asking).prompt


@pytest.mark.parametrize("answer", ["do not text", "no, not Ana"])
def test_a_retraction_is_not_sent(answer):
    assert talk("text Ana", answer).status == "cancelled"


def test_a_whole_command_is_not_taken_for_free_text():
    assert talk("add to the list", "switch off the lights").intent == "lights_off"
    assert talk("start a timer", "brighten the veranda").prompt == "How long?"
    assert talk("add to the list", "where did the cat go").asking == "item"
    assert talk("text Ana", "switch off the lights").reason == "choice"
    assert talk("text Ana", "switch off the lights", "text Ana").values["message"] == "switch off the lights"


@pytest.mark.parametrize(
    "turns",
    [
        ["rice timer for ten minutes", "we'll be there in ten minutes"],
        ["switch on the lights", "the study window"],
        ["switch on the porch lights", "look out"],
        ["turn them off", "all good"],
    ],
)
def test_chatter_is_no_follow_up(turns):
    assert talk(*turns).commands == []


def test_a_turn_that_was_not_understood_ends_what_it_points_to():
    assert talk("switch on the porch lights", "turn them off").ready
    assert talk("switch on the porch lights", "fiddle with the radio", "turn them off").asking == "room"


def test_a_pronoun_inherits_a_name_or_asks():
    assert commands(talk("rice timer for ten minutes", "cancel it")) == [("cancel_timer", {"name": "rice"})]
    assert talk("cancel it").asking == "name"


def test_a_new_name_drops_those_that_went_with_the_old():
    assert talk("play Ember by Mirabel", "now some Okra").values == {"artist": "Okra"}
    assert talk("play Ember", "by Okra").values == {"song": "Ember", "artist": "Okra"}


@pytest.mark.parametrize("between", ["la " * 300, "[Music]", "yes tomorrow"])
def test_a_confirmation_ends_with_any_next_turn(between):
    assert not talk("unlock the front door", between).commands
    assert not talk("unlock the front door", between, "yes").commands


def test_a_confirmation_times_out_in_an_open_stream():
    dialog = PARSER.dialog(timeout=30)
    dialog.parse("unlock the front door")
    stream = dialog.stream()
    with mock.patch("time.time", return_value=time.time() + 31):
        assert not stream.finish("yes").commands


@pytest.mark.parametrize("between", [lambda dialog: dialog.reset(), lambda dialog: dialog.parse("cancel it")])
def test_a_stream_on_the_local_clock_outlives_a_change_of_the_dialog(between):
    dialog = PARSER.dialog()
    dialog.parse("switch on the lights")
    stream = dialog.stream()
    between(dialog)
    stream.push("switch off the lights")
    assert stream.finish().ready


def test_a_prompts_wording_changes_no_decision():
    schema = schema_for(words={"prompts": {"unclear": "I cannot use {text}.", "unlisted": ""}})
    lines = "start_timer: start a timer", "+start_timer: [mauve](duration)", "lights_on: light the [moon](room)"
    dialog = scripted(*lines, schema=schema).dialog()
    assert [dialog.parse(text).status for text in ["start a timer", *["mauve"] * 3]][-1] == "unknown"
    assert dialog.parse("light the moon").prompt == "Which room?"


@pytest.mark.parametrize(
    "damage",
    [
        lambda command: command.update(problems=None),
        lambda command: command.update(variant=-1),
        lambda command: command.update(wanted="colour"),
        lambda command: command["slots"][1].update(value=99999),
        lambda command: command["slots"][1].update(value=1e300),
        lambda command: command["slots"][1].update(kind=None, value="soon"),
        lambda command: command["slots"][0].update(text=None),
    ],
)
def test_a_damaged_state_is_named(damage):
    dialog = PARSER.dialog()
    dialog.parse("rice timer for ten minutes", now=NOW)
    state = dialog.to_dict()
    assert talk("and one for soup", dialog=PARSER.dialog(state=state)).values["duration"] == timedelta(minutes=10)
    damage(state["last"]["frames"][0])
    with pytest.raises(SluError, match="not a dialog saved"):
        PARSER.dialog(state=state)


def test_a_sentence_that_two_forms_of_one_intent_share_needs_no_sure_network():
    one = {"slots": {"gate": "gate"}, "sentences": ["lift the {gate}"]}
    every = {"fixed": {"every": True}, "slots": {"kind": "kind"}, "sentences": ["lift the {kind}"]}
    schema = schema_for(lists={"gate": ["hatch"], "kind": ["hatch", "flap"]}, lift={"variants": [one, every]})
    result = scripted("lift 0.1: lift the [hatch](gate)", schema=schema).parse("lift the hatch")
    assert (result.status, result.values) == ("ready", {"gate": "hatch"})
