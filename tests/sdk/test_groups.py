"""Groups, `one_of`, schedules in pieces, the same intent twice, and `intents=`."""

import json
from datetime import timedelta

import pytest
from scripted import NOW, commands, parse, said, schema_for, scripted

from slu_sdk import SluError

SCHEMA = schema_for(
    order={
        "slots": {"count": "number", "unit": "unit", "product": {"type": "text", "ask": "Of what?"}},
        "groups": {"items": ["count", "unit", "product"]},
        "examples": ["order [two](count) [tubs](unit) of [figs](product) and [rye](product)"],
    },
    sweep={
        "slots": {"room": "room", "passes": "number"},
        "groups": {"jobs": ["room", "passes"]},
        "sentences": ["sweep the {room} {passes} times", "take the broom to the {room}"],
    },
    water={
        "slots": {"hours": "number", "minutes": "number"},
        "one_of": ["hours", "minutes"],
        "sentences": ["water for ({hours} hours|{minutes} minutes)"],
    },
    set_alarm={"slots": {"time": {"type": "schedule", "ask": "When?"}}, "examples": ["wake me at [six](time)"]},
    start_timer={"slots": {"duration": "duration"}, "examples": ["a [tea](name) timer for [an hour](duration)"]},
    pause={"examples": ["halt", "halt the song"]},
    stop_sweeping={"examples": ["halt the broom"]},
    lists={"unit": ["tub", {"kilo": ["kilogram"]}]},
)


def talk(lines, *turns):
    parser = scripted(*lines, schema=SCHEMA)
    dialog = parser.dialog()
    for turn in (said(lines[0]), *turns):
        result = dialog.parse(turn, now=NOW)
        dialog = parser.dialog(state=json.loads(json.dumps(dialog.to_dict())))
    return result


@pytest.mark.parametrize("join", [" and", ",", ""])
def test_a_quantity_stays_with_its_item(join):
    result = parse(f"order: order [oats](product){join} [six](count) [kilos](unit) of [plums](product)", schema=SCHEMA)
    assert result.to_dict()["values"] == {
        "items": [{"product": "oats"}, {"count": 6, "unit": "kilo", "product": "plums"}]
    }


@pytest.mark.parametrize(
    "words",
    [
        "the [study](room) [2](passes) and the [garage](room) [1](passes) time",
        "the [study](room) [2](passes) times the [garage](room) [1](passes) time",
        "[2](passes) times the [study](room) [1](passes) time the [garage](room)",
    ],
)
def test_groups_are_found_in_either_order(words):
    jobs = [{"room": "study", "passes": 2}, {"room": "garage", "passes": 1}]
    assert parse(f"sweep: sweep {words}", schema=SCHEMA).values == {"jobs": jobs}


def test_a_follow_up_starts_a_new_group():
    lines = "order: order [two](count) [tubs](unit) of [miso](product)", "+order: and [three](count) [limes](product)"
    assert talk(lines, "and three limes").values == {"items": [{"count": 3, "product": "limes"}]}


def test_an_answer_completes_the_group_that_lacks_it():
    lines = ("order: order [oats](product) and [two](count) [tubs](unit)",)
    assert talk(lines).prompt == "Of what?"
    assert commands(talk(lines, "miso")) == [
        ("order", {"items": [{"product": "oats"}, {"count": 2, "unit": "tub", "product": "miso"}]})
    ]


def test_one_of_several_slots_is_asked_for():
    lines = ("water: water",)
    assert (talk(lines).status, talk(lines).prompt) == ("missing", "Hours, or minutes?")
    assert talk(lines, "ten").status == "missing"
    assert commands(talk(lines, "for ten minutes")) == [("water", {"minutes": 10})]


@pytest.mark.parametrize(
    "words", ["[every weekday](time) wake me at [6 am](time)", "wake me at [6 am](time) every weekday"]
)
def test_the_days_and_the_hour_of_a_schedule_may_stand_apart(words):
    assert parse(f"set_alarm: {words}", schema=SCHEMA).to_dict()["values"]["time"] == {
        "start": "2026-03-11T06:00:00-05:00",
        "rule": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    }


def test_a_schedule_is_completed_by_an_answer():
    assert talk(("set_alarm: wake me [on sundays](time)",), "at nine").values["time"].rule == "FREQ=WEEKLY;BYDAY=SU"


def test_the_same_intent_twice_is_two_commands():
    first, second = "a [leek](name) timer for [two minutes](duration)", "a [bean](name) timer for [nine](duration)"
    result = parse(*(f"start_timer: {words}" for words in (f"{first} and {second}", first, second)), schema=SCHEMA)
    assert [command.values for command in result.commands] == [
        {"name": "leek", "duration": timedelta(minutes=2)},
        {"name": "bean", "duration": timedelta(minutes=9)},
    ]


def test_a_bare_word_goes_to_the_allowed_intent_and_a_plain_sentence_does_not():
    parser, sweeping = scripted(schema=SCHEMA), ["stop_sweeping", "lights_on"]
    assert (parser.parse("halt").intent, parser.parse("halt", intents=sweeping).intent) == ("pause", "stop_sweeping")
    for text in ("halt the song", "switch off the study lights"):
        assert parser.parse(text, intents=sweeping).reason == "ruled_out"
    assert parser.parse("halt", intents=[]).commands == []


def test_a_bare_word_that_may_be_about_the_last_command_is_a_choice():
    lines = ("sweep: take the broom to the [study](room)",)
    assert talk(lines, "halt").prompt == "Halt the song, or halt the broom?"
    assert talk(lines, "halt", "the broom").intent == "stop_sweeping"
    assert talk(("lights_on: switch on the [study](room) lights",), "halt").ready


def test_no_answer_or_partial_result_gives_an_intent_that_is_ruled_out():
    dialog = scripted(schema=SCHEMA).dialog()
    assert dialog.parse("unlock the front door").status == "confirm"
    assert dialog.stream(intents=["pause"]).push("switch").intent is None
    assert dialog.parse("yes", intents=["pause"]).commands == []


def test_an_unknown_intent_is_named():
    with pytest.raises(SluError, match=r"'swep'.*Its intents: .*sweep"):
        scripted(schema=SCHEMA).parse("halt", intents=["swep"])


def test_a_taught_sentence_holds_at_once():
    parser, sweep = scripted(schema=SCHEMA), [variant.intent for variant in SCHEMA.variants].index("sweep")
    taught = parser.with_sentence("Um, the study is not tidy", sweep, [("room", 8, 13)]).with_sentence("halt", None)
    assert commands(taught.parse("the study is not tidy")) == [("sweep", {"jobs": [{"room": "study"}]})]
    assert not taught.parse("halt").commands and parser.parse("halt").ready


def test_an_answer_may_hold_a_whole_group():
    stock = {"slots": {"count": "number", "product": {"type": "text", "ask": "What?"}}}
    stock |= {"groups": {"items": ["count", "product"]}, "examples": ["stock up on [rye](product)"]}
    lines = "stock: stock up", "stock: stock up on [nine](count) [figs](product)"
    dialog = scripted(*lines, schema=schema_for(stock=stock)).dialog()
    assert dialog.parse("stock up").prompt == "What?"
    result = dialog.parse("Nine figs.")
    assert result.values == {"items": [{"count": 9, "product": "figs"}]} and result.slots[1].start == 5


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("order [oats, dried plums](product)", [{"product": "oats"}, {"product": "dried plums"}]),
        ("order [a](count) [tub](unit) of [oats](product)", [{"unit": "tub", "product": "oats"}]),
        ("order [six](count) [tubs](product) of [oats](product)", [{"count": 6, "unit": "tub", "product": "oats"}]),
    ],
)
def test_the_taggers_slips_in_a_list_are_put_right(line, items):
    assert parse(f"order: {line}", schema=SCHEMA).values == {"items": items}


def shown(result):
    return " / ".join(" ".join(map(str, group.values())) for group in next(iter(result.values.values())))


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        # The tagger's divisions count for less than the grammar's.
        ("order [figs leeks brown rice](product) and [jam](product)", "figs / leeks / brown rice / jam"),
        ("order [dill cheese](product) and [jam](product)", "dill / cheese / jam"),
        ("order [turkey](product) [stock](product) and [jam](product)", "turkey stock / jam"),
        ("order [cream cheese](product) and [jam](product)", "cream cheese / jam"),
        ("order [six](count) [pork](product) [rinds](product) and [jam](product)", "6 pork rinds / jam"),
        ("order [fish](product) and [chips](product)", "fish and chips"),
        ("order [figs six leeks](product) and [jam](product)", "figs / 6 leeks / jam"),
        (
            "order [figs](product) [six](count) [leeks](product) [two](count) [limes](product)",
            "figs / 6 leeks / 2 limes",
        ),
        ("order [figs a](product) [tub](unit) of [miso](product)", "figs / tub miso"),
        # Commas and a closing "and" show where the other items begin.
        ("order [figs](product), [star](product) [anise](product) and [jam](product)", "figs / star anise / jam"),
        ("order [figs](product) and [star](product) [anise](product)", "figs / star anise"),
        ("order [dill cheese](product) and [jam](product).", "dill cheese / jam"),
        # The list tells a unit from an item.
        ("order [two](count) [kilos of figs](product)", "2 kilo figs"),
        ("order [1.5kg](count) of [figs](product) and [jam](product)", "1.5 kilo figs / jam"),
        ("order a [couple](unit) of [quinces](product)", "2 quinces"),
        ("order [two](count) [quinces](unit)", "2 quinces"),
        ("order [two](count) [kilos](unit) of wild [rice](product)", "2 kilo wild rice"),
        ("order [two](count) and [a half](count) [kilos](unit) of [figs](product)", "2.5 kilo figs"),
        ("sweep [study garage](room) and [porch](room)", "study / garage / porch"),
    ],
)
def test_a_list_is_divided_into_its_items(line, groups):
    result = parse(f"{line.split()[0]}: {line}", schema=SCHEMA)
    assert (result.status, shown(result)) == ("ready", groups)


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ("order [cheese straws](product) and [jam](product)", "cheese / straws / jam"),
        ("order a [tub](unit) each of [miso](product) and [jam](product)", "tub miso / tub jam"),
        ("order [two](count) [flasks](unit) of [mead](product)", "2 flasks of mead"),
    ],
)
def test_a_list_that_took_a_guess_is_read_back(line, groups):
    result = parse(f"order: {line}", schema=SCHEMA)
    assert (result.status, shown(result), result.commands) == ("confirm", groups, [])


def test_once_between_two_groups_is_no_condition():
    jobs = {"slots": {"room": "room", "passes": "passes"}, "groups": {"jobs": ["room", "passes"]}}
    schema = schema_for(sweep=jobs | {"sentences": ["sweep the {room} {passes}"]}, lists={"passes": ["once", "twice"]})
    words = "sweep: sweep the [study](room) [once](passes) the [garage](room)"
    assert shown(parse(f"{words} [twice](passes)", schema=schema)) == "study once / garage twice"
    assert parse(f"{words} is empty", schema=schema).reason == "later"


@pytest.mark.parametrize(("word", "runs"), [("supply", True), ("garden", False)])
def test_a_word_of_the_intents_name_is_no_missed_value(word, runs):
    schema = schema_for(add_supplies={"examples": ["put [rope](part) on the list"]})
    heads = {f"put wax on the {word} list": {"roles": {word: "value"}}}
    assert parse(f"add_supplies: put [wax](part) on the {word} list", schema=schema, heads=heads).ready == runs


def test_the_and_between_two_items_belongs_to_neither():
    result = parse("order: order [quinces and](product) [spelt](product)", schema=SCHEMA)
    assert [item["product"] for item in result.values["items"]] == ["quinces", "spelt"]


def test_values_alone_after_a_then_go_on_with_the_list():
    lines = "sweep: do sweep the [porch](room) | and then the [study](room)", "sweep: do sweep the [porch](room)"
    assert parse(*lines, schema=SCHEMA).values == {"jobs": [{"room": "porch"}, {"room": "study"}]}
