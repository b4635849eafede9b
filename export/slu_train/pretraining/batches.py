"""Rows to tensors, and the loss on them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from slu_data.compile.drafts import Value, spoken, values
from slu_sdk.text.table import ACTS, ROLES, Role
from slu_train.pretraining.rows import NONE, Row, family

UNKNOWN = -100  # a label that is not taught
_ROLES = {"when": Role.WHEN, "aside": Role.ASIDE, "except": Role.EXCEPT}
_SHARPNESS = 20
_UNLIKE = 0.35  # the cosine that a command must pass for its class, and that other talk must stay under for all
_DISTINCT = 0.5  # the cosine between two classes under which they surely differ

Batch = Sequence[tuple[str, Row]]


class Labels:
    def __init__(self, corpora: dict[str, list[Row]]) -> None:
        named = {(corpus, row.intent) for corpus, rows in corpora.items() for row in rows if row.intent}
        self.intents = {key: at for at, key in enumerate(sorted(key for key in named if key[1] != NONE))}
        used = {
            (family(c), value.slot) for c, rows in corpora.items() for row in rows for _, value in values(row.draft)
        }
        self.slots = {slot: at for at, slot in enumerate(sorted({slot for _, slot in used} | set(_ROLES)), 1)}
        # Corpora name the same thing differently, so a label competes with those of its own.
        self._own_intents = {
            name: torch.tensor([c == name or name == "chat" for c, _ in self.intents]) for name in corpora
        }
        self._own_slots = {
            name: torch.tensor([True, *((name, slot) in used or slot in _ROLES for slot in self.slots)])
            for name in set(map(family, corpora))
        }
        self._unlike = torch.zeros(len(self.intents) + 1, len(self.intents), dtype=torch.bool)

    def compare(self, classes: Tensor) -> None:
        """From a unit vector for each class: it competes with any other that plainly means something else."""
        self._unlike[:-1] = classes @ classes.T < _DISTINCT

    def targets(self, batch: Batch) -> dict[str, Tensor]:
        none = len(self.intents)
        intents = [none if row.intent == NONE else self.intents.get((c, row.intent or ""), UNKNOWN) for c, row in batch]
        words = pad_sequence([torch.tensor(self._words(row)) for _, row in batch], True, UNKNOWN)
        unlike = self._unlike[[none if intent == UNKNOWN else intent for intent in intents]]
        return {
            "intent": torch.tensor(intents),
            "rivals": torch.stack([self._own_intents[corpus] for corpus, _ in batch]) | unlike,
            "slot_rivals": torch.stack([self._own_slots[family(corpus)] for corpus, _ in batch]),
            "act": torch.tensor([UNKNOWN if row.act is None else ACTS.index(row.act) for _, row in batch]),
            **dict(zip(("slot", "edge", "role", "start"), words.unbind(2), strict=True)),
            "real": words[:, :, 3] != UNKNOWN,
        }

    def _words(self, row: Row) -> list[tuple[int, int, int, int]]:
        """For each word: its slot; O, B or I; its role; and whether a command starts."""
        labels = []
        for at, item in enumerate(row.draft):
            for place, _ in enumerate(spoken([item])):
                slot, edge, role = 0, 0, Role.WORDING
                if isinstance(item, Value):
                    slot, edge, role = self.slots[item.slot], 1 + bool(place), _ROLES.get(item.slot, Role.VALUE)
                tags = (slot, edge) if row.slots else (UNKNOWN, UNKNOWN)
                labels.append((*tags, ROLES.index(role) if row.roles else UNKNOWN, int(at in row.starts and not place)))
        return labels


class Tasks(nn.Module):
    """The corpora's own intents and slots. These heads shape the weights, and only the classes are kept."""

    def __init__(self, labels: Labels, sentence: int, word: int) -> None:
        super().__init__()
        self.classes = nn.Parameter(torch.randn(len(labels.intents), sentence) / sentence**0.5)
        self.slots = nn.Linear(word, len(labels.slots) + 1)
        self.edges = nn.Linear(word, 3)

    def forward(self, sentence: Tensor, words: Tensor, targets: dict[str, Tensor]) -> Tensor:
        cosines = functional.normalize(sentence) @ functional.normalize(self.classes).T
        cosines = functional.pad(cosines.masked_fill(~targets["rivals"], -2), (0, 1), value=_UNLIKE)
        intent = taught(_SHARPNESS * cosines, targets["intent"])
        slots = self.slots(words).masked_fill(~targets["slot_rivals"].unsqueeze(1), -30)
        return intent + taught(slots, targets["slot"]) + taught(self.edges(words), targets["edge"])


def heads_loss(scores: tuple[Tensor, Tensor, Tensor], targets: dict[str, Tensor]) -> Tensor:
    acts, roles, starts = scores
    real = targets["real"]
    start = functional.binary_cross_entropy_with_logits(starts.squeeze(2)[real], targets["start"][real].float())
    return taught(acts, targets["act"]) + taught(roles, targets["role"]) + 4 * start


def taught(scores: Tensor, labels: Tensor) -> Tensor:
    """The mean loss of the labels that are known; 0 if none is."""
    total = functional.cross_entropy(scores.flatten(0, -2), labels.flatten(), ignore_index=UNKNOWN, reduction="sum")
    return total / (labels != UNKNOWN).sum().clamp(min=1)
