"""`slu parse`."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from slu_sdk import Parser, SluError
from slu_sdk.stream import MAX_CHARACTERS
from slu_tools.lines import one_line
from slu_tools.terminal import model_option, threshold_option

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
        rest = line if len(line) > MAX_CHARACTERS else ""
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_CHARACTERS)
        yield line.removesuffix("\n")
