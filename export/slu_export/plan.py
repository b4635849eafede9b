"""A graph as a plain list of ONNX operators, with every tensor's shape. Both file formats are written from it."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
import torch

from slu_sdk.model.runtimes import load
from slu_train.networks.graph import Graph

OPSET = 20
SMALL = 16_384  # weights; a smaller layer is as quick in float, and the heads, which decide, stay exact

Shape = tuple[int, ...]  # an axis that varies has minus its size in the example


@dataclass(eq=False)
class Tensor:
    shape: Shape
    dtype: np.dtype[Any]
    value: np.ndarray | None = None  # of a constant


@dataclass(frozen=True)
class Node:
    op: str
    inputs: list[Any]  # tensors, with None for an optional one that is left out
    outputs: list[Tensor]
    attributes: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Plan:
    inputs: dict[str, Tensor]
    outputs: dict[str, Tensor]
    nodes: list[Node]


def constant(value: Any, dtype: Any = None) -> Tensor:
    array = np.asarray(value, dtype)
    return Tensor(array.shape, array.dtype, array)


def int8_rows(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Codes, and a column of scales that turns them back."""
    top = np.abs(matrix).max(1, keepdims=True)
    scales = np.where(top > 1e-12, top / 127, 1).astype(np.float32)
    return np.round(matrix / scales).astype(np.int8), scales


def needed(nodes: list[Node], outputs: list[Tensor]) -> list[Node]:
    wanted, kept = set(outputs), []
    for node in reversed(nodes):
        if wanted.intersection(node.outputs):
            wanted.update(node.inputs)
            kept.append(node)
    return kept[::-1]


def trace(graph: Graph) -> Plan:
    """Running the exported graph at two lengths shows which axes vary, and which tensors are constants."""
    model = _export(graph)
    short = {name: example.numpy() for name, example in graph.inputs.items()}
    long = {name: np.concatenate([x, x], 1) if name in graph.lengths else x for name, x in short.items()}
    first, second = _run_all(model, short, long)

    tensors = {weight.name: constant(onnx.numpy_helper.to_array(weight)) for weight in model.graph.initializer}
    for name, x in first.items():
        sizes = zip(x.shape, second[name].shape, strict=True)
        tensors[name] = Tensor(tuple(a if a == b else -a for a, b in sizes), x.dtype)

    nodes, computed = [], set(graph.inputs)  # what depends on the inputs' values, not just on their shapes
    for node in model.graph.node:
        if node.op_type != "Shape" and computed.intersection(node.input):
            computed.update(node.output)
        elif all(np.array_equal(first[name], second[name]) for name in node.output):
            tensors.update({name: constant(first[name]) for name in node.output})
            continue
        attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        nodes.append(Node(node.op_type, [*map(tensors.get, node.input)], [tensors[x] for x in node.output], attributes))
    return Plan({name: tensors[name] for name in graph.inputs}, {name: tensors[name] for name in graph.outputs}, nodes)


def _export(graph: Graph) -> onnx.ModelProto:
    file = io.BytesIO()
    with quiet():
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
    return onnx.load_from_string(file.getvalue())


def _run_all(model: onnx.ModelProto, *feeds: dict[str, np.ndarray]) -> list[dict[str, np.ndarray]]:
    """The value of every tensor, for each feed."""
    inputs = [x.name for x in model.graph.input]
    names = [name for node in model.graph.node for name in node.output]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    run = load(model.SerializeToString(), "onnx", inputs, names, threads=1)
    return [feed | dict(zip(names, run(*(feed[name] for name in inputs)), strict=True)) for feed in feeds]


@contextmanager
def quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that no user of ours can act on."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
