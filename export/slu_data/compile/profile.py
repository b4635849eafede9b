"""A variant's profile: what its sentences show about how it is said, for the device's guards."""

from collections import Counter

from slu_data.compile.drafts import Draft, to_sample, values
from slu_data.compile.first_sentences import first_sentences
from slu_data.compile.language import is_english
from slu_data.compile.material import QUESTIONS, Material, Sentences
from slu_data.compile.slot_names import is_dictated, kind_of
from slu_sdk.model.tags import Span
from slu_sdk.schema import Profile, Schema
from slu_sdk.text.cues import CueFinder, having, inside
from slu_sdk.text.table import Act, Cue

# The share of a variant's sentences above which it takes any sentence of that kind, and not only those like them.
_USUAL = {Act.QUESTION: QUESTIONS, Act.REPORT: 0.3, Act.MUSING: 0.3, Act.NEGATED: 0.45}
_DEFINITE = 0.15  # the share of a slot's uses that follow "the", above which it is a target


def profile_of(material: Material, schema: Schema, finder: CueFinder, sentences: Sentences) -> Profile:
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
    marked = (value for draft in sentences.surveyed for _, value in values(draft) if value.slot in texts)
    small = (f"{slot} {words[0]}" for slot, words, *_ in marked if len(words) == 1 and words[0] in finder.small)
    timed = any(spec.is_time or "duration" in spec.types for spec in specs.values())
    return Profile(
        words=sentences.words,
        phrases=frozenset(phrases),
        dictated=frozenset(name for name in texts if is_dictated(material, sentences, name)),
        targets=_targets(material, sentences),
        openers=frozenset(openers),
        small_values=frozenset(small),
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
    takes_the = {name for name in listed if definite[name] > _DEFINITE * occurs[name]}
    things = [name for name in listed if name in takes_the or kind_of(name) in ("rooms", "nouns")]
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
