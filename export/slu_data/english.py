"""Telling that a source is plainly not in English, which is what a source that names no language is taken for.

With the wrong word table, nothing would refuse a negated command. The languages are known from their shipped text.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from slu_data.assistant import Assistant
from slu_data.compile.language import FOLDER, shipped_languages
from slu_data.templates import Blank, Templates
from slu_sdk.schema import Variant
from slu_sdk.text.words import keys

_SAMPLED = 100  # examples, and as many wordings of templates
_ANY_LANGUAGE = -2.6  # the log chance of a letter in a language that is not shipped; English jargon scores above it
_PLAINLY = 8.0  # in log odds
_ONE_WORD = 5.0  # the most that a word counts for, since "café" is English too
_SMOOTHING = 5  # sightings that the shorter run's estimate counts as


def foreign_sentence(assistant: Assistant) -> str | None:
    """One of its sentences, if the assistant is plainly in another language."""
    sentences = list(_sentences(assistant))
    if 2 * sum(_is_familiar(outside) for _, outside in sentences) >= len(sentences):
        return None
    own = _words(outside for _, outside in sentences)
    # A grammar may keep most of its words in lists. So names add to the evidence, but only where the rest agrees.
    if _odds(own) < 0 or _odds(_words(text for text, _ in sentences)) < _PLAINLY:
        return None
    return max(sentences, key=lambda sentence: len(set(_words(sentence[1:])) - _lexicon("en")))[0]


def _is_familiar(text: str) -> bool:
    words = _words([text])
    return 2 * sum(word in _lexicon("en") for word in words) > len(words)


def _sentences(assistant: Assistant) -> Iterator[tuple[str, str]]:
    """A sample of its sentences, each whole and without its slots."""
    rng, templates = Random(0), Templates(assistant.rules)

    def filled(piece: str | Blank, variant: Variant) -> str:
        if isinstance(piece, str):
            return piece
        entries = assistant.lists.get(piece.type or variant.slots[piece.slot].types[0])
        return rng.choice(rng.choice(entries).names) if entries else "..."

    examples = [example for lesson in assistant.lessons for example in lesson.examples]
    examples += (turn for dialog in assistant.dialogs for turn in dialog)
    for example in rng.sample(examples, min(len(examples), _SAMPLED)):
        edges = [0, *(edge for span in example.spans for edge in (span.start, span.end)), len(example.text)]
        outside = (example.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        yield example.text, " ".join(outside)
    written = [(lesson.variant, template) for lesson in assistant.lessons for template in lesson.sentences]
    for variant, template in rng.choices(written, k=_SAMPLED) if written else ():
        pieces = templates.sample(template, rng)
        yield "".join(filled(piece, variant) for piece in pieces), " ".join(p for p in pieces if isinstance(p, str))


def _words(texts: Iterable[str]) -> list[str]:
    return [word for word in keys(" ".join(texts)) if word.replace("'", "").isalpha()]


@cache
def _lexicon(language: str) -> frozenset[str]:
    files = (file for file in (FOLDER / language).iterdir() if file.suffix in (".txt", ".toml"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return frozenset(_words(line for line in lines if not line.startswith("#")))


def _trigrams(words: Iterable[str]) -> list[str]:
    """Each letter, and each word's end, with the two characters before it."""
    return [f"  {word} "[at : at + 3] for word in words for at in range(len(word) + 1)]


def _odds(words: list[str]) -> float:
    """The log odds on the likeliest other language, against English."""
    english = {word: _fit(word, "en") for word in words}
    shipped = set(shipped_languages()) - {"en"}
    return max(
        sum(max(-_ONE_WORD, min(_fit(word, language) - fit, _ONE_WORD)) for word, fit in english.items())
        for language in (*shipped, None)
    )


@cache
def _counts(language: str) -> tuple[Counter[str], Counter[str]]:
    """Of runs of one to three letters, and of the same without their last."""
    runs = [trigram[start:] for trigram in _trigrams(_lexicon(language)) for start in range(3)]
    return Counter(runs), Counter(run[:-1] for run in runs)


def _fit(word: str, language: str | None) -> float:
    """The log chance of the letters, by a model that backs off from three letters to two and to one."""
    if language is None:
        return _ANY_LANGUAGE * (len(word) + 1)
    runs, contexts = _counts(language)
    total = 0.0
    for trigram in _trigrams([word]):
        chance = (runs[trigram[2]] + 0.1) / contexts[""]
        for start in (1, 0):
            chance = (runs[trigram[start:]] + _SMOOTHING * chance) / (contexts[trigram[start:2]] + _SMOOTHING)
        total += math.log(chance)
    return total
