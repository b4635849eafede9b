"""Scores for each word to spans. Tag 0 is O; slot n begins with tag 2n + 1 and goes on with tag 2n + 2."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_Array = TypeVar("_Array")
_NEVER = -1e4  # the score of a forbidden transition
_FAINTEST = -60  # a score, below its word's best; four such words in a row must not underflow


class Span(NamedTuple):
    slot: int
    first: int  # words
    end: int


def forbidden(tags: int) -> Floats:
    """Transition scores that let a slot go on only after it has begun."""
    rules = np.zeros((tags, tags), np.float32)
    for inside in range(2, tags, 2):
        rules[:, inside] = _NEVER
        rules[inside - 1 : inside + 1, inside] = 0
    return rules


def to_tags(spans: Iterable[Span], length: int) -> list[int]:
    tags = [0] * length
    for slot, first, end in spans:
        tags[first:end] = [2 * slot + 1] + [2 * slot + 2] * (end - first - 1)
    return tags


def to_spans(tags: Sequence[int]) -> list[Span]:
    """As conlleval reads tags: a stray "goes on" begins a slot."""
    found: list[Span] = []
    for at, tag in enumerate(tags):
        if tag:
            slot, inside = divmod(tag - 1, 2)
            if inside and found and found[-1].slot == slot and found[-1].end == at:
                found[-1] = Span(slot, found[-1].first, at + 1)
            else:
                found.append(Span(slot, at, at + 1))
    return found


class Chain:
    """The CRF over some of the slots. An utterance starts as if after an O.

    The matrices are small, so the time goes to numpy's calls: both methods make as few for each word as they can.
    """

    def __init__(self, transitions: Floats, slots: Iterable[int]) -> None:
        self.tags = [0, *(2 * slot + part for slot in sorted(slots) for part in (1, 2))]
        self._columns = np.array(self.tags)
        moves = transitions[np.ix_(self.tags, self.tags)]
        self._into = np.ascontiguousarray(moves.T)  # [to, from]
        self._rows = np.arange(0, moves.size, len(moves))  # where each of its rows begins
        odds, none = np.exp(moves.astype(np.float64)), np.zeros(moves.shape)
        self._both_ways = np.block([[odds, none], [none, odds.T]])
        self._ends = np.concatenate([odds[0], np.ones(len(odds))])

    def best(self, scores: Floats) -> list[int]:
        """Viterbi, for scores of (words, all tags)."""
        if len(self.tags) == 1:
            return [0] * len(scores)
        into, rows, own = self._into, self._rows, scores.take(self._columns, 1)
        reached, origins = own[0] + into[:, 0], []
        for word in own[1:]:
            ways = into + reached
            origins.append(ways.argmax(1))
            reached = word + ways.take(rows + origins[-1])  # quicker than max()
        path = [reached.argmax()]
        for origin in reversed(origins):
            path.append(origin[path[-1]])
        return [self.tags[at] for at in reversed(path)]

    def marginals(self, scores: Floats) -> Floats:
        """Each word's chance of each tag, by the forward-backward algorithm; zero for tags outside this chain."""
        size, own = len(self.tags), scores.take(self._columns, 1)
        odds = np.exp(np.maximum(own - own.max(1, keepdims=True), _FAINTEST), dtype=np.float64)
        row = self._ends  # the forward pass in its left half, and the backward pass in its right
        rows = [row]
        for at, both in enumerate(np.concatenate([odds[:-1], odds[:0:-1]], 1)):
            row = (row * both).dot(self._both_ways)
            if at % 4 == 3:  # often enough to stay inside a double's range
                halves = row.reshape(2, size)
                halves /= halves.max(1, keepdims=True)
            rows.append(row)
        passes = np.array(rows)
        probs = passes[:, :size] * odds * passes[::-1, size:]
        result = np.zeros(scores.shape, np.float32)
        result[:, self._columns] = probs / probs.sum(1, keepdims=True)
        return result


def occurrence(marginals: _Array) -> _Array:
    """For each slot, the chance that some word was part of it. It takes a batch of PyTorch tensors too."""
    probs: Any = marginals
    return cast(_Array, 1 - (1 - probs[..., 1::2] - probs[..., 2::2]).prod(-2))
