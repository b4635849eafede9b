"""The two papers' tables and figures, ours beside theirs.

    python tools/benchmarks/papers.py DATA kvmn ablation sweep context

Every run is a job of accuracy.py, kept in --work with a checkpoint after each pass, so a stopped command goes on.
"""

from pathlib import Path
from statistics import mean, stdev

import click
from accuracy import result
from tables import header, row

SCORES = ("slot_f1", "intent_accuracy", "frame_accuracy")
CORPORA = {"atis": "ATIS", "snips": "Snips"}
SHORT = {"atis": "atis-kvmn-steps1900", "snips": "snips-kvmn-steps3300"}  # half the usual length, for comparisons
ABLATIONS = {  # a job's flag, and the paper's scores on each corpus
    "No memory": ("-memory=none", "95.72 / 96.64 / 85.78", "94.08 / 97.42 / 86.42"),
    "Memory, not shared with the intent": ("-memory=unshared", "95.95 / 96.66 / 86.56", "94.46 / 98.09 / 87.00"),
    "Shared, with no gate": ("-memory=ungated", "96.08 / 96.86 / 87.00", "94.76 / 98.00 / 87.28"),
    "Full": ("", "96.13 / 97.20 / 87.12", "95.13 / 98.14 / 88.14"),
}
SWEEP = {"memory_slots": ((5, 10, 20, 40), 20), "memory_width": ((32, 64, 128), 64)}  # the values, and the default
CONTEXTS = {  # the paper's intent error and slot F1
    "None": ("-context=", "9.22 / 85.36"),
    "Intent": ("-context=intent", "5.09 / 85.42"),
    "Slots": ("-context=slots", "8.35 / 86.00"),
    "Intent and slots (Jordan)": ("-context=intent+slots", "5.07 / 86.00"),
    "Hidden layer (Elman)": ("-context=hidden", "worse than Jordan"),
    "System action": ("-context=action", "6.11 / 87.36"),
    "Intent, slots and system action": ("", "5.35 / 87.93"),
}


def triple(figures, combine=mean):
    return " / ".join(f"{100 * combine([each[score] for each in figures]):.2f}" for score in SCORES)


def seeds(run, corpus):
    return [run(f"{corpus}-kvmn{seed}") for seed in ("", "-seed1", "-seed2")]


def kvmn(run, images):
    header("Corpus", "Paper", "Mean of three seeds", "Standard deviation", "Frame of each seed", "Mean frame, float")
    for (corpus, name), theirs in zip(CORPORA.items(), ABLATIONS["Full"][1:], strict=True):
        int8, floats = ([figures[kind] for figures in seeds(run, corpus)] for kind in ("threshold 0", "float"))
        frames = ", ".join(f"{100 * each['frame_accuracy']:.2f}" for each in int8)
        row(name, theirs, triple(int8), triple(int8, stdev), frames, triple(floats).split()[-1])


def ablation(run, images):
    header("Variant", "ATIS", "ATIS, paper", "Snips", "Snips, paper")
    for name, (flag, *theirs) in ABLATIONS.items():
        ours = [triple([run(SHORT[corpus] + flag)["threshold 0"]]) for corpus in CORPORA]
        row(name, ours[0], theirs[0], ours[1], theirs[1])


def sweep(run, images):
    from matplotlib import pyplot

    header("Setting", "ATIS")
    spread = stdev(100 * figures["threshold 0"]["frame_accuracy"] for figures in seeds(run, "atis"))
    figure, axes = pyplot.subplots(1, 2, figsize=(7, 2.8), sharey=True, layout="constrained")
    for axis, (option, (values, usual)) in zip(axes, SWEEP.items(), strict=True):
        points = [run(SHORT["atis"] + f"-{option}={value}" * (value != usual))["threshold 0"] for value in values]
        for value, point in zip(values, points, strict=True):
            row(f"`--{option.replace('_', '-')} {value}`", triple([point]))
        axis.errorbar(list(map(str, values)), [100 * point["frame_accuracy"] for point in points], spread, fmt="o-")
        axis.set_xlabel(option.replace("_", " ").capitalize())
    axes[0].set_ylabel("ATIS frame accuracy, %")
    figure.suptitle("Bars: the standard deviation between seeds", fontsize=10)
    figure.savefig(images / "memory-size.png", dpi=100)


def context(run, images):
    header("Context", "Intent error / slot F1", "Paper", "Frame", "Frame, float")
    for name, (flag, theirs) in CONTEXTS.items():
        int8, floats = (run(f"sgd-rcnn{flag}")[kind]["follow_ups"] for kind in ("threshold 0", "float"))
        ours = f"{100 - 100 * int8['intent_accuracy']:.2f} / {100 * int8['slot_f1']:.2f}"
        row(name, ours, theirs, *(f"{100 * each['frame_accuracy']:.2f}" for each in (int8, floats)))


TABLES = {table.__name__: table for table in (kvmn, ablation, sweep, context)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("tables", nargs=-1, required=True, type=click.Choice(list(TABLES)))
@click.option("--work", type=click.Path(path_type=Path), default="runs", show_default=True)
@click.option("--images", type=click.Path(exists=True, path_type=Path), default="docs/images", show_default=True)
def main(data, tables, work, images):
    for table in tables:
        TABLES[table](lambda job: result(data, job, work), images)


if __name__ == "__main__":
    main()
