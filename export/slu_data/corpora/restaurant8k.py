"""restaurant8k: answers to a booking system's questions, with slots but no intents."""

from pathlib import Path

from slu_data.assistant import Annotation, Conversation, Source
from slu_data.corpora.common import corpus, json_files, json_rows, labelled, shaped_as, system_actions

NAME = "restaurant8k (JSON)"


def recognises(path: Path) -> bool:
    return bool(_files(path))


def read(path: Path, language: str | None = None) -> Source:
    """The training files are ever smaller parts of `train_0.json`: a folder gives that one, or name another."""
    training = [file for file in _files(path) if file.name != "test.json"]
    rows = _rows(training[0]) if training else []
    testing = [file for file in _files(path if path.is_dir() else path.parent) if file.name == "test.json"]
    splits = {  # it has no development rows, so every tenth is held out
        "train": [row for index, row in enumerate(rows) if index % 10 != 9],
        "dev": rows[9::10],
        "test": _rows(testing[0]) if testing else [],
    }
    return corpus(splits, language, dialogs=True)


def _files(path: Path) -> list[Path]:
    return json_files(path, '"userInput"', "*.json")


def _rows(file: Path) -> list[Conversation]:
    rows: list[Conversation] = []
    for place, row in json_rows(file, "row"):
        with shaped_as("a restaurant8k row", place):
            spans = [
                Annotation(label["slot"], label["valueSpan"].get("startIndex", 0), label["valueSpan"]["endIndex"])
                for label in row.get("labels", ())
            ]
            actions = system_actions(("REQUEST", slot) for slot in row.get("context", {}).get("requestedSlots", ()))
            rows.append((labelled(row["userInput"].get("text", ""), "book", spans, place, actions),))
    return rows
