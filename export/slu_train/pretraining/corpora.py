"""The public corpora as rows, without any sentence that a benchmark tests on."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

from slu_data import sources
from slu_data.compile.drafts import Draft, Value, from_example, spoken
from slu_sdk.errors import SourceError
from slu_sdk.text.table import Act
from slu_sdk.text.words import keys
from slu_train.pretraining.rows import NONE, WRITTEN, Row, plain, written

_BENCHMARKS = ("snips", "atis", "massive", "clinc150", "sgd")
_LONGEST = 24  # words; longer rows cost much and are unlike speech
# TOPv2 marks "timer", "song" and "me" as slots. To an assistant they are wording.
_WORDING = {"method_timer", "music_type", "person_reminded", "method_retrieval_reminder", "type_content"}
_TIMES = re.compile("date_time|frequency|period")
_NO_INTENT = {"contentonly", "outofdomain", "confirmation", "rejection", "thankyou"}
_ASKS = re.compile(r"(what|whats|what's|which|who|where|when|why|how|is|are|was|were|do i|does|did|has|have i|am i) ")
_ASKS_TO_BE_TOLD = re.compile(
    r"^(will|should|any|how's|do|can i)\b|\b(what|how|(tell|show|read) me|show|list|check|know)\b"
)
_TELLS = re.compile(r"(i|he|she|it|they|we|you|the|that|this|there|my|his|her|yeah|yes|no|oh|well|but|and|so)\b")
_WISHES = re.compile(r"\b(want|need|should|would|could|let|let's|i'd|have to|gotta|please|tell|must)\b")


def read(data: Path, held_out: list[Path]) -> dict[str, list[Row]]:
    """`held_out` are more files of test sentences: one a line, or the cases of `slu test`."""
    for name in (*_READERS, *_BENCHMARKS, "meetings"):
        if not (data / name).is_dir():
            raise SourceError(f"{data / name}: this corpus is missing. docs/weights.md says where to get it.")
    rng = Random(0)
    corpora: dict[str, Iterable[Row]] = {name: reader(data / name) for name, reader in _READERS.items()}
    for name in WRITTEN:
        corpora |= written(name, rng)
    tested = {keys(text) for text in _tested(data, held_out)}

    def usable(row: Row) -> bool:
        words = tuple(spoken(row.draft))
        return 0 < len(words) <= _LONGEST and words not in tested

    return {name: list(filter(usable, rows)) for name, rows in corpora.items()}


def _tested(data: Path, held_out: list[Path]) -> Iterator[str]:
    for name in _BENCHMARKS:
        source = sources.read(data / name)
        yield from (turn.text for conversation in source.dev + source.test for turn in conversation)
    for path in [*(data / "meetings").glob("*.txt"), *held_out]:
        for line in path.read_text(encoding="utf-8").splitlines():
            yield from json.loads(line)["turns"] if path.suffix == ".jsonl" else [line]


def _table(path: Path, delimiter: str) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter, quoting=csv.QUOTE_NONE if delimiter == "\t" else 0))


def _topv2(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*_train.tsv")):
        for fields in _table(path, "\t"):
            # The parse parts "'s" from its word, at times with a closing bracket between them.
            opening, *tokens = re.sub(r"((?: \])*) ('\w+|n't)", r"\2\1", fields["semantic_parse"]).split()
            intent = opening.removeprefix("[IN:").lower()
            if not intent.startswith("unsupported"):
                draft = _outer_slots(tokens)
                yield Row(draft, intent, _asking(spoken(draft)) if "get_" in intent else Act.ORDER, True, True)


def _asking(words: list[str]) -> Act | None:
    """Taught as a question, "directions to the airport" would make one of every order that has no verb."""
    text = " ".join(words)
    return Act.QUESTION if _ASKS.match(text) or _ASKS_TO_BE_TOLD.search(text) else None


def _outer_slots(tokens: list[str]) -> Draft:
    draft: Draft = []
    depth, slot, inside = 0, "", list[str]()
    for token in tokens:
        if token.startswith(("[SL:", "[IN:")):
            slot, depth = slot if depth else token[4:].lower(), depth + 1
        elif token != "]":
            (inside if depth else draft).extend(keys(token))
        elif (depth := depth - 1) == 0 and inside:
            draft += inside if slot in _WORDING else [Value("when" if _TIMES.search(slot) else slot, tuple(inside))]
            inside = []
    return draft


def _sgd(folder: Path) -> Iterator[Row]:
    for dialog in sources.read(folder).assistant.dialogs:
        for at, turn in enumerate(dialog):
            yield Row(from_example(turn), None if at else turn.intent, slots=True)


def _multidogo(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*/train.tsv")):
        for fields in _table(path, "\t"):
            if fields["intent"] not in _NO_INTENT and "<" not in fields["intent"]:
                yield Row(plain(fields["utterance"]), fields["intent"])


def _clinc150(folder: Path) -> Iterator[Row]:
    for lesson in sources.read(folder).assistant.lessons:
        for example in lesson.examples:
            yield Row(from_example(example), example.intent, Act.QUESTION if _ASKS.match(example.text) else None)


def _banking77(folder: Path) -> Iterator[Row]:
    return (Row(plain(fields["text"]), fields["category"]) for fields in _table(folder / "train.csv", ","))


def _chat(folder: Path) -> Iterator[Row]:
    for line in (folder / "self_dialogue.txt").read_text(encoding="utf-8").lower().splitlines():
        for sentence in re.split(r"(?<=[.!?])\s+", line):
            if _WISHES.search(sentence):
                continue
            act = Act.QUESTION if sentence.endswith("?") else Act.REPORT if _TELLS.match(sentence) else None
            yield Row(plain(sentence), NONE, act)


_READERS: dict[str, Callable[[Path], Iterator[Row]]] = {
    "topv2": _topv2,
    "sgd_more": _sgd,
    "multidogo": _multidogo,
    "clinc150": _clinc150,
    "banking77": _banking77,
    "chat": _chat,
}
