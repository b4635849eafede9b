"""Sentences that the network is sure of, and that show a sign of meaning something else."""

import pytest
from scripted import NOW, said, schema_for, scripted

SCHEMA = schema_for(
    lists={"pump": ["bilge pump", "fuel pump"], "soup": ["broth", "chowder"]},
    pump_on={"slots": {"pump": "pump"}, "sentences": ["start the {pump}", "flip the {pump} on"]},
    pump_off={"slots": {"pump": "pump"}, "sentences": ["halt the {pump}", "flip the {pump} off"]},
    serve={"slots": {"soup": "soup"}, "sentences": ["serve [some] {soup} [with salt]"]},
    check_fuel={"examples": ["how full is the tank"]},
    brighten={"examples": ["make it brighter"]},
    set_flow={"slots": {"flow": "number"}, "sentences": ["set the flow to {flow} litres"]},
    lights_on={"sentences": ["switch on the [{room}] lights", "put this room back on"]},
)


def parse(line):
    return scripted(line, schema=SCHEMA, heads={}).parse(said(line), now=NOW)


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("pump_on: start the [bilge pump](pump) light", "runs_on"),
        ("pump_on: start the [bilge pump](pump) shed", "runs_on"),
        ("pump_on: flip the [bilge pump](pump) warning on", "runs_on"),
        ("pump_on 0.9: flip the [bilge pump](pump)", "stops_short"),
        ("serve: serve [broth](soup) with less salt", "asks_for_a_change"),
        ("check_fuel 0.9: how full is the soup tank", "names_another_thing"),
        ("check_fuel 0.9: how full is tank soup", "names_another_thing"),
        ("add_item: wipe [oats](item) from the list", "takes_away"),
    ],
)
def test_a_sign_turns_the_command_into_a_question(line, sign):
    result = parse(line)
    assert (result.status, result.reason) == ("confirm", "unsure")
    assert (sign, "") in result.evidence


@pytest.mark.parametrize(
    "line",
    [
        "pump_on: start the [bilge pump](pump) again",
        "pump_on: start the [bilge pump](pump) promptly",
        "pump_on: start the [bilge pump](pump) running",
        "pump_on: flip the [bilge pump](pump) back on",
        "pump_on: flip the [bilge pump](pump) gently on",
        "pump_on: flip the [bilge pump](pump)",  # nearly certain
        "serve: serve some more [broth](soup)",
        "brighten: make it a touch higher",  # the author's intent is a change
        "check_fuel 0.9: how full is the main tank",
        "add_item: add [oats](item) from the list",  # the author's own verb
    ],
)
def test_a_like_sentence_without_the_sign_runs(line):
    assert parse(line).ready


def test_an_amount_that_is_taken_off_is_no_level_though_its_unit_comes_between():
    assert parse("set_flow: take [ten](flow) litres off").reason == "unexplained"


def test_two_of_the_authors_words_may_name_a_room_that_is_not_listed():
    assert parse("lights_on: switch on the back room lights").reason == "unlisted"
