"""A stage of training that goes on from where it was stopped."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from slu_train.checkpoint import Checkpoint, Progress

_WARM_UP, _COOL_DOWN = 0.04, 0.7  # shares of the run
_KEPT_EVERY = 300  # seconds


class Pupil(nn.Module, ABC):
    @abstractmethod
    def optimizers(self) -> list[torch.optim.Optimizer]:
        """With each group's peak rate. Only the first one's moments outlast a stop."""

    @staticmethod
    def adam(rates: dict[float, Iterable[Tensor]]) -> torch.optim.Optimizer:
        groups = [{"params": list(weights), "lr": rate} for rate, weights in rates.items()]
        return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def has_bfloat16() -> bool:
    """Where the hardware multiplies them, they are several times quicker than floats. Elsewhere they are far slower."""
    return torch.cuda.is_available() or bool(torch.cpu._is_avx512_bf16_supported())


def train(pupil: Pupil, losses: Callable[[int], Iterator[Tensor]], steps: int, path: Path) -> None:
    """`losses` gets the step to begin at, as a seed."""
    optimizers, weights = pupil.optimizers(), list(pupil.parameters())
    for group in (group for optimizer in optimizers for group in optimizer.param_groups):
        group["peak"] = group["lr"]
    checkpoint = Checkpoint(path, f"{path.stem} {steps}", pupil, optimizers[0])
    first, kept, recent = int((checkpoint.load() or Progress()).done), time.monotonic(), list[Tensor]()
    pupil.train()
    for step, loss in zip(range(first + 1, steps + 1), losses(first), strict=False):
        pupil.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(weights, 2.0, foreach=True)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(step / steps / _WARM_UP, 1, (1.005 - step / steps) / _COOL_DOWN)
            optimizer.step()
        recent = [*recent[-99:], loss.detach()]
        if time.monotonic() > kept + _KEPT_EVERY or step == steps:
            checkpoint.save(Progress(done=step))
            print(f"{path.stem}: step {step} of {steps}, loss {torch.stack(recent).mean():.3f}", flush=True)
            kept = time.monotonic()
    pupil.eval()
