"""A sentence that the author wrote means what the author said, however the network reads it."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from slu_sdk import values
from slu_sdk.model import context
from slu_sdk.model.prediction import Prediction, ranking
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.lists import Lists, Match
from slu_sdk.text.table import Role
from slu_sdk.understand.automaton import END, MOST_WORDS, START, Automaton, Blank
from slu_sdk.understand.clause import covered
from slu_sdk.understand.policy import AGREEING, TEMPLATE
from slu_sdk.understand.quantities import SOME_DAY

_LONGEST_VALUE = 9  # words
_SURE = 0.9  # the network's chance of an intent
_RUNNER_UP = 0.05  # of the best intent's chance
_TELLING = 3  # of the author's words; fewer, as in "play {song}", fit many a sentence by chance
_PERHAPS_TEXT = 0.15  # the heads' chance that a word is part of a value
_MOST_TRIES = 3000  # steps through the automaton; a sentence that needs more is left to the network

_Filled = tuple[tuple[Span, Blank], ...]


class Path(NamedTuple):
    variant: int
    spans: list[Span]
    free: list[Span]  # those of them that are free text, and so would have matched anything
    name: int  # the words of its longest listed name


class TemplateMatch:
    """The author's reading of some words. Without free text it is certain, and the network need not run."""

    def __init__(self, schema: Schema, prediction: Prediction, path: Path, possible: frozenset[Span]) -> None:
        self._schema, self._prediction = schema, prediction
        self.possible = possible  # the spans of every way in which the variant's sentences divide the words
        self.variant, self.spans, self.free = path.variant, path.spans, path.free
        self.matches = [m for m in prediction.matches if any(s.first <= m.first and m.end <= s.end for s in self.spans)]
        self.confidence = 1.0
        if self.free:
            pairs = zip(schema.meanings, prediction.probs.tolist(), strict=False)
            agreement = sum(chance for meaning, chance in pairs if meaning == schema.meanings[self.variant])
            self.confidence = min(TEMPLATE + (1 - TEMPLATE) * agreement, 1.0)

    @classmethod
    def given(cls, schema: Schema, prediction: Prediction, variant: int, spans: list[Span]) -> "TemplateMatch":
        """A certain reading that was found in some other way."""
        return cls(schema, prediction, Path(variant, spans, free=[], name=0), frozenset(spans))

    def ranking(self) -> list[tuple[str, float]]:
        return ranking(self._schema, self.heard().intents)

    def certainty(self, span: Span) -> float:
        return 1.0

    def heard(self) -> context.TurnContext:
        certain = context.certain(self._schema, self.variant, (span.slot for span in self.spans))
        probs = TEMPLATE * certain.intents + (1 - TEMPLATE) * self._prediction.probs if self.free else certain.intents
        return context.TurnContext(probs, certain.slots, self._prediction.hidden if self._schema.hidden else None)


class TemplateMatcher:
    def __init__(self, schema: Schema, lists: Lists, finder: CueFinder, automaton: Automaton) -> None:
        self._schema, self._lists, self._finder = schema, lists, finder
        self._arcs = automaton.arcs
        self._with_text: dict[int, set[int]] = {}  # for a meaning, those of its variants that take free text
        for number, variant in enumerate(schema.variants):
            if any("text" in spec.types for spec in variant.slots.values()):
                self._with_text.setdefault(schema.meanings[number], set()).add(number)

    def match(self, words: list[str], prediction: Prediction, intents: Collection[str] | None) -> TemplateMatch | None:
        """The author's reading of the words, if there is one to prefer to the network's."""
        if not self._schema.templates or len(words) > MOST_WORDS:
            return None
        found = self._found(words, prediction)
        if not found and (own := self._settling(words, prediction)):
            return TemplateMatch(self._schema, prediction, own, frozenset(own.spans))
        if not found or any(each.variant == self._schema.none for each in found):  # written as out of scope
            return None
        if intents is not None:  # a shared sentence goes to the intent that is allowed
            found = [each for each in found if self._schema.variants[each.variant].intent in intents] or found
        # "The study lamp" is that lamp if there is one, rather than every lamp in the study.
        found = _least(found, lambda each: (_length(each.free), -each.name))
        meanings = self._schema.meanings
        if found[0].free or len({meanings[each.variant] for each in found}) > 1:
            # Free text would swallow anything, and a shared sentence is ambiguous: the network must agree.
            if self._agreement(found, prediction) < AGREEING or prediction.starts:
                return None
            found = [each for each in found if meanings[each.variant] == meanings[prediction.variant]]
        possible = frozenset(span for each in found for span in each.spans)
        best = found[0] if len(found) == 1 else self._likeliest(found, prediction)
        if best is None or (best.free and not self._adds(best, words, prediction)):
            return None
        return TemplateMatch(self._schema, prediction, best, possible)

    def _settling(self, words: list[str], prediction: Prediction) -> Path | None:
        """The network may waver between intents, or find a rare wording such as "we're out of {item}" unfamiliar.

        That does not matter if the author wrote just one of its readings.
        """
        if prediction.confidence >= (AGREEING if prediction.lead >= _SURE else _SURE) or prediction.starts:
            return None
        probs = prediction.probs.tolist()[:-1]
        best = max(probs)
        likely = {variant for variant, chance in enumerate(probs) if chance >= _RUNNER_UP * best}
        if prediction.lead * sum(probs[variant] for variant in likely) <= _SURE * best:  # it may be none of them
            return None
        first, end = self._finder.content(words)
        found = self._valid(words, self._paths(words, first, end, prediction.matches, likely))
        if len({self._schema.meanings[path.variant] for path in found}) != 1:
            return None
        telling = (path for path in found if end - first - _length(path.spans) >= _TELLING and path.variant in likely)
        return next((path for path in telling if path.spans == prediction.spans_of(path.variant)), None)

    def _agreement(self, found: list[Path], prediction: Prediction) -> float:
        """If every reading is certain and of one intent, something was asked for, and only they compete."""
        variants = {each.variant for each in found}
        is_one = not found[0].free and len({self._schema.variants[each].intent for each in variants}) == 1
        if not is_one or prediction.variant not in variants:
            return prediction.confidence
        share = prediction.probs[prediction.variant] / max(sum(prediction.probs[each] for each in variants), 1e-30)
        return max(prediction.confidence, float(share))

    def _likeliest(self, found: list[Path], prediction: Prediction) -> Path | None:
        """Of several ways to divide the words: the network's, or else the one with the most of the author's words."""
        found = _least(found, lambda each: (each.spans != prediction.spans, _length(each.spans)))
        if any(each.spans != found[0].spans and not self._differ_by_list(each, found[0]) for each in found):
            return None
        return max(found, key=lambda each: prediction.probs[each.variant], default=None)

    def _differ_by_list(self, one: Path, other: Path) -> bool:
        """Whether two paths differ only in the list that their one name is from, which can be asked about."""
        if one.variant != other.variant or one.free or other.free or not len(one.spans) == len(other.spans) == 1:
            return False
        specs = self._schema.variants[one.variant].slots
        first, second = (specs[self._schema.slots[path.spans[0].slot]] for path in (one, other))
        same_words = one.spans[0][1:] == other.spans[0][1:]
        return same_words and bool(one.name and other.name) and set(first.types).isdisjoint(second.types)

    def _adds(self, path: Path, words: list[str], prediction: Prediction) -> bool:
        """Whether it has free text that the network has passed over, or another slot for one of its values."""
        ends, profile = {span.slot: span.end for span in prediction.spans}, self._schema.profiles[path.variant]
        if [span[1:] for span in path.spans] == [span[1:] for span in prediction.spans]:
            # The author's "minutes" after a number says which slot that is.
            return any(span not in path.free and span not in prediction.spans for span in path.spans)
        if not ends.keys() <= {span.slot for span in path.spans}:
            return False
        if not profile.dictated and not self._has_passed_over_text(words, prediction):
            return False
        for slot, first, end in path.free:
            lacking = words[max(first, ends.get(slot, 0)) : end]
            # After the network's text, one word may be a name for us, and the author's words are not more of it.
            if slot in ends and (len(lacking) < 2 or profile.words.intersection(lacking) - self._finder.small):
                continue
            closes_a_verb = slot in ends and lacking[-1] in self._schema.table.particles - profile.words  # "lights off"
            if closes_a_verb or any(self._finder.is_strange(word, profile) for word in lacking):
                return True
        return False

    def _found(self, words: list[str], prediction: Prediction) -> list[Path]:
        """Through all the words, or all but the politeness. Sentences with free text come last: they are many."""
        ranges, names = dict.fromkeys([(0, len(words)), self._finder.content(words)]), prediction.matches
        if any(name.end - name.first > 1 for name in names):
            names = self._lists.find(words, nested=True)
        for first, end in ranges:
            certain = [(path, filled) for path, filled in self._paths(words, first, end, names) if not path.free]
            if certain and (found := self._valid(words, certain)):
                return found
        agreeing, every = self._lacking_text(words, prediction), range(self._schema.classes)
        for first, end in ranges if agreeing else ():
            # Other intents' sentences can only rule one of these out, so they wait until there is one to take.
            adds = any(
                self._adds(path, words, prediction) for path, _ in self._paths(words, first, end, names, agreeing)
            )
            if adds and (found := self._valid(words, self._paths(words, first, end, names, every))):
                return found
        return []

    def _lacking_text(self, words: list[str], prediction: Prediction) -> Collection[int]:
        """The variants that agree with the network and take free text, if their sentences may correct its spans."""
        variants = self._with_text.get(self._schema.meanings[prediction.variant])
        if not variants or prediction.confidence < AGREEING or prediction.starts:
            return ()
        if self._schema.profiles[prediction.variant].dictated:  # a message can hide the end of the text before it
            return variants
        specs = self._schema.variants[prediction.variant].slots
        has_a_value = any("text" not in specs[self._schema.slots[span.slot]].types for span in prediction.spans)
        return variants if has_a_value or self._has_passed_over_text(words, prediction) else ()

    def _has_passed_over_text(self, words: list[str], prediction: Prediction) -> bool:
        """Whether a word outside its spans may be free text. The "shop" of "buy glue from the shop" is none."""
        written, taken = self._schema.profiles[prediction.variant].words, covered(prediction.spans)
        new = (at for at, word in enumerate(words) if at not in taken and word not in written)
        new = (at for at in new if words[at] not in self._finder.known or words[at] in self._schema.table.particles)
        return any(not prediction.has_heads or prediction.roles[Role.VALUE][at] > _PERHAPS_TEXT for at in new)

    def _paths(
        self, words: list[str], first: int, end: int, names: Sequence[Match], free_in: Container[int] = ()
    ) -> list[tuple[Path, _Filled]]:
        paths = []
        for variant, filled in self._walks(words, first, end, names, free_in):
            texts = ((span, blank) for span, blank in filled if blank.kind == "text")
            free = [span for span, blank in texts if blank.is_free or not self._is_a_command(words, span, names)]
            name = max((span.end - span.first for span, blank in filled if blank.view is not None), default=0)
            paths.append((Path(variant, [span for span, _ in filled], free, name), filled))
        return paths

    def _is_a_command(self, words: list[str], span: Span, names: Sequence[Match]) -> bool:
        """In "{command} in ten minutes", a text that is itself a sentence of the author's is not just anything."""
        walks = (walk for walk in self._walks(words, span.first, span.end, names) if walk[0] != self._schema.none)
        return any(all(b.kind != "text" and self._parses(words, s, b) for s, b in filled) for _, filled in walks)

    def _valid(self, words: list[str], walks: list[tuple[Path, _Filled]]) -> list[Path]:
        """The paths with the least free text among those whose values parse."""
        found: list[Path] = []
        for path, filled in sorted(walks, key=lambda walk: _length(walk[0].free)):
            if found and _length(path.free) > _length(found[0].free):
                break
            if path not in found and all(self._parses(words, span, blank) for span, blank in filled):
                found.append(path)
        return found

    def _walks(
        self, words: list[str], first: int, end: int, names: Sequence[Match], free_in: Container[int] = ()
    ) -> list[tuple[int, _Filled]]:
        """Each way through the author's sentences. Only the variants in `free_in` may have free text."""
        paths: list[tuple[int, _Filled]] = []
        waiting: list[tuple[int, int, _Filled]] = [(START, first, ())]
        named = {name.first for name in names}
        for _ in range(_MOST_TRIES):
            if not waiting:
                return paths
            state, at, filled = waiting.pop()
            onward, blanks = self._arcs(state)
            if at == end:
                paths += [(variant, filled) for variant in onward.get(END, ())]
                continue
            for after in onward.get(words[at], ()):
                waiting.append((after, at + 1, filled))
            for blank, after in blanks:
                if (blank.is_free and blank.variant not in free_in) or (blank.view is not None and at not in named):
                    continue
                for stop in self._stops(blank, words, at, end, names, after):
                    waiting.append((after, stop, (*filled, (Span(blank.slot, at, stop), blank))))
        return []

    def _stops(
        self, blank: Blank, words: list[str], at: int, end: int, names: Sequence[Match], after: int
    ) -> Iterator[int]:
        """Where a value that starts here could end."""
        if blank.view is not None:
            yield from (m.end for m in names if m.first == at and m.end <= end and blank.view in m.views)
            return
        onward, blanks = self._arcs(after)
        for stop in range(at + 1, 1 + (end if blank.kind == "text" else min(end, at + _LONGEST_VALUE))):
            goes_on = stop < end and (blanks or words[stop] in onward)
            if goes_on or (stop == end and END in onward):
                yield stop

    def _parses(self, words: list[str], span: Span, blank: Blank) -> bool:
        if blank.view is not None or blank.kind == "text":
            return True
        text, spec = " ".join(words[span.first : span.end]), blank.spec
        return _is_value(blank.kind, text, self._schema.language, spec.min, spec.max, spec.unit)


@lru_cache(maxsize=1024)  # many paths, and many sentences, try the same words in the same kind of blank
def _is_value(kind: str, text: str, language: str, least: float | None, most: float | None, unit: str | None) -> bool:
    try:
        values.resolve(kind, text, SlotSpec((kind,), min=least, max=most, unit=unit), language=language, now=SOME_DAY)
    except values.Unresolved as why:
        return bool(why.choices)  # "Friday at seven" is a time, if one that needs a question
    return True


def _least(found: list[Path], rank: Callable[[Path], tuple[int, int]]) -> list[Path]:
    if len(found) < 2:
        return found
    lowest = min(map(rank, found))
    return [each for each in found if rank(each) == lowest]


def _length(spans: list[Span]) -> int:
    return sum(span.end - span.first for span in spans)
