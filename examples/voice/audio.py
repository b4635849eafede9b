"""Sound from a file or a microphone, as a sample rate and chunks of mono samples from -1 to 1."""

import queue
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slu_sdk.errors import SluError, needs_extra

Samples = NDArray[np.float32]
CHUNK = 0.25  # seconds


def from_file(path: Path) -> tuple[int, Iterator[Samples]]:
    with needs_extra("voice"):
        import soundfile

    def chunks() -> Iterator[Samples]:
        with sound:
            for block in sound.blocks(int(sound.samplerate * CHUNK) + 1, dtype="float32", always_2d=True):
                yield block.mean(axis=1)

    try:
        sound = soundfile.SoundFile(path)
    except soundfile.LibsndfileError as error:
        cause = error.error_string if path.is_file() else "There is no such file."
        raise SluError(f"{path}: {cause} Give a WAV, FLAC, Ogg or MP3 file.") from error
    return sound.samplerate, chunks()


def from_microphone(device: str | None) -> tuple[int, Iterator[Samples]]:
    try:
        with needs_extra("voice"):
            import sounddevice
    except OSError as error:
        raise SluError(f"No microphone: {error}. On Debian, run: sudo apt install libportaudio2") from error
    heard = queue.SimpleQueue[Samples]()

    def chunks() -> Iterator[Samples]:
        with stream:
            while True:  # all that has piled up at once, so that a slow recogniser catches up
                yield np.concatenate([heard.get() for _ in range(heard.qsize() or 1)])

    try:
        chosen = int(device) if device and device.isdecimal() else device
        rate = int(sounddevice.query_devices(chosen, "input")["default_samplerate"])
        stream = sounddevice.InputStream(
            rate, int(rate * CHUNK), chosen, 1, "float32", callback=lambda block, *_: heard.put(block[:, 0].copy())
        )
    except (ValueError, sounddevice.PortAudioError) as error:
        raise SluError(f"No microphone: {error}. Choose a --device from: python -m sounddevice") from error
    return rate, chunks()
