"""From sound to commands, as docs/voice.md reports it.

\b
python tools/benchmarks/voice.py test orders BARISTA barista.slu
python tools/benchmarks/voice.py test unbiased BARISTA barista.slu
python tools/benchmarks/voice.py test strays BARISTA
python tools/benchmarks/voice.py test voices
python tools/benchmarks/voice.py test waits BARISTA barista.slu
python tools/benchmarks/voice.py test costs BARISTA barista.slu

BARISTA is a folder with recordings of Picovoice's speech-to-intent benchmark in dev/ and test/, its label.json and its
kitchen.flac. The synthetic voices need: pip install piper-tts
"""

import hashlib
import json
import pickle
import resource
import statistics
import time
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import click
import numpy as np

from slu_data.files import replacing
from slu_sdk import Parser, voice
from slu_sdk.text.words import keys
from slu_sdk.values import digits
from slu_sdk.voice import models, moonshine
from slu_sdk.voice.sound import RATE, Converter
from slu_sdk.voice.speech import FRAME, speech_in
from slu_tools import cases
from slu_tools.cases.playing import commands

VOICES = ("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", "en/en_US/john/medium/en_US-john-medium.onnx")
DECIBELS = (6, 12, 18, 24)
MIXES = ((12, 1), (6, 1), (9, 0.9), (9, 1.1), (12, 0.84), (15, 1.18), (12, 1.05))  # decibels, and speed
CODE = ("bias", "models", "respelling", "search", "sentences")  # that a transcript depends on
SEARCH = [Path(voice.__file__).with_name(f"{name}.py").read_bytes() for name in CODE]
TINY = {"repo_id": "onnx-community/moonshine-tiny-ONNX", "revision": "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"}
CHUNK = round(FRAME * RATE)


class Kept:
    """Sounds and transcripts on disk, so that another bundle with the same sentences is scored in seconds."""

    def __init__(self, split, folder, demo):
        self.split, self.folder, self.demo = split, folder, demo

    def get(self, key, make):
        path = self.folder / hashlib.sha256(repr(key).encode()).hexdigest()[:24]
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())

    def listener(self, parser, **options):
        kept, expected = self, cache(lambda bias: hash_of((SEARCH, bias._names, bias._counts)))

        class Recogniser:
            detector = recogniser().detector

            def transcripts(self, samples, bias, answers):
                key = (expected(bias), hash_of(samples.tobytes()), answers)
                return kept.get(key, lambda: recogniser().transcripts(samples, bias, answers))

        return voice.Listener(parser, Recogniser(), partials=False, **options)

    def unbiased(self, size, sound):
        return self.get((size.__name__, models.PACKAGE, hash_of(sound.tobytes())), lambda: greedy(size(), sound))

    def spoken(self, text, number):
        return self.get((text, number % 2), lambda: synthesised(text, VOICES[number % 2]))

    def demo_cases(self):
        found = cases.read(Path(__file__).with_name("natural") / self.split / "demo.jsonl")
        return [case for case in found if len(case.turns) == 1]


def hash_of(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


@cache
def recogniser():
    return voice.Recogniser(threads=1)


@cache
def speaker(file):
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper_tts import PiperConfig, PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (file, f"{file}.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.set_seed(0)  # Piper draws noise
    session = onnxruntime.InferenceSession(model, options)
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(config).read_text("utf-8"))))


def synthesised(text, file):
    pieces = list(speaker(file).synthesize(text))
    samples = np.concatenate([piece.audio_float_array for piece in pieces])
    return np.pad(Converter(pieces[0].sample_rate)(samples / 2, last=True), RATE // 2)


def orders_of(data, split, decibels, speed=1):
    """Each recording in kitchen noise as Picovoice mixes it, and its command."""
    labels = json.loads((data / "label.json").read_text("utf-8"))
    noise = np.concatenate(list(voice.read(data / "kitchen.flac")))
    for path in sorted((data / split).glob("*.flac")):
        speech, label = np.concatenate(list(voice.read(path))), labels[f"{path.stem}.wav"]
        speech = Converter(round(RATE * speed))(speech, last=True)
        seed = zlib.crc32(path.stem.encode()) + round(100 * speed) % 100
        first = np.random.default_rng(seed).integers(len(noise) - len(speech))
        stretch = noise[first : first + len(speech)]
        mixed = speech + stretch * np.sqrt(loudest(speech) / loudest(stretch) / 10 ** (decibels / 10))
        values = {name: value.strip() for name, value in label["slots"].items()}
        yield (mixed * 0.5 / np.abs(mixed).max()).astype(np.float32), [{"intent": label["intent"], "values": values}]


def loudest(samples):
    """The energy of the loudest stretch of 2,048 samples."""
    return (samples[: len(samples) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max()


def speech_of(sound):
    return speech_in([sound], recogniser().detector())


@cache
def tiny():
    """Moonshine tiny, which stands for somebody else's weak recogniser."""
    from huggingface_hub import hf_hub_download

    paths = [Path(hf_hub_download(filename=name.as_posix(), **TINY)) for name in models.files("")[:3]]
    return moonshine.Moonshine(models.Files(*paths, detector=None), threads=1)


def base():
    return recogniser()._model


def greedy(model, sound):
    speech, tokens = speech_of(sound), (moonshine.START,)
    decoding = moonshine.Decoding(model, speech.samples) if speech.begun else None
    while decoding and tokens[-1] != moonshine.END and len(tokens) < 64:
        tokens += (int(decoding.step([0], [tokens]).argmax()),)
    return model.text(tokens).strip()


def spelled(value):
    """In free text, capitals and punctuation are the recogniser's choice, and so are digits."""
    return [key for key, _, _ in digits(keys(value), "en")] if isinstance(value, str) else value


def plain(found):
    return [(each["intent"], {name: spelled(value) for name, value in each["values"].items()}) for each in found]


def report(kept, name, judged):
    """`judged` has pairs of a result and what should run. Failures are shown for the development split only."""
    counts = Counter()
    for result, expected in judged:
        right = plain(commands(result)) == plain(expected)
        verdict = "right" if right else "wrong" if result.commands else "asks" if result.prompt else "refuses"
        counts[verdict] += 1
        if kept.split == "dev" and not right:
            print(f"  {verdict} ({result.reason}): {result.text!r}, for {[each['values'] for each in expected]}")
    shares = (f"{each} {counts[each] / counts.total():.1%}" for each in ("right", "asks", "refuses", "wrong"))
    print(f"{name}, of {counts.total()}: {', '.join(shares)}", flush=True)


def with_recordings(command):
    return click.argument("data", type=Path)(click.argument("model", type=Path)(click.pass_obj(command)))


@click.group(help=__doc__, chain=True)
@click.option("--cache", "folder", type=Path, default="build/voice", help="Where sounds and transcripts are kept.")
@click.option("--demo", type=Path, help="A bundle of the demo assistant, in place of the one that is shipped.")
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.pass_context
def main(context, split, folder, demo):
    context.obj = Kept(split, folder, demo)


@main.command()
@with_recordings
def orders(kept, data, model):
    """Real people's coffee orders in noise."""
    parser, judged = Parser(model), []
    listener = kept.listener(parser)
    for decibels in DECIBELS:
        judged.append([(listener.parse([sound]), order) for sound, order in orders_of(data, kept.split, decibels)])
        report(kept, f"slu listen at {decibels} dB", judged[-1])
    report(kept, "slu listen, all four", [pair for pairs in judged for pair in pairs])


@main.command()
@with_recordings
def unbiased(kept, data, model):
    """The orders as text, from a recogniser that is told nothing. A hundred are too few to tune on, so dev has more."""
    parser, demo = Parser(model), Parser(kept.demo)
    mixes = MIXES if kept.split == "dev" else MIXES[:1]
    heard = [pair for mix in mixes for pair in orders_of(data, kept.split, *mix)]
    for size in tiny, base:
        texts = [(kept.unbiased(size, sound), order) for sound, order in heard]
        report(kept, f"Moonshine {size.__name__}'s text", [(parser.parse(text), order) for text, order in texts])
        report(kept, "The demo on that text, which must not act", [(demo.parse(text), []) for text, _ in texts])


@main.command()
@click.argument("data", type=Path)
@click.pass_obj
def strays(kept, data):
    """The demo, listening to coffee orders."""
    listener = kept.listener(Parser(kept.demo))
    judged = [(listener.parse([sound]), []) for sound, _ in orders_of(data, kept.split, 12)]
    report(kept, "slu listen with the demo at 12 dB, which must not act", judged)


@main.command()
@click.pass_obj
def voices(kept):
    """The demo's natural commands, spoken by two Piper voices."""
    parser, found = Parser(kept.demo), list(enumerate(kept.demo_cases()))
    listener = kept.listener(parser)
    groups = {
        "Plain commands": [(at, case) for at, case in found if case.kind == "plain"],
        "Sentences on which nothing may run": [(at, case) for at, case in found if not case.commands],
    }
    for name, group in groups.items():
        typed = [(parser.parse(case.turns[0], now=case.now), case.commands) for _, case in group]
        report(kept, f"{name}, typed", typed)
        heard = [(listener.parse([kept.spoken(c.turns[0], at)], now=c.now), c.commands) for at, c in group]
        report(kept, f"{name}, spoken", heard)


@main.command()
@with_recordings
def waits(kept, data, model):
    """The silence that is waited after a command, against the shortest fixed wait that cuts off as few."""
    sounds = [sound for sound, _ in orders_of(data, kept.split, 18)]
    compare_waits("Coffee orders at 18 dB", kept.listener(Parser(model)), sounds)
    compare_waits("The demo's commands, a third with a pause", kept.listener(Parser(kept.demo)), hesitant(kept))


def hesitant(kept):
    """The demo's plain commands. Every third has a pause of 0.3 to 1 second, between any two words."""
    random, sounds = Random(0), []
    for at, case in enumerate(case for case in kept.demo_cases() if case.kind == "plain"):
        words = case.turns[0].split()
        if at % 3 or len(words) < 2:
            sounds.append(kept.spoken(case.turns[0], at))
            continue
        cut, pause = random.randrange(1, len(words)), np.zeros(int(random.uniform(0.3, 1.0) * RATE), np.float32)
        head, tail = kept.spoken(" ".join(words[:cut]) + ",", at), kept.spoken(" ".join(words[cut:]), at)
        sounds.append(np.concatenate([head[: loud_part(head).stop], pause, tail[loud_part(tail).start :]]))
    return sounds


def loud_part(sound):
    loud = np.flatnonzero(np.abs(sound) > 0.01)
    return slice(loud[0], loud[-1])


def compare_waits(name, listener, sounds):
    """An utterance is cut off if it is ended before the last of its speech, as the detector finds that."""
    waited, cut_off, pauses = [], 0, []
    for sound in sounds:
        sound = np.pad(sound, (0, 64 * CHUNK + -len(sound) % CHUNK))
        speech = np.flatnonzero([is_speech for _, is_speech in recogniser().detector().frames(sound)])
        pauses.append(np.diff(speech).max() - 1)
        listener.dialog.reset()
        ended = [at for at, frame in enumerate(sound.reshape(-1, CHUNK)) if listener.feed(frame)]
        if ended and ended[0] > speech[-1]:
            waited.append((ended[0] - speech[-1]) * FRAME)
        else:
            cut_off += 1
    fixed, median = (sorted(pauses)[-1 - cut_off] + 1) * FRAME, statistics.median(waited)
    print(f"{name}: median {median:.2f} s, mean {statistics.mean(waited):.2f} s, {cut_off} of {len(sounds)} cut off")
    print(f"  a fixed wait needs {fixed:.2f} s, so the median is {median / fixed - 1:+.0%}", flush=True)


@main.command()
@with_recordings
def costs(kept, data, model):
    """CPU time and memory, on 20 orders. Run it alone, for the memory's sake."""
    sounds = [sound for (sound, _), _ in zip(orders_of(data, kept.split, 12), range(20), strict=False)]
    began, parser = time.process_time(), Parser(model)
    listeners = {partials: voice.Listener(parser, recogniser(), partials=partials) for partials in (False, True)}
    print(f"Loading: {time.process_time() - began:.1f} s")
    spoken = sum(speech_of(sound).spoken for sound in sounds)
    for partials, listener in listeners.items():
        began = time.process_time()
        for chunk in np.array_split(sound := np.concatenate(sounds), len(sound) // CHUNK):
            listener.feed(chunk)
        print(f"partials={partials}: {(time.process_time() - began) / spoken:.3f} CPU s for a second of speech")
    began = time.process_time()
    listener.feed(np.zeros(60 * RATE, np.float32))
    print(f"Waiting: {(time.process_time() - began) / 60:.4f} CPU s for a second of silence")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
