"""What `<rule>` and `$slot` stand for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slu_data.importers.rhasspy import syntax
from slu_data.reading import quote, read_text, suggest
from slu_data.template_syntax import MAX_DEPTH
from slu_sdk.errors import SourceError

_BUILT_IN = {  # Rhasspy ships these as slot programs
    "rhasspy/days": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "rhasspy/months": "January February March April May June July August September October November December",
}


@dataclass(frozen=True, eq=False)
class Part:
    """A node with its references followed. What is written twice is one part, so it is worked out once."""

    node: syntax.Node
    items: tuple["Part", ...]
    depth: int
    kinds: frozenset[str]  # its own, and those inside it


class Profile:
    def __init__(self, folder: Path, language: str) -> None:
        self._folder, self._language = folder, language
        self._rules: dict[str, tuple[syntax.Node, str, str]] = {}  # with the section and the place
        self._parts: dict[Any, Part] = {}

    def add_rule(self, section: str, name: str, node: syntax.Node, place: str) -> None:
        self._rules[f"{section}.{name}"] = self._rules[name] = node, section, place

    def resolve(self, node: syntax.Node, section: str, place: str, depth: int = 0) -> Part:
        _check_depth(depth, place)
        if node.kind == "rule":
            body, owner, at = self._rule(node.text, section, place)
            key: Any = owner, node.text.rpartition(".")[2]
        elif node.kind == "slot":
            key = node.text
        else:
            items = [self.resolve(item, section, place, depth + 1) for item in node.items]
            if (key := (node.kind, node.text, node.output, node.converters, *items)) not in self._parts:
                self._parts[key] = _part(node, items, place)
            return self._parts[key]
        if key not in self._parts:
            if node.kind == "slot":
                body, owner, at = self._slot(node.text, place), section, f"{place}: in ${node.text}"
            self._parts[key] = _part(node, [self.resolve(body, owner, at, depth + 1)], place)
        return self._parts[key]

    def _rule(self, name: str, section: str, place: str) -> tuple[syntax.Node, str, str]:
        if found := self._rules.get(f"{section}.{name}") or self._rules.get(name):
            return found
        hint = suggest(name, self._rules, "Add a line 'name = (words)' to its section.")
        raise SourceError(f"{place}: the rule {quote(name)} is not defined. {hint}")

    def _slot(self, reference: str, place: str) -> syntax.Node:
        name = reference.partition(",")[0]
        file = self._folder / "slots" / name
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise SourceError(f"{place}: the slot {quote(name)} lies outside the 'slots' folder. Move it there.")
        if file.is_file():
            lines = enumerate(map(str.strip, read_text(file).split("\n")), 1)
            found = [syntax.parse(line, f"{file}:{number}") for number, line in lines if line and line[0] != "#"]
            if not found:
                raise SourceError(f"{file}: is empty. Put one value on each line.")
            return syntax.choice(found)
        if name in _BUILT_IN and self._language.startswith("en"):
            return syntax.parse(_BUILT_IN[name].replace(" ", "|"), place)
        is_program = (self._folder / "slot_programs" / name).is_file()
        cause = "comes from a slot program, which is never run" if is_program else "is not defined"
        raise SourceError(f"{place}: the list {quote(name)} {cause}. Save its values, one to a line, as {file}.")


def _part(node: syntax.Node, items: list[Part], place: str) -> Part:
    depth = 1 + max((item.depth for item in items), default=0)
    _check_depth(depth, place)
    return Part(node, tuple(items), depth, frozenset({node.kind}).union(*(item.kinds for item in items)))


def _check_depth(depth: int, place: str) -> None:
    if depth > 2 * MAX_DEPTH:
        raise SourceError(f"{place}: a rule uses itself, or is nested more than {MAX_DEPTH} deep. Write it out.")
