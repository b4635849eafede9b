"""`:test`: the last turns as a case for `slu test`."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from slu_data.files import replacing
from slu_data.importers.examples import OUT_OF_SCOPE
from slu_data.reading import quote, read_text, suggest
from slu_sdk import Parser, Result, SluError
from slu_sdk.schema import Variant
from slu_tools import cases
from slu_tools.cases.file import Case, Command, to_line
from slu_tools.cases.playing import commands
from slu_tools.cases.showing import expected, said


def save(path: Path, parser: Parser, heard: Sequence[Result], intent: str, values: str) -> str:
    """`intent` is what should have run, or out_of_scope, and `values` is JSON. With no intent, it is what did."""
    meant = _commands(parser, intent, values) if intent else None
    case = _case(parser, heard, meant)
    _append(path, case)
    return f"Added to {path}: {said(case)} -> {expected(case)}"


def _commands(parser: Parser, intent: str, text: str) -> list[Command]:
    if intent not in parser.intents:
        if intent == OUT_OF_SCOPE and not text:
            return []
        hint = suggest(intent, [*parser.intents, OUT_OF_SCOPE], f"If nothing may run, type :test {OUT_OF_SCOPE}.")
        raise SluError(f"This model has no intent {quote(intent)}. {hint}")
    try:
        values = json.loads(text or "{}")
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise SluError(f'{quote(text)} is not a JSON object. Write the values as in {{"room": "hall"}}.')
    faults = [_fault(variant, values) for variant in parser.schema.variants if variant.intent == intent]
    if all(faults):
        raise SluError(f"This case could never pass: {faults[0]}")
    return [{"intent": intent, "values": values}]


def _fault(variant: Variant, values: dict[str, Any]) -> str | None:
    """Why no result of this variant has values of such a shape."""
    groups = {member: name for name, members in variant.groups.items() for member in members}
    known = [*variant.slots, *variant.groups, *variant.fixed]
    for name, value in values.items():
        if name not in known:
            return f"{variant.intent} has no value {quote(name)}. {suggest(name, known)}".strip()
        if name in groups:
            shape = json.dumps({groups[name]: [{name: value}]}, ensure_ascii=False)
            return f"{quote(name)} is in a group. Write {shape}."
        if members := variant.groups.get(name):
            if not isinstance(value, list) or not all(isinstance(v, dict) and v.keys() <= {*members} for v in value):
                return f"{quote(name)} is a list of objects, whose keys are among: {', '.join(members)}."
        elif name not in variant.fixed and variant.slots[name].repeat and not isinstance(value, list):
            return f"{quote(name)} repeats, so its value is a list."
    return None


def _case(parser: Parser, heard: Sequence[Result], meant: list[Command] | None) -> Case:
    """The fewest turns that end as the whole dialog does. They are played again, on the clock that is saved."""
    now = datetime.now().astimezone().replace(microsecond=0)
    tails = [Case([result.text for result in heard[-count:]], now=now) for count in range(1, len(heard) + 1)]
    results = [outcome.result for outcome in cases.play(parser, tails)]
    whole = results[-1]
    if meant is None and (whole.status, whole.intent) != (heard[-1].status, heard[-1].intent):
        raise SluError("These turns end otherwise when they are played again, as after an :action. Name the intent.")
    # Alone, a refused answer or a missed follow-up is refused too, but that is not what the case is about.
    missed = meant and not whole.commands
    fewest = 2 if len(heard) > 1 and (heard[-2].prompt or missed) and not whole.intent else 1
    case = next(
        tail
        for tail, result in zip(tails, results, strict=True)
        if len(tail.turns) >= fewest and _ending(result) == _ending(whole)
    )
    return replace(case, commands=commands(whole) if meant is None else meant)


def _ending(result: Result) -> tuple[Any, ...]:
    return result.status, result.intent, result.values, commands(result)


def _append(path: Path, case: Case) -> None:
    before = b""
    if os.path.isfile(path) and read_text(path).strip():  # noqa: PTH113, as it never raises
        # Reading it also makes sure that it is a file of cases, and not the assistant.
        if same := next((other for other in cases.read(path) if other.turns == case.turns), None):
            raise SluError(f"{same.place}: has these turns already. If that is wrong, edit it there.")
        if not os.access(path, os.W_OK):
            raise SluError(f"{path}: is read-only. Allow writing to it.")
        before = path.read_bytes()
    newline = b"\r\n" if b"\r\n" in before else b"\n"
    if before and not before.endswith(b"\n"):
        before += newline
    with replacing(path) as draft:
        draft.write_bytes(before + to_line(case).encode(errors="backslashreplace") + newline)
