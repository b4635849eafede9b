"""Writing a run as a bundle, which is left in place only once it has been verified."""

import hashlib
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from slu_data.files import replacing
from slu_export import onnx_graph, tables, verification
from slu_sdk.errors import needs_extra
from slu_sdk.model import bundle
from slu_train.networks.graph import Graph
from slu_train.run import Run

_THRESHOLD = 0.6  # above one half, so that of two intents which share a sentence neither wins
_WARY_THRESHOLD = 0.75  # with neither an encoder's heads nor real sentences to calibrate on, confidence runs high


def export(run: Run, path: Path, format: str, int8: bool, say: Callable[[str], None]) -> None:
    convert, graphs = converter(format), run.network.graphs()
    if format == "tflite":  # its steps cost too little for one call to save anything
        graphs.pop("scan", None)
    files = {
        bundle.SCHEMA: json.dumps(run.schema.to_dict(), ensure_ascii=False, separators=(",", ":")).encode(),
        bundle.PIECES: "\n".join(run.vocabulary.pieces).encode(),
        bundle.WORDS: "\n".join(run.vocabulary.own_words).encode(),
        bundle.TRANSITIONS: run.decoder().transitions.astype("<f4").tobytes(),
    }
    if run.vocabulary.scores:
        files[bundle.SCORES] = np.array(run.vocabulary.scores, "<f4").tobytes()
    has_heads = any("likeness" in graph.outputs for graph in graphs.values())
    manifest: dict[str, Any] = {
        "format_version": bundle.FORMAT_VERSION,
        "model": run.model,
        "format": format,
        "int8": int8,
        # The same for every export of one run, so that a saved dialog moves between them.
        "identity": hashlib.sha256(b"".join([*files.values(), _some_weights(run)])).hexdigest()[:12],
        "threshold": _THRESHOLD if run.natural or (run.model == "base" and has_heads) else _WARY_THRESHOLD,
        "temperature": 1.0,
        "graphs": {name: _described(graph, f"{name}.{format}") for name, graph in graphs.items()},
    }
    files |= {f"{name}.{format}": convert(graph, int8) for name, graph in graphs.items()}
    if format == "onnx":
        tables.set_apart(manifest["graphs"], files)
    manifest["checksums"] = {name: bundle.checksum(data) for name, data in files.items()}

    with replacing(path) as draft:
        _write(draft, manifest, files)
        manifest["temperature"], agreement = verification.verify(run, bundle.load(draft), path)
        _write(draft, manifest, files)
        for line in verification.replay(run, draft):
            say(line)
    kind = f"{run.model}, {format}, {'int8' if int8 else 'float'}"
    say(f"Wrote {path}: {path.stat().st_size / 1e6:.1f} MB ({kind}). {agreement}")


def converter(format: str) -> Callable[[Graph, bool], bytes]:
    if format == "onnx":
        return onnx_graph.convert
    with needs_extra("tflite"):
        from slu_export import tflite
    return tflite.convert


def _some_weights(run: Run) -> bytes:
    """Enough to tell two runs of one source apart."""
    return b"".join(weights.detach().numpy().ravel()[:256].tobytes() for weights in run.network.parameters())


@torch.no_grad()
def _described(graph: Graph, file: str) -> dict[str, Any]:
    def described(name: str, tensor: torch.Tensor) -> dict[str, Any]:
        shape: list[int | str] = list(tensor.shape)
        shape[1] = graph.lengths.get(name, shape[1])
        return {"type": str(tensor.dtype).removeprefix("torch."), "shape": shape}

    inputs = {name: described(name, tensor) for name, tensor in graph.inputs.items()}
    state = {"state": {"state": "next_state"}} if "state" in inputs else {}  # each input, and the output that feeds it
    return {"file": file, "inputs": inputs, "outputs": list(graph.outputs), **state}


def _write(path: Path, manifest: dict[str, Any], files: dict[str, bytes]) -> None:
    listing = json.dumps(manifest, indent=1).encode()
    graphs = {graph["file"] for graph in manifest["graphs"].values()}
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = bundle.checksum(listing).encode()
        for name, data in {bundle.MANIFEST: listing, **files}.items():
            # Weights hardly shrink, and unpacking them would slow every start.
            compression = zipfile.ZIP_STORED if name in graphs else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, compression)
