"""A beam search for the words, led by the sound and by what the assistant expects (shallow fusion).

Left alone, the bias would invent commands and add words that fit. So the recogniser's own greedy choice runs beside the
beam as a check: a transcript may sound only so much worse than it, and gains nothing for being longer.
"""

import math
from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_sdk.voice.bias import LETTER, Bias, State
from slu_sdk.voice.moonshine import END, START, Decoding, Moonshine
from slu_sdk.voice.respelling import respelled
from slu_sdk.voice.sentences import letters
from slu_sdk.voice.sound import RATE, Samples

# Scores are natural logarithms. These were chosen on development data.
_WEIGHT = 0.75  # of the bias, beside the sound
_LEAST_MARGIN, _MOST_MARGIN = 3, 20  # how much worse than the greedy choice a transcript may sound
_PER_DOUBT = 4  # how fast that margin grows as the greedy choice's own score falls
_BEHIND = 14  # how far behind the best a transcript may fall
_HOPELESS = 5  # once the greedy choice has ended, the search stops if all that still grow are this far behind
_TRIED = 6  # tokens tried after a transcript, for each place in the beam
_FAINT = -16  # the least score of such a token
_OPENINGS = 1.0  # the most that a bias gains at a space, where several ways to go on open
_TOKENS_A_SECOND = 8  # more than anybody says: the model is repeating itself


class Transcript(NamedTuple):
    text: str
    sound: float  # the recogniser's log probability
    score: float  # with the bias
    tokens: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class _Path:
    tokens: tuple[int, ...]
    said: str  # as `letters`, after an opening space
    sound: float = 0.0
    bias: float = 0.0
    row: int = 0  # of the decoder, for the path that this one grew from

    @property
    def ended(self) -> bool:
        return self.tokens[-1] == END


class Search:
    def __init__(self, model: Moonshine, bias: Bias, start: State, settled: Sequence[int] = ()) -> None:
        """Every transcript opens with the `settled` tokens, which then cost one step in all."""
        self._model, self._bias = model, bias
        self._states = {" ": start}
        self._followed: dict[str, float] = {}
        self._greedy = _Path((START, *settled), letters(f" {model.text(settled)}"))

    def run(self, samples: Samples, width: int) -> list[Transcript]:
        """The best first. Empty if the recogniser never came to an end."""
        decoding, beam, ended = Decoding(self._model, samples), [self._greedy], list[_Path]()
        for _ in range(int((1 + len(samples) / RATE) * _TOKENS_A_SECOND)):
            scores = decoding.step([path.row for path in beam], [path.tokens for path in beam])
            grown = self._grown(beam, scores, width * _TRIED)
            ended += [self._biased(path) for path in grown if path.ended]
            if not (beam := self._kept([path for path in grown if not path.ended], ended, width)):
                break
        ranked = sorted(filter(self._sounds_right, ended), key=self._score, reverse=True)
        texts = ((respelled(self._model.text(path.tokens)), path) for path in ranked)
        return [Transcript(text, path.sound, self._score(path), path.tokens[1:-1]) for text, path in texts]

    def _grown(self, beam: list[_Path], scores: NDArray[np.float32], tried: int) -> list[_Path]:
        """Paths that differ only in capitals or punctuation become one, spelled as the likeliest of them."""
        grown: dict[tuple[str, bool], _Path] = {}
        greedy = None
        for row, path in enumerate(beam):
            for token, score in _likely(scores[row], tried):
                more = " " if token == END else _letters(self._model.pieces[token])
                more = more.lstrip() if path.said[-1] == " " else more
                key = (path.said + more, token == END)
                if key == (" ", True):  # in noise it often gives up at once, though there is speech
                    continue
                if path is self._greedy:
                    greedy = greedy or key
                most = path.bias + math.log(LETTER) * len(more) + _OPENINGS
                new = _Path((*path.tokens, token), key[0], path.sound + score, most, row)
                grown[key] = _merged(grown[key], new) if key in grown else new
        if greedy:
            self._greedy = grown[greedy] = self._biased(grown[greedy])
        return list(grown.values())

    def _best(self, paths: Iterable[_Path], count: int) -> list[_Path]:
        """Each path comes with the most that its bias can be. The real one is read only while that could count."""
        best: list[_Path] = []
        for path in sorted(filter(self._sounds_right, paths), key=self._score, reverse=True):
            if len(best) == count and self._score(path) <= self._score(best[-1]):
                break
            insort(best, path if path is self._greedy else self._biased(path), key=lambda each: -self._score(each))
            del best[count:]
        return best

    def _biased(self, path: _Path) -> _Path:
        state = self._state(path.said)
        odds = self._bias.odds_of_ending(state) if path.ended else self._bias.odds(state)
        return replace(path, bias=math.log(odds) if odds else -math.inf)

    def _state(self, said: str) -> State:
        """Many paths go on from the same words, which are read only once."""
        if said not in self._states:
            cut = said.rindex(" ", 0, -1) + 1
            self._states[said] = self._bias.read(self._state(said[:cut]), said[cut:])
        return self._states[said]

    def _kept(self, growing: list[_Path], ended: list[_Path], width: int) -> list[_Path]:
        # With a hyphen or a comma, the same letters come again a step later. They would crowd out other words.
        new = (path for path in growing if path.sound > self._followed.get(path.said, -math.inf))
        beam = self._best(new, width)
        self._followed |= {path.said: path.sound for path in beam if path.said[-1] != " "}
        best = max(map(self._score, [*beam, *filter(self._sounds_right, ended)]), default=0)
        if self._greedy.ended and beam and self._score(beam[0]) < best - _HOPELESS:
            return []
        beam = [path for path in beam if self._score(path) > best - _BEHIND]
        return beam if self._greedy in beam or self._greedy not in growing else [*beam, self._greedy]

    def _sounds_right(self, path: _Path) -> bool:
        """The surer the recogniser is of its own choice, the less it is overruled: "garbage" is not "garage"."""
        doubt = -self._greedy.sound if self._greedy.ended else math.inf
        return path.sound > self._greedy.sound - min(_LEAST_MARGIN + _PER_DOUBT * doubt, _MOST_MARGIN)

    def _score(self, path: _Path) -> float:
        extra = max(0, len(path.said) - len(self._greedy.said)) if self._greedy.ended else 0
        return path.sound + _WEIGHT * (path.bias - extra * math.log(LETTER))


def _likely(scores: NDArray[np.float32], most: int) -> Iterable[tuple[int, float]]:
    tokens = np.flatnonzero(scores > _FAINT)
    tokens = tokens[np.argsort(-scores[tokens])[:most]]
    return zip(tokens.tolist(), scores[tokens].tolist(), strict=True)


@cache
def _letters(piece: bytes) -> str:
    return letters(piece.decode(errors="ignore"))


def _merged(known: _Path, new: _Path) -> _Path:
    spelled = new if new.sound > known.sound else known
    return replace(known, tokens=spelled.tokens, row=spelled.row, sound=float(np.logaddexp(known.sound, new.sound)))
