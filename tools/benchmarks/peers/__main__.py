"""Compare slu-sdk with its peers, each in an environment of its own. It runs on Linux.

\b
    python tools/benchmarks/peers DATA                  # side by side: accuracy, time, memory and size
    python tools/benchmarks/peers DATA accuracy         # the peers' accuracy on each corpus, beside ours
    python tools/benchmarks/peers DATA crf-rasa         # the five folds of `slu eval --folds 5`
    python tools/benchmarks/peers DATA crf-sgd{,-none}  # an SVM and a CRF, with and without a dialog's context

Any other job is a peer (crf, snips_nlu or hassil), a corpus's folder in DATA, and flags as for accuracy.py. All but the
timing is kept in --work. Ours is installed and exported again when its code or its run has changed.
"""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))  # for accuracy.py

import click
import report
import scores
import side_by_side
from contenders import ROOT, Bench

FOLDER = click.Path(path_type=Path, file_okay=False)
# Snips NLU is slow to train on a whole corpus, so `snips_nlu-snips` is run only when it is named.
ACCURACY = ["snips_nlu-snips-shots10", "snips_nlu-snips-shots70", *(f"crf-{column}" for column in report.COLUMNS)]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("jobs", nargs=-1)
@click.option("--work", type=FOLDER, default="runs/peers", show_default=True)
@click.option("--runs", type=FOLDER, default="runs", show_default=True, help="The --work of accuracy.py.")
@click.option("--python37", default="python3.7", show_default=True, help="The Python for Snips NLU.")
@click.option("--docs", is_flag=True, help="Rewrite the tables in README.md and docs/benchmarks.md, and the plot.")
def main(data, jobs, work, runs, python37, docs):
    bench, page = Bench(data, work, runs, python37), ROOT / "docs" / "benchmarks.md"
    for job in jobs or ["side-by-side"]:
        if job == "side-by-side":
            figures = side_by_side.measure(bench)
            click.echo(report.side_by_side(figures))
            if docs:
                report.plot(figures, page.parent / "images" / "peers.png")
                report.write(page, "peers", report.side_by_side(figures))
                report.write(ROOT / "README.md", "speed", report.headline(figures))
        elif job == "accuracy":
            for each in ACCURACY:
                scores.run(bench, each)
            click.echo(report.accuracies(bench))
            if docs:
                report.write(page, "peer accuracy", report.accuracies(bench))
        else:
            click.echo(f"{job} {json.dumps(scores.run(bench, job))}")


if __name__ == "__main__":
    main()
