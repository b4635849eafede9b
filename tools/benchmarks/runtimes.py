"""Compare the runtimes on one run: accuracy against PyTorch, time, start-up, memory and size.

python tools/benchmarks/runtimes.py runs/snips-tiny DATA/snips --python old/bin/python

The int8 bundles are left in --work.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import click
import torch

from slu_data import sources
from slu_export import writer
from slu_sdk import Parser
from slu_sdk.model import bundle
from slu_tools.evaluation import evaluate
from slu_train.run import Run

TIMED = 100  # sentences
EXISTING = click.Path(exists=True, path_type=Path)


def through_pytorch(run, path):
    """A parser that differs from the bundle's only in what runs the graphs."""

    def calling(module):
        return torch.no_grad()(lambda *arrays: [x.numpy() for x in module.eval()(*map(torch.from_numpy, arrays))])

    graphs = {name: calling(graph.module) for name, graph in run.network.graphs().items()}
    with mock.patch.object(bundle, "load", return_value=replace(bundle.load(path), graphs=graphs)):
        return Parser(path, threshold=0)


def slu(python, *arguments):
    return json.loads(subprocess.check_output([python, "-m", "slu_tools", *arguments, "--json"]))


@click.command(help=__doc__)
@click.argument("folder", metavar="RUN", type=EXISTING)
@click.argument("data", type=EXISTING)
@click.option("--python", type=EXISTING, help="A Python that has this project and tflite-runtime, but not LiteRT.")
@click.option("--work", type=click.Path(path_type=Path), default="runs", show_default=True)
def main(folder, data, python, work):
    run, test = Run.load(folder), sources.read(data).test
    paths = {format: work / f"{folder.name}.{format}.slu" for format in ("onnx", "tflite")}
    for format, path in paths.items():
        writer.export(run, path, format, True, print)
    reference = evaluate(through_pytorch(run, paths["onnx"]), test).scores
    print(f"PyTorch: frame accuracy {reference.frame_accuracy:.2%}")

    sentences = [turns[0].text for turns in test[:: max(1, len(test) // TIMED)]]
    for interpreter, format in [(sys.executable, "onnx"), (sys.executable, "tflite"), (python, "tflite")]:
        if interpreter:
            scores = slu(interpreter, "eval", data, "-m", paths[format], "--threshold", "0")
            facts = slu(interpreter, "bench", "-m", paths[format], *sentences)
            medians = ", ".join(f"{name} {value['p50']:.3f}" for name, value in facts.items() if name.endswith("_ms"))
            print(
                f"{facts['runtime']}: frame accuracy {scores['frame_accuracy']:.2%}, {medians}, "
                f"peak {facts['peak_memory_bytes'] / 1e6:.0f} MB, size {facts['bytes'] / 1e6:.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
