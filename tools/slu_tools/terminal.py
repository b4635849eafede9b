"""What the commands share: their common options, and printing that keeps a user's text as text."""

import re
from pathlib import Path

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

PATH = click.Path(path_type=Path, readable=False)
source_argument = click.argument("source", type=PATH)
model_option = click.option("-m", "--model", type=PATH, help="A bundle. The default is the demo.")
language_option = click.option("--language", help="The language of a source that does not state it, such as pl.")
force_option = click.option("--force", is_flag=True, help="Write even over an existing file, or into the source.")
threshold_option = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Refuse what is less sure than this. 0 always takes the best intent, and turns off the guards.",
)


def printable(text: str) -> str:
    """With control characters spelled out, so that they cannot drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def tell(line: str) -> None:
    click.echo(printable(line))


def note(line: str) -> None:
    """On standard error, apart from what a program may be reading."""
    click.echo(printable(line), err=True)
