"""The words of one command, with all that has been found out about them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from slu_sdk.lazy import lazy
from slu_sdk.model.context import TurnContext
from slu_sdk.model.prediction import Prediction
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.text.cues import CueFinder, Phrase
from slu_sdk.text.lists import Match
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.text.words import Word
from slu_sdk.understand.automaton import Automaton
from slu_sdk.understand.form import Form
from slu_sdk.values.languages import lookup

POINTING = (Cue.PRONOUN, Cue.DUMMY_PRONOUN)


class Evidence(Protocol):
    """What a clause's intent and spans rest on: the network's prediction, or a template that matched."""

    def ranking(self) -> list[tuple[str, float]]: ...
    def certainty(self, span: Span) -> float: ...
    def heard(self) -> TurnContext: ...


@dataclass(eq=False, repr=False)
class Clause:
    """Only `Reader` fills it in. Others use `dataclasses.replace`, whose copy works out the lazy parts afresh."""

    schema: Schema
    finder: CueFinder
    automaton: Automaton
    form: Form
    text: str  # of the whole utterance
    words: list[Word]
    keys: list[str]
    prediction: Prediction  # for just these words, whatever the rest of the clause says
    evidence: Evidence
    confidence: float
    spans: list[Span]
    names: Sequence[Match]  # listed names among the words
    follows: bool = False  # it goes on from the command before
    starts: Sequence[int] = ()  # words at which the network hears another command begin
    verbatim: bool = False  # every word is the author's, or a listed name or valid value
    phrases: Sequence[Phrase] = ()  # every phrase of the word table
    shields: Sequence[Span] = ()  # the spans inside which a phrase means nothing
    cues: Sequence[Phrase] = ()  # the phrases that count
    roles: Mapping[int, Role] = field(default_factory=dict)  # of the words that are more than wording
    corrected: frozenset[int] = frozenset()  # the words of a value that was taken back, and of its "no"
    misheard: Sequence[tuple[str, str]] = ()  # words of the recogniser's, each with what they were repaired to

    def __post_init__(self) -> None:
        form = self.form
        self.variant, self.intent, self.profile, self.specs = form.variant, form.intent, form.profile, form.specs
        self.act: tuple[Act, float] | None = None  # kept for `acts.act`

    @lazy
    def loose(self) -> list[int]:
        """The words that are in no slot and no phrase, and that the author did not write for this intent."""
        taken, written = covered([*self.spans, *self.phrases]), self.profile.words
        new = (at for at, key in enumerate(self.keys) if at not in taken and key not in written)
        return [at for at in new if self.keys[at].removesuffix("'s") not in written]  # "the glue's dry"

    @lazy
    def opening(self) -> tuple[Act, int, int]:
        """The kind of sentence by the word table, and the words that tell."""
        return self.finder.opening(self.keys, self.spans)

    @property
    def has_target(self) -> bool:
        return any(span.slot in self.form.targets for span in self.spans)

    @property
    def points(self) -> bool:
        """A pronoun stands where its target would."""
        return self.has(*POINTING) and not self.has_target

    @property
    def open_slot(self) -> int | None:
        """The optional slot that a name would fill: a missing target, or any listed slot if no slot was said."""
        form = self.form
        slots = form.targets or form.listed
        if not slots or form.slots[slots[0]].required or (self.has_target if form.targets else self.spans):
            return None
        return slots[0]

    def playing(self, *roles: Role) -> list[int]:
        """The words outside the slots that have these roles."""
        found = {at for at, role in self.roles.items() if role in roles}
        return sorted(found - covered(self.spans) - self.corrected) if found else []

    def strange_words(self) -> list[int]:
        """The loose words that the word table does not know either."""
        return [at for at in self.loose if self.keys[at] not in self.finder.known and at not in self.corrected]

    def has(self, *cues: Cue) -> bool:
        return bool(self.cues) and any(not phrase.cues.isdisjoint(cues) for phrase in self.cues)

    def name(self, span: Span) -> str:
        return self.schema.slots[span.slot]

    def spec(self, span: Span) -> SlotSpec:
        return self.form.slots[span.slot]

    def holds(self, name: Match) -> bool:
        return any(span.first <= name.first and name.end <= span.end for span in self.spans)

    def loose_names(self) -> list[Match]:
        """Listed names that no slot holds, and that are not just the author's ordinary words."""
        plain = self.profile.words
        return [n for n in self.names if not self.holds(n) and not plain.issuperset(self.keys[n.first : n.end])]

    def leads_to(self, phrase: Phrase, span: Span) -> bool:
        """Only small words lie between the two, as in "and the study"."""
        return span.first >= phrase.end and self.finder.small.issuperset(self.keys[phrase.end : span.first])

    def is_embedded(self, at: int) -> bool:
        """Whether the words from here are what somebody says or does. Then "I told the man" is no remark."""
        if not 0 < at < len(self.keys):
            return False
        language, before = lookup(self.schema.language), self.keys[max(at - 3, 0) : at]
        if self.text.endswith(('"', "“"), 0, self.words[at].start) or not language.quoting.isdisjoint(before):
            return True
        return not self.pauses(at) and not language.causing.isdisjoint(before[:-1])  # "I'm watching him start it"

    def pauses(self, at: int) -> bool:
        """Whether punctuation stands before a word. A hyphen is none, and neither is a second space."""
        gap = self.text[self.words[at - 1].end : self.words[at].start]
        return len(gap) > 1 and not gap.isspace()


def covered(parts: Iterable[Span | Match | Phrase]) -> set[int]:
    return {at for part in parts for at in range(part.first, part.end)}


def in_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span.first)
