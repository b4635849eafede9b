"""Where one free text ends and the next begins when nothing marks it: "milk eggs rye bread and jam" is four things.

The tagger learns little of this from an author's few sentences, so English grammar goes first: an item ends in a
plural or an uncounted noun, unless the next word makes a compound of it.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.names import search
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.groups import group_of
from slu_sdk.values.languages import lookup, word_file

_PLURAL = re.compile(r"\w+[^\Wsu]s")
_MARK = re.compile(r"[,;.?!](?!\S)")
_NO, _YES = 0.2, 0.9  # between these chances of a boundary, the list is read back
_LIKELY = 0.6  # the chance of one after a whole item, if nothing tells that the next word opens another


class _Goods:
    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        def read(name: str) -> frozenset[str]:
            return frozenset(each.replace(" ", "") for each in words.get(name, ()))

        self.items = read("items")  # whole by itself: "milk", "eggs"
        self.heads = read("heads")  # goes with the noun before it: "juice"
        self.modifiers = read("modifiers")  # goes with the noun after it: "frozen", "apple"
        self._compounds = read("compounds")  # one thing despite the above: "cream cheese"
        self._openers = frozenset(each.split()[0] for each in words.get("compounds", ()))
        self._longest = max(map(len, self._compounds), default=0)

    def inside_compounds(self, words: list[str]) -> list[int]:
        """The words of each compound, but for its first."""
        if self._openers.isdisjoint(words):
            return []
        found = search([(word, at, at + 1) for at, word in enumerate(words)], self._compounds, self._longest)
        return [at for first, end, _ in found for at in range(first + 1, end)]

    def is_plural(self, word: str) -> bool:
        return bool(self.items and _PLURAL.fullmatch(word)) and word not in self.modifiers


@lru_cache(maxsize=8)
def _goods(code: str) -> _Goods:
    return _Goods(word_file("goods") if code == "en" else {})


def divided(clause: Clause) -> tuple[list[Span], bool]:
    """The spans with one for each item, and whether another division is likely too."""
    if sum(span.end - span.first for span in clause.spans if _is_item(clause, span)) < 2:
        return clause.spans, False
    goods = _goods(lookup(clause.schema.language).code)
    bound = {at for at in goods.inside_compounds(clause.keys) if not clause.pauses(at)}
    runs = _runs(clause, bound)
    if _MARK.search(clause.text):  # this recogniser would have written a comma
        return runs, False
    if clause.form.groups:
        runs = [part for run in runs for part in _at_counts(clause, goods, run)]
    spans, is_open = list[Span](), False
    for span in runs:
        for at in range(span.first + 1, span.end) if _is_item(clause, span) else ():
            chance = 0.0 if at in bound else _chance(clause, goods, span, at)
            is_open |= _NO < chance < _YES
            if chance > 0.5:
                spans.append(span._replace(end=at))
                span = span._replace(first=at)
        spans.append(span)
    return spans, is_open


def _runs(clause: Clause, bound: set[int]) -> list[Span]:
    """The spans, with texts joined that only the tagger had divided."""
    runs = clause.spans[:1]
    for last, span in pairwise(clause.spans):
        touches = last.end == span.first and not clause.pauses(span.first)
        is_compound = bound.issuperset(range(last.end, span.first + 1))
        if last.slot == span.slot and _is_item(clause, span) and (touches or is_compound):
            span = span._replace(first=runs.pop().first)
        runs.append(span)
    return runs


def _at_counts(clause: Clause, goods: _Goods, run: Span) -> list[Span]:
    """In "oil twelve bagels", the number counts what follows it."""
    counts = [name for name in group_of(clause, run) if clause.specs[name].is_number]
    if len(counts) != 1 or not _is_item(clause, run):
        return [run]
    words = clause.keys[run.first : run.end]
    for word, first, end in values.digits(words, clause.schema.language)[1:-1]:
        if word.isdecimal() and (words[first - 1] in goods.items or goods.is_plural(words[first - 1])):
            count = Span(clause.schema.slots.index(counts[0]), run.first + first, run.first + end)
            return [run._replace(end=count.first), count, *_at_counts(clause, goods, run._replace(first=count.end))]
    return [run]


def _chance(clause: Clause, goods: _Goods, item: Span, at: int) -> float:
    """That another item begins at this word."""
    last, word = clause.keys[at - 1 : at + 1]
    if last in goods.modifiers or word in goods.heads or any(map(clause.finder.is_function_word, (last, word))):
        return 0.0
    if goods.items and _is_counted(clause, item) and not goods.is_plural(last):  # "six chicken thighs"
        return 0.0
    if goods.is_plural(last) and word in goods.items:
        return 1.0
    tagged = _by_the_tagger(clause, item, at)
    # With no item after it, "cheese straws" is more often one thing than a list that lacks its "and".
    if clause.spans[-1].first < item.end or not (last in goods.items or goods.is_plural(last)):
        return tagged
    opens = word in goods.items or word in goods.modifiers or (goods.is_plural(last) and goods.is_plural(word))
    return 1.0 if opens or tagged > 0.5 else _LIKELY


def _by_the_tagger(clause: Clause, item: Span, at: int) -> float:
    """It has no say after an "and": a list ends there, or else has an "and" before every item."""
    first = next(span for span in clause.spans if clause.spec(span).repeat)
    if having(clause.finder.find(clause.keys[first.end : item.first]), Cue.JOINER):
        return 0.0
    begins = float(clause.prediction.marginals[at, 2 * item.slot + 1])
    return min(begins, clause.prediction.certainty(Span(item.slot, at - 1, at)))


def _is_counted(clause: Clause, item: Span) -> bool:
    """Whether a number other than one stands straight before it."""
    counts = (span for span in clause.spans if span.end == item.first and clause.spec(span).is_amount)
    return any(values.digits(clause.keys[s.first : s.end], clause.schema.language)[0][0] != "1" for s in counts)


def _is_item(clause: Clause, span: Span) -> bool:
    return span.slot in clause.form.repeatable and span.slot in clause.form.short_texts
