"""The tables and the plot."""

import json
import re
from statistics import mean

import click
from contenders import MODELS, OURS, PEERS, RUNTIMES

from slu_data.files import replacing

TRIPLE = ("slot_f1", "intent_accuracy", "frame_accuracy")
COSTS = {
    "parse_ms": "Median parse",
    "parse_mean_ms": "Mean",
    "parse_p99_ms": "99th percentile",
    "startup_ms": "Start-up",
    "peak_mb": "Peak memory",
    "model_mb": "Model",
    "installed_mb": "Installed",
    "training_s": "Training",
}
STREAMING = {
    "last_word_ms": "Last word to final result",
    "last_word_mean_ms": "Mean",
    "last_word_p99_ms": "99th percentile",
    "finish_ms": "`finish` alone",
    "push_ms": "One `push`",
}
UNITS = {"ms": "ms", "mb": "MB", "s": "s"}
# What is compared: our model and its measure, then the peer and its measure.
RATIOS = {
    "`base`'s parse, against CRF + TF-IDF": ("base", "parse", "crf", "parse"),
    "`base` from last word to result, against that parse": ("base", "last_word", "crf", "parse"),
    "`tiny`'s parse, against CRF + TF-IDF": ("tiny", "parse", "crf", "parse"),
    "`base`'s parse, against DistilBERT int8": ("base", "parse", "distilbert", "parse"),
    "`base`'s parse, against Snips NLU": ("base", "parse", "snips_nlu", "parse"),
    "`base`'s start-up, against Snips NLU": ("base", "startup", "snips_nlu", "startup"),
    "`base`'s peak memory, against Snips NLU": ("base", "peak", "snips_nlu", "peak"),
}
COLUMNS = {
    "snips-shots10": "Snips 10-shot",
    "snips-shots70": "Snips 70-shot",
    "snips": "Snips",
    "atis": "ATIS",
    "massive": "MASSIVE en",
    "massive_pl": "MASSIVE pl",
}
SEEDS = (0, 1, 2)


def table(headings, rows):
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def triple(figures):
    return " / ".join(f"{100 * figures[key]:.1f}" for key in TRIPLE) if TRIPLE[0] in figures else ""


def amount(figures, key):
    if (value := figures.get(key)) is None:
        return ""
    decimals = sum(value < limit for limit in (20, 2, 0.2))
    return f"{value:,.{decimals}f} {UNITS[key.rpartition('_')[2]]}"


def side_by_side(figures):
    def rows(contenders, keys):
        return [[each.title, *(amount(figures[name], key) for key in keys)] for name, each in contenders.items()]

    costs = rows(PEERS | OURS, COSTS)
    for row, name in zip(costs, PEERS | OURS, strict=True):
        row.insert(1, triple(figures[name]))
    tables = [
        table(["", "Slot F1 / intent / frame", *COSTS.values()], costs),
        table(["In a stream", *STREAMING.values()], rows(OURS, STREAMING)),
        ratios(figures),
    ]
    return "\n\n".join([*tables, "Where a peer wins, whichever runtime ours has:\n\n" + "\n".join(wins(figures))])


def headline(figures):
    """For the README: what a plain install gives, beside the peers that learn."""
    keys = ("parse_ms", "parse_p99_ms", "startup_ms", "peak_mb", "model_mb")
    titles = {"base_onnx": "`base`, the default", "tiny_onnx": "`tiny`"}
    titles |= {name: PEERS[name].title for name in ("crf", "distilbert", "snips_nlu")}
    rows = [[title, *(amount(figures[name], key) for key in keys)] for name, title in titles.items()]
    conditions = (
        "Processor time on one x86-64 core, for Snips' test sentences after 70 examples of each intent.\n"
        "Ours are int8 bundles on ONNX Runtime, with every check on. In a stream, `base` takes "
        f"{amount(figures['base_onnx'], 'last_word_ms')} from the last word to the result."
    )
    return f"{table(['', *(COSTS[key] for key in keys)], rows)}\n\n{conditions}"


def wins(figures):
    for key, label in {"slot_f1": "Slot F1", "intent_accuracy": "Intent", "frame_accuracy": "Frame", **COSTS}.items():
        sign, beaten = -1 if key in TRIPLE else 1, {}
        best = {model: min(sign * figures[f"{model}_{format}"][key] for format in RUNTIMES) for model in MODELS}
        for name, peer in PEERS.items():
            value = figures[name].get(key)
            if value is not None and (models := [f"`{model}`" for model in MODELS if sign * value < best[model]]):
                beaten.setdefault(" and ".join(models), []).append(peer.title)
        if sentences := [f"Ahead of {models}: {', '.join(peers)}." for models, peers in beaten.items()]:
            yield f"- **{label}.** {' '.join(sentences)}"


def ratios(figures):
    def cell(ours, measure, theirs, their_measure):
        endings = {"peak": ["mb"], "startup": ["ms"]}.get(measure, ["ms", "mean_ms", "p99_ms"])
        return " / ".join(f"{theirs[f'{their_measure}_{end}'] / ours[f'{measure}_{end}']:.2f}" for end in endings)

    rows = [
        [label, *(cell(figures[f"{model}_{format}"], measure, figures[peer], its) for format in RUNTIMES)]
        for label, (model, measure, peer, its) in RATIOS.items()
    ]
    return table(["Times faster or smaller: median / mean / 99th percentile", *RUNTIMES.values()], rows)


def accuracies(bench):
    """Of the results that there are. Ours with few examples is the mean of all three seeds, or else empty."""

    def peer(name, column):
        path = bench.work / f"{name}-{column}" / "test.json"
        return triple(json.loads(path.read_text())) if path.exists() else ""

    def ours(model, column):
        corpus, _, shots = column.partition("-")
        jobs = [f"{corpus}-{model}-{shots}-seed{seed}" for seed in SEEDS] if shots else [f"{corpus}-{model}"]
        paths = [bench.runs / job / "test.json" for job in jobs]
        if not all(path.exists() for path in paths):
            return ""
        results = [json.loads(path.read_text())["threshold 0"] for path in paths]
        return triple({key: mean(result[key] for result in results) for key in TRIPLE})

    rows = [[PEERS[name].title, *(peer(name, column) for column in COLUMNS)] for name in ("snips_nlu", "crf")]
    rows += [[f"`{model}`", *(ours(model, column) for column in COLUMNS)] for model in MODELS]
    return table(["", *COLUMNS.values()], rows)


def write(page, marker, text):
    marked = re.compile(rf"(<!-- {marker} -->).*?(<!-- /{marker} -->)", re.DOTALL)
    new, count = marked.subn(lambda found: f"{found[1]}\n\n{text}\n\n{found[2]}", page.read_text("utf-8"))
    if count != 1:
        raise click.ClickException(f"{page}: needs the lines <!-- {marker} --> and <!-- /{marker} -->, once. Add them.")
    with replacing(page) as draft:
        draft.write_text(new, "utf-8")


def plot(figures, path):
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    figure = Figure((7, 3.8), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", ylim=(0, 100), xlabel="Median time to parse a sentence, on one thread")
    axes.set(ylabel="Sentences wholly right (%)", title="Snips, from 70 examples of each intent")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter("{x:g} ms")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.2)

    def label(text, x, y, offset, **style):
        axes.annotate(text, (x, y), offset, textcoords="offset points", fontsize=8.5, **style)

    for name, peer in PEERS.items():
        if peer.scored:
            axes.plot(x := figures[name]["parse_ms"], y := 100 * figures[name]["frame_accuracy"], "o", color="dimgrey")
            label(peer.title.replace(" (", "\n("), x, y, (0, -6), ha="center", va="top", color="dimgrey")
    # These have no accuracy, so they stand on the time axis, with their labels at different heights.
    timed = sorted((figures[name]["parse_ms"], peer.title) for name, peer in PEERS.items() if not peer.scored)
    for place, (x, title) in enumerate(timed):
        axes.plot(x, 1.5, "v", color="darkgrey")
        axes.vlines(x, 1.5, top := 5 + 6 * place, "lightgrey", lw=0.8)
        label(f"{title}, time only", x, top, (0, 1), ha="center", color="grey")
    for model, colour in zip(MODELS, ("tab:blue", "tab:orange"), strict=True):
        # One point, with the faster runtime: two would print over each other.
        name = min((f"{model}_{format}" for format in RUNTIMES), key=lambda name: figures[name]["parse_ms"])
        axes.plot(x := figures[name]["parse_ms"], y := 100 * figures[name]["frame_accuracy"], "o", color=colour, ms=8)
        text = f"slu-sdk {model}\n{RUNTIMES[OURS[name].environment]}"
        label(text, x, y, (0, 8), ha="center", color=colour, weight="bold")
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Software": None})
