"""What an assistant declares, as far as the device needs to know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import UnionType
from typing import Any, NamedTuple

from slu_sdk.lazy import lazy
from slu_sdk.text.table import WordTable
from slu_sdk.text.words import Word, split, split_at_signs, without_signs
from slu_sdk.values import TYPES

TIMES = frozenset(kind for kind, row in TYPES.items() if row.is_time)
_STORED_AS = {"profiles": "habits", "templates": "written"}  # their keys in a bundle
_Types = dict[str, tuple[str, ...]]  # of each slot


class Entry(NamedTuple):
    """One value of a list."""

    value: Any  # what the program gets: text, a number or a truth value
    synonyms: tuple[str, ...] = ()
    tags: Mapping[str, Any] = {}
    spoken: bool = True  # false for a code such as `light.desk`, which only the synonyms name

    @property
    def names(self) -> tuple[str, ...]:
        return (str(self.value), *self.synonyms) if self.spoken else self.synonyms

    def fits(self, only: Mapping[str, tuple[Any, ...]]) -> bool:
        return all(self.tags.get(tag) in allowed for tag, allowed in only.items())


@dataclass(frozen=True)
class SlotSpec:
    """What one slot of one variant takes."""

    types: tuple[str, ...] = ("text",)  # names of lists or of built-in types; the first that resolves wins
    required: bool = False  # also true when `ask` is given
    ask: str | None = None
    min: float | None = None
    max: float | None = None
    unit: str | None = None
    repeat: bool = False
    carry: bool = True
    only: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # a list entry's tag, and its allowed values
    prefer: str | None = None  # "morning", "evening" or "next": what an hour means when the sentence does not tell
    dictated: bool | None = None  # holds whole sentences, such as a message; None leaves it to the build

    @lazy
    def is_text(self) -> bool:
        """Free text and nothing else, so any words are a value."""
        return self.types == ("text",)

    @lazy
    def is_number(self) -> bool:
        """A plain number and nothing else, such as a count."""
        return self.types == ("number",)

    @lazy
    def is_listed(self) -> bool:
        """It takes a name from a list, whatever else it takes."""
        return any(kind not in TYPES for kind in self.types)

    @lazy
    def is_amount(self) -> bool:
        return any(TYPES[kind].is_amount for kind in self.types if kind in TYPES)

    @lazy
    def is_time(self) -> bool:
        return not TIMES.isdisjoint(self.types)


@dataclass(frozen=True)
class Variant:
    """One class of the network: an intent, or one of its variants with all that it inherits filled in."""

    intent: str
    slots: Mapping[str, SlotSpec] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)
    confirm: str | None = None
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # slots whose values stay together
    one_of: tuple[str, ...] = ()  # slots of which at least one is required


@dataclass(frozen=True)
class Profile:
    """What the build saw in one variant's sentences. The rules on the device defer to it."""

    words: frozenset[str] = frozenset()  # written outside slots; empty for a corpus, whose spans are left as tagged
    phrases: frozenset[str] = frozenset()  # guard words that the author wrote, each with its neighbour
    dictated: frozenset[str] = frozenset()  # text slots that hold whole sentences, such as a message
    targets: frozenset[str] = frozenset()  # list slots that a pronoun can stand for
    openers: frozenset[str] = frozenset()  # "called title": a word, and the text slot that the author put after it
    small_values: frozenset[str] = frozenset()  # "owner my": a text slot, and a small word that was all of its value
    conditional: bool = True  # an "if" or a "when" may be part of it, rather than a reason not to act now
    repeats: bool = False  # a follow-up that names no slot ("again") means something
    acts: frozenset[str] = frozenset()  # the speech acts that its sentences are, such as "order" or "question"
    wordings: frozenset[str] = frozenset()  # its first sentence for each set of slots: "turn on the {room} lights"
    spare: bool = False  # it only tells, or its examples have values that no slot marks: such words may be left over

    @property
    def is_authored(self) -> bool:
        """An author chose these words. A corpus's rows are only samples of speech, and rule nothing out."""
        return bool(self.words)


class View(NamedTuple):
    """A list, narrowed by a slot's `only`. The network is told which words match each view."""

    name: str
    only: tuple[tuple[str, tuple[Any, ...]], ...]

    @classmethod
    def of(cls, name: str, spec: SlotSpec) -> "View":
        return cls(name, tuple(sorted(spec.only.items())))


@dataclass(frozen=True)
class Schema:
    """The network's classes are the variants in order, then "none of these"."""

    language: str
    variants: tuple[Variant, ...]
    profiles: tuple[Profile, ...]
    lists: Mapping[str, tuple[Entry, ...]]
    actions: tuple[str, ...]
    wake_words: tuple[str, ...]
    table: WordTable
    templates: tuple[str, ...] = ()  # the author's sentences, for `slu_sdk.understand.automaton`
    hidden: int = 0  # the width of a layer that the network hands to the next turn, if it does
    splits_at_signs: bool = False  # the network was trained on words that end at each vowel sign

    def split(self, text: str, start: int = 0) -> list[Word]:
        """The words as this network knows them."""
        return (split_at_signs if self.splits_at_signs else split)(text, start)

    def in_format_1(self) -> "Schema":
        """With the first release's word splitting, which its networks were trained on."""
        phrases = {cue: tuple(map(without_signs, its)) for cue, its in self.table.phrases.items()}
        table, wake_words = replace(self.table, phrases=phrases), tuple(map(without_signs, self.wake_words))
        return replace(self, table=table, wake_words=wake_words, splits_at_signs=True)

    @lazy
    def intents(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(variant.intent for variant in self.variants))

    @lazy
    def slots(self) -> tuple[str, ...]:
        return tuple(sorted({name for variant in self.variants for name in variant.slots}))

    @property
    def tags(self) -> int:
        """How many tags a word can have: outside any slot, and each slot's first word and its others."""
        return 1 + 2 * len(self.slots)

    @property
    def classes(self) -> int:
        return len(self.variants) + 1

    @property
    def none(self) -> int:
        """The class "none of these"."""
        return len(self.variants)

    @lazy
    def views(self) -> tuple[View, ...]:
        specs = (spec for variant in self.variants for spec in variant.slots.values())
        return tuple(dict.fromkeys(View.of(name, spec) for spec in specs for name in spec.types if name in self.lists))

    @lazy
    def meanings(self) -> tuple[int, ...]:
        """For each variant, the first one that asks a program for the same thing."""
        # For an intent, its fixed values and its `confirm`: each meaning so far, with the types of its slots.
        known: dict[str, dict[int, _Types]] = {}
        meanings = []
        for number, variant in enumerate(self.variants):
            alike = known.setdefault(repr((variant.intent, sorted(variant.fixed.items()), variant.confirm)), {})
            own = {name: spec.types for name, spec in variant.slots.items()}
            meaning = next((first for first, types in alike.items() if _agree(own, types)), number)
            alike[meaning] = own | alike.get(meaning, {})
            meanings.append(meaning)
        return tuple(meanings)

    def to_dict(self) -> dict[str, Any]:
        return {_STORED_AS.get(name, name): value for name, value in _plain(self).items()}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Schema":
        """Raises one of Python's own errors if the data is damaged, so that no later parse does."""
        schema = cls(
            data["language"],
            tuple(map(_variant, data["variants"])),
            tuple(map(_profile, data["habits"])),
            {name: tuple(map(_entry, entries)) for name, entries in data["lists"].items()},
            tuple(data["actions"]),
            tuple(data["wake_words"]),
            WordTable.from_dict(data["table"], data["language"]),
            tuple(data.get("written", ())),
            data.get("hidden", 0),
        )
        _check(schema)
        return schema


def _agree(one: _Types, other: _Types) -> bool:
    """The same words can be another value in another type: "down by ten" may take its ten from a list as -10."""
    return all(set(types).intersection(other.get(name, types)) for name, types in one.items())


def _spec(fields: Mapping[str, Any]) -> SlotSpec:
    only = {tag: tuple(allowed) for tag, allowed in fields["only"].items()}
    spec = SlotSpec(**{**fields, "types": tuple(fields["types"]), "only": only})
    _expect(int | float | None, spec.min, spec.max)
    _expect(str | None, spec.ask, spec.unit, spec.prefer)
    return spec


def _variant(fields: Mapping[str, Any]) -> Variant:
    slots = {name: _spec(each) for name, each in fields["slots"].items()}
    groups = {name: tuple(members) for name, members in fields.get("groups", {}).items()}
    variant = Variant(**{**fields, "slots": slots, "groups": groups, "one_of": tuple(fields.get("one_of", ()))})
    _expect(str, variant.intent, variant.confirm or "")
    _expect(dict, variant.fixed)
    return variant


def _entry(fields: str | Mapping[str, Any]) -> Entry:
    if isinstance(fields, str):
        return Entry(fields)
    _expect(str, *fields["synonyms"])
    return Entry(fields["value"], tuple(fields["synonyms"]), dict(fields["tags"]), fields["spoken"])


def _profile(fields: Mapping[str, Any]) -> Profile:
    """Each field is made the type of its default."""
    return Profile(**{name: type(getattr(Profile, name))(value) for name, value in fields.items()})


def _check(schema: Schema) -> None:
    _expect(str, schema.language, *schema.actions, *schema.wake_words)
    _expect(int, schema.hidden)
    for variant, profile in zip(schema.variants, schema.profiles, strict=True):
        _expect(str, *profile.wordings)
        grouped = (name for members in variant.groups.values() for name in members)
        if unknown := {*profile.targets, *profile.dictated, *variant.one_of, *grouped} - variant.slots.keys():
            raise ValueError(f"{variant.intent} has no slot {unknown.pop()!r}")
        for name, spec in variant.slots.items():
            if not spec.types or not all(kind in TYPES or kind in schema.lists for kind in spec.types):
                raise ValueError(f"the slot {name!r} has an unknown type")


def _expect(kind: type | UnionType, *values: Any) -> None:
    for value in values:
        if not isinstance(value, kind):
            raise TypeError(f"the schema holds {value!r} in the wrong place")


def _plain(value: Any) -> Any:
    if isinstance(value, Entry):  # a bare name is stored bare, which makes a long list quick to load
        return value.value if value == Entry(str(value.value)) else _plain(value._asdict())
    if isinstance(value, WordTable):
        return value.to_dict()
    if hasattr(value, "__dataclass_fields__"):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value
