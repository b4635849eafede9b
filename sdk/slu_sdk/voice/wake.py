"""Wake words, found in the transcript."""

from collections.abc import Sequence

from slu_sdk.errors import SluError
from slu_sdk.schema import Schema
from slu_sdk.stream import one_or_more
from slu_sdk.text.table import Cue
from slu_sdk.text.words import keys, split


class WakeWords:
    def __init__(self, schema: Schema, wake: bool | Sequence[str]) -> None:
        given = schema.wake_words if wake is True else one_or_more(wake or ())
        self.phrases = sorted(filter(keys, given), key=len, reverse=True)
        if wake and not self.phrases:
            raise SluError("There is no wake word. Give one, or add wake_words to the assistant file and build again.")
        self._fillers = {word for phrase in schema.table.phrases[Cue.FILLER] for word in keys(phrase)}

    def rest(self, text: str, awake: bool) -> str | None:
        """What follows the wake word, which may come after "hey" or "okay". None if one is needed and not there."""
        words = split(text)
        for at, word in enumerate(words):
            for phrase in map(keys, self.phrases):
                if tuple(each.key for each in words[at : at + len(phrase)]) == phrase:
                    return text[words[at + len(phrase) - 1].end :].lstrip(" ,.:;!?-")
            if word.key not in self._fillers:
                break
        return text if awake or not self.phrases else None
