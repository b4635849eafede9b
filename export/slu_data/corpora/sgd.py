"""Schema-Guided Dialogue: `dialogues_*.json`, in one folder or in train, dev and test."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slu_data.assistant import Annotation, Conversation, Example, Source
from slu_data.corpora.common import SPLITS, corpus, json_files, json_rows, labelled, shaped_as, system_actions

NAME = "Schema-Guided Dialogue (JSON)"


def recognises(path: Path) -> bool:
    return bool(_files(path))


def read(path: Path, language: str | None = None) -> Source:
    splits: dict[str, list[Conversation]] = {}
    for file in _files(path):
        given = SPLITS.get(file.parent.name.lower()) if file.parent.parent == path else None
        for place, dialog in json_rows(file, "dialog"):
            with shaped_as("an SGD dialog", place):
                split = given or _split_by_number(dialog["dialogue_id"])
                splits.setdefault(split, []).append(tuple(_user_turns(dialog["turns"], place)))
    return corpus(splits, language, dialogs=True)


def _files(path: Path) -> list[Path]:
    return json_files(path, r'"frames"\s*:\s*\[', "*.json", *(f"{split}/*.json" for split in SPLITS))


def _split_by_number(dialog_id: str) -> str:
    """For a folder without splits: a tenth each for development and test, by an id such as 12_00038."""
    return {8: "dev", 9: "test"}.get(int(dialog_id.rpartition("_")[2]) % 10, "train")


def _user_turns(turns: list[Any], place: str) -> Iterator[Example]:
    actions: list[str] = []
    service = None
    for number, turn in enumerate(turns, 1):
        frames = turn["frames"]
        if turn["speaker"].upper() == "SYSTEM":
            actions += system_actions((act["act"], act.get("slot")) for frame in frames for act in frame["actions"])
            continue
        # A turn that moves to another service has a frame for each. The new one says what the user wants now.
        frame = next((frame for frame in frames if frame.get("service") != service), frames[0])
        service = frame.get("service")
        spans = [
            Annotation(slot["slot"], slot["start"], slot["exclusive_end"]) for each in frames for slot in each["slots"]
        ]
        yield labelled(turn["utterance"], frame["state"]["active_intent"], spans, f"{place}, turn {number}", actions)
        actions = []
