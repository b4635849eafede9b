"""What can be said with a template, and what cannot be left out of it. A rule counts as one word."""

from collections.abc import Callable, Collection

from slu_data.template_syntax import Group, Node, Reference, Rule
from slu_sdk.text.words import keys


def needs(template: Node, slots: Collection[str]) -> bool:
    """Whether every sentence has at least one of the slots."""
    return not _sayable(template, lambda part: not (isinstance(part, Reference) and part.slot in slots))


def fits_within(template: Node, other: Node) -> bool:
    """Whether one of its sentences has only words and slots that the other template has."""
    known = _symbols(other)
    return _sayable(template, lambda part: _symbols(part) <= known)


def _sayable(node: Node, is_allowed: Callable[[Node], bool]) -> bool:
    if not isinstance(node, Group):
        return is_allowed(node)
    rows = (all(_sayable(item, is_allowed) for item in row) for row in node.rows)
    return node.optional or (all(rows) if node.shuffled else any(rows))


def _symbols(node: Node) -> set[str]:
    if isinstance(node, Group):
        return set().union(*(_symbols(item) for row in node.rows for item in row))
    if isinstance(node, Reference):
        return {f"{{{node.slot}}}"}
    if isinstance(node, Rule):
        return {f"<{node.name}>"}
    return set(keys(node))
