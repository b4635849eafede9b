"""Everybody trained on the same rows, and timed in turns on the same sentences, in processor time.

Ours is built as from an author's examples, not as from a corpus: `base` has all its layers, and every check is on.
"""

import json
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from random import Random

import accuracy
import numpy as np
import scores
from contenders import ENVIRONMENT, HERE, OURS, PEERS, bytes_in, fingerprint, kept, worker
from ours import BUNDLE

CORPUS, SHOTS = "snips", "shots70"
ROUNDS = 2  # each with new processes, so that no cache has seen a sentence before it is timed
BLOCK = 50  # sentences in a turn
WARM_UP = 30  # training sentences, before the first turn
STARTS = 5
FRESH_PROCESS = """
import sys, time
began = time.process_time()
from pathlib import Path
__import__(sys.argv[1]).load(Path(sys.argv[2]))(sys.argv[3])
print(time.process_time() - began)
"""


def exported(bench, name, folder):
    """Exports the run, which is trained if need be. Returns its training time, and a stamp that changes with it."""
    model, format = name.split("_")
    flags = [SHOTS, "authored", "seed0"]
    run = bench.runs / "-".join([CORPUS, model, *flags])
    if not (run / "seconds.json").exists():
        accuracy.build(accuracy.read(bench.data, CORPUS, flags), model, flags, run)

    def export():
        from slu_export import writer
        from slu_train.run import Run

        (folder / "model").mkdir(exist_ok=True)
        writer.export(Run.load(run), folder / "model" / BUNDLE, format, True, lambda line: None)
        return json.loads((run / "seconds.json").read_text())

    stamp = f"{fingerprint('sdk', 'export')} {(run / 'seconds.json').stat().st_mtime_ns}"
    return kept(folder / "seconds.json", export, stamp), stamp


def prepared(bench, name, contender, source):
    """What starts its worker, and the figures that need no timing."""
    folder = bench.work / f"{name}-{CORPUS}-{SHOTS}"
    python, installed = bench.install(contender)
    if name in OURS:
        seconds, stamp = exported(bench, name, folder)
    else:
        seconds, stamp = contender.has_model and bench.train(contender, scores.taught(source), folder), None
    figures = {"model_mb": bytes_in(folder / "model") / 1e6 or None, "installed_mb": installed / 1e6}
    if contender.scored:
        figures |= scores.score(source.test, bench.answers(contender, source.test, folder, stamp))
        figures["training_s"] = seconds
    return (python.absolute(), contender.module, (folder / "model").absolute()), figures


def interleaved(entrants, warm_up, texts):
    samples, rng = defaultdict(lambda: defaultdict(list)), Random(0)
    for _ in range(ROUNDS):
        with ExitStack() as stack:
            workers = []
            for name, (python, module, folder) in entrants.items():
                for task in ("parse", "stream") if name in OURS else ("parse",):
                    workers.append((name, ask := stack.enter_context(worker(python, module, task, folder))))
                    ask(warm_up)
            for at in range(0, len(texts), BLOCK):
                for name, ask in rng.sample(workers, len(workers)):
                    for key, values in ask([warm_up[0], *texts[at : at + BLOCK]]).items():
                        samples[name][key] += values
    for _ in range(STARTS):  # the workers have cached the byte code
        for name, (python, module, folder) in entrants.items():
            command = [python, "-c", FRESH_PROCESS, module, folder, texts[0]]
            samples[name]["startup"].append(float(subprocess.check_output(command, cwd=HERE, env=ENVIRONMENT)))
    return samples


def measure(bench):
    source, entrants, figures = accuracy.read(bench.data, CORPUS, [SHOTS]), {}, {}
    for name, contender in (PEERS | OURS).items():
        entrants[name], figures[name] = prepared(bench, name, contender, source)
    warm_up = [turn.text for (turn,) in Random(0).sample(scores.taught(source), WARM_UP)]
    for name, samples in interleaved(entrants, warm_up, [turn.text for (turn,) in source.test]).items():
        figures[name]["peak_mb"] = max(samples.pop("peak")) / 1e6
        for key, seconds in samples.items():
            figures[name][f"{key}_ms"] = 1000 * float(np.median(seconds))
            figures[name][f"{key}_mean_ms"] = 1000 * float(np.mean(seconds))
            figures[name][f"{key}_p99_ms"] = 1000 * float(np.percentile(seconds, 99))
    (bench.work / "side-by-side.json").write_text(json.dumps(figures, indent=1))
    return figures
