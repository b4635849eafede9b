"""Moonshine, a small open speech recogniser (MIT), as ONNX graphs: sound in, scores for the next token out."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slu_sdk.voice.models import Files, session, unreadable
from slu_sdk.voice.sound import Samples

START, END = 1, 2  # tokens
_SPECIAL, _FIRST_PIECE = 3, 3 + 256  # the tokens between stand for single bytes


class Moonshine:
    def __init__(self, files: Files, threads: int) -> None:
        self.encoder, self.decoder = session(files.encoder, threads), session(files.decoder, threads)
        try:
            vocabulary = json.loads(files.tokenizer.read_bytes())["model"]["vocab"]
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise unreadable(files.tokenizer) from error
        self.pieces = [_bytes(piece, token) for token, piece in enumerate(sorted(vocabulary, key=vocabulary.get))]

    def text(self, tokens: Iterable[int]) -> str:
        return b"".join(self.pieces[token] for token in tokens).decode(errors="ignore")


def _bytes(piece: str, token: int) -> bytes:
    if token < _FIRST_PIECE:
        return bytes([token - _SPECIAL]) if token >= _SPECIAL else b""
    return piece.replace("▁", " ").encode()


class Decoding:
    """One sound, for which several transcripts grow side by side, a row each."""

    def __init__(self, model: Moonshine, samples: Samples) -> None:
        self._decoder, self._known = model.decoder, len(model.pieces)
        loud = samples * (0.5 / max(np.abs(samples).max(), 1e-4))  # its peak at half of full scale
        (self._sound,) = model.encoder.run(None, {"input_values": loud[None]})
        self._past: dict[str, NDArray[Any]] = {
            given.name: np.zeros((1, given.shape[1], 0, given.shape[3]), np.float32)
            for given in self._decoder.get_inputs()
            if given.name.startswith("past")
        }
        self._begun = False

    def step(self, rows: list[int], tokens: list[tuple[int, ...]]) -> NDArray[np.float32]:
        """The next token's log probabilities, for transcripts that each grew by a token from a row of the last step."""
        # What attends to the sound is the same in every row, so one copy is kept, and broadcast.
        past = {name: value[rows] if ".decoder." in name else value for name, value in self._past.items()}
        new = [each[-1:] if self._begun else each for each in tokens]
        given = {"input_ids": np.array(new, np.int64), "use_cache_branch": np.array([self._begun])}
        logits, *present = self._decoder.run(None, {"encoder_hidden_states": self._sound, **given, **past})
        for name, value in zip(past, present, strict=True):
            if ".decoder." in name or not self._begun:
                self._past[name] = value
        self._begun = True
        scores = logits[:, -1, : self._known]
        scores -= scores.max(axis=1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))  # type: ignore[no-any-return]
