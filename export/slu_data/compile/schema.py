"""From the author's material to the schema that the device runs by."""

from collections import Counter, defaultdict
from dataclasses import replace
from statistics import mean

from slu_data.compile.automaton import automaton
from slu_data.compile.drafts import Draft, Value, to_sample, values
from slu_data.compile.first_sentences import first_sentences
from slu_data.compile.language import for_device, is_english, kinds
from slu_data.compile.material import Material, Sentences
from slu_sdk.model import context
from slu_sdk.model.tags import Span
from slu_sdk.schema import Profile, Schema, SlotSpec, Variant
from slu_sdk.text.cues import CueFinder, having, inside
from slu_sdk.text.table import Act, Cue
from slu_sdk.text.words import keys

# Which shipped list of names suits a slot, by the words of the slot's own name.
_KINDS = {
    "clauses": "message msg note text body announcement content memo reminder comment question sentence phrase",
    "names": "contact person recipient who sender friend user caller",
    "places": "place city location country destination origin town region",
    "rooms": "room area zone floor",
    "titles": "query song track artist album playlist movie film show station",
    "events": "title event meeting appointment subject task",
    "nouns": "item product thing food ingredient device object tool",
}
_SENTENCE_LIKE = 3.5  # words in a mean value
# The share of a variant's sentences above which it takes any sentence of that kind, and not only those like them.
_USUAL = {Act.QUESTION: 0.15, Act.REPORT: 0.3, Act.MUSING: 0.3, Act.NEGATED: 0.45}


def kind_of(slot: str) -> str | None:
    return next(
        (kind for word in reversed(keys(slot)) for kind, names in _KINDS.items() if word in names.split()), None
    )


def schema_of(material: Material, any_slots: bool = False) -> Schema:
    """`any_slots`: a corpus's intents rule out none of its slots, as in the papers."""
    schema = declared(material, any_slots)
    finder = CueFinder(schema)
    profiles = tuple(_profile(material, schema, finder, each) for each in material.sentences)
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
    names += [d[0].words for s in material.sentences for d in s.whole if isinstance(d[0], Value)]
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


def assumptions(material: Material) -> list[str]:
    """What the build guessed about text slots that do not say `dictated`. A line for the author, for each."""
    guesses: dict[tuple[str, bool], str] = {}
    for sentences in material.sentences:
        for name, spec in sentences.lesson.variant.slots.items():
            if spec.is_text and spec.dictated is None and not material.corpus:
                guesses.setdefault((name, _is_dictated(material, sentences, name)), sentences.lesson.place)
    kinds = {True: "whole sentences, such as a message", False: "short values, such as a name"}
    return [
        f"{place}: assuming that {name!r} holds {kinds[guess]}. If not, give it 'dictated: {str(not guess).lower()}'."
        for (name, guess), place in guesses.items()
    ]


def _is_dictated(material: Material, sentences: Sentences, name: str) -> bool:
    if (stated := sentences.lesson.variant.slots[name].dictated) is not None:
        return stated
    said = sentences.said[name]
    if len(said) == 1:  # one long date does not make dates dictated
        said = [words for others in material.sentences for words in others.said.get(name, ())]
    lengths = [float(len(words)) for words in said] or [_SENTENCE_LIKE]
    is_a_name = kind_of(name) or any(word in kind.names for word in keys(name) for kind in kinds())
    return kind_of(name) == "clauses" or (not is_a_name and mean(lengths) >= _SENTENCE_LIKE)


def _profile(material: Material, schema: Schema, finder: CueFinder, sentences: Sentences) -> Profile:
    specs, phrases = sentences.lesson.variant.slots, set[str]()
    amounts = {schema.slots.index(name) for name, spec in specs.items() if spec.is_amount}
    for words, spans in (_with_stars(draft, schema) for draft in sentences.surveyed):
        phrases |= finder.authors_phrases(words, spans, [span for span in spans if span.slot in amounts])
    if material.corpus:
        return Profile(phrases=frozenset(phrases), repeats=True)

    texts = {name for name, spec in specs.items() if spec.is_text}
    openers = (
        f"{draft[at - 1]} {value.slot}"
        for draft in sentences.surveyed
        for at, value in values(draft)
        if at and value.slot in texts and isinstance(draft[at - 1], str) and draft[at - 1] not in finder.small
    )
    timed = any(spec.is_time or "duration" in spec.types for spec in specs.values())
    return Profile(
        words=sentences.words,
        phrases=frozenset(phrases),
        dictated=frozenset(name for name in texts if _is_dictated(material, sentences, name)),
        targets=_targets(material, sentences),
        openers=frozenset(openers),
        # Without heads, nothing else would refuse "water the lawn for ten minutes if it is dry".
        conditional=material.is_question(sentences) or (timed and is_english(schema.language)),
        repeats=any(not values(draft) for draft in sentences.follow_ups),
        acts=_acts(material, schema, finder, sentences),
        wordings=first_sentences(material, sentences),
    )


def _targets(material: Material, sentences: Sentences) -> frozenset[str]:
    """What takes "the" is a thing that "it" can stand for: "the {room}", but not "a {size} latte"."""
    definite, occurs = Counter[str](), Counter[str]()
    for draft in sentences.surveyed:
        for at, value in values(draft):
            occurs[value.slot] += 1
            definite[value.slot] += bool(at) and draft[at - 1] in material.table["definite"]
    specs = sentences.lesson.variant.slots
    listed = [name for name, spec in specs.items() if spec.types[0] in material.assistant.lists]
    things = [name for name in listed if definite[name] > 0.15 * occurs[name] or kind_of(name) in ("rooms", "nouns")]
    return frozenset(things if material.table["definite"] else things or listed[:1])


def _acts(material: Material, schema: Schema, finder: CueFinder, sentences: Sentences) -> frozenset[str]:
    """The kinds that enough of a variant's sentences are, going by the word table."""
    counts = Counter[Act]()
    for words, spans in (_with_stars(draft, schema) for draft in sentences.whole):
        negated = any(not inside(phrase, spans) for phrase in having(finder.find(words), Cue.NEGATION, Cue.NO))
        counts[Act.NEGATED if negated else finder.opening(words, spans)[0]] += 1
    kinds = {kind for kind, share in _USUAL.items() if counts[kind] > share * len(sentences.whole)}
    if Act.QUESTION in kinds or material.is_question(sentences):
        kinds |= {Act.QUESTION, Act.REPORT}  # only its tone makes "the door is locked?" a question
    return frozenset(kind.value for kind in {Act.ORDER, *kinds})


def _with_stars(draft: Draft, schema: Schema) -> tuple[list[str], list[Span]]:
    """A sentence's words and spans, with a star for each slot that is not filled."""
    filled = [item if isinstance(item, str) or item.words else item._replace(words=("*",)) for item in draft]
    sample = to_sample(filled, 0, schema.slots)
    return sample.words, sample.spans or []


def _sharing(material: Material, any_slots: bool) -> list[Variant]:
    """A corpus shows only some of a rare intent's slots. Lend it those of any intent whose slots it mostly shares."""
    variants = [lesson.variant for lesson in material.lessons]
    shared = []
    for variant, sentences in zip(variants, material.sentences, strict=True):
        total, slots = sum(map(len, sentences.said.values())), dict(variant.slots)
        for other in variants:
            common = sum(len(said) for name, said in sentences.said.items() if name in other.slots)
            if any_slots or (total and common >= 0.8 * total):
                slots = dict(other.slots) | slots
        shared.append(replace(variant, slots=slots))
    return shared
