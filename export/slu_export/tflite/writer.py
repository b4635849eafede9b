"""Collects TFLite's operators and tensors, and packs them into its flatbuffer."""

from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from slu_export.plan import Shape, Tensor

ALIGNMENT = 16  # of weights, which the kernels read where they lie in the file
SIGNATURE = "serving_default"


class Writer:
    def __init__(self, int8: bool) -> None:
        self.int8 = int8
        self.scales: dict[Tensor, float] = {}  # of int8 weights
        self.variables: set[Tensor] = set()
        self._numbers: dict[Tensor, int] = {}
        self._codes: dict[str, int] = {}
        self._operators: list[Any] = []

    def add(self, op: str, inputs: list[Any], output: Tensor | Shape, options: str = "", **values: Any) -> Tensor:
        """`output` may be the shape of a new float tensor. `options` names the schema's table that holds `values`."""
        output = output if isinstance(output, Tensor) else Tensor(output, np.dtype(np.float32))
        operator = schema.OperatorT(
            opcodeIndex=self._codes.setdefault(op, len(self._codes)),
            inputs=[self._number(tensor) if tensor else -1 for tensor in inputs],
            outputs=[self._number(output)],
        )
        if options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, f"{options}Options")
            operator.builtinOptions = getattr(schema, f"{options}OptionsT")(**values)
        self._operators.append(operator)
        return output

    def finish(self, inputs: dict[str, Tensor], outputs: dict[str, Tensor]) -> bytes:
        takes, gives = ({name: self._number(x) for name, x in ends.items()} for ends in (inputs, outputs))
        names = {number: name for name, number in [*takes.items(), *gives.items()]}
        buffers = [schema.BufferT()]  # the first stands for "no data"
        tensors = [self._tensor(x, names.get(number, f"t{number}"), buffers) for x, number in self._numbers.items()]
        codes = [getattr(schema.BuiltinOperator, op) for op in self._codes]
        signature = schema.SignatureDefT(
            inputs=[schema.TensorMapT(*pair) for pair in takes.items()],
            outputs=[schema.TensorMapT(*pair) for pair in gives.items()],
            signatureKey=SIGNATURE,
        )
        model = schema.ModelT(
            version=3,
            # The older of the two fields for an operator's code is one signed byte.
            operatorCodes=[schema.OperatorCodeT(min(code, 127), builtinCode=code) for code in codes],
            subgraphs=[schema.SubGraphT(tensors, list(takes.values()), list(gives.values()), self._operators)],
            buffers=buffers,
            signatureDefs=[signature],
        )
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    def _number(self, tensor: Tensor) -> int:
        return self._numbers.setdefault(tensor, len(self._numbers))

    def _tensor(self, tensor: Tensor, name: str, buffers: list[Any]) -> Any:
        kind = getattr(schema.TensorType, tensor.dtype.name.upper())
        packed = schema.TensorT([abs(size) for size in tensor.shape], kind, name=name)
        packed.isVariable = tensor in self.variables
        if any(size < 0 for size in tensor.shape):
            packed.shapeSignature = [max(size, -1) for size in tensor.shape]
        if tensor in self.scales:
            packed.quantization = schema.QuantizationParametersT(scale=[self.scales[tensor]], zeroPoint=[0])
        if tensor.value is not None:
            packed.buffer = len(buffers)
            buffers.append(_AlignedBuffer(np.frombuffer(tensor.value.tobytes(), np.uint8)))
        return packed


class _AlignedBuffer(schema.BufferT):  # type: ignore[misc]
    """The schema asks for this alignment, but its Python code does not apply it."""

    def Pack(self, builder: Any) -> Any:
        builder.Prep(ALIGNMENT, len(self.data))
        return super().Pack(builder)
