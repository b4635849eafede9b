"""From a clause's spans to a command: the slots' values, and those that it takes over from the command before."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.result import Slot
from slu_sdk.schema import Entry, Schema, SlotSpec, View
from slu_sdk.text.cues import having, inside
from slu_sdk.text.lists import Lists
from slu_sdk.text.table import Act, Cue
from slu_sdk.text.vocabulary import Vocabulary
from slu_sdk.text.words import Word, keys
from slu_sdk.understand import acts, boundaries, groups, quantities
from slu_sdk.understand.clause import POINTING, Clause, Evidence
from slu_sdk.understand.command import Command, Doubt, Filler, Problem, Turn
from slu_sdk.understand.inheritance import inherited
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
        points = turn.before is not None and _points_back(clause)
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
        wanted = _wanted(clause, before, follows, slots) or quantities.misheard_count(clause)
        copies = quantities.for_each(clause, slots[len(kept) :]) if form.groups else []
        command = Command(
            clause.variant, clause.confidence, slots, problems, wanted, False, follows, setting.sentence, clause=clause
        )
        # Which things an "each" covers is a guess too.
        return command._replace(slots=slots + copies, doubt=Doubt.UNSURE) if copies or is_guess else command

    def _said(self, clause: Clause, text: str) -> list[Filler]:
        dictated = clause.profile.dictated
        spans = [_after_link(clause, span) for span in clause.spans] if dictated else clause.spans
        spoken = self.spoken(text, clause.words, spans, clause.evidence, clause.form.texts)
        if dictated:
            spoken = _with_question_mark(clause, spoken, text)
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
        if _is_a_change(clause, span):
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
        why, text = None, slot.text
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
            pieces = [other for other in slots if other.name == slot.name]
            # "Tomorrow, wake me at six" is one time in two pieces. Pieces that make no sense together may be rivals.
            texts = (
                [" ".join(piece.text for piece in pieces)]
                if len(pieces) > 1 and not spec.repeat and self._joins(kind, pieces)
                else []
            )
            for each in texts if texts and kind == "schedule" else [*texts, text]:
                try:
                    return resolve(each)
                except values.Unresolved as error:
                    if (why := error).reason != "unclear":
                        break
        raise why or values.Unresolved("unlisted")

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


def _after_link(clause: Clause, span: Span) -> Span:
    """The message in "a note saying the fuse blew" lacks the "saying", whichever opener the author wrote."""
    links = lookup(clause.schema.language).links if clause.name(span) in clause.profile.dictated else ()
    for first, link in product(range(max(span.first - 1, 0), span.first + 1), links):  # a span may start at "says"
        if (end := first + len(link)) < span.end and tuple(clause.keys[first:end]) == link:
            return span._replace(first=end)
    return span


def _with_question_mark(clause: Clause, slots: list[Filler], text: str) -> list[Filler]:
    """A message keeps its question mark, unless that belongs to the "could you" around it."""
    if not slots or slots[-1].name not in clause.profile.dictated or not text.startswith("?", slots[-1].end):
        return slots
    first = clause.spans[-1].first
    kind, opens, _ = clause.finder.opening(clause.keys[:first])
    message, its_opening, _ = clause.finder.opening(clause.keys[first:])
    if (kind is Act.QUESTION or opens > 1) and not (message is Act.QUESTION or its_opening > 1):
        return slots
    return [*slots[:-1], with_mark(slots[-1])]


def with_mark(slot: Filler) -> Filler:
    return slot._replace(text=f"{slot.text}?", value=f"{slot.text}?", end=(slot.end or 0) + 1)


def _points_back(clause: Clause) -> bool:
    return any(not inside(phrase, clause.spans) for phrase in having(clause.phrases, *POINTING))


def _is_a_change(clause: Clause, span: Span) -> bool:
    """An author who writes "by {amount}" has made that intent a relative one, however it is said."""
    if "duration" in clause.spec(span).types and _holds_a_change(clause, span):
        return not any(phrase.endswith("~") for phrase in clause.profile.phrases)
    if not clause.has(Cue.RELATIVE, Cue.BY):
        return False
    if clause.spec(span).is_time:  # "by two hours" is no time of day
        after_by = any(phrase.end == span.first for phrase in having(clause.cues, Cue.BY))
        return after_by and resolves("duration", clause.keys[span.first : span.end], clause.schema.language)
    if not clause.spec(span).is_amount or groups.counts_an_item(clause, span):
        return False
    said = clause.finder.relative(clause.keys, clause.cues, span, clause.spans)
    if said is None or "by ~" in clause.profile.phrases:
        return False
    # The author's "dimmer" may be a noun, and their "up" a part of "up to". Beside a level, either is a change.
    beside = (cue for cue in having(clause.cues, Cue.RELATIVE) if span.first == cue.end or cue.first == span.end)
    return said not in clause.profile.phrases or (any(beside) and _is_a_level(clause, span))


def _is_a_level(clause: Clause, span: Span) -> bool:
    """Whether the author sets something "to" this slot."""
    leads = [f" {word} {{{clause.name(span)}}}" for word in clause.schema.table.absolute]
    is_set = any(lead in wording for wording in clause.profile.wordings for lead in leads)
    return is_set and "duration" not in clause.spec(span).types


def _holds_a_change(clause: Clause, span: Span) -> bool:
    """As "two more minutes" does."""
    inner = (phrase for phrase in having(clause.phrases, Cue.RELATIVE) if span.first < phrase.first < span.end)
    return clause.profile.is_authored and next(inner, None) is not None


def _wanted(clause: Clause, before: Command | None, follows: bool, slots: Sequence[Filler]) -> str | None:
    """The slot that a pronoun stood for, if nothing has filled it."""
    targets = clause.profile.targets
    wanted = before.wanted if before and follows and before.variant == clause.variant else None
    if clause.points:
        wanted = next((name for name in clause.specs if name in targets), None) or _unnamed(clause, before)
    if wanted is None or clause.has(Cue.EVERYTHING) or any(slot.name in (wanted, *targets) for slot in slots):
        return None
    return wanted


def _unnamed(clause: Clause, before: Command | None) -> str | None:
    """In "cancel it", the name that a timer may have, if the command before was about no such thing."""
    names = [name for name, spec in clause.specs.items() if spec.is_text and name not in clause.profile.dictated]
    if len(clause.specs) != 1 or not names or acts.takes(clause, Act.QUESTION):
        return None
    return None if before and names[0] in clause.schema.variants[before.variant].slots else names[0]
