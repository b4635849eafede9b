"""The first stage: tuning the published encoder on commands. It is too slow to ship, so it only teaches."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from slu_train.networks.heads import Heads
from slu_train.pretrained import Pretrained
from slu_train.pretraining.batches import Batch, Labels
from slu_train.pretraining.stages import Pupil
from slu_train.pretraining.tasks import Scores, Tasks, heads_loss

_RATE, _HEADS_RATE = 1.3e-4, 2e-3


class Lesson(NamedTuple):
    """What the teacher made of a batch."""

    sentence: Tensor
    words: Tensor  # from the middle layer, which knows more of each word, and from the last
    scores: Scores


class Teacher(Pupil):
    def __init__(self, published: Pretrained, labels: Labels) -> None:
        super().__init__()
        width = published.shape["width"]
        self.encoder, self.heads, self.tasks = published.encoder, Heads(width), Tasks(labels, width, width)

    @torch.no_grad()
    def begin(self, batches: Iterable[Batch]) -> None:
        """Each class starts at its mean sentence, so that the first steps do not tear the encoder apart."""
        classes = self.tasks.classes.mul_(1e-3)
        for batch in batches:
            named = (batch["intent"] >= 0) & (batch["intent"] < len(classes))
            classes.index_add_(0, batch["intent"][named], self.lesson(batch).sentence[named])
        classes.copy_(normalize(classes))

    def forward(self, batch: Batch) -> Tensor:
        _, (words, sentence) = self._read(batch)
        loss: Tensor = self.tasks(sentence, words, batch) + heads_loss(self.heads(words), batch)
        return loss

    @torch.no_grad()
    def lesson(self, batch: Batch) -> Lesson:
        (middle, _), (words, sentence) = self._read(batch)
        both = [normalize(x - x.mean((0, 1)), dim=2) for x in (middle, words)]
        return Lesson(normalize(sentence).float(), torch.cat(both, 2), self.heads(words))

    def optimizers(self) -> list[torch.optim.Optimizer]:
        heads = [*self.heads.parameters(), *self.tasks.parameters()]
        return [self.adam({_RATE: self.encoder.parameters(), _HEADS_RATE: heads})]

    def _read(self, batch: Batch) -> list[tuple[Tensor, Tensor]]:
        pieces, depth = batch["pieces"], len(self.encoder.layers)
        positions = torch.arange(pieces.shape[1], device=pieces.device)
        layers = self.encoder.at_depths(pieces, positions, (depth // 2 or 1, depth))
        return [(each.take_along_dim(batch["firsts"].unsqueeze(2), 1), mean) for each, mean in layers]
