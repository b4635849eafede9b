"""The REPL's :test, :why and :teach, on fixed scores."""

import pytest
from scripted import ASSISTANT, commands, schema_for, scripted

from slu_sdk import SluError
from slu_tools import cases
from slu_tools.repl.saving import save
from slu_tools.repl.session import Session

SCRIPT = (
    "lights_on: switch on the [study](room) lights",
    "+lights_on: and the [garage](room)",
    "start_timer: start a timer",
    "set_alarm: wake me [in an hour](time)",
    "unlock: unlock the [back door](device)",
)
STUDY = {"intent": "lights_on", "values": {"room": "study"}}


def talk(path, *lines):
    """The session, and the replies to its last : command."""
    session, replies = Session(scripted(*SCRIPT), cases=path), []
    for line in lines:
        if line.startswith(":"):
            replies = session.command(line)
        else:
            session.hear(line)
    return session, replies


@pytest.mark.parametrize(
    ("lines", "kept", "intents"),
    [
        (["wake me in an hour", "switch on the study lights"], 1, ["lights_on"]),
        (["switch on the study lights", "wake me in an hour"], 1, ["set_alarm"]),
        (["switch on the study lights", "start a timer", "five minutes"], 2, ["start_timer"]),
        (["unlock the back door", "no"], 2, []),
        (["switch on the study lights", "what a day"], 1, []),
        (["start a timer", ":reset", "five minutes"], 1, []),
    ],
)
def test_a_saved_case_has_the_turns_that_it_needs_and_passes(tmp_path, lines, kept, intents):
    talk(tmp_path / "cases.jsonl", *lines, ":test")
    (outcome,) = cases.play(scripted(*SCRIPT), cases.read(tmp_path / "cases.jsonl"))
    assert outcome.case.turns == lines[-kept:]
    assert [command["intent"] for command in outcome.case.commands] == intents
    assert outcome.verdict == "right"


def test_a_miss_is_saved_with_what_was_meant(tmp_path):
    path = tmp_path / "my cases.jsonl"
    path.write_bytes(b'{"turns": ["mine"]}\r\n{"turns": ["too"]}')
    first = f':test "{path}" lights_on {{"room": "study"}}'
    talk(tmp_path / "unused.jsonl", "brighten my desk", first, "switch on the study lights", ":test out_of_scope")
    assert [case.commands for case in cases.read(path)] == [[], [], [STUDY], []]
    assert path.read_bytes().startswith(b'{"turns": ["mine"]}\r\n{"turns": ["too"]}\r\n{"turns": ["brighten')


@pytest.mark.parametrize(
    ("text", "lines", "message"),
    [
        ("", [":test"], "nothing to save"),
        ("", ["hm", ":test light_on"], "Did you mean 'lights_on'"),
        ("", ["hm", ":test lights_on room=study"], "not a JSON object"),
        ('{"turns": ["hm"]}', ["hm", ":test"], "cases.jsonl:1: has these turns already"),
        ("intents: {}", ["hm", ":test"], "not valid JSON"),
    ],
)
def test_a_case_that_is_refused_leaves_the_file_alone(tmp_path, text, lines, message):
    (tmp_path / "cases.jsonl").write_text(text)
    with pytest.raises(SluError, match=message):
        talk(tmp_path / "cases.jsonl", *lines)
    assert (tmp_path / "cases.jsonl").read_text() == text


@pytest.fixture
def session(tmp_path):
    (tmp_path / "home.yaml").write_text(ASSISTANT, "utf-8")
    return Session(scripted(*SCRIPT), tmp_path / "home.yaml", tmp_path / "cases.jsonl")


def test_what_is_taught_holds_at_once_and_the_dialog_goes_on_from_it(session, tmp_path):
    assert not session.hear("Flood the study with light!").commands
    assert session.command(":teach lights_on")[-1] == 'Now: ready lights_on(room="study")'
    session.command(":test")
    assert cases.read(tmp_path / "cases.jsonl")[0].commands == [STUDY]
    assert commands(session.hear("and the garage")) == [("lights_on", {"room": "garage"})]
    assert commands(session.hear("flood the study with light")) == [("lights_on", {"room": "study"})]
    assert not session.hear("flood the study").commands


def test_a_wrong_action_is_untaught_at_once(session):
    assert session.hear("switch on the study lights").commands
    session.command(":teach out_of_scope")
    assert not session.hear("switch on the study lights").commands


def test_a_new_synonym_holds_at_once(session):
    session.command(":teach lights_on light my [office](room:study)")
    assert commands(session.hear("light my office")) == [("lights_on", {"room": "study"})]


def test_a_taught_sentence_is_still_confirmed(session):
    session.command(":teach unlock let me in at the [back door](device)")
    assert session.hear("let me in at the back door").status == "confirm"


def test_an_intent_that_the_model_lacks_waits_for_the_build(session, tmp_path):
    text = ASSISTANT.replace("intents:", "intents:\n  sing: {examples: [sing]}")
    (tmp_path / "home.yaml").write_text(text, "utf-8")
    assert "slu build" in session.command(":teach sing hum a tune")[-1]
    assert not session.hear("hum a tune").commands
    session.command(":teach lights_off darkness please")
    assert commands(session.hear("darkness please")) == [("lights_off", {})]


def test_why_gives_the_reason_its_words_and_the_ranking():
    session = Session(scripted("lights_on: never switch on the [study](room) lights"))
    session.hear("never switch on the study lights")
    first, *rest = session.command(":why")
    assert first == "refused (negated)"
    assert "  negated: 'never'" in rest
    assert any(line.startswith("  ranking: lights_on 100%") for line in rest)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ('{"count": 5}', r'Write {"items": \[{"count": 5}\]}'),
        ('{"items": {"count": 5}}', "a list of objects"),
        ('{"itmes": []}', "Did you mean 'items'"),
    ],
)
def test_a_case_that_could_never_pass_is_not_saved(tmp_path, values, message):
    order = {"slots": {"count": "number"}, "groups": {"items": ["count", "product"]}}
    parser = scripted(schema=schema_for(order=order | {"examples": ["order [two](count) [figs](product)"]}))
    path, heard = tmp_path / "cases.jsonl", [parser.parse("five please")]
    with pytest.raises(SluError, match=message):
        save(path, parser, heard, "order", values)
    assert not path.exists()
    assert "Added" in save(path, parser, heard, "order", '{"items": [{"count": 5}]}')
