"""Opening a `.slu` file: a zip of a manifest, the schema, the vocabulary and the graphs. It holds no code."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import IO, Any

import numpy as np

from slu_sdk.errors import BundleError
from slu_sdk.model import runtimes
from slu_sdk.model.tags import Floats
from slu_sdk.schema import Schema
from slu_sdk.text.vocabulary import Vocabulary

FORMAT_VERSION = 2
MAX_UNPACKED = 512 << 20
MAX_TEXT = 64 << 20  # of any one file but a graph: parsed JSON takes many times its size
MAX_MANIFEST = 1 << 20
MANIFEST, SCHEMA, PIECES, WORDS, TRANSITIONS = "manifest.json", "schema.json", "pieces.txt", "words.txt", "crf.bin"
SCORES = "scores.bin"  # only with a Unigram vocabulary
_MANIFEST_KEYS: dict[str, type | UnionType] = {
    **dict.fromkeys(("model", "format", "identity"), str),
    **dict.fromkeys(("threshold", "temperature"), int | float),
    "int8": bool,
}


@dataclass(frozen=True, eq=False, repr=False)
class Bundle:
    """A file, loaded."""

    name: str  # for messages
    manifest: Mapping[str, Any]
    schema: Schema
    vocabulary: Vocabulary
    transitions: Floats
    graphs: Mapping[str, runtimes.Run]  # each takes and returns arrays in the manifest's order


def demo() -> Path:
    """The bundled demo, in a format that this machine can run."""
    from importlib.util import find_spec

    return Path(__file__).parents[1] / "demo" / f"demo.{'onnx' if find_spec('onnxruntime') else 'tflite'}.slu"


def load(path: Path, threads: int = 1) -> Bundle:
    with _opened(path) as (archive, manifest):
        graphs = _graphs(archive, manifest, threads)
        schema = Schema.from_dict(json.loads(_read(archive, manifest, SCHEMA)))
        if manifest["format_version"] == 1:
            schema = schema.in_format_1()
        pieces, words = (_read(archive, manifest, name).decode().split() for name in (PIECES, WORDS))
        transitions = np.frombuffer(_read(archive, manifest, TRANSITIONS), "<f4").reshape(schema.tags, schema.tags)
        scores = _read(archive, manifest, SCORES) if SCORES in manifest["checksums"] else b""
        vocabulary = Vocabulary(pieces, words, np.frombuffer(scores, "<f4").tolist())
        return Bundle(str(path), manifest, schema, vocabulary, transitions, graphs)


def _graphs(archive: zipfile.ZipFile, manifest: Mapping[str, Any], threads: int) -> dict[str, runtimes.Run]:
    """A graph takes more memory to load than to keep. So the largest goes first, while nothing else is held.

    A runtime would copy a table several times, and keep one for each graph. So tables stay here, and go in as inputs.
    """
    tables: dict[str, np.ndarray] = {}

    def without_tables(graph: Mapping[str, Any]) -> bytes:
        with _member(archive, manifest, graph["file"], MAX_UNPACKED) as (file, size):
            body, tail = file.read(max(graph.get("tables_at", size), 0)), file.read(size)
        for name, table in graph.get("tables", {}).items():
            tables[name] = np.ndarray(table["shape"], np.int8, tail, table["offset"])
        return body

    by_size = sorted(manifest["graphs"].items(), key=lambda item: -archive.getinfo(item[1]["file"]).file_size)
    return {
        name: runtimes.load(
            without_tables(graph),
            manifest["format"],
            [each for each in graph["inputs"] if each not in tables],
            list(graph["outputs"]),
            threads,
            {each: tables[each] for each in [*graph["inputs"], *graph.get("tables", ())] if each in tables},
        )
        for name, graph in by_size
    }


def describe(path: Path) -> tuple[Mapping[str, Any], Schema]:
    """The manifest and the schema, without needing the bundle's runtime."""
    with _opened(path) as (archive, manifest):
        return manifest, Schema.from_dict(json.loads(_read(archive, manifest, SCHEMA)))


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Mapping[str, Any]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise BundleError(f"unpacks to more than the limit of {MAX_UNPACKED >> 20} MB.")
            data = _read(archive, None, MANIFEST, MAX_MANIFEST)
            manifest = json.loads(data)
            if (version := manifest["format_version"]) > FORMAT_VERSION:
                raise BundleError(
                    f"has format version {version}, and this slu-sdk reads up to {FORMAT_VERSION}. Upgrade slu-sdk."
                )
            if archive.comment.decode() != checksum(data):
                raise ValueError(f"{MANIFEST} was altered")
            for key, kind in _MANIFEST_KEYS.items():
                if not isinstance(manifest.get(key), kind):
                    raise ValueError(f"{MANIFEST} has no valid {key!r}")
            yield archive, manifest
    except BundleError as error:
        raise BundleError(f"{path}: {error}") from error
    except FileNotFoundError as error:
        raise BundleError(f"{path}: no such bundle. Make one with `slu build`.") from error
    except IsADirectoryError as error:
        raise BundleError(f"{path}: a folder is not a bundle. Turn a run into one with `slu export`.") from error
    except PermissionError as error:
        raise BundleError(f"{path}: cannot be read: {error.strerror}.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        RuntimeError,
        OverflowError,
    ) as error:
        raise BundleError(f"{path}: damaged, or not a bundle ({error}). Copy or build it again.") from error


def _read(archive: zipfile.ZipFile, manifest: Mapping[str, Any] | None, name: str, limit: int = MAX_TEXT) -> bytes:
    with _member(archive, manifest, name, limit) as (file, size):
        return file.read(size)


@contextmanager
def _member(
    archive: zipfile.ZipFile, manifest: Mapping[str, Any] | None, name: str, limit: int
) -> Iterator[tuple[IO[bytes], int]]:
    """An open file and its size. Reading to the end checks the data against the zip's own CRC."""
    member = archive.getinfo(name)
    if member.file_size > limit:
        raise BundleError(f"{name} unpacks to more than the limit of {limit >> 20} MB.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile bounds only these
        raise ValueError(f"{name} is packed in an unknown way")
    if manifest and manifest["checksums"][name] != f"{member.CRC:08x}":
        raise ValueError(f"{name} was altered")
    with archive.open(member) as file:
        yield file, member.file_size
