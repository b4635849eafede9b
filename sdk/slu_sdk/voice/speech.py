"""Telling speech from other sound, and keeping only the speech."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from slu_sdk.voice.sound import RATE, Samples

LONGEST = 20  # seconds of one utterance
_SAMPLES, _CONTEXT = 512, 64  # in a frame, and before it for the detector
_AT_ONCE = 64  # frames
FRAME = _SAMPLES / RATE
_BEGINS, _GOES_ON = 0.5, 0.35  # the detector's probabilities, as its makers set them
_BEFORE, _AFTER = 10, 8  # frames kept around speech: a soft first or last sound is not detected
_SHORTEST = 0.12  # seconds; less is a knock or a click


class Detector:
    """For one stream of sound. `model` is a session of Silero VAD, which streams may share."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._rest: Samples = np.zeros(_CONTEXT, np.float32)
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)  # the state of its LSTM
        self._speaking = False

    def frames(self, samples: Samples) -> Iterator[tuple[Samples, bool]]:
        """Each whole frame, and whether it is speech."""
        samples = np.concatenate([self._rest, samples])
        starts = range(0, len(samples) - _CONTEXT - _SAMPLES + 1, _SAMPLES)
        self._rest = samples[len(starts) * _SAMPLES :].copy()
        for first in range(0, len(starts), _AT_ONCE):
            frames = np.array([samples[at : at + _CONTEXT + _SAMPLES] for at in starts[first : first + _AT_ONCE]])
            given = {"input": frames, "h": self._hidden, "c": self._cell}
            chances, self._hidden, self._cell = self._model.run(["speech_probs", "hn", "cn"], given)
            for frame, chance in zip(frames, chances.ravel().tolist(), strict=True):
                self._speaking = chance >= (_GOES_ON if self._speaking else _BEGINS)
                yield frame[_CONTEXT:].copy(), self._speaking


class Speech:
    """One utterance's sound. Long silences are left out, because the recogniser gives up at them."""

    def __init__(self) -> None:
        self._kept: list[Samples] = []
        self._recent = deque[Samples](maxlen=_BEFORE)
        self.spoken = self.silence = 0.0  # seconds: of speech in all, and since the last of it

    def add(self, frame: Samples, is_speech: bool) -> None:
        self.spoken += FRAME * is_speech
        self.silence = 0.0 if is_speech else self.silence + FRAME
        self._recent.append(frame)
        if not self.begun and self.silence > _AFTER * FRAME:  # it was only a knock
            self._kept, self.spoken = [], 0.0
        if self.spoken and self.silence < (_AFTER + 0.5) * FRAME and not self.too_long:
            self._kept += self._recent
            self._recent.clear()

    @property
    def begun(self) -> bool:
        return self.spoken >= _SHORTEST

    @property
    def too_long(self) -> bool:
        return len(self._kept) * FRAME > LONGEST

    @property
    def samples(self) -> Samples:
        return np.concatenate(self._kept)


def speech_in(sound: Iterable[Samples], detector: Detector) -> Speech:
    """All the speech in a sound. It stops reading once that is too long."""
    speech = Speech()
    for samples in sound:
        for frame, is_speech in detector.frames(samples):
            speech.add(frame, is_speech)
            if speech.too_long:
                return speech
    return speech
