"""`slu listen`."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from slu_sdk import Parser, Result, SluError
from slu_tools.lines import call, one_line
from slu_tools.terminal import PATH, model_option, note, printable, threshold_option

if TYPE_CHECKING:
    from slu_sdk.voice import Listener


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=PATH)
@model_option
@click.option("--json", "as_json", is_flag=True, help="Print each whole result as JSON.")
@click.option("--wake", is_flag=True, help="Take only utterances that open with one of the model's wake words.")
@click.option("--wake-word", multiple=True, metavar="WORDS", help="The same, with this wake word instead.")
@click.option("--device", help="The microphone's number or name.")
@click.option("--recogniser", "folder", type=PATH, help="A folder with its models. By default, fetched once.")
@click.option("--threads", type=click.IntRange(1, 64), help="How many the recogniser may use. By default, up to 4.")
@threshold_option
def listen(
    files: tuple[Path, ...],
    model: Path | None,
    as_json: bool,
    wake: bool,
    wake_word: tuple[str, ...],
    device: str | None,
    folder: Path | None,
    threads: int | None,
    threshold: float | None,
) -> None:
    """Hold a dialog through the microphone, until Ctrl-C. Each FILE is instead one utterance, and gives one line."""
    from slu_sdk import voice  # here, so that --help works without the extra

    parser, screen = Parser(model, threshold=threshold), Console(stderr=True)
    if not files:  # before a download, which would be of no use without a microphone
        next(voice.microphone(device))
    recogniser = voice.Recogniser(folder, threads=threads)
    listener = voice.Listener(parser, recogniser, wake=wake_word or wake, partials=screen.is_terminal)
    if not files:
        note("Listening. Ctrl-C stops.")
        with suppress(KeyboardInterrupt):
            _show(chain.from_iterable(map(listener.feed, voice.microphone(device))), screen, as_json)
    elif sum(_file(listener, path, as_json) for path in files) < len(files):
        raise SystemExit(1)


def _file(listener: "Listener", path: Path, as_json: bool) -> bool:
    """Whether it could be read. One damaged file does not stop the others."""
    from slu_sdk.voice import read

    try:
        click.echo(one_line(listener.parse(read(path)), as_json))
    except SluError as error:
        note(f"Error: {error}")
        return False
    return True


def _show(results: Iterable[Result], screen: Console, as_json: bool) -> None:
    """Only final results go to standard output, which a program may be reading."""
    line = Live(console=screen, transient=True, auto_refresh=False, redirect_stdout=False)
    try:
        for result in results:
            if result.status == "partial":
                line.start()
                line.update(_so_far(result), refresh=True)
            else:
                line.stop()
                note(f"> {result.text}")
                click.echo(one_line(result, as_json))
    finally:
        line.stop()


def _so_far(result: Result) -> Text:
    meaning = f"{call(result.intent, result.to_dict()['values'])} {result.confidence:.0%}" if result.intent else ""
    return Text.assemble(("> ", "bold"), printable(result.text), "\n  ", (printable(meaning), "cyan"))
