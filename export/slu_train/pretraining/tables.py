"""A table of vectors while a student learns it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_train.networks.encoder import Table


class Learned(Table):
    """Each row is a map of the teacher's plus a part of its own, so that a rare piece gains from the common ones."""

    source: Tensor

    def __init__(self, source: Tensor, start: Tensor) -> None:
        super().__init__(*start.shape)
        self.register_buffer("source", source - source.mean(0), persistent=False)
        self.map = nn.Parameter(torch.linalg.lstsq(self.source, start).solution.contiguous())
        self.rest = nn.Parameter(start - self.source @ self.map.detach())

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = torch.unique(ids, return_inverse=True)
        rows = self.source[distinct] @ self.map + functional.embedding(distinct, self.rest)
        return functional.embedding(places, rows * (distinct != 0).unsqueeze(1))  # 0 is padding


def frozen(table: Table, ids: Tensor | None = None) -> Table:
    """With each row as `table` gives it for that entry of `ids`; by default, for its own number."""
    result = Table(*table.codes.shape)
    result.fill(table(torch.arange(len(table.codes)) if ids is None else ids))
    return result
