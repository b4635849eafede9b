"""The author's own sentences, against a network that has understood nothing, or the wrong thing."""

from random import Random

import pytest
import yaml
from scripted import NOW, commands, said, scripted

from slu_data import assistant_file
from slu_data.compile.drafts import from_template
from slu_data.compile.material import Material
from slu_data.compile.schema import schema_of

ASSISTANT = """
lists:
  room: [study, living room]
  device: [study lamp, fan]
  less: [{value: -10, synonyms: [ten]}]
rules:
  turn: "(turn|switch)"
intents:
  room_on:
    sentences: ["<turn> (on;[the] {room} (light[s]|lamp[s]))", "{room} [on]"]
  room_off:
    slots: {room: room}
    sentences: ["<turn> off [the] {room} light[s]", "{room} [off]", "<turn> it off", "no (more|further) light"]
  device_on: {sentences: ["<turn> on [the] {device}"]}
  dim:
    slots: {level: {type: number, max: 100}}
    sentences: ["dim [the] {room} to {level}[%| percent]"]
  timer:
    slots: {minutes: number, name: text}
    sentences: ["start a [{name}] timer for {minutes}( |-)minute[s]"]
  volume:
    variants:
      - {slots: {step: number}, sentences: ["volume up {step}"]}
      - {slots: {step: less}, sentences: ["volume down {step}"]}
      - {slots: {step: number, room: room}, sentences: ["volume up {step} in the {room}"]}
  pause: {examples: ["Pause!", "hush the [study](room)"]}
out_of_scope: [dim the study to 13]
"""


def schema(text):
    material = Material(assistant_file.from_data(yaml.safe_load(text), "written"), Random(0))
    return schema_of(material), material


SCHEMA, MATERIAL = schema(ASSISTANT)


def parse(text, *lines, **options):
    return scripted(*lines, schema=SCHEMA, **options).parse(text, now=NOW)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Switch the living room lights on.", ("room_on", {"room": "living room"})),
        ("turn on study light, please", ("room_on", {"room": "study"})),
        ("turn on the study lamp", ("device_on", {"device": "study lamp"})),  # the longer name, not the whole room
        ("turn on the study lamps", ("room_on", {"room": "study"})),
        ("dim study to sixty five percent", ("dim", {"room": "study", "level": 65})),
        ("dim study to 5%", ("dim", {"room": "study", "level": 5})),
        ("start a timer for 5-minutes", ("timer", {"minutes": 5})),
        ("volume down ten", ("volume", {"step": -10})),
        ("no further light", ("room_off", {})),
        ("pause", ("pause", {})),
        ("hush the living room", ("pause", {"room": "living room"})),
    ],
)
def test_a_written_sentence_needs_no_network(text, command):
    result = parse(text)
    assert commands(result) == [command] and result.confidence == 1


def test_no_graph_runs_for_a_sentence_with_one_reading():
    parser, text = scripted(schema=SCHEMA, heads={}), "please switch off the study light"
    parser._pipeline.network.graphs.update(step=None, close=None)  # neither can be called
    for result in (parser.parse(text), parser.dialog().parse(text)):
        assert commands(result) == [("room_off", {"room": "study"})]
        assert result.to_dict()["ranking"][0] == ["room_off", 1]


@pytest.mark.parametrize(
    "text",
    [
        "study",  # two intents share it
        "turn on the cellar light",
        "don't turn on the fan",
        "turn on the fan tomorrow",
        "dim study to no wait 5",
        "dim study to 500",
        "dim the study to 13",  # written as out of scope
        "start a pasta timer for 5 minutes",  # free text is no proof
        "turn it off",  # nothing to point at
    ],
)
def test_anything_else_is_left_to_the_network_and_the_guards(text):
    assert commands(parse(text)) == []


def test_it_overrules_a_network_that_is_sure():
    line = "room_off: turn on the [study](room) light"
    assert commands(parse(said(line), line)) == [("room_on", {"room": "study"})]


def test_free_text_that_the_network_passed_over_is_not_lost():
    line = "timer: start a pasta timer for [5](minutes) minutes"
    assert commands(parse(said(line), line)) == [("timer", {"name": "pasta", "minutes": 5})]


def test_free_text_keeps_the_networks_edges():
    line = "timer: start a quick [pasta](name) timer for [5](minutes) minutes"
    assert commands(parse(said(line), line)) == [("timer", {"name": "pasta", "minutes": 5})]


def test_a_replaced_list_is_used():
    assert commands(parse("turn on the kiln", lists={"device": ["kiln"]})) == [("device_on", {"device": "kiln"})]
    assert commands(parse("turn on the fan", lists={"device": ["kiln"]})) == []


def test_every_wording_is_in_the_automaton():
    parser, rng = scripted(schema=SCHEMA), Random(0)
    for _ in range(50):
        draft = from_template(MATERIAL.templates, MATERIAL.lessons[0].sentences[0], rng)
        assert parser.parse(" ".join(w if isinstance(w, str) else "living room" for w in draft)).intent == "room_on"


def test_variants_that_read_one_slot_differently_do_not_pool_their_confidence():
    up, down, in_room = (n for n, variant in enumerate(SCHEMA.variants) if variant.intent == "volume")
    assert SCHEMA.meanings[in_room] == SCHEMA.meanings[up] != SCHEMA.meanings[down]


def test_a_template_with_too_many_orders_is_left_out():
    shuffled = ";".join(f"word{number}" for number in range(20))
    huge, _ = schema(f"intents: {{big: {{sentences: ['({shuffled})']}}, small: {{sentences: [stop]}}}}")
    assert len(huge.templates) < 5 and scripted(schema=huge).parse("stop").intent == "small"


@pytest.mark.parametrize("rest", ["lamps off", "sprinkler thing"])
def test_free_text_that_the_network_cut_short_is_whole(rest):
    later, _ = schema("intents: {later: {sentences: ['after {count} minutes {task}'], slots: {count: number}}}")
    line = f"later: after [5](count) minutes [switch the porch](task) {rest}"
    assert scripted(line, schema=later).parse(said(line)).values["task"] == f"switch the porch {rest}"


def test_a_slot_for_a_command_takes_one_of_the_authors_without_the_network():
    delay = "  later: {sentences: ['{command} in {count} minutes'], slots: {count: number}}\nout_of_scope"
    parser = scripted(schema=schema(ASSISTANT.replace("out_of_scope", delay))[0])
    assert parser.parse("turn on the fan in five minutes").values == {"command": "turn on the fan", "count": 5}
    for text in ("never turn on the fan", "dim the study to 900", "supper is ready"):
        assert not parser.parse(f"{text} in five minutes").commands


@pytest.mark.parametrize(("role", "name"), [("value", "pasta"), ("wording", None)])
def test_words_that_the_heads_take_for_no_value_are_no_free_text(role, name):
    line = "timer: start a pasta timer for [5](minutes) minutes"
    short, _ = schema(ASSISTANT.replace("name: text", "name: {type: text, dictated: false}"))
    parser = scripted(line, schema=short, heads={said(line): {"roles": {"pasta": role}}})
    assert parser.parse(said(line)).values.get("name") == name


def test_the_authors_word_after_a_value_says_which_slot_it_fills():
    sentences = ["wait {minutes} minutes for {name}", "wait {seconds} seconds for {name}"]
    slots = {"minutes": "number", "seconds": "number", "name": "text"}
    waiting, _ = schema(yaml.safe_dump({"intents": {"wait": {"slots": slots, "sentences": sentences}}}))
    line = "wait: wait [90](minutes) seconds for [toast](name)"
    assert scripted(line, schema=waiting).parse(said(line)).values == {"seconds": 90, "name": "toast"}


@pytest.mark.parametrize(
    ("chances", "intent"),
    [("tick 0.8, add 0.19", "add"), ("tick 0.95, add 0.049", "tick"), ("tick 0.7, add 0.1", "tick")],
)
def test_the_authors_sentence_settles_which_of_two_intents_is_meant(chances, intent):
    both = {"add": {"sentences": ["put {item} on the list"]}, "tick": {"sentences": ["put a tick by {item}"]}}
    lists, _ = schema(yaml.safe_dump({"intents": both}))
    line = f"{chances}: put [pears](item) on the list"
    assert scripted(line, schema=lists).parse(said(line)).intent == intent
