"""Measure what long lists cost, and what hearing through errors makes of words that it should leave alone.

    python tools/benchmarks/names.py costs
    python tools/benchmarks/names.py unlisted DATA/snips/test
    python tools/benchmarks/names.py near test barista -m barista.slu
    python tools/benchmarks/names.py near test demo
    python tools/benchmarks/names.py talk DATA/meetings/test.txt

Each takes `-m BUNDLE`; `costs` and `unlisted` need the demo's list of rooms. Times are CPU time.
"""

import json
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from unittest import mock

import click
import yaml

from slu_sdk import Parser
from slu_sdk.schema import Schema
from slu_sdk.text.lists import Lists
from slu_sdk.understand.hearing.second_reading import Hearing

SENTENCE = "turn on the lights in the {}"
model = click.option("-m", "--model", type=Path)


@click.group()
def main():
    pass


@main.command()
@model
def costs(model):
    """Loading and parsing, with the bundle's own rooms and with 50,000 more."""
    few = Parser(model)
    names = ["kitchen", *made_up_names(few._bundle.vocabulary.pieces, 50_000)]
    many = few.with_lists({"room": names})
    stored = json.dumps(replace(few.schema, lists=dict(many.lists)).to_dict())
    print("with_lists:", timed(lambda: few.with_lists({"room": names}), 7))
    print("from a bundle's schema:", timed(lambda: Lists(Schema.from_dict(json.loads(stored))), 7))
    for label, parser in ("few names", few), ("50,000 names", many):
        print(f"{label}, a parse:", timed(lambda p=parser: p.parse(SENTENCE.format("kitchen")), 200))
        for which, times in ("the first repair", 1), ("a later one", 50):
            print(f"{label}, {which}:", timed(lambda p=parser: p.parse("turn on the kids in lights"), times))


@main.command()
@click.argument("split", type=Path)
@model
def unlisted(split, model):
    """List the artists of Snips' training split, and say those of SPLIT that are not among them."""
    listed = artists(split.parent / "train")
    parser = Parser(model, lists={"room": [name.title() for name in sorted(listed)]})
    counts = Counter()
    for name in sorted(artists(split) - listed):
        result = parser.parse(SENTENCE.format(name))
        taken = any(slot.name == "room" and slot.resolved for slot in result.slots)
        counts["left" if not taken else "taken" if result.ready else "asked about"] += 1
        if taken and result.ready:
            print(f"{name} -> {result.values}")
    print(f"{len(listed)} listed. Unlisted: {dict(counts)}")


@main.command()
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.argument("assistant", type=click.Choice(["barista", "demo"]))
@model
def near(split, assistant, model):
    """Commands with an unlisted name that may sound like a listed one. None may run."""
    parser, counts = Parser(model), Counter()
    groups = yaml.safe_load((Path(__file__).with_name("natural") / split / "unlisted.yaml").read_bytes())[assistant]
    for group in groups:
        for sentence, name in product(group["sentences"], group["names"].strip().split(", ")):
            result = parser.parse(sentence.format(name))
            start = sentence.index("{}")
            taken = any(slot.start < start + len(name) and start < slot.end for slot in result.slots)
            verdict = "does not run" if not result.commands else "taken" if taken else "runs without it"
            counts[verdict] += 1
            if result.commands and split == "dev":
                print(f"{verdict}: {result.text} {dict(result.values)}")
    print(f"Of {counts.total()}: {dict(counts)}")


@main.command()
@click.argument("sentences", type=Path)
@model
def talk(sentences, model):
    """How often sentences that are no commands, one on a line, run something or get a question."""
    parser, lines = Parser(model), sentences.read_text("utf-8").splitlines()
    print("with repair:", tally(parser, lines))
    with mock.patch.object(Hearing, "understand", lambda self, words, turn, read: read(words, turn)):
        print("without:", tally(parser, lines))


def tally(parser, lines):
    began = time.process_time()
    results = [parser.parse(line) for line in lines]
    each = 1000 * (time.process_time() - began) / len(lines)
    runs, asks = sum(bool(result.commands) for result in results), sum(bool(result.prompt) for result in results)
    return f"of {len(lines)}, {runs} run and {asks} get a question; {each:.2f} ms each"


def made_up_names(pieces, count):
    """Of one to four words. A fifth have an article, an ampersand, an accent or a number."""
    rng, words = Random(0), [piece for piece in pieces if piece.isascii() and piece.isalpha() and len(piece) > 3]
    shapes = {"{}": 80, "The {}": 10, "{} & Co": 2, "{}é": 3, "{} Two": 2, "{} 182": 3}
    for shape in rng.choices([*shapes], [*shapes.values()], k=count):
        yield shape.format(" ".join(rng.sample(words, rng.choice([1, 2, 2, 2, 3, 4]))).title())


def artists(split):
    rows = zip(*((split / name).read_text("utf-8").splitlines() for name in ("seq.in", "seq.out")), strict=True)
    tagged = (zip(words.split(), tags.split(), strict=False) for words, tags in rows)
    return {" ".join(word for word, tag in row if tag.endswith("-artist")) for row in tagged} - {""}


def timed(call, times):
    spent = []
    for _ in range(times):
        began = time.process_time()
        call()
        spent.append(time.process_time() - began)
    return f"{1000 * median(spent):.2f} ms"


if __name__ == "__main__":
    main()
