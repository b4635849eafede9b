"""An "on" or "off" that the network overlooks."""

import pytest
from scripted import said, schema_for, scripted

PUMPS = {"pump": {"type": "pump", "repeat": True}}
SCHEMA = schema_for(
    lists={"pump": ["bilge", "fuel", "wash"]},
    pump_on={"slots": PUMPS, "sentences": ["[flip the] {pump} on", "flip on the {pump}"]},
    pump_off={"slots": PUMPS, "sentences": ["[flip the] {pump} off", "shut the {pump} down", "{pump} on deck off"]},
    pump_faster={"slots": PUMPS, "sentences": ["speed the {pump} up"]},
)


def parse(*lines):
    return scripted(*lines, schema=SCHEMA, heads={}).parse(said(lines[0]))


def commands(result):
    return [(command.intent, command.values["pump"]) for command in result.commands]


@pytest.mark.parametrize(
    "line",
    [
        "pump_off: [bilge](pump) on [fuel](pump) off",
        "pump_off: flip on the [bilge](pump) and the [fuel](pump) off",
        "pump_off: flip on the [bilge](pump) [fuel](pump) off",
    ],
)
def test_each_name_gets_its_own_particle(line):
    result = parse(line, "pump_off: the [fuel](pump) off")
    assert commands(result) == [("pump_on", ["bilge"]), ("pump_off", ["fuel"])]


def test_a_name_with_a_verb_of_its_own_is_no_more_of_a_list():
    lines = "pump_off: flip the [bilge](pump) off and grease the [fuel](pump)", "pump_off 0.5: grease the [fuel](pump)"
    assert [part.status for part in parse(*lines).parts] == ["ready", "confirm"]


def test_a_part_with_another_particle_does_not_follow_the_one_before():
    lines = "pump_off: [bilge](pump) off and [fuel](pump) back on", "+pump_off: [fuel](pump) back on"
    assert not parse(*lines).commands


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("pump_off: cut the [bilge](pump) on", "is_contrary"),
        ("pump_off: flip on the [bilge](pump) and the [fuel](pump) and the [wash](pump) off", "is_contrary"),
        ("pump_off: turn the [bilge](pump) down", "is_by_degrees"),
        ("pump_on: turn up the [bilge](pump)", "is_by_degrees"),
        ("pump_off: [bilge](pump) down", "is_by_degrees"),
        ("pump_off: lower the [bilge](pump)", "is_by_degrees"),
        ("pump_on: open the [bilge](pump) a little", "is_by_degrees"),
        ("pump_on: open the [bilge](pump) part of the way", "is_by_degrees"),
        ("pump_off: close the [bilge](pump) nearly all the way", "is_by_degrees"),
        ("pump_off: mostly close the [bilge](pump)", "is_by_degrees"),
    ],
)
def test_a_particle_that_means_something_else_gets_a_question(line, sign):
    result = parse(line)
    assert result.status == "confirm"
    assert (sign, "") in result.evidence


@pytest.mark.parametrize(
    "line",
    [
        "pump_off: cut the [bilge](pump) off",
        "pump_off: cut the [bilge](pump) out",  # no other intent has it
        "pump_off: power the [bilge](pump) down",
        "pump_off: close the [bilge](pump) the rest of the way",
        "pump_off: cut the [bilge](pump) on deck",
        "pump_off: [bilge](pump) off [fuel](pump) off",
        "pump_on: flip the [bilge](pump) on for a bit",
        "pump_faster: boost the [bilge](pump) a little",
        "pump_faster: turn the [bilge](pump) up",
    ],
)
def test_the_intents_own_particle_runs(line):
    assert parse(line).ready
