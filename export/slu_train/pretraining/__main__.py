"""Make the starting weights. A run that was stopped goes on from its last checkpoint in --work."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import click
import torch
from torch import Tensor

from slu_sdk.errors import SluError
from slu_train import pretrained, weights
from slu_train.pretraining import corpora, stages
from slu_train.pretraining.batches import Batch, Batches, Labels
from slu_train.pretraining.rows import Row
from slu_train.pretraining.strange import Strange
from slu_train.pretraining.stream import DISTILLING, TUNING, Stream
from slu_train.pretraining.students import Base, Students, Tiny
from slu_train.pretraining.teacher import Teacher

_SHAPE = {"layers": 4, "width": 256, "heads": 8, "inner": 768}
_TUNING_STEPS, _TUNING_BATCH, _DISTILLING_STEPS, _DISTILLING_BATCH = 2500, 96, 6000, 384
_CLASSES_FROM, _AXES_FROM = 208, 30  # batches that show where the classes and the teacher's main axes lie


def make(
    rows: dict[str, list[Row]], start: pretrained.Pretrained, work: Path, output: Path, share: float = 1.0
) -> None:
    """A `share` of the full run has fewer steps and smaller batches, in equal measure."""

    def scaled(count: int) -> int:
        return max(round(count * share**0.5), 1)

    torch.manual_seed(0)
    device, labels = torch.device("cuda" if torch.cuda.is_available() else "cpu"), Labels(rows)
    teacher = Teacher(start, labels).to(device).eval()
    batches = Batches(partial(Stream, rows, shares=TUNING), scaled(_TUNING_BATCH), labels, start.vocabulary)
    teacher.begin(islice(batches.on(device, -1), scaled(_CLASSES_FROM)))
    tuned = partial(_losses, teacher, batches, device)
    stages.train(teacher, tuned, scaled(_TUNING_STEPS), work / "teacher.safetensors")

    teacher.cpu()  # the students start from its encoder
    shape = {name: min(_SHAPE.get(name, most), most) for name, most in start.shape.items()}
    both, strange = [Base(start, shape, labels), Tiny(start, labels)], Strange(start)
    teacher, students, size = teacher.to(device), Students(both).to(device), scaled(_DISTILLING_BATCH)
    batches = Batches(lambda rng: strange.among(Stream(rows, rng, DISTILLING), rng), size, labels, start.vocabulary)
    lessons = [(batch, teacher.lesson(batch)) for batch in islice(batches.on(device, -1), scaled(_AXES_FROM))]
    for student in both:
        student.begin(lessons, teacher.tasks.classes)
    distilled = partial(_losses, lambda batch: students(batch, teacher.lesson(batch)), batches, device)
    stages.train(students, distilled, scaled(_DISTILLING_STEPS), work / "students.safetensors")

    with torch.no_grad():
        tensors = {name: x for student in both for name, x in student.cpu().kept().items()}
    del tensors["recurrence.own.weight"]
    weights.write(output, tensors, {"shape": shape, "pieces": start.vocabulary.pieces})


def _losses(loss: Callable[[Batch], Tensor], batches: Batches, device: torch.device, seed: int) -> Iterator[Tensor]:
    for batch in batches.on(device, seed):
        with torch.autocast(device.type, torch.bfloat16, enabled=stages.has_bfloat16()):
            result = loss(batch)
        yield result


@click.command(help=__doc__)
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("held_out", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), default=weights.ENGLISH)
@click.option("--work", type=click.Path(path_type=Path), default="runs/pretraining", show_default=True)
@click.option("--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Of the full run's sentences.")
def main(data: Path, held_out: tuple[Path, ...], output: Path, work: Path, share: float) -> None:
    torch.set_flush_denormal(True)
    try:
        make(corpora.read(data, list(held_out)), pretrained.published(pretrained.ENGLISH), work, output, share)
    except SluError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
