"""What no training can put right in a source that reads well. Each line names its place."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from slu_data.assistant import Assistant, Example
from slu_data.compile.drafts import Draft, spoken
from slu_data.compile.material import Material
from slu_data.compile.schema import declared, shape, shared_sentences
from slu_data.reading import quote
from slu_sdk import values
from slu_sdk.schema import SlotSpec, Variant
from slu_sdk.text.names import Names
from slu_sdk.text.words import keys
from slu_sdk.understand.quantities import SOME_DAY

_NAMED = 20  # mistakes of one kind that are worth a line each
_EACH_PAIR = 3  # shared sentences that are named for the same intents


def find(material: Material) -> Iterator[str]:
    for lines in (_shared(material), _also_out_of_scope(material), _valueless(material)):
        yield from islice(lines, _NAMED)


class Marks:
    """Whether the words that an example marks can ever be a value of their slot."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._names = cache(lambda name: Names(assistant.lists[name], assistant.language))

    def faults(self, example: Example, variant: Variant) -> Iterator[str]:
        for span in example.spans:
            text, spec = example.text[span.start : span.end], variant.slots[span.name]
            reasons = [self._why_not(kind, text, spec) for kind in spec.types]
            if all(reasons):
                yield f"{quote(text)} gives slot {quote(span.name)} no value. {reasons[0]}"

    def _why_not(self, kind: str, text: str, spec: SlotSpec) -> str | None:
        if kind in self._assistant.lists:
            # An empty list is one that the device fills.
            if self._assistant.lists[kind] and not self._names(kind).candidates(keys(text), spec.only, lambda _: True):
                return f"Add it to the list {quote(kind)}{', with the tags that the slot asks for' * bool(spec.only)}."
        elif kind != "text":
            try:
                values.resolve(kind, text, spec, language=self._assistant.language, now=SOME_DAY)
            except values.Unresolved as why:
                if why.reason == "unclear":
                    return f"Mark only the words of the {kind}."
                if why.reason in ("too_low", "too_high"):  # with another reason, the clock or an answer may give one
                    return str(why)
        return None


def _valueless(material: Material) -> Iterator[str]:
    marks = Marks(material.assistant)
    for lesson in material.lessons:
        for example in lesson.examples:
            yield from (f"{example.place}: {fault}" for fault in marks.faults(example, lesson.variant))


def _shared(material: Material) -> Iterator[str]:
    if material.corpus:  # its labels disagree now and then, and training takes each as it stands
        return
    schema = declared(material)
    told = Counter[tuple[int, ...]]()
    for wording, numbers in shared_sentences(material, schema).items():
        told[tuple(numbers)] += 1
        if told[tuple(numbers)] <= _EACH_PAIR:
            lessons = [material.lessons[number] for number in numbers]
            drafts = material.sentences[numbers[0]].whole
            draft = next(each for each in drafts if shape(each, schema.variants[numbers[0]]) == wording)
            names = " and ".join(f"{lesson.variant.intent} ({lesson.place})" for lesson in lessons)
            yield f'{names} share the sentence "{_shown(draft)}". It will be refused as ambiguous.'


def _also_out_of_scope(material: Material) -> Iterator[str]:
    outside = {keys(text): text for text in material.assistant.out_of_scope}
    for sentences in material.sentences if outside else ():
        filled = (draft for draft in sentences.whole if all(isinstance(item, str) or item.words for item in draft))
        for draft in filled:
            if text := outside.pop(tuple(spoken(draft)), None):
                name, place = sentences.lesson.variant.intent, sentences.lesson.place
                yield f"{place}: {name} has the sentence {quote(text)}, and so has out_of_scope. Remove one."


def _shown(draft: Draft) -> str:
    return " ".join(item if isinstance(item, str) else " ".join(item.words) or f"{{{item.slot}}}" for item in draft)
