"""From the author's material to the schema that the device runs by."""

from collections import defaultdict
from dataclasses import replace

from slu_data.compile.automaton import automaton
from slu_data.compile.drafts import Draft, Value
from slu_data.compile.language import for_device
from slu_data.compile.material import Material
from slu_data.compile.profile import profile_of
from slu_sdk.model import context
from slu_sdk.schema import Schema, SlotSpec, Variant
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.words import keys

_MOSTLY = 0.8  # of an intent's spans


def schema_of(material: Material, any_slots: bool = False) -> Schema:
    """`any_slots`: a corpus's intents rule out none of its slots, as in the papers."""
    schema = declared(material, any_slots)
    finder = CueFinder(schema)
    profiles = tuple(profile_of(material, schema, finder, each) for each in material.sentences)
    return replace(schema, profiles=profiles, templates=automaton(material, schema))


def declared(material: Material, any_slots: bool = False) -> Schema:
    """The schema without its slow parts, the profiles and the templates."""
    assistant = material.assistant
    variants = _sharing(material, any_slots) if material.corpus else [lesson.variant for lesson in material.lessons]
    actions = {action for dialog in assistant.dialogs for turn in dialog for action in turn.actions}
    actions |= {context.asking(name) for v in variants for name, spec in v.slots.items() if _may_be_asked(spec)}
    lists = {name: tuple(entries) for name, entries in assistant.lists.items()}
    # A filler that opens a name ("Hey Jude", "OK Room") cannot be cut off before the network sees it.
    names = [keys(name) for entries in lists.values() for entry in entries for name in entry.names]
    firsts = (draft[0] for sentences in material.sentences for draft in sentences.whole)
    names += [first.words for first in firsts if isinstance(first, Value)]
    openers = {words[0] for words in names if words}
    fillers = [filler for filler in material.table["fillers"] if filler not in openers]
    table = for_device(material.table | {"fillers": fillers})
    return Schema(
        assistant.language, tuple(variants), (), lists, tuple(sorted(actions)), tuple(assistant.wake_words), table
    )


def shared_sentences(material: Material, schema: Schema) -> dict[tuple[object, ...], list[int]]:
    """Wordings that variants with different meanings have in common, by `shape`."""
    owners: dict[tuple[object, ...], dict[int, int]] = defaultdict(dict)
    for number, sentences in enumerate(material.sentences):
        for draft in sentences.whole:
            owners[shape(draft, schema.variants[number])].setdefault(schema.meanings[number], number)
    return {wording: list(numbers.values()) for wording, numbers in owners.items() if len(numbers) > 1}


def shape(draft: Draft, variant: Variant) -> tuple[object, ...]:
    """A sentence with each slot as what it can hold. Free text stands for itself: it may be what tells two apart."""

    def holds(value: Value) -> object:
        spec = variant.slots[value.slot]
        return value.words if spec.is_text else (value.type or spec.types, repr(spec.only))

    return tuple(item if isinstance(item, str) else holds(item) for item in draft)


def _may_be_asked(spec: SlotSpec) -> bool:
    return spec.required or not spec.is_text


def _sharing(material: Material, any_slots: bool) -> list[Variant]:
    """A corpus shows only some of a rare intent's slots. Lend it those of any intent whose slots it mostly shares."""
    variants = [lesson.variant for lesson in material.lessons]
    shared = []
    for variant, sentences in zip(variants, material.sentences, strict=True):
        total, slots = sum(map(len, sentences.said.values())), dict(variant.slots)
        for other in variants:
            common = sum(len(said) for name, said in sentences.said.items() if name in other.slots)
            if any_slots or (total and common >= _MOSTLY * total):
                slots = dict(other.slots) | slots
        shared.append(replace(variant, slots=slots))
    return shared
