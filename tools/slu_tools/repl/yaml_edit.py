"""Adding one item to a list in a YAML file. Text is only ever inserted, so comments and layout stay as they are."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from slu_data import yaml_file
from slu_data.reading import quote
from slu_sdk.errors import SluError

Keys = tuple[str | int, ...]
_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_][\w']* [\w ,'’()\[\]?!.%-]+")
_DASH = re.compile("^ *-", re.MULTILINE)
_REST_OF_LINE = re.compile(r"[^\r\n]*")


def append(file: Path, keys: Keys, item: str, draft: Path) -> Any:
    """Write `file` to `draft` with `item` last in the list at `keys`, which may be absent. Returns the new data."""
    text = file.read_bytes().decode()  # as it is, with any byte-order mark and its own line ends
    # A copy in which nothing is shared: a list that an alias also uses would grow in two places, and not match.
    expected = parent = json.loads(json.dumps(yaml_file.load(file)))
    try:
        node: Any = yaml.compose(text, yaml.BaseLoader)
        for key in keys[:-1]:
            parent, node = parent[key], node.value[key] if isinstance(key, int) else _pairs(node)[key][1]
        if not isinstance(items := parent.get(keys[-1]) or [], list):
            raise TypeError(items)
        parent[keys[-1]] = [*items, item]
        at, addition = _insertion(text, node, str(keys[-1]), item)
        addition = addition.replace("\n", "\r\n") if "\r\n" in text else addition
        draft.write_bytes((text[:at] + addition + text[at:]).encode())
        if (edited := yaml_file.load(draft)) == expected:
            return edited
    except (yaml.YAMLError, SluError, LookupError, TypeError, AttributeError, StopIteration):
        pass  # a shape that this cannot edit
    raise SluError(
        f"{file}: is unchanged, since {'.'.join(map(str, keys))} is not a plain list of its own. "
        f"Add {quote(item)} there by hand."
    )


def _insertion(text: str, mapping: yaml.MappingNode, key: str, item: str) -> tuple[int, str]:
    """Where to insert, and what."""
    quoted = json.dumps(item, ensure_ascii=False)
    entry = item if _NEEDS_NO_QUOTES.fullmatch(item) else quoted
    if key not in _pairs(mapping):
        if mapping.flow_style:
            return _end_of_contents(mapping), f", {key}: [{quoted}]"
        indent = " " * mapping.value[0][0].start_mark.column
        return _line_end(text, _end(mapping)), f"\n{indent}{key}:\n{indent}  - {entry}"
    name, items = _pairs(mapping)[key]
    if not isinstance(items, yaml.SequenceNode):
        return _line_end(text, _end(name)), f"\n{' ' * name.start_mark.column}  - {entry}"
    if items.flow_style:
        return (_end_of_contents(items), f", {quoted}") if items.value else (_end(items) - 1, quoted)
    dash = next(_DASH.finditer(text, _end(name)))[0]
    return _line_end(text, _end(items)), f"\n{dash} {entry}"


def _pairs(mapping: yaml.Node) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    return {key.value: (key, value) for key, value in mapping.value}


def _end(node: yaml.Node) -> int:
    """A block's own end mark lies past the comments that follow it, which belong to what comes next."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end_of_contents(node)
    return int(node.end_mark.index)


def _end_of_contents(node: yaml.Node) -> int:
    children = [part for pair in node.value for part in pair] if isinstance(node, yaml.MappingNode) else node.value
    return max(map(_end, children))


def _line_end(text: str, at: int) -> int:
    rest = _REST_OF_LINE.match(text, len(text[:at].rstrip()))
    assert rest  # it matches the empty text too
    return rest.end()
