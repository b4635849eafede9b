import json
from random import Random

import pytest
from scripted import SCHEMA, parse, schema_for, scripted, source_for

from slu_data.compile.material import Material
from slu_data.compile.slot_names import assumptions
from slu_sdk import SluError
from slu_sdk.schema import Schema


def test_a_schema_survives_json():
    assert Schema.from_dict(json.loads(json.dumps(SCHEMA.to_dict()))) == SCHEMA


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["habits"].pop(),
        lambda data: data["habits"][0].update(targets=["colour"]),
        lambda data: data["habits"][0].update(words=None),
        lambda data: data["variants"][0]["slots"]["room"].update(types=["rooom"]),
        lambda data: data["variants"][0]["slots"]["room"].update(types=[]),
        lambda data: data["variants"][0]["slots"]["room"].update(max="ten"),
        lambda data: data["variants"][0].update(fixed=None),
        lambda data: data["variants"][0].update(one_of=["colour"]),
        lambda data: data["table"].update(negations=[1]),
        lambda data: data.update(language=None),
        lambda data: data.update(wake_words=[None]),
    ],
)
def test_a_damaged_schema_fails_as_it_is_read(damage):
    """The bundle's reader turns these into its own error."""
    damage(data := SCHEMA.to_dict())
    with pytest.raises((ValueError, TypeError)):
        Schema.from_dict(data)


def test_damaged_templates_are_named():
    schema = Schema.from_dict(SCHEMA.to_dict() | {"written": ["switch 7"]})
    with pytest.raises(SluError, match="templates are damaged"):
        scripted(schema=schema).parse("switch on")


@pytest.mark.parametrize("name", ["note", "pitch"])
@pytest.mark.parametrize(("dictated", "value"), [(True, "f sharp please"), (False, "f sharp")])
def test_dictated_overrules_a_slots_name(name, dictated, value):
    hum = {"slots": {name: {"type": "text", "dictated": dictated}}, "examples": [f"hum [b flat]({name})"]}
    assert parse(f"hum: hum [f sharp]({name}) please", schema=schema_for(hum=hum)).values == {name: value}


def test_the_build_can_say_what_it_assumed():
    stated = {"slots": {"memo": {"type": "text", "dictated": True}}, "examples": ["jot [milk](memo)"]}
    lines = "\n".join(assumptions(Material(source_for(jot=stated), Random(0))))
    assert "'message' holds whole sentences" in lines and "'item' holds short values" in lines and "memo" not in lines
