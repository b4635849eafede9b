"""The heads that are learned once, with the starting weights, and serve every assistant."""

from torch import Tensor, nn

from slu_sdk.text.table import ACTS, ROLES

_WIDTH = 96


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.clues = nn.Linear(width, 2 * _WIDTH)
        self.acts = nn.Linear(_WIDTH, len(ACTS))
        self.roles = nn.Linear(_WIDTH, len(ROLES))
        self.starts = nn.Linear(_WIDTH, 1)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From (batch, words, width): the clause's act, each word's role, and where another command starts."""
        local, clues = self.clues(words).relu().chunk(2, 2)
        return self.acts(clues.amax(1)), self.roles(local), self.starts(local)
