"""`slu bench`."""

import json
import platform
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import Any

import click
import numpy as np

from slu_sdk import Parser, SluError
from slu_sdk.model import bundle, runtimes
from slu_tools.terminal import model_option, printable

# None is a template of the demo's, which would skip the network.
_SENTENCES = (
    "lights on right this instant",
    "get a timer counting ten minutes",
    "ease the kitchen lights toward thirty percent",
    "what sort of weather has Oslo got tomorrow morning",
    "see that I am up at half past six on Monday morning",
    "could you maybe flip off those lights over in the living room",
    "give me a nudge to call the dentist tomorrow at nine in the morning",
)
_SECONDS = 2.0
_STARTS = 5
_PERCENTILES = (50, 90, 99)
_TIMES = {
    "word_ms": "One word",
    "last_word_ms": "Last word to result",
    "parse_ms": "Whole utterance",
    "startup_ms": "Import to first result",
}
# Linux's `ru_maxrss` would count the memory of the process that started this one. Windows has neither source.
_FRESH_PROCESS = """
import sys, time
began = time.perf_counter()
from slu_sdk import Parser
parser = Parser(sys.argv[1])
parser.parse(sys.argv[2])
print(time.perf_counter() - began)
for text in sys.argv[3:]:
    parser.parse(text)
if sys.platform == "linux":
    print(*(int(line.split()[1]) * 1024 for line in open("/proc/self/status") if line.startswith("VmHWM")))
elif sys.platform == "darwin":
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@click.command()
@click.argument("sentences", nargs=-1)
@model_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def bench(sentences: tuple[str, ...], model: Path | None, as_json: bool) -> None:
    """Measure time, start-up and memory on this device, on one thread.

    Give SENTENCES, each in quotes, to time those in place of the built-in commands.
    """
    if not all(map(str.split, sentences)):
        raise SluError("A sentence to time is empty. Give each in quotes, with at least one word.")
    facts = _measure(model or bundle.demo(), sentences or _SENTENCES)
    click.echo(json.dumps(facts) if as_json else "\n".join(map(printable, _lines(facts))))


def _measure(path: Path, sentences: Sequence[str]) -> dict[str, Any]:
    times = _time(Parser(path), sentences)
    starts = [_start(path, sentences) for _ in range(_STARTS)]
    times["startup_ms"] = [seconds for seconds, *_ in starts]
    manifest = bundle.describe(path)[0]
    module = runtimes.import_onnxruntime() if manifest["format"] == "onnx" else runtimes.import_tflite()
    runtime = module.__name__.partition(".")[0].replace("_", "-")
    return {
        "path": str(path),
        **{key: manifest[key] for key in ("model", "format", "int8")},
        "runtime": f"{runtime} {getattr(module, '__version__', None) or version(runtime)}",
        "machine": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "words": round(float(np.mean([len(text.split()) for text in sentences])), 1),
        **{
            name: {f"p{share}": round(1000 * float(np.percentile(seconds, share)), 4) for share in _PERCENTILES}
            for name, seconds in times.items()
        },
        "peak_memory_bytes": max((int(peak) for _, *peaks in starts for peak in peaks), default=None),
        "bytes": path.stat().st_size,
    }


def _time(parser: Parser, sentences: Sequence[str]) -> dict[str, list[float]]:
    for text in sentences:  # first calls belong to start-up
        parser.parse(text)
    words, lasts, wholes = list[float](), list[float](), list[float]()
    end = perf_counter() + _SECONDS
    while not wholes or perf_counter() < end:
        for text in sentences:
            stream = parser.stream()
            for word in text.split():
                began = perf_counter()
                stream.push(word)
                words.append(perf_counter() - began)
            stream.finish()
            lasts.append(perf_counter() - began)
        # A pass of its own, so that no call finds the runtime already shaped for its length.
        for text in sentences:
            began = perf_counter()
            parser.parse(text)
            wholes.append(perf_counter() - began)
    return {"word_ms": words, "last_word_ms": lasts, "parse_ms": wholes}


def _start(path: Path, sentences: Sequence[str]) -> list[float]:
    """Seconds to the first result in a new process, and then its peak memory, where the system tells."""
    command = [sys.executable, "-P", "-c", _FRESH_PROCESS, str(path), *sentences]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise SluError(f"{path}: a second process could not load it ({cause}). Check that there is memory for two.")
    return [float(number) for number in done.stdout.split()]


def _lines(facts: dict[str, Any]) -> Iterator[str]:
    yield f"{facts['path']}: {facts['model']}, {facts['format']}, {'int8' if facts['int8'] else 'float'}"
    yield f"{facts['runtime']} on {facts['machine']}; one thread; {facts['words']} words an utterance"
    yield ""
    yield f"{'Milliseconds':<24}" + "".join(f"{f'p{share}':>10}" for share in _PERCENTILES)
    for name, label in _TIMES.items():
        yield f"{label:<24}" + "".join(f"{ms:>10.{3 if ms < 10 else 0}f}" for ms in facts[name].values())
    yield ""
    peak = facts["peak_memory_bytes"]
    yield f"Peak memory: {f'{peak / 1e6:.0f} MB' if peak else 'not known on this system'}"
    yield f"Size: {facts['bytes'] / 1e6:.1f} MB"
