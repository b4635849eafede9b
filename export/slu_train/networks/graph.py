"""What a network hands to the exporter."""

from dataclasses import dataclass, field

from torch import Tensor, nn


@dataclass(frozen=True)
class Graph:
    module: nn.Module
    inputs: dict[str, Tensor]  # an example of each, in the order of `forward`; int32 or float32, with a batch of one
    outputs: tuple[str, ...]
    lengths: dict[str, str] = field(default_factory=dict)  # inputs whose second axis varies, and that length's name
