"""From samples to results: when an utterance ends, whether it was for us, and whether it was heard well enough."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from numpy.typing import NDArray

from slu_sdk.dialog.dialog import Dialog
from slu_sdk.parser import Parser
from slu_sdk.result import Result
from slu_sdk.text.words import keys
from slu_sdk.understand.command import Reason, Refusal
from slu_sdk.understand.results import result as result_of
from slu_sdk.values import digits
from slu_sdk.voice.bias import Bias
from slu_sdk.voice.recogniser import Recogniser
from slu_sdk.voice.search import Transcript
from slu_sdk.voice.sentences import REPLY, Symbol, blank_of
from slu_sdk.voice.sound import RATE, Converter, Samples
from slu_sdk.voice.speech import FRAME, Speech, speech_in
from slu_sdk.voice.wake import WakeWords

SHORT_WAIT = 0.28  # seconds of silence that end an utterance after a whole command
LONG_WAIT = 1.2  # and after anything else
_EVERY = 0.6  # seconds of speech between partial results
_UNSETTLED = 4  # the last tokens of a partial transcript, which the next may change
_CLOSE = 2.0  # a transcript that scores within this of the best may well be what was said
_OVERRULED = 3.0  # how much worse than the clearest transcript the best may sound without a check
_PER_DOUBT = 2.0  # and how much more, for each unit by which the clearest one's log probability is below 0
_AWAKE = 8.0  # seconds after a question, or after a wake word alone, in which speech needs no wake word


class Listener:
    """Holds a dialog with whoever speaks. Use it from one thread at a time.

    `rate` is that of the samples. With `wake=True`, an utterance must open with one of the model's wake words; a list
    gives other ones. `partials=False` saves the work of transcribing while somebody speaks.
    """

    def __init__(
        self,
        parser: Parser | None = None,
        recogniser: Recogniser | None = None,
        *,
        rate: int = RATE,
        wake: bool | Sequence[str] = False,
        partials: bool = True,
    ) -> None:
        self._parser, self._partials = parser or Parser(), partials
        self._wake = WakeWords(self._parser.schema, wake)
        self._bias = Bias(self._parser, self._wake.phrases)
        self._convert, self._recogniser = Converter(rate), recogniser or Recogniser()
        self._detector = self._recogniser.detector()
        self.dialog = self._parser.dialog()
        self._answers: list[Symbol] = []  # to the open question
        self._awake = 0.0  # seconds left
        self._heard: list[Transcript] | None  # of all the speech so far
        self._begin()

    def feed(self, samples: NDArray[Any] | bytes, *, now: datetime | None = None) -> list[Result]:
        """Hear the next samples, however many. Gives partial results, and a final one for each utterance that ends."""
        results: list[Result] = []
        for frame, is_speech in self._detector.frames(self._convert(samples)):
            self._speech.add(frame, is_speech)
            if is_speech:
                self._heard, self._wait = None, LONG_WAIT
            elif self._speech.begun:
                results += self._in_silence(now)
            else:
                self._awake -= FRAME
        # Once a call, so a caller that has fallen behind catches up. A long utterance costs more, and gets fewer.
        due = self._speech.spoken - self._drafted >= max(_EVERY, self._drafted / 5)
        if self._partials and due and not self._speech.silence and not self._speech.too_long:
            results += self._partial(self._recogniser.draft(self._speech.samples, self._bias, self._settled), now)
        return results

    def flush(self, *, now: datetime | None = None) -> list[Result]:
        """The sound has ended: finish the utterance that is under way, if there is one."""
        speech, heard, awake = self._speech, self._heard, self._awake > 0
        self._begin()
        result = self._final(self.dialog, speech, heard, awake, self._answers, now)
        if result is None:
            return []
        self._awake = _AWAKE if result.reason == Reason.NO_SPEECH or _asks(result) else 0
        if result.reason == Reason.NO_SPEECH:  # a wake word alone
            return []
        self._answers = self._answers_to(result)
        return [result]

    def parse(self, sound: Iterable[Samples], *, now: datetime | None = None) -> Result:
        """Understand one utterance that stands alone, whatever its pauses. `sound` is as `read` gives it."""
        speech = speech_in(sound, self._recogniser.detector())
        result = self._final(self._parser.dialog(), speech, None, False, [], now)
        return result or self._parser.parse("", now=now)

    def _begin(self) -> None:
        self._speech = Speech()
        self._heard, self._wait = None, LONG_WAIT
        self._drafted = 0.0  # seconds of speech in the last partial result
        self._settled: tuple[int, ...] = ()  # its tokens that the next one keeps

    def _in_silence(self, now: datetime | None) -> list[Result]:
        """The words are worked out after the short wait, so nothing is left to do after a long one."""
        if self._speech.silence < SHORT_WAIT:
            return []
        partial = []
        if self._heard is None and not self._speech.too_long:
            self._heard = self._recogniser.transcripts(self._speech.samples, self._bias, self._answers)
            partial = self._partial(self._heard, now)
            self._wait = SHORT_WAIT if partial and partial[0].complete else LONG_WAIT
        if self._speech.silence >= self._wait:
            return self.flush(now=now)
        return partial if self._partials else []

    def _partial(self, heard: list[Transcript], now: datetime | None) -> list[Result]:
        self._drafted = self._speech.spoken
        self._settled = heard[0].tokens[:-_UNSETTLED] if heard else ()
        text = self._wake.rest(heard[0].text, self._awake > 0) if heard else None
        return [self.dialog.stream(now=now).update(text)] if text else []

    def _final(
        self,
        dialog: Dialog,
        speech: Speech,
        heard: list[Transcript] | None,
        awake: bool,
        answers: list[Symbol],
        now: datetime | None,
    ) -> Result | None:
        """None if nothing was said to us."""
        if speech.too_long:
            dialog.reset()
            return None if self._wake.phrases else result_of(self._parser.schema, "", [Refusal(Reason.TOO_LONG)])
        if heard is None:
            heard = self._recogniser.transcripts(speech.samples, self._bias, answers) if speech.begun else []
        if not heard or (text := self._wake.rest(heard[0].text, awake)) is None:
            return None
        if not keys(text):  # it must not count as a turn, which would close an open question
            return self._parser.parse("", now=now)
        rivals = [self._wake.rest(each.text, True) or "" for each in heard[1:] if each.score > heard[0].score - _CLOSE]
        sure = self._is_sure(dialog, text, rivals, now) and not self._hides_another_name(dialog, heard, now)
        return dialog.stream(now=now).finish(text, sure=sure)

    def _hides_another_name(self, dialog: Dialog, heard: list[Transcript], now: datetime | None) -> bool:
        """The bias overruled much clearer words, which make sense but for a name that is not listed."""
        clearest = max(heard, key=lambda each: each.sound)
        if clearest.sound - heard[0].sound <= _OVERRULED - _PER_DOUBT * clearest.sound:
            return False
        result = self._parser.dialog(state=dialog.to_dict()).parse(self._wake.rest(clearest.text, True) or "", now=now)
        return result.reason in ("unlisted", "misheard", "unexplained")

    def _is_sure(self, dialog: Dialog, text: str, rivals: list[str], now: datetime | None) -> bool:
        """Not if words that are nearly as likely would run something else, or would call it off."""
        state, now = dialog.to_dict(), now or datetime.now().astimezone()
        tried = (self._parser.dialog(state=state).parse(each, now=now) for each in (text, *rivals))
        if not rivals or not (best := next(tried)).commands:
            return True
        meant = _meaning(best)
        return not any(
            other.status in ("refused", "cancelled") or _meaning(other) not in ([], meant) for other in tried
        )

    def _answers_to(self, result: Result) -> list[Symbol]:
        question = next((part for part in result.parts if not part.ready), result)
        if not _asks(result):
            return []
        if not (question.variant and question.asking):
            return [REPLY]
        spec = question.variant.slots[question.asking]
        return [REPLY, *(blank_of(self._parser.schema, kind, spec) for kind in spec.types)]


def _asks(result: Result) -> bool:
    return bool(result.prompt) and result.status in ("missing", "unresolved", "confirm", "several")


def _meaning(result: Result) -> list[tuple[str | None, dict[str, Any]]]:
    """What would run, now or after a yes, whatever the capitals, the punctuation or the way a number is written."""
    commands = [result] if result.status == "confirm" else result.commands
    said = ((command.intent, command.to_dict()["values"]) for command in commands)
    return [(intent, {name: _spelled(value) for name, value in values.items()}) for intent, values in said]


def _spelled(value: Any) -> Any:
    return [key for key, _, _ in digits(keys(value), "en")] if isinstance(value, str) else value
