"""What a parse returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from slu_sdk.lazy import lazy
from slu_sdk.schema import Variant
from slu_sdk.values import to_json

if TYPE_CHECKING:
    from slu_sdk.understand.command import Filler

Status = Literal["ready", "partial", "missing", "unresolved", "confirm", "several", "cancelled", "refused", "unknown"]


@dataclass(frozen=True, slots=True)
class Slot:
    """One value, and the words that gave it."""

    name: str
    text: str
    value: Any  # the spoken words, if not resolved
    start: int | None  # characters of the text; None if carried
    end: int | None
    confidence: float
    resolved: bool
    carried: bool = False
    group: int | None = None  # if the slot is in one of its intent's `groups`: which of those said, from 0

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | {"value": to_json(self.value)}


class Result:
    """One utterance, understood. An application needs only `commands` and `prompt`."""

    def __init__(
        self,
        text: str,
        status: Status,
        variant: Variant | None = None,
        confidence: float = 0.0,
        ranking: Callable[[], list[tuple[str, float]]] = list,
        slots: Callable[[], Sequence["Slot | Filler"]] = list,
        asking: str | None = None,
        prompt: str | None = None,
        parts: Sequence["Result"] = (),
        reason: str | None = None,
        complete: bool = False,
        evidence: Callable[[], list[tuple[str, str]]] = list,
    ) -> None:
        self.text, self.status, self.confidence = text, status, confidence
        self.intent = variant.intent if variant else None
        self.asking, self.prompt, self.parts = asking, prompt, list(parts)
        self.reason = reason  # why it is not ready, as a short code
        self.complete = complete  # of a partial result: the words so far are a whole command, and more are unlikely
        self._variant, self._ranking, self._find_slots = variant, ranking, slots
        self._evidence = evidence

    @property
    def ready(self) -> bool:
        """Safe to act on."""
        return self.status == "ready"

    @property
    def variant(self) -> Variant | None:
        """For tools: the variant of the intent, as the model declares it."""
        return self._variant

    @property
    def commands(self) -> list["Result"]:
        """What to run now: this result if it is ready, its parts if all of them are, else nothing."""
        if self.ready:
            return [self]
        return list(self.parts) if all(part.ready for part in self.parts) else []

    @lazy
    def ranking(self) -> list[tuple[str, float]]:
        """The best few intents, each with its probability."""
        return self._ranking()

    @lazy
    def evidence(self) -> list[tuple[str, str]]:
        """For people who look into a result: each finding, and its words. The wording may change."""
        return self._evidence()

    @lazy
    def slots(self) -> list[Slot]:
        """In spoken order, after any that were carried."""
        return [slot if isinstance(slot, Slot) else slot.as_slot() for slot in self._slots]

    @lazy
    def _slots(self) -> Sequence["Slot | Filler"]:
        return self._find_slots()

    @lazy
    def values(self) -> dict[str, Any]:
        """Name to value, with fixed and carried ones. A repeatable slot is always a list."""
        if self._variant is None:
            return {}
        values: dict[str, Any] = {}
        for name, members in self._variant.groups.items():
            groups: dict[int, dict[str, Any]] = {}
            for member in members:  # a mapping's keys are in the declared order, however it was said
                for slot in (slot for slot in self._slots if slot.name == member):
                    groups.setdefault(slot.group or 0, {})[member] = slot.value
            if groups:
                values[name] = [groups[number] for number in sorted(groups)]
        for slot in self._slots:
            if slot.group is not None:
                continue
            if self._variant.slots[slot.name].repeat:
                values.setdefault(slot.name, []).append(slot.value)
            elif slot.name in values and not slot.resolved:  # given twice: show all that was said
                values[slot.name] = f"{values[slot.name]}, {slot.value}"
            else:
                values[slot.name] = slot.value
        # Copied, so that a program which edits a list among them cannot change the model.
        fixed = {name: list(value) if isinstance(value, list) else value for name, value in self._variant.fixed.items()}
        return fixed | values

    def to_dict(self) -> dict[str, Any]:
        """All but `commands` and `evidence`, as plain JSON."""
        return {
            "text": self.text,
            "status": self.status,
            "ready": self.ready,
            "reason": self.reason,
            "complete": self.complete,
            "intent": self.intent,
            "confidence": self.confidence,
            "ranking": [list(pair) for pair in self.ranking],
            "slots": [slot.to_dict() for slot in self.slots],
            "values": plain(self.values),
            "asking": self.asking,
            "prompt": self.prompt,
            "parts": [part.to_dict() for part in self.parts],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.to_dict() == other.to_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles and copies with the lazy parts worked out, so that the model stays behind."""
        return Result, (
            self.text,
            self.status,
            self._variant,
            self.confidence,
            self.ranking.copy,
            self.slots.copy,
            self.asking,
            self.prompt,
            self.parts,
            self.reason,
            self.complete,
            self.evidence.copy,
        )

    def __repr__(self) -> str:
        body = f"parts={self.parts}" if self.parts else f"intent={self.intent!r}, values={self.values}"
        return f"Result(status={self.status!r}, {body})"


def plain(value: Any) -> Any:
    """A result's values as plain JSON."""
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else to_json(value)
