"""Putting the tagger's spans right, where the lists and the author's sentences know better."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from slu_sdk import values
from slu_sdk.decoding import Reading
from slu_sdk.guards import Guards, having
from slu_sdk.lists import Match
from slu_sdk.schema import Habits, Schema, SlotSpec
from slu_sdk.slots import TIMES
from slu_sdk.tags import Stretch


class Mender:
    def __init__(self, schema: Schema, guards: Guards) -> None:
        self._schema, self._guards = schema, guards
        # "Me" and "us" in "order us some glue", and "just": the last word of a polite phrase opens no text.
        self._idle = {phrase.split()[-1] for phrase in schema.table["polite"] if phrase.strip()}
        self._takers = [self._slots_by_view(variant.slots.items()) for variant in schema.variants]
        timed = ([n for n, spec in v.slots.items() if not TIMES.isdisjoint(spec.types)] for v in schema.variants)
        self._time_slots = [schema.slots.index(names[0]) if names else None for names in timed]

    def mend(self, reading: Reading, words: list[str]) -> list[Stretch]:
        habits, specs = self._schema.habits[reading.variant], self._schema.variants[reading.variant].slots
        if not habits.words:
            return reading.stretches
        names, mended = self._schema.slots, list[Stretch]()
        for stretch in self._with_days(self._with_names(reading, words), reading.variant, words):
            name = names[stretch.slot]
            if specs[name].types == ("text",):
                stretch = self._whole_text(stretch, words, habits, mended[-1].end if mended else 0)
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
            slot = slots.pop()
            stretches.append(Stretch(slot, first - self._is_qualified(reading, words, slot, first), end))
        return sorted(stretches, key=lambda stretch: stretch.first)

    def _is_qualified(self, reading: Reading, words: list[str], slot: int, first: int) -> bool:
        """Whether a word that nothing explains stands between "the" and a target's name, and so names another one."""
        habits = self._schema.habits[reading.variant]
        if first < 2 or words[first - 2] not in self._guards.small or self._schema.slots[slot] not in habits.targets:
            return False
        parts: list[Stretch | Match] = [*reading.stretches, *reading.matches]
        taken = any(part.first < first <= part.end for part in parts)
        return not taken and self._guards.is_strange(words[first - 1], habits)

    def _with_days(self, stretches: list[Stretch], variant: int, words: list[str]) -> list[Stretch]:
        """Pick up a day that the tagger passed over: without its "Saturday", an alarm would ring tomorrow."""
        if (slot := self._time_slots[variant]) is None:
            return stretches
        taken = {at for stretch in stretches for at in range(stretch.first, stretch.end)}
        plain, language = self._schema.habits[variant].words, self._schema.language
        days = [
            Stretch(slot, at, at + 1)
            for at, word in enumerate(words)
            if at not in taken and word not in plain and _is_day(word, language)
        ]
        return sorted(stretches + days, key=lambda stretch: stretch.first)

    def _whole_text(self, stretch: Stretch, words: list[str], habits: Habits, free: int) -> Stretch:
        """`free` is the first word that no earlier slot holds."""
        guards, name = self._guards, self._schema.slots[stretch.slot]
        # In "add thank you cards", the text starts where the author's would, whatever its first words look like.
        for first in range(stretch.first - 1, max(stretch.first - 3, free), -1):
            if f"{words[first - 1]} {name}" in habits.openers:
                gap = words[first : stretch.first]
                idle = gap[0] in habits.words or gap[0] in guards.small or gap[0] in self._idle
                if not (idle or having(guards.find(gap), "fillers", "corrections", "relative", "joiners", "wake")):
                    stretch = stretch._replace(first=first)
                break
        if name in habits.dictated:  # it runs to the end, unless what follows is the author's own wording
            rest = words[stretch.end :]
            first, end = guards.content(rest)
            return stretch if first < end and rest[first] in habits.words else stretch._replace(end=len(words))
        return stretch

    def _slots_by_view(self, specs: Iterable[tuple[str, SlotSpec]]) -> dict[int, list[int]]:
        takers: dict[int, list[int]] = {}
        for name, spec in specs:
            # Any view of the list counts: a device that `only` rules out must come back unresolved, not vanish.
            for number, view in enumerate(self._schema.views):
                if view.name in spec.types:
                    takers.setdefault(number, []).append(self._schema.slots.index(name))
        return takers


@lru_cache(maxsize=1024)
def _is_day(word: str, language: str) -> bool:
    if len(word) < 5 or not word.isalpha():  # "sun", "sat" and "may" are more often something else
        return False
    try:
        period = values.resolve("period", word, SlotSpec(), language=language, now=datetime(2030, 1, 1, tzinfo=UTC))
    except values.Unresolved:
        return False
    return isinstance(period, values.Period) and timedelta(hours=2) < period.end - period.start <= timedelta(days=2)
