"""`slu build`, `slu train` and `slu export`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from slu_data import sources
from slu_data.assistant import Source
from slu_data.files import check_writable
from slu_sdk.errors import SluError, needs_extra
from slu_tools import outputs
from slu_tools.cases.comparison import Comparison
from slu_tools.terminal import PATH, force_option, language_option, note, printable, source_argument, tell

if TYPE_CHECKING:
    from slu_train.run import Run

_INTERRUPTED = 130  # a shell's exit status for Ctrl-C
_format_option = click.option("--format", type=click.Choice(["onnx", "tflite"]), default="onnx", show_default=True)


def _context_parts(ctx: click.Context, parameter: click.Parameter, given: str | None) -> tuple[str, ...] | None:
    if given is None:
        return None
    choice = click.Choice(["intent", "slots", "action", "hidden", "none"], case_sensitive=False)
    return tuple(sorted({choice.convert(name.strip(), parameter, ctx) for name in given.split(",")} - {"none"}))


def _training_options(command: Callable[..., None]) -> Callable[..., None]:
    size = click.IntRange(1, 1024)
    for option in (
        click.option(
            "--context",
            callback=_context_parts,
            help="rcnn: what it hears of the last turn. Any of intent,slots,action (the default) and hidden; or none.",
        ),
        click.option("--word-width", type=size, help="kvmn: of a word's vector.  [default: 256]"),
        click.option("--memory-width", type=size, help="kvmn: of a memory slot.  [default: 64]"),
        click.option("--memory-slots", type=size, help="kvmn: how many the memory has.  [default: 20]"),
        click.option(
            "--memory",
            type=click.Choice(["full", "ungated", "unshared", "none"]),
            help="Leave out the memory, to measure what it adds; or for kvmn its gate, or its link to the intent.",
        ),
        click.option(
            "--steps", type=click.IntRange(1), help="Train this long, rather than as the source's size suggests."
        ),
        click.option("--encoder", help="The pretrained encoder: a name on the Hugging Face hub, or a folder."),
        language_option,
        click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True),
        click.option("--model", type=click.Choice(["base", "tiny", "kvmn", "rcnn"]), default="base", show_default=True),
    ):
        command = option(command)
    return command


@click.command()
@source_argument
@click.option("-o", "--output", type=PATH, required=True, help="The bundle to write.")
@click.option("--test", "tests", metavar="CASES", type=PATH, multiple=True, help="Name those that have begun to fail.")
@_format_option
@force_option
@_training_options
def build(
    source: Path, output: Path, tests: tuple[Path, ...], format: str, force: bool, language: str | None, **options: Any
) -> None:
    """Train on SOURCE, export as int8 and verify: the usual way to a bundle."""
    outputs.check_bundle(output, [source, *tests], force)
    read = _read(source, language)
    comparison = Comparison(tests, output) if tests else None
    with needs_extra("train"):
        from slu_export import writer
    writer.converter(format)  # a missing extra is better told before the training than after
    run, interrupted = fit(read, **options)
    if interrupted:
        note(f"Interrupted: {output} was not written.")
        raise SystemExit(_INTERRUPTED)
    writer.export(run, output, format, True, tell)
    if comparison and not comparison.holds(tell):
        raise SystemExit(1)


@click.command()
@source_argument
@click.option("-o", "--output", type=PATH, required=True, help="The run's folder.")
@force_option
@_training_options
def train(source: Path, output: Path, force: bool, language: str | None, **options: Any) -> None:
    """Train on SOURCE, and keep the result as a run for `slu export`. Ctrl-C keeps what has been learned so far.

    A kvmn or rcnn run that was stopped goes on from its last pass when the same command is given again.
    """
    read = _read(source, language)
    if not force and output.is_dir() and source.is_dir() and output.samefile(source):
        raise SluError(f"{output}: is the source itself. Choose another folder, or add --force.")
    interrupted = fit_into(output, read, **options)
    tell(f"{'Interrupted. ' * interrupted}Wrote {output}. Next: slu export {output} --int8 -o model.slu")
    if interrupted:
        raise SystemExit(_INTERRUPTED)


@click.command()
@click.argument("run", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help="The bundle to write.")
@click.option("--int8", is_flag=True, help="Quantise the weights.")
@_format_option
@force_option
def export(run: Path, output: Path, int8: bool, format: str, force: bool) -> None:
    """Write RUN as a bundle, and verify it against PyTorch."""
    outputs.check_bundle(output, [run], force)
    with needs_extra("train"):
        from slu_export import writer
        from slu_train.run import Run
    writer.export(Run.load(run), output, format, int8, tell)


def fit(source: Source, **options: Any) -> tuple["Run", bool]:
    """Train with a progress bar. Also returns whether Ctrl-C cut it short."""
    with needs_extra("train"):
        from slu_train.options import Options
        from slu_train.trainer import Trainer
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(*Progress.get_default_columns(), TimeElapsedColumn(), console=console) as progress:
        task = progress.add_task("Preparing", total=None)
        trainer = Trainer(source, Options(**options), lambda line: console.print(printable(line)))
        progress.update(task, description="Training", total=trainer.steps)
        return trainer.train(lambda steps: progress.update(task, completed=steps)), trainer.interrupted


def fit_into(folder: Path, source: Source, **options: Any) -> bool:
    """Train and save a run, going on from the folder's checkpoint if it has one. Returns whether it was cut short."""
    with needs_extra("train"):
        from slu_train import checkpoint
        from slu_train.run import FILE
    check_writable(folder / FILE)
    run, interrupted = fit(source, checkpoint=folder / checkpoint.FILE, **options)
    run.save(folder)
    if not interrupted:
        (folder / checkpoint.FILE).unlink(missing_ok=True)
    return interrupted


def _read(path: Path, language: str | None) -> Source:
    source = sources.read(path, language)
    for line in source.notes:
        note(line)
    return source
