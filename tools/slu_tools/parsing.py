"""`slu parse`, and the plain forms of a result that the REPL shares."""

import io
import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from slu_sdk import Parser, Result, SluError
from slu_sdk.result import plain
from slu_sdk.stream import MAX_CHARACTERS
from slu_tools.terminal import model_option, printable, threshold_option

_NOT_TEXT = re.compile(r"[\0\udc80-\udcff]")  # as UTF-16 and as bytes that did not decode arrive


@click.command()
@click.argument("text", nargs=-1)
@model_option
@click.option("--json", "as_json", is_flag=True, help="Print each whole result as JSON.")
@threshold_option
def parse(text: tuple[str, ...], model: Path | None, as_json: bool, threshold: float | None) -> None:
    """Parse TEXT, or else each line of standard input. Every utterance stands alone, and gives one line."""
    parser = Parser(model, threshold=threshold)
    for line in [" ".join(text)] if text else input_lines():
        click.echo(one_line(parser.parse(line), as_json))


def input_lines() -> Iterator[str]:
    """Each line as soon as it arrives. One that is too long to parse is cut just past the limit, so it stays so."""
    if sys.stdin is None:
        raise SluError("standard input: is closed, so there is no text to read.")
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(iter(lambda: stream.readline(MAX_CHARACTERS + 1), ""), 1):
        if _NOT_TEXT.search(line):
            raise SluError(f"standard input:{number}: is not UTF-8 text. Send it as UTF-8.")
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_CHARACTERS) if len(line) > MAX_CHARACTERS else ""
        yield line.removesuffix("\n")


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
