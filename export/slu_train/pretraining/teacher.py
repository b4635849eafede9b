"""The first stage: tuning the published encoder on commands."""

from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from slu_data.compile.drafts import spoken
from slu_sdk.text.vocabulary import Vocabulary
from slu_train.networks.heads import Heads
from slu_train.pretrained import Pretrained
from slu_train.pretraining.batches import Batch, Labels, Tasks, heads_loss
from slu_train.pretraining.rows import Row

BATCH = 40
_HALFWAY = 0.3  # the weight of the same tasks on the middle layer, where a corpus's model cuts the encoder


class Teacher(nn.Module):
    def __init__(self, published: Pretrained, labels: Labels) -> None:
        super().__init__()
        self._vocabulary, self._labels, width = published.vocabulary, labels, published.shape["width"]
        self.encoder, self.heads = published.encoder, Heads(width)
        self.tasks, self.halfway = Tasks(labels, width, width), Tasks(labels, width, width)

    @torch.no_grad()
    def begin(self, corpora: dict[str, list[Row]]) -> None:
        """Each class starts at its mean sentence, so that the first steps do not tear the encoder apart."""
        classes: dict[tuple[str, str | None], list[tuple[str, Row]]] = {}
        for corpus, rows in corpora.items():
            for row in rows:
                classes.setdefault((corpus, row.intent), []).append((corpus, row))
        for key, number in self._labels.intents.items():
            some = classes[key][:: len(classes[key]) // 6 + 1]
            for tasks, (sentence, _) in zip((self.halfway, self.tasks), self.read(some), strict=True):
                tasks.classes[number] = nn.functional.normalize(sentence.mean(0), dim=0)

    def read(self, batch: Batch) -> list[tuple[Tensor, Tensor]]:
        """The sentences' and the words' vectors, at the middle layer and at the last."""
        pieces, firsts = _pieces(self._vocabulary, [spoken(row.draft) for _, row in batch])
        depth = len(self.encoder.layers)
        layers = self.encoder.at_depths(pieces, torch.arange(pieces.shape[1]), (depth // 2 or 1, depth))
        return [(mean, each[torch.arange(len(batch)).unsqueeze(1), firsts]) for each, mean in layers]

    def losses(self, rows: Iterator[tuple[str, Row]]) -> Iterator[Tensor]:
        while batch := list(islice(rows, BATCH)):
            targets = self._labels.targets(batch)
            middle, (sentence, words) = self.read(batch)
            loss = self.tasks(sentence, words, targets) + heads_loss(self.heads(words, targets["real"]), targets)
            yield loss + _HALFWAY * self.halfway(*middle, targets)

    def rates(self, rate: float) -> list[dict[str, object]]:
        heads = [*self.heads.parameters(), *self.tasks.parameters(), *self.halfway.parameters()]
        return [{"params": list(self.encoder.parameters()), "peak": rate}, {"params": heads, "peak": 15 * rate}]


def _pieces(vocabulary: Vocabulary, sentences: Sequence[list[str]]) -> tuple[Tensor, Tensor]:
    pieces, firsts = zip(*map(vocabulary.sentence, sentences), strict=True)
    return pad_sequence(list(map(torch.tensor, pieces)), True), pad_sequence(list(map(torch.tensor, firsts)), True)
