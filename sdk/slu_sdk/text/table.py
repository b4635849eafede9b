"""A language's word table, as the device uses it. docs/languages.md says what each key holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from slu_sdk import locales
from slu_sdk.prompts import PROMPTS

SHIPPED = Path(__file__).parents[1] / "languages"


class Cue(StrEnum):
    """A kind of phrase that changes what a command means. Its value is its key in the table."""

    FILLER = "fillers"
    POLITE = "polite"
    HARMLESS = "harmless"
    NEGATION = "negations"
    EXCEPTION = "exceptions"
    CANCEL = "cancels"
    DISMISSAL = "dismissals"
    CORRECTION = "corrections"
    JOINER = "joiners"
    PRONOUN = "pronouns"
    DUMMY_PRONOUN = "dummy_pronouns"
    EVERYTHING = "everything"
    RELATIVE = "relative"
    BY = "by"
    CONDITION = "conditions"
    TIME = "times"
    RECURRING = "recurring"
    REMARK = "remarks"
    STALLING = "stalling"
    YES = "yes"
    NO = "no"
    WAKE = "wake"  # the assistant's own, so in no table


class Act(StrEnum):
    """What a speaker does with a sentence."""

    ORDER = "order"
    QUESTION = "question"
    REPORT = "report"
    MUSING = "musing"
    NEGATED = "negated"


class Role(StrEnum):
    """What a word outside the slots does."""

    WORDING = "wording"  # part of how the intent is said
    ASIDE = "aside"  # a reason or a complaint
    VALUE = "value"  # a name or a number
    WHEN = "when"  # a time, a recurrence or a condition
    EXCEPT = "except"
    ACTION = "action"  # asks for something that the intent does not do


# In the order of the graph's scores.
ACTS = tuple(Act)
ROLES = (Role.WORDING, Role.VALUE, Role.WHEN, Role.ASIDE, Role.EXCEPT)

_CUES: tuple[Cue, ...] = tuple(cue for cue in Cue if cue is not Cue.WAKE)
_OPENINGS: dict[str, Act] = {f"opens_{act}": act for act in Act if act is not Act.NEGATED}
_SETS = (
    *("articles", "prepositions", "particles", "absolute", "stating", "governing", "undoing", "invented"),
    *("former", "latter", "familiar"),
)


@dataclass(frozen=True)
class WordTable:
    phrases: Mapping[Cue, tuple[str, ...]]
    openings: Mapping[Act, tuple[str, ...]]
    prompts: Mapping[str, str]
    articles: frozenset[str]
    prepositions: frozenset[str]
    particles: frozenset[str]
    absolute: frozenset[str]  # before an amount, it makes it a level: "up to ten"
    stating: frozenset[str]  # after a thing, it makes a report: "the pump is on"
    governing: frozenset[str]  # a verb after one of these gives no order: "to put", "said turn"
    undoing: frozenset[str]  # "cancel", "turn off"
    invented: frozenset[str]  # what recognisers write for silence
    former: frozenset[str]  # picks the first of two choices
    latter: frozenset[str]
    familiar: frozenset[str]  # words that training puts around commands

    def prompt(self, code: str) -> str:
        return self.prompts.get(code, PROMPTS[code])

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], language: str) -> "WordTable":
        """A bundle that lacks a key, as the first release's do, also gets the phrases that ship now."""
        if not all(key in data for key in (*_CUES, *_OPENINGS, *_SETS)):
            own = shipped(language)
            # Not more fillers: the build left out those that open one of its names.
            both = {
                cue.value: dict.fromkeys([*data[cue], *own.get(cue, ())])
                for cue in _CUES
                if cue in data and cue is not Cue.FILLER
            }
            data = {**own, **data, **both, "prompts": own.get("prompts", {}) | data["prompts"]}

        def texts(key: str) -> tuple[str, ...]:
            if isinstance(given := data.get(key, ()), str) or not all(isinstance(text, str) for text in given):
                raise ValueError(f"the word table's {key!r} is no list of phrases")
            return tuple(given)

        phrases = {cue: texts(cue) for cue in _CUES}
        openings = {act: texts(key) for key, act in _OPENINGS.items()}
        prompts = {code: str(text) for code, text in data["prompts"].items()}
        return cls(phrases, openings, prompts, **{key: frozenset(texts(key)) for key in _SETS})

    def to_dict(self) -> dict[str, Any]:
        phrases = {cue.value: list(its) for cue, its in self.phrases.items()}
        openings = {key: list(self.openings[act]) for key, act in _OPENINGS.items()}
        sets = {key: sorted(getattr(self, key)) for key in _SETS}
        return phrases | openings | sets | {"prompts": dict(self.prompts)}


def shipped(language: str) -> dict[str, Any]:
    """The table that ships for a language; empty if none does."""
    import tomllib  # only builds and older bundles need it

    code = locales.split(language)[0]
    path = SHIPPED / f"{code}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if code.isalpha() and path.exists() else {}
