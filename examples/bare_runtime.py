"""Drive a bundle's step graph from a stock runtime, without slu_sdk. docs/bundle.md describes the files.

python examples/bare_runtime.py home.slu turn on the kitchen lights

It takes an English bundle and plain lower-case words, and prints the likeliest intent after each.
"""

import json
import os
import sys
import zipfile

import numpy as np

UNKNOWN_PIECE = 1


def open_graph(data, format, outputs):
    """A function from named inputs to named outputs."""
    if format == "onnx":
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        session = onnxruntime.InferenceSession(data)
        return lambda **inputs: dict(zip(outputs, session.run(outputs, inputs), strict=True))
    try:
        from ai_edge_litert.interpreter import Interpreter
    except ModuleNotFoundError:
        from tflite_runtime.interpreter import Interpreter
    return Interpreter(model_content=data).get_signature_runner()


def cut(word, pieces):
    """WordPiece: the longest known piece, again and again."""
    start = 0
    while start < len(word):
        for end in range(len(word), start, -1):
            if piece := pieces.get(("##" if start else "") + word[start:end]):
                break
        yield piece or UNKNOWN_PIECE
        start = end


def steps(path, words):
    """The step graph's outputs after each word, with the likeliest intent."""
    with zipfile.ZipFile(path) as bundle:
        manifest = json.loads(bundle.read("manifest.json"))
        graph = manifest["graphs"]["step"]
        step = open_graph(bundle.read(graph["file"]), manifest["format"], graph["outputs"])
        intents = [variant["intent"] for variant in json.loads(bundle.read("schema.json"))["variants"]]
        pieces = {piece: number for number, piece in enumerate(bundle.read("pieces.txt").decode().split())}
        own = {word: number for number, word in enumerate(bundle.read("words.txt").decode().split(), 1)}

    # The first state, and the context of a first turn, are zeros.
    inputs = {name: np.zeros(tensor["shape"], tensor["type"]) for name, tensor in graph["inputs"].items()}
    width = inputs["word"].size
    for word in words:
        inputs["word"][0, 0] = [own.get(word, 0), *cut(word, pieces), *[0] * width][:width]
        outputs = step(**inputs)
        inputs |= {name: outputs[source] for name, source in graph["state"].items()}
        yield outputs, [*intents, "(out of scope)"][outputs["intent"].argmax()]


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for word, (_, intent) in zip(sys.argv[2:], steps(sys.argv[1], sys.argv[2:]), strict=True):
        print(f"{word:<12}{intent}")
