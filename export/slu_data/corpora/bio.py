"""Folders of `seq.in`, `seq.out` and `label`, with one utterance on each line."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from slu_data.assistant import Conversation, Example, Source
from slu_data.corpora.common import SPLITS, corpus, token_spans
from slu_data.reading import quote, read_text
from slu_sdk.errors import SourceError

NAME = "BIO folders (seq.in, seq.out, label)"
_FILES = ("seq.in", "seq.out", "label")


def recognises(path: Path) -> bool:
    return bool(_folders(path))


def read(path: Path, language: str | None = None) -> Source:
    splits: dict[str, list[Conversation]] = {}
    for split, folder in _folders(path):
        splits.setdefault(split, []).extend((example,) for example in _examples(folder))
    return corpus(splits, language)


def _folders(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        return [("train", path.parent)] if path.name in _FILES else []
    named = [
        (SPLITS[folder.name.lower()], folder) for folder in sorted(path.iterdir()) if folder.name.lower() in SPLITS
    ]
    folders = [("train", path), *named]
    return [(split, folder) for split, folder in folders if any((folder / name).is_file() for name in _FILES[:2])]


def _examples(folder: Path) -> Iterator[Example]:
    files = [folder / name for name in _FILES]
    # Blank lines are dropped file by file: a row that has lost one of its three parts then shows in the counts.
    columns = [
        [(f"{file}:{number}", line) for number, line in enumerate(read_text(file).split("\n"), 1) if line.strip()]
        for file in files
    ]
    for row in zip_longest(*columns):
        if None in row:
            counts = ", ".join(f"{len(column)} in {name}" for name, column in zip(_FILES, columns, strict=True))
            place = next(cell for cell in row if cell)[0]
            raise SourceError(
                f"{place}: has no matching line in {files[row.index(None)]} (lines: {counts}). "
                "Give each utterance one line in each file."
            )
        (place, text), (tag_place, tag_line), (_, intent) = row
        tokens, tags = text.split(), tag_line.split()
        if len(tokens) != len(tags):
            raise SourceError(
                f"{tag_place}: has {len(tags)} tags for the {len(tokens)} words of {place}. "
                "Give each word one tag, and each utterance one line in each file."
            )
        spans = token_spans(tokens, _ranges(tags, tag_place))
        yield Example(" ".join(tokens), intent.strip(), tuple(spans), place=place)


def _ranges(tags: list[str], place: str) -> list[tuple[str, int, int]]:
    ranges: list[tuple[str, int, int]] = []
    for index, tag in enumerate(tags):
        kind, name = tag[:2].upper(), tag[2:]
        if kind == "O":
            continue
        if kind not in ("B-", "I-") or not name:
            raise SourceError(f"{place}: unknown tag {quote(tag)}. A tag is O, B-slot or I-slot.")
        continues = kind == "I-" and ranges and ranges[-1][0] == name and ranges[-1][2] == index
        ranges.append((name, ranges.pop()[1] if continues else index, index + 1))  # as in conlleval, I- may start one
    return ranges
