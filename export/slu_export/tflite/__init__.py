"""A PyTorch graph as a TFLite model, float or int8."""

from slu_export.plan import trace
from slu_export.simplify import simplify
from slu_sdk.errors import needs_extra
from slu_train.networks.graph import Graph

with needs_extra("tflite"):
    from slu_export.tflite.lowering import lower
    from slu_export.tflite.writer import Writer

__all__ = ["convert"]


def convert(graph: Graph, int8: bool) -> bytes:
    """Only weights become int8. The file takes any length, and runs on tflite-runtime 2.14 as well as on LiteRT."""
    plan = simplify(trace(graph), int8)
    writer = Writer(int8)
    lower(plan, writer)
    return writer.finish(plan.inputs, plan.outputs)
