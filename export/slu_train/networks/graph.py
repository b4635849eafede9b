"""What every network offers to the trainer and the exporter."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor, nn


@dataclass(frozen=True)
class Graph:
    module: nn.Module
    inputs: dict[str, Tensor]  # an example of each, in the order of `forward`; int32 or float32, with a batch of one
    outputs: tuple[str, ...]
    lengths: dict[str, str] = field(default_factory=dict)  # inputs whose second axis varies, and that length's name


class Model(nn.Module, ABC):
    """`forward` takes a batch of utterances that have the same number of words, and gives `tags` and `intent`."""

    sizes: Any  # a dataclass, from which the network can be made again

    @property
    @abstractmethod
    def transitions(self) -> Tensor:
        """Scores from the row's tag to the column's."""

    @abstractmethod
    def graphs(self) -> dict[str, Graph]:
        """Any of `encode`, `step`, `scan` and `close`."""
