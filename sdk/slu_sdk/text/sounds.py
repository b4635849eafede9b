"""How English words sound, and what kinds of thing they name.

A sound is a string with a letter for each phone. `@` is the vowel of an unstressed syllable, and `T` and `D` are the
weak stops that end a word. `tools/pronunciations.py` has the other letters, and makes `english.txt.gz` from the CMU
Pronouncing Dictionary, whose terms are in `english.LICENSE`. `tools/word_kinds.py` makes `kinds.txt.gz` from WordNet,
whose terms are in `kinds.LICENSE`.
"""

import gzip
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from slu_sdk.text.spelling import ONES, ORDINALS, TENS
from slu_sdk.text.words import keys, strip_accents

ADJECTIVE = "+"

# For a word that the dictionary lacks: the first of these spellings that fits, again and again, with its sound.
_SPELLINGS = """
    tch tS, sch S, ch tS, sh S, ph f, th F, wh w, ^[kg]n n, ^wr r, ck k, qu kw, x ks, igh Y, gh, [ts]ion S@n,
    ng(?![eiy]) N, dg dZ, j dZ, g(?=e$|y) dZ, c(?=[eiy]) s, [cq] k, (?<=[^aeiou])le$ @l, (?<=[bdglmnrvwy])s$ z,
    (?<=[^td])ed$ d, e[ea] I, ie I, ey$ I, oo U, ew U, ue$ U, oa o, ow$ o, o[uw] W, o[iy] Q, ei Y, [ae][iy] E, a[uw] O,
    er R, [iu]r(?![aeiouy]) R, (?<=...)[ao]r R, (?<=[aeiou][^aeiou])e(?=s?$), (?<=[^aeiou]{2})e$, a(?=[^aeiou]e$) E,
    i(?=[^aeiou]e$) Y, u(?=[^aeiou]e$) U, i(?=[aou]|[^aeiou][aou]$) I, (?<=...)[aeiou](?=[nlms]$) @,
    (?<=..)[aeiou](?=[^aeiour][aeiouy].*[aeiouy]) @, (?<=..)a(?!r) @, a(?=r) A, o(?=[^aeiou]?[aeiouy]|$) o, o A,
    [iye]$ I, y(?=[aeiou]) y, y i, u(?=[^aeiou]?[aeiouy]|$) U, u V, (?<=[aeiou])h(?![aeiou])
"""
_RULES = [rule.split() for rule in _SPELLINGS.split(",")]
_ANY_RULE = re.compile("|".join(f"({rule[0]})" for rule in _RULES))
_DOUBLED = re.compile(r"(.)(?=\1)")
_SAID_AS = {"&": "and", "+": "and", "%": "percent", "@": "at", "#": "number", "st": "saint", "dr": "doctor", "n": "and"}
_SAID_AS |= {"of": "off"}  # recognisers write one for the other
_SAID_AS |= {written: word for word, written in ORDINALS.items()}


@lru_cache(maxsize=4096)
def of_word(word: str) -> str:
    word = _SAID_AS.get(word) or (word if word.isascii() else strip_accents(word))
    sound = listed(word) or "".join(map(_guessed, re.findall("[a-z]+|[0-9]+", word.replace("'", ""))))
    return sound[:-1] + sound[-1].upper() if sound.endswith(("t", "d")) else sound


def of_words(words: Iterable[str]) -> str:
    return _DOUBLED.sub("", "".join(map(of_word, words)))


def of_names(names: Sequence[str]) -> list[str]:
    """As `of_words` on each name's keys. In a long list most words come again, and are sounded once."""
    of_part = cache(lambda part: "".join(map(of_word, keys(part))))
    joined = "".join(["".join(map(of_part, name.split())) + "\n" for name in names])
    return _DOUBLED.sub("", joined).splitlines()


def length(sound: str) -> int:
    """In phones as a person hears them, for whom "ch" and "j" are one each."""
    return len(sound) - sound.count("tS") - sound.count("dZ")


def listed(word: str) -> str:
    """The dictionary's pronunciation; empty if it is not a word."""
    return _entry("english.txt.gz", word)


def kinds(word: str) -> set[str]:
    """A letter for each broad kind of thing that the word can name, such as a food or a person, and `ADJECTIVE`."""
    return {*_entry("kinds.txt.gz", word), *_entry("kinds.txt.gz", word.removesuffix("s"))}


def _guessed(run: str) -> str:
    if run.isdigit():
        return "".join(map(listed, _number_words(run)))
    sound = listed(run) or _ANY_RULE.sub(lambda match: "".join(_RULES[(match.lastindex or 1) - 1][1:]), run)
    return _DOUBLED.sub("", sound)


def _number_words(digits: str) -> list[str]:
    """As a number in a name is said: "one eighty two", "nineteen seventy five"."""
    if len(digits) > 4 or (len(digits) > 1 and digits[0] == "0"):
        return [ONES[int(digit)] for digit in digits]
    if len(digits) > 2:
        return _number_words(digits[:-2]) + (["hundred"] if digits[-2:] == "00" else _number_words(digits[-2:]))
    tens, ones = divmod(int(digits), 10)
    if tens < 2:
        return [ONES[int(digits)]]
    return [TENS[tens - 2], ONES[ones]] if ones else [TENS[tens - 2]]


def _entry(file: str, word: str) -> str:
    return _dictionary(file).get(word[:3], "").partition(f" {word[3:]}:")[2].partition(" ")[0]


@cache
def _dictionary(file: str) -> dict[str, str]:
    """A word's first three letters give a line of "rest:entry" pairs. A key for each word would take 15 MB."""
    with gzip.open(Path(__file__).with_name(file), "rt", encoding="ascii") as lines:
        return dict(line.split("\t") for line in lines)
