"""Home Assistant's own test sentences, each with the names of its test file.

    python tools/benchmarks/home_assistant.py DATA [BUNDLE] [--language fr]

DATA is a clone of OHF-Voice/intents, and BUNDLE is built from it. Without a bundle, hassil matches the sentences
against the imported templates, which checks the importer alone.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import hassil

from slu_data import sources, yaml_file
from slu_data.assistant import Assistant
from slu_data.assistant_file.shapes import plain
from slu_data.importers.common import literal
from slu_data.importers.home_assistant.home import read_home
from slu_sdk import Parser
from slu_sdk.schema import Entry, SlotSpec
from slu_sdk.text import words

Home = dict[str, list[Entry]]
Command = tuple[str, dict[str, Any]]
Understand = Callable[[str], tuple[list[Command], str]]  # what would run, and the status

TARGETS = ("name", "area", "floor", "device_class", "domain", "context_area")


class Case(NamedTuple):
    text: str
    intent: str
    slots: dict[str, Any]  # a list holds the values that are accepted


def test_files(data: Path, language: str) -> Iterator[tuple[Home, list[Case]]]:
    described = yaml_file.load(data / "intents.yaml")
    folder = data / "tests" / language
    for file in sorted(folder.glob("*/*.yaml")):
        intent = file.parent.name
        here = {"context_area": True} if described[intent]["slot_combinations"][file.stem].get("context_area") else {}
        cases = [
            Case(str(text), intent, plain(test.get("slots") or {}) | here)
            for test in yaml_file.load(file)["tests"]
            for text in test["sentences"]
        ]
        yield read_home([file]), cases


def is_right(case: Case, commands: list[Command]) -> bool:
    """Every expected value and no other, but for a domain, which the tests often leave implied."""
    if len(commands) != 1:
        return False
    intent, values = commands[0]
    return (
        intent == case.intent
        and values.keys() - {"domain"} == case.slots.keys() - {"domain"}
        and all(agrees(values.get(name), expected) for name, expected in case.slots.items())
    )


def agrees(value: Any, expected: Any) -> bool:
    if isinstance(expected, list):
        return any(agrees(value, each) for each in expected)
    both_text = isinstance(value, str) and isinstance(expected, str)
    return words.keys(value) == words.keys(expected) if both_text else bool(value == expected)


def is_broader(case: Case, commands: list[Command]) -> bool:
    """Whether something would run without a target that the sentence gives. A name stands in for all but a place."""
    named = case.slots.keys() & TARGETS
    for _, values in commands:
        implied = {"device_class", "domain", "context_area"} if "name" in values else set()
        if named - values.keys() - implied - ({"context_area"} if "area" in values else set()):
            return True
    return False


def with_bundle(model: Parser, home: Home) -> Understand:
    parser = model.with_lists({name: home[name] for name in home if name in model.lists})

    def understand(text: str) -> tuple[list[Command], str]:
        result = parser.parse(text)
        commands = [(str(command.intent), dict(command.values)) for command in result.commands]
        return commands, f"{result.status} {result.intent} {result.values} {result.confidence:.2f} {result.reason}"

    return understand


def with_hassil(assistant: Assistant, skip_words: list[str], intent: str, home: Home) -> Understand:
    """Only the expected intent's variants are tried: choosing among intents is the network's job."""
    lists = assistant.lists | home
    lessons = [lesson for lesson in assistant.lessons if lesson.variant.intent == intent]
    blocks = []
    for lesson in lessons:
        slots = lesson.variant.slots
        own = {f"{slot}.{kind}": as_list(kind, spec, lists) for slot, spec in slots.items() for kind in spec.types}

        def blank(match: re.Match[str], slots: Any = slots) -> str:
            return f"{{{match[2]}.{match[1] or slots[match[2]].types[0]}:{match[2]}}}"

        sentences = [re.sub(r"\{(?:([^{}:]+):)?([^{}]+)\}", blank, each) for each in lesson.sentences]
        blocks.append({"sentences": sentences, "lists": own, "slots": dict(lesson.variant.fixed)})
    data = {"intents": {intent: {"data": blocks}}, "expansion_rules": assistant.rules, "skip_words": skip_words}
    intents = hassil.Intents.from_dict({"language": assistant.language, **data})

    def understand(text: str) -> tuple[list[Command], str]:
        found = hassil.recognize_best(text, intents, best_slot_name="name")
        values = {name: entity.value for name, entity in found.entities.items()} if found else {}
        return [(intent, values)] if found else [], str(values) if found else "no match"

    return understand


def as_list(kind: str, spec: SlotSpec, lists: Home) -> dict[str, Any]:
    if kind == "text":
        return {"wildcard": True}
    if kind == "number":
        return {"range": {"from": spec.min, "to": spec.max, "fractions": "halves" if (spec.max or 0) <= 100 else None}}
    fitting = (entry for entry in lists[kind] if entry.fits(spec.only))
    return {"values": [{"in": literal(name), "out": entry.value} for entry in fitting for name in entry.names]}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("bundle", type=Path, nargs="?")
    options.add_argument("--language", default="en")
    given = options.parse_args()
    model = Parser(given.bundle) if given.bundle else None
    assistant = None if model else sources.read(given.data, given.language).assistant
    skip_words = plain(yaml_file.load(given.data / "sentences" / given.language / "_common.yaml")["skip_words"])
    total = right = broader = acted = 0
    for home, cases in test_files(given.data, given.language):
        understand = with_bundle(model, home) if model else with_hassil(assistant, skip_words, cases[0].intent, home)
        for case in cases:
            commands, shown = understand(case.text)
            total += 1
            if is_right(case, commands):
                right += 1
                continue
            acted += bool(commands)
            broader += (wide := is_broader(case, commands))
            print(f"{'BROADER ' * wide}{case.text!r}: expected {case.intent} {case.slots}, got {shown}")
    print(f"right intent and slots: {right} of {total} ({right / total:.1%})")
    print(f"wrong, yet ready to run: {acted}")
    print(f"broader target than named: {broader}")


if __name__ == "__main__":
    main()
