"""The causal part of `base` and `tiny`: word pieces, an LSTM and the key-value memory."""

import torch
from torch import Tensor, nn

from slu_sdk.text.vocabulary import PIECES_A_WORD
from slu_train.networks import memory
from slu_train.networks.encoder import Table

VECTOR = 120  # of a pretrained piece
HIDDEN = 128
CELLS, CELL = 20, 32
FEATURES = VECTOR + HIDDEN + CELL
STATE = 2 * HIDDEN + CELLS * CELL


class Recurrence(nn.Module):
    def __init__(self, pieces: int, own_words: int = 1, remembers: bool = True) -> None:
        super().__init__()
        self.remembers = remembers
        self.table = Table(pieces, VECTOR)
        self.piece_weights = nn.Parameter(0.7 ** torch.arange(PIECES_A_WORD).unsqueeze(1).repeat(1, VECTOR))
        # What a corpus's own words mean beyond their pieces. Zeros, so that a word never reached adds no noise.
        self.own = nn.Embedding(own_words, VECTOR, 0, _weight=torch.zeros(own_words, VECTOR))
        self.lstm = nn.LSTM(VECTOR, HIDDEN, batch_first=True)
        self.memory = memory.Memory(HIDDEN, HIDDEN, CELLS, CELL)
        self.dropout = nn.Dropout(0.15)

    def vectors(self, words: Tensor) -> Tensor:
        own, pieces = torch.split(words, [1, PIECES_A_WORD], 2)
        vectors: Tensor = (self.table(pieces) * self.piece_weights).sum(2)
        return vectors + self.own(own.squeeze(2)) if self.own.num_embeddings > 1 else vectors

    def forward(self, words: Tensor, state: Tensor) -> tuple[Tensor, ...]:
        """`words` is (batch, words, 1 + pieces). Returns the state, features, address, LSTM output and read-out."""
        vectors = self.dropout(self.vectors(words))
        output, cell, values = torch.split(state, [HIDDEN, HIDDEN, CELLS * CELL], 1)
        hidden, (output, cell) = self.lstm(vectors, (output.unsqueeze(0).contiguous(), cell.unsqueeze(0).contiguous()))

        # These depend on the LSTM alone, so only the cheap read and write are left to loop.
        address = self.memory.address(hidden)
        forget, add = self.memory.changes(hidden)
        values, reads = values.reshape(-1, CELLS, CELL), []
        for where, old, new in zip(address.unbind(1), forget.unbind(1), add.unbind(1), strict=True):
            reads.append(memory.read(where, values))
            values = memory.write(where, values, old, new) if self.remembers else values
        recalled = torch.stack(reads, 1)

        state = torch.cat([output.squeeze(0), cell.squeeze(0), values.reshape(-1, CELLS * CELL)], 1)
        return state, torch.cat([vectors, hidden, recalled], 2), address, hidden, recalled


class Scan(nn.Module):
    """The scan graph: the features of one whole utterance, as its steps would give them."""

    def __init__(self, recurrence: Recurrence) -> None:
        super().__init__()
        self.recurrence = recurrence

    def forward(self, words: Tensor) -> tuple[Tensor]:
        recurrence = self.recurrence
        vectors = recurrence.vectors(words)
        hidden = recurrence.lstm(vectors)[0].squeeze(0)
        forget, add = recurrence.memory.changes(hidden)
        recalled = memory.read_all(recurrence.memory.address(hidden), forget, add if recurrence.remembers else 0 * add)
        return (torch.cat([vectors, hidden.unsqueeze(0), recalled.unsqueeze(0)], 2),)
