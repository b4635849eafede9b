"""Rewrites a traced graph with fewer and plainer operators. For one word, their number sets the time, not their work.

A network is written for batches, and at a batch of one a third of its operators only add or drop an axis of size one.
Here such operators are forgotten, arithmetic is done on matrices, and a reshape is put back only where it is needed.
"""

from typing import Any

import numpy as np

from slu_export.plan import Node, Plan, Shape, Tensor, constant, int8_rows, needed

LARGE_TABLE = 100_000  # weights; a smaller table is not worth three more operators a word

RESHAPES = {"Reshape", "Squeeze", "Unsqueeze", "Flatten", "Identity"}
REDUCTIONS = {"ReduceSum", "ReduceMean", "ReduceMax"}
IDLE_AT_SAME_SIZE = {"Concat", "Split", "Expand", "Tile", *REDUCTIONS}
ELEMENTWISE = {"Add", "Sub", "Mul", "Div", "Sigmoid", "Tanh", "Relu", "Gelu", "Sqrt", "Cast"}
AXIS_ATTRIBUTE = {"Concat", "Split", "Softmax", "LayerNormalization"}
AXIS_INPUT = {"Slice": 3} | dict.fromkeys(REDUCTIONS, 1)


def simplify(plan: Plan, int8: bool) -> Plan:
    rewriter = _Rewriter(int8)
    for node in plan.nodes:
        rewriter.rewrite(node)
    outputs: dict[str, Tensor] = {}
    for name, tensor in plan.outputs.items():
        result = rewriter.view(tensor, tensor.shape)
        named = result in plan.inputs.values() or result in outputs.values() or result.value is not None
        outputs[name] = rewriter.reshape(result, result.shape) if named else result
    return Plan(plan.inputs, outputs, needed(rewriter.nodes, list(outputs.values())))


class _Rewriter:
    def __init__(self, int8: bool) -> None:
        self.int8 = int8
        self.nodes: list[Node] = []
        self.sources: dict[Tensor, Tensor] = {}  # for a traced tensor, the new one with the same numbers in order
        self.views: dict[tuple[Tensor, Shape], Tensor] = {}

    def rewrite(self, node: Node) -> None:
        if _only_reshapes(node):
            results = [self.sources.get(node.inputs[0], node.inputs[0])]
        elif node.op == "LSTM" and node.inputs[0].shape[0] == 1 and node.inputs[1].shape[0] == 1:
            results = self.lstm_step(node)
        elif node.op == "Gemm":  # as nn.Linear gives it
            x, weights, *bias = node.inputs
            results = [self.linear(x, weights.value.T if node.attributes.get("transB") else weights.value, *bias)]
        elif node.op == "MatMul" and node.inputs[1].value is not None:
            results = [self.linear(node.inputs[0], node.inputs[1].value)]
        elif node.op == "Gather" and len(node.inputs[0].shape) == 2 and not node.attributes.get("axis"):
            results = [self.look_up(*node.inputs)]
        else:
            results = self.copy(node)
        self.sources.update(zip(node.outputs, results, strict=False))

    def copy(self, node: Node) -> list[Tensor]:
        """The same operator, on matrices if it does not mind leading axes."""
        tensors = [x for x in node.inputs + node.outputs if x]
        axis = _axis(node)
        ranks = [len(_lean(x.shape)) for x in tensors if len(x.shape) > 2]
        free = node.op in ELEMENTWISE or (axis is not None and -axis <= min(ranks, default=2))
        free = free and all(sum(size < 0 for size in x.shape) < 2 for x in tensors)  # a reshape can infer one axis
        fit = _lean if free else tuple
        inputs = [x and self.view(x, fit(x.shape)) for x in node.inputs]
        shapes, attributes = [fit(x.shape) for x in node.outputs], dict(node.attributes)
        if axis is not None and node.op in AXIS_INPUT:
            inputs[AXIS_INPUT[node.op]] = constant([axis], np.int64)
        elif axis is not None:
            attributes["axis"] = axis
        if axis is not None and node.op in REDUCTIONS:
            kept = list(inputs[0].shape)
            kept[axis] = attributes["keepdims"] = 1
            shapes = [tuple(kept)]
        outputs = [Tensor(shape, x.dtype) for shape, x in zip(shapes, node.outputs, strict=True)]
        self.nodes.append(Node(node.op, inputs, outputs, attributes))
        return outputs

    def linear(self, x: Tensor, weights: np.ndarray, bias: Tensor | None = None) -> Tensor:
        rows = _rows(x.shape[:-1])
        result = self.add("MatMul", self.view(x, (rows, x.shape[-1])), constant(weights), shape=(rows, len(weights.T)))
        return self.add("Add", result, bias) if bias else result

    def look_up(self, table: Tensor, ids: Tensor) -> Tensor:
        ids = self.view(ids, (_rows(ids.shape),))

        def rows(of: Tensor) -> Tensor:
            return self.add("Gather", self.view(of, of.shape), ids, shape=(*ids.shape, of.shape[1]))

        if not self.int8 or table.value is None or table.dtype != np.float32 or table.value.size < LARGE_TABLE:
            return rows(table)
        codes, scales = int8_rows(table.value)
        floats = self.add("Cast", rows(constant(codes)), to=1)  # ONNX's number for float32
        floats.dtype = table.dtype
        return self.add("Mul", floats, rows(constant(scales)))

    def lstm_step(self, node: Node) -> list[Tensor]:
        """One matrix product is quicker than either runtime's LSTM, and TFLite's would hide the state."""
        x, weights, recurrent, bias, _, *state = node.inputs
        size = node.attributes["hidden_size"]
        hidden, cell = (self.view(part, (1, size)) for part in state)
        joined = self.add("Concat", self.view(x, (1, x.shape[2])), hidden, shape=(1, x.shape[2] + size), axis=-1)
        matrix = np.concatenate([weights.value[0], recurrent.value[0]], 1).T
        gates, new = self.split(self.linear(joined, matrix, constant(bias.value.reshape(2, -1).sum(0))), 3 * size, size)
        admit, emit, keep = self.split(self.add("Sigmoid", gates), size, size, size)  # ONNX's order
        cell = self.add("Add", self.add("Mul", keep, cell), self.add("Mul", admit, self.add("Tanh", new)))
        hidden = self.add("Mul", emit, self.add("Tanh", cell))
        return [hidden, hidden, cell]

    def view(self, tensor: Tensor, shape: Shape) -> Tensor:
        source = self.sources.get(tensor, tensor)
        if source.shape == shape:
            return source
        if source.value is not None:
            return constant(source.value.reshape(shape))
        if (source, shape) not in self.views:
            self.views[source, shape] = self.reshape(source, shape)
        return self.views[source, shape]

    def reshape(self, x: Tensor, shape: Shape) -> Tensor:
        return self.add("Reshape", x, constant([max(size, -1) for size in shape], np.int64), shape=shape)

    def split(self, x: Tensor, *sizes: int) -> list[Tensor]:
        parts = [Tensor((*x.shape[:-1], size), x.dtype) for size in sizes]
        self.nodes.append(Node("Split", [x, constant(sizes, np.int64)], parts, {"axis": -1}))
        return parts

    def add(self, op: str, *inputs: Tensor, shape: Shape | None = None, **attributes: Any) -> Tensor:
        """The result is like the first input, unless it is given a shape."""
        result = Tensor(inputs[0].shape if shape is None else shape, inputs[0].dtype)
        self.nodes.append(Node(op, list(inputs), [result], attributes))
        return result


def _only_reshapes(node: Node) -> bool:
    before, after = node.inputs[0].shape, node.outputs[0].shape
    if node.op == "Transpose":
        moved = [axis for axis in node.attributes["perm"] if before[axis] != 1]
        return moved == sorted(moved)
    if node.op == "Cast":
        return bool(node.inputs[0].dtype == node.outputs[0].dtype)
    if node.op == "Gather" and node.inputs[1].value is not None:  # x[:, 0], where that axis has one entry
        return bool(before[node.attributes.get("axis", 0)] == 1 == node.inputs[1].value.size)
    return node.op in RESHAPES or (node.op in IDLE_AT_SAME_SIZE and _rows(before) == _rows(after))


def _axis(node: Node) -> int | None:
    """The one axis that the operator works along, counted from the end, where dropping leading axes leaves it be."""
    rank = len(node.inputs[0].shape)
    if node.op in AXIS_ATTRIBUTE:
        return int(node.attributes["axis"] % rank - rank)
    axes = node.inputs[AXIS_INPUT[node.op] :] if node.op in AXIS_INPUT else []
    return int(axes[0].value.item() % rank - rank) if axes and axes[0].shape == (1,) else None


def _lean(shape: Shape) -> Shape:
    """Without the leading axes of size one, down to a matrix."""
    return _lean(shape[1:]) if len(shape) > 2 and shape[0] == 1 else shape


def _rows(shape: Shape) -> int:
    """The one axis that these make when they are joined."""
    size = int(np.prod(np.abs(shape)))
    return -size if any(part < 0 for part in shape) else size
