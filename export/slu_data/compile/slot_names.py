"""What a slot's name and examples suggest that it holds."""

from statistics import mean

from slu_data.compile.language import kinds
from slu_data.compile.material import Material, Sentences
from slu_sdk.text.words import keys

# Which of the lists that every language ships suits a slot, by the words of the slot's own name. `kinds()` is a finer
# division, which only English has.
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


def kind_of(slot: str) -> str | None:
    """The shipped list for the last word of the name that has one."""
    for word in reversed(keys(slot)):
        for kind, names in _KINDS.items():
            if word in names.split():
                return kind
    return None


def is_dictated(material: Material, sentences: Sentences, name: str) -> bool:
    if (stated := sentences.lesson.variant.slots[name].dictated) is not None:
        return stated
    said = sentences.said[name]
    if kind := kind_of(name):
        return kind == "clauses"
    if any(word in its.names for word in keys(name) for its in kinds()):
        return False
    if len(said) == 1:  # one long date does not make dates dictated
        said = [words for others in material.sentences for words in others.said.get(name, ())]
    return not said or mean(map(len, said)) >= _SENTENCE_LIKE


def assumptions(material: Material) -> list[str]:
    """What the build guessed about text slots that do not say `dictated`. A line for the author, for each."""
    guesses: dict[tuple[str, bool], str] = {}
    for sentences in material.sentences:
        for name, spec in sentences.lesson.variant.slots.items():
            if spec.is_text and spec.dictated is None and not material.corpus:
                guesses.setdefault((name, is_dictated(material, sentences, name)), sentences.lesson.place)
    holds = {True: "whole sentences, such as a message", False: "short values, such as a name"}
    return [
        f"{place}: assuming that {name!r} holds {holds[guess]}. If not, give it 'dictated: {str(not guess).lower()}'."
        for (name, guess), place in guesses.items()
    ]
