"""Talk to the demo.

python examples/voice/listen.py [FILE.wav]
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

import audio
import click
from house import House
from recognisers import Vosk, Whisper
from rich.console import Console
from rich.live import Live
from rich.text import Text

from slu_sdk import Dialog, Parser, Result, SluError
from slu_tools.terminal import PATH, note, printable


def results(dialog: Dialog, transcripts: Iterable[tuple[str, bool]], now: datetime | None = None) -> Iterator[Result]:
    """A partial result for each partial transcript, and a final one when the speaker stops."""
    stream = None
    for text, final in transcripts:
        if text:  # a stream fixes the clock and the context, so it begins with the first word
            stream = stream or dialog.stream(now=now)
            partial = stream.update(text)
            yield stream.finish() if final else partial
        if final:
            stream = None


def answer(house: House, result: Result) -> str:
    said = [getattr(house, str(command.intent))(**command.values) for command in result.commands]
    return " ".join(said) or result.prompt or ("OK." if result.status == "cancelled" else "I have changed nothing.")


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--vosk", metavar="FOLDER", help="A Vosk model. By default, the small English one is downloaded once.")
@click.option("--whisper", metavar="MODEL", help="Use Whisper instead: a name such as tiny.en, or a folder.")
@click.option("--device", help="The microphone's number or name.")
def main(file: Path | None, vosk: str | None, whisper: str | None, device: str | None) -> None:
    """Listen to FILE, or to the microphone until Ctrl-C. Only the answers go to standard output."""
    try:
        sound = audio.from_file(file) if file else audio.from_microphone(device)
        recogniser = Whisper(whisper) if whisper else Vosk(vosk)
        house, dialog = House(), Parser().dialog()
        note("Listening.")
        line = Live(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
        try:
            for result in results(dialog, recogniser.transcripts(*sound)):
                if result.status == "partial":
                    line.start()
                    line.update(Text(printable(f"{result.text}   {result.intent} {result.values}")), refresh=True)
                else:
                    line.stop()
                    note(f"> {result.text}")
                    click.echo(printable(answer(house, result)))
        finally:
            line.stop()
    except SluError as error:
        raise click.ClickException(printable(str(error))) from error


if __name__ == "__main__":
    main()
