"""Sound files through the real detector and recogniser, which is downloaded once."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest import mock

import huggingface_hub
import numpy as np
import pytest
import soundfile
import soxr
from click.testing import CliRunner
from scripted import commands, scripted

from slu_sdk import SluError
from slu_sdk.voice import Listener, Recogniser, microphone, models, read
from slu_sdk.voice.respelling import respelled
from slu_tools import listening
from slu_tools.cli import main

SOUNDS = Path(__file__).parents[1] / "sounds"
LINE = "lights_off: switch off the [kitchen](room) lights"
OFF = [("lights_off", {"room": "kitchen"})]


def sound(name):
    return np.concatenate(list(read(SOUNDS / f"{name}.ogg")))


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture(scope="module")
def listener(recogniser):
    return Listener(scripted(LINE), recogniser)


@pytest.fixture
def listen(monkeypatch, recogniser):
    monkeypatch.setattr(listening, "Parser", lambda *_, **options: scripted(LINE))
    monkeypatch.setattr("slu_sdk.voice.Recogniser", lambda *_, **options: recogniser)
    return lambda *arguments: CliRunner().invoke(main, ["listen", *map(str, arguments)])


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [("a b.wav", 44100, 2, "PCM_24"), ("b.flac", 48000, 1, "PCM_16"), ("c.wav", 8000, 1, "ULAW")],
)
def test_any_common_file_is_heard(listener, tmp_path, name, rate, channels, subtype):
    samples = np.zeros((2 * rate, channels))
    said = soxr.resample(sound("lights"), 16000, rate)
    samples = np.concatenate([samples, np.pad(said[:, None], ((0, 0), (channels - 1, 0))), samples])
    soundfile.write(tmp_path / name, samples, rate, subtype)
    assert commands(listener.parse(read(tmp_path / name))) == OFF


def test_a_stream_shows_words_before_it_acts(recogniser):
    listener = Listener(scripted(LINE), recogniser, rate=22050)
    samples = soxr.resample(np.pad(sound("lights"), (8000, 24000)), 16000, 22050)
    pieces = np.array_split((samples * 32767).astype("<i2"), 40)
    *partials, final = [result for piece in pieces for result in listener.feed(piece.tobytes())]
    assert len(partials) > 1 and "switch" in partials[-2].text.lower()
    assert commands(final) == OFF


def test_a_name_given_at_run_time_is_heard(recogniser):
    parser = scripted()
    assert "zorbek" not in recogniser.transcribe(sound("name"), parser).lower()
    named = parser.with_lists({"device": ["Zorbek heater"]}, extend=True)
    assert "zorbek" in recogniser.transcribe(sound("name"), named).lower()


def test_a_clear_word_does_not_become_a_listed_one(recogniser):
    assert "garbage" in recogniser.transcribe(sound("unlisted"), scripted())


def test_silence_noise_and_music_are_not_speech(listener, recogniser):
    seconds = np.arange(8000) / 16000
    notes = [sum(np.sin(2 * np.pi * pitch * k * seconds) / k for k in (1, 2, 3)) for pitch in (262, 330, 392, 523)]
    tune = np.concatenate([0.2 * note * np.exp(-4 * seconds) for note in notes * 2])
    for samples in (np.zeros(0), np.zeros(48000), np.random.default_rng(0).normal(0, 0.2, 48000), tune):
        assert listener.parse([samples.astype(np.float32)]).reason == "no_speech"
        assert recogniser.transcribe(samples, scripted()) == ""


@pytest.mark.parametrize("samples", [[0.0], np.zeros((2, 800)), np.zeros(9, np.uint8), b"odd"])
def test_samples_in_another_form_are_refused(listener, samples):
    with pytest.raises(SluError, match=r"(?i)samples"):
        listener.feed(samples)


def test_samples_that_are_not_numbers_do_not_deafen_it(recogniser):
    listener = Listener(scripted(LINE), recogniser, partials=False)
    listener.feed(np.array([np.nan, np.inf] * 512))
    assert [commands(result) for result in listener.feed(np.pad(sound("lights"), 24000))] == [OFF]


def test_each_file_gives_a_line_and_a_bad_one_stops_no_other(listen, tmp_path):
    for name in ("cut.wav", "cut.flac"):
        soundfile.write(tmp_path / name, sound("lights"), 16000)
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-9000])
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("hello")
    bad = [tmp_path / name for name in ("cut.wav", "cut.flac", "empty.wav", "text.wav", "absent.wav", ".")]
    result = listen("--json", *bad, SOUNDS / "lights.ogg")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["values"] == {"room": "kitchen"}
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == list(map(str, bad))


def test_a_wav_that_was_written_to_a_pipe_is_whole(tmp_path):
    soundfile.write(path := tmp_path / "a.wav", np.zeros(1000), 16000)
    path.write_bytes(path.read_bytes()[:40] + b"\0\0\0\x80" + path.read_bytes()[44:])
    assert sum(map(len, read(path))) == 1000


def test_the_microphone_is_a_dialog_with_only_results_on_standard_output(listen, monkeypatch):
    monkeypatch.setattr("slu_sdk.voice.microphone", lambda device: iter([np.pad(sound("lights"), 24000)]))
    result = listen()
    assert (result.exit_code, result.stdout) == (0, 'ready lights_off(room="kitchen")\n')


def test_the_microphone_hands_over_all_that_has_piled_up(monkeypatch):
    def opened(*settings, callback):
        for level in (0.25, 0.5):
            callback(np.full((1, 1), level, np.float32))
        return mock.MagicMock()

    device = mock.Mock(InputStream=opened, PortAudioError=OSError)
    device.query_devices.return_value = {"default_samplerate": 16000.0}
    monkeypatch.setitem(sys.modules, "sounddevice", device)
    assert next(microphone()).tolist() == [0.25, 0.5]


def test_no_microphone_is_one_line(listen):
    result = listen("--device", "no such microphone")
    assert result.exit_code == 1 and result.stderr.startswith("Error: No microphone") and result.stderr.count("\n") == 1


def test_the_model_is_fetched_only_once(recogniser, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", mock.Mock(side_effect=ConnectionError))
    monkeypatch.setattr(subprocess, "run", mock.Mock(side_effect=AssertionError))
    assert all(path.exists() for path in models.files(None))


@pytest.mark.parametrize(("status", "message"), [(1, "Connect to the internet once"), (0, "not the one that Silero")])
def test_a_detector_that_is_not_to_be_had_leaves_no_file(recogniser, monkeypatch, tmp_path, status, message):
    def pip(command, **options):
        with zipfile.ZipFile(Path(command[-2], "other.whl"), "w") as wheel:
            wheel.writestr("silero_vad/data/silero_vad_16k_sequence.onnx", "something else")
        return subprocess.CompletedProcess(command, status)

    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", tmp_path)
    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(SluError, match=message):
        Recogniser()
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_a_folder_takes_the_place_of_the_downloads(monkeypatch, tmp_path):
    (tmp_path / "onnx").mkdir()
    for fetched, placed in zip(models.files(None), models.files(tmp_path), strict=True):
        placed.symlink_to(fetched)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", mock.Mock(side_effect=AssertionError))
    assert "kitchen" in Recogniser(tmp_path).transcribe(sound("lights"), scripted())


def test_speech_is_found_alike_however_the_sound_is_cut(recogniser):
    def detected(pieces):
        detector = recogniser.detector()
        return [(frame.sum(), is_speech) for piece in pieces for frame, is_speech in detector.frames(piece)]

    samples = np.pad(sound("lights"), 24000)
    assert detected(np.array_split(samples, 300)) == detected([samples])
    assert {is_speech for _, is_speech in detected([samples])} == {False, True}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (" To-morrow at six P. M..", "Tomorrow at six pm."),
        ("the day-to-day list,, ten per cent", "the day-to-day list, ten percent"),
        ("eighty s rock on the B. B. C.", "eighties rock on the BBC"),
    ],
)
def test_old_spellings_become_todays(written, meant):
    assert respelled(written) == meant


def test_no_model_and_no_network_says_what_to_do(monkeypatch):
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", mock.Mock(return_value=None))
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", mock.Mock(side_effect=ConnectionError))
    with pytest.raises(SluError, match="Connect to the internet once"):
        Recogniser()


def test_a_folder_without_the_model_is_named(tmp_path):
    with pytest.raises(SluError, match=r"needs onnx/encoder_model_quantized\.onnx"):
        Recogniser(tmp_path)
