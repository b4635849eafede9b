"""When an utterance ends and what is done with it, with a stand-in for the recogniser and for the detector."""

import tracemalloc
from itertools import repeat
from types import SimpleNamespace

import numpy as np
import pytest
from scripted import commands, scripted

from slu_sdk import SluError, Stream
from slu_sdk.voice import LONGEST, Listener, speech
from slu_sdk.voice.listener import LONG_WAIT, SHORT_WAIT
from slu_sdk.voice.search import Transcript
from slu_sdk.voice.sentences import REPLY, VALUE

LINES = (
    "lights_on: switch on the [study](room) lights",
    "lights_off: switch off the [study](room) lights",
    "lights_on: don't switch on the [study](room) lights",
    "unlock: unlock the [front door](device)",
    "start_timer: timer for",
    "start_timer: timer for [an hour](duration)",
    "set_brightness: dim the [study](room)",
    "lights_on: switch on the [stable](room) lights",
    "add_item: add [two figs](item) to the list",
    "add_item: add [2 figs](item) to the list",
)
ON = [("lights_on", {"room": "study"})]


def any_sound_is_speech(outputs, given):
    return (given["input"][:, -512] != 0).astype(float), given["h"], given["c"]


class Says:
    """Each pause gets the next of these: a text, or texts with their scores, or with their sounds and scores."""

    def __init__(self, *texts):
        self.texts, self.answers, self.drafts = list(texts), [], 0

    def detector(self):
        return speech.Detector(SimpleNamespace(run=any_sound_is_speech))

    def transcripts(self, samples, bias, answers):
        self.answers.append(answers)
        said = self.texts.pop(0)
        scores = {said: 0} if isinstance(said, str) else said
        pairs = {text: score if isinstance(score, tuple) else (score, score) for text, score in scores.items()}
        return [Transcript(text, *pair, ()) for text, pair in pairs.items()]

    def draft(self, samples, bias, settled):
        self.drafts += 1
        return [Transcript("switch on", 0, 0, ())]


def listening(*texts, **options):
    return Listener(scripted(*LINES), Says(*texts), **{"partials": False} | options)


def talk(seconds=1.0):
    return np.full(int(seconds * 16000), 0.1, np.float32)


def quiet(seconds=LONG_WAIT + 0.1):
    return np.zeros(int(seconds * 16000), np.float32)


def turn(listener):
    return listener.feed(np.concatenate([talk(), quiet()]))


def test_the_wait_is_short_only_after_a_whole_command(monkeypatch):
    def update(stream, text):
        partial = real(stream, text)
        partial.complete = text.endswith("hour")
        return partial

    real = Stream.update
    monkeypatch.setattr(Stream, "update", update)
    listener = listening("timer for", "timer for an hour")
    assert listener.feed(np.concatenate([talk(), quiet(LONG_WAIT - 0.1), talk(), quiet(SHORT_WAIT - 0.1)])) == []
    (result,) = listener.feed(quiet(0.2))
    assert (result.status, result.to_dict()["values"]) == ("ready", {"duration": 3600})


def test_partial_results_come_while_speaking_and_never_run():
    listener = listening("switch on the study lights", partials=True)
    results = [result for piece in (talk(0.7), talk(0.7), quiet()) for result in listener.feed(piece)]
    assert [result.status for result in results] == ["partial"] * 3 + ["ready"]
    assert [commands(result) for result in results] == [[], [], [], ON]


def test_a_caller_that_has_fallen_behind_gets_one_partial_result():
    recogniser = Says()
    assert len(Listener(scripted(*LINES), recogniser).feed(talk(5))) == recogniser.drafts == 1


def test_the_recogniser_is_told_what_would_answer_the_open_question():
    recogniser = Says("dim the study", "ten percent", "switch on the study lights")
    listener = Listener(scripted(*LINES), recogniser, partials=False)
    assert [turn(listener)[0].status for _ in range(3)] == ["missing", "ready", "ready"]
    assert recogniser.answers == [[], [REPLY, VALUE], []]


@pytest.mark.parametrize(
    "rival", ["switch off the study lights", "don't switch on the study lights", "unlock the front door"]
)
def test_a_close_rival_that_means_something_else_is_asked_about(rival):
    listener = listening({"switch on the study lights": 0, rival: -1}, "yes")
    assert [(result.status, commands(result)) for result in turn(listener)] == [("confirm", [])]
    assert commands(turn(listener)[0]) == ON


@pytest.mark.parametrize(
    "heard",
    [
        {"switch on the study lights": 0, "switch off the study lights": -6},
        {"switch on the study lights": 0, "which on the steady likes": -1},
        {"add two figs to the list": 0, "Add 2 figs to the list.": -1},
    ],
)
def test_a_far_or_harmless_rival_changes_nothing(heard):
    assert turn(listening(heard))[0].ready


@pytest.mark.parametrize(
    ("clearest", "sound", "status"),
    [
        ("switch on the stable lights", -1, "confirm"),
        ("switch on the stable lights", -4, "ready"),
        ("which on the steady likes", -1, "ready"),
    ],
)
def test_an_unlisted_name_that_was_much_clearer_is_asked_about(clearest, sound, status):
    heard = {"switch on the study lights": (-8, 0), clearest: (sound, -9)}
    assert turn(listening(heard))[0].status == status


@pytest.mark.parametrize(
    ("wake", "text", "expected"),
    [
        (True, "Pebble, switch on the study lights", [ON]),
        (True, "Hey, pebble. Switch on the study lights", [ON]),
        (True, "switch on the study lights", []),
        (True, "switch on the study lights, Pebble", []),
        (True, "Pebbles switch on the study lights", []),
        (["good house"], "Good house, switch on the study lights", [ON]),
        (["good house"], "Pebble, switch on the study lights", []),
    ],
)
def test_an_utterance_must_open_with_the_wake_word(wake, text, expected):
    assert list(map(commands, turn(listening(text, wake=wake)))) == expected
    assert [commands(listening(text, wake=wake).parse([talk()]))] == (expected or [[]])


@pytest.mark.parametrize(
    ("first", "then"), [("Pebble.", "switch on the study lights"), ("Pebble, dim the study", "ten percent")]
)
@pytest.mark.parametrize("pause", [2, 12])
def test_what_follows_a_question_or_a_bare_wake_word_needs_none_for_a_while(first, then, pause):
    listener = listening(first, then, "switch on the study lights", wake=True)
    turn(listener)
    listener.feed(quiet(pause))
    assert [result.status for result in turn(listener)] == (["ready"] if pause == 2 else [])
    assert turn(listener) == []


def test_a_wake_word_must_have_a_word():
    with pytest.raises(SluError, match="no wake word"):
        listening(wake=["?"])


def test_knocks_are_not_speech_however_many():
    knocks = np.concatenate([talk(0.064), quiet(0.64)] * 50)
    listener = listening()
    assert listener.feed(knocks) == listener.flush() == []
    assert listener.parse([knocks]).reason == "no_speech"


def test_the_end_of_the_sound_ends_the_utterance():
    listener = listening("switch on the study lights")
    assert listener.feed(talk()) == []
    assert [commands(result) for result in listener.flush() + listener.flush()] == [ON]


def test_long_speech_is_refused_and_the_next_command_is_heard():
    listener = listening("switch on the study lights")
    (refused,) = listener.feed(np.concatenate([talk(LONGEST + 1), quiet()]))
    assert (refused.status, refused.reason) == ("unknown", "too_long")
    assert commands(turn(listener)[0]) == ON
    assert listener.parse(repeat(talk())).reason == "too_long"  # a file with no end is not read to it


@pytest.mark.parametrize("sound", [talk, quiet])
def test_memory_stays_flat(sound):
    listener, piece = listening(), sound(LONGEST + 1)
    tracemalloc.start()
    listener.feed(piece)
    before = tracemalloc.get_traced_memory()[0]
    listener.feed(piece)
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < piece.nbytes / 10
