"""Both converters and both runtimes, against PyTorch."""

import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product

import numpy as np
import pytest
import torch
from torch import nn

from slu_export import onnx_graph, tables, tflite, writer
from slu_sdk.errors import BundleError, SluError
from slu_sdk.model import bundle, runtimes
from slu_train.networks.encoder import Table
from slu_train.networks.fitted import Sizes
from slu_train.networks.graph import Graph
from slu_train.networks.streaming import Streaming

CONVERTERS = {"onnx": onnx_graph.convert, "tflite": tflite.convert}
each_format = pytest.mark.parametrize("format", CONVERTERS)


class Others(nn.Module):
    """What the papers' networks use and the streaming one does not."""

    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(8000, 32)
        self.lstm = nn.LSTM(32, 24, batch_first=True, bidirectional=True)
        self.convolution = nn.Conv1d(48, 16, 5, padding=2)

    def forward(self, ids):
        x = self.lstm(self.words(ids))[0]
        attended = (x @ x.transpose(1, 2)).softmax(-1) @ x
        windows = self.convolution(attended.transpose(1, 2)).relu()
        return windows.transpose(1, 2), windows.amax(2)


@cache
def graph(name):
    torch.manual_seed(0)
    if name == "others":
        return Graph(Others(), {"ids": torch.ones(1, 3, dtype=torch.int32)}, ("each", "all"), {"ids": "words"})
    encoder = {"layers": 1, "width": 96, "heads": 4, "inner": 384, "positions": 512} if name == "base" else {}
    network = Streaming(
        Sizes(pieces=1100, own_words=900, tags=9, classes=4, context=10, matches=3, frozen=True, foreign=7, **encoder)
    )
    for table in network.modules():
        if isinstance(table, Table):
            table.fill(torch.randn(table.codes.shape))
    nn.init.normal_(network.recurrence.own.weight)
    return network.graphs()[name if name in ("step", "scan") else "close"]


@cache
def converted(name, format, int8):
    return CONVERTERS[format](graph(name), int8)


def loaded(name, format, int8=True):
    return runtimes.load(converted(name, format, int8), format, list(graph(name).inputs), graph(name).outputs, 1)


def feed(name, words):
    random, lengths = np.random.default_rng(words), {"words": words, "pieces": 512 if words == 250 else words + 3}
    arrays = []
    for key, example in graph(name).inputs.items():
        shape = list(example.shape)
        if key in graph(name).lengths:
            shape[1] = lengths[graph(name).lengths[key]]
        values = random.normal(0, 0.5, shape) if example.is_floating_point() else random.integers(1, words + 3, shape)
        arrays.append(values.astype(example.numpy().dtype))
    return arrays


@pytest.mark.parametrize("int8", [False, True])
@pytest.mark.parametrize(
    ("name", "format"), [*product(["step", "tiny", "base", "others"], CONVERTERS), ("scan", "onnx")]
)
def test_agrees_with_pytorch_at_any_length(name, int8, format):
    run = loaded(name, format, int8)
    for words in (9, 2, 32) if name == "scan" else (9, 1, 250, 3):  # the lengths that the device gives each
        arrays = feed(name, words)
        with torch.no_grad():
            expected = graph(name).module(*map(torch.from_numpy, arrays))
        for got, wanted in zip(run(*arrays), expected, strict=True):
            assert (got.shape, got.dtype) == (wanted.shape, wanted.numpy().dtype)
            np.testing.assert_allclose(got, wanted.numpy(), atol=0.06 if int8 else 1e-4, rtol=0)


@pytest.mark.parametrize("name", ["step", "base", "others"])
def test_int8_is_small_in_both_formats(name):
    for format in CONVERTERS:
        assert len(converted(name, format, True)) < 0.5 * len(converted(name, format, False))
    assert len(converted(name, "tflite", True)) < 1.2 * len(converted(name, "onnx", True))


@each_format
@pytest.mark.parametrize("name", ["step", "base"])
def test_results_are_kept_and_do_not_depend_on_other_calls_or_threads(name, format):
    feeds = [feed(name, words) for words in (1, 2, 7, 30)]
    alone = [loaded(name, format)(*arrays) for arrays in feeds]
    shared = loaded(name, format)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda arrays: shared(*arrays), feeds * 25))
    for got, wanted in zip(together, alone * 25, strict=True):
        assert all(map(np.array_equal, got, wanted))


def test_attention_is_one_operator_in_onnx():
    assert b"QAttention" in converted("base", "onnx", True)


def test_tables_set_apart_are_stored_once_and_run_alike_in_the_sdk_and_in_a_stock_runtime(tmp_path, capfd):
    files = {name: converted(name, "onnx", True) for name in ("step", "scan", "base")}
    manifest = {"format": "onnx", "graphs": {name: writer._described(graph(name), name) for name in files}}
    tables.set_apart(manifest["graphs"], files)
    writer._write(tmp_path / "a", manifest, files)
    manifest["checksums"] = {name: bundle.checksum(data) for name, data in files.items()}
    with zipfile.ZipFile(tmp_path / "a") as archive:
        graphs = bundle._graphs(archive, manifest, 1)

    step = manifest["graphs"]["step"]
    held = {
        name: np.ndarray(table["shape"], np.int8, files["step"], step["tables_at"] + table["offset"])
        for name, table in step["tables"].items()
    }
    assert len(held) == 2 and not any(table.tobytes() in files["scan"] for table in held.values())
    for name, described in manifest["graphs"].items():
        arrays = feed(name, 4)
        given = held | dict(zip(graph(name).inputs, arrays, strict=True))
        stock = runtimes.import_onnxruntime().InferenceSession(files[name])
        for got in (graphs[name](*arrays), stock.run(None, {each: given[each] for each in described["inputs"]})):
            for output, wanted in zip(got, loaded(name, "onnx")(*arrays), strict=True):
                np.testing.assert_allclose(output, wanted, atol=1e-5)
    assert capfd.readouterr().err == ""


@each_format
def test_inputs_and_outputs_follow_the_callers_order(format):
    arrays = feed("step", 1)
    everything = dict(zip(graph("step").outputs, loaded("step", format)(*arrays), strict=True))
    run = runtimes.load(
        converted("step", format, True), format, list(graph("step").inputs)[::-1], ["intent", "tags"], 1
    )
    intent, tags = run(*arrays[::-1])
    assert np.array_equal(intent, everything["intent"]) and np.array_equal(tags, everything["tags"])


@each_format
def test_a_graph_that_will_not_load_is_a_bundle_error(format):
    data, inputs = converted("step", format, True), list(graph("step").inputs)
    for damaged in (b"", b"not a graph", data[: len(data) // 2]):
        with pytest.raises(BundleError, match=r"^a graph will not load .* again\.$"):
            runtimes.load(damaged, format, inputs, ["tags"], 1)
    with pytest.raises(BundleError, match="manifest about colour"):
        runtimes.load(data, format, inputs, ["colour"], 1)
    with pytest.raises(BundleError, match="'coreml' is unknown"):
        runtimes.load(data, "coreml", inputs, ["tags"], 1)


@pytest.mark.parametrize(
    ("format", "bits", "remedy"),
    [
        ("onnx", 64, "pip install onnxruntime"),
        ("onnx", 32, "--format tflite"),
        ("tflite", 64, r'pip install "\.\[tflite\]"'),
        ("tflite", 32, "pip install tflite-runtime"),
    ],
)
def test_a_missing_runtime_gives_the_remedy(format, bits, remedy, monkeypatch):
    for module in ("onnxruntime", "ai_edge_litert.interpreter", "tflite_runtime.interpreter"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SluError, match=remedy):
        runtimes.load(b"", format, [], [], 1)


@each_format
def test_loading_prints_nothing_and_leaves_standard_error_working(format, tmp_path):
    (tmp_path / "graph").write_bytes(converted("step", format, True))
    script = (
        "import sys; from slu_sdk.model.runtimes import load;"
        f"load(open('graph', 'rb').read(), {format!r}, {list(graph('step').inputs)}, ['tags'], 1);"
        "sys.stderr.write('mine')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("", "mine")


@each_format
def test_converting_prints_nothing(format, capfd, caplog, recwarn):
    CONVERTERS[format](graph("tiny"), True)
    assert (*capfd.readouterr(), caplog.text, len(recwarn)) == ("", "", "", 0)


def test_an_operator_that_tflite_lacks_is_named():
    with pytest.raises(SluError, match=r"Softplus .* --format onnx"):
        tflite.convert(Graph(nn.Softplus(), {"x": torch.zeros(1, 4)}, ("y",)), False)
