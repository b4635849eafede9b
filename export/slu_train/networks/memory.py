"""The key-value memory and the gate that mixes its read-out into the intent. Numbers are the paper's equations."""

import torch
from torch import Tensor, nn

_MOST_FADING = 80.0  # as a logarithm; a trained memory fades by less than 0.5 a word


class Memory(nn.Module):
    """Fixed keys say where to look; the values change with every word and are the caller's state."""

    def __init__(self, query: int, writer: int, cells: int, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(query, width)
        self.keys = nn.Linear(width, cells, bias=False)
        self.forget_add = nn.Linear(writer, 2 * width)

    def address(self, hidden: Tensor) -> Tensor:
        return torch.softmax(self.keys(self.query(hidden)), -1)  # (14, 15)

    def changes(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """What to forget and what to add."""
        forget, add = torch.sigmoid(self.forget_add(hidden)).chunk(2, -1)
        return forget, add


def read(address: Tensor, values: Tensor) -> Tensor:
    """(batch, cells) and (batch, cells, width) to (batch, width)."""
    return (address.unsqueeze(1) @ values).squeeze(1)  # (16)


def write(address: Tensor, values: Tensor, forget: Tensor, add: Tensor) -> Tensor:
    """v (1 - a F) + a A, with the address factored out."""
    return values + address.unsqueeze(2) * (add.unsqueeze(1) - values * forget.unsqueeze(1))  # (17, 18)


def read_all(address: Tensor, forget: Tensor, add: Tensor) -> Tensor:
    """Every word's `read` of a memory that starts empty, with no loop. Each tensor has a row for each word.

    `write` is linear, so the values are a running sum of what was added, each part faded by all that was forgotten
    since. A float's range bounds how much that can be, so this is for sentences, not for long texts.
    """
    where = address.unsqueeze(2)
    faded = (1 - where @ forget.unsqueeze(1)).log().cumsum(0)  # (words, cells, width)
    kept = faded.clamp(min=-_MOST_FADING).exp()
    values = kept * (where @ add.unsqueeze(1) / kept).cumsum(0)
    return read(address, nn.functional.pad(values, (0, 0, 0, 0, 1, -1)))  # a word reads before it writes


class Gate(nn.Module):
    def __init__(self, hidden: int, recalled: int) -> None:
        super().__init__()
        self.widen = nn.Linear(recalled, hidden, bias=False)  # equation 11 needs one width
        self.gate = nn.Linear(hidden + recalled, hidden)

    def forward(self, hidden: Tensor, recalled: Tensor) -> Tensor:
        gate = torch.sigmoid(self.gate(torch.cat([hidden, recalled], -1)))
        mixed: Tensor = gate * hidden + (1 - gate) * self.widen(recalled)  # (11)
        return mixed
