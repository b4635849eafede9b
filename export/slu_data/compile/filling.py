"""Values for a sentence's empty slots: listed names, and made-up ones of each type. Training adds harder ones."""

from functools import cache
from random import Random
from typing import Any

from slu_data.compile.drafts import Draft, Value, values
from slu_data.compile.language import Words, lines
from slu_data.compile.slot_names import kind_of
from slu_data.made_up import made_up
from slu_sdk import values as types
from slu_sdk.schema import Schema, SlotSpec, View
from slu_sdk.text.words import keys
from slu_sdk.understand.quantities import SOME_DAY

_LONG = 8  # entries of a list that count as much as a built-in type does


class PlainFiller:
    """Training's filler overrides `_swaps`, `_name` and `_text`, and needs the arguments that they do not use here."""

    def __init__(self, schema: Schema, rng: Random, with_unit: float = 1.0) -> None:
        """`with_unit` is the chance that an amount which needs no unit gets one."""
        self._schema, self._rng, self._with_unit = schema, rng, with_unit
        self._listed = cache(self._listed_in)

    def fill(self, draft: Draft, variant: int, *, fair: bool = False) -> Draft:
        """Fill the empty slots and swap some of the others. `fair` keeps to what the author declared and wrote."""
        filled = list(draft)
        for at, item in values(draft):
            if not item.words or (not fair and self._swaps(item.slot, variant)):
                filled[at] = self.value(item, variant, _word_at(draft, at - 1), _word_at(draft, at + 1), fair=fair)
        return filled

    def value(self, old: Value, variant: int, before: str = "", after: str = "", *, fair: bool = False) -> Value:
        spec, rng = self._schema.variants[variant].slots[old.slot], self._rng
        lists = self._schema.lists
        weights = [0.5 + min(len(lists[kind]) if kind in lists else _LONG, _LONG) for kind in spec.types]
        kind = old.type or rng.choices(spec.types, weights)[0]
        if kind in lists:
            return self._name(old.slot, variant, View.of(kind, spec), fair)
        if kind == "text":
            return Value(old.slot, self._text(old.slot, variant, before, fair))
        language = self._schema.language
        # A bare number is left only after a word that says what it is for.
        needs_unit = kind == "duration" or not before
        unit = not _is_unit(kind, after, language) and (needs_unit or rng.random() < self._with_unit)
        return Value(old.slot, keys(made_up(kind, spec, language, rng, before, unit=unit)))

    def _swaps(self, slot: str, variant: int) -> bool:
        return False

    def _name(self, slot: str, variant: int, view: View, fair: bool) -> Value:
        """It has no words if the list has nothing to offer."""
        return Value(slot, self._rng.choice(self._listed(view) or [()]))

    def _text(self, slot: str, variant: int, before: str, fair: bool) -> Words:
        return self._rng.choice(lines(self._schema.language, kind_of(slot) or "nouns"))

    def _listed_in(self, view: View) -> list[Words]:
        entries = (entry for entry in self._schema.lists[view.name] if entry.fits(dict(view.only)))
        return [words for entry in entries for name in entry.names if (words := keys(name))]


@cache
def resolved(kind: str, text: str, language: str) -> Any:
    """The value, or None."""
    try:
        return types.resolve(kind, text, SlotSpec((kind,)), language=language, now=SOME_DAY)
    except types.Unresolved:
        return None


def _word_at(draft: Draft, at: int) -> str:
    """Empty for a slot, and past either end."""
    return item if 0 <= at < len(draft) and isinstance(item := draft[at], str) else ""


def _is_unit(kind: str, word: str, language: str) -> bool:
    """Whether the sentence itself goes on with the unit, as in "{level} percent"."""
    return bool(word) and kind in ("percent", "temperature") and resolved(kind, f"20 {word}", language) is not None
