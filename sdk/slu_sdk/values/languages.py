"""Each language's words for units, signs and fractions. A new language is a file in `words/`: see docs/values.md."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from slu_sdk import locales

_FOLDER = Path(__file__).with_name("words")


class Language(NamedTuple):
    code: str  # without the region
    region: str
    spelled: bool  # its number words are known, and not only its digits
    meanings: Mapping[str, str]  # its words, as the English words that the one grammar reads
    link: str  # its "and", which may stand inside a number
    alternatives: tuple[str, ...]  # its "or"
    thousands: str  # the mark; with none, "1.000" has two readings
    ordinals_chain: bool  # "vigésimo primero" is two ordinals, where "twenty-first" is one
    ordinals: Mapping[str, int]  # those that text2num does not take for ordinals
    respelled: Mapping[str, str]  # right spellings that text2num does not know, each with one that it does
    measures: Mapping[str, str]  # words for units, each with the one name that its spellings share
    each: frozenset[str]  # gives one amount to several things
    several: frozenset[str]  # more than one, with no number word
    quoting: frozenset[str]  # verbs that report what somebody said
    causing: frozenset[str]  # verbs whose object does the next verb: "let him start it"
    kin: frozenset[str]  # what people call one another at home, and never the assistant
    gradual: frozenset[str]  # verbs and closing words that ask for a change by degrees
    properties: frozenset[str]  # what is set of a thing, which need not be named again
    continuing: frozenset[str]  # verbs that ask for the opposite of stopping
    homophones: frozenset[str]  # what recognisers write for a number word
    props: frozenset[str]  # add nothing to the name before them: "the red one"
    adverbs: frozenset[str]  # may follow a name and are no thing: "the lathe now"
    links: tuple[tuple[str, ...], ...]  # lead to a message, and are no part of it
    revising: tuple[tuple[str, ...], ...]  # lead to a new value for the last command
    greetings: tuple[tuple[str, ...], ...]  # open a sentence and mean nothing, though they look like a value

    def measure(self, word: str) -> str | None:
        return self.measures.get(word) or self.measures.get(self.meanings.get(word, ""))


def word_file(name: str) -> Any:
    return json.loads((_FOLDER / f"{name}.json").read_bytes())


def inverted(meanings: Mapping[str, list[str]]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words}


@lru_cache(maxsize=32)
def lookup(language: str) -> Language:
    code, region = locales.split(language)
    spelled = len(code) <= 3 and code.isalpha() and (_FOLDER / f"{code}.json").is_file()
    words = word_file(code) if spelled else {}
    symbols = word_file("symbols")
    measures = [*symbols["measures"].items(), *words.get("measures", {}).items()]
    return Language(
        code,
        region,
        spelled,
        inverted(symbols["meanings"]) | inverted(words.get("meanings", {})),
        words.get("and", ""),
        tuple(words.get("or", ())),
        words.get("thousands", ""),
        words.get("ordinals_chain", False),
        words.get("ordinals", {}),
        words.get("respelled", {}),
        {word: name for name, others in measures for word in (name, *others)},
        frozenset(words.get("each", ())),
        frozenset(words.get("several", ())),
        frozenset(words.get("quoting", ())),
        frozenset(words.get("causing", ())),
        frozenset(words.get("kin", ())),
        frozenset(words.get("gradual", ())),
        frozenset(words.get("properties", ())),
        frozenset(words.get("continuing", ())),
        frozenset(words.get("homophones", ())),
        frozenset(words.get("props", ())),
        frozenset(words.get("adverbs", ())),
        *(tuple(tuple(each.split()) for each in words.get(key, ())) for key in ("links", "revising", "greetings")),
    )
