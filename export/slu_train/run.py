"""A trained network with all that export needs: one safetensors file in a folder, which holds no code."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from slu_data.compile.drafts import Sample
from slu_data.files import replacing
from slu_sdk.errors import SluError
from slu_sdk.model.prediction import Decoder
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema
from slu_sdk.text.vocabulary import Vocabulary
from slu_train.networks import fitted, kvmn, rcnn, streaming
from slu_train.networks.graph import Model

FILE = "run.safetensors"
_NETWORKS: dict[str, tuple[Any, Any]] = {
    **dict.fromkeys(("base", "tiny"), (streaming.Streaming, fitted.Sizes)),
    "kvmn": (kvmn.Kvmn, kvmn.Sizes),
    "rcnn": (rcnn.Rcnn, rcnn.Sizes),
}


@dataclass
class Run:
    model: str
    network: Model
    schema: Schema
    vocabulary: Vocabulary
    authored: list[Sample] = field(default_factory=list)  # sentences that the bundle must get right
    held_out: list[Sample] = field(default_factory=list)  # for calibration
    natural: bool = False  # `held_out` is a development split, not variations of the training sentences

    def decoder(self) -> Decoder:
        return Decoder(self.schema, self.network.transitions.detach().cpu().numpy())

    def save(self, folder: Path) -> None:
        about = {
            "model": self.model,
            "sizes": asdict(self.network.sizes),
            "schema": self.schema.to_dict(),
            "vocabulary": [self.vocabulary.pieces, self.vocabulary.own_words, self.vocabulary.scores],
            "authored": [_to_row(sample) for sample in self.authored],
            "held_out": [_to_row(sample) for sample in self.held_out],
            "natural": self.natural,
        }
        weights = {name: tensor.cpu().contiguous() for name, tensor in self.network.state_dict().items()}
        with replacing(folder / FILE) as draft:
            draft.write_bytes(save(weights, {"run": json.dumps(about)}))

    @classmethod
    def load(cls, folder: Path) -> "Run":
        path = folder / FILE
        if not path.is_file():
            raise SluError(f"{folder}: not a run, since it has no {FILE}. Make one with `slu train`.")
        try:
            with safe_open(path, "pt") as file:
                about = json.loads(file.metadata()["run"])
            kind, sizes = _NETWORKS[about["model"]]
            network = kind(sizes(**about["sizes"]))
            network.load_state_dict(load_file(path))
            samples = ([_from_row(*row) for row in about[name]] for name in ("authored", "held_out"))
            schema, vocabulary = Schema.from_dict(about["schema"]), Vocabulary(*about["vocabulary"])
            return cls(
                about["model"], network.eval(), schema, vocabulary, next(samples), next(samples), about["natural"]
            )
        except (SafetensorError, OSError, LookupError, TypeError, ValueError, RuntimeError) as error:
            raise SluError(
                f"{path}: damaged, or from another release ({type(error).__name__}). Train again."
            ) from error


def _to_row(sample: Sample) -> list[Any]:
    before = sample.before and _to_row(Sample([], sample.before.spans, sample.before.label))
    return [sample.words, sample.spans, sample.label, sample.actions, sample.place, before]


def _from_row(words: list[str], rows: Any, label: int, actions: list[str], place: str, before: Any) -> Sample:
    spans = rows and [Span(*span) for span in rows]
    return Sample(words, spans, label, before=before and _from_row(*before), actions=tuple(actions), place=place)
