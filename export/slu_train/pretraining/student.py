"""The second stage: the step graph and `tiny`'s reader learn from the finished encoder."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_data.compile.drafts import spoken
from slu_train.networks.readers import LstmReader
from slu_train.networks.recurrence import CELL, HIDDEN, STATE, Recurrence
from slu_train.pretrained import Pretrained, principal_axes
from slu_train.pretraining.batches import Batch, Labels, Tasks, heads_loss
from slu_train.pretraining.rows import Row
from slu_train.pretraining.teacher import Teacher

BATCH = 64


class Lesson(NamedTuple):
    """A batch, and what the teacher made of it."""

    batch: Batch
    sentence: Tensor
    words: Tensor


def of_one_length(rows: Iterator[tuple[str, Row]]) -> Iterator[Batch]:
    """Batches with no padding, which a right-to-left LSTM would read first."""
    waiting: dict[int, list[tuple[str, Row]]] = {}
    for corpus, row in rows:
        length = len(spoken(row.draft))
        waiting.setdefault(length, []).append((corpus, row))
        if len(waiting[length]) == BATCH:
            yield waiting.pop(length)


@torch.no_grad()
def lessons(teacher: Teacher, rows: Iterator[tuple[str, Row]], count: int) -> list[Lesson]:
    read = ((batch, *teacher.read(batch)[-1]) for batch in islice(of_one_length(rows), count))
    return [Lesson(batch, functional.normalize(sentence), words.half()) for batch, sentence, words in read]


class Student(nn.Module):
    def __init__(self, start: Pretrained, teacher: Teacher, labels: Labels, taught: list[Lesson]) -> None:
        super().__init__()
        self._vocabulary, self._labels, self._lessons = start.vocabulary, labels, taught
        self.recurrence, self.reader = Recurrence(len(start.vectors)), LstmReader()
        self.recurrence.table.fill(start.vectors)
        self.tasks = Tasks(labels, self.reader.sentence, self.reader.word)
        self.early = Tasks(labels, self.reader.sentence, HIDDEN + CELL)  # so that partial results gain too
        self.early_sentence = nn.Linear(HIDDEN + CELL, self.reader.sentence)
        self.widen = nn.Linear(self.reader.word, start.shape["width"])
        self.register_buffer("axes", principal_axes(torch.cat([x.sentence for x in taught]), self.reader.sentence))
        for tasks in (self.tasks, self.early):
            tasks.classes.data = functional.normalize(teacher.tasks.classes.data @ self.get_buffer("axes"))

    def losses(self, rows: Iterator[tuple[str, Row]], rng: Random) -> Iterator[Tensor]:
        """The teacher is slow, so its lessons are repeated, and fresh rows with only their labels come between."""
        for batch in of_one_length(rows):
            yield self._loss(batch, None)
            lesson = rng.choice(self._lessons)
            yield self._loss(lesson.batch, lesson)

    def _loss(self, batch: Batch, lesson: Lesson | None) -> Tensor:
        targets = self._labels.targets(batch)
        ids = torch.from_numpy(np.stack([self._vocabulary.matrix(spoken(row.draft)) for _, row in batch]))
        _, features, _, *causal = self.recurrence(ids, torch.zeros(len(batch), STATE))
        words, sentence = self.reader(features)
        early = torch.cat(causal, 2)
        loss: Tensor = self.tasks(sentence, words, targets) + 1.5 * heads_loss(self.reader.heads(words), targets)
        loss += 0.3 * self.early(self.early_sentence(early[:, -1]), early, targets)
        if lesson is None:
            return loss
        theirs = lesson.words.float()
        apart: Tensor = 1 - functional.cosine_similarity(sentence, lesson.sentence @ self.get_buffer("axes")).mean()
        apart = apart + 0.4 * (1 - functional.cosine_similarity(self.widen(words), theirs, 2).mean())
        loss += 10 * apart
        return loss

    def rates(self) -> list[dict[str, object]]:
        return [{"params": list(self.parameters()), "peak": 3e-3}]
