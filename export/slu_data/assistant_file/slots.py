"""A variant's slots: what the author declares, and what its sentences add."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from slu_data.assistant_file import shapes
from slu_data.reading import quote, suggest
from slu_sdk import values
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry, SlotSpec

_UNITS = {"celsius": "C", "fahrenheit": "F", "kelvin": "K"}


@dataclass
class Slot:
    """All that is known so far about one slot of one variant."""

    name: str
    place: str
    settings: dict[str, Any] | None = None  # the fields of SlotSpec that the author gave; None if undeclared
    named_types: dict[str, str] = field(default_factory=dict)  # by `{list:slot}`, each with its place
    ranges: set[tuple[float, float]] = field(default_factory=set)
    bare: bool = False  # used without naming a type
    repeated: bool = False


def read_settings(name: str, node: Any, place: str) -> dict[str, Any]:
    """Only the fields that are given, so that a variant's can be laid over its intent's."""
    if not isinstance(node, dict):
        node = {} if node is None else {"type": node}
    slot = shapes.Record(node, "slot", f"slot {quote(name)}", place)
    settings = {
        "type": dict(shapes.words(*slot["type"])),
        "required": shapes.truth(*slot["required"], default=False),
        "ask": shapes.question(*slot["ask"]),
        "min": shapes.number(*slot["min"]),
        "max": shapes.number(*slot["max"]),
        "unit": shapes.optional_word(*slot["unit"]),
        "prefer": shapes.choice(*slot["prefer"], among=shapes.definition("slot")["properties"]["prefer"]["enum"]),
        "dictated": shapes.truth(*slot["dictated"], default=False),
        "repeat": shapes.truth(*slot["repeat"], default=False),
        "carry": shapes.truth(*slot["carry"], default=True),
        "only": {tag: _allowed(tag, allowed, at) for tag, allowed, at in shapes.pairs(*slot["only"])},
    }
    return {key: value for key, value in settings.items() if slot[key][0] is not None}


def settle(slot: Slot, lists: Collection[str], language: str) -> SlotSpec:
    settings = dict(slot.settings or {})
    types = _types(slot, settings.pop("type", {}), lists, language)
    if slot.ranges:
        settings.setdefault("min", min(low for low, _ in slot.ranges))
        settings.setdefault("max", max(high for _, high in slot.ranges))
    if slot.settings is None:
        settings["repeat"] = slot.repeated
    if unit := settings.get("unit"):
        settings["unit"] = _UNITS.get(unit.lower(), unit.upper().removeprefix("°"))
    spec = SlotSpec(types, **settings)
    _check(spec, lists, f"{slot.place}: slot {quote(slot.name)}")
    return spec


def _check(spec: SlotSpec, lists: Collection[str], what: str) -> None:
    """A setting that is silently not applied would let a wrong action through."""
    if spec.min is not None and spec.max is not None and spec.min > spec.max:
        raise SourceError(f"{what} has its 'min' {spec.min} above its 'max' {spec.max}. Swap them.")
    if (spec.min is not None or spec.max is not None) and not _has_limits(spec.types):
        raise SourceError(f"{what} has a 'min' or 'max', but is no number. Give it a type such as 'number'.")
    if spec.only and not any(name in lists for name in spec.types):
        raise SourceError(f"{what} has 'only', which tests a list's tags. Give it a list as its type.")
    scales = {kind: row.scales for kind, row in values.TYPES.items() if row.scales}
    if spec.unit and not any(spec.unit in scales.get(kind, ()) for kind in spec.types):
        allowed = "; ".join(f"a {kind} may have {' or '.join(its)}" for kind, its in scales.items())
        raise SourceError(f"{what} has the 'unit' {quote(spec.unit)}. Only {allowed}.")
    if spec.prefer and not spec.is_time:
        raise SourceError(f"{what} has 'prefer', but is no time. Give it a type such as 'datetime'.")
    if spec.dictated and "text" not in spec.types:
        raise SourceError(f"{what} is 'dictated', but is no free text. Give it the type 'text'.")


def _has_limits(types: Collection[str]) -> bool:
    return any(values.TYPES[name].has_limits for name in types if name in values.TYPES)


def _types(slot: Slot, declared: dict[str, str], lists: Collection[str], language: str) -> tuple[str, ...]:
    types = dict(declared)
    if not types and (slot.name in lists or slot.name in values.TYPES) and (slot.bare or not slot.named_types):
        types[slot.name] = slot.place
    types |= slot.named_types
    if slot.ranges and not _has_limits(types):
        types["number"] = slot.place
    for name, place in types.items():
        if name in lists:
            continue
        if name not in values.TYPES:
            hint = suggest(name, [*lists, *values.TYPES], f"Add it under 'lists', or use: {', '.join(values.TYPES)}.")
            raise SourceError(f"{place}: slot {quote(slot.name)} uses {quote(name)}, which is no list or type. {hint}")
        if name not in (supported := values.supported(language)):
            raise SourceError(
                f"{place}: slot {quote(slot.name)} has the type {quote(name)}, which the language {quote(language)} "
                f"lacks. Declare it with a list, or one of: {', '.join(sorted(supported))}."
            )
    return tuple(sorted(types or ["text"], key=lambda name: name == "text"))  # text always resolves, so it goes last


def _allowed(tag: str, node: Any, place: str) -> tuple[Any, ...]:
    what = f"tag {quote(tag)} in 'only'"
    return tuple(shapes.scalar(item, what, at) for item, at in shapes.items(node, what, place) or [(None, place)])


def check_only(slot: Slot, spec: SlotSpec, lists: Mapping[str, list[Entry]]) -> str | None:
    """A note if no entry passes the slot's `only`. It is no error, since a device may replace the list."""
    entries = [entry for name in spec.types for entry in lists.get(name, ())] if spec.only else []
    if not entries or any(entry.fits(spec.only) for entry in entries):
        return None
    known = {str(word) for entry in entries for pair in entry.tags.items() for word in pair}
    strangers = [str(word) for tag, allowed in spec.only.items() for word in (tag, *allowed) if str(word) not in known]
    hint = suggest(strangers[0], sorted(known)) if strangers else ""
    return f"{slot.place}: no listed value passes the 'only' of slot {quote(slot.name)}. {hint or 'Check the tags.'}"
