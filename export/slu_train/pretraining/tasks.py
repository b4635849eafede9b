"""The losses on the rows' own labels."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_train.pretraining.batches import UNKNOWN, Batch, Labels

_SHARPNESS = 20
_UNLIKE = 0.35  # the cosine that a command must pass for its class, and that other talk must stay under for all
_DISTINCT = 0.5  # the cosine between two classes under which they surely differ

Scores = tuple[Tensor, Tensor, Tensor]  # of the heads: acts, roles and starts


class Tasks(nn.Module):
    """The corpora's own intents and slots. These heads shape the weights, and only the classes are kept."""

    own_intents: Tensor
    own_slots: Tensor

    def __init__(self, labels: Labels, sentence: int, word: int) -> None:
        super().__init__()
        self.classes = nn.Parameter(torch.randn(len(labels.intents), sentence) / sentence**0.5)
        self.slots = nn.Linear(word, len(labels.slots) + 1)
        self.edges = nn.Linear(word, 3)
        self.register_buffer("own_intents", labels.own_intents, persistent=False)
        self.register_buffer("own_slots", labels.own_slots, persistent=False)

    def forward(self, sentence: Tensor, words: Tensor, batch: Batch) -> Tensor:
        classes, intents = functional.normalize(self.classes), batch["intent"]
        # A class also competes with any other that plainly means something else.
        unlike = classes[intents.clamp(0, len(classes) - 1)] @ classes.T < _DISTINCT
        unlike &= (intents < len(classes)).unsqueeze(1)
        cosines = (functional.normalize(sentence) @ classes.T).float()
        cosines = cosines.masked_fill(~(self.own_intents[batch["corpus"]] | unlike), -2)
        intent = _taught(_SHARPNESS * functional.pad(cosines, (0, 1), value=_UNLIKE), intents)
        slots = self.slots(words).masked_fill(~self.own_slots[batch["corpus"]].unsqueeze(1), -30)
        return intent + _taught(slots, batch["slot"]) + _taught(self.edges(words), batch["edge"])


def heads_loss(scores: Scores, batch: Batch) -> Tensor:
    acts, roles, starts = scores
    start = functional.binary_cross_entropy_with_logits(starts.squeeze(2), batch["start"].float())
    return _taught(acts, batch["act"]) + _taught(roles, batch["role"]) + 4 * start


def _taught(scores: Tensor, labels: Tensor) -> Tensor:
    """The mean loss of the labels that are known; 0 if none is."""
    total = functional.cross_entropy(scores.flatten(0, -2), labels.flatten(), ignore_index=UNKNOWN, reduction="sum")
    return total / (labels != UNKNOWN).sum().clamp(min=1)
