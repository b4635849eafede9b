"""A PyTorch graph as an ONNX model, float or int8."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

from slu_export.plan import OPSET, SMALL, Node, Plan, Tensor, constant, quiet, trace
from slu_export.simplify import simplify
from slu_sdk.model.runtimes import import_onnxruntime
from slu_train.networks.graph import Graph

IR_VERSION = 9  # the oldest that has this operator set, so that older runtimes open the file
_OWN = "com.microsoft"  # ONNX Runtime's operator set
# What `encoder.Layer` gives from its input to the mixed values, reshapes apart.
_ATTENTION = ["MatMul", "Add", "Transpose", "Split", "Transpose", "MatMul", "Mul", "Softmax", "MatMul", "Transpose"]


def convert(graph: Graph, int8: bool) -> bytes:
    """Only weights become int8. State, and everything else that passes between operators, stays float."""
    plan = _with_attention(simplify(trace(graph), int8))
    with tempfile.TemporaryDirectory() as folder:
        plain, fused = Path(folder, "plain.onnx"), Path(folder, "fused.onnx")
        onnx.save(_model(plan, graph.lengths), plain)
        if int8:
            _quantize(plain, plan)
        _fuse(plain, fused)
        model = onnx.load(fused)
    # Fusing declares every operator set at its newest version, which an older runtime would refuse.
    used = [entry for entry in model.opset_import if entry.domain in {node.domain for node in model.graph.node}]
    del model.opset_import[:]
    model.opset_import.extend(used)
    return bytes(model.SerializeToString())


def _with_attention(plan: Plan) -> Plan:
    """ONNX Runtime's own operator takes a fifth less time. Its SkipLayerNormalization and BiasGelu take more."""
    nodes = list(plan.nodes)
    working = [node for node in nodes if node.op != "Reshape"]
    for at in range(len(working)):
        found = working[at : at + len(_ATTENTION)]
        if [node.op for node in found] != _ATTENTION:
            continue
        (x, weights), bias, result = found[0].inputs, found[1].inputs[1], found[-1].outputs[0]
        batch, attended = (Tensor((1, *x.shape), x.dtype) for _ in range(2))
        heads, scale = result.shape[2], found[_ATTENTION.index("Mul")].inputs[1].value.item()
        last = nodes.index(found[-1]) + 1  # the reshape that joins the heads
        nodes[nodes.index(found[0]) : last + 1] = [
            Node("Reshape", [x, constant([1, -1, x.shape[1]], np.int64)], [batch]),
            Node("Attention", [batch, weights, bias], [attended], {"domain": _OWN, "num_heads": heads, "scale": scale}),
            Node("Reshape", [attended, nodes[last].inputs[1]], nodes[last].outputs),
        ]
    return Plan(plan.inputs, plan.outputs, nodes)


def _model(plan: Plan, lengths: dict[str, str]) -> onnx.ModelProto:
    names = {tensor: name for name, tensor in [*plan.inputs.items(), *plan.outputs.items()]}

    def named(tensors: list[Tensor]) -> list[str]:
        return [names.setdefault(tensor, f"t{len(names)}") if tensor else "" for tensor in tensors]

    def declared(name: str, tensor: Tensor) -> onnx.ValueInfoProto:
        shape = [size if size >= 0 else lengths.get(name) for size in tensor.shape]
        return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(tensor.dtype), shape)

    nodes = [
        helper.make_node(node.op, named(node.inputs), named(node.outputs), f"n{number}", **node.attributes)
        for number, node in enumerate(plan.nodes)
    ]
    graph = helper.make_graph(
        nodes,
        "slu",
        [declared(*pair) for pair in plan.inputs.items()],
        [declared(*pair) for pair in plan.outputs.items()],
        [onnx.numpy_helper.from_array(x.value, name) for x, name in names.items() if x.value is not None],
    )
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(_OWN, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)


def _quantize(path: Path, plan: Plan) -> None:
    from onnxruntime.quantization import quantize_dynamic  # tracing has imported the runtime, with telemetry off

    small = [
        f"n{number}"
        for number, node in enumerate(plan.nodes)
        if node.op == "MatMul" and np.size(node.inputs[1].value) <= SMALL
    ]
    with quiet():
        quantize_dynamic(
            path,
            path,
            ["MatMul", "LSTM", "Attention"],
            per_channel=True,
            reduce_range=True,  # or else sums overflow in silence on x86 processors that lack VNNI
            nodes_to_exclude=small,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},  # onnx cannot infer what Attention gives
        )


def _fuse(source: Path, target: Path) -> None:
    """Spares the device this work at every start. The next level up would tie the file to this processor."""
    ort = import_onnxruntime()
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(target)
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    ort.InferenceSession(source, options, ["CPUExecutionProvider"])
