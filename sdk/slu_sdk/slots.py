"""From tagged words to slots with values."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from slu_sdk import values
from slu_sdk.decoding import Reading
from slu_sdk.guards import Guards
from slu_sdk.lists import Lists
from slu_sdk.result import Slot
from slu_sdk.revising import revised
from slu_sdk.schema import Schema, SlotSpec, View
from slu_sdk.tags import Stretch
from slu_sdk.vocabulary import Vocabulary
from slu_sdk.words import keys

AMOUNTS = frozenset({"number", "percent", "temperature", "duration"})
TIMES = frozenset({"datetime", "period"})


class Resolver:
    def __init__(self, schema: Schema, lists: Lists, vocabulary: Vocabulary, guards: Guards) -> None:
        self._schema, self._lists, self._vocabulary, self._guards = schema, lists, vocabulary, guards
        self._takers = [self._slots_by_view(variant.slots.items()) for variant in schema.variants]

    def mend(self, reading: Reading, words: list[str]) -> list[Stretch]:
        """The tagger's spans, put right where the lists and the author's sentences know better."""
        habits, specs = self._schema.habits[reading.variant], self._schema.variants[reading.variant].slots
        if not habits.words:
            return reading.stretches
        names, mended = self._schema.slots, list[Stretch]()
        for stretch in self._with_names(reading, words):
            name = names[stretch.slot]
            if specs[name].types == ("text",):
                stretch = self._whole_text(stretch, words, name in habits.dictated, habits.words)
                # "Salt and pepper" is one item, and a message is one message.
                if mended and mended[-1].slot == stretch.slot and not specs[name].repeat:
                    between = words[mended[-1].end : stretch.first]
                    if not between or name in habits.dictated or self._guards.only(between, "joiners"):
                        stretch = stretch._replace(first=mended.pop().first)
            else:  # "ten minutes thanks" is ten minutes
                first, end = self._guards.content(words[stretch.first : stretch.end])
                if first < end and not any(m.first == stretch.first and m.end == stretch.end for m in reading.matches):
                    stretch = Stretch(stretch.slot, stretch.first + first, stretch.first + end)
            if mended and mended[-1].end > stretch.first:  # a message that runs on stops at the next slot
                mended[-1] = mended[-1]._replace(end=stretch.first)
            mended.append(stretch)
        return mended

    def resolve(
        self, variant: int, spoken: Sequence[Slot], now: datetime, before: Sequence[Slot] = ()
    ) -> tuple[list[Slot], dict[str, str]]:
        """Give unresolved slots their values. Also returns why any has none. `before` are the slots being revised."""
        specs = self._schema.variants[variant].slots
        slots, problems = list[Slot](), dict[str, str]()
        for at, slot in enumerate(spoken):
            spec = specs[slot.name]
            stuck = slot.carried and any(old.text == slot.text and not old.resolved for old in before)
            if not slot.resolved and not stuck:  # what was refused in its own turn is not accepted later
                hints: dict[str, Any] = {}
                if not TIMES.isdisjoint(spec.types):
                    others = (s for s in spoken[at + 1 :] if s.name != slot.name and "datetime" in specs[s.name].types)
                    times = (s.value for s in reversed(slots) if s.name != slot.name and isinstance(s.value, datetime))
                    hints = {"earlier": next(times, None), "later": next((other.text for other in others), None)}
                try:
                    value = self._value(spec, slot, spoken, before, now, hints)
                    slot = Slot(slot.name, slot.text, value, slot.start, slot.end, slot.confidence, True, slot.carried)
                except values.Unresolved as why:
                    problems.setdefault(slot.name, self.reason(why, slot.text))
            slots.append(slot)
        for slot in slots[1:]:
            if not specs[slot.name].repeat and any(s.name == slot.name and s.value != slot.value for s in slots):
                slots = [unresolved(s) if s.name == slot.name else s for s in slots]
                problems[slot.name] = self.reason("several")
        return slots, problems

    def reason(self, why: str | values.Unresolved, text: str = "") -> str:
        """A sentence to say, in the word table's words if it has any for this."""
        error = why if isinstance(why, values.Unresolved) else values.Unresolved(why)
        sentence: str = self._schema.table["prompts"].get(error.reason) or str(error)
        return sentence.replace("{limit}", f"{error.limit or 0:g}").replace("{text}", text)

    def _value(
        self, spec: SlotSpec, slot: Slot, spoken: Sequence[Slot], before: Sequence[Slot], now: datetime, hints: Any
    ) -> Any:
        why, language = None, self._schema.language
        for kind in spec.types:
            if kind == "text":
                return slot.text
            if kind in self._lists.entries:
                if entry := self._lists.resolve(View.of(kind, spec), keys(slot.text), self._vocabulary.is_word):
                    return entry.value
                continue
            resolve: Callable[..., Any] = partial(values.resolve, kind, spec=spec, language=language, now=now, **hints)
            pieces = [other.text for other in spoken if other.name == slot.name]
            if len(pieces) > 1 and not spec.repeat and (hints or kind == "duration"):
                with suppress(values.Unresolved):  # "Tomorrow, wake me at six" is one time in two pieces
                    return resolve(" ".join(pieces))
            old = next((other for other in before if other.name == slot.name), None)
            try:
                if old and not slot.carried and not hints.get("earlier"):
                    return revised(resolve, slot.text, old, now, language)
                return resolve(slot.text)
            except values.Unresolved as error:
                why = error
        raise why or values.Unresolved("unlisted")

    def _with_names(self, reading: Reading, words: list[str]) -> list[Stretch]:
        """Fit spans to the listed names in them, and pick up a name that the tagger passed over."""
        stretches, takers = list(reading.stretches), self._takers[reading.variant]
        plain = self._schema.habits[reading.variant].words
        for first, end, views in reading.matches:
            slots = {slot for view in views for slot in takers.get(view, ())}
            touching = [stretch for stretch in stretches if stretch.first < end and first < stretch.end]
            if not slots or (not touching and (len(slots) > 1 or plain.issuperset(words[first:end]))):
                continue
            if touching:
                # "The kitchen lights" is the kitchen, but "the guest bedroom" is not the bedroom.
                extra = set(words[touching[0].first : first] + words[end : touching[-1].end])
                slots &= {stretch.slot for stretch in touching}
                if len(slots) != 1 or extra - plain - self._guards.small:
                    continue
                if any(
                    other.first != first and touching[0].first <= other.first < touching[-1].end
                    for other in reading.matches
                ):
                    continue
            stretches = [stretch for stretch in stretches if stretch not in touching]
            stretches.append(Stretch(slots.pop(), first, end))
        return sorted(stretches, key=lambda stretch: stretch.first)

    def _whole_text(self, stretch: Stretch, words: list[str], dictated: bool, plain: frozenset[str]) -> Stretch:
        if dictated:  # it runs to the end, unless what follows is the author's own wording
            rest = words[stretch.end :]
            first, end = self._guards.content(rest)
            return stretch if first < end and rest[first] in plain else stretch._replace(end=len(words))
        return stretch

    def _slots_by_view(self, specs: Iterable[tuple[str, SlotSpec]]) -> dict[int, list[int]]:
        takers: dict[int, list[int]] = {}
        for name, spec in specs:
            # Any view of the list counts: a device that `only` rules out must come back unresolved, not vanish.
            for number, view in enumerate(self._schema.views):
                if view.name in spec.types:
                    takers.setdefault(number, []).append(self._schema.slots.index(name))
        return takers


def unresolved(slot: Slot) -> Slot:
    return replace(slot, value=slot.text, resolved=False)


def carried(slot: Slot, name: str | None = None) -> Slot:
    return replace(slot, name=name or slot.name, start=None, end=None, carried=True)
