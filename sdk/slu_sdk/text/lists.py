"""An assistant's lists as a parser uses them: which slots can take each name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from slu_sdk.errors import SluError
from slu_sdk.model.tags import Floats
from slu_sdk.schema import Entry, Schema, View
from slu_sdk.text.entries import MAX_NAMES, count_names, extended, read_list, replaced
from slu_sdk.text.names import Names, search
from slu_sdk.text.spelling import Spelling
from slu_sdk.text.words import keys

_LEARNED = 100  # entries of a list that training still shows the network often enough


class Match(NamedTuple):
    first: int  # words
    end: int
    views: frozenset[int]


class Lists:
    """It never changes, so parsers share it."""

    def __init__(self, schema: Schema, given: Mapping[str, Iterable[Any]] | None = None) -> None:
        self._schema, self._views, self._spelling = schema, schema.views, Spelling(schema.language)
        self.entries = dict(schema.lists)
        self.names: dict[str, Names] = {}  # for each list that a slot takes
        self._change(given or {}, extend=False)

    def changed(self, given: Mapping[str, Iterable[Any]], extend: bool) -> "Lists":
        """With those lists replaced or added to. The others are shared."""
        lists = copy(self)
        lists._change(given, extend)
        return lists

    def find(self, words: Sequence[str], nested: bool = False) -> list[Match]:
        """The names among the words. One that lies inside a longer name counts only with `nested`."""
        if not self._by_key:
            return []
        found = search(self._spelling.pieces(words), self._by_key, self._longest, nested)
        return [Match(first, end, self._by_key[key]) for first, end, key in found]

    def stand_in(self, match: Match) -> tuple[str, ...] | None:
        """For a name that the network may not know, one of the same kind that it was trained with."""
        overlapping = (name for views, name in self._stand_ins.items() if views & match.views)
        return self._stand_ins.get(match.views) or next(overlapping, None)

    def features(self, matches: Iterable[Match], length: int) -> Floats:
        """The closing graph's `matches` input: any name, then for each view a name's first word and its others."""
        features = np.zeros((length, 1 + 2 * len(self._views)), np.float32)
        for first, end, views in matches:
            features[first:end, 0] = 1
            for view in views:
                features[first, 1 + 2 * view] = features[first + 1 : end, 2 + 2 * view] = 1
        return features

    def candidates(self, view: View, words: Sequence[str], is_word: Callable[[str], bool]) -> list[Entry]:
        """The entries that the words may name, exactly or as a near miss. With several, the name is ambiguous."""
        return self.names[view.name].candidates(words, dict(view.only), is_word)

    def views_of(self, name: str, entry: Entry) -> frozenset[int]:
        return frozenset(at for at, view in enumerate(self._views) if view.name == name and entry.fits(dict(view.only)))

    def _change(self, given: Mapping[str, Iterable[Any]], extend: bool) -> None:
        if not isinstance(given, Mapping):
            raise SluError("Give lists as a mapping from each list's name to its entries, such as {'room': ['attic']}.")
        self.entries = self.entries | {name: self._read(name, its, extend) for name, its in given.items()}
        if sum(map(count_names, self.entries.values())) > MAX_NAMES:
            raise SluError(f"The lists hold more than {MAX_NAMES:,} names. Leave out those that nobody says.")
        stale = {view.name for view in self._views if view.name in given or view.name not in self.names}
        spelling = self._schema.language, self._schema.splits_at_signs
        self.names = self.names | {name: Names(self.entries[name], *spelling) for name in sorted(stale)}

        self._by_key: dict[str, frozenset[int]] = {}
        for name in self.names:
            views = self._views_by_key(name)
            both = {key: views[key] | self._by_key[key] for key in views.keys() & self._by_key.keys()}
            self._by_key.update(views)
            self._by_key.update(both)
        self._longest = max((names.longest for names in self.names.values()), default=0)
        self._stand_ins = self._known_names()

    def _read(self, name: str, given: Iterable[Any], extend: bool) -> tuple[Entry, ...]:
        if name not in self.entries:
            raise SluError(f"This model has no list {name!r}. Its lists: {', '.join(self.entries) or 'none'}.")
        entries = read_list(name, given)
        return extended(self.entries[name], entries) if extend else replaced(self._schema.lists[name], entries)

    def _views_by_key(self, name: str) -> dict[str, frozenset[int]]:
        names = self.names[name]
        tags = {tag for view in self._views if view.name == name for tag, _ in view.only}
        if not tags:
            return dict.fromkeys(names.by_key, self.views_of(name, Entry(name)))
        by_tags: dict[tuple[Any, ...], frozenset[int]] = {}  # few sets serve many names

        def views(entry: Entry) -> frozenset[int]:
            if (its := tuple(map(entry.tags.get, tags))) not in by_tags:
                by_tags[its] = self.views_of(name, entry)
            return by_tags[its]

        shared = {key: frozenset[int]().union(*map(views, entries)) for key, entries in names.shared.items()}
        return {key: views(entry) for key, entry in names.by_key.items()} | shared

    def _known_names(self) -> dict[frozenset[int], tuple[str, ...]]:
        """A name that the network was trained with, for each kind of entry in the lists that it may not know."""
        found: dict[frozenset[int], tuple[str, ...]] = {}
        for name, own in self._schema.lists.items():
            if self.entries[name] is own and len(own) <= _LEARNED:
                continue
            for entry in own[:_LEARNED]:
                # The network knows every number, and the article "un" must not become one.
                if entry.names and (words := keys(entry.names[0])) and not "".join(words).isdigit():
                    found.setdefault(self.views_of(name, entry), words)
        return found
