"""How English words sound, and how far one sound is from another.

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

import numpy as np
from numpy.typing import NDArray

from slu_sdk.text.spelling import ONES, ORDINALS, TENS
from slu_sdk.text.words import keys, strip_accents

LONGEST = 40  # phones; no longer sounds are compared
ADJECTIVE = "+"

# Vowels by how far back and how open they are, with a diphthong between its two ends.
_VOWELS = {
    "I": (0, 0), "i": (0.5, 0.8), "E": (0, 1.2), "e": (0.5, 2), "a": (0.7, 3), "Y": (1.2, 2.6), "A": (2.5, 3),
    "W": (2.2, 2.6), "V": (2, 2.2), "@": (1.5, 1.5), "R": (2, 1.2), "O": (3, 2.5), "o": (3, 1.6), "Q": (2.6, 1.6),
    "u": (2.6, 0.8), "U": (3, 0),
}  # fmt: skip
_PHONES = " " + "".join(_VOWELS) + "pbtTdDkgfvFHszSZhmnNlrwy"  # the space pads
# What it costs to take one consonant for another of the same group. For any other pair it is 1.
_ALIKE = {
    0.0: "tT dD",
    0.15: "@i @V",
    0.3: "pb tTdD kg fv FH sz SZ fF vH",
    0.35: "mnN",
    0.4: "sS zZ @R",
    0.5: "zS ptTk bdDg pf bv tTF dDH sF szSZ Rr Iy Uw",
    0.6: "tTdDFH lr rw lw ol",
    0.7: "pbtTdDkg fvFHszSZh pbfv mb ndD nl mw mr hp hk",
}
_FAINT = {0.25: "TD", 0.4: "@h", 0.5: "td", 0.6: "iVRnmlrwy"}  # what it costs to miss one, or to imagine it; else 0.8
_UNIT = 20  # costs are kept as whole twentieths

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


def distances(said: Sequence[str], meant: Sequence[str]) -> list[float]:
    """For each pair of sounds, an edit distance in which a wholly different phone costs 1."""
    return list((_aligned(_padded(said), _padded(meant), anywhere=False)[-1] / _UNIT).tolist()) if said else []


def endings(said: str, meant: Sequence[str]) -> NDArray[np.float64]:
    """A row for each place in `said`: the least distance from each sound to a stretch that ends there."""
    return _aligned(_padded([said]), _padded(meant), anywhere=True) / _UNIT


def _aligned(heard: NDArray[np.uint8], wanted: NDArray[np.uint8], anywhere: bool) -> NDArray[np.int16]:
    """The cost of each start of what was heard. With `anywhere`, its opening phones are free to pass over."""
    swapping, missing = _costs()
    extra = missing[heard]
    extra[1:][heard[1:] == heard[:-1]] //= 8  # "skim milk" has one long m
    skipped = np.concatenate([np.zeros((1, extra.shape[1]), np.int16), extra.cumsum(0, dtype=np.int16)])
    row = np.zeros_like(skipped) if anywhere else skipped  # against the phones that are wanted so far
    for phones in wanted:
        best = row + missing[phones]
        best[1:] = np.minimum(best[1:], row[:-1] + swapping[phones, heard])
        row = np.minimum.accumulate(best - skipped) + skipped
    return row


class Index:
    """Many sounds, to find the few that may be somewhere in an utterance."""

    def __init__(self, sounds: list[str]) -> None:
        self.sounds = sounds
        phones, size = _numbers("".join(f" {sound}" for sound in sounds) + "  ").astype(np.int32), len(_PHONES)
        self._triples = (phones[:-2] * size + phones[1:-1]) * size + phones[2:]
        self._triples[phones[1:-1] == 0] = 0
        self._lengths = np.array([len(sound) + 1 for sound in sounds], np.int32)
        self._starts = self._lengths.cumsum() - self._lengths

    def shortlist(self, said: str, count: int) -> Iterable[int]:
        """Those whose every three phones in a row are most like some three of `said`."""
        if len(self.sounds) <= count:
            return range(len(self.sounds))
        near = _costs()[0][_numbers(f" {said} ")].astype(np.uint8)
        near[:, 0] = _UNIT // 4  # a name can start and end anywhere
        best = np.full((len(_PHONES) ** 2, len(_PHONES)), 255, np.uint8)
        for first, second, third in zip(near, near[1:], near[2:], strict=False):
            np.minimum(best, (first[:, None] + second).reshape(-1, 1) + third, out=best)
        # Against what a chance likeness costs, so that a long name that fits beats a short one.
        costs = np.add.reduceat(best.ravel()[self._triples], self._starts, dtype=np.int32)
        scores = (costs - _UNIT * 1.2 * self._lengths) / np.sqrt(self._lengths)
        return list(np.argpartition(scores, count)[:count].tolist())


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
    return [ONES[int(digits)]] if tens < 2 else [TENS[tens - 2], ONES[ones]][: 2 if ones else 1]


def _entry(file: str, word: str) -> str:
    return _dictionary(file).get(word[:3], "").partition(f" {word[3:]}:")[2].partition(" ")[0]


@cache
def _dictionary(file: str) -> dict[str, str]:
    """A word's first three letters give a line of "rest:entry" pairs. A key for each word would take 15 MB."""
    with gzip.open(Path(__file__).with_name(file), "rt", encoding="ascii") as lines:
        return dict(line.split("\t") for line in lines)


@cache
def _costs() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Of each phone for each other, and of each for nothing. Padding is free to miss, and matches no phone."""
    swapping, missing = np.ones((len(_PHONES), len(_PHONES))), np.full(len(_PHONES), 0.8)
    places = np.array([*_VOWELS.values()])
    vowels = _numbers("".join(_VOWELS))
    swapping[np.ix_(vowels, vowels)] = np.minimum(0.75, 0.15 + 0.2 * np.linalg.norm(places[:, None] - places, axis=2))
    for cost, groups in _ALIKE.items():
        for group in map(_numbers, groups.split()):
            swapping[np.ix_(group, group)] = np.minimum(swapping[np.ix_(group, group)], cost)
    for cost, phones in _FAINT.items():
        missing[_numbers(phones)] = cost
    np.fill_diagonal(swapping, 0)
    missing[0] = 0
    return np.rint(swapping * _UNIT).astype(np.int16), np.rint(missing * _UNIT).astype(np.int16)


def _padded(sounds: Sequence[str]) -> NDArray[np.uint8]:
    """A column for each sound."""
    width = max(map(len, sounds))
    return _numbers("".join([sound.ljust(width) for sound in sounds])).reshape(len(sounds), width).T.copy()


def _numbers(sound: str) -> NDArray[np.uint8]:
    return np.frombuffer(sound.encode().translate(bytes.maketrans(_PHONES.encode(), bytes(range(len(_PHONES))))), "u1")
