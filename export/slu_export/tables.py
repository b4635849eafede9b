"""Laying out ONNX graphs so that the device holds each table of vectors once. `slu_sdk.model.bundle` reads this."""

from typing import Any

import onnx

from slu_export.simplify import LARGE_TABLE
from slu_sdk.model.bundle import checksum


def set_apart(graphs: dict[str, Any], files: dict[str, bytes]) -> None:
    """Moves each graph's tables to the end of its file, and notes their places in `graphs`, the manifest's entry.

    Protobuf merges messages that follow one another, so a file is still one whole model. A table that an earlier
    graph holds becomes an input instead.
    """
    held: set[str] = set()
    for graph in graphs.values():
        model, end = onnx.load_from_string(files[graph["file"]]), onnx.ModelProto()
        tables = _taken_out(model.graph)
        for table in tables:
            if table.name in held:
                end.graph.input.append(onnx.helper.make_tensor_value_info(table.name, table.data_type, table.dims))
                graph["inputs"][table.name] = {"type": "int8", "shape": list(table.dims)}
            else:
                end.graph.initializer.append(table)
        body, tail = model.SerializeToString(), end.SerializeToString()
        graph["tables_at"] = len(body)
        graph["tables"] = {
            table.name: {"shape": list(table.dims), "offset": tail.index(table.raw_data)}
            for table in end.graph.initializer
        }
        files[graph["file"]] = body + tail
        held.update(graph["tables"])


def _taken_out(graph: onnx.GraphProto) -> list[onnx.TensorProto]:
    """The large int8 tables that the graph looks up. Each is named for its content."""
    weights, tables = {weight.name: weight for weight in graph.initializer}, []
    for node in graph.node:
        table = weights.get(node.input[0]) if node.op_type == "Gather" else None
        if table and table.data_type == onnx.TensorProto.INT8 and len(table.raw_data) >= LARGE_TABLE:
            node.input[0] = f"table_{checksum(table.raw_data)}"
            tables.append(onnx.helper.make_tensor(node.input[0], table.data_type, table.dims, table.raw_data, raw=True))
            graph.initializer.remove(table)
    return tables
