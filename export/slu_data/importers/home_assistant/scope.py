"""The lists and rules that a block of sentences sees, and its templates in the grammar's terms."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from slu_data.assistant_file import shapes
from slu_data.assistant_file.shapes import Fields
from slu_data.importers.common import entry, list_name, placed
from slu_data.importers.grammar import Grammar, check, check_length
from slu_data.importers.home_assistant.home import HOME, SECTIONS
from slu_data.reading import quote, suggest
from slu_data.templates import Templates
from slu_data.yaml_file import place_of
from slu_sdk.errors import SourceError
from slu_sdk.schema import Entry

MAX_EXPANDED = 10_000  # names from one value of a list
_REFERENCE = re.compile(r"\\.|<([^<>]++)>|\{([^{}]++)\}")
_RANGE = re.compile(r"(\d+)\.\.(\d+)(?:,(\d+))?")
_SYNTAX = re.compile(r"[(){}<>\[\]|@]")
_BUILT_IN = "If it is one of Home Assistant's own, put its language's JSON file in the same folder."


class Scope:
    def __init__(
        self,
        grammar: Grammar,
        home: Mapping[str, list[Entry]],
        lists: MutableMapping[str, list[Fields]],  # several files may add values to one list
        rules: MutableMapping[str, str],
        outer: "Scope | None" = None,
    ) -> None:
        self.grammar, self.home, self.lists, self.rules, self._outer = grammar, home, lists, rules, outer
        self._templates = Templates(rules)
        self._sources: dict[str, str] = {}
        self._uses_rules: dict[str, bool] = {}
        self._bodies: dict[str, str] = {}

    def within(self, block: Fields) -> "Scope":
        lists = {name: [Fields(node, f"list {quote(name)}", at)] for name, node, at in shapes.pairs(*block["lists"])}
        rules = read_rules(block)
        if not lists and not rules:
            return self
        return Scope(self.grammar, self.home, ChainMap(lists, self.lists), ChainMap(rules, self.rules), self)

    def rewrite(self, template: str, place: str) -> str:
        try:
            check(self._templates, template, place)
        except SourceError as error:
            advice = f"Add it under 'expansion_rules'. {_BUILT_IN}"
            raise SourceError(str(error).replace("Add it under 'rules'.", advice)) from error
        return self._rewrite(template, place)

    def _rewrite(self, template: str, place: str, inline: bool = False) -> str:
        length = 0

        def reference(match: re.Match[str]) -> str:
            nonlocal length
            rule, blank = match.groups()
            if rule:
                text = self._rule(rule.strip(), place, inline)
            elif blank:
                text = self._blank(blank, place)
            else:
                text = match[0]  # an escape
            length += len(text)
            check_length(length, place)
            return text

        return _REFERENCE.sub(reference, template)

    def _rule(self, name: str, place: str, inline: bool) -> str:
        """A rule stays one unless it holds a slot, whose limits belong to the variant, or only one block sees it."""
        body, place = self.rules[name], place_of(self.rules[name], place)
        inline = inline or self._outer is not None or bool(self._templates.slots(body))
        if (key := f"{inline} {name}") not in self._bodies:
            self._bodies[key] = self._rewrite(body, place, inline and not self._templates.slots(body))
        if inline:
            return f"({self._bodies[key]})"
        self.grammar.rules[name] = body
        return f"<{name}>"

    def _blank(self, blank: str, place: str) -> str:
        name, _, slot = (part.strip().removeprefix("@") for part in blank.partition(":"))
        if "@" in blank:
            self.grammar.notes.add(place, f"the capture {quote(blank)} becomes an ordinary slot.")
        scope = self._owner(name)
        if name not in scope._sources:
            scope._sources[name] = scope._source(name, place)
        return f"{{{scope._sources[name]}:{slot or name}}}"

    def _owner(self, name: str) -> "Scope":
        """A long list is read once for all blocks, unless a block's own lists or rules could change it."""
        outer = self._outer
        if outer is None or self.lists.get(name) is not outer.lists.get(name):
            return self
        if name not in outer._uses_rules:
            outer._uses_rules[name] = any("<" in repr(part["values"][0]) for part in outer.lists.get(name, ()))
        return self if outer._uses_rules[name] else outer

    def _source(self, name: str, place: str) -> str:
        if inline := _RANGE.fullmatch(name):
            return self.grammar.numbers(int(inline[1]), int(inline[2]), int(inline[3] or 1), place)
        if name not in self.lists:
            if name in self.home:
                return self.grammar.add_list(name, self.home[name], place)
            remedy = suggest(name, self.lists, f"Add it under 'lists'. {_BUILT_IN}")
            if name in SECTIONS.values():
                remedy = f"Name your 'areas', 'floors' and 'devices' in a {HOME} beside the sentences."
            raise SourceError(f"{place}: the list {quote(name)} is not defined. {remedy}")
        parts = self.lists[name]
        if any("values" in part for part in parts):
            found = [each for part in parts for item in shapes.items(*part["values"]) for each in self._entries(*item)]
            return self.grammar.add_list(list_name(name), found, place)
        if "range" in parts[-1]:
            return self._range(Fields(*parts[-1]["range"]))
        if shapes.truth(*parts[-1]["wildcard"], default=False):
            return "text"
        raise SourceError(f"{parts[-1].place}: list {quote(name)} has no 'values', 'range' or 'wildcard'. Add one.")

    def _range(self, limits: Fields) -> str:
        low, high, step, factor = (shapes.number(*limits[key]) for key in ("from", "to", "step", "multiplier"))
        if low is None or high is None:
            raise SourceError(f"{limits.place}: {limits.what} needs 'from' and 'to'. Add them.")
        source = self.grammar.numbers(int(low), int(high), int(step or 1), limits.place, factor or 1)
        if "fractions" in limits and ".." not in source:
            self.grammar.notes.add(limits.place, "this range becomes a list of whole numbers, without its fractions.")
        return source

    def _entries(self, node: Any, place: str) -> Iterator[Entry]:
        item = Fields(node if isinstance(node, dict) else {"in": node}, "a list's value", place)
        self.grammar.notes.add_others(item, ("in", "out", "context"))
        said, value = shapes.word(*item["in"]), item["out"][0]
        names = self._expand(said, place) if _SYNTAX.search(said) else [said]
        if isinstance(value, list) and value:
            value = value[0]
            self.grammar.notes.add(place, f"{quote(said)} stands for several values, and keeps only {quote(value)}.")
        if isinstance(value, list | dict) or value == "" or not names:
            self.grammar.notes.add(place, f"{quote(said)} is left out: a list maps plain words to one value.")
            return
        tags = {
            tag: shapes.scalar(each, f"context {quote(tag)}", at) for tag, each, at in shapes.pairs(*item["context"])
        }
        if value is None:
            yield from (entry(name, [name], tags) for name in names)
        else:
            yield entry(shapes.scalar(value, "'out'", place), names, tags)

    def _expand(self, template: str, place: str) -> list[str]:
        if check(self._templates, template, place) > MAX_EXPANDED:
            raise SourceError(f"{place}: {quote(template)} gives over {MAX_EXPANDED:,} names. Give it fewer choices.")
        if self._templates.slots(template):
            return []
        return list(filter(None, self._templates.sentences(template)))


def read_rules(holder: Fields) -> dict[str, str]:
    return {
        name: placed(shapes.word(node, f"rule {quote(name)}", at), at)
        for name, node, at in shapes.pairs(*holder["expansion_rules"])
    }
