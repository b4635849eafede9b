"""What the words around a plain number say about it: its unit, that it is meant for each thing, or that it is one."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue
from slu_sdk.text.words import keys
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.command import Filler
from slu_sdk.values.languages import lookup

SOME_DAY = datetime(2030, 1, 1, tzinfo=UTC)  # where only whether words parse matters


def resolves(kind: str, words: Sequence[str], language: str) -> bool:
    try:
        values.resolve(kind, " ".join(words), SlotSpec(), language=language, now=SOME_DAY)
    except values.Unresolved:
        return False
    return True


def _counts_in(schema: Schema, variant: int, name: str) -> set[str]:
    """The units that the author wrote for this intent, or in this slot's name or question."""
    own = schema.variants[variant]
    written = {*keys(f"{name.replace('_', ' ')} {own.slots[name].ask or ''}")}
    for other, profile in zip(schema.variants, schema.profiles, strict=True):
        if other.intent == own.intent:
            written |= profile.words
    return set(filter(None, map(lookup(schema.language).measure, written)))


def is_own_unit(schema: Schema, variant: int, name: str, word: str) -> bool:
    """Whether a bare number for this slot surely means that unit: the slot's name says so, or there is no other."""
    measure, specs = lookup(schema.language).measure, schema.variants[variant].slots
    if (unit := measure(word)) is None:
        return False
    is_alone = sum(spec.is_amount for spec in specs.values()) == 1
    return unit == measure(name) or (is_alone and unit in _counts_in(schema, variant, name))


def foreign_unit(clause: Clause, span: Span) -> str | None:
    """The "pounds" of "900 pounds", where the author counts in kilos and no slot holds it."""
    if "number" not in clause.spec(span).types or not clause.profile.is_authored:
        return None
    between, taken = covered(having(clause.phrases, Cue.RELATIVE)), covered(clause.spans)  # "two more tons"
    for at, word in enumerate(clause.keys[span.end :], span.end):
        if at in taken:
            break
        if unit := lookup(clause.schema.language).measure(word):
            return None if unit in _counts_in(clause.schema, clause.variant, clause.name(span)) else word
        if at not in between and word not in clause.schema.table.articles:
            break
    return None


def for_each(clause: Clause, slots: Sequence[Filler]) -> list[Filler]:
    """What the barley lacks in "two bags each of oats and barley", taken from the nearest group with an amount."""
    taken = covered([*clause.spans, *clause.phrases])  # "each day"
    free = (word for at, word in enumerate(clause.keys) if at not in taken)
    if lookup(clause.schema.language).each.isdisjoint(free):
        return []
    copies = []
    for members in clause.form.groups.values():
        own = [(slot.group or 0, slot) for slot in slots if slot.name in members]
        sizes = Counter(number for number, _ in own)  # "twice" and "a kilo" are amounts too, though from lists
        counted = {number for number, slot in own if clause.specs[slot.name].is_amount or sizes[number] > 1}
        for bare in sorted({number for number, _ in own} - counted) if counted else ():
            source = max((number for number in counted if number < bare), default=min(counted))
            has = {slot.name for number, slot in own if number == bare}
            copies += [slot._replace(group=bare) for number, slot in own if number == source and slot.name not in has]
    return copies


def misheard_count(clause: Clause) -> str | None:
    """The number slot that the "for" of "add for onions" may be: the author has no word there, and counts onions."""
    if not clause.form.amounts or not clause.spans or not (thing := clause.spans[0]).first:
        return None
    if clause.keys[at := thing.first - 1] not in lookup(clause.schema.language).homophones:
        return None
    said = {clause.name(span) for span in clause.spans}
    empty = [name for name, spec in clause.specs.items() if spec.is_number and name not in said]
    follows = partial(clause.automaton.opening, clause.variant, clause.keys, clause.finder.content(clause.keys)[0])
    if follows() != at or follows([thing._replace(first=at)]) == at:
        return None
    before_it = "".join(wording.rpartition(f"{{{clause.name(thing)}}}")[0] for wording in clause.profile.wordings)
    return next((name for name in empty if f"{{{name}}}" in before_it), None)
