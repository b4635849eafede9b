"""How far one sound is from another, and which of many are near. `sounds` says how a sound is written."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

LONGEST = 40  # phones; no longer sounds are compared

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
_BY_CHANCE = 1.2  # what three phones in a row cost against the nearest three of any utterance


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
        scores = (costs - _UNIT * _BY_CHANCE * self._lengths) / np.sqrt(self._lengths)
        return list(np.argpartition(scores, count)[:count].tolist())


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
