"""Files of format 2, which every later release must open, whole."""

import json
from pathlib import Path

import pytest
from scripted import NOW

from slu_data import sources
from slu_sdk import Parser
from slu_sdk.model import bundle

FOLDER = Path(__file__).parents[1].joinpath("released") / "2"
BUNDLES = ["tiny.onnx.slu", "base.tflite.slu"]  # one has the general heads, and the other a Unigram vocabulary
WEEKDAYS = {"start": "2026-03-11T07:00:00-05:00", "rule": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}


@pytest.mark.parametrize("name", BUNDLES)
def test_the_assistant_file_means_what_it_did(name):
    source, (manifest, built) = sources.read(FOLDER / "assistant.yaml"), bundle.describe(FOLDER / name)
    assert (manifest["format_version"], source.notes) == (2, [])
    assert tuple(lesson.variant for lesson in source.assistant.lessons) == built.variants


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_understands_what_it_did(name):
    dialog = Parser(FOLDER / name).dialog()
    # A partial result comes from the graphs alone, and so does one for a wording that the file lacks.
    assert dialog.stream().push("turn on the loft lights").values == {"room": "attic"}
    ordered = dialog.parse("order four kilos of rice and honey").commands[0]
    assert ordered.values == {"items": [{"count": 4, "unit": "kilo", "item": "rice"}, {"item": "honey"}]}
    assert dialog.parse("set an alarm for every weekday at seven", now=NOW).to_dict()["values"] == {"when": WEEKDAYS}
    assert dialog.parse("take a note buy more bread").values == {"words": "buy more bread"}
    assert dialog.parse("pump").prompt == "Minutes, or litres?"
    assert dialog.parse("ten litres").commands[0].values == {"litres": 10}


def test_the_general_heads_are_read():
    result = Parser(FOLDER / BUNDLES[0]).parse("my mum likes to turn on the kitchen lights")
    assert (result.commands, result.reason) == ([], "musing")


def test_a_saved_dialog_goes_on():
    # It was saved after "set an alarm for every weekday at seven and order one jar".
    state = json.loads((FOLDER / "dialog.json").read_text())
    alarm, order = Parser(FOLDER / BUNDLES[0]).dialog(timeout=None, state=state).parse("honey", now=NOW).commands
    assert alarm.to_dict()["values"] == {"when": WEEKDAYS}
    assert order.values == {"items": [{"count": 1, "unit": "jar", "item": "honey"}]}
