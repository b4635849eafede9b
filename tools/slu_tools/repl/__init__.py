"""`slu repl`."""

import sys
from pathlib import Path

import click

from slu_sdk import Parser, SluError
from slu_tools.lines import one_line
from slu_tools.parsing import input_lines
from slu_tools.repl.session import Session
from slu_tools.terminal import PATH, model_option, note, printable, threshold_option


@click.command()
@model_option
@threshold_option
@click.option("--assistant", type=PATH, help="The assistant file that :teach adds to.")
@click.option("--cases", type=PATH, default="cases.jsonl", show_default=True, help="The file that :test adds to.")
def repl(model: Path | None, threshold: float | None, assistant: Path | None, cases: Path) -> None:
    """Hold a dialog with a model. Type :help in it. Piped input gives plain output."""
    session = Session(Parser(model, threshold=threshold), assistant, cases)
    if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):  # a closed one is None
        from slu_tools.repl.screen import Screen

        Screen(session).run(str(model or "the demo"))
    elif not _piped(session):
        raise SystemExit(1)


def _piped(session: Session) -> bool:
    """Whether every : command worked."""
    worked = True
    for line in filter(None, map(str.strip, input_lines())):
        try:
            lines = session.command(line) if line.startswith(":") else [one_line(session.hear(line), session.as_json)]
        except SluError as error:
            note(f"Error: {error}")
            worked = False
        except EOFError:
            break
        else:
            # Replies to : commands stay out of the results, which a program may be reading.
            click.echo("\n".join(map(printable, lines)), err=line.startswith(":"))
    return worked
