"""What a build starts from: the starting weights, or an encoder from the Hugging Face hub or a folder."""

import json
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from slu_data.compile.language import is_english
from slu_sdk.errors import SluError
from slu_sdk.text.vocabulary import MAX_PIECES, SPECIAL, WORD_START, Vocabulary
from slu_train import weights
from slu_train.networks.encoder import Encoder
from slu_train.networks.recurrence import VECTOR

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_SENTENCEPIECE_SPECIAL = ("<pad>", "<unk>", "<s>", "</s>")
_RENAMED = {
    "mix": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "second_norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Pretrained:
    shape: dict[str, int]  # of the encoder
    encoder: Encoder
    vocabulary: Vocabulary
    vectors: Tensor  # the step graph's table
    general: dict[str, Tensor] = field(default_factory=dict)  # the rest of the starting weights; a hub's model has none

    def phrases(self, phrases: Sequence[Sequence[str]]) -> Tensor:
        """A unit vector for each phrase, from the piece table alone: rough, but free."""
        ids = [[piece for word in words for piece in self.vocabulary.ids(word)[1:] if piece] for words in phrases]
        offsets = torch.tensor([0, *map(len, ids[:-1])]).cumsum(0)
        flat = torch.tensor([piece for pieces in ids for piece in pieces], dtype=torch.long)
        return torch.nn.functional.normalize(torch.nn.functional.embedding_bag(flat, self.vectors, offsets))

    @torch.no_grad()
    def sentences(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """A unit vector for each sentence."""
        distinct = {words: at for at, words in enumerate(dict.fromkeys(map(tuple, sentences)))}
        rows = [torch.tensor(self.vocabulary.sentence(words)[0]) for words in distinct]
        vectors = torch.empty(len(rows), self.shape["width"])
        for batch in torch.split(torch.tensor([len(row) for row in rows]).argsort(stable=True), 64):
            pieces = torch.nn.utils.rnn.pad_sequence([rows[at] for at in batch], batch_first=True)
            vectors[batch] = self.encoder(pieces, torch.arange(pieces.shape[1]))[1]
        return torch.nn.functional.normalize(vectors)[[distinct[tuple(words)] for words in sentences]]


def load(name: str | None, language: str, letters: Iterable[str]) -> Pretrained:
    """`letters` are those that the assistant's language is written in."""
    if name is None and is_english(language):
        return starting_weights(weights.ENGLISH)
    if name and Path(name).is_file():
        return starting_weights(Path(name))
    return published(name or MULTILINGUAL, letters)


def starting_weights(path: Path) -> Pretrained:
    tensors, about = weights.read(path)
    with torch.device("meta"):  # spares drawing millions of random weights
        encoder = Encoder(len(about["pieces"]), **about["shape"]).eval()
    encoder.load_state_dict(weights.part(tensors, "encoder"), assign=True)
    vectors = tensors["recurrence.table.codes"] * tensors["recurrence.table.scales"]
    return Pretrained(about["shape"], encoder, Vocabulary(about["pieces"], []), vectors, tensors)


def published(name: str, letters: Iterable[str] = ()) -> Pretrained:
    config, tokenizer, tensors = (_fetch(name, f) for f in ("config.json", "tokenizer.json", "model.safetensors"))
    try:
        settings = json.loads(config.read_bytes())
        vocabulary, rows = _vocabulary(json.loads(tokenizer.read_bytes())["model"]["vocab"], set(letters))
        theirs = {_modern(key): tensor for key, tensor in load_file(tensors).items()}
        shape = {
            "layers": settings["num_hidden_layers"],
            "width": settings["hidden_size"],
            "heads": settings["num_attention_heads"],
            "inner": len(theirs["encoder.layer.0.intermediate.dense.weight"]),
            "positions": MAX_PIECES,
        }
        table = theirs["embeddings.word_embeddings.weight"][rows].float()
        encoder = Encoder(len(rows), **shape).eval()
        _load(encoder, table, theirs)
    except (LookupError, ValueError, RuntimeError, SafetensorError) as error:
        cause = repr(error).partition("\\n")[0]
        raise SluError(f"{name}: not a BERT encoder like {ENGLISH} ({cause}).") from error
    return Pretrained(shape, encoder, vocabulary, _reduced(table))


def principal_axes(rows: Tensor, count: int) -> Tensor:
    axes: Tensor = torch.linalg.eigh(rows.T @ rows).eigenvectors[:, -count:].contiguous()
    return axes


def _reduced(table: Tensor) -> Tensor:
    """The step graph's table, at a scale that suits an LSTM."""
    centred = table - table.mean(0)
    vectors = centred @ principal_axes(centred, VECTOR)
    vectors *= 0.7 / vectors.std()
    vectors[0] = 0  # padding
    return vectors


def _modern(key: str) -> str:
    """The first BERTs call a layer norm's weight and bias gamma and beta."""
    return key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        if not (Path(name) / file).is_file():
            raise SluError(f"{name}: an encoder's folder needs {file}.")
        return Path(name) / file
    revision = _REVISIONS.get(name)
    try:
        cached = try_to_load_from_cache(name, file, revision=revision)  # no connection once it is here
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the hub's errors share no base class with its HTTP library's
        raise SluError(
            f"Cannot get {file} of {name} from the Hugging Face hub ({type(error).__name__}). "
            "Check the name and the connection, or give --encoder a folder that holds the model."
        ) from error


def _vocabulary(listed: dict[str, int] | list[tuple[str, float]], letters: set[str]) -> tuple[Vocabulary, list[int]]:
    """The pieces that these letters can spell, and their rows in the pretrained table."""
    letters = letters.union(string.ascii_lowercase, string.digits, "'.,:/-%°&+$€£#@") - set(string.whitespace)
    if isinstance(listed, dict):  # WordPiece
        pieces = [piece for piece in listed if piece != "##" and letters.issuperset(piece.removeprefix("##"))]
        pieces.sort(key=lambda piece: len(piece.removeprefix("##")) > 1)
        return Vocabulary([*SPECIAL, *pieces], []), [listed[piece] for piece in (*SPECIAL, *pieces)]
    rows, letters = {piece: row for row, (piece, _) in enumerate(listed)}, letters | {WORD_START}
    pieces = [piece for piece in rows if letters.issuperset(piece)]
    kept = [rows[piece] for piece in (*_SENTENCEPIECE_SPECIAL, *pieces)]
    return Vocabulary([*SPECIAL, *pieces], [], [listed[row][1] for row in kept]), kept


@torch.no_grad()
def _load(encoder: Encoder, table: Tensor, theirs: dict[str, Tensor]) -> None:
    encoder.table.fill(table)
    places = theirs["embeddings.position_embeddings.weight"][:MAX_PIECES]
    encoder.places.fill(places + theirs["embeddings.token_type_embeddings.weight"][0])
    for part in ("weight", "bias"):
        getattr(encoder.norm, part).copy_(theirs[f"embeddings.LayerNorm.{part}"])
        for number, layer in enumerate(encoder.layers):
            prefix = f"encoder.layer.{number}"
            packed = [theirs[f"{prefix}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            layer.get_parameter(f"query_key_value.{part}").copy_(torch.cat(packed))
            for ours, name in _RENAMED.items():
                layer.get_parameter(f"{ours}.{part}").copy_(theirs[f"{prefix}.{name}.{part}"])
