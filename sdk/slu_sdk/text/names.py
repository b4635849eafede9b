"""The names of one list, as they are written. The cost of a match does not depend on how many there are."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import attrgetter, is_not
from typing import TYPE_CHECKING

from slu_sdk.lazy import lazy
from slu_sdk.schema import Entry
from slu_sdk.text.spelling import Spelling, joined, slips
from slu_sdk.text.words import keys

if TYPE_CHECKING:
    from slu_sdk.text.sound_distance import Index

_SHORTEST_SLIP = 6  # letters; shorter words are too often one letter from another name
_LONGEST_HEARD = 60  # characters; a longer name is not matched by sound
_SHORTEST_BARE = 4  # letters; without its article, "The Who" is too common a word to be looked for


class Names:
    """It never changes, so parsers share it."""

    def __init__(self, entries: Sequence[Entry], language: str, signless: bool = False) -> None:
        self.entries, self._spelling = entries, Spelling(language, signless)
        self.owners = [entry for entry in entries if entry.spoken]  # the entry of each name
        self.names = [str(entry.value) for entry in self.owners]
        for entry in filter(attrgetter("synonyms"), entries):
            self.names += entry.synonyms
            self.owners += [entry] * len(entry.synonyms)
        spelled, owners = self._spelling.keys(self.names), list(self.owners)
        for at in self._with_article(spelled):
            spelled.append(spelled[at].removeprefix(self._spelling.article))
            owners.append(owners[at])

        # A list for each key would be most of the cost of loading, so the few keys that are shared stand apart.
        self.by_key = dict(zip(spelled, owners, strict=True))
        self.shared: dict[str, list[Entry]] = {}
        overwritten = map(is_not, owners, map(self.by_key.get, spelled))  # by a later entry with the same key
        for at in compress(count(), overwritten):
            self.shared.setdefault(spelled[at], [self.by_key[spelled[at]]]).append(owners[at])
        self.by_key.pop("", None)
        self.shared.pop("", None)
        self.longest = max(map(len, self.by_key), default=0)

    def find(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """The ranges of the words that are names, but for those inside a longer one."""
        return [(first, end) for first, end, _ in search(self._spelling.pieces(words), self.by_key, self.longest)]

    def resolve(self, words: Sequence[str]) -> Entry | None:
        """The one entry that the words name."""
        found = self.candidates(words, {}, lambda _: True)
        return found[0] if len(found) == 1 else None

    def candidates(
        self, words: Sequence[str], only: Mapping[str, tuple[object, ...]], is_word: Callable[[str], bool]
    ) -> list[Entry]:
        """An entry for each value that the words may name, exactly or else as a near miss."""
        key = self._spelling.key(words)
        near = [key] if key in self.by_key else sorted(self.by_key.keys() & set(self._near(words, is_word)))
        found = [entry for key in near for entry in self.shared.get(key) or [self.by_key[key]] if entry.fits(only)]
        if len(found) > 1:  # such as "Rose" and "Rosé": spelling decides
            found = [entry for entry in found if tuple(words) in map(keys, entry.names)] or found
        return list({entry.value: entry for entry in found}.values())

    @lazy
    def by_sound(self) -> "Index":
        """Of `names`. It is made when a name is first misheard, since most parses never need it."""
        from slu_sdk.text import sound_distance, sounds

        names = [name if len(name) <= _LONGEST_HEARD else "" for name in self.names]
        return sound_distance.Index(sounds.of_names(names))

    def _with_article(self, spelled: list[str]) -> list[int]:
        """The names that open with the article, and can be found without it."""
        article, size = self._spelling.article, len(self._spelling.article)
        opening = [at for at, key in enumerate(spelled) if key.startswith(article)] if article else []
        return [
            at for at in opening if self.names[at][size : size + 1] == " " and len(spelled[at]) >= size + _SHORTEST_BARE
        ]

    def _near(self, words: Sequence[str], is_word: Callable[[str], bool]) -> Iterator[str]:
        """Keys that are an article, a plural ending, or one slip in a long word away. A number is never a slip."""
        spelling = self._spelling
        if len(spelling.key(words)) > self.longest + len("the"):  # the most that a near miss adds
            return
        yield spelling.key(words[1:] if words[:1] and words[0] == spelling.article else [spelling.article, *words])
        for at, word in enumerate(words):
            if not (piece := spelling.key([word])).isalpha() or len(piece) <= 2:
                continue
            others = {piece.removesuffix("s"), f"{piece}s"}
            # A real word was probably meant: "garbage" is not a slip for "garage".
            if len(piece) >= _SHORTEST_SLIP and not is_word(piece):
                others |= slips(piece)
            before, after = spelling.key(words[:at]), spelling.key(words[at + 1 :])
            yield from (before + other + after for other in others)


def search(
    pieces: Sequence[tuple[str, int, int]], known: Container[str], longest: int, nested: bool = False
) -> list[tuple[int, int, str]]:
    """The ranges of words whose key is known. One that lies inside a longer one counts only with `nested`."""
    found, covered = list[tuple[int, int, str]](), 0
    for at, (_, first, _) in enumerate(pieces):
        key, here = "", []
        for piece, _, end in pieces[at:]:
            before = key
            key = key + piece if piece.isalpha() else joined(key, piece)
            if len(key) > longest + 1:
                break
            if key in known and key != before and (nested or end > covered):
                here.append((first, end, key))
        if here:
            covered = here[-1][1]
            found += here if nested else here[-1:]
    return found
