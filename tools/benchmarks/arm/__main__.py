"""Install the wheel on emulated processors, and check that bundles give this machine's answers there.

python tools/benchmarks/arm                                   # the short form: the demo, on 20 sentences
python tools/benchmarks/arm tiny.slu base.slu --data snips    # 200 of that source's test sentences

It needs an x86-64 Linux with apt and Debian's archive keys, and this project installed with its `dev` extra.
"""

import json
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import click
from machines import PROCESSORS, call, install, python

from slu_data import sources
from slu_sdk.model import bundle

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
GUEST = HERE / "guest.py"
AGREEMENT = 0.99
COUNTED = 20  # sentences
EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)


def sentences_of(data):
    if data:
        texts, wanted = [turns[0].text for turns in sources.read(data).test], 200
    else:
        lines = (HERE.parent / "natural/dev/demo.jsonl").read_text("utf-8").splitlines()
        texts, wanted = [case["turns"][0] for case in map(json.loads, lines) if case["kind"] == "plain"], 20
    if not texts:
        raise click.ClickException(f"{data}: has no test sentences. Give a corpus with a test split.")
    return spread(texts, wanted)


def spread(texts, wanted):
    return texts[:: max(1, len(texts) // wanted)][:wanted]


def compare(folder, names, bundles, sentences):
    """Print each processor's agreement with the host, and return whether all reach the bar."""
    passed, given = True, json.dumps(sentences)
    for path in bundles:
        expected = json.loads(call(sys.executable, GUEST, "answers", path, input=given))
        for name in names:
            if PROCESSORS[name].architecture == "armhf" and bundle.describe(path)[0]["format"] == "onnx":
                continue  # there is no such runtime
            got = json.loads(python(folder, PROCESSORS[name], GUEST, "answers", path, input=given))
            same = sum(ours == theirs for ours, theirs in zip(got, expected, strict=True))
            passed &= same >= AGREEMENT * len(sentences)
            print(f"{path} on {name}: {same} of {len(sentences)} as on the host", flush=True)
    return passed


def count(folder, qemu, bundles, sentences):
    plugin, words = folder / "count.so", sum(len(text.split()) for text in sentences)
    call("cc", "-O2", "-shared", "-fPIC", "-o", plugin, HERE / "count.c")
    print(f"Millions of Cortex-A72 instructions, at {words / len(sentences):.1f} words an utterance:")
    for path in bundles:
        options = {"qemu": [qemu, "-plugin", plugin], "input": json.dumps(sentences)}
        marks = python(folder, PROCESSORS["Cortex-A72"], GUEST, "count", path, **options).split()[-4:]
        push, finish, parse = ((int(after) - int(before)) / 1e6 for before, after in pairwise(marks))
        each = f"{finish / len(sentences):.2f} to finish, {parse / len(sentences):.2f} for a whole parse"
        print(f"{path}: {push / words:.3f} a word, {each}", flush=True)


@click.command(help=__doc__)
@click.argument("bundles", nargs=-1, type=EXISTING)
@click.option("--data", type=EXISTING, help="A source whose test sentences to use.")
@click.option("--on", "names", multiple=True, type=click.Choice(list(PROCESSORS)), help="Only these processors.")
@click.option("--count", "qemu", type=EXISTING, help="Count instructions instead, with this qemu that takes plugins.")
@click.option("--folder", type=Path, default=PROJECT / "build/arm", help="Where downloads are kept for the next run.")
def main(bundles, data, names, qemu, folder):
    bundles = bundles or sorted(bundle.demo().parent.glob("*.slu"))
    names = ["Cortex-A72"] if qemu else names or list(PROCESSORS)
    folder, sentences = folder.resolve(), sentences_of(data)
    with tempfile.TemporaryDirectory() as built:
        call(sys.executable, "-m", "build", "--wheel", "--outdir", built, PROJECT)
        for system, processor in {PROCESSORS[name].system: PROCESSORS[name] for name in names}.items():
            if system:
                print(f"Installing on {system}", flush=True)
                install(folder, processor, PROJECT, next(Path(built).glob("*.whl")))
    if qemu:
        count(folder, qemu, bundles, spread(sentences, COUNTED))
    elif not compare(folder, names, bundles, sentences):
        raise click.ClickException(f"A processor agrees with the host on less than {AGREEMENT:.0%} of the sentences.")


if __name__ == "__main__":
    main()
