"""Finding the phrases that change what a command means, with the language's word table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from slu_sdk.model.tags import Span
from slu_sdk.schema import Profile, Schema
from slu_sdk.text.table import Act, Cue
from slu_sdk.text.words import keys

_OPENING = frozenset({Cue.FILLER, Cue.WAKE})
_IDLE = _OPENING | {Cue.POLITE}
_HIDES_A_NEGATION = frozenset({Cue.HARMLESS, Cue.POLITE, Cue.WAKE, Cue.CORRECTION})
_AUTHOR_MAY_USE = frozenset(
    {Cue.NEGATION, Cue.EXCEPTION, Cue.CONDITION, Cue.CANCEL, Cue.CORRECTION, Cue.JOINER, Cue.DUMMY_PRONOUN}
    | {Cue.RECURRING}
)
_LONGEST_SUBJECT = 5  # words
_LONGEST_WAKE = 4  # words of a wake word that is looked for at the end
_T = TypeVar("_T")


class Phrase(NamedTuple):
    """Words that are in the table, and every cue that they can be."""

    cues: frozenset[Cue]
    first: int  # words
    end: int


class _Index(Generic[_T]):
    """Phrases by their first word, each with what it stands for."""

    def __init__(self, meanings: Mapping[tuple[str, ...], _T]) -> None:
        self.phrases: dict[str, list[tuple[list[str], _T]]] = {}
        for words in sorted(filter(None, meanings), key=len, reverse=True):
            self.phrases.setdefault(words[0], []).append((list(words), meanings[words]))

    def longest(self, words: list[str], at: int) -> tuple[_T, int] | None:
        """What the longest phrase that starts here stands for, and its end."""
        for phrase, meaning in self.phrases.get(words[at], ()):
            if words[at : at + len(phrase)] == phrase:
                return meaning, at + len(phrase)
        return None


class CueFinder:
    """One model's word table, indexed. It never changes, so threads share it."""

    def __init__(self, schema: Schema) -> None:
        table, self._slots = schema.table, schema.slots
        specs = [(name, spec) for variant in schema.variants for name, spec in variant.slots.items()]
        named = {name for name, spec in specs if "text" in spec.types or spec.is_listed}
        # The slots that take only built-in values, such as numbers and times.
        self._typed = {number for number, name in enumerate(schema.slots) if name not in named}
        self._durations = {schema.slots.index(name) for name, spec in specs if "duration" in spec.types}
        cues = {words: frozenset(its) for words, its in _cues_by_words(schema).items() if words}
        self._cues = _Index(cues)
        self.known = table.familiar | {words[0] for words in cues if len(words) == 1}
        # Most utterances have no filler, wake word or politeness at either end, and one look-up shows it.
        self._idle_firsts = {words[0] for words, its in cues.items() if its & _IDLE}
        self._idle_lasts = {words[-1] for words, its in cues.items() if its & _IDLE}
        self._openings = _Index({keys(phrase): act for act, phrases in table.openings.items() for phrase in phrases})
        self._table = table
        self.small = table.articles | table.prepositions
        self._dangling = self.small - table.particles
        self.comparatives = frozenset(table.phrases[Cue.RELATIVE]) - table.particles
        # "Me" and "us" in "order us some glue", and "just".
        self.polite_ends = {phrase.split()[-1] for phrase in table.phrases[Cue.POLITE] if phrase.strip()}

    def find(self, words: list[str]) -> list[Phrase]:
        """Left to right, the longest phrase first: "don't forget" hides its "don't"."""
        found: list[Phrase] = []
        for at, word in enumerate(words):
            if word in self._cues.phrases and (not found or found[-1].end <= at) and (phrase := self._at(words, at)):
                found.append(phrase)
        # French "éteins-la" ends in an article, and a cut-off "lights off in" in a preposition: no thing was named.
        said, end = len(found), len(words)
        while said and found[said - 1].end == end and found[said - 1].cues <= _IDLE:  # "in the, um"
            said, end = said - 1, found[said - 1].first
        if end > 1 and words[end - 1] in self._dangling and (not said or found[said - 1].end < end):
            found.insert(said, Phrase(frozenset({Cue.PRONOUN}), end - 1, end))
        return found

    def opening(self, words: list[str], spans: Sequence[Span] = (), first: int = 0) -> tuple[Act, int, int]:
        """What kind of sentence starts at `first`, and the words that tell, after any politeness."""
        while first < len(words) and not any(span.first <= first < span.end for span in spans):
            idle, found = self._at(words, first), self._openings.longest(words, first)
            if idle and Cue.REMARK in idle.cues:  # the "so" of an opening "so I ..." is a filler
                idle = self._at(words[: first + 1], first)
            if idle and idle.cues & _IDLE and not (found and found[1] > idle.end):
                first = idle.end
            elif found:  # one more word tells the author's "I have a flight" from "I have set"
                return found[0], first, found[1] if found[0] is Act.ORDER else min(found[1] + 1, len(words))
            elif words[first] not in self._table.articles:
                return Act.ORDER, first, first
            else:
                break
        # It opens with a thing, so its verb tells: "the pump is on".
        taken = {at for span in spans for at in range(span.first, span.end)}
        verbs = (at for at in range(first + 1, len(words)) if words[at] in self._table.stating and at not in taken)
        verb = next(verbs, len(words))
        subject = words[first:verb]
        if verb < len(words) and len(subject) <= _LONGEST_SUBJECT and self._table.particles.isdisjoint(subject):
            return Act.REPORT, first, verb + 1
        return Act.ORDER, first, first

    def for_network(self, words: list[str]) -> tuple[int, int]:
        """The words without opening fillers and a wake word at either end; all of them if there is nothing else."""
        first, end = 0, len(words)
        if self._is_all_content(words):
            return first, end
        while first < end and (phrase := self._at(words, first)) and phrase.cues & _OPENING:
            first = phrase.end
        for at in range(max(first + 1, end - _LONGEST_WAKE), end):
            phrase = self._at(words, at) if words[at] in self._cues.phrases else None
            if phrase and Cue.WAKE in phrase.cues and phrase.end == end:
                return first, at
        return (first, end) if first < end else (0, end)

    def content(self, words: list[str], *idle: Cue) -> tuple[int, int]:
        """The words between any fillers, politeness and `idle` cues at the ends. The range may be empty."""
        if not idle and self._is_all_content(words):
            return 0, len(words)
        phrases = having(self.find(words), *_IDLE, *idle)
        first, end = 0, len(words)
        for phrase in phrases:
            first = phrase.end if phrase.first == first else first
        for phrase in reversed(phrases):
            end = phrase.first if phrase.end == end else end
        return first, max(first, end)

    def only(self, words: list[str], *cues: Cue) -> bool:
        """Whether the words are these cues and say nothing else, as "oh, yes please" is a yes."""
        first, end = self.content(words, *cues)
        return first == end and bool(having(self.find(words), *cues))

    def active(self, found: list[Phrase], words: list[str], spans: Sequence[Span], profile: Profile) -> list[Phrase]:
        """The phrases that count: not those inside a slot, nor those that the author wrote for this intent."""
        kept = []
        for phrase in found:
            span = inside(phrase, spans)
            if span and not (
                self._corrects_within(phrase, span, profile) or self._denies(phrase, words, span, profile)
            ):
                continue
            if phrase.cues == {Cue.TIME} and any(span.first < phrase.end <= span.end for span in spans):
                continue  # a slot holds "for an hour", but for its first word
            if Cue.CONDITION in phrase.cues and self._lies_between_values(phrase, words, spans):
                continue
            if phrase.cues & _AUTHOR_MAY_USE and in_context(phrase, words, spans) in profile.phrases:
                continue
            if Cue.CONDITION not in phrase.cues or not profile.conditional:
                kept.append(phrase)
        return kept

    def is_function_word(self, word: str) -> bool:
        return word in self.small or word in self._table.particles

    def is_strange(self, word: str, profile: Profile) -> bool:
        """Neither the author nor the word table knows it."""
        return word not in profile.words and word not in self.known

    def relative(self, words: list[str], phrases: Sequence[Phrase], amount: Span, spans: Sequence[Span]) -> str | None:
        """What makes an amount a change rather than a level: "by ~" in "up by ten"."""
        if amount.first and words[amount.first - 1] in self._table.absolute:
            return None
        if any(0 <= amount.first - phrase.end <= 1 for phrase in having(phrases, Cue.BY)):
            return "by ~"
        hedged = amount.first > 1 and words[amount.first - 2] in self._table.absolute  # "to about ten"
        ends = {span.end for span in spans} | {phrase.end for phrase in having(phrases, Cue.RELATIVE)}
        if hedged and amount.first not in ends:
            return None
        between = {amount.end, *(phrase.end for phrase in phrases if phrase.first == amount.end)}
        if any(span.first in between and span.slot not in self._typed for span in spans):
            return None  # in "add five more screws" the amount counts what follows
        for phrase in having(phrases, Cue.RELATIVE):
            said = " ".join(words[phrase.first : phrase.end])
            idiom = amount.slot in self._durations and said in self._table.particles  # "count down", "time is up"
            if not idiom and not inside(phrase, spans):
                return f"{said} ~"
        return None

    def authors_phrases(self, words: list[str], spans: Sequence[Span], amounts: Sequence[Span]) -> set[str]:
        """For the build: the phrases of an author's sentence that the rules must leave alone."""
        found = self.find(words)
        own = {self.relative(words, found, amount, spans) for amount in amounts}
        if any(inside(phrase, amounts) for phrase in having(found, Cue.RELATIVE)):  # "two more minutes"
            own.add("~")
        for phrase in found:
            after = words[phrase.end : phrase.end + 1]
            # "Turn it off" needs something to point at, whoever wrote it.
            points = Cue.DUMMY_PRONOUN in phrase.cues and not self._table.particles.isdisjoint(after)
            opens = Cue.JOINER in phrase.cues and not phrase.first  # a follow-up's "and" joins nothing
            if phrase.cues & _AUTHOR_MAY_USE and not (inside(phrase, spans) or points or opens):
                own.add(in_context(phrase, words, spans))
        return {said for said in own if said}

    def _is_all_content(self, words: list[str]) -> bool:
        return not words or (words[0] not in self._idle_firsts and words[-1] not in self._idle_lasts)

    def _lies_between_values(self, phrase: Phrase, words: list[str], spans: Sequence[Span]) -> bool:
        """As the "once the" of "the hall once, the study twice" does. A condition would end in a verb."""
        begins = any(span.first <= phrase.first < span.end for span in spans)
        return begins and any(span.first == phrase.end for span in spans) and spans[-1].end == self.content(words)[1]

    def _corrects_within(self, phrase: Phrase, span: Span, profile: Profile) -> bool:
        """The tagger may run on through a correction. No number has a "no" in it, and few names have an "I mean"."""
        if Cue.CORRECTION not in phrase.cues or self._slots[span.slot] in profile.dictated:
            return False
        amid = span.first < phrase.first and phrase.end < span.end and phrase.cues.isdisjoint({Cue.NO, Cue.CANCEL})
        return span.slot in self._typed or (amid and profile.is_authored)

    def _denies(self, phrase: Phrase, words: list[str], span: Span, profile: Profile) -> bool:
        """German and Dutch negate a verb by its object's article, which the tagger takes for a part of the thing."""
        opens = Cue.NEGATION in phrase.cues and phrase.first == span.first == phrase.end - 1
        opens = opens and words[span.first] in self._table.undoing
        return opens and profile.is_authored and self._slots[span.slot] not in profile.dictated

    def _at(self, words: list[str], at: int) -> Phrase | None:
        found = self._cues.longest(words, at)
        return Phrase(found[0], at, found[1]) if found else None


def having(phrases: Iterable[Phrase], *cues: Cue) -> list[Phrase]:
    return [phrase for phrase in phrases if not phrase.cues.isdisjoint(cues)]


def inside(phrase: Phrase, spans: Iterable[Span]) -> Span | None:
    for span in spans:
        if span.first <= phrase.first and phrase.end <= span.end:
            return span
    return None


def in_context(phrase: Phrase, words: list[str], spans: Iterable[Span]) -> str:
    """A phrase with the next word, which tells "don't disturb" from "don't switch"; a slot there is a star."""
    after = ["*"] if any(span.first == phrase.end for span in spans) else words[phrase.end : phrase.end + 1]
    before = words[max(phrase.first - 1, 0) : phrase.first] if Cue.DUMMY_PRONOUN in phrase.cues else []
    return " ".join(before + words[phrase.first : phrase.end] + after).replace("'", "")


def _spellings(phrase: str) -> set[tuple[str, ...]]:
    """Some recognisers write "dont"."""
    return {keys(phrase), keys(phrase.replace("'", ""))} if "'" in phrase else {keys(phrase)}


def _cues_by_words(schema: Schema) -> dict[tuple[str, ...], set[Cue]]:
    cues: dict[tuple[str, ...], set[Cue]] = {}
    for cue, phrases in {**schema.table.phrases, Cue.WAKE: schema.wake_words}.items():
        for phrase in phrases:
            for words in _spellings(phrase):
                cues.setdefault(words, set()).add(cue)
    negations = {words for words, its in cues.items() if Cue.NEGATION in its}
    for words, its in cues.items():  # a longer phrase such as "no don't" must not hide the negation in it
        parts = (words[first:end] for end in range(len(words) + 1) for first in range(end))
        if its.isdisjoint(_HIDES_A_NEGATION) and not negations.isdisjoint(parts):
            its.add(Cue.NEGATION)
        if Cue.DISMISSAL in its and Cue.DUMMY_PRONOUN in cues.get(words[-1:], ()):  # nor "cancel it" its pronoun
            its.add(Cue.DUMMY_PRONOUN)
    return cues
