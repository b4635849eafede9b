"""A PyTorch graph as an ONNX model, float or int8."""

import io
import logging
import math
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx
import torch

from slu_sdk.runtimes import import_onnxruntime
from slu_train.networks.graph import Graph

OPSET = 20
SMALL = 16_384  # weights; a smaller layer is as quick in float, and the heads, which decide, stay exact


def convert(graph: Graph, int8: bool) -> bytes:
    """Only weights become int8. State and everything else that passes between operators stays float."""
    model = trace(graph)
    if int8:
        model = _quantize(model)
    # Fusing here spares the device the work at each start. The next level up would tie the file to this processor.
    return _optimize(model, "ORT_ENABLE_EXTENDED").SerializeToString()


def trace(graph: Graph) -> onnx.ModelProto:
    """The float model, in standard operators and with its constants folded."""
    file = io.BytesIO()
    with _quiet():
        torch.onnx.export(
            graph.module.eval(),
            tuple(graph.inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(graph.inputs),
            output_names=list(graph.outputs),
            dynamic_axes={name: {1: length} for name, length in graph.lengths.items()},
            opset_version=OPSET,
            dynamo=False,  # the newer exporter bakes an LSTM's length in
        )
    return _optimize(onnx.load_from_string(file.getvalue()), "ORT_ENABLE_BASIC", ("MatMulAddFusion",))


def _quantize(model: onnx.ModelProto) -> onnx.ModelProto:
    import_onnxruntime()
    from onnxruntime.quantization import quantize_dynamic

    sizes = {w.name: math.prod(w.dims) for w in model.graph.initializer if w.data_type == onnx.TensorProto.FLOAT}
    large = [node.name for node in model.graph.node if any(sizes.get(name, 0) > SMALL for name in node.input)]
    large += [f"{name}_MatMul" for name in large]  # what the quantiser calls a Gemm that it has taken apart
    if not large:
        return model
    with _quiet(), tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "int8.onnx")
        # Without `reduce_range`, sums overflow in silence on x86 processors that lack VNNI.
        quantize_dynamic(model, path, ["MatMul", "LSTM"], per_channel=True, reduce_range=True, nodes_to_quantize=large)
        return onnx.load(path)


def _optimize(model: onnx.ModelProto, level: str, without: tuple[str, ...] = ()) -> onnx.ModelProto:
    ort = import_onnxruntime()
    with tempfile.TemporaryDirectory() as folder:
        options = ort.SessionOptions()
        options.graph_optimization_level = getattr(ort.GraphOptimizationLevel, level)
        options.optimized_model_filepath = str(Path(folder, "optimized.onnx"))
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        ort.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"], disabled_optimizers=without)
        return onnx.load(options.optimized_model_filepath)


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that no user of ours can act on."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
