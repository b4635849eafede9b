"""A result as one line of text."""

import json
from collections.abc import Mapping
from typing import Any

from slu_sdk import Result
from slu_sdk.result import plain
from slu_tools.terminal import printable


def one_line(result: Result, as_json: bool) -> str:
    if as_json:
        return json.dumps(result.to_dict())
    return printable(_summary(result) + (f" -> {result.prompt}" if result.prompt else ""))


def _summary(result: Result) -> str:
    if result.parts:
        return f"{result.status}: {'; '.join(map(_summary, result.parts))}"
    # The reason comes last, so that a line still opens with its status and its command.
    command = call(result.intent, plain(result.values)) if result.intent else None
    return " ".join(filter(None, [result.status, command, reason(result)]))


def reason(result: Result) -> str:
    """Empty where the status says it all."""
    return f"({result.reason})" if result.reason not in (None, result.status) else ""


def call(intent: str, values: Mapping[str, Any]) -> str:
    """As in `lights_on(room="hall")`. The values are plain JSON."""
    arguments = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
    return f"{intent}({', '.join(arguments)})"
