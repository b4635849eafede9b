"""Words in and beside a slot that are no part of its value, or that make it another."""

from datetime import timedelta

import pytest
from scripted import NOW, commands, parse, said, schema_for, scripted

from slu_sdk.model.prediction import Prediction

SCHEMA = schema_for(
    lists={"tint": ["amber", "teal"]},
    set_tint={"slots": {"tint": {"type": "tint", "ask": "Which?"}}, "examples": ["tint the glass [amber](tint)"]},
    set_brightness={
        "slots": {"level": {"type": "percent", "ask": "How bright?"}},
        "sentences": ["set the {room} to {level}", "{room} dimmer {level}"],
    },
    fade={"slots": {"step": "percent"}, "sentences": ["fade it {step} dimmer"]},
    film={
        "slots": {"clips": "number", "length": "duration"},
        "examples": ["film [two](clips) clips of [a minute](length)"],
    },
    memo={"slots": {"note": "text"}, "examples": ["leave a memo [the van is back on friday](note)"]},
    restock={
        "slots": {"count": {"type": "number", "max": 50}, "part": "text", "tint": "tint"},
        "examples": ["restock [two](count) [teal](tint) [hinges](part)"],
    },
    book={"examples": ["book [monday](day) at [noon](hour)"]},
)


def talk(line, *turns, **options):
    dialog = scripted(line, schema=SCHEMA).dialog()
    result = dialog.parse(said(line), now=NOW)
    for turn in turns:
        result = dialog.parse(turn, now=NOW, **options)
    return result


@pytest.mark.parametrize("words", ["the [teal one](tint)", "the [teal](tint) one", "[teal, teal](tint)"])
def test_harmless_words_leave_a_name_as_it_is(words):
    assert commands(talk(f"set_tint: tint the glass with {words}")) == [("set_tint", {"tint": "teal"})]


def test_they_do_so_in_an_answer_too():
    assert commands(talk("set_tint: tint the glass", "the amber kind")) == [("set_tint", {"tint": "amber"})]


@pytest.mark.parametrize("words", ["[teal one](tint)", "the [pale teal one](tint)", "[teal, amber](tint)"])
def test_other_words_make_another_name(words):
    assert not talk(f"set_tint: tint the glass {words}").commands


def test_a_comparative_after_a_level_is_a_change_though_the_author_has_it_as_a_noun():
    assert talk("set_brightness: make the [study](room) [ten percent](level) dimmer").reason == "relative"
    assert talk("set_brightness: [study](room) dimmer [ten percent](level)").ready
    assert talk("fade: fade it all [ten percent](step) dimmer").ready


@pytest.mark.parametrize(
    ("words", "clips", "seconds"),
    [
        ("[three twenty second](length)", 3, 20),
        ("[three twenty](clips) [second](length)", 3, 20),
        ("[twenty three second](length)", None, 23),
    ],
)
def test_a_count_may_stand_straight_before_a_duration(words, clips, seconds):
    values = talk(f"film: film {words} clips").values
    assert (values.get("clips"), values["length"]) == (clips, timedelta(seconds=seconds))


@pytest.mark.parametrize(
    "words", ["[saying the gate sticks](note)", "saying [the gate sticks](note)", "that [says the gate sticks](note)"]
)
def test_the_link_to_a_message_is_no_part_of_it(words):
    assert talk(f"memo: leave a memo {words}").values == {"note": "the gate sticks"}


def test_a_message_may_open_with_the_same_word():
    assert talk("memo: leave a memo saying [saying no is hard](note)").values == {"note": "saying no is hard"}


@pytest.mark.parametrize(("chance", "values"), [(0.4, {"day": "friday", "hour": "dusk"}), (0.05, None)])
def test_a_second_text_for_one_slot_goes_to_the_taggers_next_choice(monkeypatch, chance, values):
    def certainty(self, span):
        return 1.0 if span.first == 1 else chance if SCHEMA.slots[span.slot] == "hour" else 1 - chance

    monkeypatch.setattr(Prediction, "certainty", certainty)
    result = parse("book: reserve [friday](day) please [at dusk](day)", schema=SCHEMA)
    assert (result.values if result.ready else None) == values


ORDER = "restock: restock [ten](count) [rivets](part)"


@pytest.mark.parametrize(
    ("turn", "changed"),
    [
        ("make it 12", {"count": 12}),
        ("sorry, change that to twelve please", {"count": 12}),
        ("make that amber", {"tint": "amber"}),
    ],
)
def test_a_plain_revision_needs_no_network(turn, changed):
    assert commands(talk(ORDER, turn)) == [("restock", {"count": 10, "part": "rivets"} | changed)]


@pytest.mark.parametrize("turns", [["make it quick"], ["don't make it 12"], ["12"], ["nice day", "make it 12"]])
def test_other_talk_revises_nothing(turns):
    assert talk(ORDER, *turns).intent is None


def test_a_revision_keeps_to_the_limits_and_the_allowed_intents():
    assert talk(ORDER, "make it 60").reason == "too_high"
    assert talk(ORDER, "make it 12", intents=["film"]).intent is None


def test_a_unit_that_the_tagger_left_out_still_counts():
    warm = {"slots": {"heat": {"type": "temperature", "unit": "celsius"}}, "examples": ["warm it to [twenty](heat)"]}
    result = parse("warm: heat the tub to [fifty](heat) fahrenheit", schema=schema_for(warm=warm))
    assert result.values == {"heat": pytest.approx(10)}


def test_a_second_space_is_no_comma():
    parser = scripted("order: order [plum jam](product)")
    assert parser.parse("order plum  jam").values == {"product": ["plum  jam"]}
    assert parser.parse("order plum, jam").values == {"product": ["plum", "jam"]}


def test_a_command_that_was_transcribed_twice_runs_once():
    lines = "add_item: add [oats](item) | please add [oats](item)", "add_item: add [oats](item)"
    assert commands(parse(*lines)) == [("add_item", {"item": "oats"})]
