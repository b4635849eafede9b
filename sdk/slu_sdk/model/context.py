"""What one turn tells the next: its intent distribution, which slots occurred, and what the system did since."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from slu_sdk.errors import SluError
from slu_sdk.model.tags import Floats
from slu_sdk.schema import Schema


class TurnContext(NamedTuple):
    intents: Floats  # a chance for each class
    slots: Floats  # for each slot, the chance that it occurred
    hidden: Floats | None = None  # of a network that hands on a layer of its own


def certain(schema: Schema, variant: int, slots: Iterable[int]) -> TurnContext:
    """A turn whose labels are known."""
    heard = TurnContext(np.zeros(schema.classes, np.float32), np.zeros(len(schema.slots), np.float32))
    heard.intents[variant] = 1
    heard.slots[list(slots)] = 1
    return heard


def asking(slot: str) -> str:
    """The system action of a dialog's own question."""
    return f"ask:{slot}"


def vector(schema: Schema, heard: TurnContext | None = None, actions: Iterable[str] = ()) -> Floats:
    """The graphs' `context` input, of shape (1, size). A first turn's is all zeros."""
    before = schema.classes + len(schema.slots)  # where the actions begin
    context = np.zeros((1, before + len(schema.actions) + schema.hidden), np.float32)
    if heard is not None:
        np.concatenate(heard[:2], out=context[0, :before])
        if heard.hidden is not None:
            context[0, before + len(schema.actions) :] = heard.hidden
    for action in actions:
        if action not in schema.actions:
            known = ", ".join(schema.actions) or "none"
            raise SluError(f"Unknown system action {action!r}. This model knows: {known}.")
        context[0, before + schema.actions.index(action)] = 1
    return context
