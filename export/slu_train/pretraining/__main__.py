"""Make the starting weights. A run that was stopped goes on from its last checkpoint in --work."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import torch

from slu_sdk.errors import SluError
from slu_train import pretrained, weights
from slu_train.pretraining import corpora, stages, student
from slu_train.pretraining.batches import Labels
from slu_train.pretraining.rows import Row
from slu_train.pretraining.stream import BROAD, EVERYDAY, Stream
from slu_train.pretraining.teacher import Teacher

_LESSONS, _STUDENT_STEPS = 900, 14_000


def make(
    rows: dict[str, list[Row]], start: pretrained.Pretrained, work: Path, output: Path, length: float = 1.0
) -> None:
    def stream(seed: int, shares: dict[str, int] = BROAD) -> Iterator[tuple[str, Row]]:
        return iter(Stream(rows, Random(seed), shares))

    def teach(name: str, shares: dict[str, int], steps: int, rate: float) -> None:
        def losses(at: int) -> Iterator[torch.Tensor]:
            return teacher.losses(stream(at, shares))

        labels.compare(torch.nn.functional.normalize(teacher.tasks.classes.detach()))
        stages.train(teacher, teacher.rates(rate), losses, round(length * steps), work / f"{name}.safetensors")

    torch.manual_seed(0)
    labels = Labels(rows)
    teacher = Teacher(start, labels)
    teacher.begin(rows)
    teach("teacher", BROAD, 4000, 1e-4)
    teach("everyday", EVERYDAY, 1500, 7e-5)

    pupil = student.Student(start, teacher, labels, student.lessons(teacher, stream(-1), round(length * _LESSONS)))
    steps = round(length * _STUDENT_STEPS)
    stages.train(
        pupil, pupil.rates(), lambda at: pupil.losses(stream(at + 2), Random(at)), steps, work / "student.safetensors"
    )

    parts = {"encoder": start.encoder, "heads": teacher.heads, "recurrence": pupil.recurrence, "reader": pupil.reader}
    tensors = torch.nn.ModuleDict(parts).state_dict()
    kept = {name: x for name, x in tensors.items() if not name.startswith(("recurrence.table", "recurrence.own"))}
    for size, tasks in (("base", teacher.tasks), ("tiny", pupil.tasks)):
        kept[f"intents.{size}"] = torch.nn.functional.normalize(tasks.classes.detach())
    about = {"shape": start.shape, "pieces": start.vocabulary.pieces}
    weights.write(output, kept | {"projection": start.projection}, about)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("held_out", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), default=weights.ENGLISH)
@click.option("--work", type=click.Path(path_type=Path), default="runs/pretraining", show_default=True)
def main(data: Path, held_out: tuple[Path, ...], output: Path, work: Path) -> None:
    torch.set_flush_denormal(True)
    try:
        make(corpora.read(data, list(held_out)), pretrained.published(pretrained.ENGLISH), work, output)
    except SluError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
