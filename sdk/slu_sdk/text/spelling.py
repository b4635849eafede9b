"""One key for all the ways to write a name: "Bed & Bath, 2nd floor" is "bed and bath second floor"."""

import re
import string
from collections.abc import Sequence
from unicodedata import normalize

from slu_sdk import locales
from slu_sdk.text.words import OPERATORS, keys, strip_accents, without_signs
from slu_sdk.values import digits

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
NUMBER_WORDS = frozenset({*ONES, *TENS, "hundred", "thousand", "million", "billion"})
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()  # noqa: SIM905
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
ORDINALS = {word: f"{n}{_ENDINGS.get(n, 'th')}" for n, word in enumerate(_ORDINALS, 1)}
_AND = {"de": "und", "es": "y", "fr": "et", "it": "e", "nl": "en", "pl": "i"}
_SAME = {
    "en": {"&": "and", "+": "plus", "dr": "doctor", "mr": "mister", "jr": "junior", "vs": "versus", **ORDINALS},
    **{code: {"&": word} for code, word in _AND.items()},
}
_FIRST_TO_NINTH = [*ORDINALS.values()][:9]

_ACCENT = re.compile("[\u0300-\u0333]")
_MARKS = b" !\"'(),-./:;[]_"  # that a key only drops
_PLAIN = f"{string.ascii_lowercase}{string.digits}\n".encode()
# Marks become spaces, and whatever else is no plain letter or digit becomes "?".
_WORDS_APART = bytes(c if c in _PLAIN else ord(" " if c in _MARKS else "?") for c in range(256))
_NUMBER_WITH_MARKS = re.compile(rb"[\d.-](?:(?<=\d)[^a-z0-9\n]+|(?<![a-z0-9].)(?<!\d))\d")  # "1.5", "2 3", "-3"


class Spelling:
    def __init__(self, language: str, signless: bool = False) -> None:
        """`signless`: keys leave out vowel signs, as the words of a bundle that splits at them do."""
        self._signless = signless
        self._language, self._code = language, locales.split(language)[0]
        self._same = _SAME.get(self._code, {})
        self.article = "the" if self._code == "en" else ""  # that people leave off a name, or add to it

    def key(self, words: Sequence[str]) -> str:
        """Without spaces, so that "band saw", "band-saw" and "bandsaw" are one name."""
        if self._signless:
            words = without_signs(" ".join(words)).split()
        key = ""
        for piece, _, _ in self.pieces(words):
            key = key + piece if piece.isalpha() else joined(key, piece)
        return key

    def pieces(self, words: Sequence[str]) -> list[tuple[str, int, int]]:
        """The parts of a key, each with the range of the words that it stands for."""
        pieces: list[tuple[str, int, int]] = []
        numbered = [(word, at, at + 1) for at, word in enumerate(words)]
        if self._code != "en" or not NUMBER_WORDS.isdisjoint(words):
            numbered = digits(words, self._language)
        for piece, first, end in numbered:
            if not piece.isalpha():
                piece = piece.replace("'", "").replace(",000", "000")
            if len(piece) == 1 and piece.isdigit() and _ends_in_oh(pieces):  # "two oh five"
                piece, first = f"0{piece}", pieces.pop()[1]
            pieces.append((self._same.get(piece) or (piece if piece.isascii() else strip_accents(piece)), first, end))
        return pieces

    def keys(self, names: Sequence[str]) -> list[str]:
        """Each name's key. Most only lose their capitals and marks, which is done to all at once for speed."""
        if not names:
            return []
        lines = "\n".join([(name if name.isascii() else _unaccented(name)).replace("\n", " ") for name in names])
        text = lines.replace("&", f" {self._same.get('&', '&')} ").encode("ascii", "replace").lower()
        found = text.translate(None, _MARKS).decode().split("\n")
        # That is a name's key, unless it has a word that is spelled in another way, or anything that became a "?".
        spaced = _NUMBER_WITH_MARKS.sub(b" ? ", text).translate(_WORDS_APART).decode().replace("?", " ? ")
        special = self._special(spaced) | {"oh", "?"}
        plain = map(special.isdisjoint, map(str.split, spaced.split("\n")))
        each = zip(names, found, plain, strict=True)
        return [key if key and is_plain else self.key(keys(name)) for name, key, is_plain in each]

    def _special(self, text: str) -> set[str]:
        """The plain words that a key spells in another way."""
        if self._code == "en":
            return {*NUMBER_WORDS, *self._same}
        return {word for word in set(text.split()) if word.isalpha() and self.key([word]) != word}


def joined(key: str, piece: str) -> str:
    """A key with one more piece."""
    if piece in OPERATORS and key:  # "Opus 5 - 2nd movement" is said without its dash
        return key
    if not piece[:1].isdigit():
        return key + piece
    if piece in _FIRST_TO_NINTH and re.search("[2-9]0$", key):  # "forty second"
        return key[:-1] + piece
    # "One eighty two" is 182, but "one two" is not 12.
    return f"{key} {piece}" if key[-1:].isdigit() and len(piece) != 2 else key + piece


def _unaccented(name: str) -> str:
    return _ACCENT.sub("", normalize("NFD", name)).replace("’", "'")


def _ends_in_oh(pieces: list[tuple[str, int, int]]) -> bool:
    return len(pieces) > 1 and pieces[-1][0] == "oh" and pieces[-2][0].isdigit()


def slips(word: str) -> set[str]:
    """The word with one wrong, missing, extra or swapped letter."""
    found: set[str] = set()
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        found |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        found |= {head + letter + rest for letter in string.ascii_lowercase for rest in (tail, tail[1:])}
    return found
