"""Some languages write a value and its neighbour as one word: "Küchenlicht", "dell'orto". Left whole, the value would
be passed over, and the command would reach further than was said. So such a clause is read again, in parts."""

from collections.abc import Iterator

from slu_sdk import locales
from slu_sdk.text.lists import Lists
from slu_sdk.text.words import Word, keys
from slu_sdk.understand.clause import Clause, covered

_LINKS = {"de": ("", "n", "s", "en", "es"), "nl": ("", "s", "en")}  # what may stand between a compound's parts
_ELIDED = {  # each in full, as training has it
    "fr": {"l": "la", "d": "de", "qu": "que"},
    "it": {"l": "la", "all": "al", "dall": "dalla", "dell": "della", "nell": "nella", "sull": "sulla"},
}
_SHORTEST = 3  # letters of either part
_TELLING = 5  # letters of a name that opens a word by no mere chance, as "Bad" does "Badewanne"
_LONGEST = 60  # letters of a word


class Compounds:
    def __init__(self, lists: Lists, language: str) -> None:
        code = locales.split(language)[0]
        self._lists, self._links, self._elided = lists, _LINKS.get(code, ()), _ELIDED.get(code, {})

    def divided(self, clause: Clause) -> list[Word] | None:
        """The clause's words with each such word in two; None if it has none."""
        if not (self._links or self._elided) or clause.verbatim or not clause.profile.is_authored:
            return None
        named = covered(clause.names)
        words: list[Word] = []
        for at, word in enumerate(clause.words):
            is_new = at not in named and clause.finder.is_strange(word.key, clause.profile)
            parts = is_new and (self._elision(clause, at) or self._compound(clause, at))
            words += parts or [word]
        return words if len(words) > len(clause.words) else None

    def _elision(self, clause: Clause, at: int) -> list[Word] | None:
        """Before a name, a number or a text, but a message keeps its article."""
        head, _, tail = clause.keys[at].partition("'")
        if not tail or head not in self._elided:
            return None
        opens_a_name = any(name.first == 0 for name in self._lists.find([tail, *clause.keys[at + 1 :]]))
        opens_a_text = head in ("l", "qu") and any(first == at for first, _ in _texts(clause, dictated=head == "qu"))
        if not (opens_a_name or opens_a_text or tail[0].isdigit()):
            return None
        word = clause.words[at]
        cut = word.start + len(head) + 1
        return [Word(self._elided[head], word.start, cut), Word(tail, cut, word.end)]

    def _compound(self, clause: Clause, at: int) -> list[Word] | None:
        word, text = clause.words[at], clause.text
        is_free = any(first <= at < end for first, end in _texts(clause, dictated=True))
        if not self._links or is_free or len(word.key) > _LONGEST:
            return None
        cuts = reversed(range(word.start + _SHORTEST, word.end - _SHORTEST + 1))
        halves = [(_part(text, word.start, cut), _part(text, cut, word.end)) for cut in cuts]
        named = [[name, tail] for head, tail in halves if (name := self._name(head))]
        own = {each for each in clause.profile.words if len(each) > _SHORTEST}
        ways = [
            *(way for way in named if not all(clause.finder.is_strange(way[1].key, p) for p in clause.schema.profiles)),
            *(way for way in named if len(way[0].key) >= _TELLING),
            # "Kellerlicht" names a room too, if one that no list has.
            *([head, tail] for head, tail in halves[::-1] if clause.open_slot is not None and tail.key in own),
        ]
        return ways[0] if ways else None

    def _name(self, head: Word) -> Word | None:
        for link in self._links:
            if head.key.endswith(link) and self._lists.find([name := head.key.removesuffix(link)]):
                return Word(name, head.start, head.end - len(link))
        return None


def _part(text: str, start: int, end: int) -> Word:
    return Word("".join(keys(text[start:end])), start, end)


def _texts(clause: Clause, dictated: bool) -> Iterator[tuple[int, int]]:
    """The ranges of the free texts, with or without those that are dictated."""
    for span in clause.spans:
        if clause.spec(span).is_text and (dictated or clause.name(span) not in clause.profile.dictated):
            yield span.first, span.end
