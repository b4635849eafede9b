"""A labelled sentence of any domain, and the model-written ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from slu_data import markup
from slu_data.assistant import Example
from slu_data.compile.drafts import Draft, from_example
from slu_sdk.text.table import Act

TEXT = Path(__file__).with_name("text")
WRITTEN = ("home", "machines", "acts", "household", "personal", "leisure", "outdoors", "trades", "services", "hobbies")
NONE = "none"  # as an intent: it is none of them
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Row(NamedTuple):
    draft: Draft
    intent: str | None = None  # None, here and below: the corpus does not tell
    act: Act | None = None
    slots: bool = False  # its values are marked
    roles: bool = False  # all of its values are marked, so the other words are wording
    starts: tuple[int, ...] = ()  # the items of the draft at which another command begins


def sections(path: Path) -> Iterator[tuple[str, str]]:
    """Each line of a shipped text, with the `## header` that it stands under."""
    header = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            header = line[3:].strip()
        elif line.strip() and not line.startswith("#"):
            yield header, line


def chosen(line: str, rng: Random) -> str:
    """With one alternative of each {a|b}."""
    return _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), line)


def written(name: str, rng: Random) -> dict[str, list[Row]]:
    """A shipped file's rows, by corpus: the file's own, and one for each domain in it.

    A header is `[domain.]intent act`, with a dash for no intent. A line that starts with a tilde only hints.
    """
    corpora = defaultdict[str, list[Row]](list)
    for header, line in sections(TEXT / f"{name}.txt"):
        label, act = header.split()
        domain, _, intent = label.rpartition(".")
        marked = act == Act.ORDER or intent != "-"
        # A domain has headers for all that it can do and tell, so any other request is none of them.
        unmet = domain and (intent == "other" or (intent == "-" and act == Act.QUESTION))
        meaning = NONE if unmet else None if intent == "-" else intent
        for _ in range(6):
            draft = from_example(markup.parse(chosen(line.removeprefix("~"), rng), None, name))
            row = Row(draft, meaning, None if line.startswith("~") else Act(act), marked, marked)
            corpora[f"{name}/{domain}"].append(row)
    return corpora


def family(corpus: str) -> str:
    return corpus.partition("/")[0]


def plain(text: str) -> Draft:
    return from_example(Example(text, None))
