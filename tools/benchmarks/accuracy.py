"""Train, export as int8 and score through the SDK, on the public corpora.

    python tools/benchmarks/accuracy.py DATA snips-base atis-tiny snips-base-shots70-seed1 sgd-tiny-none

A job is a corpus's folder in DATA, a model, and any of: seedN; stepsN; shotsN, the first N rows of each intent;
authored, which builds from the rows as from an author's examples; for dialogs none, action or turn, which keep only
that context; and an option of `slu train`, as in memory=none or context=intent+slots. Each stage's result is kept in
--work, so a job that was stopped goes on from there.
"""

import json
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import click

from slu_data import sources
from slu_sdk import Parser
from slu_tools.evaluation import evaluate

PAPERS = ("snips", "atis", "massive")  # these get every measure
PUBLISHED = ("kvmn", "rcnn")
SETTINGS = {("snips", "kvmn"): {"word_width": 200, "memory_width": 200}}  # the paper's; the defaults are for ATIS
LANGUAGES = {"massive_pl": "pl"}
CONTEXTS = {"none": (False, False), "action": (False, True), "turn": (True, False)}  # keeps turns, keeps actions
HEADLINE = ("utterances", "slot_f1", "intent_accuracy", "frame_accuracy")


def number(flags, name, default=None):
    return next((int(flag.removeprefix(name)) for flag in flags if flag.startswith(name)), default)


def narrowed(conversations, flags):
    turns, actions = next((CONTEXTS[flag] for flag in flags if flag in CONTEXTS), (True, True))
    kept = [tuple(turn if actions else replace(turn, actions=()) for turn in turns) for turns in conversations]
    return kept if turns else [(turn,) for turns in kept for turn in turns]


def read(data, corpus, flags):
    source = sources.read(data / corpus, LANGUAGES.get(corpus))
    if shots := number(flags, "shots"):
        for lesson in source.assistant.lessons:
            lesson.examples = lesson.examples[:shots]
            seen = {span.name for example in lesson.examples for span in example.spans}
            lesson.variant = replace(lesson.variant, slots={n: s for n, s in lesson.variant.slots.items() if n in seen})
        source.dev = []  # someone with ten sentences has no development set
    if "authored" in flags:
        source.corpus = False
    source.assistant.dialogs = narrowed(source.assistant.dialogs, flags)
    source.dev = narrowed(source.dev, flags)
    return source


def settings(flags):
    options = {"seed": number(flags, "seed", 0), "steps": number(flags, "steps")}
    for name, value in (flag.split("=") for flag in flags if "=" in flag):
        options[name] = int(value) if value.isdigit() else value
    if "context" in options:
        options["context"] = tuple(filter(None, options["context"].split("+")))
    return options


def build(source, model, flags, folder):
    from slu_export import writer
    from slu_tools.building import fit_into
    from slu_train.run import Run

    corpus, timed = folder.name.partition("-")[0], folder / "seconds.json"
    if not timed.exists():
        start = time.process_time()
        if fit_into(folder, source, model=model, **SETTINGS.get((corpus, model), {}) | settings(flags)):
            raise click.Abort
        timed.write_text(json.dumps(round(time.process_time() - start)))
    for name, int8 in (("int8.slu", True), ("float.slu", False)):
        if not (folder / name).exists() and (int8 or model in PUBLISHED or (corpus in PAPERS and not flags)):
            writer.export(Run.load(folder), folder / name, "onnx", int8, print)


def scored(parser, conversations, flags=()):
    evaluation = evaluate(parser, narrowed(conversations, flags))
    figures = evaluation.to_dict()
    short = {key: round(figures[key], 4) for key in HEADLINE}
    if figures["out_of_scope"]["utterances"]:
        short["out_of_scope"] = figures["out_of_scope"]
    if any(len(turns) > 1 for turns in conversations):  # by their true place, also when they were played alone
        from slu_data.scoring import Scores

        firsts = [at == 0 for turns in conversations for at in range(len(turns))]
        for name, wanted in (("first_turns", True), ("follow_ups", False)):
            scores = Scores()
            for outcome, first in zip(evaluation.outcomes, firsts, strict=True):
                if first == wanted:
                    scores.add(outcome.gold, outcome.intent, outcome.spans)
            short[name] = {key: round(getattr(scores, key), 4) for key in HEADLINE}
    return short


def streaming(parser, texts):
    """How often a partial intent changes, and how much of the utterance is heard before it stays the final one."""
    changes, settled = [], []
    for text in texts:
        stream = parser.stream()
        intents = [stream.push(word).intent for word in text.split()]
        final = stream.finish().intent
        changes.append(sum(a != b for a, b in pairwise([*intents, final])))
        last_wrong = max((at + 1 for at, intent in enumerate(intents) if intent != final), default=0)
        settled.append(min(last_wrong + 1, len(intents)) / len(intents))
    return {"changes": round(mean(changes), 2), "settled_after": round(median(settled), 2)}


def guards(bundle, texts):
    """The share of plain commands that a guard or the splitter stops."""
    parser = Parser(bundle)
    return round(mean(parser.parse(text).status in ("several", "refused", "cancelled") for text in texts), 4)


def punctuated(example):
    """With a capital, a full stop, and a comma before each slot."""
    text, spans, done = "", [], 0
    for span in sorted(example.spans, key=lambda span: span.start):
        lead = example.text[done : span.start]
        text += f"{lead.rstrip()}, " if text or lead.strip() else ""
        spans.append(replace(span, start=len(text), end=len(text) + span.end - span.start))
        text, done = text + example.text[span.start : span.end].title(), span.end
    text += example.text[done:]
    return replace(example, text=f"{text[0].upper()}{text[1:]}.", spans=tuple(spans))


def measure(conversations, corpus, flags, folder):
    bundle = folder / "int8.slu"
    best = Parser(bundle, threshold=0)
    figures = {"megabytes": round(bundle.stat().st_size / 1e6, 1), "threshold 0": scored(best, conversations, flags)}
    if (folder / "float.slu").exists():
        figures["float"] = scored(Parser(folder / "float.slu", threshold=0), conversations)
    if flags or corpus == "sgd" or folder.name.split("-")[1] in PUBLISHED:
        return figures
    figures["default"] = scored(Parser(bundle), conversations)
    if corpus == "clinc150":
        figures["curve"] = {t: scored(Parser(bundle, threshold=t), conversations) for t in (0.3, 0.8, 0.9)}
    elif corpus in PAPERS:
        texts = [turns[0].text for turns in conversations]
        figures |= {"partial": streaming(best, texts[:700]), "guards misfire": guards(bundle, texts)}
        if corpus == "snips":
            figures["punctuated"] = scored(best, [(punctuated(turns[0]),) for turns in conversations])
    return figures


def result(data, job, work, split="test"):
    corpus, model, *flags = job.split("-")
    kept = work / job / f"{split}.json"
    if not kept.exists():
        build(read(data, corpus, flags), model, flags, work / job)
        held_out = getattr(sources.read(data / corpus, LANGUAGES.get(corpus)), split)
        kept.write_text(json.dumps(measure(held_out, corpus, flags, work / job)))
    return json.loads(kept.read_text())


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("jobs", nargs=-1, required=True)
@click.option("--work", type=click.Path(path_type=Path), default="runs", show_default=True)
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
def main(data, jobs, work, split):
    for job in jobs:
        print(job, json.dumps(result(data, job, work, split)), flush=True)


if __name__ == "__main__":
    main()
