"""Time each interface on small and large inputs, in CPU time of one thread, and print Markdown.

    python tools/benchmarks/wide.py use scale memory

`use` times the demo through Python and the command line. `scale` builds made-up assistants of growing size, for a few
steps each, and times the build and the parse. `memory` prints what parses and idle dialogs hold on to.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from statistics import median

import click
from tables import header, row

from slu_sdk import Parser
from slu_sdk.model.bundle import demo

SHORT = "kitchen lights off"  # one of the demo's own sentences, so no graph runs for it
USUAL = "could you ease the lights in the kitchen to thirty percent"  # not one
LONG = "text ana " + " ".join(islice(("we could meet by the old mill at some point " * 20).split(), 198))
CASES = Path(__file__).with_name("natural") / "dev" / "demo.jsonl"
SIZES = {  # intents, list values, and examples for each intent
    "5 intents, 10 values, 100 rows": (5, 10, 20),
    "500 intents": (500, 10, 20),
    "50,000 values": (5, 50_000, 20),
    "100,000 rows": (5, 10, 20_000),
}
STEPS = 20


def timed(times, call, *arguments):
    spent = []
    for _ in range(times):
        began = time.thread_time()
        call(*arguments)
        spent.append(time.thread_time() - began)
    return f"{1000 * median(spent):.2f} ms"


def slu(*arguments, given=""):
    """CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "slu_tools", *map(str, arguments)]
    threads = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, input=given, text=True, capture_output=True, env=threads)
    if done.returncode and not (arguments[0] == "test" and done.stdout):  # a case may fail
        raise click.ClickException(done.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def made_up(rng, count):
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    return ["".join(rng.choices(syllables, k=3)) for _ in range(count)]


def parsed(parser, text):
    return parser.parse(text).values


def revised(parser, text):
    """Every word arrives wrong first."""
    stream, words = parser.stream(), text.split()
    for count in range(1, len(words) + 1):
        stream.update(" ".join([*words[: count - 1], "um"]))
        stream.update(" ".join(words[:count]))
    return stream.finish().values


def use(bundle, folder):
    parser, texts = Parser(bundle), (SHORT, USUAL, LONG)
    header("Median", "3 words, as a template has them", "11 words", "200 words")
    for name, call, through in (
        ("`parse`", parsed, parser),
        ("A dialog's turn", parsed, parser.dialog()),
        ("A whole stream, in which every word is revised", revised, parser),
    ):
        row(name, *(timed(600 // len(text.split()) + 5, call, through, text) for text in texts))

    cases = list(islice(cycle(CASES.read_text("utf-8").splitlines()), 10_000))
    (folder / "cases.jsonl").write_text("\n".join(cases), "utf-8")
    header("Command", "Time")
    row("`slu --help`", f"{min(slu('--help') for _ in range(3)):.2f} s")
    for name, lines in (
        ("one line", [USUAL]),
        ("10,000 model-written lines", [json.loads(case)["turns"][0] for case in cases]),
        ("100,000 lines that a template has", [SHORT] * 100_000),
    ):
        seconds = slu("parse", "-m", bundle, given="\n".join(lines))
        row(f"`slu parse`, {name}", f"{seconds:.2f} s")
    row("`slu test`, 10,000 cases", f"{slu('test', folder / 'cases.jsonl', '-m', bundle):.2f} s")


def scale(bundle, folder):
    header("A made-up `tiny` assistant", f"`slu build --steps {STEPS}`", "Load", "`parse`")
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
        row(name, f"{seconds:.0f} s", timed(3, Parser, folder / "x.slu"), timed(200, parsed, parser, text))


def memory(bundle, folder):
    parser, rng = Parser(bundle), Random(0)
    dialog = parser.dialog()
    header("Memory", "Size")
    for count in range(1, 100_001):
        word = f"{rng.getrandbits(32):x}"  # always new, so that no cache can fill up and stop growing unseen
        (dialog if count % 10 == 0 else parser).parse(rng.choice([f"play {word}", f"timer {count} seconds", word]))
        if count in (10_000, 50_000, 100_000):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            row(f"Resident, after {count:,} utterances", f"{pages * resource.getpagesize() / 1e6:.1f} MB")
    tracemalloc.start()
    dialogs = [parser.dialog() for _ in range(1000)]
    for dialog in dialogs:
        dialog.parse(USUAL)
    row("An idle dialog", f"{tracemalloc.get_traced_memory()[0] / len(dialogs) / 1000:.1f} kB")
    tracemalloc.stop()


PARTS = {part.__name__: part for part in (use, scale, memory)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, required=True, type=click.Choice(list(PARTS)))
@click.option(
    "--bundle", type=click.Path(exists=True, path_type=Path), default=demo(), help="Another build of the demo."
)
def main(bundle, parts):
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            PARTS[part](bundle, Path(folder))


if __name__ == "__main__":
    main()
