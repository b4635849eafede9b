"""Words to the ids that the graphs read."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from slu_sdk.text.words import strip_accents

SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")  # the first four pieces of every vocabulary
WORD_START = "▁"  # opens the first piece of a word, in a Unigram vocabulary
_UNKNOWN, _OPEN, _CLOSE = 1, 2, 3
PIECES_A_WORD = 5
MAX_WORDS = 250  # a minute and a half of speech
MAX_PIECES = 512  # all the positions that the pretrained encoders have
_LONGEST_PIECE = 18  # characters
_MOST_READ = 100  # characters of a word; more than its pieces can hold


class Vocabulary:
    def __init__(self, pieces: Sequence[str], own_words: Sequence[str], scores: Sequence[float] = ()) -> None:
        """With `scores`, the log-probability of each piece, words are cut as by Unigram; else as by WordPiece."""
        self.pieces, self.own_words, self.scores = pieces, own_words, scores
        self._pieces = dict(zip(pieces, range(len(pieces)), strict=True))
        self._own = {word: number for number, word in enumerate(own_words, 1)}
        self._has_shapes = bool(own_words) and own_words[-1].startswith("<")  # only the papers' models; they come last
        self.ids = lru_cache(maxsize=4096)(self._ids)
        self.row = lru_cache(maxsize=4096)(lambda word: self.matrix([word])[None])  # the step graph's `word`

    def _ids(self, word: str) -> tuple[int, ...]:
        """The word's own id, or else that of its shape, or 0; then its pieces, padded with zeros."""
        pieces = self._likeliest(word)[:PIECES_A_WORD] if self.scores else self._longest(word)
        own = self._own.get(word) or (self._own.get(shape(word), 0) if self._has_shapes else 0)
        return (own, *pieces, *[0] * (PIECES_A_WORD - len(pieces)))

    def sentence(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """For the encoder: all pieces in a row, and where each word's begin."""
        # In a very long utterance each word gives up its last pieces, so that no word is lost.
        room = (MAX_PIECES - 2) // len(words)
        pieces, firsts = [_OPEN], []
        for word in words:
            firsts.append(len(pieces))
            pieces += filter(None, self.ids(word)[1 : 1 + room])
        return [*pieces, _CLOSE], firsts

    def is_word(self, word: str) -> bool:
        return (WORD_START + word if self.scores else word) in self._pieces

    def matrix(self, words: Sequence[str]) -> NDArray[np.int32]:
        return np.array([self.ids(word) for word in words], np.int32)

    def _likeliest(self, word: str) -> list[int]:
        """Unigram: of all ways to cut the word, the one whose scores have the highest sum."""
        text = WORD_START + word[:_MOST_READ]
        best: list[tuple[float, list[int]]] = [(0.0, [])]  # for each length of the text
        for end in range(1, len(text) + 1):
            ways = [
                (best[start][0] + self.scores[piece], [*best[start][1], piece])
                for start in range(max(end - _LONGEST_PIECE, 0), end)
                if (piece := self._pieces.get(text[start:end]))
            ]
            best.append(max(ways, key=itemgetter(0), default=(best[-1][0], [*best[-1][1], _UNKNOWN])))
        return best[-1][1]

    def _longest(self, word: str) -> list[int]:
        """WordPiece: take the longest known piece again and again."""
        known = self._pieces
        if not word.isascii():  # an uncased English vocabulary has no accents; a multilingual one keeps them
            word = "".join(c if c in known or f"##{c}" in known else strip_accents(c) for c in word[:_MOST_READ])
        pieces: list[int] = []
        start = 0
        while start < len(word) and len(pieces) < PIECES_A_WORD:
            # Punctuation inside a word, as in 6:45, stands alone, and what follows it starts afresh.
            mark = "##" if start and word[start - 1].isalnum() and word[start].isalnum() else ""
            for end in range(min(len(word), start + _LONGEST_PIECE), start, -1):
                if piece := known.get(mark + word[start:end]):
                    break
            pieces.append(piece or _UNKNOWN)
            start = end
        return pieces or [_UNKNOWN]


def shape(word: str) -> str:
    """All that a whole-word vocabulary can know of a new word. "Ap58" and "dc10" are both "<a0>4"."""
    form = re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", word))
    return f"<{form}>{min(len(word), 5)}"
