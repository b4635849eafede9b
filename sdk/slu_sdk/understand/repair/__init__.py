"""Edits of the tagger's spans. Each step takes a clause and its spans so far, and returns spans in spoken order."""

from collections.abc import Callable, Iterator

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.repair import amounts, items, names, texts, times

Step = Callable[[Clause, list[Span]], list[Span]]


def repaired(clause: Clause) -> list[Span]:
    """The tagger's spans, put right where the lists and the author's sentences know better."""
    spans = clause.spans
    for step in _steps(clause):
        spans = step(clause, spans)
    return spans


def trace(clause: Clause) -> Iterator[tuple[str, list[Span], list[Span]]]:
    """Each step that changes something, with the spans that it drops and adds."""
    spans = clause.spans
    for step in _steps(clause):
        before, spans = spans, step(clause, spans)
        if spans != before:
            yield (
                step.__name__,
                [each for each in before if each not in spans],
                [each for each in spans if each not in before],
            )


def _steps(clause: Clause) -> list[Step]:
    """In order, those that this clause may need."""
    form, spans = clause.form, clause.spans
    if not form.slots or not form.profile.is_authored:
        return []
    has_a_slot_twice = len({span.slot for span in spans}) < len(spans)
    table: tuple[tuple[object, tuple[Step, ...]], ...] = (
        (form.listed, (names.fit_names, names.add_props)),
        (spans or clause.names, (drop_wording,)),
        (form.amounts and len(spans) + len(clause.names) > 1, (amounts.join_amounts, amounts.split_corrected_number)),
        (form.amounts, (amounts.split_count_and_length, amounts.add_unit)),
        (form.times, (times.add_days,)),
        (form.opened_by, (texts.add_named_text,)),
        (form.dictated, (texts.extend_dictation,)),
        (form.opened_by, (texts.open_text,)),
        (form.dictated, (texts.open_dictation,)),
        (form.texts and has_a_slot_twice, (texts.join_text, texts.drop_spare, texts.move_rival)),
        (times.are_heard(clause), (times.free_times, times.extend_times)),
        (form.short_texts, (texts.free_prepositions,)),
        (form.repeatable, (items.free_joiners, items.split_items)),
        (form.groups, (items.join_counts, items.fit_groups, items.complete_items)),
    )
    return [step for is_needed, steps in table if is_needed for step in steps]


def drop_wording(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "can" of "can you add" is no unit, and the "grocery" of "the grocery list" is no item for `add_groceries`."""
    last = len(clause.keys) - 1
    return [span for span in spans if span.end - span.first > 1 or span.first == last or not _is_wording(clause, span)]


def _is_wording(clause: Clause, span: Span) -> bool:
    word, after = clause.keys[span.first : span.first + 2]
    if span.slot in clause.form.texts:
        qualifies = word in clause.form.intent_words and after in clause.profile.words
        return qualifies and not clause.finder.is_function_word(after) and not clause.finder.find([after])
    return any(each.end - each.first == 2 for each in having(clause.finder.find([word, after]), Cue.POLITE))
