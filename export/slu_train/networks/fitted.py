"""The closing layers of `base` and `tiny`, which are fitted to one assistant."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from slu_sdk.text.table import ROLES
from slu_train.networks.recurrence import FEATURES

HEAD = 160
CONTEXT = 32
DROPOUT = 0.25
SHARPNESS = 16  # turns a cosine into a logit
EXEMPLARS = 8  # vectors that stand for each class's sentences


@dataclass(frozen=True)
class Sizes:
    pieces: int
    own_words: int
    tags: int
    classes: int
    context: int
    matches: int
    layers: int = 0  # of the pretrained encoder, which the rest describe
    width: int = 0
    heads: int = 0
    inner: int = 0  # of its feed-forward layers
    positions: int = 0
    memory: bool = True  # false only to measure what the memory adds
    frozen: bool = False  # the general parts stay as the starting weights have them, so their heads still hold
    foreign: int = 0  # intents that the starting weights were trained on


class Parse(nn.Module):
    """From what the general parts read, the lists and the context, to this assistant's tags and intent."""

    def __init__(self, sizes: Sizes, word: int, sentence: int) -> None:
        super().__init__()
        self.context = nn.Linear(sizes.context, CONTEXT, bias=False)
        self.matches = nn.Linear(sizes.matches + len(ROLES) * sizes.frozen, CONTEXT)
        self.narrow = nn.Linear(FEATURES + word, HEAD)
        self.lstm = nn.LSTM(HEAD + CONTEXT, HEAD // 2, batch_first=True, bidirectional=True)
        # Half for the tags, and half for the intent. Nothing after the pooling may saturate: a tanh there goes dead.
        self.merge = nn.Linear(2 * HEAD + CONTEXT, 2 * HEAD)
        self.summary = nn.Linear(HEAD, HEAD)
        self.tags = nn.Linear(HEAD, sizes.tags)
        self.starts = nn.Linear(HEAD, 1)
        self.intent = nn.Linear(HEAD + CONTEXT, sizes.classes)
        self.follows = nn.Linear(HEAD + CONTEXT, 1)
        # Each class's mean sentence, so that a wording which nobody wrote still lands near its intent.
        self.prototypes = nn.Linear(sentence, sizes.classes)
        self.dropout = nn.Dropout(DROPOUT)
        # An encoder's features are so rich that a few sentences would be learned by heart.
        self.blur = nn.Dropout(DROPOUT if sizes.layers else 0.0)

    def forward(self, words: Tensor, sentence: Tensor, matches: Tensor, context: Tensor) -> tuple[Tensor, ...]:
        """Returns tag scores, intent scores, where another command starts, and whether this turn leans on the last."""
        told = self.context(context)
        x = torch.cat(
            [
                self.dropout(self.narrow(self.blur(words))),
                self.matches(matches) + told.unsqueeze(1),
            ],
            2,
        )
        local, clues = self.merge(torch.cat([x, self.lstm(x)[0]], 2)).chunk(2, 2)  # each (batch, words, HEAD)
        pooled = self.dropout(clues.amax(1).relu())
        local = self.dropout((local + self.summary(pooled).unsqueeze(1)).relu())
        pooled = torch.cat([pooled, told], 1)
        intent = self.intent(pooled) + SHARPNESS * self.prototypes(sentence)
        return self.tags(local), intent, self.starts(local), self.follows(pooled)


class Likeness(nn.Module):
    """How near a sentence is to the author's own for each class: to any of them, and to those that are no orders.

    Nothing here is trained, so a sentence unlike all that were written stays so, whatever the fitted part makes of it.
    Everyday requests all lie close together, and a trade's own words far apart. So that one threshold serves both,
    a sentence is less familiar the nearer it is to another assistant's intent.
    """

    def __init__(self, sizes: Sizes, sentence: int) -> None:
        super().__init__()
        self.exemplars = nn.Linear(sentence, 2 * sizes.classes * EXEMPLARS)
        self.foreign = nn.Linear(sentence, sizes.foreign, bias=False)
        self.against = nn.Linear(1, 2 * sizes.classes, bias=False)
        self.requires_grad_(False)

    def forward(self, sentence: Tensor) -> Tensor:
        """Logits, of shape (batch, 2 * classes)."""
        own = self.exemplars(sentence).reshape(len(sentence), -1, EXEMPLARS).amax(2)
        scores: Tensor = own + self.against(self.foreign(sentence).unsqueeze(1).amax(2))
        return scores
