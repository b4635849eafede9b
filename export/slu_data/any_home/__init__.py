"""The source `home-assistant`: one assistant for any home in a language."""

from dataclasses import replace
from pathlib import Path
from random import Random

from slu_data import assistant_file, yaml_file
from slu_data.any_home.homes import made_up_lists
from slu_data.any_home.language import languages, table
from slu_data.assistant import Assistant, Example, Lesson, Source
from slu_data.importers.home_assistant import from_package
from slu_sdk import locales
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry, Variant

SENTENCES = Path(__file__).with_name("sentences.yaml")
_QUESTIONS = {"name": "which_device", "area": "which_room", "floor": "which_floor"}  # for the lists that a home fills


def source(language: str | None = None) -> Source:
    """Home Assistant's own sentences and, in English, those of sentences.yaml."""
    language = language or "en"
    if locales.split(language)[0] not in languages():
        raise SourceError(
            f"home-assistant: is not made for {language!r}. Give --language one of: {', '.join(languages())}."
        )
    assistant = from_package(language, made_up_lists(language)).assistant
    assistant.lessons = list(filter(_is_served, assistant.lessons))
    if assistant.language == "en":
        assistant = _with_everyday_english(assistant)
    for lesson in assistant.lessons:
        lesson.variant = _completed(lesson.variant, table(language)["say"])
    return Source(assistant)


def _is_served(lesson: Lesson) -> bool:
    """The importer joins all small talk in one intent, so nothing could tell which answer to give. And Home Assistant
    would run a delayed command through its own agent, which asks for no confirmation."""
    return lesson.variant.intent != "HassRespond" and "conversation_command" not in lesson.variant.slots


def _completed(variant: Variant, say: dict[str, str]) -> Variant:
    """With questions in the language, and a confirmation before unlocking."""
    slots = dict(variant.slots)
    for name, spec in variant.slots.items():
        if name in _QUESTIONS and spec.required and not (spec.ask or spec.is_text):
            slots[name] = replace(spec, ask=say[_QUESTIONS[name]])
    domains = slots["name"].only.get("domain", ()) if "name" in slots else ()
    unlocks = variant.intent == "HassTurnOff" and "lock" in (*domains, variant.fixed.get("domain"))
    return replace(variant, slots=slots, confirm=say["unlock"] if unlocks else variant.confirm)


def _with_everyday_english(imported: Assistant) -> Assistant:
    data = yaml_file.load(SENTENCES)
    given = {name: [entry._asdict() for entry in entries] for name, entries in imported.lists.items() if entries}
    assistant = assistant_file.from_data(data | {"lists": given | data["lists"]}, str(SENTENCES)).assistant
    assistant.rules = imported.rules | assistant.rules
    own, rng = list(assistant.lessons), Random(0)
    for lesson in own:
        lesson.examples = [_with_listed_names(each, lesson.variant, assistant.lists, rng) for each in lesson.examples]
    unmatched = []
    for lesson in imported.lessons:
        # Ours say these with other slots, and the same words must not be taught two ways.
        is_zone = "state" in lesson.variant.slots and lesson.variant.slots["state"].is_text
        if is_zone or "Timer" in lesson.variant.intent or lesson.variant.intent == "HassSetVolumeRelative":
            continue
        # Each variant is a class that the network must tell from the others, so the fewer the better.
        if host := next((each for each in own if _holds(each.variant, lesson.variant)), None):
            host.sentences += lesson.sentences
        else:
            unmatched.append(lesson)
    assistant.lessons += unmatched
    used = {kind for lesson in assistant.lessons for spec in lesson.variant.slots.values() for kind in spec.types}
    assistant.lists = {name: entries for name, entries in assistant.lists.items() if name in used}
    return assistant


def _with_listed_names(example: Example, variant: Variant, lists: dict[str, list[Entry]], rng: Random) -> Example:
    """With a made-up device or area for each that the example names, since the build checks every example."""
    text, spans, done = "", [], 0
    for span in example.spans:
        spec, said = variant.slots[span.name], example.text[span.start : span.end]
        if spec.types[0] in _QUESTIONS:
            said = rng.choice([entry.names[0] for entry in lists[spec.types[0]] if entry.fits(spec.only)])
        text += example.text[done : span.start]
        spans.append(replace(span, start=len(text), end=len(text) + len(said)))
        text, done = text + said, span.end
    return replace(example, text=text + example.text[done:], spans=tuple(spans))


def _holds(ours: Variant, theirs: Variant) -> bool:
    """Whether their sentences mean the same as a variant of ours."""
    required = {name for name, spec in theirs.slots.items() if spec.required}
    placed = "context_area" in ours.fixed and bool(required & {"area", "floor"})
    fixed = {**theirs.fixed, "context_area": True} if placed else theirs.fixed
    return (
        (ours.intent, ours.fixed) == (theirs.intent, fixed)
        and theirs.slots.keys() <= ours.slots.keys()
        and all(name in required for name, spec in ours.slots.items() if spec.required)
        and all(
            set(allowed) <= set(ours.slots[name].only.get(tag, ()))
            for name, spec in theirs.slots.items()
            for tag, allowed in spec.only.items()
        )
    )
