"""Which of a source's sentences are scored."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from slu_data.assistant import Assistant, Conversation, Example, Lesson, Source
from slu_data.compile.drafts import Draft, Value, from_template, spoken, values
from slu_data.compile.filling import PlainFiller
from slu_data.compile.material import Material
from slu_data.compile.schema import declared
from slu_data.corpora.common import SPLITS, token_spans
from slu_sdk.errors import SluError
from slu_tools.evaluation.outcomes import Fixed

_SAMPLES = 10  # of each template


class Rows(NamedTuple):
    split: str
    conversations: list[Conversation]
    fixed: Fixed
    caveat: str = ""  # what a reader of the scores must know


def choose(source: Source, path: Path, split: str | None) -> Rows:
    """By default the test rows, else the development rows. A source without splits is all of one split."""
    held_out = {name: rows for name, rows in (("test", source.test), ("dev", source.dev)) if rows}
    split = split or next(iter(held_out), None) or _split_by_name(path)
    if split in held_out:
        return Rows(split, held_out[split], {})
    assistant = source.assistant
    if held_out and (split != "train" or not assistant.lessons):
        raise SluError(f"{path}: has no {split} rows. Use --split {' or '.join(held_out)}.")

    written = any(lesson.examples for lesson in assistant.lessons) or bool(assistant.dialogs)
    taught = labelled(assistant) if written else list(_samples(source))
    conversations = [(example,) for example, _ in taught] + unlabelled(assistant)
    scored = {turn.intent for conversation in conversations for turn in conversation}
    caveats = [] if split != "train" else [_trained_on(path, written, bool(held_out))]
    if unscored := {lesson.variant.intent for lesson in assistant.lessons} - scored:
        caveats.append(f"Intents with only templates are not scored ({len(unscored)}).")
    return Rows(split, conversations, fixed_values(taught), " ".join(caveats))


def _split_by_name(path: Path) -> str:
    """Of a source that is one set of rows, such as `test.csv`, `my_tests.yaml` or `snips/valid/seq.in`."""
    path = path.resolve()
    name = path.parent.name if path.stem in ("seq", "label") else path.stem
    found = {SPLITS.get(word.removesuffix("s")) for word in re.findall("[a-z]+", name.lower())}
    return next((split for split in ("train", "test", "dev") if split in found), "train")


def _trained_on(path: Path, written: bool, has_splits: bool) -> str:
    what = "its own examples" if written else "samples of its templates"
    caveat = f"{path}: is scored on {what}. A model that was built from it will do worse on new sentences"
    caveat += ": --folds 5 estimates how much." if written else "."
    return caveat if has_splits else f"{caveat} If it is a test set, add --split test."


def labelled(assistant: Assistant) -> list[tuple[Example, Lesson]]:
    return [(example, lesson) for lesson in assistant.lessons for example in lesson.examples]


def unlabelled(assistant: Assistant) -> list[Conversation]:
    """The rows that belong to no one variant."""
    return [*assistant.dialogs, *((Example(text, None, place="out_of_scope"),) for text in assistant.out_of_scope)]


def fixed_values(taught: list[tuple[Example, Lesson]]) -> Fixed:
    return {example: lesson.variant.fixed for example, lesson in taught}


def _samples(source: Source) -> Iterator[tuple[Example, Lesson]]:
    rng = Random(0)
    material = Material(source, rng, samples=1)
    filler = PlainFiller(declared(material), rng)
    for variant, lesson in enumerate(material.lessons):
        drafts = (from_template(material.templates, template, rng) for template in lesson.sentences * _SAMPLES)
        filled = (filler.fill(draft, variant) for draft in drafts if draft)
        found = (_example(draft, lesson) for draft in filled if all(value.words for _, value in values(draft)))
        yield from ((example, lesson) for example in dict.fromkeys(found))


def _example(draft: Draft, lesson: Lesson) -> Example:
    words, ranges = list[str](), []
    for item in draft:
        if isinstance(item, Value):
            ranges.append((item.slot, len(words), len(words) + len(item.words)))
        words += spoken([item])
    return Example(" ".join(words), lesson.variant.intent, tuple(token_spans(words, ranges)), place=lesson.place)
