"""What an assistant expects to hear: a trigram over its sentences, in which a whole list is one symbol.

It gives the odds that a text is said to this assistant, rather than in general. So its own words and names gain, free
text is at even odds, and any other word loses but is never ruled out. It reads letters, and so does not depend on the
recogniser's tokens, capitals or hyphens.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from slu_sdk.errors import SluError
from slu_sdk.locales import split
from slu_sdk.parser import Parser
from slu_sdk.text import sounds
from slu_sdk.text.table import Cue
from slu_sdk.voice.sentences import REPLY, TEXT, VALUE, VALUE_WORDS, WAKE, Symbol, sample, spellings

LETTER = 4.0  # in speech at large, a given letter comes next about one time in four
_UNKNOWN = 0.001  # the odds of a word that the assistant does not have
_NO_WORD = 0.07  # of those odds, or of free text's, for one that no dictionary has either: "yogur"
_ASIDE = 0.05  # the odds of one of the cues below
_ANSWER = 0.5  # the chance of opening with a wake word, or with the bare answer to an open question
_SUREST = 0.98  # however often a context was seen, something else may follow it
_HISTORIES = 4  # ways to read a text that are kept after each word
_FAINT = 1e-5  # the least share of the odds that a way needs to be kept
_START, _END, _OTHER, _CUE = "{start", "{end", "{other", "{cue"
_OPENING, _LOST = (_START, _START), (_OTHER, _OTHER)
_EVEN = (TEXT, VALUE, _OTHER, _CUE)  # their letters gain nothing
# These may stand anywhere. The bias must not talk the recogniser out of a "don't".
_CUES = (Cue.FILLER, Cue.POLITE, Cue.NEGATION, Cue.EXCEPTION, Cue.CANCEL, Cue.CORRECTION, Cue.CONDITION)
_WORDS = re.compile(r"[^ ]* |[^ ]+")

_History = tuple[Symbol, Symbol]
# One way to read a text: the two symbols before, the blank that is being filled or None, and the letters since.
_Thread = tuple[_History, Symbol | None, str]
State = dict[_Thread, float]  # each with its odds, but for the chance of those letters


class Bias:
    def __init__(self, parser: Parser, wake_words: Sequence[str] = ()) -> None:
        schema = parser.schema
        if split(schema.language)[0] != "en":
            raise SluError(
                f"The built-in recogniser hears only English, and this model's language is {schema.language!r}. "
                "Connect another recogniser, as docs/voice.md shows."
            )
        self._names: dict[Symbol, list[str]] = {
            VALUE: spellings(VALUE_WORDS),
            WAKE: spellings([*schema.wake_words, *wake_words]),
            REPLY: spellings([*schema.table.phrases[Cue.YES], *schema.table.phrases[Cue.NO]]),
        }
        for view in schema.views:
            entries = (entry for entry in parser.lists[view.name] if entry.fits(dict(view.only)))
            self._names[view] = spellings(name for entry in entries for name in entry.names)
        self._blanks = [TEXT, *self._names]
        self._names[_CUE] = spellings(phrase for cue in _CUES for phrase in schema.table.phrases[cue])

        self._counts = defaultdict[tuple[Symbol, ...], Counter[Symbol]](Counter)
        for sentence in sample(schema):
            said = [*_OPENING, *sentence, _END]
            for before, last, symbol in zip(said, said[1:], said[2:], strict=False):
                for context in ((), (last,), (before, last)):
                    self._counts[context][symbol] += 1
        self._words = sorted(f"{symbol} " for symbol in self._counts[()].keys() - {*self._blanks, _END})
        symbols = [*map(str.strip, self._words), *self._blanks, _END]
        self._places = {symbol: at for at, symbol in enumerate(symbols)}
        self._next = lru_cache(256)(self._chances)

    def start(self, answers: Iterable[Symbol] = ()) -> State:
        """Before any letter. `answers` are the blanks that would answer an open question."""
        return self._opened(_OPENING, 1.0) | {(_OPENING, blank, ""): _ANSWER for blank in answers}

    def read(self, state: State, text: str) -> State:
        """After more `letters`, which put no space after a space."""
        for piece in _WORDS.findall(text):
            state = {
                (history, blank, said + piece): odds if blank in _EVEN else odds * LETTER ** len(piece)
                for (history, blank, said), odds in state.items()
                if self._chance(history, blank, said + piece)
            }
            if piece[-1] == " ":
                state = self._after_word(state)
        return state

    def odds(self, state: State) -> float:
        return sum(odds * self._chance(*thread) for thread, odds in state.items())

    def odds_of_ending(self, state: State) -> float:
        """After a space."""
        whole = ((history, odds) for (history, blank, _), odds in state.items() if blank is None)
        return sum(odds * float(self._next(history)[0][-1]) for history, odds in whole)

    def _chance(self, history: _History, blank: Symbol | None, said: str) -> float:
        """That the word or the name begins with these letters."""
        if blank in (TEXT, _OTHER):
            return 1.0
        names = self._words if blank is None else self._names[blank]
        first, end = bisect_left(names, said), bisect_left(names, f"{said}~")
        if first == end:
            return 0.0
        if blank is None:
            below = self._next(history)[1]
            return float(below[end] - below[first])
        return 1.0 if blank in _EVEN else (end - first) / len(names)

    def _after_word(self, state: State) -> State:
        """A name or a value may go on. Where a symbol is whole, the next one opens."""
        after: State = defaultdict(float)
        whole = defaultdict[_History, float](float)
        for (history, blank, said), odds in state.items():
            if blank is None:
                whole[history[1], said[:-1]] += odds * self._chance(history, blank, said)
            elif blank == _OTHER:
                whole[_LOST] += odds * _as_a_word(said[:-1])
            elif blank in (TEXT, VALUE):
                spelled = odds * _as_a_word(said[:-1]) if blank == TEXT else odds
                whole[history[1], blank] += spelled
                after[history, blank, ""] += spelled
            else:
                names = self._names[blank]
                if names[bisect_left(names, said)] == said:
                    share = 1 if blank == _CUE else 1 / len(names)
                    whole[history if blank in (WAKE, _CUE) else (history[1], blank)] += odds * share
                after[history, blank, said] += odds
        for history in nlargest(_HISTORIES, whole, whole.__getitem__):
            for thread, odds in self._opened(history, whole[history]).items():
                after[thread] += odds
        least = self.odds(after) * _FAINT
        return {thread: odds for thread, odds in after.items() if odds > least or thread[1] == _OTHER}

    def _opened(self, history: _History, odds: float) -> State:
        chances = zip(self._blanks, self._next(history)[0][len(self._words) : -1].tolist(), strict=True)
        state: State = {(history, blank, ""): odds * chance for blank, chance in chances if chance > _FAINT}
        state[history, None, ""], state[history, _CUE, ""] = odds, odds * _ASIDE
        if history == _OPENING:
            state[history, WAKE, ""] = odds * _ANSWER
        state[_LOST, _OTHER, ""] = odds * (_UNKNOWN if self._words else 1)  # with no sentences, all is free text
        return state

    def _chances(self, history: _History) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Of each symbol coming next, with Witten and Bell's smoothing; and the running sum over the words."""
        chances = np.zeros(len(self._places))
        chances[len(self._words) :] = _UNKNOWN  # a list that no sentence of the sample has
        chances[-1] = 1
        for context in ((), history[1:], history):
            if seen := self._counts.get(context):
                trust = min(_SUREST, seen.total() / (seen.total() + len(seen)))
                chances *= 1 - trust
                chances[[self._places[symbol] for symbol in seen]] += np.array([*seen.values()]) * trust / seen.total()
        return chances, np.concatenate([[0], chances[: len(self._words)].cumsum()])


def _as_a_word(word: str) -> float:
    return _NO_WORD if word.isalpha() and not sounds.listed(word) else 1.0
