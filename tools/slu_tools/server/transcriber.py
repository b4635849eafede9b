"""Speech to text for Home Assistant, biased to the model's sentences and the home's names."""

from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard

import numpy as np
from numpy.typing import NDArray
from wyoming.event import Event

from slu_sdk import Parser, SluError, locales

if TYPE_CHECKING:
    from slu_sdk.voice import Recogniser

MAX_SOUND = 2 << 20  # bytes; a minute of what Home Assistant sends


class Recording:
    """The sound of one utterance. A fault is told at its end, since a client reads nothing before that."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._sound = bytearray()
        self._data: object = None

    def add(self, chunk: Event) -> None:
        if len(self._sound) <= MAX_SOUND:
            self._sound += chunk.payload or b""
            self._data = chunk.data

    def take(self) -> tuple[NDArray[np.int16], int]:
        """The samples of each channel, and their rate."""
        sound, data = bytes(self._sound), self._data if isinstance(self._data, dict) else {}
        self.clear()
        rate, width, channels = (data.get(key) for key in ("rate", "width", "channels"))
        if not sound:
            return np.zeros((0, 1), np.int16), 16000
        if len(sound) > MAX_SOUND:
            raise SluError(f"The sound is over {MAX_SOUND >> 20} MB. Send one command at a time.")
        if not (width == 2 and _is_within(rate, 8000, 192_000) and _is_within(channels, 1, 8)):
            raise SluError("The sound must have 16-bit samples, at 8 to 192 kHz, in 1 to 8 channels.")
        whole = len(sound) // (2 * channels) * channels
        return np.frombuffer(sound, "<i2", whole).reshape(-1, channels), rate


def _is_within(value: object, low: int, high: int) -> TypeGuard[int]:
    return isinstance(value, int) and low <= value <= high


class Transcriber:
    """Use it from one thread."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    @staticmethod
    def is_available(language: str) -> bool:
        return locales.split(language)[0] == "en" and find_spec("soxr") is not None

    def transcribe(self, recording: Recording, parser: Parser) -> str:
        samples, rate = recording.take()
        return self._recogniser.transcribe(samples, parser, rate) if len(samples) else ""

    @cached_property
    def _recogniser(self) -> "Recogniser":
        """Not before it is used: it takes memory, and with no folder it is fetched."""
        from slu_sdk.voice import Recogniser

        return Recogniser(self._folder)
