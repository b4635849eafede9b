"""Whether a turn answers the open question, and what the waiting command then becomes."""

from collections.abc import Sequence
from functools import partial

from slu_sdk.model.network import StepCache
from slu_sdk.text import transcript
from slu_sdk.text.cues import having
from slu_sdk.text.table import Act, Cue
from slu_sdk.text.words import Word, keys
from slu_sdk.understand import dictation, quantities, slots, wording
from slu_sdk.understand.automaton import MOST_WORDS
from slu_sdk.understand.clause import covered
from slu_sdk.understand.command import (
    Command,
    Doubt,
    Filler,
    Outcome,
    Problem,
    Reason,
    Refusal,
    Turn,
    group_lacking,
    is_unknown,
)
from slu_sdk.understand.pipeline import Pipeline, Utterance
from slu_sdk.understand.policy import CHANGING_THE_SUBJECT, all_asked_about
from slu_sdk.values.languages import lookup

_CANCELLED = Refusal(Reason.CANCELLED)
_IN_A_RETRACTION = (Cue.NEGATION, Cue.NO, Cue.FILLER, Cue.POLITE, Cue.PRONOUN, Cue.DUMMY_PRONOUN)
_NO_ANSWER = Refusal(Reason.UNSURE)


class Reply:
    """A turn that comes while `waiting` has a question open.

    `answer` gives what takes the waiting command's place, or a refusal, or None if the subject has changed.
    """

    def __init__(self, pipeline: Pipeline, waiting: Command, words: list[Word], steps: StepCache, turn: Turn) -> None:
        self._pipeline, self._schema, self._finder = pipeline, pipeline.schema, pipeline.finder
        self._waiting, self._variant, self._turn = waiting, pipeline.schema.variants[waiting.variant], turn
        self._words = transcript.without_inventions(turn.text, words, self._schema.table)
        self._keys = [word.key for word in self._words]
        self._phrases = self._finder.find(self._keys)
        self.said = pipeline.understand(words, steps, turn._replace(before=waiting))  # if it were no answer
        self._command = self.said[0] if isinstance(self.said[0], Command) else None
        self._follows = bool(self._command and self._command.follows)

    def answer(self, slot: str | None) -> list[Outcome] | None:
        dictated = slot in self._schema.profiles[self._waiting.variant].dictated
        if self._gives_up(dictated):
            return [_CANCELLED]
        if slot is None:
            return self._choice(self._waiting.rival) if self._waiting.rival else self._confirmation()
        if self._stalls(slot, dictated):
            return [_NO_ANSWER]
        if slot == self._waiting.wanted and self._means_all():
            return [self._waiting.as_carried()._replace(wanted=None)]
        if "text" not in self._variant.slots[slot].types:
            return self._value(slot)
        if self._retracts():
            return [_CANCELLED]
        found = self._dictation(slot) if dictated else self._text(slot)
        if found and (self._opens_with_a_retraction() or (not dictated and self._may_be_an_order())):
            return all_asked_about(self._schema, found)
        return found

    def _gives_up(self, dictated: bool) -> bool:
        cancels = having(self._phrases, Cue.CANCEL, Cue.DISMISSAL)
        if not cancels or not self._finder.only(self._keys, Cue.CANCEL, Cue.DISMISSAL, Cue.CORRECTION):
            return False
        # "No" and "wait" may be the very message that was asked for.
        firm = [each for each in cancels if Cue.NO not in each.cues]
        return not dictated or any(Cue.DISMISSAL in each.cues or each.end - each.first > 1 for each in firm)

    def _stalls(self, slot: str, dictated: bool) -> bool:
        """As "um", "yes" and "I don't know" do. But a message may be "ok" or "thanks"."""
        first, end = self._finder.content(self._keys, Cue.STALLING, Cue.CORRECTION)
        if first == end and having(self._phrases, Cue.STALLING):
            return True
        if self._variant.slots[slot].is_listed and self._pipeline.lists.find(self._keys):
            return False
        if " ".join(self._keys[first:end]) in self._schema.table.openings[Act.QUESTION]:  # "sorry, what?"
            return True
        first, end = self._finder.content(self._keys, Cue.YES)
        return first == end and not (dictated and any(each.cues - {Cue.FILLER} for each in self._phrases))

    def _retracts(self) -> bool:
        """As "don't send it" and "no, not Anna" do: a negation, with only words of the command itself."""
        own = self._schema.profiles[self._waiting.variant].words.union(*(keys(s.text) for s in self._waiting.slots))
        known = covered(self._phrases)
        negations = having(self._phrases, Cue.NEGATION)
        first = self._finder.content(self._keys, Cue.NO, Cue.CORRECTION)[0]
        if not negations or negations[0].first > first:
            return False
        plain = covered(having(self._phrases, *_IN_A_RETRACTION)).union(range(negations[0].first))
        return all(at in plain or (key in own and at not in known) for at, key in enumerate(self._keys))

    def _opens_with_a_retraction(self) -> bool:
        """As "no wait, I'll ring him" does. It may be the message all the same."""
        run, end = [], self._finder.content(self._keys)[0]
        for phrase in having(self._phrases, Cue.CANCEL, Cue.DISMISSAL, Cue.CORRECTION, Cue.FILLER):
            if phrase.first == end:
                run.append(phrase)
                end = phrase.end
        if not run or end >= len(self._keys):
            return bool(having(run[:1], Cue.CORRECTION) and having(run[1:], Cue.CANCEL))  # "actually, no"
        if having(run, Cue.CANCEL) or end - run[0].first > 1:
            return True
        # Many a message opens with "sorry" or "stop". It takes another plan to make that a retraction.
        return self._finder.opening(self._keys, (), end)[0] is Act.MUSING

    def _may_be_an_order(self) -> bool:
        """A thing's name seldom has an article for its second word, as in "mind the dog", or ends like "come on in"."""
        first, end = self._finder.content(self._keys, Cue.YES)
        if end - first >= 3 and self._finder.is_function_word(self._keys[end - 1]):
            return True
        if end - first < 3 or self._keys[first + 1] not in self._schema.table.articles:
            return False
        word = self._keys[first]
        is_amount = lookup(self._schema.language).meanings.get(word, word) in ("half", "quarter")  # "half a melon"
        is_plain = word in self._schema.profiles[self._waiting.variant].words or word in self._finder.small
        return not (is_amount or is_plain or first in covered(self._phrases))

    def _confirmation(self) -> list[Outcome] | None:
        has_no = bool(having(self._phrases, Cue.NO))
        if self._finder.only(self._keys, Cue.NO) or (has_no and not self._command):
            return [_CANCELLED]
        # "Yes, unlock it" is a yes; "yes, tomorrow" and "yes, the back door" are not.
        opens_with_yes = any(Cue.FILLER not in each.cues for each in having(self._phrases[:2], Cue.YES))
        if self._finder.only(self._keys, Cue.YES) or (opens_with_yes and not has_no and self._restates()):
            waiting = self._waiting.as_carried()
            return [waiting._replace(doubt=None) if waiting.doubt else waiting._replace(confirmed=True)]
        return self.said if self._follows else None

    def _restates(self) -> bool:
        command = self._command
        if not command or not command.clause or len(self.said) > 1 or command.variant != self._waiting.variant:
            return False
        known = {(slot.name, repr(slot.value)) for slot in self._waiting.slots}
        adds = command.clause.strange_words() or command.clause.has(Cue.TIME, Cue.RECURRING, Cue.CONDITION)
        return not adds and all((slot.name, repr(slot.value)) in known for slot in command.slots)

    def _choice(self, rival: Command) -> list[Outcome] | None:
        """By its place ("the first"), or by a word that only one of the two has ("the album")."""
        if self._finder.only(self._keys, Cue.NO) or self._finder.only(self._keys, Cue.NEGATION):
            return [_CANCELLED]
        table, said = self._schema.table, set(self._keys)
        first, second = (set(keys(each)) for each in wording.options(self._schema, self._waiting, rival))
        telling = (said - self._finder.small) | (said & table.particles)  # "on" is a small word too
        picks_first = bool(telling & ((first - second) | table.former))
        picks_second = bool(telling & ((second - first) | table.latter))
        idle = {self._keys[at] for at in covered(self._phrases)}
        extra = said - first - second - table.former - table.latter - table.familiar - idle
        says_more = extra or having(self._phrases, Cue.NEGATION, Cue.EXCEPTION, Cue.TIME)
        if picks_first != picks_second and not says_more:
            return [(self._waiting if picks_first else rival).as_carried()._replace(doubt=None, rival=None)]
        return None if self._command and not self._follows else [_NO_ANSWER]

    def _dictation(self, slot: str) -> list[Outcome]:
        first, end = self._finder.for_network(self._keys)
        # A message may well open with "hi" or "please": only a wake word is not part of it.
        first = max((each.end for each in having(self._finder.find(self._keys[:first]), Cue.WAKE)), default=0)
        message = self._filled(slot, self._words[first:end])
        if self._turn.text.startswith("?", message.slots[-1].end):
            message = message._replace(slots=[*message.slots[:-1], dictation.with_mark(message.slots[-1])])
        other = self._alone()
        corrects = any(each.first == first for each in having(self._phrases, Cue.CORRECTION))  # "actually, ..."
        if other and other.clause and (other.clause.verbatim or corrects) and len(other.clause.keys) > 1:  # either
            return [message._replace(doubt=Doubt.CHOICE, rival=other)]
        return [message]

    def _means_all(self) -> bool:
        """As "all of them" does, and "all the bedrooms" does not."""
        if not having(self._phrases, Cue.EVERYTHING) or having(self._phrases, Cue.NEGATION, Cue.EXCEPTION):
            return False
        plain = self._schema.profiles[self._waiting.variant].words | self._finder.small
        known = covered(self._phrases)
        rest = [key for at, key in enumerate(self._keys) if at not in known]
        aside = is_unknown(self.said[0]) or (self._follows and not self._spoken())
        return aside and len(rest) <= 2 and plain.issuperset(rest)

    def _text(self, slot: str) -> list[Outcome] | None:
        other = self._alone()
        if other and other.confidence >= CHANGING_THE_SUBJECT and len(self._keys) > 2:
            self.said = [other]
            return None
        if self._finder.opening(self._keys)[0] is Act.QUESTION and len(self._keys) > 2:
            return [_NO_ANSWER]
        command, spoken = self._command, self._spoken()
        several = self._variant.slots[slot].repeat and any(each.name == slot for each in self._waiting.slots)
        keeps_all = self._follows or not self._waiting.slots
        if command and keeps_all and command.variant == self._waiting.variant and slot in spoken and not several:
            return [command._replace(doubt=None), *self.said[1:]] if command.doubt is Doubt.UNSURE else self.said
        first, end = self._finder.content(self._keys)
        if self._finder.opening(self._keys)[0] is not Act.ORDER and end - first > 2:  # chatter
            return [_NO_ANSWER]
        words = self._words[first:end] or self._words
        return [self._in_a_sentence(slot, words) or self._filled(slot, words)]

    def _in_a_sentence(self, slot: str, words: list[Word]) -> Command | None:
        """An answer may hold other slots too, as "two litres of milk" does. The network finds them more easily inside
        the author's sentence, whose words get no characters of the text."""
        wordings = sorted(self._schema.profiles[self._waiting.variant].wordings)
        sentence = next((each for each in wordings if each.count("{") == 1 and f"{{{slot}}}" in each), None)
        if sentence is None or self._waiting.slots or len(self._variant.slots) == 1 or len(words) > MOST_WORDS:
            return None
        head, tail = (keys(part) for part in sentence.split(f"{{{slot}}}"))
        start, end = words[0].start, words[-1].end
        before, after = [Word(key, start, start) for key in head], [Word(key, end, end) for key in tail]
        found = self._without_context(before + words + after)
        if found is None or found.variant != self._waiting.variant or not all(each.text for each in found.slots):
            return None
        return found if len(found.slots) > 1 and any(each.name == slot for each in found.slots) else None

    def _value(self, slot: str) -> list[Outcome] | None:
        if len(self._spoken()) < 2:  # a bare value needs no network
            found = [filled for name in self._takers(slot) if (filled := self._bare(name, slot))]
            if slot in self._variant.one_of and len(found) > 1:  # "ten" could be hours or minutes
                return [self._needs_a_unit(slot, found)]
            if found:
                return [found[0]]
        if not self._command or not self._follows:  # only a sure command changes the subject
            return [_NO_ANSWER] if self._command and self._command.doubt is Doubt.UNSURE else None
        problem = self._command.problems.get(slot)
        return [_NO_ANSWER] if problem and problem.reason == "unclear" else self.said

    def _needs_a_unit(self, slot: str, readings: list[Command]) -> Outcome:
        """The author's question again, with a hint. Without one of theirs, the question names the units already."""
        if lacking := next((each for each in readings if slot in each.problems), None):
            return lacking
        spec, hint = self._variant.slots[slot], self._schema.table.prompt("no_unit")
        if not spec.ask or not spec.is_number or "{unit}" not in hint:
            return _NO_ANSWER
        problem = Problem("no_unit", hint.replace("{unit}", slot.replace("_", " ")))
        return self._waiting.as_carried()._replace(problems={**self._waiting.problems, slot: problem})

    def _takers(self, slot: str) -> list[str]:
        """The slot that was asked for, and those that may take its place."""
        specs, said = self._variant.slots, {each.name for each in self._waiting.slots}
        if slot in self._variant.one_of:
            named = set(keys(specs[slot].ask or "")).intersection(self._variant.one_of)  # "How many minutes?"
            last = self._keys[-1].rstrip("s")
            is_other = any(name != slot and name.rstrip("s") == last for name in self._variant.one_of)
            return [slot] if (slot in said or named == {slot}) and not is_other else list(self._variant.one_of)
        if specs[slot].required or not specs[slot].is_listed:
            return [slot]
        # A colour cannot take a room's place: the command would go to the whole house.
        targets = self._schema.profiles[self._waiting.variant].targets
        others = (name for name, spec in specs.items() if spec.is_listed and (name in targets) == (slot in targets))
        return [slot, *(name for name in others if name not in said | {slot})]

    def _bare(self, name: str, asked: str) -> Command | None:
        """The answer as a value of one slot, with or without its "in the", or its unit: "ten minutes"."""
        first, end = self._finder.content(self._keys, Cue.YES)
        first, end = (first, end) if first < end else (0, len(self._keys))
        if end - first > 1 and self._is_unit_of(name, self._keys[end - 1]):
            end -= 1
        for start in range(first, end):
            filled = self._filled(name, self._words[start:end], asked)
            problem = filled.problems.get(name)
            if problem is None or (name == asked and problem.reason not in slots.NONSENSE):
                return filled
            if self._keys[start] not in self._finder.small:
                break
        return None

    def _is_unit_of(self, name: str, word: str) -> bool:
        if name in self._variant.one_of:  # the author's other units are those of the other members
            return word.rstrip("s") == name.rstrip("s")
        is_number = self._variant.slots[name].is_number
        return is_number and quantities.is_own_unit(self._schema, self._waiting.variant, name, word)

    def _alone(self) -> Command | None:
        """What the words are with no context, if that is a whole command of another intent."""
        found = self._without_context(self._words)
        return found if found and self._schema.variants[found.variant].intent != self._variant.intent else None

    def _without_context(self, words: list[Word]) -> Command | None:
        pipeline = self._pipeline
        turn = Turn(self._turn.text, self._turn.now, intents=self._turn.intents)
        first, *more = Utterance(pipeline).understand(words, StepCache(pipeline.network, pipeline.no_context), turn)
        if more or isinstance(first, Refusal) or first.doubt or not all(slot.resolved for slot in first.slots):
            return None
        return first

    def _spoken(self) -> list[str]:
        return [slot.name for slot in self._command.slots if not slot.carried] if self._command else []

    def _filled(self, name: str, words: Sequence[Word], asked: str | None = None) -> Command:
        """The waiting command with these words in a slot, in place of what it had for the one that was asked."""
        waiting, asked = self._waiting, asked or name
        start, end = words[0].start, words[-1].end
        text, repeats = self._turn.text[start:end], self._variant.slots[asked].repeat
        group = None
        if any(name in members for members in self._variant.groups.values()):
            group = group_lacking(self._variant, waiting, name) or 0
        dropped = [each for each in waiting.slots if each.name == asked and not (repeats and each.resolved)]
        dropped = dropped[:1] if repeats else dropped
        said = [each.as_carried() for each in waiting.slots if each not in dropped]
        said.append(Filler(name, text, text, start, end, partial(float, 1), group=group))
        setting = slots.after(waiting, text, self._turn.now)
        said, problems = self._pipeline.slots.resolve(waiting.variant, said, setting)
        lacking = {each.name for each in said if not each.resolved}
        still = {slot: why for slot, why in waiting.problems.items() if slot in lacking - {asked}} | problems
        wanted = waiting.wanted if name == asked else None
        return waiting._replace(slots=said, problems=still, wanted=wanted, sentence=setting.sentence, clause=None)
