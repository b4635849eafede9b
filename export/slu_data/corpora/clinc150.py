"""CLINC150: one JSON object of splits, whose rows are `[text, intent]`."""

from pathlib import Path

from slu_data.assistant import Conversation, Source
from slu_data.corpora.common import SPLITS, corpus, json_files, labelled, shaped_as
from slu_data.reading import read_json
from slu_sdk.errors import SourceError

NAME = "CLINC150 (JSON)"
_SPLIT_OF_PAIRS = r'"(?:oos_)?(?:train|val|test)"\s*:\s*\[\s*\[\s*"'


def recognises(path: Path) -> bool:
    return bool(_files(path))


def read(path: Path, language: str | None = None) -> Source:
    files = _files(path)
    file = next((file for file in files if file.name == "data_full.json"), files[0])
    if len(files) > 1 and file.name != "data_full.json":
        raise SourceError(f"{path}: holds several versions of CLINC150. Give one file, such as {file}.")
    splits: dict[str, list[Conversation]] = {}
    with shaped_as("CLINC150", str(file)):
        for name, rows in read_json(file).items():
            # Refusal is measured on a model that has seen no out-of-scope row.
            if name == "oos_train" or (split := SPLITS.get(name.removeprefix("oos_"))) is None:
                continue
            for number, row in enumerate(rows, 1):
                place = f"{file}: {name} row {number}"
                if not isinstance(row, list) or len(row) != 2:
                    raise SourceError(f'{place}: is not a pair. Write ["text", "intent"].')
                intent = None if name.startswith("oos_") or row[1] == "oos" else row[1]
                splits.setdefault(split, []).append((labelled(row[0], intent, (), place),))
    return corpus(splits, language)


def _files(path: Path) -> list[Path]:
    return json_files(path, _SPLIT_OF_PAIRS, "*.json", "data/*.json")
