"""Files of each released format, which every later release must open, whole."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from scripted import schema_for, scripted

from slu_data import sources
from slu_sdk import Parser
from slu_sdk.model import bundle

FOLDER = Path(__file__).parents[1].joinpath("released") / "1"
BUNDLES = ["base.onnx.slu", "base.tflite.slu", "kvmn.onnx.slu", "rcnn.tflite.slu"]


def test_the_assistant_file_means_what_it_did():
    source = sources.read(FOLDER / "assistant.yaml")
    assistant, built = source.assistant, bundle.describe(FOLDER / BUNDLES[0])[1]
    assert not source.notes
    assert tuple(lesson.variant for lesson in assistant.lessons) == built.variants
    assert {name: tuple(entries) for name, entries in assistant.lists.items()} == built.lists
    taught = [(len(each.examples), len(each.sentences), len(each.follow_ups)) for each in assistant.lessons]
    assert taught == [(0, 1, 0), (0, 1, 1), (2, 0, 0), (0, 1, 0), (0, 1, 0), (1, 0, 0)]
    assert (assistant.wake_words, assistant.words) == (["pebble"], {"fillers": ["righto"]})
    assert assistant.out_of_scope == ["who painted the water lilies"]
    assert [turn.actions for turn in assistant.dialogs[0]] == [(), ("SayWhat",)]


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_understands_what_it_did(name):
    dialog = Parser(FOLDER / name).dialog()
    # A partial result comes from the graphs alone, and so does one for a wording that the file lacks.
    assert dialog.stream().push("turn off the study lights").values == {"lit": False, "room": ["study"]}
    assert dialog.parse("could you turn on the loft lights now").values == {"lit": True, "room": ["attic"]}
    assert dialog.parse("pebble, heat to 68 fahrenheit").values == {"level": 20}
    assert dialog.parse("start a timer").prompt == "How long?"
    assert dialog.parse("two minutes").values == {"duration": timedelta(minutes=2)}
    assert dialog.parse("unlock the main door").prompt == "Unlock the main door?"
    assert dialog.parse("yes").commands[0].values == {"device": "front door"}
    assert not dialog.parse("don't turn on the study lights").commands


def test_a_saved_dialog_goes_on():
    state = json.loads((FOLDER / "dialog.json").read_text())  # after "start a timer for nine hours", which is too long
    dialog = Parser(FOLDER / BUNDLES[0]).dialog(timeout=None, state=state)
    assert dialog.parse("um").prompt.endswith("How long?")
    assert dialog.parse("two minutes").values == {"duration": timedelta(minutes=2)}


def test_a_bundle_in_an_indic_script_keeps_its_word_splitting():
    """The first release cut "बत्ती" at its signs, so its networks know only the fragments."""
    schema = schema_for(
        lists={"room": ["kitchen", "study", "रसोई", "कमरा"]},
        words={"negations": ["नहीं"]},
        lights_on={"sentences": ["{room} क बत त जल ओ"]},
    )
    lines = "lights_on: [कमर](room) क बत त जल ओ", "lights_on: [रस ई](room) क बत त नह जल ओ"
    parser = scripted(*lines, schema=schema.in_format_1())
    result = parser.parse("कमरा की बत्ती जलाओ")
    assert (result.status, result.values, result.slots[0].text) == ("ready", {"room": "कमरा"}, "कमरा")
    assert parser.parse("रसोई की बत्ती नहीं जलाओ").reason == "negated"
    assert Parser(FOLDER / BUNDLES[0]).schema.splits_at_signs
    assert not schema.splits_at_signs
