"""From the words of a finished utterance to its commands. Read `Utterance.understand` first."""

from dataclasses import replace

from slu_sdk.model import context
from slu_sdk.model.bundle import Bundle
from slu_sdk.model.network import Network, StepCache
from slu_sdk.text import transcript
from slu_sdk.text.cues import Phrase
from slu_sdk.text.lists import Lists
from slu_sdk.text.table import Cue
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_sdk.text.words import Word
from slu_sdk.understand import acts, rivals, split, stand_ins
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.command import Command, Outcome, Reason, Refusal, Turn, is_unknown
from slu_sdk.understand.compounds import Compounds
from slu_sdk.understand.hearing.second_reading import Hearing
from slu_sdk.understand.policy import Policy, signs
from slu_sdk.understand.reader import Reader, Taught
from slu_sdk.understand.slots import SlotFiller

MAX_REREADS = 24  # of parts and corrections; each is a pass of the network, so this bounds an utterance's cost


class Pipeline:
    """The stages of one loaded model. It never changes, so threads share it."""

    def __init__(self, bundle: Bundle, lists: Lists, policy: Policy, taught: Taught) -> None:
        self.schema, self.lists, self.policy = bundle.schema, lists, policy
        self.network = Network(bundle, lists)
        self.reader = Reader(self.schema, lists, policy, taught)
        self.finder = self.reader.finder
        self.slots = SlotFiller(self.schema, lists, bundle.vocabulary)
        self.hearing = Hearing(self.schema, lists, self.finder, bundle.vocabulary.is_word)
        self.compounds = Compounds(lists, self.schema.language)
        self.no_context = context.vector(self.schema)

    def understand(self, words: list[Word], steps: StepCache, turn: Turn) -> list[Outcome]:
        def read(words: list[Word], turn: Turn) -> list[Outcome]:
            words = transcript.without_repeats(transcript.without_inventions(turn.text, words, self.schema.table))
            return Utterance(self).understand(words, steps, turn)

        if self.policy.guarded:
            return self.hearing.understand(words, turn, read)
        return Utterance(self).understand(words, steps, turn)


class Utterance:
    """One utterance on its way through the pipeline. Its parts go through the same steps."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._reader, self._policy = pipeline, pipeline.reader, pipeline.policy
        self._rereads = 0

    def understand(self, words: list[Word], steps: StepCache, turn: Turn) -> list[Outcome]:
        clause = self._reader.read(turn.text, words, steps, turn.intents)
        if self._policy.guarded and (divided := self._pipeline.compounds.divided(clause)):
            return self._reread(divided, turn, steps)
        if self._policy.is_cancelled(clause):
            return [Refusal(Reason.CANCELLED, clause)]
        if parts := self._parts(clause, steps, turn):
            return parts

        if (correction := split.correction(clause)) is None:
            clause = self._with_antecedent(self._with_stand_ins(clause, steps), steps, turn)
        elif self._policy.is_sure(clause) and (spans := split.without_corrected(clause, correction)):
            clause = split.past(clause, correction, spans)
        else:
            return self._corrected(clause, correction, steps, turn)

        clause = self._reader.with_roles(clause)
        outcome = self._decided(clause, turn)
        # The "nail gun" of "start the compressor, I need the nail gun" is no second machine.
        is_doubtful = isinstance(outcome, Refusal) or outcome.doubt or _has_a_faulty_name(clause, outcome)
        if is_doubtful or not self._policy.is_sure(clause):
            return self._without_asides(clause, steps, turn) or [outcome]
        return [outcome]

    def _decided(self, clause: Clause, turn: Turn) -> Outcome:
        if reason := self._policy.refusal(clause, turn):
            return Refusal(reason, clause)
        command = self._pipeline.slots.fill(clause, turn)
        return self._policy.doubt(clause, command, self._rival(clause, turn), turn)

    def _rival(self, clause: Clause, turn: Turn) -> Command | None:
        """Another reading that is as good: an intent that ties, a name in two lists, or a lone word's other sense."""
        if (variant := self._policy.rival(clause, turn)) is not None:
            other = self._reader.with_roles(self._reader.as_variant(clause, variant, clause.confidence))
        elif self._policy.guarded and (spans := rivals.other_slot(clause)):
            other = replace(clause, spans=spans)
        elif self._policy.guarded and (variant := rivals.by_context(clause, turn)) is not None:
            other = self._reader.as_written(clause, variant)
        else:
            return None
        if self._policy.refusal(other, turn):
            return None
        rival = self._pipeline.slots.fill(other, turn)
        return rival if all(slot.resolved for slot in rival.slots) else None

    def _parts(self, clause: Clause, steps: StepCache, turn: Turn) -> list[Outcome]:
        """The commands on both sides of the first place where another begins; none if there is no such place."""
        seams = split.seams(clause) if self._policy.guarded else []
        if not (clause.cues or clause.starts or seams):
            return []
        for cut, is_heard in split.cuts(clause, seams):
            lefts = self._reread(clause.words[: cut.first], turn._replace(correcting=False), steps)
            rights = self._reread(clause.words[cut.end :], _after(lefts[-1], turn)._replace(joined=True))
            if isinstance(rights[0], Refusal) and rights[0].reason is Reason.NO_CONTEXT:  # it may stand by itself
                rights = self._reread(clause.words[cut.end :], turn._replace(before=None, correcting=False))
            if self._rereads > MAX_REREADS:
                return [Refusal(Reason.UNSURE, clause)]
            if len(lefts + rights) > 2:
                return lefts + rights
            expected = is_heard or not self._policy.is_sure(clause)
            if parts := split.divided(clause, cut, lefts[0], rights[0], expected):
                return parts
        return []

    def _corrected(self, clause: Clause, correction: Phrase, steps: StepCache, turn: Turn) -> list[Outcome]:
        *done, mistaken = self._reread(clause.words[: correction.first], turn._replace(correcting=False), steps)
        if is_unknown(mistaken) and Cue.NO in correction.cues and correction.end - correction.first == 1:
            return [Refusal(Reason.NEGATED, clause)]  # "I see no reason to ..." corrects nothing
        if isinstance(mistaken, Refusal) and mistaken.reason in split.OUTLASTS_A_CORRECTION:
            return [*done, mistaken]
        meant, *more = self._reread(clause.words[correction.end :], _after(mistaken, turn)._replace(correcting=True))
        if isinstance(meant, Command) and isinstance(mistaken, Command):
            meant = split.as_corrected(meant, mistaken)
        return [*done, meant, *more]

    def _with_stand_ins(self, clause: Clause, steps: StepCache) -> Clause:
        if not stand_ins.are_needed(clause, self._pipeline.lists, self._policy):
            return clause
        words, names = stand_ins.substituted(clause, self._pipeline.lists)
        if len(words) > MAX_WORDS:
            return clause
        return stand_ins.better(clause, self._reader.read_with(clause.text, words, steps, names), self._policy)

    def _with_antecedent(self, clause: Clause, steps: StepCache, turn: Turn) -> Clause:
        """If only likeness lowers the confidence, it is judged on the words that a pronoun stands for."""
        if self._policy.is_sure(clause) or clause.prediction.lead < self._policy.threshold:
            return clause
        if not (words := stand_ins.with_antecedent(clause, turn)) or len(words) > MAX_WORDS:
            return clause
        whole = self._reader.read(clause.text, words, steps, turn.intents)
        if whole.variant != clause.variant or next(signs(whole), None):
            return clause
        return replace(clause, confidence=max(clause.confidence, min(whole.confidence, clause.prediction.lead)))

    def _without_asides(self, clause: Clause, steps: StepCache, turn: Turn) -> list[Outcome]:
        """A reason or a complaint must not stop the order beside it: "lights off, we're not in there"."""
        if (words := split.without_asides(clause)) is None:
            return []
        outcome, *more = self._reread(words, turn, steps)
        if more or isinstance(outcome, Refusal) or outcome.doubt or outcome.follows:
            return []
        if outcome.clause and not acts.may_hold_an_order(clause, outcome.clause):
            return []
        agrees = self._pipeline.schema.variants[outcome.variant].intent == clause.intent
        return [outcome] if agrees or not self._policy.is_sure(clause) else []

    def _reread(self, words: list[Word], turn: Turn, steps: StepCache | None = None) -> list[Outcome]:
        """Understand some of the words afresh. With no `steps`, the command before them is their context."""
        self._rereads += 1
        if self._rereads > MAX_REREADS:
            return [Refusal(Reason.UNSURE)]
        if steps is None:
            heard = turn.before.clause.evidence.heard() if turn.before and turn.before.clause else None
            steps = StepCache(self._pipeline.network, context.vector(self._pipeline.schema, heard))
        return self.understand(words, steps, turn)


def _has_a_faulty_name(clause: Clause, command: Command) -> bool:
    return any(clause.specs[name].is_listed for name in command.problems)


def _after(outcome: Outcome, turn: Turn) -> Turn:
    before = outcome if isinstance(outcome, Command) else None
    return turn._replace(before=before, correcting=False, distracted=False)
