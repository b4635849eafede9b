"""A BERT encoder, small enough to write out, so that it exports plainly and skips padding in training."""

import torch
from torch import Tensor, nn


class Table(nn.Module):
    """Frozen vectors, kept as int8 from the start: training sees exactly what the device will."""

    codes: Tensor
    scales: Tensor

    def __init__(self, rows: int, width: int) -> None:
        super().__init__()
        self.register_buffer("codes", torch.zeros(rows, width, dtype=torch.int8))
        self.register_buffer("scales", torch.zeros(rows, 1))

    @property
    def vectors(self) -> Tensor:
        return self.codes * self.scales

    def fill(self, vectors: Tensor) -> None:
        self.scales.copy_(vectors.abs().amax(1, keepdim=True) / 127)
        self.codes.copy_((vectors / self.scales.clamp(min=1e-12)).round())

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.codes).float() * nn.functional.embedding(ids, self.scales)


class Padding:
    """Where a batch's real pieces are. The layers take those alone, and only attention puts the padding back."""

    def __init__(self, pieces: Tensor) -> None:
        self.real = pieces != 0
        self.bias = -1e9 * ~self.real[:, None, None]  # on the scores of attention
        self._rows = self.real.flatten().nonzero().squeeze(1)

    def add(self, x: Tensor) -> Tensor:
        padded = x.new_zeros(self.real.numel(), x.shape[1]).index_copy_(0, self._rows, x)
        return padded.view(*self.real.shape, -1)

    def remove(self, x: Tensor) -> Tensor:
        return x.reshape(self.real.numel(), -1).index_select(0, self._rows)


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads, self.width = heads, width
        self.query_key_value = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.first_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner)
        self.shrink = nn.Linear(inner, width)
        self.second_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x: Tensor, padding: Padding | None) -> Tensor:
        """`x` is (pieces, width). The device reads one utterance, which has no padding."""
        size, packed = self.width // self.heads, self.query_key_value(x)
        packed = padding.add(packed) if padding else packed.unsqueeze(0)
        packed = packed.reshape(len(packed) if padding else 1, -1, 3 * self.heads, size)
        query, key, value = torch.split(packed.transpose(1, 2), self.heads, 1)  # each (batch, heads, pieces, size)
        scores = query @ key.transpose(2, 3) * size**-0.5
        attended = ((scores + padding.bias if padding else scores).softmax(-1) @ value).transpose(1, 2)
        attended = padding.remove(attended) if padding else attended.reshape(-1, self.width)
        x = self.first_norm(x + self.dropout(self.mix(attended)))
        output: Tensor = self.second_norm(x + self.dropout(self.shrink(nn.functional.gelu(self.expand(x)))))
        return output


class Encoder(nn.Module):
    def __init__(self, pieces: int, layers: int, width: int, heads: int, inner: int, positions: int) -> None:
        super().__init__()
        self.table = Table(pieces, width)
        self.places = Table(positions, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(width, heads, inner) for _ in range(layers))

    def forward(self, pieces: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, pieces) ids to a vector for each piece, and their mean, which is what the encoder was trained on."""
        return self.at_depths(pieces, positions, (len(self.layers),))[0]

    def at_depths(self, pieces: Tensor, positions: Tensor, depths: tuple[int, ...]) -> list[tuple[Tensor, Tensor]]:
        """The same after each of these numbers of layers."""
        padding = None if torch.jit.is_tracing() else Padding(pieces)  # type: ignore[attr-defined, no-untyped-call]
        x = self.table(pieces) + self.places(positions)
        layers = [self.norm(padding.remove(x) if padding else x.squeeze(0))]
        for layer in self.layers:
            layers.append(layer(layers[-1], padding))
        if padding is None:
            return [(x, x.mean(1)) for x in (layers[depth].unsqueeze(0) for depth in depths)]
        return [(x, x.sum(1) / padding.real.sum(1, keepdim=True)) for x in (padding.add(layers[d]) for d in depths)]
