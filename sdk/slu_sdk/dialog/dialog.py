"""A conversation: what is remembered between turns, and for how long."""

import time
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, SupportsFloat

from slu_sdk.dialog import turns
from slu_sdk.dialog.state import DialogState, from_dict, to_dict
from slu_sdk.errors import SluError
from slu_sdk.model import context
from slu_sdk.model.bundle import Bundle
from slu_sdk.model.network import StepCache
from slu_sdk.model.tags import Floats
from slu_sdk.result import Result
from slu_sdk.stream import Stream, check_text, clock, one_or_more
from slu_sdk.understand.command import Outcome, Turn
from slu_sdk.understand.pipeline import Pipeline


class Dialog:
    """Made by `Parser.dialog`. Use it from one thread at a time."""

    __slots__ = ("_bundle", "_pipeline", "_state", "_timeout")

    def __init__(self, bundle: Bundle, pipeline: Pipeline, timeout: float | None, saved: Mapping[str, Any] | None):
        self._bundle, self._pipeline = bundle, pipeline
        self._timeout = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
        if self._timeout is not None and not (isinstance(self._timeout, SupportsFloat) and self._timeout >= 0):
            raise SluError(f"A dialog's timeout is a number of seconds, or None for never, not {timeout!r}.")
        self._state = None if saved is None else from_dict(bundle, saved)

    def parse(
        self,
        text: str,
        *,
        now: datetime | None = None,
        system_action: str | Iterable[str] | None = None,
        intents: Iterable[str] | None = None,
    ) -> Result:
        """Understand the next turn. `system_action` is what the system did since the last one."""
        return self.stream(now=now, system_action=system_action, intents=intents).finish(check_text(text))

    def stream(
        self,
        *,
        now: datetime | None = None,
        system_action: str | Iterable[str] | None = None,
        intents: Iterable[str] | None = None,
    ) -> Stream:
        """Begin the next turn. The dialog changes only when the stream is finished."""
        actions = one_or_more(system_action or ())
        return _TurnStream(self, clock(now), actions, intents)

    def reset(self) -> None:
        """Forget everything."""
        self._state = None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, for `Parser.dialog(state=...)`."""
        return to_dict(self._bundle, self._state)

    def _recall(self, now: datetime) -> DialogState | None:
        if self._state is None or self._timeout is None:
            return self._state
        # By the caller's clock or the machine's: a caller may pass a `now` that stands still.
        idle = max(abs(now.timestamp() - self._state.said_at), abs(time.time() - self._state.heard_at))
        return self._state if idle <= self._timeout else None

    def _context(self, state: DialogState | None, actions: tuple[str, ...]) -> Floats:
        schema = self._pipeline.schema
        question = state and state.question(schema)
        if question and not actions and (own := context.asking(question.slot or "")) in schema.actions:
            actions = (own,)
        return context.vector(schema, state.heard if state else None, actions)


class _TurnStream(Stream):
    def __init__(self, dialog: Dialog, now: datetime, actions: tuple[str, ...], intents: Iterable[str] | None) -> None:
        self._dialog, self._actions, self._begun_with = dialog, actions, dialog._recall(now)
        super().__init__(dialog._pipeline, now, dialog._context(self._begun_with, actions), intents)

    def _outcomes(self, sure: bool) -> list[Outcome]:
        dialog, steps, schema = self._dialog, self._steps, self._pipeline.schema
        turn = Turn(self._text, self._now, prompted=bool(self._actions), intents=self._intents)
        state = turns.unless_ruled_out(schema, dialog._recall(self._now), turn)
        if refusal := self._unreadable():
            dialog._state = turns.after_chatter(schema, state)
            return [refusal]
        # Another turn may have come between, or the timeout: a late "yes" must confirm nothing.
        if state is not self._begun_with:
            steps = StepCache(self._pipeline.network, dialog._context(state, self._actions))
        outcomes, dialog._state = turns.take(self._pipeline, state, self._words, steps, turn, sure)
        return outcomes
