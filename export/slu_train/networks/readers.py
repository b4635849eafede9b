"""Reading a finished utterance: a vector for each word and one for the whole. `base` and `tiny` differ only here."""

import torch
from torch import Tensor, nn

from slu_train.networks.encoder import Encoder
from slu_train.networks.heads import Heads
from slu_train.networks.recurrence import FEATURES, HIDDEN, VECTOR


class EncoderReader(nn.Module):
    def __init__(self, pieces: int, layers: int, width: int, heads: int, inner: int, positions: int) -> None:
        super().__init__()
        self.word = self.sentence = width
        self.encoder = Encoder(pieces, layers, width, heads, inner, positions)
        self.heads = Heads(width)

    def forward(self, features: Tensor, pieces: Tensor, positions: Tensor, firsts: Tensor) -> tuple[Tensor, Tensor]:
        encoded, sentence = self.encoder(pieces, positions)
        # Each word's first piece. `firsts` counts through the whole batch, so one plain lookup does it.
        return nn.functional.embedding(firsts, encoded.flatten(0, 1)), sentence


class LstmReader(nn.Module):
    """Reads the step features again from right to left. It is distilled from the encoder."""

    word, sentence = 192, 128

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(FEATURES, HIDDEN, batch_first=True)
        self.merge = nn.Linear(FEATURES + HIDDEN, 2 * self.word)
        self.pool = nn.Linear(self.word + VECTOR, self.sentence)
        self.heads = Heads(self.word)

    def forward(self, features: Tensor, *pieces: Tensor) -> tuple[Tensor, Tensor]:
        backward = self.lstm(features.flip(1))[0].flip(1)
        words, clues = self.merge(torch.cat([features, backward], 2)).relu().chunk(2, 2)
        return words, self.pool(torch.cat([clues.amax(1), features[:, :, :VECTOR].mean(1)], 1))
