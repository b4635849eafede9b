"""From a clause's spans to a command: the slots' values, and those that it takes over from the command before."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.result import Slot
from slu_sdk.schema import Entry, Schema, SlotSpec, View
from slu_sdk.text.lists import Lists
from slu_sdk.text.vocabulary import Vocabulary
from slu_sdk.text.words import Word, keys
from slu_sdk.understand import boundaries, changes, dictation, groups, quantities
from slu_sdk.understand.clause import Clause, Evidence
from slu_sdk.understand.command import Command, Doubt, Filler, Problem, Turn
from slu_sdk.understand.inheritance import inherited, points_back, wanted_slot
from slu_sdk.understand.quantities import resolves
from slu_sdk.values.languages import lookup

NONSENSE = ("unclear", "unlisted")  # any other problem shows that the words were of the right kind
_NEAR = 8  # characters between the pieces of a duration: enough for an "and"
_SYMBOL = 2  # letters, at most, as in "kg"
_LONGEST_SENTENCE = 400  # characters that a command keeps of its turns


class Setting(NamedTuple):
    """What a slot's words are resolved against."""

    now: datetime
    sentence: str = ""
    revised: Sequence[Filler] = ()  # the slots of the command that this one changes or completes


class SlotFiller:
    def __init__(self, schema: Schema, lists: Lists, vocabulary: Vocabulary) -> None:
        self._schema, self._lists, self._vocabulary = schema, lists, vocabulary

    def fill(self, clause: Clause, turn: Turn) -> Command:
        form = clause.form
        clause, is_guess = self._as_a_list(clause) if form.repeatable else (clause, False)
        spoken = self._said(clause, turn.text)
        # The author's own "make it ten" needs nothing to point at, but takes it if it is there.
        points = turn.before is not None and points_back(clause)
        before = None if points and turn.distracted else turn.before
        follows = before is not None and (clause.follows or turn.correcting)
        kept = inherited(clause, turn, before, spoken) if before and (follows or points) else []

        setting = Setting(turn.now, turn.text[clause.words[0].start : clause.words[-1].end])
        # "... and a rice timer for twenty" takes its unit from the timer before it.
        if before and (follows or kept or (turn.joined and before.variant == clause.variant)):
            setting = after(before, setting.sentence, turn.now)
        slots, problems = self.resolve(clause.variant, kept + spoken, setting)
        for at, span in enumerate(clause.spans, len(kept)):
            if span.slot in form.amounts + form.times and (problem := self._beside(clause, span)):
                slots[at] = slots[at].as_unresolved()
                problems[slots[at].name] = problem
        wanted = wanted_slot(clause, before, follows, slots) or quantities.misheard_count(clause)
        copies = quantities.for_each(clause, slots[len(kept) :]) if form.groups else []
        return Command(
            clause.variant,
            clause.confidence,
            slots + copies,
            problems,
            wanted,
            follows=follows,
            sentence=setting.sentence,
            doubt=Doubt.UNSURE if copies or is_guess else None,  # which things an "each" covers is a guess too
            clause=clause,
        )

    def _said(self, clause: Clause, text: str) -> list[Filler]:
        dictated = clause.profile.dictated
        spans = [dictation.after_link(clause, span) for span in clause.spans] if dictated else clause.spans
        spoken = self.spoken(text, clause.words, spans, clause.evidence, clause.form.texts)
        if dictated:
            spoken = dictation.with_question_mark(clause, spoken, text)
        declared = clause.form.groups
        return groups.unglued(clause, groups.numbered(declared, spoken, text, clause.finder)) if declared else spoken

    def _as_a_list(self, clause: Clause) -> tuple[Clause, bool]:
        """With its items and their units told apart. Also returns whether that took a guess."""
        if clause.verbatim or not clause.profile.is_authored or not any(clause.spec(s).repeat for s in clause.spans):
            return clause, False
        is_unlisted = False
        if clause.form.groups:
            spans, is_unlisted = groups.with_units(clause, partial(self._is_listed, clause))
            clause = replace(clause, spans=spans)
        spans, is_open = boundaries.divided(clause)
        return clause if spans == clause.spans else replace(clause, spans=spans), is_unlisted or is_open

    def _is_listed(self, clause: Clause, span: Span) -> bool:
        spec, words = clause.spec(span), clause.keys[span.first : span.end]
        return any(self._entries(kind, spec, words) for kind in spec.types if kind in self._lists.entries)

    def _entries(self, kind: str, spec: SlotSpec, words: Sequence[str], sentence: str = "") -> list[Entry]:
        """Those that the words name as they stand, or else in another form."""
        find = partial(self._lists.candidates, View.of(kind, spec), is_word=self._vocabulary.is_word)
        return find(words) or next(filter(None, map(find, _other_forms(self._schema, words, sentence))), [])

    def _beside(self, clause: Clause, span: Span) -> Problem | None:
        """Why the words around a span make it another value than it seems."""
        if changes.is_a_change(clause, span):
            return self._problem(values.Unresolved("relative"))
        unit = quantities.foreign_unit(clause, span)
        return self._problem(values.Unresolved("wrong_unit"), unit) if unit else None

    def spoken(
        self, text: str, words: Sequence[Word], spans: Sequence[Span], evidence: Evidence, texts: Container[int] = ()
    ) -> list[Filler]:
        """The spans' words, with no values yet but for the slots in `texts`, whose words are their value."""
        slots = []
        for span in spans:
            start, end = words[span.first].start, words[span.end - 1].end
            name, said = self._schema.slots[span.slot], text[start:end]
            slots.append(Filler(name, said, said, start, end, partial(evidence.certainty, span), span.slot in texts))
        return slots

    def resolve(
        self, variant: int, said: Sequence[Filler], setting: Setting
    ) -> tuple[list[Filler], dict[str, Problem]]:
        """Give unresolved slots their values. Also returns why any has none."""
        specs = self._schema.variants[variant].slots
        slots, problems = list(said), dict[str, Problem]()
        for at, slot in enumerate(said):
            # What was refused in its own turn is not accepted later.
            stuck = slot.carried and any(old.text == slot.text and not old.resolved for old in setting.revised)
            if not slot.resolved and not stuck:
                slots[at] = self._resolved(specs, slots, at, setting, problems)
        for start, at in _ends_of_new_starts(specs, slots) if setting.revised else ():
            slots[at] = self._resolved(specs, [start, slots[at].as_unresolved()], 1, setting, problems)
        for name in _with_several_values(specs, slots):
            slots = [slot.as_unresolved() if slot.name == name else slot for slot in slots]
            problems[name] = self._problem(values.Unresolved("several"))
        return slots, problems

    def _resolved(
        self,
        specs: Mapping[str, SlotSpec],
        slots: list[Filler],
        at: int,
        setting: Setting,
        problems: dict[str, Problem],
    ) -> Filler:
        """One of the slots with its value; or as it was, with its reason added to `problems`."""
        slot, old = slots[at], _revised(setting, slots[at]) if setting.revised else None
        try:
            value = self._value(specs, slots, at, setting, old)
        except values.Unresolved as why:
            problems.setdefault(slot.name, self._problem(why, slot.text))
            completes = old is not None and why.reason not in NONSENSE  # the next answer goes on from all that was said
            return slot._replace(meant=values.joined(old, slot.text)) if completes else slot
        return slot._replace(value=value, resolved=True, meant="")

    def _problem(self, why: values.Unresolved, text: str = "") -> Problem:
        own = self._schema.table.prompts.get(why.reason)
        return Problem(why.reason, "" if own == "" else why.sentence(own).replace("{text}", text))

    def _value(
        self, specs: Mapping[str, SlotSpec], slots: Sequence[Filler], at: int, setting: Setting, old: Slot | None
    ) -> Any:
        """By the first of the slot's types that takes its words."""
        slot, spec = slots[at], specs[slots[at].name]
        why = None
        for kind in spec.types:
            if kind == "text":
                return slot.text
            if kind in self._lists.entries:
                entries = self._entries(kind, spec, keys(slot.text), setting.sentence)
                if len(entries) == 1:
                    return entries[0].value
                why = values.Unresolved("ambiguous") if entries else why
                continue
            earlier, later = _other_times(specs, slots, at) if spec.is_time else (None, None)
            resolve = partial(
                values.resolve,
                kind,
                spec=spec,
                language=self._schema.language,
                now=setting.now,
                earlier=earlier,
                later=later,
                sentence=setting.sentence,
                before=None if earlier and old and old.resolved else old,
            )
            for text in self._texts(kind, spec, slots, slot):
                try:
                    return resolve(text)
                except values.Unresolved as error:
                    if (why := error).reason != "unclear":
                        break
        raise why or values.Unresolved("unlisted")

    def _texts(self, kind: str, spec: SlotSpec, slots: Sequence[Filler], slot: Filler) -> list[str]:
        """What to try for a slot, in order. "Tomorrow, wake me at six" is one time in two pieces."""
        pieces = [other for other in slots if other.name == slot.name]
        if len(pieces) == 1 or spec.repeat or not self._joins(kind, pieces):
            return [slot.text]
        whole = " ".join(piece.text for piece in pieces)
        # Pieces that make no sense together may be rivals, but one piece of a schedule must not pass for all of it.
        return [whole] if kind == "schedule" else [whole, slot.text]

    def _joins(self, kind: str, pieces: Sequence[Filler]) -> bool:
        """Each piece of a duration has its own unit: "a ten minute timer at six" is not six seconds longer."""
        if kind == "duration":
            # Nor is "one hour to the timer for five minutes" one duration.
            apart = any(a.end and b.start and b.start - a.end > _NEAR for a, b in pairwise(pieces))
            return not apart and all(resolves("duration", [piece.text], self._schema.language) for piece in pieces)
        return values.TYPES[kind].in_pieces


def _other_forms(schema: Schema, words: Sequence[str], sentence: str) -> Iterator[Sequence[str]]:
    """The name in "band saw, band saw", "a latte" and "the red one", and a unit's words for its symbol."""
    language, articles, half = lookup(schema.language), schema.table.articles, len(words) // 2
    if half and words[:half] == words[half:]:
        yield words[:half]
    if half and words[0] in articles:
        yield (words := words[1:])
    if len(words) > 1 and words[-1] in language.props:  # with no article, "heater one" is another heater
        said = keys(sentence)
        if any(word in articles and said[at : at + len(words)] == words for at, word in enumerate(said, 1)):
            yield words[:-1]
    if len(words) == 1 and len(words[0]) <= _SYMBOL and (unit := language.measure(words[0])):
        yield from ([word] for word, its in language.measures.items() if its == unit)


def after(before: Command, sentence: str, now: datetime) -> Setting:
    """The setting of words that change or complete a command."""
    return Setting(now, f"{before.sentence} {sentence}".strip()[:_LONGEST_SENTENCE], before.slots)


def _revised(setting: Setting, slot: Filler) -> Slot | None:
    """The earlier value that a spoken one changes or completes. It may have been said in pieces."""
    olds = [old for old in setting.revised if old.name == slot.name]
    if slot.carried or not olds:
        return None
    text = " ".join(old.meant or old.text for old in olds if old.value == olds[-1].value or not old.resolved)
    return Slot(slot.name, text, olds[-1].value, None, None, 1.0, olds[-1].resolved)


def _with_several_values(specs: Mapping[str, SlotSpec], slots: Sequence[Filler]) -> set[str]:
    """The slots that take one value, and were given different ones."""
    firsts, found = dict[str, Any](), set()
    for slot in slots:
        if firsts.setdefault(slot.name, slot.value) != slot.value and not specs[slot.name].repeat:
            found.add(slot.name)
    return found


def _ends_of_new_starts(specs: Mapping[str, SlotSpec], slots: Sequence[Filler]) -> Iterator[tuple[Filler, int]]:
    """Each carried time that is declared after a spoken one, and so must be worked out again."""
    order = list(specs)
    for start in [slot for slot in slots if isinstance(slot.value, datetime) and not slot.carried][:1]:
        for at, end in enumerate(slots):
            if end.carried and specs[end.name].is_time and order.index(end.name) > order.index(start.name):
                yield start, at


def _other_times(specs: Mapping[str, SlotSpec], slots: Sequence[Filler], at: int) -> tuple[datetime | None, str | None]:
    """The time before this one in the command, and the words of the one after it."""
    name = slots[at].name
    earlier = (slot.value for slot in reversed(slots[:at]) if slot.name != name and isinstance(slot.value, datetime))
    later = (slot.text for slot in slots[at + 1 :] if slot.name != name and "datetime" in specs[slot.name].types)
    return next(earlier, None), next(later, None)
