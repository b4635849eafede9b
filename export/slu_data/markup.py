"""Rasa's mark-up for examples: `[x](slot)`, `[x](slot:value)` and `[x]{"entity": "slot", "value": "v"}`.

A backslash makes the square bracket or backslash after it literal.
"""

import json
import re
from typing import Any, NamedTuple

from slu_data.assistant import Annotation, Example
from slu_data.reading import quote
from slu_sdk.errors import SourceError

_LITERAL = re.compile(r"(?:\\[\[\]\\]|[^\[\]])*+")
_LABEL = re.compile(r"\(([^:()]+)(?::([^)]+))?\)")
_JSON = json.JSONDecoder()


class Mark(NamedTuple):
    span: Annotation  # named after the entity, or `entity_role` if the mark has a role
    entity: str
    value: Any  # what the marked words stand for, or None


def parse(text: str, intent: str | None, place: str = "") -> Example:
    return parse_marks(text, intent, place)[0]


def parse_marks(text: str, intent: str | None, place: str = "") -> tuple[Example, list[Mark]]:
    """The example, and what its mark-up says about each span."""
    plain, at = _literal(text, 0)
    marks = []
    while at < len(text):
        spoken, end = _literal(text, at + 1)
        if text[at] != "[" or text[end : end + 1] != "]":
            raise _error(place, text, "has unbalanced square brackets")
        try:
            label, at = _label(text, end + 1)
        except (ValueError, RecursionError):
            fault = "has curly quotes" if re.match(r"\{[^{}]*?[“”„]", text[end + 1 :]) else "names no slot"
            raise _error(place, text, f"{fault} right after {quote(f'[{spoken}]')}") from None
        if not spoken.strip():
            raise _error(place, text, "marks no words")
        entity = label["entity"].strip()
        name = f"{entity}_{label['role']}" if label.get("role") else entity
        marks.append(Mark(span_after(plain, spoken, name), entity, label.get("value")))
        after, at = _literal(text, at)
        plain += spoken + after
    return Example(plain, intent, tuple(mark.span for mark in marks), place=place), marks


def span_after(text: str, spoken: str, name: str) -> Annotation:
    """Of words that will be appended to the text, without the spaces at their edges."""
    return Annotation(name, len(text) + len(spoken) - len(spoken.lstrip()), len(text) + len(spoken.rstrip()))


def write(example: Example) -> str:
    """The mark-up that `parse` reads back. It cannot hold overlapping spans, so the earlier one is kept."""
    parts, at = [], 0
    for span in sorted(example.spans, key=lambda span: span.start):
        if span.start >= at:
            label = json.dumps({"entity": span.name}) if re.search("[:()]", span.name) else f"({span.name})"
            parts += [escape(example.text[at : span.start]), f"[{escape(example.text[span.start : span.end])}]{label}"]
            at = span.end
    return "".join(parts) + escape(example.text[at:])


def escape(text: str) -> str:
    return re.sub(r"[\[\]\\]", r"\\\g<0>", text)


def _literal(text: str, at: int) -> tuple[str, int]:
    match = _LITERAL.match(text, at)
    assert match  # it matches the empty text too
    return re.sub(r"\\([\[\]\\])", r"\1", match[0]) if "\\" in match[0] else match[0], match.end()


def _label(text: str, at: int) -> tuple[dict[str, Any], int]:
    label: Any
    if match := _LABEL.match(text, at):
        label, end = {"entity": match[1], "value": match[2] and match[2].strip()}, match.end()
    else:
        label, end = _JSON.raw_decode(text, at)
    if isinstance(label, list) and label:  # Rasa allows several labels; a word here has one slot
        label = label[0]
    if not isinstance(label, dict) or not isinstance(label.get("entity"), str) or not label["entity"].strip():
        raise ValueError(label)
    return label, end


def _error(place: str, text: str, fault: str) -> SourceError:
    return SourceError(
        f"{place}: the example {quote(text)} {fault}. Write [words](slot), or \\[ and \\] for literal brackets; "
        "templates go under 'sentences'."
    )
