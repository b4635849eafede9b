import copy
import json
import re
from importlib import resources
from pathlib import Path
from random import Random

import jsonschema
import pytest
import yaml

from slu_data import assistant_file, sources
from slu_data.assistant import Annotation, Example
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry, SlotSpec, Variant

MANUAL = (Path(__file__).parents[2] / "docs" / "assistant-file.md").read_text(encoding="utf-8")
BOAT, _, STORES, MESSAGES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
HOME = """\
language: en
wake_words: [pebble]
lists:
  room: [kitchen, study, {porch: [veranda]}]
  device:
    - {value: front door, synonyms: [main door], tags: {domain: lock}}
rules:
  set: "(set|dim|turn)"
intents:
  set_brightness:
    slots:
      room: room
      level: {type: percent, ask: "How bright?"}
    fixed: {domain: light}
    sentences:
      - "<set> [the] {room} [light[s]] to {level}"
    examples:
      - keep the [kitchen](room) softer, say [30%](level)
    follow_ups:
      - "same for the {room}"
  set_lock:
    slots:
      device: {type: device, only: {domain: lock}}
    variants:
      - {fixed: {locked: true}, sentences: ["lock [the] {device}"]}
      - {fixed: {locked: false}, sentences: ["unlock [the] {device}"], confirm: "Unlock the {device}?"}
out_of_scope:
  - how deep is the Baltic Sea
"""
SCHEMA = json.loads(resources.files("slu_data").joinpath("assistant.schema.json").read_text())


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.yaml").write_bytes(text.encode())
        return sources.read(tmp_path / "a.yaml")

    return read


def slots_of(source):
    return source.assistant.lessons[0].variant.slots


def test_a_whole_assistant(read):
    source = read(HOME)
    brightness, lock, unlock = source.assistant.lessons
    assert not source.corpus and not source.notes
    assert source.assistant.lists["room"] == [Entry("kitchen"), Entry("study"), Entry("porch", ("veranda",))]
    assert brightness.variant.slots["level"] == SlotSpec(("percent",), required=True, ask="How bright?")
    assert brightness.examples[0].spans == (Annotation("room", 9, 16), Annotation("level", 29, 32))
    device = {"device": SlotSpec(("device",), only={"domain": ("lock",)})}
    assert lock.variant == Variant("set_lock", device, {"locked": True})
    assert unlock.variant == Variant("set_lock", device, {"locked": False}, "Unlock the {device}?")
    assert source == assistant_file.from_data(yaml.safe_load(HOME), "data")
    assert source == read("\ufeff" + HOME.replace("\n", " \r\n\r\n"))


def test_system_turns_become_the_next_turns_actions(read):
    ((first, second),) = read(MESSAGES).assistant.dialogs
    assert first == Example("text ada", "send_message", (Annotation("contact", 5, 8),))
    assert second.actions == ("SayWhat",)


def test_the_schema_and_the_manual_cover_the_keys():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    for text in (HOME, BOAT, STORES, MESSAGES):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"intents": {"a": {"exmples": ["b"]}}}, SCHEMA)
    keys = {key for part in (SCHEMA, *SCHEMA["definitions"].values()) for key in part.get("properties", ())}
    assert not {key for key in keys if not re.search(f"`{key}[`:]", MANUAL)}


def test_words_stay_words_and_values_are_typed(read):
    assistant = read("""
words: {yes: [on, ok]}
lists:
  state: [on, {no: [off, 0]}, 12:30, 007, {value: 50, synonyms: half}, {value: a.b, synonyms: [b], spoken: no}]
  later: []
intents:
  off: {examples: [off, 911], fixed: {state: off, dim: 0.50, code: '7', all: true}}
""").assistant
    assert assistant.lists["later"] == []
    assert assistant.lists["state"] == [
        Entry("on"),
        Entry("no", ("off", "0")),
        Entry("12:30"),
        Entry("007"),
        Entry(50, ("half",)),
        Entry("a.b", ("b",), spoken=False),
    ]
    assert assistant.words == {"yes": ["on", "ok"]}
    assert assistant.lessons[0].examples == [Example("off", "off"), Example("911", "off")]
    assert assistant.lessons[0].variant.fixed == {"state": "off", "dim": 0.5, "code": "7", "all": True}


def test_undeclared_slots(read):
    source = read("""
lists: {room: [den], names: [dim]}
intents:
  a:
    sentences: ["{duration} {romo}", "{names:level}", "{0..10:level}", "{5..100:level}"]
    examples: ["[den](room) and [den](room) [hi](message)"]
""")
    assert slots_of(source) == {
        "duration": SlotSpec(("duration",)),
        "romo": SlotSpec(),
        "level": SlotSpec(("names", "number"), min=0, max=100),
        "room": SlotSpec(("room",), repeat=True),
        "message": SlotSpec(),
    }
    (note,) = source.notes
    assert re.search("a.yaml:5: slot 'romo' .* Did you mean 'room'", note)


def test_templates_add_to_a_declared_slot(read):
    slots = slots_of(
        read("""
lists: {names: [dim]}
intents:
  a:
    slots: {level: {type: percent, max: 80}, song: text}
    sentences: ["{0..100:level}", "{names:level} {names:song}"]
""")
    )
    assert slots == {"level": SlotSpec(("percent", "names"), min=0, max=80), "song": SlotSpec(("names", "text"))}


def test_variants_inherit_settings_but_not_sentences(read):
    own, variant = read("""
intents:
  a:
    slots: {n: {type: number, ask: "How many?", carry: false}}
    fixed: {x: 1, y: 1}
    confirm: Sure?
    follow_ups: ["and {n}"]
    examples: [one]
    variants:
      - {slots: {n: {max: 5}}, fixed: {y: 2}, confirm: false, follow_ups: [again], examples: [two]}
""").assistant.lessons
    assert (own.variant.confirm, own.variant.slots["n"].max) == ("Sure?", None)
    slot = SlotSpec(("number",), required=True, ask="How many?", max=5, carry=False)
    assert variant.variant == Variant("a", {"n": slot}, {"x": 1, "y": 2})
    assert (variant.follow_ups, variant.examples) == (["and {n}", "again"], [Example("two", "a")])


def test_marked_values_become_synonyms(read):
    source = read("""
lists: {room: [Porch]}
intents:
  a: {examples: ["[veranda](room:porch)", "[snug](room:den)", "[x](other:y)"]}
""")
    assert source.assistant.lists["room"] == [Entry("Porch", ("veranda",)), Entry("den", ("snug",))]
    assert "'y' is not used" in source.notes[0]


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ('examples: ["in {room}"]', "Templates go in 'sentences'"),
        ('sentences: ["wait [a day](duration)"]', "Move it to 'examples'"),
        ('slots: {n: number}, sentences: ["{n} and {n}"]', "repeat: true"),
    ],
)
def test_likely_mistakes_are_noted(read, body, note):
    assert note in read(f"intents: {{a: {{{body}}}}}").notes[0]


def test_an_only_that_nothing_passes_is_noted(read):
    (note,) = read(HOME.replace("only: {domain: lock}", "only: {domain: [lokc, gate]}")).notes
    assert re.search(":23: .* Did you mean 'lock'", note)


def test_a_folder_is_one_assistant(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "home.yaml").write_text(HOME)
    (tmp_path / "more" / "messages.YML").write_text(MESSAGES)
    (tmp_path / "empty.yaml").write_text("# nothing yet\n")
    (tmp_path / ".hidden.yaml").write_text("[")
    assert len(sources.read(tmp_path).assistant.lessons) == 4
    (tmp_path / "z.yaml").write_text(MESSAGES)
    with pytest.raises(SourceError, match=r"z.yaml:2: 'send_message' is a duplicate of .*messages.YML:2"):
        sources.read(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("intents:", "Intents:", ":9: unknown key 'Intents' .* Did you mean 'intents'"),
        ("    sentences:", "    sentenses:", ":15: .* Did you mean 'sentences'"),
        ("synonyms:", "synonym:", ":6: .* Did you mean 'synonyms'"),
        ("room: room", "room: rooms", ":12: .* Did you mean 'room'"),
        ("[the] {room} [light", "{roms:room} [light", ":16: .* Did you mean 'room'"),
        ("<set>", "<sett>", ":16: .* Did you mean 'set'"),
        ("|turn)", "|turn", ":8: .*unbalanced"),
        ("|turn)", "|<set>)", ":8: .*uses itself"),
        ("[light[s]]", "[light[s]", ":16: .*unbalanced"),
        ("to {level}", "to {0..:level}", ":16: .*slot 'level' lacks a number for its 'max'"),
        ("type: percent", "type: percent, min: 0, max: ", ":13: 'max' of slot 'level' is empty"),
        ("type: percent", "type: percent, min: 9, max: 1", ":13: slot 'level' has its 'min' 9 above its 'max' 1"),
        ("type: percent", "type: percent, max: lots", ":13: 'max' of slot 'level' is 'lots'"),
        ("type: percent", "max: 5", ":13: .* is no number"),
        ("type: percent", "type: temperature, unit: miles", ":13: .* C or F or K"),
        ("type: percent", "type: percent, repeat: maybe", ":13: .* true or false"),
        ("type: percent", "type: percent, prefer: morning", ":13: .* is no time"),
        ("type: percent", "type: datetime, prefer: evenings", ":13: .* Did you mean 'evening'"),
        ("type: percent", "type: datetime, prefer: am", ":13: .* one of: morning, evening, next"),
        ("type: percent", "type: percent, dictated: true", ":13: .* is no free text"),
        ("fixed: {domain: light}", "groups: {all: [room, levle]}", ":14: .* Did you mean 'level'"),
        ("fixed: {domain: light}", "groups: {a: [room, level], b: [room]}", ":14: slot 'room' is in .*'a'.*'b'"),
        ("fixed: {domain: light}", "groups: {room: [room, level]}", ":14: .* Rename the group"),
        ("fixed: {domain: light}", "groups: {all: }", ":14: .* names no slots"),
        ("fixed: {domain: light}", "groups: [room, level]", ":14: .* 'name: value' lines"),
        ("fixed: {domain: light}", "one_of: [room, colour]", ":14: .* 'colour', which is no slot .* Declare it"),
        ("fixed: {domain: light}", "one_of: room, level", ":14: .* reads as one name"),
        ("fixed: {domain: light}", "one_of: []", ":14: .* names no slots"),
        ("type: device", "type: text", ":23: .*'only'"),
        ("set_lock:", "set_brightness:", ":21: 'set_brightness' is a duplicate"),
        ('"same for the {room}"', "{room}", ":20: .* in quotes"),
        ('"same for the {room}"', "[too]", ":20: .* in quotes"),
        ("softer, say", "softer: say", ":18: .* in quotes"),
        ("(room)", "(room", ":18: the example"),
        ('sentences: ["lock [the] {device}"]', "sentences: []", ":25: a variant of 'set_lock' has no"),
        ("Unlock the {device}", "Unlock the {devise}", ":26: .* Did you mean 'device'"),
        ('"Unlock the {device}?"', "true", ":26: .* the question to ask"),
        ("[kitchen, study, {porch: [veranda]}]", "kitchen, study", ":4: list 'room' must be a list"),
        ("[pebble]", "pebble, rock", ":2: .* reads as one name"),
        ("- how deep", "-how deep", ":28: .* a hyphen and a space"),
        ("- how deep", "hello\n  how deep", ":28: .* a hyphen and a space"),
        ("language: en", "language: English", ":1: .* not a language code"),
        ("out_of_scope:", "dialogs: [[{user: a, intent: set_lok}]]\nout_of_scope:", ":27: .* mean 'set_lock'"),
        ("out_of_scope:", "out_of_scope: |\n  - one", ":27: .* Remove the '\\|'"),
        (HOME, "# nothing yet", ": has no intents"),
    ],
    ids=lambda value: value[:24],
)
def test_faults_give_the_line_and_the_remedy(read, old, new, message):
    assert old in HOME
    with pytest.raises(SourceError, match=f"a.yaml{message}"):
        read(HOME.replace(old, new))


@pytest.mark.parametrize(
    "blank",
    [
        "confirm: ",
        "one_of: ",
        "groups: ",
        "variants: [{examples: [b], confirm: }]",
        *(f"slots: {{n: {{{key}: }}}}" for key in SCHEMA["definitions"]["slot"]["properties"]),
    ],
)
def test_a_blank_setting_is_refused(read, blank):
    text = f"intents:\n  a:\n    examples: [a]\n    {blank}\n"
    with pytest.raises(SourceError, match=r"a.yaml:4: '\w+' of .* is empty"):
        read(text)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)


def test_a_section_may_be_blank_but_not_the_language(read):
    text = "lists:\nout_of_scope:\nintents: {a: {examples: [a], sentences: , fixed: , slots: {number: }}}\n"
    assert slots_of(read(text)) == {"number": SlotSpec(("number",))}
    with pytest.raises(SourceError, match=r"a.yaml:4: 'language' of the assistant is empty"):
        read(text + "language:")


def test_slots_that_belong_together(read):
    source = read(STORES)
    order, pump = (lesson.variant for lesson in source.assistant.lessons)
    assert not source.notes
    assert order.groups == {"stores": ("count", "item")}
    assert order.slots["count"].repeat and order.slots["item"].required
    assert pump.one_of == ("minutes", "litres")
    assert pump.slots["minutes"] == SlotSpec(("number",), ask="For how long?")


def test_a_time_may_stand_in_pieces_and_lean_to_a_half_of_the_day(read):
    source = read("""
intents:
  a:
    slots: {when: {type: schedule, prefer: Morning}, note: {dictated: no}, body: {dictated: yes}}
    examples: ["[on fridays](when) ring the bell at [six](when)"]
""")
    assert not source.notes
    assert slots_of(source) == {
        "when": SlotSpec(("schedule",), prefer="morning"),
        "note": SlotSpec(dictated=False),
        "body": SlotSpec(dictated=True),
    }


def test_any_value_anywhere_is_read_or_refused():
    def holes(node):
        for key in range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ():
            yield node, key
            yield from holes(node[key])

    rng, refused = Random(0), 0
    junk = [None, True, 5, "", "a\nb", "[", [], {}, [[]], [None], {"a": {"b": []}}, [{"a": 1}], {1: 2}]
    originals = [yaml.safe_load(text) for text in (HOME, BOAT, STORES, MESSAGES)]
    for _ in range(500):
        data = copy.deepcopy(rng.choice(originals))
        node, key = rng.choice(list(holes(data)))
        node[key] = rng.choice(junk)
        try:
            assistant_file.from_data(data, "data")
        except SourceError as error:
            assert re.fullmatch("data: .*", str(error))
            refused += 1
    assert 200 < refused < 500


def test_a_type_that_the_language_lacks(read):
    with pytest.raises(SourceError, match=r"a.yaml:2: slot 'datetime' .* the language 'zu' lacks"):
        read("language: zu\nintents: {a: {sentences: ['{datetime}']}}")


def test_a_mark_that_is_nearly_a_declared_slot_gets_a_note(tmp_path):
    path = tmp_path / "boats.yaml"
    path.write_text(
        "intents:\n  moor:\n    slots: {berth: number, heat: {type: temperature, unit: kelvin}}\n    examples:\n"
        "      - moor at [six](breth)\n      - moor [Ada](boat) at [two](berth) or [ten](berths)\n"
    )
    source = sources.read(path)
    assert [note for note in source.notes if "not declared" in note] == [
        f"{path}:5: slot 'breth' is not declared, so it is free text. Did you mean 'berth'?"
    ]
    assert source.assistant.lessons[0].variant.slots["heat"].unit == "K"
