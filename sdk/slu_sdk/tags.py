"""Scores for each word to spans. Tag 0 is O; slot n begins with tag 2n + 1 and goes on with tag 2n + 2."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_NEVER = -1e4


class Stretch(NamedTuple):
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


def to_tags(stretches: Iterable[Stretch], length: int) -> list[int]:
    tags = [0] * length
    for slot, first, end in stretches:
        tags[first:end] = [2 * slot + 1] + [2 * slot + 2] * (end - first - 1)
    return tags


def to_stretches(tags: Sequence[int]) -> list[Stretch]:
    """As conlleval reads tags: a stray "goes on" begins a slot."""
    found: list[Stretch] = []
    for at, tag in enumerate(tags):
        if tag:
            slot, inside = divmod(tag - 1, 2)
            if inside and found and found[-1].slot == slot and found[-1].end == at:
                found[-1] = Stretch(slot, found[-1].first, at + 1)
            else:
                found.append(Stretch(slot, at, at + 1))
    return found


class Chain:
    """The CRF over some of the slots. An utterance starts as if after an O."""

    def __init__(self, transitions: Floats, slots: Iterable[int]) -> None:
        self.tags = [0, *(2 * slot + part for slot in sorted(slots) for part in (1, 2))]
        self._columns = np.array(self.tags)
        self._into = np.ascontiguousarray(transitions[np.ix_(self.tags, self.tags)].T)  # [to, from]
        self._odds = np.exp(self._into.T.astype(np.float64))  # [from, to]

    def best(self, scores: Floats) -> list[int]:
        """Viterbi, for scores of (words, all tags)."""
        if len(self.tags) == 1:
            return [0] * len(scores)
        into, reached = self._into, scores.take(self._columns, 1)
        last = reached[0]
        last += into[:, 0]
        for row in reached[1:]:
            row += np.maximum.reduce(into + last, 1)
            last = row
        path = [int(last.argmax())]
        for row in reached[-2::-1]:
            path.append(int((row + into[path[-1]]).argmax()))
        return [self.tags[at] for at in reversed(path)]

    def marginals(self, scores: Floats) -> Floats:
        """Each word's chance of each tag, by the forward-backward algorithm; zero for tags outside this chain."""
        own = scores.take(self._columns, 1).astype(np.float64)
        odds = np.exp(np.maximum(own - own.max(1, keepdims=True), -60))
        before, after = np.empty_like(odds), np.empty_like(odds)
        forward, backward = self._odds[0], np.ones(len(self.tags))
        for at in range(len(odds)):
            if at % 4 == 3:  # often enough to stay inside a double's range
                forward, backward = forward / forward.max(), backward / backward.max()
            before[at], after[~at] = forward, backward
            forward, backward = (forward * odds[at]).dot(self._odds), self._odds.dot(backward * odds[~at])
        chances = before * odds * after
        result = np.zeros_like(scores)
        result[:, self._columns] = chances / chances.sum(1, keepdims=True)
        return result


def occurrence(marginals: Floats) -> Floats:
    """For each slot, the chance that some word was part of it."""
    absent: Floats = np.prod(1 - marginals[:, 1::2] - marginals[:, 2::2], 0)
    return 1 - absent


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds
