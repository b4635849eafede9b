"""What a dialog remembers, and its form as JSON."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from slu_sdk import values
from slu_sdk.errors import SluError
from slu_sdk.model import context
from slu_sdk.model.bundle import Bundle
from slu_sdk.model.context import TurnContext
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.understand.command import Command, Doubt, Filler, Problem, status


class Question(NamedTuple):
    at: int  # which of the commands waits for the answer
    slot: str | None  # None: it asks for a yes


class DialogState(NamedTuple):
    commands: tuple[Command, ...]  # the last turn's
    heard: TurnContext
    said_at: float  # by the caller's `now`
    heard_at: float  # by the machine's clock
    tries: int = 0  # answers of the wrong kind so far
    distracted: bool = False  # a turn that was not understood has come since

    def question(self, schema: Schema) -> Question | None:
        for at, command in enumerate(self.commands):
            state, slot = status(schema, command)
            if state != "ready":
                return Question(at, slot)
        return None


def settled(command: Command) -> Command:
    """Without the network's scores, which are too large to keep."""
    slots = [slot._replace(certainty=partial(float, slot.certainty())) for slot in command.slots]
    return command._replace(slots=slots, clause=None, rival=command.rival and settled(command.rival))


def to_dict(bundle: Bundle, state: DialogState | None) -> dict[str, Any]:
    last = state and {
        "frames": [_saved(command) for command in state.commands],
        "heard": [part.tolist() for part in state.heard if part is not None],
        "said_at": state.said_at,
        "heard_at": state.heard_at,
        "tries": state.tries,
        "distracted": state.distracted,
    }
    return {"model": bundle.manifest["identity"], "name": bundle.name, "last": last}


def from_dict(bundle: Bundle, saved: Mapping[str, Any]) -> DialogState | None:
    try:
        if saved["model"] != (identity := bundle.manifest["identity"]):
            raise SluError(
                f"This dialog was saved with another model, {saved['name']} ({saved['model']}), "
                f"not {bundle.name} ({identity}). Start a new dialog."
            )
        if (last := saved["last"]) is None:
            return None
        commands = tuple(_loaded(bundle.schema, command) for command in last["frames"])
        heard = TurnContext(*(np.array(part, np.float32) for part in last["heard"]))
        context.vector(bundle.schema, heard)  # raises if its sizes are not the model's
        if not commands:
            raise ValueError("it has no command")
        times = float(last["said_at"]), float(last["heard_at"])
        return DialogState(commands, heard, *times, int(last["tries"]), bool(last.get("distracted")))
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise SluError(f"This is not a dialog saved by Dialog.to_dict() ({error!r}). Start a new dialog.") from error


def _saved(command: Command) -> dict[str, Any]:
    slots = [
        slot.as_slot().to_dict() | {"kind": values.kind_of(slot.value), "meant": slot.meant} for slot in command.slots
    ]
    simple = {name: getattr(command, name) for name in ("variant", "confidence", "wanted", "confirmed", "sentence")}
    return simple | {
        "slots": slots,
        "problems": {name: list(why) for name, why in command.problems.items()},
        "doubt": command.doubt.value if command.doubt else None,
        "rival": _saved(command.rival) if command.rival else None,
    }


def _loaded(schema: Schema, saved: Mapping[str, Any]) -> Command:
    """Keys that the first release did not save may be absent."""
    if not 0 <= saved["variant"] < len(schema.variants):
        raise ValueError("its commands do not fit the model")
    specs = schema.variants[saved["variant"]].slots
    if saved["wanted"] not in (None, *specs) or not isinstance(saved["confirmed"], bool):
        raise ValueError("its commands do not fit the model")
    return Command(
        saved["variant"],
        float(saved["confidence"]),
        [_loaded_slot(specs[slot["name"]], slot) for slot in saved["slots"]],
        {name: _loaded_problem(why) for name, why in saved["problems"].items()},
        saved["wanted"],
        saved["confirmed"],
        sentence=str(saved.get("sentence", "")),
        doubt=Doubt(saved["doubt"]) if saved.get("doubt") else None,
        rival=_loaded(schema, {**saved["rival"], "rival": None}) if saved.get("rival") else None,
    )


def _loaded_slot(spec: SlotSpec, saved: Mapping[str, Any]) -> Filler:
    value = values.from_json(saved["kind"], saved["value"]) if saved["kind"] else saved["value"]
    text, group, resolved = saved["text"], saved.get("group"), saved["resolved"]
    if not (isinstance(text, str) and text.strip() and isinstance(resolved, bool) and isinstance(group, int | None)):
        raise ValueError(f"its slot {saved['name']!r} is damaged")
    if resolved and not _could_be(spec, value):
        raise ValueError(f"{value!r} is no value of its slot {saved['name']!r}")
    certainty = partial(float, float(saved["confidence"]))
    return Filler(saved["name"], text, value, None, None, certainty, resolved, True, group, str(saved.get("meant", "")))


def _loaded_problem(why: Any) -> Problem:
    reason, sentence = ("unresolved", why) if isinstance(why, str) else why  # the first release kept only the sentence
    return Problem(str(reason), str(sentence))


def _could_be(spec: SlotSpec, value: Any) -> bool:
    """Lists may have changed since it was saved, so a name is not looked up."""
    is_amount = spec.is_amount and isinstance(value, int | float)
    if spec.is_listed and isinstance(value, str | int | float) and not is_amount:
        return True
    for kind in (kind for kind in spec.types if kind in values.TYPES):
        encoding = values.TYPES[kind].encoding
        plain = str if kind == "text" else (int, float)
        if isinstance(value, encoding.python if encoding else plain) and values.within(kind, value, spec):
            return True
    return False
