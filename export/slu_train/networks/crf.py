"""The CRF's loss. Decoding and marginals are in `slu_sdk.tags`, where the device needs them."""

import torch
from torch import Tensor, nn

from slu_sdk.tags import forbidden


class Crf(nn.Module):
    rules: Tensor

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.learned = nn.Parameter(torch.zeros(tags, tags))
        self.register_buffer("rules", torch.from_numpy(forbidden(tags)), persistent=False)

    @property
    def transitions(self) -> Tensor:
        """Scores from the row's tag to the column's. An utterance starts as if after an O."""
        return self.learned + self.rules

    def forward(self, scores: Tensor, tags: Tensor) -> Tensor:
        """Minus the log-likelihood of each row's tags, for scores of (batch, words, tags)."""
        transitions = self.transitions
        before = nn.functional.pad(tags[:, :-1], (1, 0))
        gold = (scores.gather(2, tags.unsqueeze(2)).squeeze(2) + transitions[before, tags]).sum(1)

        # Scaled probabilities make each word one matrix product, which is far quicker than a log-sum-exp.
        top = scores.detach().amax(2, keepdim=True)
        moves, total = transitions.exp(), top.sum((1, 2))
        reached = moves[0]
        for odds in (scores - top).clamp(min=-50).exp().unbind(1):
            here = reached * odds
            scale = here.sum(1, keepdim=True)
            total = total + scale.squeeze(1).log()
            reached = (here / scale) @ moves
        return total - gold
