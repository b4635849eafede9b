"""Reading an utterance again with its repairs, and choosing between the two readings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from slu_sdk import locales
from slu_sdk.lazy import lazy
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.text.cues import CueFinder, having
from slu_sdk.text.lists import Lists
from slu_sdk.text.table import Cue
from slu_sdk.text.words import Word, keys, split
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.command import Command, Doubt, Filler, Outcome, Reason, Refusal, Turn, is_unknown, status
from slu_sdk.understand.policy import all_asked_about, asked_about

if TYPE_CHECKING:
    from slu_sdk.understand.hearing.repair import Change, Repairer

_PROGRESS = ("unresolved", "missing", "confirm", "ready")  # from the furthest from running
_FAINT = 0.05  # confidence below which a refused sentence is other talk, unless it has a name or is short
_FEWEST = 3  # words; one wrong word can hide a command so short
_FEW = 7  # or one of this length, if its first word is the author's
_NUMBERS = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}
Reading = Callable[[list[Word], Turn], list[Outcome]]


class Hearing:
    def __init__(self, schema: Schema, lists: Lists, finder: CueFinder, is_common: Callable[[str], bool]) -> None:
        self._schema, self._lists, self._finder, self._is_common = schema, lists, finder, is_common
        self._applies = bool(schema.templates) and locales.split(schema.language)[0] == "en"

    @lazy
    def repairer(self) -> "Repairer":
        """Made at the first need, so that it costs start-up nothing."""
        from slu_sdk.understand.hearing.repair import Repairer

        return Repairer(self._schema, self._lists, self._finder, self._is_common)

    def understand(self, words: list[Word], turn: Turn, read: Reading) -> list[Outcome]:
        """The words as they were heard or, if that gives no command and they do better, as they are repaired."""
        first = read(words, turn)
        if not self._applies or not self._may_be_misheard(first):
            return first
        return [self._checked(each) for each in self._better(first, words, turn, read)]

    def _better(self, first: list[Outcome], words: list[Word], turn: Turn, read: Reading) -> list[Outcome]:
        if not (changes := self._changes(words, first)):
            return first
        text = turn.text
        for change in reversed(changes):
            text = text[: change.start] + change.meant + text[change.end :]
        second = read(split(text), turn._replace(text=text))
        before, after = self._progress(first), self._progress(second)
        commands = [self._as_heard(each, turn.text, changes) for each in second if isinstance(each, Command)]
        if len(commands) < len(second) or _is_in_vain(commands, changes):
            return first
        if after < before:  # but values that it found, the first reading has passed over
            missed = before[0] == _PROGRESS.index("ready") and after[1] > before[1]
            return all_asked_about(self._schema, first) if missed else first
        if all(change.sure for change in changes):
            return [*commands]
        if after == before or any(each.doubt for each in commands):  # two doubts are too many
            return first
        return [each._replace(doubt=Doubt.MISHEARD) for each in commands]

    def _checked(self, outcome: Outcome) -> Outcome:
        """A word that is still strange may be a lost name, if it stands where one must or if the sound was bad."""
        clause = outcome.clause
        if isinstance(outcome, Refusal) or outcome.doubt or clause is None or not _lacks_a_name(outcome, clause):
            return outcome
        strange = clause.strange_words()
        lost = (at for at in strange if at or not self._is_common(clause.keys[at]))  # but for the verb
        if clause.misheard and any(self.repairer.may_be_a_name(clause.keys, at) for at in lost):
            return outcome._replace(doubt=Doubt.MISHEARD)
        is_whole = status(self._schema, outcome)[1] is None
        if is_whole and any(self.repairer.stands_for_a_name(clause.keys, at) for at in strange if at):
            return asked_about(self._schema, outcome)
        return outcome

    def _may_be_misheard(self, outcomes: Sequence[Outcome]) -> bool:
        refusals = [each for each in outcomes if isinstance(each, Refusal)]
        if refusals:
            return all(map(_is_open, refusals))
        commands = [each for each in outcomes if isinstance(each, Command)]
        return any(each.doubt or status(self._schema, each)[1] or _is_suspect(each) for each in commands)

    def _changes(self, words: list[Word], outcomes: Sequence[Outcome]) -> list["Change"]:
        from slu_sdk.understand.hearing.repair import Change

        keep, unlisted = set[int](), set[int]()
        for slot, spec in self._spoken(outcomes):
            inside = {at for at, word in enumerate(words) if (slot.start or 0) <= word.start < (slot.end or 0)}
            if slot.resolved and not spec.is_listed:
                keep |= inside
            elif not slot.resolved and not (spec.is_amount or spec.is_time):
                unlisted |= inside
        for clause in (each.clause for each in outcomes if isinstance(each, Refusal) and each.clause):
            named = covered(span for span in clause.spans if clause.spec(span).is_listed) - covered(clause.names)
            starts = {clause.words[at].start for at in named}
            unlisted |= {at for at, word in enumerate(words) if word.start in starts}
        if len(outcomes) > 1:  # a part that is one of the author's sentences was heard well
            parts = (each.clause for each in outcomes if each.clause and each.clause.verbatim)
            starts = {word.start for clause in parts for word in clause.words}
            keep |= {at for at, word in enumerate(words) if word.start in starts}
        changes = [each for each in self.repairer.changes(words, keep, unlisted) if not _inverts(each, words)]
        numbers = [word for each in outcomes if each.clause for word in _numbers_in_text(each.clause)]
        return changes or [Change(word.start, word.end, _NUMBERS[word.key], sure=False) for word in numbers]

    def _progress(self, outcomes: Sequence[Outcome]) -> tuple[int, int]:
        """How near to running they are, and how many values they have."""
        states = [status(self._schema, each)[0] for each in outcomes if isinstance(each, Command)]
        least = min(map(_PROGRESS.index, states)) if len(states) == len(outcomes) else -1
        return least, sum(slot.resolved for slot, _ in self._spoken(outcomes))

    def _spoken(self, outcomes: Sequence[Outcome]) -> Iterator[tuple[Filler, SlotSpec]]:
        for each in outcomes:
            if isinstance(each, Command):
                specs = self._schema.variants[each.variant].slots
                yield from ((slot, specs[slot.name]) for slot in each.slots if slot.start is not None)

    def _as_heard(self, command: Command, text: str, changes: Sequence["Change"]) -> Command:
        """Offsets, slots' texts and free text are those of the recogniser's own words."""
        specs = self._schema.variants[command.variant].slots
        slots = [_slot_as_heard(slot, specs[slot.name], text, changes) for slot in command.slots]
        misheard = [(text[change.start : change.end], change.meant) for change in changes]
        return command._replace(slots=slots, clause=command.clause and replace(command.clause, misheard=misheard))


def _is_open(refusal: Refusal) -> bool:
    """What was understood and refused, such as a negation, is not read again; nor is what is plainly other talk."""
    reason, clause = refusal
    if clause is None or not is_unknown(refusal) or reason is Reason.RULED_OUT:
        return False
    is_short = len(clause.keys) <= _FEW and clause.keys[0] in clause.profile.words
    return clause.confidence >= _FAINT or bool(clause.names) or len(clause.keys) <= _FEWEST or is_short


def _is_suspect(command: Command) -> bool:
    """It would run, but its "of" may be "off", its "too" a two, or a word may be the name that a slot lacks."""
    if (clause := command.clause) is None:
        return False
    if _numbers_in_text(clause):
        return True
    if not clause.verbatim and "of" in clause.keys and clause.keys.index("of") not in covered(clause.spans):
        return True
    return _lacks_a_name(command, clause) and (bool(clause.strange_words()) or _is_all_of_nothing(clause))


def _is_all_of_nothing(clause: Clause) -> bool:
    """No word of the intent's follows the "whole" of "vacuum the whole", or the "all" of "all way lights off"."""
    keys = clause.keys
    ends = [cue.end for cue in having(clause.cues, Cue.EVERYTHING)]
    return any(keys[end] not in clause.profile.words if end < len(keys) else keys[end - 2] == "the" for end in ends)


def _lacks_a_name(command: Command, clause: Clause) -> bool:
    said = {slot.name for slot in command.slots}
    return not clause.verbatim and any(spec.is_listed and name not in said for name, spec in clause.specs.items())


def _numbers_in_text(clause: Clause) -> list[Word]:
    """The "too" of "add too apples", where free text may have swallowed the intent's number."""
    found = [span for span in clause.spans if clause.keys[span.first] in _NUMBERS and span.end - span.first > 1]
    if not found or not any("number" in spec.types for spec in clause.specs.values()):
        return []
    return [clause.words[span.first] for span in found if clause.spec(span).is_text]


def _inverts(change: "Change", words: Sequence[Word]) -> bool:
    """However alike they sound, "and lock" is no "unlock", and "two hundred" no "to hundred"."""
    heard, meant = [word.key for word in words if change.start <= word.start < change.end], keys(change.meant)
    if any(f"un{one}" == other or one == f"un{other}" for one, other in product(heard, meant)):
        return True
    following = next((word.key for word in words if word.start >= change.end), "")
    return heard[-1:] in (["two"], ["four"]) and following in ("hundred", "thousand")


def _is_in_vain(commands: Sequence[Command], changes: Sequence["Change"]) -> bool:
    """A repair gave a name that its slot does not take. A question about it would quote words that nobody said."""
    unresolved = [slot for each in commands for slot in each.slots if not slot.resolved]
    return any((slot.start, slot.end) == (change.start, change.end) for slot in unresolved for change in changes)


def _slot_as_heard(slot: Filler, spec: SlotSpec, text: str, changes: Sequence["Change"]) -> Filler:
    if slot.start is None or slot.end is None:
        return slot
    start, end = _heard_at(slot.start, changes)[0], _heard_at(slot.end - 1, changes)[1]
    is_name = spec.is_listed and any(change.meant == slot.text for change in changes)
    is_words = not slot.resolved or ("text" in spec.types and slot.value == slot.text and not is_name)
    return slot._replace(text=text[start:end], value=text[start:end] if is_words else slot.value, start=start, end=end)


def _heard_at(at: int, changes: Sequence["Change"]) -> tuple[int, int]:
    """The characters that were heard, for one of the repaired text."""
    for change in changes:
        if at < change.start:
            break
        if at < change.start + len(change.meant):
            return change.start, change.end
        at += change.end - change.start - len(change.meant)
    return at, at + 1
