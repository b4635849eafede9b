"""Google's simulated dialogs, such as those about movies: `train.json`, `dev.json` and `test.json`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slu_data.assistant import Conversation, Example, Source
from slu_data.corpora import common

NAME = "simulated dialogs (JSON)"


def recognises(path: Path) -> bool:
    return bool(_files(path))


def read(path: Path, language: str | None = None) -> Source:
    splits: dict[str, list[Conversation]] = {}
    for file in _files(path):
        dialogs = splits.setdefault(common.SPLITS.get(file.stem.lower(), "train"), [])
        for place, dialog in common.json_rows(file, "dialog"):
            with common.shaped_as("a simulated dialog", place):
                dialogs.append(tuple(_user_turns(dialog["turns"], place)))
    return common.corpus(splits, language, dialogs=True)


def _files(path: Path) -> list[Path]:
    return common.json_files(path, '"user_utterance"', "*.json")


def _user_turns(turns: list[Any], place: str) -> Iterator[Example]:
    # Only the turn that states an intent is labelled with it, so it holds until the next one that does.
    stated = [turn["user_intents"][0] for turn in turns if turn.get("user_intents")]
    if not stated:
        raise KeyError("user_intents")
    intent = stated[0]
    for number, turn in enumerate(turns, 1):
        intent = (turn.get("user_intents") or [intent])[0]
        tokens, slots = turn["user_utterance"]["tokens"], turn["user_utterance"]["slots"]
        spans = common.token_spans(tokens, ((slot["slot"], slot["start"], slot["exclusive_end"]) for slot in slots))
        actions = common.system_actions((act["type"], act.get("slot")) for act in turn.get("system_acts", ()))
        yield common.labelled(" ".join(tokens), intent, spans, f"{place}, turn {number}", actions)
