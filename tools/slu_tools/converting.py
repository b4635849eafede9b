"""`slu convert`."""

from pathlib import Path

import click

from slu_data import sources, writer
from slu_data.files import check_output, replacing
from slu_data.reading import YAML
from slu_sdk.errors import SluError
from slu_tools.terminal import PATH, force_option, language_option, note, source_argument, tell


@click.command()
@source_argument
@click.option("-o", "--output", type=PATH, required=True, help="The assistant file to write.")
@language_option
@force_option
def convert(source: Path, output: Path, language: str | None, force: bool) -> None:
    """Write SOURCE, in any supported format, as one assistant file."""
    if output.suffix.lower() not in YAML:
        raise SluError(f"{output}: an assistant file's name ends in .yaml. Choose another name.")
    read = sources.read(source, language)
    if not read.assistant.lessons:
        raise SluError(f"{source}: has only development or test rows. Give the folder that holds the training rows.")
    data = writer.write(read.assistant).encode()
    check_output(output, source, force=force, generated=_holds(output, data))
    for line in read.notes:
        note(line)
    if read.dev or read.test:
        dev, test = (sum(map(len, split)) for split in (read.dev, read.test))
        note(f"{source}: its {dev} development and {test} test rows are left out, since a build would train on them.")
    with replacing(output) as draft:
        draft.write_bytes(data)
    intents = {lesson.variant.intent for lesson in read.assistant.lessons}
    tell(f"Wrote {output}: {len(intents)} intent{'s' * (len(intents) > 1)}.")


def _holds(file: Path, data: bytes) -> bool:
    try:
        return file.stat().st_size == len(data) and file.read_bytes() == data
    except OSError:
        return False
