"""Sound from a program, a file or a microphone, in the one form that the models take."""

import os
import queue
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from slu_sdk.errors import SluError

Samples = NDArray[np.float32]
RATE = 16_000
_RATES = range(4_000, 384_001)
_MOST_CHANNELS = 32
_BLOCK = 2**15  # frames read from a file at once
_DECLARED = re.compile(r"^data : (\d+) \(should be", re.MULTILINE)  # libsndfile notes a short WAV, and reads on
_UNKNOWN_LENGTH = 0x7FFF0000  # bytes; a recorder that writes to a pipe declares about 2 or 4 GB
_MOST_WAITING = 10  # seconds of a microphone's sound
_MICROPHONE_BLOCK = 0.032  # seconds
_STALLED = 5  # seconds without a block, after which the microphone is taken to be gone


class Converter:
    """Turns one stream's samples into mono floats at `RATE`."""

    def __init__(self, rate: int) -> None:
        if rate not in _RATES:
            raise SluError(f"A sample rate is from {_RATES[0]:,} to {_RATES[-1]:,} Hz, not {rate!r}.")
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)

    def __call__(self, samples: NDArray[Any] | bytes, last: bool = False) -> Samples:
        mono = _mono(samples)
        return self._resampler.resample_chunk(mono, last) if self._resampler else mono


def _mono(samples: NDArray[Any] | bytes) -> Samples:
    if isinstance(samples, bytes | bytearray) and len(samples) % 2 == 0:
        samples = np.frombuffer(samples, "<i2")
    if not isinstance(samples, np.ndarray) or (samples.dtype.kind != "f" and samples.dtype not in (np.int16, np.int32)):
        raise SluError("Give samples as a NumPy array of floats, int16 or int32, or as the bytes of 16-bit mono PCM.")
    if samples.ndim != 1 and not (samples.ndim == 2 and 0 < samples.shape[1] <= _MOST_CHANNELS):
        raise SluError(f"Samples have the shape (frames,) or (frames, channels), not {samples.shape}.")
    scale = 1 if samples.dtype.kind == "f" else np.iinfo(samples.dtype).max
    # One sample that is not a number would stay in the speech detector's state for ever.
    floats = np.nan_to_num(samples / scale).clip(-1, 1).astype(np.float32)
    return floats.mean(axis=1) if floats.ndim == 2 else floats  # type: ignore[no-any-return]


def read(path: str | os.PathLike[str]) -> Iterator[Samples]:
    """A sound file, piece by piece, at 16 kHz."""
    try:
        with Path(path).open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            # What is left of a command may be another command: "lights off", with no room.
            if (short := _DECLARED.search(sound.extra_info)) and int(short[1]) < _UNKNOWN_LENGTH:
                raise SluError("is damaged: it is shorter than its header says.")
            convert = Converter(sound.samplerate)
            while len(block := sound.read(_BLOCK, "float32")):
                yield convert(block)
            yield convert(block, last=True)
    except OSError as error:
        raise SluError(f"{path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise SluError(f"{path}: is damaged, or is not WAV, FLAC, Ogg or MP3 ({error.error_string})") from error
    except SluError as error:
        raise SluError(f"{path}: {error}") from error


def microphone(device: int | str | None = None) -> Iterator[Samples]:
    """A microphone's sound at 16 kHz. Each piece is all that has come since the last, so a slow reader catches up."""
    try:
        import sounddevice
    except OSError as error:
        raise SluError(f"No microphone: {error}. On Debian, run: sudo apt install libportaudio2") from error
    waiting = queue.Queue[Samples](int(_MOST_WAITING / _MICROPHONE_BLOCK))

    def arrived(block: Samples, *_: object) -> None:
        if waiting.full():  # a command that old should not run any more
            waiting.queue.clear()
        waiting.put(block.copy())

    if isinstance(device, str) and device.isdecimal():
        device = int(device)
    try:
        rate = int(sounddevice.query_devices(device, "input")["default_samplerate"])
        convert = Converter(rate)
        with sounddevice.InputStream(rate, int(rate * _MICROPHONE_BLOCK), device, 1, "float32", callback=arrived):
            while True:
                yield convert(np.concatenate([waiting.get(timeout=_STALLED) for _ in range(waiting.qsize() or 1)]))
    except (ValueError, sounddevice.PortAudioError) as error:
        cause = " ".join(str(error).split())
        raise SluError(f"No microphone: {cause}. To list the devices, run: python -m sounddevice") from error
    except queue.Empty:
        raise SluError("The microphone has stopped sending sound. Is it still plugged in?") from None
