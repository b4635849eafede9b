"""What a range of words may have been meant as, and whether that is sure. Every limit on a repair is here."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from math import inf, log
from typing import NamedTuple

from slu_sdk.text import sound_distance, sounds
from slu_sdk.text.lists import Lists
from slu_sdk.text.spelling import NUMBER_WORDS, ORDINALS
from slu_sdk.text.words import keys
from slu_sdk.understand.automaton import END
from slu_sdk.understand.hearing.lattice import Arc
from slu_sdk.understand.hearing.pairs import NUMBER, START, Pairs, is_value, listed

# How much of the sound of the words that change may be wrong, if the repair is to be sure. The more that what was
# heard looks like something that a person would say, the less.
_SAME = 0.05  # "Gary" is not Cary, and "sent" is not "send"
_COMMON = 0.13  # "skin milk" is skim milk, but the "deck lamp" is not the desk lamp
_RARE = 0.2  # "mocker"
_GARBLED = 0.27  # "kids in", "cup of chino"
_ONE_SOUND = 1.0  # in all, however long a real word is: the "mudroom" is not the bedroom
_LIKE_SOUND = 0.55  # in all, for words that make sense as they are: "skin milk", but not "cold milk"
_IN_NOISE = 0.12  # more for a name, if other words were surely misheard
_BY_CHANCE = 0.33  # but no more than this, which one word in a hundred reaches by chance
DOUBTFUL = 0.12  # a name or number that is this much further off is asked about
_FURTHEST = 3.0  # in all; such a repair would cost more than the words as they are

_ANY_CHANGE = 0.2  # its cost, beyond that of the sounds
_CHANCE = 0.06  # times the log of a list's length: in a long one, some name is near to anything
_SHORT_LIST = 150  # names; up to this many, chance does not make a name less sure
_SHORTLIST = 40  # names of one list that are compared in full
_FEW = 40  # names; among so few, nonsense is seldom near one by chance
_ENDING = 2  # phones
_SHORT = 3  # phones; such a name is near to many words, as a "jar" is to "jot"
_LONG = 6  # phones; few words are one like sound away from a name of this length
_LONGEST = 7  # words in a range
_AROUND = 3  # words on each side of the suspects, whose sound picks the shortlist
SHORT_WORDS = frozenset({"a", "an", "and", "at", "for", "i", "in", "it", "me", "of", "or", "to", "with"})

_Range = tuple[int, int]


class Guess(NamedTuple):
    first: int
    end: int
    meant: int  # which of the sounds that were tried
    distance: float


class Guesser:
    """For one utterance. A repair must take in one of the `suspects`, and leave the `locked` words as they are."""

    def __init__(
        self, words: list[str], suspects: Collection[int], locked: Collection[int], is_common: Callable[[str], bool]
    ) -> None:
        self._words, self._suspects, self._locked, self._is_common = words, suspects, locked, is_common
        each = [sounds.of_word(word) for word in words]
        self._sound, self._starts = "".join(each), [0, *accumulate(map(len, each))]

    def names(self, lists: Lists, exact: Collection[_Range]) -> list[Arc]:
        """Listed names, for the ranges that are not `exact` names already."""
        first, last = min(self._suspects) - _AROUND, max(self._suspects) + _AROUND
        around = self._said(max(first, 0), min(last + 1, len(self._words)))
        tried = [
            (name, names, at)
            for name, names in lists.names.items()
            for at in names.by_sound.shortlist(around, _SHORTLIST)
        ]
        ranges = [each for each in self._ranges(_LONGEST) if each not in exact]
        arcs = []
        for guess in self._near([(ranges, names.by_sound.sounds[at]) for _, names, at in tried], _BY_CHANCE + DOUBTFUL):
            name, names, at = tried[guess.meant]
            meant, entry, count = names.names[at], names.owners[at], len(names.names)
            error = self._error(guess, keys(meant), _CHANCE * max(log(count / _SHORT_LIST), 0))
            limit = self._name_limit(guess, meant)
            plausible = error > _BY_CHANCE or self._may_be_another_name(guess, meant)
            has_room = meant.islower() and sounds.length(names.by_sound.sounds[at]) > _SHORT
            if has_room and count <= _FEW and limit > _SAME and not plausible:
                limit = _GARBLED
            if limit < _GARBLED and guess.distance > _ONE_SOUND:
                limit = min(limit, error * _ONE_SOUND / guess.distance)
            in_noise = min(limit + _IN_NOISE, _BY_CHANCE) if has_room else limit
            if error <= in_noise + DOUBTFUL:
                symbols = frozenset(map(listed, lists.views_of(name, entry)))
                cost = _ANY_CHANGE + _CHANCE * log(count) + guess.distance
                arc = Arc(guess.first, guess.end, symbols, symbols, cost, meant, entry.value)
                arcs.append(arc._replace(excess=error - limit, allowance=in_noise - limit, plausible=plausible))
        return arcs

    def wordings(self, pairs: Pairs, around: Sequence[Arc]) -> list[Arc]:
        """The author's words and the numbers that fit between a range's neighbours, which are among `around`."""
        tried: dict[tuple[str, ...], list[_Range]] = {}
        for first, end in self._ranges(2):
            left = {symbol for arc in around if arc.end == first for symbol in arc.closes}
            after = pairs.after(left) if left else pairs.after([START]) | {NUMBER}
            before = pairs.before({symbol for arc in around if arc.first == end for symbol in arc.opens} or {END})
            # Where a value could stand, the words may be one that is not listed: the "garden" is not "dark in".
            homophones = any(map(is_value, after & before))
            for words in _between(after, before, pairs, end - first == 1 and not homophones):
                if not homophones or words[0] in NUMBER_WORDS or sounds.of_word(words[0]) == self._said(first, end):
                    tried.setdefault(words, []).append((first, end))
        arcs, wordings = [], sorted(tried)
        for guess in self._near([(tried[words], sounds.of_words(words)) for words in wordings], _RARE):
            words = wordings[guess.meant]
            excess = self._error(guess, words) - self._wording_limit(guess, words)
            if excess <= (DOUBTFUL if words[0] in NUMBER_WORDS else 0):
                opens, closes = (frozenset({NUMBER if w in NUMBER_WORDS else w}) for w in (words[0], words[-1]))
                cost = _ANY_CHANGE + guess.distance
                arcs.append(Arc(guess.first, guess.end, opens, closes, cost, " ".join(words), words[0], excess))
        return arcs

    def _said(self, first: int, end: int) -> str:
        return self._sound[self._starts[first] : self._starts[end]]

    def _ranges(self, longest: int) -> list[_Range]:
        count = len(self._words)
        ranges = ((first, end) for first in range(count) for end in range(first + 1, min(first + longest, count) + 1))
        return [(first, end) for first, end in ranges if any(first <= at < end for at in self._suspects)]

    def _near(self, tried: Sequence[tuple[list[_Range], str]], limit: float) -> list[Guess]:
        """Each sound against its ranges, all in one go. A first pass finds the few places where it may end."""
        if not tried:
            return []
        starts, guesses = self._starts, []
        wanted = [sound[: sound_distance.LONGEST] for _, sound in tried]
        least = sound_distance.endings(self._sound, wanted)[starts].T.tolist()  # for each sound, at each word's end
        for number, ((ranges, sound), at_end) in enumerate(zip(tried, least, strict=True)):
            size = len(sound)
            slack = min(1 + size // 3, 4)  # phones by which a range may be longer or shorter
            if 0 < size <= sound_distance.LONGEST and min(at_end) <= (most := min(limit * size, _FURTHEST)):
                near_enough = (each for each in ranges if at_end[each[1]] <= most)
                guesses += [(a, b, number) for a, b in near_enough if abs(starts[b] - starts[a] - size) <= slack]
        said, meant = [self._said(a, b) for a, b, _ in guesses], [tried[number][1] for _, _, number in guesses]
        measured = zip(guesses, meant, sound_distance.distances(said, meant), strict=True)
        near = {each: distance for each, sound, distance in measured if distance <= limit * len(sound)}
        found = (Guess(*each, distance) for each, distance in near.items())
        return [guess for guess in found if not self._drops_a_word(guess, near)]

    def _drops_a_word(self, guess: Guess, near: dict[tuple[int, int, int], float]) -> bool:
        """An "old kitchin" is no better a kitchen than "kitchin" is, so its "old" stays."""
        first, end, meant, distance = guess
        return any(near.get(rest, inf) <= distance for rest in ((first + 1, end, meant), (first, end - 1, meant)))

    def _changed(self, guess: Guess, meant: Sequence[str]) -> list[int]:
        return [at for at in range(guess.first, guess.end) if self._words[at] not in meant]

    def _error(self, guess: Guess, meant: Sequence[str], chance: float = 0.0) -> float:
        """The share of the sound that is wrong, in the words that change. It is 1 for a repair that is not allowed."""
        changed = self._changed(guess, meant)
        new = sounds.of_words(word for word in meant if word not in self._words[guess.first : guess.end])
        if not new or not changed or any(at in self._locked for at in changed):
            return 1
        # The words that stay are some evidence, but Taylor Dayne is not half Taylor Swift.
        size = len(new) + min(len(sounds.of_words(meant)) - len(new), 8) / 4
        error = (guess.distance + chance) / size if guess.distance else 0.0
        return 1 if error > _SAME and any(_is_number(self._words[at]) for at in changed) else error

    def _name_limit(self, guess: Guess, name: str) -> float:
        meant = keys(name)
        changed = [self._words[at] for at in self._changed(guess, meant)]
        if len(changed) > 1 and not SHORT_WORDS.isdisjoint(changed):
            return _GARBLED
        common, proper = all(map(self._is_common, changed)), not name.islower()
        if guess.end - guess.first == len(meant) == 1:  # with no other word to go by
            is_short = len(sounds.of_words(meant)) < _LONG
            if proper or (common and is_short):
                return _SAME
            return _COMMON if common else _RARE
        if guess.end - guess.first == len(meant):
            if any(len(word) == 1 for word in changed):  # "zone B" is not zone D
                return _SAME
            if proper:
                return _COMMON
        # Things of a kind differ in their first words, so another first word is likelier to be another thing.
        if common and self._words[guess.first] != meant[0]:
            return _COMMON
        return _RARE if all(map(sounds.listed, changed)) or len(changed) == len(meant) > 1 else _GARBLED

    def _may_be_another_name(self, guess: Guess, name: str) -> bool:
        """A recogniser's errors make nonsense. Words that make sense in the name's place may be meant as they are."""
        heard, meant = self._words[guess.first : guess.end], keys(name)
        changed, new = [word for word in heard if word not in meant], [word for word in meant if word not in heard]
        if guess.distance <= _SAME or [re.sub("(ed|'s)$", "", word) for word in changed] == new:  # "roasted"
            return False
        if len(changed) > 1 and not SHORT_WORDS.isdisjoint(changed):  # "kids in"
            return False
        said, sound = sounds.of_words(changed), sounds.of_words(new)
        if said.startswith(sound) or (_rhyme(said, sound) and heard[-1] not in meant):  # "creamer", "toffee"
            return True
        makes_sense = self._makes_sense(heard, changed, meant)
        return makes_sense and sound_distance.distances([said], [sound])[0] > _LIKE_SOUND

    def _makes_sense(self, heard: list[str], changed: list[str], meant: Sequence[str]) -> bool:
        """Any word can tell one milk from another, but only a word of its kind can take the place of "milk"."""
        if not all(map(sounds.listed, changed)):
            return False
        if heard[-1] in meant or (len(heard) == 1 and self._is_common(heard[0])):
            return True
        is_akin = any(sounds.kinds(heard[-1]) & sounds.kinds(word) for word in meant)
        return is_akin or not sounds.kinds(meant[-1]) or any(sounds.ADJECTIVE in sounds.kinds(word) for word in changed)

    def _wording_limit(self, guess: Guess, meant: Sequence[str]) -> float:
        said = self._words[guess.first : guess.end]
        # "Dimmed" is no slip for "dim": it makes an order a report.
        if any(word.startswith(meant[0]) and word.endswith(("ed", "ing", "s")) for word in said):
            return -1
        if meant[0] in NUMBER_WORDS:
            return _COMMON if len(said) == 1 else 0  # "for tin minutes" is likelier to be ten than fourteen
        # Two words may have been run together, but "sent" is too short to be "send it".
        room = len(sounds.of_words(said)) + (0 if self._is_common(said[0]) else 1)
        run_together = len(said) < len(meant) and len(sounds.of_words(meant)) <= room
        if run_together or not all(map(sounds.listed, said)):
            return _RARE
        return _SAME if all(map(self._is_common, said)) else _COMMON


def _between(after: set[str], before: set[str], pairs: Pairs, two: bool) -> Iterator[tuple[str, ...]]:
    if NUMBER in after and NUMBER in before:
        yield from ((word,) for word in NUMBER_WORDS)
    yield from ((word,) for word in (after & before & pairs.words) - NUMBER_WORDS)
    # A short word is often run into the one before it: "brew an" as "bruin".
    for short in before & SHORT_WORDS if two else ():
        yield from ((word, short) for word in after & pairs.before([short]) & pairs.words)


def _rhyme(one: str, other: str) -> bool:
    """They end alike and begin otherwise. The dictionary writes a weak vowel in two ways."""
    one, other = (sound.replace("i", "@").lstrip("@") for sound in (one, other))
    return one[-_ENDING:] == other[-_ENDING:] and one[:1] != other[:1]


def _is_number(word: str) -> bool:
    return word in NUMBER_WORDS or word in ORDINALS or word[-1].isdigit() or word[0].isdigit()
