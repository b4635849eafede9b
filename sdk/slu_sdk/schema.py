"""What an assistant declares, as far as the device needs to know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Entry:
    """One value of a list."""

    value: Any  # what the program gets: text, a number or a truth value
    synonyms: tuple[str, ...] = ()
    tags: Mapping[str, Any] = field(default_factory=dict)
    spoken: bool = True  # false for a code such as `light.desk`, which only the synonyms name

    @property
    def names(self) -> tuple[str, ...]:
        return (str(self.value), *self.synonyms) if self.spoken else self.synonyms

    def fits(self, only: Mapping[str, tuple[Any, ...]]) -> bool:
        return all(self.tags.get(tag) in allowed for tag, allowed in only.items())


@dataclass(frozen=True)
class SlotSpec:
    types: tuple[str, ...] = ("text",)  # names of lists or of built-in types; the first that resolves wins
    required: bool = False  # also true when `ask` is given
    ask: str | None = None
    min: float | None = None
    max: float | None = None
    unit: str | None = None
    repeat: bool = False
    carry: bool = True
    only: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # a list entry's tag, and its allowed values


@dataclass(frozen=True)
class Variant:
    """One class of the network: an intent, or one of its variants with all that it inherits filled in."""

    intent: str
    slots: Mapping[str, SlotSpec] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)
    confirm: str | None = None
