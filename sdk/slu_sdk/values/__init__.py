"""A slot's words to a value that a program can act on. What does not parse whole is never guessed at."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from slu_sdk.values.kinds import TYPES
from slu_sdk.values.outcomes import Period, Schedule, Unresolved
from slu_sdk.values.request import Before, Request

if TYPE_CHECKING:
    from slu_sdk.schema import SlotSpec

__all__ = [
    "TYPES",
    "Period",
    "Schedule",
    "Unresolved",
    "digits",
    "from_json",
    "joined",
    "kind_of",
    "resolve",
    "supported",
    "to_json",
    "within",
]

_LONGEST = 200  # characters; a full date and time, spelled out, takes about 110
_NEXT_TURN = "; "  # between the turns in the text that `joined` makes
_KINDS = {row.encoding.python: kind for kind, row in TYPES.items() if row.encoding}
_CHOICE = re.compile(r"(?:the )?(?:(first|1st|former)|second|2nd|latter)(?: one)?\W*", re.IGNORECASE)


@lru_cache(maxsize=32)
def supported(language: str) -> frozenset[str]:
    """The built-in types that a language has. Every language has those that can be written in digits."""
    from slu_sdk.values.languages import lookup

    tongue = lookup(language)
    has = {"digits": True, "words": tongue.spelled, "english": tongue.code == "en"}
    return frozenset(kind for kind, row in TYPES.items() if has[row.needs])


def resolve(
    kind: str,
    text: str,
    spec: "SlotSpec",
    *,
    language: str,
    now: datetime,
    earlier: datetime | None = None,
    later: str | None = None,
    sentence: str = "",
    before: Before | None = None,
) -> Any:
    """The value of a slot's text, or `Unresolved`.

    `earlier` is the time before this one in the same command, and `later` is the text of the time after it.
    `sentence` is the whole command, which may tell the half of the day. `before` is the slot that this text revises
    ("make it ten") or completes ("in the morning"). A naive `now` stands for the host's zone, with its rules.
    """
    if kind == "text":
        return text
    if len(text) > _LONGEST or kind not in supported(language):
        raise Unresolved("unclear")
    later = later if later and len(later) <= _LONGEST else None
    request = Request(spec, language, now, earlier, later, sentence)
    if before and before.resolved:
        request = request._replace(old=before.value, old_text=before.text)
    elif before and len(before.text) <= _LONGEST:
        request = request._replace(unsettled=tuple(before.text.split(_NEXT_TURN)))
        text = _chosen(kind, text, request)
    try:
        return _reader(kind)(text, request)
    except Unresolved as why:
        why.unit = next(iter(TYPES[kind].units or ()), "")
        raise


def joined(before: Before | None, text: str) -> str:
    """The text to keep for a slot that is still unresolved, so that the next answer completes all that was said."""
    old, kept = before.value if before else None, ""
    if before and not before.resolved:
        kept = before.text
    elif isinstance(old, Schedule):  # after "Fridays at 7 am", "make it two" and "pm" are still about Fridays
        kept = old.rule or f"{old.start:%Y-%m-%d}"
    elif isinstance(old, datetime):
        kept = f"{old:%Y-%m-%d}"
    return f"{kept}{_NEXT_TURN}{text}" if kept else text


def _chosen(kind: str, answer: str, request: Request) -> str:
    """After "In the morning or the evening?", "the first" is the morning and no day of the month."""
    if choice := _CHOICE.fullmatch(answer):
        *older, last = request.unsettled
        try:
            _reader(kind)(last, request._replace(unsettled=tuple(older)))
        except Unresolved as why:
            return why.choices[0 if choice[1] else -1] if why.choices else answer
    return answer


@cache
def _reader(kind: str) -> Callable[[str, Request], Any]:
    module, function = TYPES[kind].reader.split(".")
    reader: Callable[[str, Request], Any] = getattr(import_module(f"{__name__}.{module}"), function)
    return reader


def digits(keys: Sequence[str], language: str) -> list[tuple[str, int, int]]:
    """Word keys with spelled whole numbers turned into digits, each with the range of the words that it stands for."""
    import slu_sdk.values.numerals as numerals  # on first use; this form of import is the quickest to repeat

    return numerals.digits(keys, language)


def within(kind: str, value: Any, spec: "SlotSpec") -> bool:
    """Whether a value that was not resolved just now, such as a saved one, keeps to the slot's limits."""
    if not TYPES[kind].has_limits:
        return True
    number = to_json(value)
    if not isinstance(number, int | float):
        return False
    return (spec.min is None or number >= spec.min) and (spec.max is None or number <= spec.max)


def kind_of(value: Any) -> str | None:
    """The type that `from_json` needs to give this value back. None if JSON holds it as it is."""
    return next((kind for python, kind in _KINDS.items() if isinstance(value, python)), None)


def to_json(value: Any) -> Any:
    encoding = TYPES[kind_of(value) or "text"].encoding
    return encoding.to_json(value) if encoding else value


def from_json(kind: str, data: Any) -> Any:
    encoding = TYPES[kind].encoding if kind in TYPES else None
    return encoding.from_json(data) if encoding else data
