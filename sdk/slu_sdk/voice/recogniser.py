"""Speech to text, for one assistant."""

import os
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from numpy.typing import NDArray

from slu_sdk.errors import SluError
from slu_sdk.parser import Parser
from slu_sdk.voice import models
from slu_sdk.voice.bias import Bias
from slu_sdk.voice.moonshine import Moonshine
from slu_sdk.voice.search import Search, Transcript
from slu_sdk.voice.sentences import Symbol
from slu_sdk.voice.sound import RATE, Converter, Samples
from slu_sdk.voice.speech import LONGEST, Detector, speech_in

_WIDTH = 5  # of the beam
_MOST_THREADS = 4  # a Raspberry Pi's cores


class Recogniser:
    """A loaded speech recogniser. Threads and listeners may share it.

    With no `folder`, its models are downloaded once. `threads` is how many the runtime may use: by default, a core
    each, up to four.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, threads: int | None = None) -> None:
        files = models.files(folder)
        self._model = Moonshine(files, threads or min(_MOST_THREADS, os.cpu_count() or 1))
        self._detecting = models.session(files.detector, threads=1)
        self._biases = WeakKeyDictionary[Parser, Bias]()

    def transcribe(self, samples: NDArray[Any] | bytes, parser: Parser, rate: int = RATE) -> str:
        """One utterance's words, leaning to the parser's sentences and lists. Empty if nobody speaks."""
        speech = speech_in([Converter(rate)(samples, last=True)], self.detector())
        if speech.too_long:
            raise SluError(f"This is more than {LONGEST} seconds of speech. Give one command at a time.")
        if parser not in self._biases:
            self._biases[parser] = Bias(parser)
        found = self.transcripts(speech.samples, self._biases[parser]) if speech.begun else []
        return found[0].text if found else ""

    def detector(self) -> Detector:
        """For `Listener`: it tells the speech in one stream of sound."""
        return Detector(self._detecting)

    def transcripts(self, samples: Samples, bias: Bias, answers: Iterable[Symbol] = ()) -> list[Transcript]:
        """For `Listener`: what the speech may say, the best first."""
        return Search(self._model, bias, bias.start(answers)).run(samples, _WIDTH)

    def draft(self, samples: Samples, bias: Bias, settled: Sequence[int]) -> list[Transcript]:
        """For `Listener`: a quick transcript that goes on from the `settled` tokens of the last one."""
        return Search(self._model, bias, bias.start(), settled).run(samples, 1)
