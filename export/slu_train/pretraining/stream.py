"""An endless stream of rows, with what people and recognisers do to them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from unicode_rbnf import RbnfEngine

from slu_data.compile.drafts import Draft, Value, spoken, values
from slu_data.compile.language import Words, kinds
from slu_sdk.text.table import Act
from slu_sdk.text.words import keys
from slu_train.pretraining.frames import Frames
from slu_train.pretraining.rows import TEXT, Row, family, sections

# Each file's or corpus's share of the rows.
TUNING = {
    "topv2": 25,
    "sgd_more": 4,
    "multidogo": 1,
    "clinc150": 8,
    "banking77": 1,
    "chat": 5,
    "home": 18,
    "machines": 6,
    "acts": 4,
    "household": 7,
    "personal": 14,
    "leisure": 8,
    "outdoors": 5,
    "trades": 5,
    "services": 6,
    "hobbies": 5,
}
# The students read twelve times as much, so they get more from the corpora that have most to say.
DISTILLING = TUNING | {"topv2": 34, "sgd_more": 9, "multidogo": 3, "clinc150": 13, "banking77": 3, "chat": 22}
# What becomes of a request: it stays, is put in a frame, gets a tail, or gets a second command.
_TWISTS: dict[Act | str | None, int] = {
    None: 40,
    Act.ORDER: 14,
    Act.QUESTION: 6,
    Act.REPORT: 8,
    Act.MUSING: 6,
    Act.NEGATED: 6,
    "reason": 8,
    "when": 4,
    "except": 2,
    "joined": 6,
}
_SWAPPED, _SPELLED, _FILLER, _MISHEARD, _CLIPPED = 0.4, 0.6, 0.08, 0.08, 0.08
_ADDRESSED = 0.03  # it opens with a name, as a wake word that nobody declared does
_LISTED, _ANYTHING = 0.7, 0.4  # of the swaps: from the shipped values of that type; a message is any other row
_OWN_REASON = 0.7
_FILLERS = ("uh", "um", "er", "like", "please", "just", "okay", "hey", "so", "you know", "now", "well")
_JOINERS = ("and", "and", "and", "and then", "then", "also", "and also", "", "")
_MESSAGES = {"content_exact", "message"}
_DICTATED = {*_MESSAGES, "todo", "task", "note", "text"}  # whatever follows would be part of it


class Stream:
    def __init__(self, corpora: dict[str, list[Row]], rng: Random, shares: dict[str, int] = TUNING) -> None:
        self._rng, self._frames, self._spell = rng, Frames(rng), RbnfEngine.for_language("en").format_number
        classes: dict[tuple[str, str | None], list[Row]] = defaultdict(list)
        self._values: dict[tuple[str, str], list[Words]] = defaultdict(list)
        for corpus, rows in corpora.items():
            for row in rows:
                classes[corpus, row.intent or row.act].append(row)
                for _, value in values(row.draft):
                    self._values[corpus, value.slot].append(value.words)
        self._classes = [(corpus, rows) for (corpus, _), rows in classes.items()]
        # By the square root of a class's size, so that the weather does not drown the rest.
        totals = defaultdict[str, float](float)
        for corpus, rows in self._classes:
            totals[family(corpus)] += math.sqrt(len(rows))
        weights = (shares[family(c)] * math.sqrt(len(rows)) / totals[family(c)] for c, rows in self._classes)
        self._reach, self._typed = list(accumulate(weights)), {kind.names[0]: kind.values for kind in kinds()}
        self._alike = {word: line.split() for _, line in sections(TEXT / "sounds.txt") for word in line.split()}

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        while True:
            corpus, row = self._draw()
            if row.roles and row.act:
                row = self._twisted(corpus, row)
            if row.draft:
                yield corpus, row if row.starts else row._replace(draft=self._heard(row.draft))

    def _any(self) -> tuple[str, Row]:
        corpus, rows = self._rng.choices(self._classes, cum_weights=self._reach)[0]
        return corpus, self._rng.choice(rows)

    def _draw(self) -> tuple[str, Row]:
        rng, (corpus, row) = self._rng, self._any()
        draft = list(row.draft)
        for at, value in values(draft):
            words = self._another(corpus, value.slot) if rng.random() < _SWAPPED else value.words
            draft[at] = Value(value.slot, self._spelled(words) if rng.random() < _SPELLED else words)
        return corpus, row._replace(draft=draft)

    def _another(self, corpus: str, slot: str) -> Words:
        rng = self._rng
        if slot in _MESSAGES and rng.random() < _ANYTHING:
            return tuple(spoken(self._any()[1].draft)[:12])
        return rng.choice(
            self._typed[slot] if slot in self._typed and rng.random() < _LISTED else self._values[corpus, slot]
        )

    def _twisted(self, corpus: str, row: Row) -> Row:
        rng, draft = self._rng, row.draft
        twist = rng.choices(list(_TWISTS), list(_TWISTS.values()))[0]
        slots = {value.slot for _, value in values(draft)}
        if isinstance(twist, Act):
            return self._framed(row, twist)
        if twist is None or slots & _DICTATED or twist.replace("reason", "aside") in slots:
            return row
        if twist == "joined":
            other = self._draw()[1]
            joined = [*draft, *rng.choice(_JOINERS).split(), *other.draft]
            return Row(joined, None, None, False, True, (len(draft),)) if other.roles and other.act else row
        own = self._values[corpus, "aside"] if twist == "reason" and rng.random() < _OWN_REASON else []
        if not (words := rng.choice(own) if own else self._frames.tail(twist, draft)):
            return row
        tail = Value("aside" if twist == "reason" else twist, words)
        return row._replace(draft=[tail, *draft] if twist != "except" and rng.random() < 0.4 else [*draft, tail])

    def _framed(self, row: Row, act: Act) -> Row:
        reasons = [value.words for _, value in values(row.draft) if value.slot == "aside"]
        if reasons and act is Act.REPORT:  # without its order, a reason asks for nothing
            return Row(list(reasons[0]), act=act)
        if reasons or row.act != Act.ORDER or not self._frames.is_imperative(row.draft):
            return row
        draft = self._frames.framed(row.draft, act)
        return row._replace(draft=draft) if act is Act.ORDER else Row(draft, act=act)

    def _heard(self, draft: Draft) -> Draft:
        rng, draft = self._rng, list(draft)
        if rng.random() < _MISHEARD and (found := [at for at, item in enumerate(draft) if item in self._alike]):
            at = rng.choice(found)
            draft[at] = rng.choice(self._alike[str(draft[at])])
        if rng.random() < _CLIPPED:
            draft = [item for item in draft if item not in ("the", "a", "an")] or draft
        if rng.random() < _FILLER:
            at = rng.randint(0, len(draft))
            draft[at:at] = rng.choice(_FILLERS).split()
        if rng.random() < _ADDRESSED:
            draft[:0] = [*rng.choice(["", "hey", "ok"]).split(), rng.choice(self._typed["person"])[0]]
        return draft

    def _spelled(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """Many recognisers write "seven thirty" for 7:30."""
        text = " ".join(words).replace(":00", " ")
        return keys(re.sub(r"\d{1,4}", lambda number: f" {self._spell(int(number[0])).text} ", text)) or words
