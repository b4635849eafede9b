"""Rhasspy's template language, a dialect of JSGF."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from slu_data.reading import quote
from slu_data.template_syntax import MAX_DEPTH
from slu_sdk.errors import SourceError


@dataclass(frozen=True)
class Node:
    kind: Literal["word", "range", "rule", "slot", "sequence", "choice", "tag"]
    text: str = ""  # a word, a range, or the name of a rule, slot file or tag
    items: tuple["Node", ...] = ()
    output: str | None = None  # what stands for the spoken words
    converters: tuple[str, ...] = ()


NOTHING = Node("word")

_CHARACTER = r"[^\s()\[\]{}<>|:!]"
_TOKEN = re.compile(rf"\s*+(?:([()\[\]|])|<([^<>]++)>|\{{([^{{}}]++)\}}|({_CHARACTER}++|(?=[:!]))|(.))")
_SUFFIX = re.compile(rf"(?::(?:\(([^()]*+)\)|((?:{_CHARACTER}|:)*+)))?((?:!{_CHARACTER}*+)*+)")
_RANGE = re.compile(r"-?\d{1,15}\.\.-?\d{1,15}(,\d{1,15})?")
_CLOSING = {"(": ")", "[": "]"}


def parse(text: str, place: str) -> Node:
    text = text.strip()
    opened: list[str] = []
    groups: list[list[list[Node]]] = [[[]]]  # for each open bracket, its choices so far
    at = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        assert token  # the last alternative takes any character
        symbol, rule, tag, word, stray = token.groups()
        at = token.end()
        if symbol in _CLOSING:
            opened.append(symbol)
            groups.append([[]])
            if len(opened) > MAX_DEPTH:
                raise SourceError(f"{place}: brackets are nested more than {MAX_DEPTH} deep. Flatten them.")
        elif symbol == "|":
            groups[-1].append([])
        elif tag and groups[-1][-1]:
            groups[-1][-1].append(_tag(tag, groups[-1][-1].pop(), place))
        elif tag:
            raise SourceError(f"{place}: the tag {quote(tag)} follows nothing. Write (words){{tag}}.")
        elif stray or (symbol and (not opened or _CLOSING[opened.pop()] != symbol)):
            raise SourceError(f"{place}: {quote(text)} has an unmatched '{stray or symbol}'. Check its brackets.")
        else:
            if symbol:
                node = choice([*map(_sequence, groups.pop()), *[NOTHING] * (symbol == "]")])
            else:
                node = Node("rule", rule.strip()) if rule else _word(word)
            node, at = _suffixed(node, text, at)
            groups[-1][-1].append(node)
    if opened:
        raise SourceError(f"{place}: {quote(text)} has an unmatched '{opened[-1]}'. Check its brackets.")
    return choice(list(map(_sequence, groups[0])))


def choice(items: list[Node]) -> Node:
    """Choices that all have one tag are one slot, with one list."""
    if len(items) == 1:
        return items[0]
    if items and all(item.kind == "tag" and item.text == items[0].text for item in items):
        return Node("tag", items[0].text, (Node("choice", items=tuple(item.items[0] for item in items)),))
    return Node("choice", items=tuple(items))


def _sequence(items: list[Node]) -> Node:
    return items[0] if len(items) == 1 else Node("sequence", items=tuple(items))


def _word(word: str) -> Node:
    word = re.sub(r"^\$rhasspy/number,(-?\d+),", r"\1..", word)
    if _RANGE.fullmatch(word):
        return Node("range", word)
    return Node("slot", word[1:]) if word.startswith("$") and word[1:] else Node("word", word)


def _suffixed(node: Node, text: str, at: int) -> tuple[Node, int]:
    """With any `:output` and `!converter` that follows."""
    suffix = _SUFFIX.match(text, at)
    assert suffix  # it matches the empty text too
    output = suffix[2] if suffix[1] is None else suffix[1]
    converters = tuple(filter(None, suffix[3].split("!")))
    if output is None and not converters:
        return node, suffix.end()
    if node.kind == "tag":  # as in Rhasspy, the words change and the tag stays
        return replace(node, items=(Node("sequence", "", node.items, output, converters),)), suffix.end()
    return Node("sequence", "", (node,), output, converters), suffix.end()


def _tag(text: str, node: Node, place: str) -> Node:
    text, *converters = text.split("!")
    name, colon, output = (part.strip() for part in text.partition(":"))
    if not name or node.kind == "tag":
        raise SourceError(f"{place}: the tag {quote(text)} has no name, or follows another. Write (words){{tag}}.")
    if colon or converters:
        node = Node("sequence", "", (node,), output.strip("()") if colon else None, tuple(map(str.strip, converters)))
    return Node("tag", name, (node,))
