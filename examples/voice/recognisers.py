"""Offline speech recognisers. Each yields its whole text so far, and whether the speaker has stopped."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from audio import Samples

from slu_sdk.errors import SluError, needs_extra

Transcripts = Iterator[tuple[str, bool]]


class Vosk:
    """A streaming recogniser: it has done nearly all its work by the time the speaker stops."""

    def __init__(self, folder: str | None) -> None:
        with needs_extra("voice"):
            import vosk
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(folder) if folder else vosk.Model(lang="en-us")
        except Exception as error:  # Vosk raises nothing narrower
            raise SluError(
                f"{folder or 'Vosk'}: cannot load the model ({error}). "
                "Unpack one from https://alphacephei.com/vosk/models, and give its folder to --vosk."
            ) from error

    def transcripts(self, rate: int, chunks: Iterable[Samples]) -> Transcripts:
        import vosk

        recogniser = vosk.KaldiRecognizer(self._model, rate)
        for chunk in chunks:
            if recogniser.AcceptWaveform((chunk.clip(-1, 1) * 32767).astype(np.int16).tobytes()):
                yield json.loads(recogniser.Result())["text"], True
            else:
                yield json.loads(recogniser.PartialResult())["partial"], False
        yield json.loads(recogniser.FinalResult())["text"], True


class Whisper:
    """It cannot stream, so each partial transcript is a new pass over the utterance so far."""

    RATE = 16000
    PAUSE, STEP, LONGEST = 0.8, 1.5, 20  # seconds: that end an utterance, between partial transcripts, of an utterance

    def __init__(self, model: str, threads: int = 0) -> None:
        try:
            from faster_whisper import WhisperModel
        except ModuleNotFoundError as error:
            raise SluError("--whisper needs another package. Run: pip install faster-whisper") from error
        try:
            self._model = WhisperModel(model, "cpu", compute_type="int8", cpu_threads=threads)
        except (OSError, RuntimeError, ValueError) as error:
            raise SluError(f"{model}: cannot load the model ({error}). Give a name such as tiny.en.") from error

    def transcripts(self, rate: int, chunks: Iterable[Samples]) -> Transcripts:
        from faster_whisper.vad import get_speech_timestamps

        kept, read = np.zeros(0, np.float32), 0.0
        for chunk in chain(chunks, [np.zeros(2 * rate, np.float32)]):  # a file may end without a pause
            kept = np.concatenate([kept, chunk])
            sound, seconds = self._resampled(kept, rate), len(kept) / rate
            speech = get_speech_timestamps(sound, min_silence_duration_ms=100, speech_pad_ms=0)
            if not speech:  # Whisper makes words up for silence
                kept = kept[-rate // 2 :]
            elif seconds - speech[-1]["end"] / self.RATE >= self.PAUSE or seconds > self.LONGEST:
                yield self._text(sound), True
                kept, read = kept[:0], 0.0
            elif seconds - read >= self.STEP:
                yield self._text(sound), False
                read = seconds

    def _resampled(self, samples: Samples, rate: int) -> Samples:
        import soundfile
        from faster_whisper import decode_audio

        if rate == self.RATE:
            return samples
        soundfile.write(file := io.BytesIO(), samples, rate, format="WAV")
        file.seek(0)
        return decode_audio(file, self.RATE)

    def _text(self, sound: Samples) -> str:
        segments, _ = self._model.transcribe(
            sound, language="en", beam_size=1, temperature=0, without_timestamps=True, max_new_tokens=64
        )
        return "".join(segment.text for segment in segments).strip()
