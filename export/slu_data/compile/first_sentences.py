"""The sentences in which the device asks "Turn on the kitchen lights?": the author's first for each set of slots."""

from collections.abc import Collection, Iterable

from slu_data.compile.drafts import to_tree
from slu_data.compile.material import Material, Sentences
from slu_data.templates import Blank, Choice, Shuffle, Tree

_MOST = 24  # sets of slots
_MOST_EXAMPLES = 200

_Ways = dict[frozenset[str], str]  # by the slots in them


def first_sentences(material: Material, sentences: Sentences) -> frozenset[str]:
    small = {*material.table["articles"], *material.table["prepositions"], *material.table["particles"]}
    walk = _Walk(small)
    templates = [walk.of(material.templates.tree(template)) for template in sentences.lesson.sentences[:_MOST]]
    examples = [walk.of(to_tree(draft)) for draft, _ in sentences.examples[:_MOST_EXAMPLES]]
    # A bare "stop" tells less than "stop the music", so it comes last.
    each = sorted(templates + examples, key=lambda its: all(len(text.split()) < 2 for text in its.values()))
    return frozenset(" ".join(text.split()) for text in _firsts(each).values() if text.strip())


class _Walk:
    def __init__(self, small: Collection[str]) -> None:
        self._small, self._done = small, dict[int, _Ways]()

    def of(self, tree: Tree) -> _Ways:
        if isinstance(tree, str):
            return {frozenset(): tree}
        if isinstance(tree, Blank):
            return {frozenset({tree.slot}): f" {{{tree.slot}}} "}
        if isinstance(tree, Choice):
            if id(tree) not in self._done:  # rules are used many times
                self._done[id(tree)] = self._choice(tree)
            return self._done[id(tree)]
        parts, space = (tree.parts, " ") if isinstance(tree, Shuffle) else (tree, "")
        ways: _Ways = {frozenset(): ""}
        for more in map(self.of, parts):
            ways = _firsts(
                {slots | others: text + space + rest}
                for slots, text in ways.items()
                for others, rest in more.items()
                if slots.isdisjoint(others)
            )
        return ways

    def _choice(self, choice: Choice) -> _Ways:
        """Optional words are left out, unless they are as small as "the"."""
        options = [self.of(option) for option in choice.options]
        ways, none = _firsts(options), frozenset[str]()
        is_optional = any(none in option and not option[none].strip() for option in options)
        return ways | {none: ""} if is_optional and ways[none].strip() not in self._small else ways


def _firsts(each: Iterable[_Ways]) -> _Ways:
    firsts: _Ways = {}
    for ways in each:
        for slots, text in ways.items():
            if len(firsts) < _MOST or not slots:
                firsts.setdefault(slots, text)
    return firsts
