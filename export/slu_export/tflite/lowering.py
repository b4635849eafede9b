"""Each ONNX operator, in terms of the operators that tflite-runtime 2.14 has."""

from collections.abc import Callable

import numpy as np

from slu_export.plan import SMALL, Node, Plan, Shape, Tensor, constant, int8_rows
from slu_export.tflite.writer import Writer
from slu_sdk.errors import SluError

DIRECT = {  # the same inputs, and no attributes
    "Add": ("ADD", "Add"),
    "Sub": ("SUB", "Sub"),
    "Mul": ("MUL", "Mul"),
    "Div": ("DIV", "Div"),
    "Sigmoid": ("LOGISTIC", ""),
    "Tanh": ("TANH", ""),
    "Relu": ("RELU", ""),
    "Gelu": ("GELU", "Gelu"),
    "Sqrt": ("SQRT", ""),
    "Cast": ("CAST", ""),
}
REDUCTIONS = {"ReduceSum": "SUM", "ReduceMean": "MEAN", "ReduceMax": "REDUCE_MAX"}
TANH = 4  # among the schema's activation functions


def lower(plan: Plan, writer: Writer) -> None:
    for node in plan.nodes:
        if node.op in DIRECT:
            _direct(writer, node.op, node.inputs, node.outputs[0])
        else:
            _require(node.op in _LOWERINGS, node)
            _LOWERINGS[node.op](writer, node)


def _require(supported: bool, node: Node) -> None:
    if not supported:
        raise SluError(f"This network's {node.op} operator cannot be written as TFLite. Export with --format onnx.")


def _ints(values: object) -> Tensor:
    return constant(values, np.int32)


def _direct(writer: Writer, op: str, inputs: list[Tensor], output: Tensor | Shape) -> Tensor:
    name, options = DIRECT[op]
    return writer.add(name, inputs, output, options)


def _reshaped(writer: Writer, x: Tensor, output: Tensor | Shape) -> Tensor:
    shape = output.shape if isinstance(output, Tensor) else output
    return writer.add("RESHAPE", [x, _ints([max(size, -1) for size in shape])], output)


def _sliced(writer: Writer, x: Tensor, axis: int, start: int, output: Tensor) -> None:
    begin = [start if place == axis % len(x.shape) else 0 for place in range(len(x.shape))]
    writer.add("SLICE", [x, _ints(begin), _ints([max(size, -1) for size in output.shape])], output)


def _reshape(writer: Writer, node: Node) -> None:
    _reshaped(writer, node.inputs[0], node.outputs[0])


def _transpose(writer: Writer, node: Node) -> None:
    writer.add("TRANSPOSE", [node.inputs[0], _ints(node.attributes["perm"])], node.outputs[0])


def _concat(writer: Writer, node: Node) -> None:
    writer.add("CONCATENATION", node.inputs, node.outputs[0], "Concatenation", axis=node.attributes["axis"])


def _split(writer: Writer, node: Node) -> None:
    axis, start = node.attributes.get("axis", 0), 0
    for part in node.outputs:
        _require(part.shape[axis] > 0, node)
        _sliced(writer, node.inputs[0], axis, start, part)
        start += part.shape[axis]


def _slice(writer: Writer, node: Node) -> None:
    x, (output,) = node.inputs[0], node.outputs
    _require(all(part.value is not None and part.value.size == 1 for part in node.inputs[1:]), node)
    start, _, axis, step = (*(part.value.item() for part in node.inputs[1:]), 1)[:4]  # the step may be left out
    if step == -1 and output.shape == x.shape:
        writer.add("REVERSE_V2", [x, _ints([axis % len(x.shape)])], output)
    else:
        _require(step == 1 and start >= 0 and output.shape[axis] > 0, node)
        _sliced(writer, x, axis, start, output)


def _gather(writer: Writer, node: Node) -> None:
    writer.add("GATHER", node.inputs, node.outputs[0], "Gather", axis=node.attributes.get("axis", 0))


def _reduce(writer: Writer, node: Node) -> None:
    (x, axes), keep = node.inputs, bool(node.attributes.get("keepdims", 1))
    writer.add(REDUCTIONS[node.op], [x, _ints(axes.value % len(x.shape))], node.outputs[0], "Reducer", keepDims=keep)


def _softmax(writer: Writer, node: Node) -> None:
    _require(node.attributes["axis"] == -1, node)
    writer.add("SOFTMAX", node.inputs, node.outputs[0], "Softmax", beta=1.0)


def _layer_norm(writer: Writer, node: Node) -> None:
    _require(node.attributes["axis"] == -1, node)
    x, gain, bias = node.inputs
    column = (*x.shape[:-1], 1)

    def mean(of: Tensor) -> Tensor:
        return writer.add("MEAN", [of, _ints([len(x.shape) - 1])], column, "Reducer", keepDims=True)

    centred = _direct(writer, "Sub", [x, mean(x)], x.shape)
    variance = mean(writer.add("SQUARE", [centred], x.shape))
    variance = _direct(writer, "Add", [variance, constant(node.attributes["epsilon"], np.float32)], column)
    scaled = _direct(writer, "Mul", [centred, writer.add("RSQRT", [variance], column)], x.shape)
    _direct(writer, "Add", [_direct(writer, "Mul", [scaled, gain], x.shape), bias], node.outputs[0])


def _matmul(writer: Writer, node: Node) -> None:
    (x, other), (output,) = node.inputs, node.outputs
    if other.value is None:
        writer.add("BATCH_MATMUL", [x, other], output, "BatchMatMul")
    elif not writer.int8 or other.value.size <= SMALL:
        writer.add("FULLY_CONNECTED", [x, constant(other.value.T), None], output, "FullyConnected")
    else:
        # tflite-runtime 2.14 gives wrong numbers, and no error, for a scale on each row. So those are a step apart.
        rows, scales = int8_rows(other.value.T)
        codes = constant(rows)
        writer.scales[codes] = 1.0
        sums = writer.add(
            "FULLY_CONNECTED", [x, codes, None], output.shape, "FullyConnected", asymmetricQuantizeInputs=True
        )
        _direct(writer, "Mul", [sums, constant(scales.ravel())], output)


def _conv(writer: Writer, node: Node) -> None:
    """Along the words, as a picture one pixel high. Its weights are few, and stay float."""
    (x, weights, bias), (output,) = node.inputs, node.outputs
    plain = node.attributes["strides"] == node.attributes["dilations"] == [1] and node.attributes["group"] == 1
    _require(plain and output.shape[2] == x.shape[2] and len(set(node.attributes["pads"])) == 1, node)
    (_, channels, length), filters, swap = x.shape, output.shape[1], _ints([0, 2, 1])
    picture = _reshaped(writer, writer.add("TRANSPOSE", [x, swap], (1, length, channels)), (1, 1, length, channels))
    kernel = constant(weights.value.transpose(0, 2, 1)[:, None])
    result = writer.add("CONV_2D", [picture, kernel, bias], (1, 1, length, filters), "Conv2D", strideW=1, strideH=1)
    writer.add("TRANSPOSE", [_reshaped(writer, result, (1, length, filters)), swap], output)


def _lstm(writer: Writer, node: Node) -> None:
    """A whole sequence from a state of zeros, in one direction or both. The runtime resets that state for each call."""
    x, weights, recurrent, bias, _, *state = node.inputs
    _require(all(part.value is not None and not part.value.any() for part in state), node)
    length, size = x.shape[0], node.attributes["hidden_size"]

    def gates(joined: np.ndarray, int8: bool) -> list[Tensor]:
        admit, emit, keep, new = np.split(joined, 4)
        tensors = []
        for part in (admit, keep, new, emit):
            codes, scale = int8_rows(part.reshape(1, -1))
            tensors.append(constant(codes.reshape(part.shape) if int8 else part))
            if int8:
                writer.scales[tensors[-1]] = scale.item()
        return tensors

    passes = []
    for backward, (w, r, b) in enumerate(zip(weights.value, recurrent.value, bias.value, strict=True)):
        variables = [Tensor((1, size), x.dtype) for _ in state]
        writer.variables.update(variables)
        inputs = [writer.add("REVERSE_V2", [x, _ints([0])], x.shape) if backward else x]
        inputs += [*gates(w, writer.int8), *gates(r, writer.int8)]
        unused = [None] * 4  # peepholes, projection and layer norm
        wired = [*inputs, *unused[:3], *gates(b.reshape(2, -1).sum(0), False), *unused[:2], *variables, *unused]
        options = {"fusedActivationFunction": TANH, "timeMajor": True, "asymmetricQuantizeInputs": True}
        y = writer.add(
            "UNIDIRECTIONAL_SEQUENCE_LSTM", wired, (length, 1, size), "UnidirectionalSequenceLSTM", **options
        )
        passes.append(writer.add("REVERSE_V2", [y, _ints([0])], y.shape) if backward else y)
    if len(passes) > 1:
        passes = [writer.add("CONCATENATION", passes, (length, 2, size), "Concatenation", axis=1)]
    _reshaped(writer, passes[0], node.outputs[0])


_LOWERINGS: dict[str, Callable[[Writer, Node], None]] = {
    "Reshape": _reshape,
    "Transpose": _transpose,
    "Concat": _concat,
    "Split": _split,
    "Slice": _slice,
    "Gather": _gather,
    "Softmax": _softmax,
    "LayerNormalization": _layer_norm,
    "MatMul": _matmul,
    "Conv": _conv,
    "LSTM": _lstm,
    **dict.fromkeys(REDUCTIONS, _reduce),
}
