"""From words to a clause: the network's prediction or the author's template, then repaired spans, then cues."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from slu_sdk.model.network import StepCache
from slu_sdk.model.prediction import Prediction
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema
from slu_sdk.text.cues import CueFinder, Phrase, having, in_context
from slu_sdk.text.lists import Lists, Match
from slu_sdk.text.table import Cue
from slu_sdk.text.words import Word
from slu_sdk.understand import acts, repair
from slu_sdk.understand.automaton import Automaton
from slu_sdk.understand.clause import POINTING, Clause
from slu_sdk.understand.form import Form
from slu_sdk.understand.policy import Policy
from slu_sdk.understand.repair import times
from slu_sdk.understand.roles import roles, with_unlisted_name
from slu_sdk.understand.templates import TemplateMatch, TemplateMatcher
from slu_sdk.values.languages import lookup

Taught = Mapping[tuple[str, ...], tuple[int | None, list[Span]]]  # words, and their variant and spans

_KEPT_IF_VERBATIM = frozenset({*POINTING, Cue.EVERYTHING})
_NEGATING = frozenset({Cue.NEGATION})


class _Heard(NamedTuple):
    """The fields of a `Clause` that hold for any reading of its words, in the same order."""

    text: str
    words: list[Word]
    keys: list[str]
    prediction: Prediction


class Reader:
    def __init__(self, schema: Schema, lists: Lists, policy: Policy, taught: Taught) -> None:
        self._schema, self._policy, self.taught = schema, policy, taught
        self.finder, self._automaton = CueFinder(schema), Automaton(schema)
        self._form, self._lists = cache(partial(Form, schema)), lists
        self._greetings = lookup(schema.language).greetings if schema.templates else ()  # a corpus has its own
        self._templates = TemplateMatcher(schema, lists, self.finder, self._automaton)

    def read(self, text: str, words: list[Word], steps: StepCache, intents: Collection[str] | None) -> Clause:
        keys = [word.key for word in words]
        first, end = self.finder.for_network(keys)
        words, keys = words[first:end], keys[first:end]
        if greeting := self._greeting(text, words, keys):
            return self.read(text, words[greeting:], steps, intents)
        prediction = steps.close(keys)
        heard = _Heard(text, words, keys, prediction)
        if self.taught and tuple(keys) in self.taught:
            return self._as_taught(heard)
        follows = steps.has_context and prediction.follows and self._policy.is_likely(prediction)
        match = None if follows else self._templates.match(keys, prediction, intents)
        clause = self._matched(heard, match) if match else self._predicted(heard)
        return clause if intents is None or len(keys) > 1 else self._among(clause, intents)

    def read_with(self, text: str, words: list[Word], steps: StepCache, names: list[Match]) -> Clause:
        """For words with stand-ins among them, which no list has."""
        keys = [word.key for word in words]
        return self._predicted(_Heard(text, words, keys, steps.close(keys, names)))

    def as_variant(self, clause: Clause, variant: int, confidence: float) -> Clause:
        """The same words, if they meant another variant."""
        prediction = clause.prediction
        other = replace(clause, form=self._form(variant), confidence=confidence, spans=prediction.spans_of(variant))
        other.evidence, other.names, other.verbatim = prediction, prediction.matches, False
        other.spans = repair.repaired(other)
        return self._with_cues(other)

    def as_written(self, clause: Clause, variant: int) -> Clause:
        """The same words, if they were a sentence of this variant with no slot."""
        match = TemplateMatch.given(self._schema, clause.prediction, variant, [])
        return self._matched(_Heard(clause.text, clause.words, clause.keys, clause.prediction), match)

    def with_roles(self, clause: Clause) -> Clause:
        """The last step, once it is known that the clause is one command."""
        if not self._policy.guarded or clause.verbatim:
            return clause
        clause.roles = roles(clause)
        spans = with_unlisted_name(clause) if clause.roles else clause.spans
        # The "he" of a report is no room.
        return replace(clause, spans=spans) if spans != clause.spans and acts.act(clause)[1] > 0.5 else clause

    def _greeting(self, text: str, words: list[Word], keys: list[str]) -> int:
        """The length of a "good evening" or "right," before a command, which a network takes for a value."""
        end = next((len(each) for each in self._greetings if tuple(keys[: len(each)]) == each), 0)
        if not end:
            return 0
        is_set_off = end > 1 or text.startswith((",", ".", "!"), words[0].end)  # not "evening forecast"
        is_own = self._automaton.is_sentence(keys[:end]) or self._automaton.opening(None, keys) > end
        is_name = any(not name.first for name in self._lists.find(keys))
        return end if is_set_off and len(keys) > end + 1 and not (is_own or is_name) else 0

    def _predicted(self, heard: _Heard) -> Clause:
        prediction = heard.prediction
        clause = self._clause(heard, prediction)
        clause.follows = prediction.follows
        clause.starts = prediction.starts if self._policy.guarded else ()
        clause.spans = repair.repaired(clause)
        return self._with_cues(clause)

    def _matched(self, heard: _Heard, match: TemplateMatch) -> Clause:
        clause = self._clause(heard, match)
        clause.verbatim = not match.free
        if match.free and times.are_heard(clause):  # a template's free text swallows whatever follows it
            clause.spans = times.free_times(clause, clause.spans)
        return self._with_cues(clause)

    def _as_taught(self, heard: _Heard) -> Clause:
        keys, prediction = heard.keys, heard.prediction
        variant, spans = self.taught[tuple(keys)]
        if variant is None:
            return replace(self._clause(heard, prediction), confidence=0.0)
        clause = self._matched(heard, TemplateMatch.given(self._schema, prediction, variant, spans))
        own = self.finder.authors_phrases(keys, spans, ())  # as a build would find them: "make it dark" needs no room
        return replace(clause, cues=[cue for cue in clause.cues if in_context(cue, keys, spans) not in own])

    def _among(self, clause: Clause, intents: Collection[str]) -> Clause:
        """A lone "stop" belongs to the one allowed intent whose sentences open with it. More words say which."""
        if clause.intent in intents and self._policy.is_sure(clause):
            return clause
        variants = self._schema.variants
        allowed = (n for n, variant in enumerate(variants) if variant.intent in intents)
        takers = [n for n in allowed if self._automaton.opening(n, clause.keys)]
        is_command = self._policy.is_sure(clause) or self._automaton.is_sentence(clause.keys)
        if not is_command or len({self._schema.meanings[n] for n in takers}) != 1:
            return clause
        return self.as_written(clause, takers[0])

    def _clause(self, heard: _Heard, by: Prediction | TemplateMatch) -> Clause:
        model = self._schema, self.finder, self._automaton, self._form(by.variant)
        return Clause(*model, *heard, by, by.confidence, by.spans, by.matches)

    def _with_cues(self, clause: Clause) -> Clause:
        phrases = self.finder.find(clause.keys) if self._policy.guarded else []
        if clause.verbatim:  # every word is the author's, so no guard applies; but "it" must still point at something
            phrases = having(phrases, *_KEPT_IF_VERBATIM)
            phrases = [phrase._replace(cues=phrase.cues & _KEPT_IF_VERBATIM) for phrase in phrases]
        clause.phrases, clause.shields, clause.cues = phrases, clause.spans, ()
        if not phrases:
            return clause
        # Which words are free text cannot be taken from an intent that is in doubt, or that holds for one part only.
        if clause.starts or not self._policy.is_sure(clause):
            clause.shields = clause.prediction.spans_of(None)
        cues = self.finder.active(phrases, clause.keys, clause.shields, clause.profile)
        if having(cues, Cue.DUMMY_PRONOUN) and _needs_no_target(clause):
            cues = [cue for cue in cues if cue.cues != {Cue.DUMMY_PRONOUN}]
        clause.cues = [cue._replace(cues=_NEGATING) if _negates_a_value(clause, cue) else cue for cue in cues]
        return clause


def _needs_no_target(clause: Clause) -> bool:
    """Where the author wrote "run it at {speed} rpm", the unit tells what is meant by "make it 900 rpm" too."""
    if not any("it" in phrase.split() for phrase in clause.profile.phrases):
        return False
    units = {key for span in clause.spans if clause.spec(span).is_number for key in clause.keys[span.end :][:1]}
    return bool(units & clause.profile.words - clause.finder.known - {"percent", "degrees"})  # those fit many things


def _negates_a_value(clause: Clause, cue: Phrase) -> bool:
    """The "no" of "a latte with no milk" corrects nothing: it has no pause after it, and no value to replace."""
    if Cue.NO not in cue.cues or cue.end - cue.first > 1 or cue.first == 0 or cue.end == len(clause.keys):
        return False
    if clause.keys[cue.first - 1] in clause.schema.table.prepositions - clause.schema.table.particles:
        return True
    if any(each.end == cue.first for each in having(clause.phrases, Cue.REMARK)) and not clause.pauses(cue.end):
        return True  # "there's no cup"
    after = next((span for span in clause.shields if span.first == cue.end), None)
    if after is None or clause.pauses(cue.end):
        return False
    return not any(span.slot == after.slot and span.first < cue.first for span in clause.shields)
