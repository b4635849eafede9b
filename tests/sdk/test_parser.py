"""Properties that hold for any model, tried on the demo."""

import json
import pickle
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu_sdk import Parser, SluError
from slu_sdk.model import bundle
from slu_sdk.text.words import keys

NOW = datetime(2026, 3, 10, 9, tzinfo=UTC)
PARSER = Parser()
WORDS = """turn on off the kitchen cellar lights them and no sorry don't never mind uh Pebble please set a timer for ten
minutes 65% by text Ana add milk to list weather in Oslo tomorrow at 6:45 a.m. move it , . yes é ß - 🙂"""
speech = st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def check(result):
    json.dumps(result.to_dict(), allow_nan=False)
    assert (result.intent is None) == (result.status in ("several", "cancelled", "refused", "unknown"))
    for part in result.parts or [result]:
        assert 0 <= part.confidence <= 1
        assert not part.ready or all(slot.resolved for slot in part.slots)
        assert all(slot.carried or result.text[slot.start : slot.end] == slot.text for slot in part.slots)


@seeded
@given(st.one_of(speech, st.text(), st.text(st.characters(), max_size=10)))
def test_any_text_parses_cleanly(text):
    check(PARSER.parse(text, now=NOW))


@seeded
@given(st.lists(speech, max_size=4))
def test_any_conversation_parses_cleanly_and_can_be_saved(turns):
    dialog = PARSER.dialog()
    for turn in turns:
        restored = PARSER.dialog(state=json.loads(json.dumps(dialog.to_dict())))
        check(result := dialog.parse(turn, now=NOW))
        assert restored.parse(turn, now=NOW) == result


@seeded
@given(st.lists(st.tuples(st.sampled_from(["push", "update", "revise"]), speech, st.integers(0, 40)), max_size=6))
def test_a_stream_equals_parse(moves):
    stream, text = PARSER.stream(now=NOW), ""
    for move, words, kept in moves:
        partial = stream.push(words) if move == "push" else stream.update(text[: kept * (move == "revise")] + words)
        assert partial.status == "partial" and not partial.commands
        text = partial.text
    assert stream.finish() == PARSER.parse(text, now=NOW)


@seeded
@given(st.lists(st.tuples(st.integers(0, 30), st.text("ab1 -.,:*'%", max_size=12)), max_size=8))
def test_revisions_leave_the_words_of_the_whole_text(revisions):
    stream, text = PARSER.stream(), ""
    for kept, more in revisions:
        stream.update(text := text[:kept] + more)
        assert stream._words == PARSER.schema.split(text)


def test_a_revision_costs_only_the_changed_words():
    parser, steps = Parser(), []
    graphs = parser._pipeline.network.graphs
    step = graphs["step"]
    graphs["step"] = lambda *inputs: steps.append(1) or step(*inputs)
    stream = parser.stream()
    stream.update("turn on the kitten")
    stream.update("Turn on the kitchen lights")
    assert len(steps) == 4 + 2
    assert stream.finish().values == {"room": "kitchen"}


def test_a_partial_result_keeps_its_own_words():
    stream = PARSER.stream()
    partial = stream.update("turn on the lights in the kitchen")
    stream.update("set a timer")
    assert (partial.intent, partial.values) == ("lights_on", {"room": "kitchen"})


@pytest.mark.parametrize("text", ["", "  ", "?!"])
def test_empty_text_has_no_intent(text):
    assert Parser(threshold=0).parse(text).intent is None


@pytest.mark.parametrize("text", ["turn on the lights " * 70, "turn on the lights" + "!" * 10**6])
def test_an_overlong_utterance_is_refused_not_cut(text):
    result = PARSER.parse(text)
    assert result.status == "unknown" and "too long" in result.prompt


def test_threads_share_a_parser():
    texts = [f"set a timer for {n} minutes and turn off the garage lights" for n in range(2, 60)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(PARSER.parse, texts * 4)) == [PARSER.parse(text) for text in texts] * 4


def test_a_result_can_be_pickled():
    result = PARSER.parse("set a timer for ten minutes")
    assert pickle.loads(pickle.dumps(result)) == result


def test_misuse_is_named():
    with pytest.raises(SluError, match="time zone"):
        PARSER.parse("hi", now=datetime(2026, 1, 1))
    with pytest.raises(SluError, match="must be a str"):
        PARSER.parse(None)
    with pytest.raises(SluError, match="from 0 to 1"):
        Parser(threshold=60)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Parser(b"PK"), "path of a .slu file"),
        (lambda: Parser(threshold="0.5"), "from 0 to 1, not '0.5'"),
        (lambda: Parser(threads="2"), "whole number, not '2'"),
        (lambda: PARSER.dialog(timeout="5"), "number of seconds"),
        (lambda: PARSER.dialog().parse("hi", system_action=3), "Unknown system action 3"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(SluError, match=message):
        call()


def test_words():
    assert keys("Don’t,set 6:45 A.M. to -3.5° (Heater-2), 1,000%...") == (
        *("don't", "set", "6:45", "am", "to", "-3.5", "°", "heater", "2", "1,000", "%"),
    )


def repacked(path, name, change):
    with zipfile.ZipFile(bundle.demo()) as old, zipfile.ZipFile(path, "w") as new:
        new.comment = old.comment
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: None, "no such bundle"),
        (lambda path: path.mkdir(), "a folder"),
        (lambda path: path.write_bytes(bundle.demo().read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes((b := bundle.demo().read_bytes())[: 10**6] + b"xx" + b[10**6 + 2 :]), "damaged"),
        (lambda path: repacked(path, "schema.json", lambda b: b.replace(b"lights_on", b"lights_no")), "altered"),
        (lambda path: repacked(path, "manifest.json", lambda b: b.replace(b'"tiny"', b'"base"')), "altered"),
        (
            lambda path: repacked(path, "manifest.json", lambda b: re.sub(rb'version": \d', b'version": 3', b)),
            "version 3.*up to 2",
        ),
    ],
)
def test_a_bad_bundle_is_named(tmp_path, damage, message):
    damage(tmp_path / "home.slu")
    with pytest.raises(SluError, match=f"home.slu: .*{message}"):
        Parser(tmp_path / "home.slu")


@pytest.mark.parametrize(
    ("turns", "intent", "some"),
    [
        (["how's the weather in Bergen today", "and for the weekend?"], "get_weather", {"place": "Bergen"}),
        (["move my meeting", "from 2 pm to 4 pm"], "move_event", {"end": NOW.replace(hour=16)}),
        (["add a meeting", "from 2 pm to 4 pm"], "add_event", {"start": NOW.replace(hour=14)}),
        (["text Noor", "Noor good luck today"], "send_message", {"contact": "Noor", "message": "Noor good luck today"}),
    ],
)
def test_the_demo_uses_its_context(turns, intent, some):
    dialog = PARSER.dialog()
    result = [dialog.parse(turn, now=NOW) for turn in turns][-1]
    assert result.ready and result.intent == intent and some.items() <= result.values.items()
