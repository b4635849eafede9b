"""Rows to tensors, made on the spare cores while the networks learn."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from slu_data.compile.drafts import Value, spoken, values
from slu_sdk.text.table import ACTS, ROLES, Role
from slu_sdk.text.vocabulary import Vocabulary
from slu_train.pretraining.rows import NONE, Row, family

UNKNOWN = -100  # a label that is not taught
_ROLES = {"when": Role.WHEN, "aside": Role.ASIDE, "except": Role.EXCEPT}
_USUAL_LENGTH = 16  # words; a batch of longer rows has fewer of them

Batch = dict[str, Tensor]
Rows = Callable[[Random], Iterable[tuple[str, Row]]]


class Labels:
    def __init__(self, corpora: dict[str, list[Row]]) -> None:
        named = {(corpus, row.intent) for corpus, rows in corpora.items() for row in rows if row.intent}
        self.intents = {key: at for at, key in enumerate(sorted(key for key in named if key[1] != NONE))}
        used = {
            (family(c), value.slot) for c, rows in corpora.items() for row in rows for _, value in values(row.draft)
        }
        self.slots = {slot: at for at, slot in enumerate(sorted({slot for _, slot in used} | set(_ROLES)), 1)}
        self._corpora = {name: at for at, name in enumerate(corpora)}
        # Corpora name the same thing differently, so a label competes with those of its own.
        self.own_intents = torch.tensor([[name in (c, "chat") for c, _ in self.intents] for name in corpora])
        self.own_slots = torch.tensor(
            [[True, *((family(name), slot) in used or slot in _ROLES for slot in self.slots)] for name in corpora]
        )

    def arrays(self, rows: Sequence[tuple[str, Row]]) -> dict[str, np.ndarray]:
        none = len(self.intents)
        intents = [none if row.intent == NONE else self.intents.get((c, row.intent or ""), UNKNOWN) for c, row in rows]
        words = np.array([self._words(row) for _, row in rows]).transpose(2, 0, 1).copy()
        return {
            "corpus": np.array([self._corpora[corpus] for corpus, _ in rows]),
            "intent": np.array(intents),
            "act": np.array([UNKNOWN if row.act is None else ACTS.index(row.act) for _, row in rows]),
            **dict(zip(("slot", "edge", "role", "start"), words, strict=True)),
        }

    def _words(self, row: Row) -> list[tuple[int, int, int, int]]:
        """For each word: its slot; O, B or I; its role; and whether a command starts."""
        labels = []
        for at, item in enumerate(row.draft):
            for place in range(len(item.words) if isinstance(item, Value) else 1):
                slot, edge, role = 0, 0, Role.WORDING
                if isinstance(item, Value):
                    slot, edge, role = self.slots[item.slot], 1 + bool(place), _ROLES.get(item.slot, Role.VALUE)
                tags = (slot, edge) if row.slots else (UNKNOWN, UNKNOWN)
                labels.append((*tags, ROLES.index(role) if row.roles else UNKNOWN, int(at in row.starts and not place)))
        return labels


class Batches(IterableDataset[dict[str, np.ndarray]]):
    """Each has rows of one length, since a right-to-left LSTM would read padding first."""

    def __init__(self, rows: Rows, size: int, labels: Labels, vocabulary: Vocabulary) -> None:
        self._rows, self._size, self._labels, self._vocabulary, self._seed = rows, size, labels, vocabulary, 0

    def on(self, device: torch.device, seed: int) -> Iterator[Batch]:
        self._seed = seed
        workers = 0 if device.type == "cpu" else max((os.cpu_count() or 1) - 2, 1)
        for arrays in DataLoader(self, None, num_workers=workers, collate_fn=dict):
            yield {name: torch.from_numpy(array).to(device, non_blocking=True) for name, array in arrays.items()}

    def __iter__(self) -> Iterator[dict[str, np.ndarray]]:
        worker, waiting = get_worker_info(), dict[int, list[tuple[str, Row]]]()
        for corpus, row in self._rows(Random(f"{self._seed} {worker and worker.id}")):
            length = len(spoken(row.draft))
            waiting.setdefault(length, []).append((corpus, row))
            if len(waiting[length]) * max(length / _USUAL_LENGTH, 1) >= self._size:
                rows = waiting.pop(length)
                yield self._labels.arrays(rows) | self._said([spoken(row.draft) for _, row in rows])

    def _said(self, sentences: list[list[str]]) -> dict[str, np.ndarray]:
        pieces, firsts = zip(*map(self._vocabulary.sentence, sentences), strict=True)
        longest = max(map(len, pieces))
        return {
            "words": np.stack([self._vocabulary.matrix(words) for words in sentences]),
            "pieces": np.array([row + [0] * (longest - len(row)) for row in pieces]),
            "firsts": np.array(firsts),
        }
