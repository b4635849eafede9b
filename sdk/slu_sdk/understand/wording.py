"""The questions that a result asks."""

import re

from slu_sdk import locales
from slu_sdk.schema import Schema
from slu_sdk.text.words import keys
from slu_sdk.understand.command import Command, Doubt, Filler
from slu_sdk.values.languages import lookup

_BLANK = re.compile(r"\{([^{}]+)\}")
_LAST_WORD = re.compile(r"(?<!\S)(\w+) $")
_VOWEL = re.compile(r"(?!eu|one\b|uni|us[aeu])[aeiou8]|hour|1[18]\b")  # by its sound
_NAME_PARTS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def asking_for(schema: Schema, command: Command, name: str) -> str:
    variant, problem = schema.variants[command.variant], command.problems.get(name)
    if problem and problem.sentence.endswith("?"):
        return problem.sentence
    names = variant.one_of if name in variant.one_of and not problem and not variant.slots[name].ask else (name,)
    which = schema.table.prompt("how_many" if _is_unit(schema, command, name) else "which")
    if len(names) > 1:
        return _choice(schema, ", ".join(names[:-1]).replace("_", " "), names[-1].replace("_", " "))
    question = _filled(schema, command, variant.slots[name].ask or which, slot=name.replace("_", " "))
    return f"{problem.sentence} {question}".strip() if problem else question


def confirming(schema: Schema, command: Command) -> str:
    variant = schema.variants[command.variant]
    if command.rival:
        return _choice(schema, *options(schema, command, command.rival))
    if command.doubt is Doubt.MISHEARD:
        return schema.table.prompt("misheard").replace("{text}", command.sentence)
    if command.doubt:
        return schema.table.prompt("likely").replace("{command}", _capital(sentence(schema, command)))
    fixed = {name: str(value) for name, value in variant.fixed.items()}
    return _filled(schema, command, variant.confirm or "", **fixed)


def options(schema: Schema, first: Command, second: Command) -> tuple[str, str]:
    """Words that tell two readings apart."""
    if first.variant != second.variant:
        return sentence(schema, first), sentence(schema, second)

    def own(command: Command, other: Command) -> str:
        slots = (slot for slot in command.slots if all(slot.name != each.name for each in other.slots))
        return " ".join(f"{slot.name.replace('_', ' ')} {slot.text}" for slot in slots)

    return own(first, second), own(second, first)


def sentence(schema: Schema, command: Command) -> str:
    """What would be done: the author's sentence that holds the most of its values, and then the others."""
    variant = schema.variants[command.variant]
    said = {slot.name for slot in command.slots if slot.group is None}
    blanks = {each: set(_BLANK.findall(each)) for each in sorted(schema.profiles[command.variant].wordings)}
    plain = " ".join([*_NAME_PARTS.split(variant.intent), *(f"{n} {v}" for n, v in variant.fixed.items())]).lower()
    wording = max(blanks, key=lambda each: (said >= blanks[each], len(blanks[each] & said)), default=plain)
    grouped = {name for members in variant.groups.values() for name in members}
    others = " ".join(s.text for s in command.slots if f"{{{s.name}}}" not in wording and s.name not in grouped)
    groups = (_shown(schema, command, name) for name in variant.groups)
    return ", ".join(filter(None, [_filled(schema, command, wording), others, *groups]))


def _choice(schema: Schema, first: str, second: str) -> str:
    parts = {"first": _capital(first), "second": second}
    return _BLANK.sub(lambda blank: parts.get(blank[1], ""), schema.table.prompt("choice"))


def _filled(schema: Schema, command: Command, question: str, /, **others: str) -> str:
    """Put what was said in place of each {name}, and fit the author's words before it to that."""
    text, *rest = _BLANK.split(question)
    for name, after in zip(rest[::2], rest[1::2], strict=True):
        value = _shown(schema, command, name) or others.get(name, "")
        if value:
            text = _leading_to(schema, text, value) + value + after
        else:
            spec = schema.variants[command.variant].slots.get(name)
            text = _closed_up(schema, text, after, is_time=bool(spec and spec.is_time)) + after
    return " ".join(text.split())


def _leading_to(schema: Schema, text: str, value: str) -> str:
    """Neither "for at seven" nor "a espresso"."""
    if not (found := _LAST_WORD.search(text)):
        return text
    table, word, opening = schema.table, found[1].lower(), value.split()[0].lower()
    is_doubled = opening == word or (opening in table.prepositions and word not in table.particles)
    if (word in table.articles and opening in table.articles) or (word in table.prepositions and is_doubled):
        return text[: found.start()]
    if word in ("a", "an") and locales.split(schema.language)[0] == "en":
        return f"{text[: found.start() + 1]}{'n' if _VOWEL.match(opening) else ''} "
    return text


def _closed_up(schema: Schema, text: str, after: str, is_time: bool) -> str:
    """Without the "for the" of a value that was not said. In "the {field} gate", they lead on to the gate."""
    table, following = schema.table, re.match(r"\s*(\w*)", after)
    if following and following[1] and following[1].lower() not in table.prepositions:
        return _leading_to(schema, text, after)
    for small in table.articles, table.prepositions if is_time else table.prepositions - table.particles:
        if (found := _LAST_WORD.search(text)) and found[1].lower() in small:
            text = text[: found.start()]
    return text.rstrip()


def _shown(schema: Schema, command: Command, name: str) -> str:
    """The words of a slot, or of a group's slots."""
    if (members := schema.variants[command.variant].groups.get(name)) is None:
        return ", ".join(_name(slot) for slot in command.slots if slot.name == name)
    groups: dict[int, list[str]] = {}
    for member in members:
        unit = [member] if _is_unit(schema, command, member) else []
        for slot in (slot for slot in command.slots if slot.name == member):
            groups.setdefault(slot.group or 0, []).extend([_name(slot), *unit])
    return ", ".join(" ".join(groups[number]) for number in sorted(groups))


def _is_unit(schema: Schema, command: Command, name: str) -> bool:
    """Whether a number slot is named for what it counts, as `bags` is."""
    is_number = schema.variants[command.variant].slots[name].is_number
    return is_number and lookup(schema.language).measure(name) is not None


def _name(slot: Filler) -> str:
    """A listed name without the 's of "Thunder's feeds"."""
    bare = re.sub(r"['\u2019]s$", "", slot.text)
    return bare if keys(bare) == keys(str(slot.value)) else slot.text


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
