"""The author's sentences: drawing from them, and what they show about each variant."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from slu_data.assistant import Example, Lesson, Source
from slu_data.compile.drafts import Draft, Value, carrier, from_example, from_template, spoken, values
from slu_data.compile.language import Words, lines, word_table
from slu_data.templates import Templates
from slu_sdk.errors import SourceError
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_sdk.text.words import keys

SAMPLES = 40  # of each template, to survey its words and slots
QUESTIONS = 0.15  # the share of a variant's sentences that makes it a question
_HEAVIEST = 12  # examples that one template may count as
_FEW = 30  # examples and templates; a variant with fewer can afford a closer survey


class Sentences:
    """One variant's."""

    def __init__(self, lesson: Lesson, templates: Templates, turns: list[Example], rng: Random, samples: int) -> None:
        self.lesson, self._templates = lesson, templates
        self.examples = [(draft, example.place) for example in lesson.examples if (draft := _checked(example))]
        self._sources: list[Draft | str] = [*(draft for draft, _ in self.examples), *lesson.sentences]
        # A template weighs as one more example for each doubling of its wordings.
        weights = [1.0] * len(self.examples)
        weights += [min(1 + math.log2(templates.count(template)), _HEAVIEST) for template in lesson.sentences]
        self._reach, self.weight = list(accumulate(weights)), sum(weights)
        self._unused: list[Draft | str] = []

        self.sampled: list[Draft] = []
        for template in lesson.sentences:
            rounds = min(templates.count(template), 3) if len(weights) < _FEW else 1
            self.sampled += filter(None, (from_template(templates, template, rng) for _ in range(rounds * samples)))
        self.whole = [draft for draft, _ in self.examples] + self.sampled
        self.follow_ups = [from_template(templates, t, rng) for t in lesson.follow_ups for _ in range(samples)]
        self.surveyed = self.whole + self.follow_ups + [_checked(turn) for turn in turns]
        self.words = frozenset(word for draft in self.surveyed for word in carrier(draft))
        self.said: dict[str, list[Words]] = defaultdict(list)  # each slot's values in the examples
        for draft in self.surveyed:
            for _, value in values(draft):
                if value.words:
                    self.said[value.slot].append(value.words)

    def draw(self, rng: Random) -> Draft:
        """An example or a fresh sample of a template, whose slots are not yet filled. It may be empty."""
        if self.lesson.sentences:
            source = rng.choices(self._sources, cum_weights=self._reach)[0]
        else:  # in turn, so that a short run still sees every example
            self._unused = self._unused or rng.sample(self._sources, len(self._sources))
            source = self._unused.pop()
        return from_template(self._templates, source, rng) if isinstance(source, str) else list(source)


class Material:
    def __init__(self, source: Source, rng: Random, samples: int = SAMPLES) -> None:
        self.assistant, self.corpus = source.assistant, source.corpus
        self.table = word_table(source.assistant)
        self.templates = Templates(source.assistant.rules)
        self.lessons = source.assistant.lessons
        if not self.lessons:
            raise SourceError("This source has only development or test rows, and nothing to train on.")
        self.none = len(self.lessons)
        self._by_intent: dict[str | None, list[int]] = defaultdict(list)
        for number, lesson in enumerate(self.lessons):
            self._by_intent[lesson.variant.intent].append(number)
        turns = defaultdict(list)
        for dialog in source.assistant.dialogs:
            for turn, label in zip(dialog, self.labels(dialog), strict=True):
                turns[label].append(turn)
        self.sentences = [
            Sentences(lesson, self.templates, turns[n], rng, samples) for n, lesson in enumerate(self.lessons)
        ]
        self.taught = [number for number, sentences in enumerate(self.sentences) if sentences.whole]
        if not self.taught and not any(turns.values()):
            raise SourceError(f"{self.lessons[0].place}: no sentence has a word in it. Write some examples.")

    @property
    def size(self) -> float:
        """About how many different sentences there are to learn."""
        return sum(sentences.weight for sentences in self.sentences) + sum(map(len, self.assistant.dialogs))

    def labels(self, conversation: tuple[Example, ...]) -> Iterator[int]:
        """Each turn's class. A turn names only an intent, so take the variant that its slots and words fit."""
        last = None
        for turn in conversation:
            names = {span.name for span in turn.spans}
            numbers = self._by_intent.get(turn.intent) or [self.none]
            if len(numbers) > 1:
                numbers = [n for n in numbers if names <= self.lessons[n].variant.slots.keys()] or numbers
                words = set(turn.text.casefold().split())
                numbers.sort(key=lambda n: (-len(words & _vocabulary(self.lessons[n])), n != last))
            yield (last := numbers[0])

    def is_question(self, sentences: Sentences) -> bool:
        """Whether a variant asks for something to be told, rather than done."""
        orders = list(map(keys, self.table["opens_order"]))  # Spanish "hay" asks, but "hay que" orders
        asking = (draft for draft in sentences.whole if draft[0] in self.table["questions"])
        return sum(tuple(draft[:2]) not in orders for draft in asking) > QUESTIONS * len(sentences.whole)

    def counts(self) -> Counter[str]:
        """How often each word occurs."""
        return Counter(word for sentences in self.sentences for draft in sentences.surveyed for word in spoken(draft))

    def letters(self) -> str:
        """All that training may spell, which decides the word pieces that a bundle keeps."""
        assistant = self.assistant
        shipped = (word for words in lines(assistant.language, "negatives") for word in words)
        return "".join([*self.counts(), *shipped, *keys(str(self.table)), *keys(str(list(assistant.lists.values())))])

    def say(self, key: str, rng: Random, **blanks: Draft) -> Draft:
        """One of the word table's templates, around `x`; just `x` if the language has none."""
        if not self.table[key]:
            return blanks.get("x", [])
        draft = from_template(self.templates, rng.choice(self.table[key]), rng)
        return [part for item in draft for part in (blanks.get(item.slot, []) if isinstance(item, Value) else [item])]


def _vocabulary(lesson: Lesson) -> set[str]:
    return set(" ".join([*lesson.sentences, *(example.text for example in lesson.examples)]).casefold().split())


def _checked(example: Example) -> Draft:
    draft = from_example(example)
    if len(spoken(draft)) > MAX_WORDS:
        raise SourceError(f"{example.place}: an example has more than {MAX_WORDS} words. Shorten it.")
    return draft
