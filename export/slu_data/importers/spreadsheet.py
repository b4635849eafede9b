"""A table of utterances and their intents, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from slu_data.assistant import Example, Source
from slu_data.corpora.common import SPLITS
from slu_data.importers import examples
from slu_data.importers.common import Notes, files_with, finish
from slu_data.reading import YAML, files_under, quote, read_text
from slu_sdk.errors import SourceError

NAME = "CSV with the columns text and intent"

_SUFFIXES = (".csv", ".tsv")
_HEADINGS = {  # the better name first
    "text": ("text", "utterance", "sentence", "example", "phrase", "query", "command"),
    "intent": ("intent", "intentname", "label", "category", "class"),
    "split": ("split", "partition"),
}
_MAX_TITLE_ROWS = 50


def recognises(path: Path) -> bool:
    """A table that lies among assistant files is not the source."""
    return bool(files_under(path, _SUFFIXES)) and not files_with(path, YAML, "^intents:")


def read(path: Path, language: str | None = None) -> Source:
    notes = Notes()
    splits: dict[str, list[Example]] = {"train": [], "dev": [], "test": []}
    spellings: dict[str, str] = {}
    for file in files_under(path, _SUFFIXES):
        usual = SPLITS.get(file.stem.lower(), "train") if path.is_dir() else "train"
        for place, row in _records(file, notes):
            if not row["text"] or not row["intent"]:
                empty = "intent" if row["text"] else "text"
                raise SourceError(f"{place}: this row has no {empty}. Fill it in, or remove the row.")
            if (split := SPLITS.get(row.get("split", "").lower() or usual)) is None:
                raise SourceError(f"{place}: the split {quote(row['split'])} is unknown. Write train, dev or test.")
            intent = spellings.setdefault(row["intent"].casefold(), row["intent"])
            if intent != row["intent"]:
                notes.add(place, f"the intent {quote(row['intent'])} is read as {quote(intent)}.")
            in_scope = intent.casefold() != examples.OUT_OF_SCOPE
            example, marks = examples.parse(row["text"], intent if in_scope else None, place)
            if any(mark.value is not None for mark in marks):
                notes.add(place, "the value in a mark is not carried over, because a table has no lists.")
            splits[split].append(example)
    if not splits["train"]:
        raise SourceError(f"{path}: has no rows to train on. Add some under the heading.")
    data = examples.to_data(splits["train"], lambda intent, slot: ["text"], notes)
    source = finish({"language": language, **data}, {}, notes, path)
    source.dev = [(example,) for example in splits["dev"]]
    source.test = [(example,) for example in splits["test"]]
    return source


def _records(file: Path, notes: Notes) -> Iterator[tuple[str, dict[str, str]]]:
    """The separator is the one that gives a row of headings."""
    text = read_text(file)
    for separator in ",;\t|":
        rows = _rows(text, separator, file, strict=False)
        for line, headings in islice(rows, _MAX_TITLE_ROWS):
            if {"text", "intent"} <= (columns := _columns(headings)).keys():
                for at, heading in enumerate(headings):
                    if heading and at not in columns.values():
                        notes.add(f"{file}:{line}", f"the column {quote(heading)} is not carried over.")
                yield from _body(_rows(text, separator, file, strict=True, skip=line), headings, columns, file)
                return
    raise SourceError(f"{file}:1: has no row of headings. Put 'text' and 'intent' above those two columns.")


def _body(
    rows: Iterator[tuple[int, list[str]]], headings: list[str], columns: dict[str, int], file: Path
) -> Iterator[tuple[str, dict[str, str]]]:
    for line, cells in rows:
        if any(cells[len(headings) :]):
            raise SourceError(f"{file}:{line}: has more cells than headings. Quote text that holds the separator.")
        cells += [""] * len(headings)
        record = {name: cells[at] for name, at in columns.items()}
        if (record["text"] or record["intent"]) and cells[: len(headings)] != headings:  # joined tables repeat them
            yield f"{file}:{line}", record


def _rows(text: str, separator: str, file: Path, strict: bool, skip: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its last line."""
    lines = islice(io.StringIO(text), skip, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    first = skip + 1
    try:
        for cells in reader:
            if any(cells := [" ".join(cell.split()) for cell in cells]):
                yield skip + reader.line_num, cells
            first = skip + reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise SourceError(f"{file}:{first}: is not valid CSV ({error}). Check this row's quotes.") from error


def _columns(headings: list[str]) -> dict[str, int]:
    """Where each known column is, whatever its heading's case, punctuation or plural."""
    plain = [re.sub(r"[\W_]", "", heading.casefold()).removesuffix("s") for heading in headings]
    found = {
        column: [plain.index(name) for each in names if (name := each.removesuffix("s")) in plain]
        for column, names in _HEADINGS.items()
    }
    return {column: places[0] for column, places in found.items() if places}
