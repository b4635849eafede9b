"""Which values belong together, as "two", "litres" and "milk" do in "two litres of milk and six eggs"."""

import re
from collections.abc import Callable, Mapping, Sequence

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import CueFinder, having
from slu_sdk.text.table import Cue
from slu_sdk.text.words import keys
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.command import Filler
from slu_sdk.understand.quantities import resolves
from slu_sdk.values.languages import lookup

_GLUED = re.compile(r"([\d.,]+)([^\W\d]+)")


def group_of(clause: Clause, span: Span) -> tuple[str, ...]:
    groups = clause.form.groups.values()
    return next((names for names in groups if clause.name(span) in names), ())


def counts_an_item(clause: Clause, span: Span) -> bool:
    """Whether it is a number that is declared before a free text in its group."""
    group = group_of(clause, span)
    after = group[group.index(clause.name(span)) :] if group else ()
    return clause.spec(span).is_number and any(clause.specs[name].is_text for name in after)


def unit_of(clause: Clause, item: Span) -> int | None:
    """The one listed slot in the group of a free text."""
    listed = [name for name in group_of(clause, item) if clause.specs[name].is_listed]
    return clause.schema.slots.index(listed[0]) if len(listed) == 1 and clause.spec(item).is_text else None


def numbered(groups: Mapping[str, Sequence[str]], slots: list[Filler], text: str, finder: CueFinder) -> list[Filler]:
    """Spoken slots, each with the number of its group."""
    numbers: dict[int | None, int] = {}
    for members in groups.values():
        runs: list[list[Filler]] = []
        for slot in (slot for slot in slots if slot.name in members):
            gap = text[runs[-1][-1].end : slot.start] if runs else ""
            if not runs or having(finder.find(list(keys(gap))), Cue.JOINER):
                runs.append([])
            runs[-1].append(slot)
        for number, group in enumerate(group for run in runs for group in _divided(run, members, text)):
            numbers |= {slot.start: number for slot in group}
    return [slot._replace(group=numbers.get(slot.start)) for slot in slots]


def _divided(run: list[Filler], members: Sequence[str], text: str) -> list[list[Filler]]:
    """With no "and", a slot that comes again shows that a group has ended. It ended at a comma, or else where the
    slots' declared order starts over: "milk six eggs" is milk, and six eggs."""
    names = [slot.name for slot in run]
    again = next((at for at, name in enumerate(names) if name in names[:at]), None)
    if again is None:
        return [run]
    places = range(again, names.index(names[again]), -1)
    commas = [at for at in places if "," in text[run[at - 1].end : run[at].start]]
    restarts = [at for at in places if members.index(names[at]) <= members.index(names[at - 1])]
    opens_in_order = members.index(names[0]) <= members.index(names[1])
    in_order = opens_in_order or names[-1] == members[-1] or again > 2 or len(run) <= again + 1
    cut = (commas or (restarts if in_order else []) or [again])[0]
    return [run[:cut], *_divided(run[cut:], members, text)]


def unglued(clause: Clause, slots: list[Filler]) -> list[Filler]:
    """Recognisers write "500g" as one word. Each such count loses its unit, which comes after the other slots."""
    counts, units = list(slots), []
    for at, (span, slot) in enumerate(zip(clause.spans, slots, strict=True)):
        listed = [name for name in group_of(clause, span) if clause.specs[name].is_listed]
        if len(listed) == 1 and clause.spec(span).is_number and (found := _GLUED.fullmatch(slot.text)):
            (number, unit), middle = found.groups(), (slot.start or 0) + found.end(1)
            counts[at] = slot._replace(text=number, value=number, end=middle)
            units.append(slot._replace(name=listed[0], text=unit, value=unit, start=middle))
    return counts + units


def with_units(clause: Clause, is_listed: Callable[[Span], bool]) -> tuple[list[Span], bool]:
    """In a group of a unit and a free text, the list decides which words are the unit.

    Also returns whether a text has taken in a unit that is not listed, as in "two bottles of wine".
    """
    spans, is_unlisted = list[Span](), False
    for span in reversed(clause.spans):
        item = _item_for(clause, span)
        if item is None or is_listed(span):
            spans[:0] = _unit_apart(clause, span, is_listed)
        elif count := _as_a_count(clause, span):
            spans.insert(0, count)
        elif spans and spans[0].slot == item.slot and _leads_to(clause, span.end, spans[0].first):
            is_unlisted |= span.end < spans[0].first
            spans[0] = spans[0]._replace(first=span.first)
        else:  # "seven kiwis" is whole, and "seven bottles" is not
            spans.insert(0, span if lookup(clause.schema.language).measure(clause.keys[span.first]) else item)
    return spans, is_unlisted


def _item_for(clause: Clause, unit: Span) -> Span | None:
    """A unit's words as the free text of its group."""
    items = (unit._replace(slot=clause.schema.slots.index(name)) for name in group_of(clause, unit))
    return next((item for item in items if unit_of(clause, item) == unit.slot), None)


def _as_a_count(clause: Clause, unit: Span) -> Span | None:
    """The "couple" of "a couple of figs". A pair is a unit too, so that is left in doubt."""
    words, language = clause.keys[unit.first : unit.end], clause.schema.language
    is_counted = any(span.end == unit.first for span in clause.spans if counts_an_item(clause, span))
    if is_counted or lookup(language).measure(words[0]) or not resolves("number", words, language):
        return None
    counts = (unit._replace(slot=clause.schema.slots.index(name)) for name in group_of(clause, unit))
    return next((count for count in counts if counts_an_item(clause, count)), None)


def _unit_apart(clause: Clause, span: Span, is_listed: Callable[[Span], bool]) -> list[Span]:
    """A text such as "litres of milk" as its two spans."""
    slot, rest = unit_of(clause, span), span.first + 2
    if slot is None or rest >= span.end or not _leads_to(clause, span.first + 1, rest):
        return [span]
    unit = Span(slot, span.first, span.first + 1)
    return [unit, span._replace(first=rest)] if is_listed(unit) else [span]


def _leads_to(clause: Clause, end: int, first: int) -> bool:
    """Nothing but an "of" lies between."""
    return clause.schema.table.prepositions.issuperset(clause.keys[end:first])
