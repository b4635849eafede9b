"""Whether to act. Every refusal of a clause is decided here, on what `acts`, `roles` and the doubts find.

A command runs only if it was asked for, every word is accounted for, each value has one reading, and the intent is
sure. `Policy.refusal` stops what fails outright, and `Policy.doubt` asks about the rest.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import SupportsFloat

from slu_sdk.errors import SluError
from slu_sdk.model.prediction import Prediction
from slu_sdk.schema import Schema
from slu_sdk.text.cues import having, in_context, inside
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand import acts, doubts, particles, slot_doubts
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.command import Command, Doubt, Outcome, Reason, Refusal, Turn, status

TEMPLATE = 0.98  # the least confidence in a sentence that the author wrote
AGREEING = 0.6  # the network's confidence that lets a template with free text, or a shared one, count
CHANGING_THE_SUBJECT = 0.9  # confidence at which a command is no answer to a question for free text
_WHEN_EXPECTED = 0.7  # of the threshold, to run a follow-up to the same intent
_LIKELY = 0.6  # of the threshold, to ask
_MEANT_FOR_US = 0.5  # of the threshold, to give any reason but "unsure"
_PERHAPS_ASKED_FOR = 0.3  # the chance that the intent takes this kind of sentence, to ask
_TIE = 0.5  # of the best intent's confidence, for the second to be offered too

_LEFT_OVER = {
    Role.EXCEPT: Reason.EXCEPTION,
    Role.WHEN: Reason.LATER,
    Role.VALUE: Reason.UNEXPLAINED,
    Role.ACTION: Reason.UNEXPLAINED,
}
# A question would only repeat the words, so the speaker would say yes to the misreading.
_UNASKABLE: dict[Callable[[Clause], bool], Reason] = {
    slot_doubts.may_be_for_later: Reason.LATER,
    slot_doubts.divides_a_repeat: Reason.LATER,
    slot_doubts.holds_a_command: Reason.UNEXPLAINED,
    slot_doubts.is_only_an_article: Reason.UNEXPLAINED,
    slot_doubts.may_be_a_size: Reason.UNEXPLAINED,
    slot_doubts.counts_from_elsewhere: Reason.UNEXPLAINED,
    slot_doubts.is_no_change: Reason.UNEXPLAINED,
    slot_doubts.drops_a_day: Reason.UNEXPLAINED,
}


class Policy:
    def __init__(self, threshold: float) -> None:
        if not (isinstance(threshold, SupportsFloat) and 0 <= threshold <= 1):
            raise SluError(f"The threshold is a probability, from 0 to 1, not {threshold!r}.")
        self.threshold = threshold
        self.guarded = threshold > 0

    def is_sure(self, reading: Clause | Prediction) -> bool:
        return reading.confidence >= self.threshold

    def is_likely(self, reading: Clause | Prediction) -> bool:
        return reading.confidence >= self.threshold * _LIKELY

    def is_cancelled(self, clause: Clause) -> bool:
        if not clause.phrases or (self.is_sure(clause) and Act.NEGATED in clause.profile.acts):
            return False
        dismissed = not self.is_sure(clause) and clause.finder.only(clause.keys, Cue.DISMISSAL)
        return dismissed or ends_in_a_cancel(clause)

    def refusal(self, clause: Clause, turn: Turn) -> Reason | None:
        if self.guarded and clause.confidence < self.threshold * _MEANT_FOR_US:
            return Reason.UNSURE
        if not turn.allows(clause.intent):
            return Reason.RULED_OUT
        if not self.guarded:
            return None
        reason = _not_asked_for(clause, turn) or _left_over(clause) or _out_of_context(clause, turn)
        return reason or (None if self.is_likely(clause) else Reason.UNSURE)

    def doubt(self, clause: Clause, command: Command, rival: Command | None, turn: Turn) -> Outcome:
        """The command as it is, or with a question. `rival` is another reading of the same words."""
        unsure = self.guarded and not self._is_sure_enough(clause, turn)
        if unsure and not all(slot.resolved for slot in command.slots):  # two doubts are too many
            return Refusal(Reason.UNSURE, clause)
        if unsure and (reason := next(filter(None, map(_UNASKABLE.get, signs(clause))), None)):
            return Refusal(reason, clause)
        if rival:
            return command._replace(doubt=Doubt.CHOICE, rival=rival)
        # A new value settles no doubt about the intent.
        still = command.follows and turn.before and turn.before.doubt and turn.before.variant == command.variant
        return asked_about(clause.schema, command) if unsure or still else command

    def rival(self, clause: Clause, turn: Turn) -> int | None:
        """A variant that ties with the clause's, where one of the two is surely meant."""
        if self.is_sure(clause):
            return None
        schema, probs = clause.schema, clause.prediction.probs.tolist()
        others = [n for n, meaning in enumerate(schema.meanings) if meaning != schema.meanings[clause.variant]]
        best = max((n for n in others if turn.allows(schema.variants[n].intent)), key=probs.__getitem__, default=None)
        if best is None or probs[best] < clause.confidence * _TIE or clause.confidence + probs[best] < self.threshold:
            return None
        return best

    def _is_sure_enough(self, clause: Clause, turn: Turn) -> bool:
        if acts.act(clause)[1] < acts.ASKED_FOR or next(signs(clause), None):
            return False
        if turn.before and doubts.may_share_a_target(clause, turn):
            return False
        # A follow-up to the very intent that came before has that in its favour too.
        expected = clause.follows and turn.before and turn.before.variant == clause.variant
        return clause.confidence >= self.threshold * (_WHEN_EXPECTED if expected else 1)


def signs(clause: Clause) -> Iterator[Callable[[Clause], bool]]:
    """The signs of another meaning that the clause shows, and that its confidence does not outweigh."""
    form, is_authored = clause.form, clause.profile.is_authored
    is_new = is_authored and not (clause.follows or clause.verbatim)  # a whole sentence, and none of the author's
    in_english = is_new and clause.prediction.has_heads  # only English bundles have heads
    sets_a_value = is_authored and clause.spans and clause.prediction.has_heads and not clause.follows
    table = (  # each sign, whether to look for it, and the confidence at which the command runs all the same
        (doubts.has_a_loose_name, clause.names, 0.99),
        (slot_doubts.dictates, in_english and form.dictated, 0.9),
        (slot_doubts.has_a_long_text, is_authored and form.short_texts, 0.95),
        (doubts.has_a_new_verb, in_english and clause.loose, 0.95),
        (doubts.has_a_new_verb, is_authored and clause.follows and clause.prediction.has_heads, inf),
        (doubts.has_a_new_object, in_english and clause.loose, 0.99 if form.amounts or form.times else 0.85),
        (doubts.names_another_thing, in_english and clause.loose, 0.97),
        (doubts.stops_short, is_new and clause.profile.acts, 0.97),
        (doubts.is_only_a_value, is_new and clause.spans and (form.amounts or form.times), inf),
        (doubts.has_a_second_verb, in_english and clause.loose, 0.99 if clause.has_target else 0.95),
        (particles.is_contrary, is_authored and form.listed, inf),
        (particles.is_by_degrees, in_english and form.listed, inf),
        (doubts.leaves_a_choice, is_authored and form.repeatable, inf),
        (doubts.is_in_the_past, in_english and clause.loose, inf),
        (doubts.takes_away, in_english and "from" in clause.keys, inf),
        (doubts.runs_on, in_english and form.listed, inf),
        (doubts.asks_for_several, in_english and clause.loose, inf),
        (doubts.asks_for_a_change, in_english and clause.cues, inf),
        (slot_doubts.has_swallowed_a_cue, is_authored and clause.phrases, inf),
        (slot_doubts.may_be_retracted, form.dictated, inf),
        (slot_doubts.may_be_for_later, form.dictated and not clause.follows, inf),
        (slot_doubts.holds_a_command, is_new and form.dictated, inf),
        (slot_doubts.is_in_a_reason, is_authored and clause.cues, inf),
        (slot_doubts.holds_a_circumstance, sets_a_value and ("in" in clause.keys or "for" in clause.keys), inf),
        (slot_doubts.is_only_an_article, sets_a_value and form.short_texts, inf),
        (slot_doubts.names_a_purpose, sets_a_value and form.repeatable and "for" in clause.keys, inf),
        (slot_doubts.may_be_an_hour, sets_a_value and "at" in clause.keys, inf),
        (slot_doubts.may_be_a_step, sets_a_value and form.amounts, inf),
        (slot_doubts.may_be_a_size, sets_a_value and form.amounts and form.short_texts, inf),
        (slot_doubts.counts_from_elsewhere, sets_a_value and (form.amounts or form.times), inf),
        (slot_doubts.is_no_change, in_english and form.amounts, inf),
        (slot_doubts.is_a_complaint, in_english and "too" in clause.keys, inf),
        (slot_doubts.drops_a_day, (sets_a_value and form.times) or (in_english and clause.loose), inf),
        (slot_doubts.divides_a_repeat, is_authored and form.times and clause.phrases, inf),
        (slot_doubts.is_a_guess, sets_a_value and form.short_texts and Act.QUESTION not in clause.profile.acts, inf),
    )
    return (sign for sign, applies, despite in table if applies and clause.confidence < despite and sign(clause))


def asked_about(schema: Schema, command: Command) -> Command:
    """An intent that is confirmed anyway needs no second question."""
    if command.doubt or schema.variants[command.variant].confirm:
        return command
    return command._replace(doubt=Doubt.UNSURE)


def all_asked_about(schema: Schema, outcomes: list[Outcome]) -> list[Outcome]:
    """For words that the recogniser doubts."""
    return [asked_about(schema, each) if isinstance(each, Command) else each for each in outcomes]


def _not_asked_for(clause: Clause, turn: Turn) -> Reason | None:
    kind, chance = acts.act(clause)
    if chance >= _PERHAPS_ASKED_FOR:
        return Reason.UNEXPLAINED if acts.is_for_somebody_else(clause) else None
    if kind is Act.REPORT and _answers(clause, turn) and not clause.strange_words():  # "it's ten minutes"
        return None
    return Reason.UNEXPLAINED if kind is Act.ORDER else Reason(kind.value)  # an order, to an intent that only tells


def _left_over(clause: Clause) -> Reason | None:
    """A word that may be a value which was missed is never dropped."""
    only_tells = not clause.specs and clause.profile.acts == {Act.QUESTION}  # "is it safe without a mask"
    if clause.roles and (words := clause.playing(*(_LEFT_OVER.keys() - {Role.EXCEPT} if only_tells else _LEFT_OVER))):
        return next(reason for role, reason in _LEFT_OVER.items() if role in (clause.roles[at] for at in words))
    # "One hour and" was cut off. A closing "then" or "also" was not. A table's first joiner is its plain "and".
    for joiner in having(clause.cues, Cue.JOINER)[-1:]:
        is_plain = " ".join(clause.keys[joiner.first : joiner.end]) == clause.schema.table.phrases[Cue.JOINER][0]
        if is_plain and clause.finder.content(clause.keys)[1] == joiner.end:
            return Reason.UNFINISHED
    # So was "set the lathe to". A question may end so: "what is it at".
    table, last = clause.schema.table, clause.keys[-1]
    if last not in table.absolute or last in table.particles or len(clause.keys) - 1 in covered(clause.spans):
        return None
    is_whole = clause.verbatim or not clause.spans or Act.QUESTION in clause.profile.acts
    return Reason.UNFINISHED if clause.profile.is_authored and not is_whole else None


def _out_of_context(clause: Clause, turn: Turn) -> Reason | None:
    """A follow-up needs a command of its own intent before it, and must change something in it and say no more."""
    if not clause.follows or clause.points or turn.correcting or turn.prompted:
        return None
    before = turn.before
    if before is None or clause.schema.variants[before.variant].intent != clause.intent:
        return Reason.NO_CONTEXT
    if particles.is_contrary(clause):  # "fan off", then "lamp on"
        return Reason.NO_CONTEXT
    if not _answers(clause, turn) and clause.finder.only(clause.keys, Cue.YES, Cue.NO):  # a "yes" is no next item
        return Reason.NO_CONTEXT
    if clause.profile.is_authored and not turn.joined and not _answers(clause, turn) and clause.strange_words():
        return Reason.UNEXPLAINED
    # Else any "right" or "thanks" that is taken for a follow-up would run the last command again.
    changes = before.variant != clause.variant or clause.spans or clause.has(Cue.EVERYTHING)
    return None if changes or clause.profile.repeats else Reason.NO_CONTEXT


def _answers(clause: Clause, turn: Turn) -> bool:
    return clause.follows and (turn.prompted or bool(turn.before and status(clause.schema, turn.before)[1]))


def ends_in_a_cancel(clause: Clause) -> bool:
    """A closing "never mind". In dictation it takes an "oh" or a "no" before it, or else it is the message."""
    cancels = having(clause.phrases, Cue.CANCEL)
    if not cancels or clause.finder.content(clause.keys, Cue.CANCEL)[1] > (cancel := cancels[-1]).first:
        return False
    if in_context(cancel, clause.keys, clause.shields) in clause.profile.phrases:
        return False
    if (span := inside(cancel, clause.shields)) is None:
        return True
    if clause.name(span) not in clause.profile.dictated:  # a name is short, and "Nevermind" may be all of it
        return cancel.end - cancel.first > 1 and span.first < cancel.first
    leads = having(clause.phrases, Cue.FILLER, Cue.CORRECTION)
    return any(lead.end == cancel.first and span.first < lead.first for lead in leads)
