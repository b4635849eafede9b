"""From the words that a recogniser gave to those that were probably said."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from slu_sdk.schema import Schema
from slu_sdk.text import sounds
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.lists import Lists
from slu_sdk.text.spelling import NUMBER_WORDS
from slu_sdk.text.table import Act, Cue
from slu_sdk.text.words import Word
from slu_sdk.understand.automaton import END
from slu_sdk.understand.hearing.guesses import DOUBTFUL, SHORT_WORDS, Guesser
from slu_sdk.understand.hearing.lattice import OPENING, Arc, best_path
from slu_sdk.understand.hearing.pairs import ANSWER, NUMBER, Pairs, is_list, listed

_MOST_WORDS, _MOST_CHARACTERS = 32, 300  # a longer utterance is not repaired
_STRANGE = 0.5  # the cost of a word that the author never wrote
_NO_WORD = 2.0  # of one that no dictionary has either
_CLEAR = 0.3  # how much worse the next reading must be
_MAY_CHANGE = frozenset({Cue.FILLER, Cue.JOINER, Cue.HARMLESS, Cue.PRONOUN})
_CONTRACTED = ("n't", "'ll", "'d", "'ve", "'m", "'re")


class Change(NamedTuple):
    start: int  # characters of what was heard
    end: int
    meant: str
    sure: bool


class Repairer:
    """It never changes, so threads share it."""

    def __init__(self, schema: Schema, lists: Lists, finder: CueFinder, is_common: Callable[[str], bool]) -> None:
        self._lists, self._finder, self._is_common = lists, finder, is_common
        self._pairs = Pairs(schema)
        self._firm = schema.table.particles | {"the"}  # words that no repair changes

    def changes(
        self, words: Sequence[Word], keep: Collection[int] = (), unlisted: Collection[int] = ()
    ) -> list[Change]:
        """`keep` are words that must stay, and `unlisted` those that stand where a listed name should."""
        if not 0 < len(words) <= _MOST_WORDS or words[-1].end > _MOST_CHARACTERS:
            return []
        keys, pairs = [word.key for word in words], self._pairs
        cues = {at: each.cues for each in self._finder.find(keys) for at in range(each.first, each.end)}
        # "The whole" and "all way" name no thing, so they may be the hall and the hallway.
        loose = {at for at in cues if cues[at] == {Cue.EVERYTHING} and self._lacks_a_noun(keys, at)}
        locked = {*keep, *self._locked(keys, cues) - loose}
        arcs = [self._as_heard(at, key, at in keep or at in cues, at in unlisted) for at, key in enumerate(keys)]
        exact = self._exact(keys)
        arcs += exact
        if not (suspects := _suspects(best_path(arcs, len(keys), pairs)[1], pairs) - locked):
            return []

        guesser = Guesser(keys, suspects, locked, self._is_common)
        arcs += guesser.names(self._lists, {(arc.first, arc.end) for arc in exact})
        arcs += guesser.wordings(pairs, arcs)
        arcs = [arc for arc in arcs if not (arc.meant and arc.end - 1 in loose and arc.end < len(keys))]  # "all lamps"
        # "Allen Toussaint" is not Alan with a word to spare.
        odd = {at for at, key in enumerate(keys) if at in unlisted or not self._is_common(key)}
        odd -= {at for at, key in enumerate(keys) if key in SHORT_WORDS}
        return self._chosen(words, self._near_enough(arcs, len(keys)), odd, loose)

    def stands_for_a_name(self, keys: list[str], at: int) -> bool:
        """Whether the author always has a listed name between this word's neighbours, as in "a large ... with"."""
        pairs, (left, right) = self._pairs, self._neighbours(keys, at)
        return not pairs.fit(left, right) and any(map(is_list, pairs.after(left) & pairs.before(right)))

    def may_be_a_name(self, keys: list[str], at: int) -> bool:
        """Not if its neighbours are the author's and never stand beside a listed name, as in "can ... get"."""
        left, right = self._neighbours(keys, at)
        after, before = self._pairs.after(left - {ANSWER}), self._pairs.before(right)
        return not (after and before) or any(map(is_list, after | before))

    def _neighbours(self, keys: list[str], at: int) -> tuple[set[str], set[str]]:
        exact = self._exact(keys)
        left = {*(keys[at - 1 : at] or OPENING), *(symbol for arc in exact if arc.end == at for symbol in arc.closes)}
        right = {*(keys[at + 1 : at + 2] or [END]), *(s for arc in exact if arc.first == at + 1 for s in arc.opens)}
        return left, right

    def _exact(self, keys: list[str]) -> list[Arc]:
        found = ((first, end, frozenset(map(listed, views))) for first, end, views in self._lists.find(keys, True))
        return [Arc(first, end, symbols, symbols) for first, end, symbols in found]

    def _locked(self, keys: list[str], cues: Mapping[int, frozenset[Cue]]) -> set[int]:
        """No repair may lose a "not", make "on" of "off", or make an order of a question."""
        locked = {at for at in cues if cues[at] - _MAY_CHANGE}
        locked |= {at for at, key in enumerate(keys) if key in self._firm or key.endswith(_CONTRACTED)}
        act, opening, _ = self._finder.opening(keys)
        if act is Act.QUESTION:
            locked.add(opening)
        if len(keys) > 1 and self._pairs.fit(keys[-2:-1], keys[-1:]) and self._pairs.fit(keys[-1:], [NUMBER]):
            locked.add(len(keys) - 1)  # "set the volume to" was cut off, and is not "set the volume two"
        return locked

    def _lacks_a_noun(self, keys: list[str], at: int) -> bool:
        return not self._pairs.fit([keys[at]], [keys[at + 1]]) if at + 1 < len(keys) else keys[at - 1] == "the"

    def _near_enough(self, arcs: list[Arc], length: int) -> list[Arc]:
        """Where some words were surely misheard the sound was bad, so a name elsewhere may be further off."""
        path = best_path((arc for arc in arcs if arc.excess <= DOUBTFUL), length, self._pairs)[1]
        errors = [arc for arc in path if arc.meant and arc.is_near]
        near = []
        for arc in arcs:
            in_noise = any(not _overlap(arc, error) for error in errors)
            if (excess := arc.excess - arc.allowance * in_noise) <= DOUBTFUL:
                near.append(arc._replace(excess=excess))
        return near

    def _chosen(self, words: Sequence[Word], arcs: list[Arc], odd: set[int], loose: set[int]) -> list[Change]:
        """The repairs of the best reading. A name beside one of the `odd` words that stays may be a part of another."""
        pairs = self._pairs
        cost, path = best_path(arcs, len(words), pairs)
        left = {arc.first for arc in path if arc.meant is None and arc.cost and arc.first in odd}
        changes = []
        for arc in path:
            if arc.meant is None:
                continue
            rivals = (each for each in arcs if each.meant is None or not _is_like(each, arc))
            near = arc.is_near and loose.isdisjoint(range(arc.first, arc.end))
            whole = not arc.is_name or left.isdisjoint({arc.first - 1, arc.end})
            sure = near and whole and best_path(rivals, len(words), pairs)[0] >= cost + _CLEAR
            if sure or arc.is_name or NUMBER in arc.opens:  # other words are not worth a question
                changes.append(Change(words[arc.first].start, words[arc.end - 1].end, arc.meant, sure))
        return changes

    def _as_heard(self, at: int, key: str, known: bool, unlisted: bool) -> Arc:
        if key in NUMBER_WORDS or key[-1].isdigit():
            symbols, known = frozenset({key, NUMBER}), True
        else:
            symbols, known = frozenset(() if unlisted else {key}), known or key in self._pairs.words
        if known and not unlisted:
            return Arc(at, at + 1, symbols, symbols)
        is_a_word = known or not key.isalpha() or sounds.listed(key)
        return Arc(at, at + 1, symbols, symbols, _STRANGE if is_a_word else _NO_WORD)


def _suspects(path: Sequence[Arc], pairs: Pairs) -> set[int]:
    """The words that are strange, or beside a gap."""
    suspects = {arc.first for arc in path if arc.cost}
    closes, opens = [OPENING, *(arc.closes for arc in path)], [*(arc.opens for arc in path), {END}]
    for at, left, right in zip([0, *(arc.end for arc in path)], closes, opens, strict=True):
        if not pairs.fit(left, right):
            suspects |= {at - 1, at}
    return suspects & set(range(path[-1].end))


def _is_like(one: Arc, other: Arc) -> bool:
    return one.value == other.value and _overlap(one, other)


def _overlap(one: Arc, other: Arc) -> bool:
    return one.first < other.end and other.first < one.end
