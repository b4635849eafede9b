"""One utterance, while it is being spoken."""

from bisect import bisect
from collections.abc import Iterable
from datetime import datetime

from slu_sdk.errors import SluError
from slu_sdk.model.network import StepCache
from slu_sdk.model.tags import Floats
from slu_sdk.result import Result
from slu_sdk.schema import Schema
from slu_sdk.text import transcript
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_sdk.text.words import Word
from slu_sdk.understand import groups
from slu_sdk.understand.command import Filler, Outcome, Reason, Refusal, Turn
from slu_sdk.understand.pipeline import Pipeline
from slu_sdk.understand.policy import all_asked_about
from slu_sdk.understand.results import result
from slu_sdk.understand.slots import Setting

MAX_CHARACTERS = 5000


class Stream:
    """Made by `Parser.stream` or `Dialog.stream`. Use it from one thread at a time."""

    def __init__(self, pipeline: Pipeline, now: datetime, context: Floats, intents: Iterable[str] | None) -> None:
        self._pipeline, self._now = pipeline, now
        self._intents = None if intents is None else _checked(intents, pipeline.schema)
        self._steps = StepCache(pipeline.network, context)
        self._text = ""
        self._words: list[Word] = []
        self._keys: list[str] = []
        self._final: Result | None = None

    def push(self, words: str) -> Result:
        """Add one word or several."""
        before = f"{self._text} " if self._text else ""
        self._hear(before, words)
        return self._partial()

    def update(self, text: str) -> Result:
        """Give the recogniser's whole text so far, which may revise earlier words."""
        self._hear("", text)
        return self._partial()

    def finish(self, text: str | None = None, *, sure: bool = True) -> Result:
        """The final result: exactly what `parse` gives for the same text. `text` is a last `update`.

        With `sure=False`, the recogniser doubts its own words, so a command is asked about rather than run.
        """
        if text is not None:
            self._hear("", text)
        if self._final is None:
            self._final = result(self._pipeline.schema, self._text, self._outcomes(sure))
        return self._final

    def _outcomes(self, sure: bool) -> list[Outcome]:
        if refusal := self._unreadable():
            return [refusal]
        turn = Turn(self._text, self._now, intents=self._intents)
        outcomes = self._pipeline.understand(self._words, self._steps, turn)
        return outcomes if sure else all_asked_about(self._pipeline.schema, outcomes)

    def _hear(self, before: str, text: str) -> None:
        check_text(text)
        if self._final is not None:
            raise SluError("This stream is finished. Start another for the next utterance.")
        old, self._text = self._text, before + text
        # How many of the words so far lie in the part of the text that has not changed.
        same = bisect(self._words, False, key=lambda word: not self._text.startswith(old[: word.end]))
        kept = max(same - 2, 0)  # a word depends on the next: the dash of "12 - 4" is one only once 4 is heard
        start = self._words[kept].start if kept else 0
        words = self._pipeline.schema.split(self._text, start) if len(self._text) <= MAX_CHARACTERS else []
        # New lists, since a partial result may still be looking at the old ones.
        self._words = self._words[:kept] + words
        self._keys = self._keys[:kept] + [word.key for word in words]

    def _unreadable(self) -> Refusal | None:
        if len(self._text) > MAX_CHARACTERS or len(self._words) > MAX_WORDS:
            return Refusal(Reason.TOO_LONG)
        return None if self._words and not transcript.is_annotation(self._text) else Refusal(Reason.NO_SPEECH)

    def _partial(self) -> Result:
        pipeline, text, words, now = self._pipeline, self._text, self._words, self._now
        if self._unreadable():
            return Result(text, "partial", reason="partial")
        first, end = pipeline.finder.for_network(self._keys)
        prediction = self._steps.partial(self._keys[first:end])
        variant = pipeline.schema.variants[prediction.variant]
        if self._intents is not None and variant.intent not in self._intents:
            return Result(text, "partial", reason="partial")

        def slots() -> list[Filler]:
            spoken = pipeline.slots.spoken(text, words[first:end], prediction.spans, prediction)
            spoken = groups.numbered(variant.groups, spoken, text, pipeline.finder)
            return pipeline.slots.resolve(prediction.variant, spoken, Setting(now, text))[0]

        return Result(
            text,
            "partial",
            variant,
            prediction.confidence,
            prediction.ranking,
            slots,
            reason="partial",
            complete=prediction.complete,
        )


def _checked(intents: Iterable[str], schema: Schema) -> frozenset[str]:
    names = one_or_more(intents)
    known = dict.fromkeys(schema.intents)
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise SluError(f"intents= names {name!r}, which this model lacks. Its intents: {', '.join(known)}.")
    return frozenset(names)


def one_or_more(names: str | Iterable[str]) -> tuple[str, ...]:
    """Whatever is no collection counts as one name, for the caller to check."""
    return (names,) if isinstance(names, str) or not isinstance(names, Iterable) else tuple(names)


def check_text(text: str) -> str:
    if not isinstance(text, str):
        raise SluError(f"Text to parse must be a str, not {type(text).__name__}.")
    return text


def clock(now: datetime | None) -> datetime:
    if now is None:
        return datetime.now()  # naive: values then follow the daylight-saving rules of the host
    if not isinstance(now, datetime) or now.utcoffset() is None:
        raise SluError(f"now= needs a datetime with a time zone, such as datetime.now(ZoneInfo(...)), not {now!r}.")
    return now
