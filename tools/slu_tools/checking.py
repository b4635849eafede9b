"""`slu check`."""

import gc
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from slu_data import mistakes, sources
from slu_data.assistant import Source
from slu_data.compile.material import SAMPLES, Material
from slu_data.compile.slot_names import assumptions
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_tools.terminal import language_option, note, source_argument, tell

_IN_ALL = 1500  # samples of the templates, so that a large grammar too is checked at once


@click.command()
@source_argument
@language_option
def check(source: Path, language: str | None) -> None:
    """Find SOURCE's mistakes, without training. It exits with 1 if a build would refuse it."""
    gc.disable()  # all that is read stays in use, and collecting would take a third of the time
    try:
        _check(source, language)
    finally:
        gc.freeze()
        gc.enable()


def _check(source: Path, language: str | None) -> None:
    read = sources.read(source, language)
    templates = sum(len(lesson.sentences) for lesson in read.assistant.lessons)
    material = Material(_thinned(read), Random(0), samples=min(SAMPLES, 1 + _IN_ALL // (templates + 1)))
    remarks = [*read.notes, *mistakes.find(material)]
    for line in remarks:
        note(line)
    for line in assumptions(material):
        tell(line)
    tell(f"{source}: {_contents(read)}. It can be built, with {_count(len(remarks), 'warning')}.")


def _thinned(source: Source) -> Source:
    """A corpus has only free text, so a row can be at fault only by its length, or by being out of scope too."""
    if not source.corpus or source.assistant.out_of_scope:
        return source
    # Each intent keeps its first row, and those with enough characters to have too many words.
    lessons = [
        replace(lesson, examples=[row for at, row in enumerate(lesson.examples) if not at or len(row.text) > MAX_WORDS])
        for lesson in source.assistant.lessons
    ]
    return replace(source, assistant=replace(source.assistant, lessons=lessons))


def _contents(source: Source) -> str:
    assistant = source.assistant
    counts = {
        "intent": len({lesson.variant.intent for lesson in assistant.lessons}),
        "example": sum(len(lesson.examples) for lesson in assistant.lessons),
        "template": sum(len(lesson.sentences) for lesson in assistant.lessons),
        "dialog": len(assistant.dialogs),
        "list value": sum(map(len, assistant.lists.values())),
    }
    return ", ".join(_count(number, noun) for noun, number in counts.items() if number)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
