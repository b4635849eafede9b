"""Text to words. Training and the device both split here, so they cannot drift."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

# `\w` leaves out combining marks: accents, and the vowel signs of Hebrew, Arabic, the Indic scripts, Thai and Lao.
_MARKS = "".join(c for c in map(chr, range(0x300, 0xF00)) if unicodedata.category(c)[0] == "M")
OPERATORS = frozenset("-−/*×÷")
_PLAIN = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "`": "'", "´": "'", "−": "-"})
_SIGNS = _MARKS[_MARKS.index("\u036f") + 1 :]  # all but the accents
_SIGNS_AS_SPACES = dict.fromkeys(map(ord, _SIGNS), " ")


class Word(NamedTuple):
    key: str  # what the model sees: lower case, whatever the recogniser's habits
    start: int
    end: int


@cache
def _word(marks: str) -> re.Pattern[str]:
    letter = rf"(?:[^\W_]|[{marks}])"
    run = rf"(?:[^\W_]++|[{marks}])++"  # of such letters, in a form that is matched quickly
    return re.compile(
        rf"""
          [^\W\d_] (?: \. [^\W\d_] )+ (?!{letter})                    # a.m., U.S.
        | (?: (?<!\S) [-−] (?=\.?\d) )? (?: (?<!{letter}) (?<!\.) \. (?=\d) )?  # the sign and point of -3 and .5
          {run} (?: (?: ['’ʼ‘`´] | (?<=\d) [.,:/] (?=\d) ) {run} )*             # don't, 6:45, 1,000
        | [%°&+$€£#@℃℉]                                               # symbols that stand for a spoken word
        | (?<=\d\s) [-−/*×÷] (?=\s[-−.]?\d) | (?<=\d) [*×÷] (?=\d)    # and those that do so between numbers: 12 - 4
        """,
        re.VERBOSE,
    )


def _pattern(text: str) -> re.Pattern[str]:
    """The one with all the marks takes milliseconds to compile, and most text has none."""
    return _word(_MARKS[0] if text.isascii() else _MARKS)


def split(text: str, start: int = 0) -> list[Word]:
    """The words of a text from `start` on, with their offsets. Punctuation and hyphens only separate words."""
    return [Word(_key(match[0]), match.start(), match.end()) for match in _pattern(text).finditer(text, start)]


def split_at_signs(text: str, start: int = 0) -> list[Word]:
    """As the first release did, where a vowel sign ends a word. The offsets take it in, so that a value is whole."""
    if text.isascii():
        return split(text, start)
    words = split(without_signs(text), start)
    return [word._replace(end=len(text) - len(text[word.end :].lstrip(_SIGNS))) for word in words]


def without_signs(text: str) -> str:
    return text.translate(_SIGNS_AS_SPACES)


def keys(text: str) -> tuple[str, ...]:
    """The words of a name or a part of a template, which may also be an operator with no numbers round it."""
    return tuple(map(_key, _pattern(text).findall(text) or OPERATORS & {text.strip()}))


def strip_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _key(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN))
    if word[1:2] == "." and word[0].isalpha():
        word = word.replace(".", "")
    return word.casefold()
