"""Sentences that the network is sure of, and that show a sign of meaning something else."""

import pytest
from scripted import NOW, said, schema_for, scripted

SCHEMA = schema_for(
    lists={"pump": ["bilge pump", "fuel pump"], "soup": ["broth", "chowder"]},
    pump_on={"slots": {"pump": "pump"}, "sentences": ["start the {pump}", "flip the {pump} on"]},
    pump_off={"slots": {"pump": "pump"}, "sentences": ["halt the {pump}", "flip the {pump} off"]},
    serve={"slots": {"soup": "soup"}, "sentences": ["serve [some] {soup} [with salt]"]},
    rinse={"slots": {"pump": {"type": "pump", "repeat": True}}, "sentences": ["rinse the {pump}"]},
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
        ("serve: serve less [broth](soup)", "asks_for_a_change"),
        ("pump_on 0.9: start greasing the [bilge pump](pump)", "has_a_second_verb"),
        ("pump_on 0.9: polish the [bilge pump](pump)", "has_a_new_verb"),
        ("rinse: rinse the [bilge pump](pump) or the [fuel pump](pump)", "leaves_a_choice"),
        ("pump_off: just halted the [bilge pump](pump)", "is_in_the_past"),
        ("pump_off: [bilge pump](pump) halted", "is_in_the_past"),
        ("set_flow 0.98: set the hose to [ten](flow) litres", "has_a_new_object"),
        ("brighten 0.8: turn up my stove", "has_a_new_object"),
        ("set_flow 0.9: halve flow [ten](flow) litres", "has_a_new_verb"),
        ("set_flow 0.9: set the flow to [ten](flow) litres broth", "has_a_loose_name"),
        ("serve: serve a few [broths](soup)", "asks_for_several"),
        ("serve: serve a couple of [chowders](soup)", "asks_for_several"),
        ("pump_on: flipped the [bilge pump](pump) on", "is_in_the_past"),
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
        "pump_on: start spinning the [bilge pump](pump)",
        "pump_on: energise the [bilge pump](pump)",
        "rinse: rinse the [bilge pump](pump) and the [fuel pump](pump)",
        "pump_on: get the [bilge pump](pump) started",
        "brighten 0.9: turn up my lantern",
        "serve 0.8: serve the usual [broth](soup)",
        "send_message: text [Ana](contact) [tonight is off](message)",
        "send_message: text [Wednesday](contact) saying [see you at six](message)",
        "serve 0.9: serve [broth](soup) no sorry [chowder](soup)",
        "serve: chilled [broth](soup)",
        "serve: serve some more [broth](soup)",
        "brighten: make it a touch higher",  # the author's intent is a change
        "check_fuel 0.9: how full is the main tank",
        "add_item: add [oats](item) from the list",  # the author's own verb
    ],
)
def test_a_like_sentence_without_the_sign_runs(line):
    assert parse(line).ready


@pytest.mark.parametrize(("word", "status"), [("mind", "confirm"), ("leave", "confirm"), ("now", "ready")])
def test_a_follow_up_with_a_verb_of_its_own_needs_a_yes(word, status):
    lines = "pump_on: start the [bilge pump](pump)", f"+pump_on: {word} the [fuel pump](pump)"
    dialog = scripted(*lines, schema=SCHEMA, heads={}).dialog()
    assert [dialog.parse(said(line)).status for line in lines] == ["ready", status]


@pytest.mark.parametrize("bound", ["under", "above", "at most"])
def test_a_bound_is_no_level(bound):
    assert parse(f"set_flow: keep the flow {bound} [ten](flow) litres").status == "unresolved"


def test_an_amount_that_is_taken_off_is_no_level_though_its_unit_comes_between():
    assert parse("set_flow: take [ten](flow) litres off").reason == "unexplained"


def test_two_of_the_authors_words_may_name_a_room_that_is_not_listed():
    assert parse("lights_on: switch on the back room lights").reason == "unlisted"


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("pump_on: we've a leak so start [bilge pump](pump)", True),
        ("pump_on: i told the mate start the [bilge pump](pump)", False),
        ("pump_on: so i shouted start the [bilge pump](pump)", False),
    ],
)
def test_a_reason_may_lead_to_an_order_but_a_quotation_is_none(line, runs):
    assert parse(line).ready is runs


def test_the_authors_word_is_theirs_with_an_apostrophe_too():
    assert parse("set_flow 0.9: set the flow's rate to [ten](flow) litres").ready
