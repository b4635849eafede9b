"""What a clause comes to: a command as far as it is known, or a refusal."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from slu_sdk.result import Slot, Status
from slu_sdk.schema import Schema, Variant
from slu_sdk.understand.clause import Clause


class Reason(StrEnum):
    """Why words gave no command. docs/guards.md has an example of each."""

    NO_SPEECH = "no_speech"
    TOO_LONG = "too_long"
    UNSURE = "unsure"
    NO_CONTEXT = "no_context"
    CANCELLED = "cancelled"
    NEGATED = "negated"
    EXCEPTION = "exception"
    LATER = "later"
    QUESTION = "question"
    REPORT = "report"
    MUSING = "musing"
    UNEXPLAINED = "unexplained"
    UNFINISHED = "unfinished"
    RULED_OUT = "ruled_out"

    @property
    def status(self) -> Status:
        if self is Reason.CANCELLED:
            return "cancelled"
        return "refused" if self in (Reason.NEGATED, Reason.EXCEPTION, Reason.LATER) else "unknown"


class Doubt(StrEnum):
    """Why a command is asked about, rather than run."""

    UNSURE = "unsure"
    MISHEARD = "misheard"
    CHOICE = "choice"


class Refusal(NamedTuple):
    reason: Reason
    clause: Clause | None = None


class Filler(NamedTuple):
    """What fills a slot: a `Slot` whose confidence is not yet worked out, since few programs ask for it."""

    name: str
    text: str
    value: Any
    start: int | None
    end: int | None
    certainty: Callable[[], float]
    resolved: bool = False
    carried: bool = False
    group: int | None = None
    meant: str = ""  # if it is still unresolved after an answer: the words of all its turns

    def as_slot(self) -> Slot:
        name, text, value, start, end, certainty, resolved, carried, group, _ = self
        return Slot(name, text, value, start, end, certainty(), resolved, carried, group)

    def as_unresolved(self) -> "Filler":
        return self._replace(value=self.text, resolved=False)

    def as_carried(self) -> "Filler":
        return self._replace(start=None, end=None, carried=True)


class Problem(NamedTuple):
    """Why a slot has no value."""

    reason: str
    sentence: str  # only ever spoken: decisions go by the reason


class Command(NamedTuple):
    variant: int
    confidence: float
    slots: Sequence[Filler] = ()
    problems: Mapping[str, Problem] = MappingProxyType({})  # by slot
    wanted: str | None = None  # an optional slot that is needed after all, since a pronoun stood for it
    confirmed: bool = False
    follows: bool = False  # it goes on from the command before
    sentence: str = ""  # its words, after those of the turns that it goes on from
    doubt: Doubt | None = None
    rival: "Command | None" = None  # the other of a choice
    clause: Clause | None = None

    def as_carried(self) -> "Command":
        """The same command in a later turn."""
        return self._replace(slots=[slot.as_carried() for slot in self.slots])


Outcome = Command | Refusal


class Turn(NamedTuple):
    """What a clause is understood against."""

    text: str
    now: datetime
    before: Command | None = None
    prompted: bool = False  # the system has just spoken, so a bare answer has a meaning with no command before it
    correcting: bool = False  # the clause puts `before` right
    joined: bool = False  # `before` was said in this same utterance
    distracted: bool = False  # "it" cannot point at `before`, as after a turn that was not understood
    intents: frozenset[str] | None = None  # the only ones that may be returned

    def allows(self, intent: str) -> bool:
        return self.intents is None or intent in self.intents


def status(schema: Schema, command: Command) -> tuple[Status, str | None]:
    """The status, and the slot to ask for."""
    for slot in command.slots:
        if not slot.resolved:
            return "unresolved", slot.name
    if command.doubt:
        return "confirm", None
    variant, said = schema.variants[command.variant], {slot.name for slot in command.slots}
    for name, spec in variant.slots.items():
        needed = spec.required or name == command.wanted
        if needed and (name not in said or (variant.groups and group_lacking(variant, command, name) is not None)):
            return "missing", name
    if variant.one_of and said.isdisjoint(variant.one_of):
        return "missing", next((name for name in variant.one_of if variant.slots[name].ask), variant.one_of[0])
    return "confirm" if variant.confirm and not command.confirmed else "ready", None


def group_lacking(variant: Variant, command: Command, name: str) -> int | None:
    """The first group that was said without a value for this slot."""
    members = next((members for members in variant.groups.values() if name in members), ())
    said = {slot.group for slot in command.slots if slot.name in members and slot.group is not None}
    return min(said - {slot.group for slot in command.slots if slot.name == name and slot.resolved}, default=None)


def is_unknown(outcome: Outcome) -> bool:
    """Not understood at all, rather than understood and refused."""
    return isinstance(outcome, Refusal) and outcome.reason.status == "unknown"
