"""Units, "each" and `one_of` beside numbers, answers that may be none, and what the questions show."""

import json
from datetime import timedelta

import pytest
from scripted import NOW, commands, said, schema_for, scripted

SCHEMA = schema_for(
    weigh={
        "slots": {"room": "room", "kilos": "number"},
        "sentences": ["the load in the {room} is {kilos} [kg]"],
    },
    order={
        "slots": {"bags": "number", "product": {"type": "text", "ask": "Of what?"}},
        "groups": {"items": ["bags", "product"]},
        "examples": ["order [two](bags) bags of [sand](product)", "order [lime](product)", "send for [lime](product)"],
    },
    pour={
        "slots": {"count": "number", "unit": "unit"},
        "examples": ["pour [two](count) [pints](unit)"],
    },
    spin={
        "slots": {"room": "room", "duration": {"type": "duration", "ask": "How long?"}, "turns": "number"},
        "one_of": ["duration", "turns"],
        "sentences": ["spin [the {room} fan] for ({duration}|{turns} turns)"],
    },
    pump={
        "slots": {"hours": {"type": "number", "ask": "How much?"}, "litres": "number"},
        "one_of": ["hours", "litres"],
        "sentences": ["pump [{hours} hours] [{litres} litres]"],
    },
    sell={
        "slots": {"count": "number", "product": "text"},
        "groups": {"items": ["count", "product"]},
        "confirm": "Sell {items}?",
        "examples": ["sell [two](count) [figs](product)"],
    },
    hire={
        "slots": {"trade": "text", "room": "room", "time": "datetime"},
        "confirm": "Hire a {trade} for the {room} at {time}?",
        "sentences": ["hire a {trade} [for the {room}] [{time}]"],
    },
    lists={"unit": ["pints", "gallons"]},
)


def talk(*turns):
    """A turn is a script line, or words that the network does not know."""
    parser = scripted(*(turn for turn in turns if ": " in turn), schema=SCHEMA)
    dialog = parser.dialog()
    for turn in turns:
        result = dialog.parse(said(turn) if ": " in turn else turn, now=NOW)
        dialog = parser.dialog(state=json.loads(json.dumps(dialog.to_dict())))
    return result


@pytest.mark.parametrize("unit", ["ounces", "lbs", "litres", "hrs"])
def test_a_unit_that_the_author_never_wrote_is_asked_about(unit):
    line = f"weigh: the load in the [garage](room) is [70](kilos) {unit}"
    result = talk(line)
    assert (result.reason, result.prompt) == ("wrong_unit", f"I can't take that in {unit}. How many kilos?")
    for answer in "thirty", "thirty kilograms":
        assert commands(talk(line, answer)) == [("weigh", {"room": "garage", "kilos": 30})]
    assert not talk(line, "thirty pounds").commands


@pytest.mark.parametrize(
    "line",
    [
        "weigh: the load in the [porch](room) is [70](kilos) kilograms",
        "order: order [six](bags) sacks of [grit](product)",
        "pour: pour [six](count) [gallons](unit)",
    ],
)
def test_the_authors_unit_in_other_words_or_in_a_slot_runs(line):
    assert talk(line).ready


def test_each_gives_every_group_the_amount_after_a_yes():
    line = "order: order [six](bags) bags each of [grit](product) and [clay](product)"
    assert talk(line).status == "confirm" and talk(line).prompt.endswith("six bags grit, six bags clay?")
    assert commands(talk(line, "yes")) == [
        ("order", {"items": [{"bags": 6, "product": "grit"}, {"bags": 6, "product": "clay"}]})
    ]
    assert talk(line.replace(" each", "")).ready


def test_a_spare_word_that_sounds_like_a_count_is_asked_about():
    line = "order: order to [bricks](product)"
    assert talk(line).prompt == "How many bags?"
    assert commands(talk(line, "two")) == [("order", {"items": [{"product": "bricks", "bags": 2}]})]
    assert talk("order: send for [bricks](product)").ready


def test_another_member_of_one_of_replaces_the_old():
    first = "spin: spin the [study](room) fan for [nine](turns) turns"
    meant = [("spin", {"room": "study", "duration": timedelta(minutes=2)})]
    assert commands(talk(first, "+spin: make it [two minutes](duration)")) == meant
    lines = f"{first}, no, [two minutes](duration)", first, "+spin: [two minutes](duration)"
    assert commands(scripted(*lines, schema=SCHEMA).parse(said(lines[0]))) == meant
    assert commands(talk(f"{first} no the [garage](room) for [two minutes](duration)")) == [
        ("spin", {"room": "garage", "duration": timedelta(minutes=2)})
    ]


def test_members_that_were_said_together_stay_together():
    result = talk("pump: pump [2](hours) hours [9](litres) litres", "+pump: make it [5](litres) litres")
    assert commands(result) == [("pump", {"hours": 2, "litres": 5})]


def test_a_bare_number_that_fits_two_members_gets_a_hint():
    assert talk("spin: spin", "nine").prompt == "That needs a unit, such as minutes. How long?"
    assert commands(talk("spin: spin", "nine", "seconds")) == [("spin", {"duration": timedelta(seconds=9)})]
    assert talk("pump: pump", "nine").prompt == "That needs a unit, such as hours. How much?"
    assert not talk("pump: pump", "nine", "nine").commands
    assert commands(talk("pump: pump", "nine", "nine litres")) == [("pump", {"litres": 9})]


@pytest.mark.parametrize(
    ("line", "prompt"),
    [
        ("sell: sell [six](count) [pears](product) and [kale](product)", "Sell six pears, kale?"),
        ("hire: hire a [roofer](trade)", "Hire a roofer?"),
        ("hire: hire a [electrician](trade) [at noon](time)", "Hire an electrician at noon?"),
        ("hire: hire a [usher](trade) for the [porch](room)", "Hire an usher for the porch?"),
        ("hire: hire a [unicyclist](trade) for the [study's](room)", "Hire a unicyclist for the study?"),
    ],
)
def test_a_confirmation_shows_what_was_said(line, prompt):
    assert talk(line).prompt == prompt


@pytest.mark.parametrize(
    "answer", ["hang on I'd better phone her", "oh never mind she is here", "actually I'll go round", "no, I mean Bo"]
)
def test_a_message_that_opens_with_a_retraction_needs_a_yes(answer):
    asked = "send_message: text [Ana](contact)"
    assert talk(asked, answer).status == "confirm"
    assert talk(asked, answer, "yes").values["message"] == answer


@pytest.mark.parametrize("answer", ["sorry I missed you", "stop by the shop", "feed the cat"])
def test_other_messages_are_sent(answer):
    assert talk("send_message: text [Ana](contact)", answer).ready


@pytest.mark.parametrize(
    ("answer", "status"),
    [("watch the step", "confirm"), ("bring them on in", "confirm"), ("half a melon", "ready"), ("tin foil", "ready")],
)
def test_a_short_text_that_looks_like_an_order_needs_a_yes(answer, status):
    assert talk("add_item: add to the list", answer).status == status
