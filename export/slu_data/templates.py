"""Home Assistant's sentence templates, with their rules filled in, sampled one sentence at a time."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from slu_data.reading import quote, suggest
from slu_data.template_syntax import Group, Node, Reference, Rule, TemplateError, check_depth, parse

MAX_SENTENCE = 5_000  # characters of the longest sentence that a template gives


class Blank(NamedTuple):
    slot: str
    type: str | None = None  # the list named in `{list:slot}`


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple["Tree", ...]


@dataclass(frozen=True)
class Shuffle:
    parts: tuple["Tree", ...]  # in any order


Tree = str | Blank | Choice | Shuffle | tuple["Tree", ...]  # a tuple is its parts in a row


_Draw = Callable[[Random, list[str | Blank]], None]  # appends one random wording


@dataclass(slots=True)
class _Part:
    """A part of a template, with its figures worked out once, so that a rule used twice is not walked twice."""

    draw: _Draw
    tree: Tree
    count: int = 1
    longest: int = 1
    depth: int = 0
    blanks: dict[Blank, None] = field(default_factory=dict)  # an ordered set
    most: dict[str, int] = field(default_factory=dict)  # how often a slot can occur in one sentence
    ranges: set[tuple[str, float, float]] = field(default_factory=set)


class Templates:
    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = rules
        self._parsed: dict[str, _Part] = {}
        self._groups: dict[Group, _Part] = {}

    def sample(self, template: str, rng: Random) -> list[str | Blank]:
        """One random sentence. Text runs keep a single space next to a blank, and none at either end."""
        pieces: list[str | Blank] = []
        self._part(template).draw(rng, pieces)
        sentence: list[str | Blank] = []
        run = ""
        for piece in pieces:
            if isinstance(piece, str):
                run += piece
            else:
                sentence += (run if sentence else run.lstrip()), piece
                run = ""
        sentence.append(run.rstrip() if sentence else run.strip())
        return [_SPACES.sub(" ", piece) if isinstance(piece, str) else piece for piece in sentence if piece]

    def sentences(self, template: str) -> list[str]:
        """Every wording of a template that has no blanks."""
        return [" ".join(text.split()) for text in _wordings(self.tree(template))]

    def tree(self, template: str) -> Tree:
        """With its rules filled in."""
        return self._part(template).tree

    def count(self, template: str) -> int:
        """The number of wordings, with blanks left unfilled. Two choices that read alike count twice."""
        return self._part(template).count

    def slots(self, template: str) -> tuple[str, ...]:
        """The names of the slots that a sentence may hold."""
        return tuple(self._part(template).most)

    def blanks(self, template: str) -> tuple[Blank, ...]:
        return tuple(self._part(template).blanks)

    def repeated(self, template: str) -> set[str]:
        """The slots that can occur twice in one sentence."""
        return {slot for slot, times in self._part(template).most.items() if times > 1}

    def ranges(self, template: str) -> set[tuple[str, float, float]]:
        """The slot, minimum and maximum of each inline range, such as `{0..100:level}`."""
        return set(self._part(template).ranges)

    def _part(self, template: str, inside: tuple[str, ...] = (), depth: int = 0) -> _Part:
        if (part := self._parsed.get(template)) is None:
            part = self._parsed[template] = self._compile(parse(template), inside, depth)
        return part

    def _compile(self, node: Node, inside: tuple[str, ...], depth: int) -> _Part:
        check_depth(depth)
        if isinstance(node, str):
            return _fixed(node)
        if isinstance(node, Reference):
            return _blank(*node)
        if isinstance(node, Rule):
            return _checked(_join([self._rule(node.name, inside, depth + 1)], nests=True))
        if node not in self._groups:
            rows = [_join([self._compile(item, inside, depth + 1) for item in row], nests=False) for row in node.rows]
            part = _shuffle(rows) if node.shuffled else _choose(rows)
            self._groups[node] = _checked(_optional(part) if node.optional else part)
        return self._groups[node]

    def _rule(self, name: str, inside: tuple[str, ...], depth: int) -> _Part:
        if name not in self._rules:
            hint = suggest(name, self._rules, "Add it under 'rules'.")
            raise TemplateError(f"the rule {quote(name)} is not defined. {hint}")
        if name in inside:
            loop = " -> ".join((*inside[inside.index(name) :], name))
            raise TemplateError(f"the rule {quote(name)} uses itself ({loop}). Write the repeats out.")
        try:
            return self._part(self._rules[name], (*inside, name), depth)
        except TemplateError as error:
            error.rule = error.rule or name
            raise


_SPACES = re.compile("  +")
_BOUND = re.compile(r"-?\d{1,15}(\.\d+)?")


def _wordings(tree: Tree) -> list[str]:
    if isinstance(tree, str | Blank):
        return [str(tree)]
    if isinstance(tree, Choice):
        return [text for option in tree.options for text in _wordings(option)]
    if isinstance(tree, Shuffle):
        return [text for order in permutations(tree.parts) for text in _wordings(order)]
    return ["".join(parts) for parts in product(*map(_wordings, tree))]


def _checked(part: _Part) -> _Part:
    check_depth(part.depth)
    if part.longest > MAX_SENTENCE:
        raise TemplateError(f"a template gives sentences of over {MAX_SENTENCE:,} characters. Shorten it.")
    return part


@lru_cache(maxsize=4096)
def _fixed(piece: str | Blank) -> _Part:
    return _Part(lambda rng, out: out.append(piece), piece, longest=len(piece))


def _blank(source: str, slot: str) -> _Part:
    source, slot = source.strip(), slot.strip()
    if ".." in slot:
        raise TemplateError(f"the range {quote(slot)} must come before its slot's name. Write {{0..100:level}}.")
    if not source or not slot or re.search(r"[|;:{}\[\]()<>]", source + slot):
        raise TemplateError(f"{quote(slot or source)} in braces is not a slot. Write {{slot}} or {{list:slot}}.")
    blank = Blank(slot, None if source == slot or ".." in source else source)
    part = replace(_fixed(blank), blanks={blank: None}, most={slot: 1}, ranges=set())
    if ".." in source:
        low, _, high = source.partition(",")[0].partition("..")  # a step, as in 0..100,10, does not limit values
        for name, bound in (("min", low), ("max", high)):
            if not _BOUND.fullmatch(bound.strip()):
                raise TemplateError(
                    f"the range of slot {quote(slot)} lacks a number for its '{name}'. Write {{0..100:{slot}}}."
                )
        bounds = [float(bound) if "." in bound else int(bound) for bound in (low, high)]
        if bounds[0] > bounds[1]:
            raise TemplateError(f"slot {quote(slot)} has its 'min' {low} above its 'max' {high}. Swap them.")
        part.ranges.add((slot, bounds[0], bounds[1]))
    return part


def _group(parts: Sequence[_Part], draw: _Draw, tree: Tree, count: int, nests: bool = True) -> _Part:
    together = not isinstance(tree, Choice)
    group = _Part(draw, tree, count, longest=0)
    for part in parts:
        group.longest = group.longest + part.longest if together else max(group.longest, part.longest)
        group.depth = max(group.depth, part.depth + nests)
        if part.blanks:
            group.blanks |= part.blanks
            group.ranges |= part.ranges
            for slot, times in part.most.items():
                before = group.most.get(slot, 0)
                group.most[slot] = before + times if together else max(before, times)
    group.longest = max(group.longest, 1)
    return group


def _join(parts: Sequence[_Part], nests: bool) -> _Part:
    if len(parts) == 1 and not nests:
        return parts[0]
    draws = [part.draw for part in parts]

    def draw(rng: Random, out: list[str | Blank]) -> None:
        for each in draws:
            each(rng, out)

    count = math.prod(part.count for part in parts)
    return _group(parts, draws[0] if len(draws) == 1 else draw, tuple(part.tree for part in parts), count, nests)


def _choose(parts: Sequence[_Part]) -> _Part:
    if len(parts) == 1:
        return replace(parts[0], depth=parts[0].depth + 1)
    draws = [part.draw for part in parts]

    def draw(rng: Random, out: list[str | Blank]) -> None:
        draws[int(rng.random() * len(draws))](rng, out)

    return _group(parts, draw, Choice(tuple(part.tree for part in parts)), sum(part.count for part in parts))


def _optional(part: _Part) -> _Part:
    def draw(rng: Random, out: list[str | Blank]) -> None:
        if rng.random() < 0.5:
            part.draw(rng, out)

    return _group([part], draw, Choice((part.tree, "")), part.count + 1, nests=False)


def _shuffle(parts: Sequence[_Part]) -> _Part:
    def draw(rng: Random, out: list[str | Blank]) -> None:
        for part in rng.sample(parts, len(parts)):
            out.append(" ")
            part.draw(rng, out)
        out.append(" ")

    count = math.factorial(len(parts)) * math.prod(part.count for part in parts)
    return _group(parts, draw, Shuffle(tuple((" ", part.tree, " ") for part in parts)), count)
