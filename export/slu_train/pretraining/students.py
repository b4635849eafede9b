"""The second stage: the networks that ship learn to give what the teacher gives."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_sdk.text.vocabulary import MAX_PIECES
from slu_train.networks.encoder import Encoder
from slu_train.networks.heads import Heads
from slu_train.networks.readers import LstmReader
from slu_train.networks.recurrence import CELL, HIDDEN, STATE, Recurrence
from slu_train.pretrained import Pretrained, principal_axes
from slu_train.pretraining.batches import Batch, Labels
from slu_train.pretraining.stages import Pupil, has_bfloat16
from slu_train.pretraining.tables import Learned, frozen
from slu_train.pretraining.tasks import Scores, Tasks, heads_loss
from slu_train.pretraining.teacher import Lesson

# The weights of the losses: on the teacher's vectors and heads, and on the rows' own labels.
_SENTENCE, _WORDS, _HEADS, _OWN_HEADS, _OWN_TASKS = 12, 5, 1.0, 0.5, 0.25
_RATE, _ENCODER_RATE, _MATRIX_RATE = 3e-3, 7.5e-4, 1.5e-3
_TRAINED_POSITIONS = 32  # later ones are too rare to learn, so they repeat the second half of these


class Student(nn.Module):
    axes: Tensor

    def __init__(self, start: Pretrained, labels: Labels, sentence: int, word: int) -> None:
        super().__init__()
        teacher = start.shape["width"]
        self.tasks, self.widen = Tasks(labels, sentence, word), nn.Linear(word, 2 * teacher)
        self.register_buffer("axes", torch.zeros(teacher, sentence))

    @abstractmethod
    def read(self, batch: Batch) -> tuple[Tensor, Tensor, Scores, Tensor | float]:
        """The sentences' vectors, the words', the heads' scores, and any loss of its own."""

    @abstractmethod
    def kept(self) -> dict[str, Tensor]:
        """What goes into the starting weights."""

    @torch.no_grad()
    def begin(self, lessons: Sequence[tuple[Batch, Lesson]], classes: Tensor) -> None:
        """It has room for the teacher's main axes, which are turned to lie nearest to what it gives already."""
        theirs = torch.cat([lesson.sentence for _, lesson in lessons])
        ours = functional.normalize(torch.cat([self.read(batch)[0] for batch, _ in lessons]))
        axes = principal_axes(theirs, self.axes.shape[1])
        left, _, right = torch.linalg.svd((theirs @ axes).T @ ours)
        self.axes.copy_(axes @ left @ right)
        self.tasks.classes.copy_(functional.normalize(classes @ self.axes))

    def forward(self, batch: Batch, lesson: Lesson) -> Tensor:
        sentence, words, scores, own = self.read(batch)
        apart = _SENTENCE * _apart(sentence, lesson.sentence @ self.axes)
        apart = apart + _WORDS * _apart(self.widen(words), lesson.words)
        taught = _OWN_HEADS * heads_loss(scores, batch) + _OWN_TASKS * self.tasks(sentence, words, batch)
        loss: Tensor = apart + _HEADS * _disagreement(scores, lesson.scores) + taught + own
        return loss


class Base(Student):
    """`base`'s encoder. It starts as a part of the teacher's."""

    def __init__(self, start: Pretrained, shape: dict[str, int], labels: Labels) -> None:
        super().__init__(start, labels, shape["width"], shape["width"])
        self.encoder, self.heads = Encoder(len(start.vocabulary.pieces), **shape), Heads(shape["width"])
        self.encoder.load_state_dict(_part(start.encoder, self.encoder))
        self.encoder.table = Learned(start.encoder.table.vectors, self.encoder.table.vectors)
        self.encoder.places = Learned(start.encoder.places.vectors, self.encoder.places.vectors)

    def read(self, batch: Batch) -> tuple[Tensor, Tensor, Scores, float]:
        pieces = batch["pieces"]
        each, sentence = self.encoder(pieces, _positions(pieces.shape[1], pieces.device))
        words = each.take_along_dim(batch["firsts"].unsqueeze(2), 1)
        return sentence, words, self.heads(words), 0.0

    def kept(self) -> dict[str, Tensor]:
        self.encoder.table = frozen(self.encoder.table)
        self.encoder.places = frozen(self.encoder.places, _positions(MAX_PIECES, torch.device("cpu")))
        parts = nn.ModuleDict({"encoder": self.encoder, "heads": self.heads})
        return parts.state_dict() | {"intents.base": functional.normalize(self.tasks.classes)}


class Tiny(Student):
    """The step graph's recurrence, and `tiny`'s reader."""

    def __init__(self, start: Pretrained, labels: Labels) -> None:
        super().__init__(start, labels, LstmReader.sentence, LstmReader.word)
        self.recurrence, self.reader = Recurrence(len(start.vectors)), LstmReader()
        self.recurrence.table = Learned(start.encoder.table.vectors, start.vectors)
        self.early = Tasks(labels, LstmReader.sentence, HIDDEN + CELL)  # so that partial results gain too
        self.early_sentence = nn.Linear(HIDDEN + CELL, LstmReader.sentence)

    def read(self, batch: Batch) -> tuple[Tensor, Tensor, Scores, Tensor]:
        ids = batch["words"]
        with torch.autocast("cuda", enabled=False):  # there an LSTM would get half floats, which overflow
            _, features, _, *causal = self.recurrence(ids, torch.zeros(len(ids), STATE, device=ids.device))
            words, sentence = self.reader(features)
        early = torch.cat(causal, 2)
        own = _OWN_TASKS * self.early(self.early_sentence(early[:, -1]), early, batch)
        return sentence, words, self.reader.heads(words), own

    def kept(self) -> dict[str, Tensor]:
        self.recurrence.table = frozen(self.recurrence.table)
        parts = nn.ModuleDict({"recurrence": self.recurrence, "reader": self.reader})
        return parts.state_dict() | {"intents.tiny": functional.normalize(self.tasks.classes)}


class Students(Pupil):
    """They share each lesson, which costs as much as their own steps."""

    def __init__(self, students: Sequence[Student]) -> None:
        super().__init__()
        self.students = nn.ModuleList(students)
        for module in self.modules():
            if isinstance(module, nn.Dropout):  # hardly a row comes twice
                module.p = 0.0

    def forward(self, batch: Batch, lesson: Lesson) -> Tensor:
        return torch.stack([student(batch, lesson) for student in self.students]).sum()

    def optimizers(self) -> list[torch.optim.Optimizer]:
        """Muon takes the encoder's matrices. It works in bfloat16, so without those AdamW does."""
        matrices, encoder, rest = list[Tensor](), list[Tensor](), list[Tensor]()
        for name, weight in self.named_parameters():
            is_matrix = ".layers." in name and weight.dim() == 2
            (matrices if is_matrix else encoder if ".encoder." in name else rest).append(weight)
        muon = partial(torch.optim.Muon, weight_decay=0.03, adjust_lr_fn="match_rms_adamw")
        optimizer = muon if has_bfloat16() else torch.optim.AdamW
        return [self.adam({_ENCODER_RATE: encoder, _RATE: rest}), optimizer(matrices, lr=_MATRIX_RATE)]


def _part(large: Encoder, small: Encoder) -> dict[str, Tensor]:
    """Evenly spaced layers, and the first rows and columns of each matrix."""
    theirs, part = large.state_dict(), {}
    layers = torch.linspace(0, len(large.layers) - 1, len(small.layers)).round().long().tolist()
    for name, ours in small.state_dict().items():
        path = name.split(".")
        if path[0] == "layers":
            path[1] = str(layers[int(path[1])])
        packed = theirs[".".join(path)].chunk(3 if "query_key_value" in name else 1)
        sizes = (len(ours) // len(packed), *ours.shape[1:])
        part[name] = torch.cat([x[tuple(map(slice, sizes))] for x in packed])
    return part


def _positions(count: int, device: torch.device) -> Tensor:
    positions, half = torch.arange(count, device=device), _TRAINED_POSITIONS // 2
    return torch.where(positions < half, positions, half + positions % half)


def _apart(ours: Tensor, theirs: Tensor) -> Tensor:
    return 1 - functional.cosine_similarity(ours, theirs, -1).mean()


def _disagreement(ours: Scores, theirs: Scores) -> Tensor:
    acts, roles = (
        functional.cross_entropy(ours[at].flatten(0, -2), theirs[at].flatten(0, -2).softmax(1)) for at in (0, 1)
    )
    return acts + roles + 4 * functional.binary_cross_entropy_with_logits(ours[2], theirs[2].sigmoid())
