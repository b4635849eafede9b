"""Time each interface on small and large inputs, in CPU time of one thread.

    python tools/benchmarks/wide.py BUNDLE use scale memory

`use` times a bundle through Python and the command line. `scale` builds made-up assistants of growing size, for a few
steps each, and times the build and the parse. `memory` parses a million utterances, and prints the resident memory.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import median

import click

from slu_sdk import Parser

SHORT = "kitchen lights off"  # one of the demo's own sentences, so no graph runs for it
USUAL = "could you ease the lights in the kitchen to thirty percent"  # not one
LONG = "text ana " + " ".join(islice(("we could meet by the old mill at some point " * 20).split(), 198))
SIZES = {  # intents, list values, and examples for each intent
    "5 intents, 10 values, 100 rows": (5, 10, 20),
    "500 intents": (500, 10, 20),
    "50,000 values": (5, 50_000, 20),
    "100,000 rows": (5, 10, 20_000),
}
STEPS = 20


def timed(call, times):
    spent = []
    for _ in range(times):
        began = time.thread_time()
        call()
        spent.append(time.thread_time() - began)
    return f"{1000 * median(spent):.2f} ms"


def slu(*arguments, given=""):
    """CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "slu_tools", *map(str, arguments)]
    threads = os.environ | {"OMP_NUM_THREADS": "1"}
    subprocess.run(command, input=given, text=True, check=True, capture_output=True, env=threads)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def made_up(rng, count):
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    return ["".join(rng.choices(syllables, k=3)) for _ in range(count)]


def revised(parser, text):
    """Every word arrives wrong first."""
    stream, words = parser.stream(), text.split()
    for count in range(1, len(words) + 1):
        stream.update(" ".join([*words[: count - 1], "um"]))
        stream.update(" ".join(words[:count]))
    return stream.finish().values


def use(bundle, folder):
    parser = Parser(bundle)
    dialog = parser.dialog()
    for text in (SHORT, USUAL, LONG):
        count = len(text.split())
        calls = {
            "parse": lambda text=text: parser.parse(text).values,
            "a dialog's turn": lambda text=text: dialog.parse(text).values,
            "a stream with every word revised": lambda text=text: revised(parser, text),
        }
        print(f"{count} words:", ", ".join(f"{name} {timed(call, 600 // count + 5)}" for name, call in calls.items()))
    print(f"slu --help: {min(slu('--help') for _ in range(3)):.2f} s")
    for text, lines in ((USUAL, 1), (USUAL, 10_000), (SHORT, 100_000)):
        seconds = slu("parse", "-m", bundle, given=f"{text}\n" * lines)
        print(f"slu parse, {lines:,} lines of {len(text.split())} words: {seconds:.2f} s")
    for rows in (100, 10_000):
        table = folder / "rows.csv"
        table.write_text(
            "text,intent\n" + "".join(f"{word} lights off,lights_off\n" for word in made_up(Random(0), rows))
        )
        print(f"slu eval, {rows:,} rows: {slu('eval', table, '-m', bundle):.2f} s")
        print(f"slu check, {rows:,} rows: {slu('check', table, '--language', 'en'):.2f} s")
        cases = folder / "cases.jsonl"
        cases.write_text(f"{json.dumps({'turns': ['what a lovely evening it has been']})}\n" * rows)
        print(f"slu test, {rows:,} cases: {slu('test', cases, '-m', bundle):.2f} s")


def scale(bundle, folder):
    for name, (intents, values, each) in SIZES.items():
        rng, source = Random(0), folder / "assistant.yaml"
        things, words = list(dict.fromkeys(made_up(rng, values))), made_up(rng, 300)
        examples = {
            verb: [f"{verb} {' '.join(rng.sample(words, 3))} the [{rng.choice(things)}](thing)" for _ in range(each)]
            for verb in made_up(rng, intents)
        }
        lessons = {verb: {"examples": rows} for verb, rows in examples.items()}
        source.write_text(json.dumps({"lists": {"thing": things}, "intents": lessons}, indent=1))
        seconds = slu("build", source, "-o", folder / "x.slu", "--model", "tiny", "--steps", STEPS, "--language", "en")
        text, parser = f"{next(iter(examples))} please the {things[-1]}", Parser(folder / "x.slu", threshold=0)
        load = timed(lambda: Parser(folder / "x.slu"), 3)
        parse = timed(lambda parser=parser, text=text: parser.parse(text).values, 200)
        print(f"{name}: build of {STEPS} steps {seconds:.0f} s, load {load}, parse {parse}", flush=True)


def memory(bundle, folder):
    parser, rng = Parser(bundle), Random(0)
    dialog = parser.dialog()
    for count in range(1, 1_000_001):
        word = f"{rng.getrandbits(32):x}"  # always new, so that no cache can fill up and stop growing unseen
        (dialog if count % 10 == 0 else parser).parse(rng.choice([f"play {word}", f"timer {count} seconds", word]))
        if count in (10_000, 100_000, 1_000_000):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(f"After {count:,} utterances: {pages * resource.getpagesize() / 1e6:.1f} MB", flush=True)


PARTS = {part.__name__: part for part in (use, scale, memory)}


@click.command(help=__doc__)
@click.argument("bundle", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, required=True, type=click.Choice(list(PARTS)))
def main(bundle, parts):
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            PARTS[part](bundle, Path(folder))


if __name__ == "__main__":
    main()
