import json
from datetime import timedelta

import pytest
from scripted import NOW, commands, schema_for, scripted

from slu_sdk import Parser, SluError

PARSER = scripted(
    "lights_on: switch on the [porch](room) lights",
    "lights_on: switch on the lights",
    "lights_on: switch on the [cellar](room) lights",
    "lights_on: make it cosy",
    "lights_on: turn it on",
    "lights_off: switch off the lights",
    "lights_off: turn them off",
    "lights_off: turn them all off",
    "+lights_on: and the [study](room)",
    "+lights_on: right",
    "+lights_on: thanks",
    "set_brightness: dim the [study](room)",
    "set_brightness: turn the [study](room) up by [ten](level)",
    "+set_brightness: and the [porch](room)",
    "weather: weather in [Oslo](place) [today](when)",
    "weather: weather [tomorrow](when)",
    "+weather: and for [the weekend](when)",
    "start_timer: start a timer",
    "start_timer: timer for [five minutes](duration)",
    "+start_timer: make it [ten](duration)",
    "+start_timer: [purple](duration)",
    "cancel_timer: cancel my timer",
    "set_alarm: wake me [friday](time)",
    "set_alarm: wake me [friday at three pm](time)",
    "+set_alarm: make it [four](time)",
    "+set_alarm: make it [thursday](time)",
    "+set_alarm: make it [thursday at nine am](time)",
    "send_message: text [Ana](contact)",
    "send_message: text [Ana](contact) [see you soon](message)",
    "+send_message: and to [Bo](contact)",
    "unlock: unlock the [front door](device)",
    "+unlock: no the [back door](device)",
    "+unlock: yes the [back door](device)",
)


def talk(*turns, dialog=None):
    dialog = dialog or PARSER.dialog()
    return [dialog.parse(turn, now=NOW) for turn in turns][-1]


def test_a_follow_up_inherits_and_replaces():
    result = talk("weather in Oslo today", "and for the weekend?")
    assert result.ready and result.values["place"] == "Oslo" and result.values["when"].start.day == 14
    assert [(slot.name, slot.carried, slot.start) for slot in result.slots] == [
        ("place", True, None),
        ("when", False, 8),
    ]


def test_a_new_command_inherits_nothing():
    assert "place" not in talk("weather in Oslo today", "weather tomorrow").values
    assert commands(talk("switch on the porch lights", "switch off the lights")) == [("lights_off", {})]


def test_a_bare_follow_up_means_nothing_alone():
    assert PARSER.parse("and the study").status == talk("and the study").status == "unknown"


def test_an_empty_follow_up_does_not_repeat_a_command():
    assert talk("switch on the porch lights", "right").commands == []
    assert talk("switch on the porch lights", "thanks").commands == []


def test_a_pronoun_inherits_across_intents():
    assert commands(talk("switch on the porch lights", "turn them off")) == [("lights_off", {"room": "porch"})]
    assert commands(talk("switch on the porch lights", "turn them all off")) == [("lights_off", {})]


@pytest.mark.parametrize("turns", [["turn them off"], ["turn it on"], ["weather tomorrow", "turn them off"]])
def test_a_pronoun_with_nothing_to_inherit_asks(turns):
    assert (talk(*turns).status, talk(*turns).asking) == ("missing", "room")
    assert talk(*turns, "in the kitchen").values == {"room": "kitchen"}


def test_the_authors_own_it_needs_no_target():
    assert PARSER.parse("make it cosy").ready


def test_a_message_is_never_sent_again():
    result = talk("text Ana see you soon", "and to Bo")
    assert (result.status, result.asking, result.values) == ("missing", "message", {"contact": "Bo"})


def test_a_bare_answer_fills_the_slot():
    assert talk("start a timer").prompt == "How long?"
    assert commands(talk("start a timer", "Uh, twelve minutes please")) == [
        ("start_timer", {"duration": timedelta(minutes=12)})
    ]
    assert talk("dim the study", "sixty five").values == {"room": "study", "level": 65}
    assert talk("switch on the cellar lights", "the veranda").values == {"room": "porch"}


@pytest.mark.parametrize("wrong", ["purple", "who knows"])
def test_a_wrong_answer_is_asked_again_and_then_given_up(wrong):
    result = talk("start a timer", wrong)
    assert (result.status, result.values, result.prompt) == ("missing", {}, "How long?")
    assert talk("start a timer", wrong, "two minutes").ready
    assert talk("start a timer", wrong, wrong, wrong).status == "unknown"


def test_a_refused_amount_is_not_accepted_by_inheritance():
    assert talk("turn the study up by ten", "and the porch").commands == []


@pytest.mark.parametrize(
    ("turns", "day", "hour"),
    [
        (["wake me friday", "at six am"], 13, 6),
        (["wake me friday at three pm", "make it four"], 13, 16),
        (["wake me friday at three pm", "make it thursday"], 12, 15),
        (["wake me friday at three pm", "make it thursday at nine am"], 12, 9),
    ],
)
def test_a_time_is_completed_from_the_earlier_one(turns, day, hour):
    assert talk(*turns).values == {"time": NOW.replace(day=day, hour=hour, minute=0)}


def test_a_bare_number_takes_the_earlier_unit():
    assert talk("timer for five minutes", "make it ten").values == {"duration": timedelta(minutes=10)}


def test_the_user_may_cancel_or_change_the_subject():
    assert talk("start a timer", "never mind").status == talk("start a timer", "cancel").status == "cancelled"
    assert talk("start a timer", "cancel my timer").intent == "cancel_timer"
    assert talk("start a timer", "switch on the lights", "two minutes").status == "unknown"


@pytest.mark.parametrize("message", ["Ana see you at the station", "switch on the lights", "no", "Please don't wait"])
def test_only_a_bare_cancel_interrupts_dictation(message):
    assert commands(talk("text Ana", f"{message}.")) == [("send_message", {"contact": "Ana", "message": message})]
    assert talk("text Ana", "oh never mind").status == "cancelled"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("actually, scrap that", "cancelled"),
        ("oops, wrong person", "cancelled"),
        ("actually no", "confirm"),
        ("sorry, who?", "missing"),
        ("wait, let me think", "missing"),
        ("huh?", "missing"),
        ("sorry", "ready"),
    ],
)
def test_a_second_thought_or_a_puzzled_answer_is_not_sent(answer, status):
    assert talk("text Ana", answer).status == status


def test_only_a_yes_confirms():
    ask = "unlock the front door"
    assert (talk(ask).status, talk(ask).prompt, talk(ask).commands) == ("confirm", "Unlock the front door?", [])
    assert commands(talk(ask, "Yes, please.")) == [("unlock", {"locked": False, "device": "front door"})]
    assert talk(ask, "no").status == talk(ask, "okay no").status == "cancelled"
    for turns in (["yes but later"], ["hmm"], [ask], ["who knows", "yes"], ["yes", "yes"], ["yes the back door"]):
        assert talk(ask, *turns).commands == []
    assert talk(ask, "no the back door").prompt == "Unlock the back door?"


def test_several_commands_wait_for_one_answer():
    first = "switch on the porch lights and start a timer"
    assert (talk(first).commands, talk(first).prompt) == ([], "How long?")
    assert [command.intent for command in talk(first, "two minutes").commands] == ["lights_on", "start_timer"]


def test_chatter_leaves_the_context_but_time_and_reset_end_it():
    assert talk("switch on the porch lights", "nice day", "and the study").ready
    dialog = PARSER.dialog(timeout=30)
    talk("switch on the porch lights", dialog=dialog)
    assert dialog.parse("and the study", now=NOW + timedelta(seconds=29)).ready
    assert not dialog.parse("and the study", now=NOW + timedelta(seconds=60)).ready
    talk("switch on the porch lights", dialog=dialog)
    dialog.reset()
    assert not talk("and the study", dialog=dialog).ready


def test_an_abandoned_stream_changes_nothing_and_a_late_one_confirms_nothing():
    dialog = PARSER.dialog()
    talk("unlock the front door", dialog=dialog)
    saved, late = dialog.to_dict(), dialog.stream(now=NOW)
    late.push("yes")
    assert dialog.to_dict() == saved
    assert talk("yes", dialog=dialog).ready
    assert not late.finish().ready


@pytest.mark.parametrize(
    "turns",
    [
        ["weather in Oslo today", "and for the weekend"],
        ["wake me friday at three pm", "make it four"],
        ["text Ana", "hi"],
    ],
)
def test_a_dialog_survives_json(turns):
    dialog = PARSER.dialog()
    talk(turns[0], dialog=dialog)
    restored = PARSER.dialog(state=json.loads(json.dumps(dialog.to_dict())))
    assert talk(turns[1], dialog=restored) == talk(*turns)


def test_bad_input_is_named():
    with pytest.raises(SluError, match=r"Unknown system action 'Sing'.*SayWhat"):
        PARSER.dialog().parse("hi", system_action="Sing")
    with pytest.raises(SluError, match="another model, scripted"):
        Parser().dialog(state=PARSER.dialog().to_dict())
    with pytest.raises(SluError, match="not a dialog saved"):
        PARSER.dialog(state={"model": "scripted", "last": {"frames": 3}})


def test_all_of_them_answers_a_pronouns_question():
    assert commands(talk("turn them off", "all of them")) == [("lights_off", {})]


def test_a_count_stays_with_what_it_counted():
    parser = scripted("order: order [fifty](count) [screws](product)", "+order: and some [glue](product)")
    assert talk("order fifty screws", "and some glue", dialog=parser.dialog()).values == {"product": ["glue"]}


def test_a_new_item_takes_nothing_from_the_lists_beside_it():
    slots = {"use": {"type": "device", "repeat": True}, "food": {"type": "text", "repeat": True}}
    schema = schema_for(buy={"slots": slots, "examples": ["buy [rye](food) for the [front door](use)"]})
    parser = scripted("buy: get [oil](food) for the [back door](use)", "+buy: and [figs](food)", schema=schema)
    assert talk("get oil for the back door", "and figs", dialog=parser.dialog()).values == {"food": ["figs"]}
