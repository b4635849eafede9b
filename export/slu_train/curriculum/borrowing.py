"""New values for a text slot whose name or examples tell what it holds: artists, cities, numbers, times."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from slu_data.compile.filling import resolved
from slu_data.compile.language import Words, is_english, kinds
from slu_data.made_up import made_up, part_of_a_time
from slu_sdk.schema import SlotSpec
from slu_sdk.text.words import keys
from slu_train.pretrained import Pretrained

Source = Callable[[Random, str], Words]  # its second argument is the word before the slot

_NAMING = {"name", "title"}
_PARTS = {"time": True, "hour": True, "date": False, "day": False}  # whether a slot so named holds the hour
_ALIKE = 0.68  # the cosine at which examples are of a kind, whatever their slot is called
_MOSTLY = 0.6  # of the examples
_COMPARED = 50


class Lender:
    def __init__(self, language: str, pretrained: Pretrained) -> None:
        self._language, self._pretrained = language, pretrained
        self._kinds = kinds() if is_english(language) else []
        self._vectors = [pretrained.phrases(kind.values) for kind in self._kinds]

    def source(self, slot: str, said: Sequence[Words], timed: bool) -> Source | None:
        """`timed`: the slot may be lent whole times, since no other beside it takes a part of one."""
        said = list(dict.fromkeys(said))[:_COMPARED]
        if self.holds(said, "number"):
            numbers = [n for words in said if (n := resolved("number", " ".join(words), self._language)) is not None]
            return partial(self._made_up, SlotSpec(("number",), min=min(numbers), max=max(numbers) + 2))
        if self.holds(said, "number", "datetime", "period"):
            return partial(self._made_up, SlotSpec(("datetime", "datetime", "period"))) if timed else _part(slot)
        names = self._names(slot, said)
        return (lambda rng, before: rng.choice(names)) if names else None

    def holds(self, said: Sequence[Words], *types: str) -> bool:
        texts = [" ".join(words) for words in said[:_COMPARED]]
        found = sum(any(resolved(kind, text, self._language) is not None for kind in types) for text in texts)
        return found > _MOSTLY * len(texts)

    def _made_up(self, spec: SlotSpec, rng: Random, before: str) -> Words:
        return keys(made_up(rng.choice(spec.types), spec, self._language, rng, before))

    def _names(self, slot: str, said: list[Words]) -> list[Words]:
        words = keys(slot)
        # The last word tells: a "restaurant name" is a restaurant, and a "restaurant type" is none.
        noun = next((word for word in reversed(words) if word not in _NAMING), "")
        if named := next((kind for kind in self._kinds if noun in kind.names), None):
            return named.values
        if not said or not self._kinds:
            return []
        own = self._pretrained.phrases(said)
        scores = [float((own @ vectors.T).topk(2).values.mean()) for vectors in self._vectors]
        is_a_name = bool(noun) and not _NAMING.isdisjoint(words) and len(said) > 3
        return self._kinds[scores.index(max(scores))].values if is_a_name or max(scores) > _ALIKE else []


def _part(slot: str) -> Source | None:
    hour = _PARTS.get(keys(slot)[-1])
    return None if hour is None else lambda rng, before: keys(part_of_a_time(rng, before, hour=hour))
