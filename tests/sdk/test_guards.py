from datetime import timedelta

import pytest
from scripted import NOW, commands, parse, schema_for, scripted

PORCH_ON = "lights_on: switch on the [porch](room) lights"
TIMER = "start_timer: timer for [six minutes](duration)"


@pytest.mark.parametrize(
    "text",
    [
        "uh oh switch on the porch lights",
        "Hey Pebble, switch on the porch lights.",
        "SWITCH ON, the porch lights, Pebble!",
    ],
)
def test_fillers_wake_words_case_and_punctuation_change_nothing(text):
    result = scripted(PORCH_ON).parse(text)
    assert commands(result) == [("lights_on", {"room": "porch"})]
    assert text[result.slots[0].start : result.slots[0].end] == "porch"


def test_a_wake_word_stays_out_of_free_text():
    assert scripted("add_item: add [oat milk](item)").parse("Add Oat milk, Pebble.").values == {"item": "Oat milk"}


@pytest.mark.parametrize(
    "line",
    [
        "lights_on: don't switch on the [porch](room) lights",
        "lights_on: dont switch on the [porch](room) lights",
        "lights_on: I’d rather you did not switch on the lights",
        "lights_off: all lights off except the [study](room)",
        "lights_off: switch off every light but the study",
    ],
)
def test_negation_and_exceptions_are_refused(line):
    result = parse(line)
    assert (result.status, result.intent, result.commands) == ("refused", None, [])
    assert parse(line, threshold=0).intent == line.split(":")[0]


@pytest.mark.parametrize(
    "line",
    [
        "lights_off: i don't need the [porch](room) lights",
        "lights_on: don't forget to switch on the lights",
        "send_message: text [Ana](contact) [never mind and don't wait](message)",
        "cancel_timer: cancel my timer",
    ],
)
def test_guards_skip_free_text_and_the_authors_phrases(line):
    assert parse(line).ready


def test_an_authors_phrase_holds_for_its_own_intent_only():
    assert parse("lights_on: i don't need the [porch](room) lights on").status == "refused"


@pytest.mark.parametrize(
    "line",
    [
        "lights_on: [porch](room) lights on, oh never mind",
        "lights_on: [porch](room) lights on forget it thanks",
        "send_message: text [Ana](contact) [I am late, oh never mind](message)",
        "add_item: add [rye never mind](item)",
    ],
)
def test_a_closing_retraction_cancels(line):
    assert parse(line).status == "cancelled"


def test_a_corrected_value_replaces_the_first():
    assert parse("lights_on: lights on in the [study](room), sorry, I mean the [porch](room)").values == {
        "room": "porch"
    }


def test_a_corrected_command_keeps_the_target():
    parser = scripted(PORCH_ON, "lights_off: switch off")
    result = parser.parse("switch on the porch lights, no wait, switch off")
    assert commands(result) == [("lights_off", {"room": "porch"})]
    assert not result.slots[0].carried


def test_a_corrected_hour_keeps_the_day():
    parser = scripted("set_alarm: wake me [friday at six am](time)", "+set_alarm: [seven](time)")
    assert parser.parse("wake me friday at six am no seven", now=NOW).values == {
        "time": NOW.replace(day=13, hour=7, minute=0)
    }


def test_a_correction_that_is_not_understood_runs_nothing():
    assert parse("lights_on: switch on the [porch](room) lights, I mean whatsit", PORCH_ON).commands == []


@pytest.mark.parametrize("join", ["and", "| and then", "|"])
def test_two_commands_come_back_in_order(join):
    result = parse(
        f"lights_on: switch on the [porch](room) lights {join} timer for [six minutes](duration)", PORCH_ON, TIMER
    )
    assert (result.status, result.intent) == ("several", None)
    assert commands(result) == [("lights_on", {"room": "porch"}), ("start_timer", {"duration": timedelta(minutes=6)})]
    assert all(part.text[slot.start : slot.end] == slot.text for part in result.parts for slot in part.slots)


def test_a_false_start_before_two_commands():
    parser = scripted(PORCH_ON, TIMER)
    result = parser.parse("Uh, Pebble, don't, I mean, switch on the porch lights and timer for six minutes.")
    assert [command.intent for command in result.commands] == ["lights_on", "start_timer"]


def test_half_an_utterance_is_never_dropped():
    result = parse("lights_on: switch on the [porch](room) lights and feed the cat", PORCH_ON)
    assert [part.status for part in result.parts] == ["ready", "unknown"]
    assert result.commands == []


def test_a_pronoun_points_at_the_part_before():
    result = scripted(PORCH_ON, "set_brightness: dim them to [ten](level)").parse(
        "switch on the porch lights and dim them to ten"
    )
    assert commands(result)[1] == ("set_brightness", {"room": "porch", "level": 10})


@pytest.mark.parametrize(
    "line", ["add_item: add [salt and pepper](item)", "add_item: add [salt](item) and [pepper](item)"]
)
def test_and_inside_an_item_is_one_command(line):
    assert commands(parse(line)) == [("add_item", {"item": "salt and pepper"})]


def test_a_repeatable_slot_keeps_its_order():
    result = parse("order: order [two](count) [lemons](product) and [five](count) [leeks](product)")
    assert result.values == {"count": [2, 5], "product": ["lemons", "leeks"]}
    assert [slot.text for slot in result.slots] == ["two", "lemons", "five", "leeks"]


def test_two_values_for_one_slot_are_unresolved():
    result = parse("lights_on: switch on the [kitchen](room) and the [study](room) lights")
    assert (result.status, result.asking, result.commands) == ("unresolved", "room", [])


def test_a_message_runs_to_the_end():
    result = parse("send_message: text [Ana](contact) [Feed the cat](message), please.")
    assert result.values["message"] == "Feed the cat, please"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("set_brightness: turn the [study](room) up by [10](level)", "unresolved"),
        ("set_brightness: make the [study](room) [ten percent](level) brighter", "unresolved"),
        ("set_brightness: turn the [study](room) up to [10](level)", "ready"),
        ("louder: raise the volume by [10](step)", "ready"),
    ],
)
def test_a_change_does_not_fill_a_level(line, status):
    assert parse(line).status == status


def test_the_cost_of_an_utterance_is_bounded():
    assert scripted(PORCH_ON).parse(" and ".join(["switch on the porch lights"] * 40)).commands == []


def test_a_bare_no_corrects_only_a_command():
    assert (
        scripted("lights_on: reason to switch on the lights").parse("i see no reason to switch on the lights").status
        == "refused"
    )


@pytest.mark.parametrize(
    "text",
    ["no don't switch on the lights", "switch on the lights no thanks", "switch on the lights actually don't bother"],
)
def test_a_longer_phrase_hides_no_refusal(text):
    assert parse(f"lights_on: {text}").status in ("refused", "cancelled")


def test_a_condition_is_no_command_for_now():
    assert parse("lights_on: switch on the lights if it gets dark").status == "refused"
    assert parse("lights_on: switch on the lights if you can").ready
    assert parse("start_timer: tell me when [an hour](duration) is up").ready


@pytest.mark.parametrize(
    "text", ["switch off the lights outside", "switch off the outside lights please", "outside lights off"]
)
def test_a_strange_word_never_means_the_whole_house(text):
    result = parse(f"lights_off: {text}")
    assert (result.status, result.values) == ("unresolved", {"room": "outside"})
    assert parse("lights_off: could you extinguish the lights right away").ready


def test_a_correction_inside_a_value():
    lines = "start_timer: timer for [five](duration)", "+start_timer: [ten minutes](duration)"
    assert parse("start_timer: timer for [five no ten minutes](duration)", *lines).values["duration"].seconds == 600


def test_a_day_is_never_dropped():
    result = parse("set_alarm: on saturday wake me at [9 am](time)")
    assert result.values == {"time": NOW.replace(day=14, hour=9, minute=0)}


@pytest.mark.parametrize(
    ("said", "item"), [("thank you", "thank you cards"), ("us some", "cards"), ("uh", "cards"), ("more", "cards")]
)
def test_free_text_starts_where_the_authors_does(said, item):
    assert parse(f"add_item: add {said} [cards](item) to the list").values == {"item": item}


def test_a_correction_inside_a_short_text():
    lines = "add_item: add [figs](item)", "+add_item: [plums](item)"
    assert parse("add_item: add [figs, sorry, plums](item)", *lines).values == {"item": "plums"}
    assert parse("add_item: add [tea no sugar](item)").values == {"item": "tea no sugar"}


def test_a_corrected_number_is_no_part_of_the_text_after_it():
    assert parse("order: order [two](count) [no four figs](product)").values == {"count": [4], "product": ["figs"]}


def test_a_cut_off_target_is_asked_for():
    assert parse("lights_off: switch off the lights in").asking == "room"


@pytest.mark.parametrize("text", ["[Lights on]", " (lights on).", "♪ lights on ♪"])
def test_a_recognisers_annotation_is_not_speech(text):
    assert scripted("lights_on: lights on").parse(text).status == "unknown"


def test_two_durations_that_stand_apart_are_not_added_up():
    assert parse("start_timer: put [an hour](duration) on the timer for [six minutes](duration)").commands == []
    assert parse("start_timer: timer for [an hour](duration) and [six minutes](duration)").ready


def test_a_whole_request_in_a_slot_for_short_text_is_asked_about():
    assert parse("add_item 0.9: add [a tall one with ice and no straw in it](item)").status == "confirm"
    assert parse("add_item 0.9: add [tall candles](item)").ready


def test_a_unit_that_the_tagger_left_out_is_picked_up():
    result = parse("set_brightness: dim the [study](room) to [forty](level) percent")
    assert result.ready and [slot.text for slot in result.slots] == ["study", "forty percent"]


def test_a_bare_yes_is_no_follow_up():
    dialog = scripted("add_item: add [figs](item) to the list", "+add_item: [yeah](item)").dialog()
    assert dialog.parse("add figs to the list").ready
    assert dialog.parse("yeah").commands == []


def test_a_greeting_before_a_command_is_not_its_time():
    lines = "set_alarm: good [evening](time) rouse me at [six am](time)", "set_alarm: rouse me at [six am](time)"
    result = scripted(*lines).parse("Good evening, Pebble, rouse me at six am", now=NOW)
    assert (result.ready, result.values["time"].hour, result.slots[0].text) == (True, 6, "six am")


def test_a_bare_greeting_takes_a_pause():
    parser = scripted("weather: [evening](when) outlook in [Oslo](place)", "weather: outlook in [Oslo](place)")
    assert set(parser.parse("evening, outlook in Oslo", now=NOW).values) == {"place"}
    assert set(parser.parse("evening outlook in Oslo", now=NOW).values) == {"place", "when"}


@pytest.mark.parametrize(("own", "text"), [("good night", "good night to you"), ("good night mode on", None)])
def test_a_greeting_that_the_author_wrote_is_kept(own, text):
    parser = scripted(f"sleep: {text or own}", schema=schema_for(sleep={"examples": [own]}))
    assert parser.parse(text or own).intent == "sleep"


def test_go_on_then_is_no_command_of_its_own():
    assert scripted("lights_on: go on then switch on the lights").parse("go on then, switch on the lights").ready
