"""The syntax of Home Assistant's sentence templates.

Unlike hassil's parser, this one reads each distinct group once, which keeps `slu check` under a second on Home
Assistant's English sentences. A test holds the two to the same sentences.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from slu_data.reading import quote
from slu_sdk.errors import SourceError

MAX_DEPTH = 50  # of brackets and rules together
MAX_LENGTH = 100_000  # characters of one template or rule

_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_SYMBOL = re.compile(r"\\.|\\\Z|[()\[\]{}<>|;]", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)")


class TemplateError(SourceError):
    """The message lacks a place, which only the caller knows."""

    rule: str | None = None  # the rule that holds the fault, if it is not in the template itself


class Rule(NamedTuple):
    name: str


class Reference(NamedTuple):
    """`{source:slot}`, where the source is a list or a range. In `{slot}`, the two are the same."""

    source: str
    slot: str


@dataclass(frozen=True, eq=False)
class Group:
    rows: tuple[tuple["Node", ...], ...]  # one of them is said; or with `shuffled`, all in any order
    shuffled: bool = False
    optional: bool = False


Node = str | Rule | Reference | Group


class _Malformed(Exception):
    pass


def parse(template: str) -> Group:
    if len(template) > MAX_LENGTH:
        raise TemplateError(f"a template is longer than {MAX_LENGTH:,} characters. Move its choices to a list.")
    _check_brackets(template)
    try:
        return _group(template.strip(), optional=False)
    except _Malformed:
        raise TemplateError(
            f"{quote(template)} is not a template. Look for empty brackets, a last backslash, or | and ; in one group."
        ) from None


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise TemplateError(f"brackets and rules are nested more than {MAX_DEPTH} deep. Flatten them.")


@lru_cache(maxsize=4096)  # a source's templates are read by its importer, by the checks and by the build
def _check_brackets(template: str) -> None:
    opened: list[str] = []
    for symbol in _SYMBOL.findall(template):
        if symbol in _CLOSING:
            opened.append(symbol)
            check_depth(len(opened))
        elif symbol in _CLOSING.values():
            if not opened:
                raise _unbalanced(template, f"'{symbol}' closes nothing. Remove it, or write \\{symbol} if literal")
            if _CLOSING[opened[-1]] != symbol:
                break
            opened.pop()
    if opened:
        raise _unbalanced(template, f"'{opened[-1]}' is not closed. Add the '{_CLOSING[opened[-1]]}'")


def _unbalanced(template: str, fault: str) -> TemplateError:
    return TemplateError(f"the template {quote(template)} has unbalanced brackets: {fault}.")


@lru_cache(maxsize=16384)
def _group(text: str, optional: bool) -> Group:
    """From the text between a pair of brackets."""
    rows, separators, done, depth = [list[Node]()], "", 0, 0
    for found in _SYMBOL.finditer(text):
        symbol, at = found[0], found.start()
        if symbol in _CLOSING.values():
            if (depth := depth - 1) == 0:
                rows[-1].append(_bracketed(symbol, text[done:at]))
                done = at + 1
        elif len(symbol) == 1:
            if depth == 0:
                rows[-1] += _words(text[done:at])
                done = at + 1
            if symbol in _CLOSING:
                depth += 1
            elif depth == 0:
                rows.append([])
                separators += symbol
    rows[-1] += _words(text[done:])
    if not text or "\\" in separators or "|;" in separators:
        raise _Malformed
    shuffled = tuple(map(tuple, rows[: separators.count(";") + 1]))
    if "|" not in separators:
        return Group(shuffled, bool(separators), optional)
    first = (Group(shuffled, shuffled=True),) if ";" in separators else shuffled[0]  # as in "a;b|c"
    return Group((first, *map(tuple, rows[len(shuffled) :])), optional=optional)


def _bracketed(closing: str, text: str) -> Node:
    if closing in ")]":
        return _group(text, optional=closing == "]")
    if not text:
        raise _Malformed
    name = _ESCAPE.sub(r"\1", text)
    if closing == ">":
        return Rule(name.strip())
    # An @ marks what Home Assistant calls a capture.
    source, colon, slot = name.partition(":")
    return Reference(source, slot.removeprefix("@")) if colon else Reference(*[source.removeprefix("@")] * 2)


def _words(text: str) -> list[str]:
    return [re.sub(r"\s", " ", _ESCAPE.sub(r"\1", text) if "\\" in text else text)] if text else []
