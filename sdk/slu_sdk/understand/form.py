"""What the rules ask about a variant, worked out once rather than for every utterance."""

import re
from collections.abc import Callable
from itertools import product

from slu_sdk.lazy import lazy
from slu_sdk.schema import Schema, SlotSpec


class Form:
    """A variant's slots by kind. They go by number, as in a span."""

    def __init__(self, schema: Schema, variant: int) -> None:
        declared, profile = schema.variants[variant], schema.profiles[variant]
        self.variant, self.intent, self.profile = variant, declared.intent, profile
        self._schema, self.specs, self.groups = schema, declared.slots, declared.groups
        self.slots = {schema.slots.index(name): spec for name, spec in declared.slots.items()}

        def those(holds: Callable[[SlotSpec], bool]) -> tuple[int, ...]:
            return tuple(slot for slot, spec in self.slots.items() if holds(spec))

        self.listed = those(lambda spec: spec.is_listed)
        self.amounts = those(lambda spec: spec.is_amount)
        self.times = those(lambda spec: spec.is_time)
        self.texts = those(lambda spec: spec.is_text)
        self.repeatable = those(lambda spec: spec.repeat)
        self.targets = tuple(slot for slot in self.slots if schema.slots[slot] in profile.targets)
        self.dictated = tuple(slot for slot in self.slots if schema.slots[slot] in profile.dictated)
        self.short_texts = tuple(slot for slot in self.texts if slot not in self.dictated)

        self.opened_by: dict[str, list[int]] = {}  # a word, and the text slots that the author put after it
        for slot, opener in product(self.texts, profile.openers):
            word, _, name = opener.partition(" ")
            if name == schema.slots[slot]:
                self.opened_by.setdefault(word, []).append(slot)
        # The author wrote the name too: "grocery" is no value that `add_groceries` has missed.
        self.intent_words = _words_of(declared.intent)

    @lazy
    def other_topics(self) -> frozenset[str]:
        """The words in the names of other intents and of their slots, but not in this one's."""
        names = {name for other in self._schema.variants for name in (other.intent, *other.slots)}
        return _words_of(*names) - _words_of(self.intent, *self.specs)


def _words_of(*names: str) -> frozenset[str]:
    words = "_".join(names).lower().split("_")
    return frozenset({*words, *(re.sub("ies$", "y", word).removesuffix("s") for word in words)})
