"""A plain "make it 16". The network misses some of these, and they need none: one slot takes the value."""

from dataclasses import replace

from slu_sdk.model.tags import Span
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.command import Command, Turn
from slu_sdk.understand.form import Form
from slu_sdk.understand.slots import NONSENSE, SlotFiller
from slu_sdk.understand.templates import TemplateMatch
from slu_sdk.values.languages import lookup


def revised(filler: SlotFiller, clause: Clause, turn: Turn) -> Command | None:
    """The command before, with the value that the clause gives to just one of its slots."""
    schema, before = clause.schema, turn.before
    if before is None or turn.distracted or not turn.allows(schema.variants[before.variant].intent):
        return None
    if not (words := _new_value(clause)):
        return None
    found = {}
    for name, spec in schema.variants[before.variant].slots.items():
        if "text" in spec.types or spec.repeat:  # any words would do, or it is not plain which one is meant
            continue
        has_article = spec.is_listed and len(words) > 1 and clause.keys[words.start] in schema.table.articles
        span = Span(schema.slots.index(name), words.start + has_article, words.stop)
        command = filler.fill(_as_follow_up(clause, before.variant, span), turn)
        if name not in command.problems or command.problems[name].reason not in NONSENSE:
            found[name] = command
    takers = found.keys() & {slot.name for slot in before.slots} or found.keys()
    return found[next(iter(takers))] if len(takers) == 1 else None


def _new_value(clause: Clause) -> range:
    """The words after an opening "make it" or "I meant"; none if the clause opens otherwise."""
    keys, finder, language = clause.keys, clause.finder, lookup(clause.schema.language)
    first, end = finder.content(keys)
    for at in range(first, end):
        if at > first and not finder.only(keys[:at], Cue.CORRECTION):
            continue
        for phrase in language.revising:
            if tuple(keys[at : at + len(phrase)]) == phrase:
                return range(at + len(phrase), end - (keys[end - 1] == "instead"))
    return range(0)


def _as_follow_up(clause: Clause, variant: int, span: Span) -> Clause:
    match = TemplateMatch.given(clause.schema, clause.prediction, variant, [span])
    read = replace(clause, form=Form(clause.schema, variant), evidence=match, confidence=match.confidence, spans=[span])
    return replace(read, follows=True, phrases=clause.finder.find(clause.keys), cues=(), roles={})
