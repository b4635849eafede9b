"""Sentences that no corpus has, for the teacher to read aloud: a student knows only the words that it has met."""

from collections.abc import Iterable, Iterator
from random import Random

import torch
from torch.nn.functional import normalize

from slu_data.compile.drafts import spoken
from slu_train.pretrained import Pretrained
from slu_train.pretraining.rows import Row

_STRANGE = 0.6  # of the rows
_SPLICED, _FRAGMENT = 0.15, 0.1  # of those
_REPLACED, _REPLACED_SHORT = 0.4, 0.06  # of their words; short ones mostly hold the grammar
_NEIGHBOUR, _COINED = 0.5, 0.12  # of the replacements; the rest are any word
_NEIGHBOURS = 40


class Strange:
    def __init__(self, teacher: Pretrained) -> None:
        pieces = teacher.vocabulary.pieces
        rows = [at for at, piece in enumerate(pieces) if piece.isalnum()]
        self._words, self._endings = [pieces[at] for at in rows], [p[2:] for p in pieces if p.startswith("##")]
        vectors = teacher.encoder.table.vectors[rows]
        vectors = normalize(vectors - vectors.mean(0))
        count = min(_NEIGHBOURS, len(rows))
        near = torch.cat([(some @ vectors.T).topk(count).indices for some in torch.split(vectors, 2048)])
        self._near: dict[str, list[int]] = dict(zip(self._words, near.tolist(), strict=True))

    def among(self, rows: Iterable[tuple[str, Row]], rng: Random) -> Iterator[tuple[str, Row]]:
        before: list[str] = []
        for corpus, row in rows:
            if rng.random() > _STRANGE:
                yield corpus, row
                continue
            words, chance = spoken(row.draft), rng.random()
            cut = rng.randrange(len(words))
            if chance < _SPLICED:
                words = before[: rng.randint(0, len(before))] + words[cut:]
            elif chance < _SPLICED + _FRAGMENT:
                words = words[cut : rng.randint(cut + 1, len(words))]
            before, wildness = words, 2 * rng.random()
            yield corpus, Row([self._replaced(word, wildness, rng) for word in words])

    def _replaced(self, word: str, wildness: float, rng: Random) -> str:
        if rng.random() > wildness * (_REPLACED if len(word) > 3 else _REPLACED_SHORT):
            return word
        chance = rng.random()
        if chance < _NEIGHBOUR and word in self._near:
            return self._words[rng.choice(self._near[word])]
        return rng.choice(self._words) + (rng.choice(self._endings) if chance > 1 - _COINED else "")
