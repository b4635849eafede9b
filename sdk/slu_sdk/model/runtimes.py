"""ONNX Runtime and the two TFLite runtimes, behind one call."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np

from slu_sdk.errors import BundleError, SluError

Run = Callable[..., Sequence[np.ndarray]]
Arrays = Mapping[str, np.ndarray]

_HUSHING = threading.Lock()
_OPEN_FILES = Path("/proc/self/fd")


def load(
    data: bytes, format: str, inputs: Sequence[str], outputs: Sequence[str], threads: int, tables: Arrays | None = None
) -> Run:
    """A function from the `inputs`, in order, to the `outputs`. Threads may share it, and callers keep its arrays.

    `tables` are int8 weights that an ONNX graph uses but `data` lacks.
    """
    if format == "tflite":
        return _tflite(data, inputs, outputs, threads)
    if format != "onnx":
        raise BundleError(f"the graph format {format!r} is unknown. Upgrade slu-sdk.")
    model = _spilled(data, *map(_declaration, tables or ()))
    del data  # frees it, unless the caller keeps it too
    return _onnx(model, tuple(inputs), list(outputs), threads, tables or {})


def _declaration(name: str) -> bytes:
    """A model that has only this int8 input. Protobuf merges it into the model that it follows."""

    def field(number: int, content: bytes) -> bytes:
        return bytes([number << 3 | 2, len(content)]) + content

    int8 = field(2, field(1, bytes([1 << 3, 3])))  # type.tensor_type.elem_type
    return field(7, field(11, field(1, name.encode()) + int8))  # graph.input, with a name and a type


def import_onnxruntime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at the import
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        if sys.maxsize < 2**32:
            raise SluError("ONNX Runtime has no 32-bit build. Build the bundle with --format tflite.") from error
        raise SluError("An ONNX bundle needs ONNX Runtime. Run: pip install onnxruntime") from error
    onnxruntime.disable_telemetry_events()  # for a host program that imported it first; no switch is narrower
    return onnxruntime  # type: ignore[no-any-return]


def _spilled(*parts: bytes) -> BinaryIO | bytes:
    """A file in memory, where Linux has them: given bytes, ONNX Runtime holds three copies of a graph at once."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # a sandbox may have no /proc, or a Python no such call
            _OPEN_FILES.stat()
            file = os.fdopen(os.memfd_create("graph"), "wb")
            file.writelines(parts)
            file.flush()
            return file
    return b"".join(parts)


def _onnx(model: BinaryIO | bytes, inputs: tuple[str, ...], outputs: list[str], threads: int, tables: Arrays) -> Run:
    ort = import_onnxruntime()
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL  # export has done it
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # fatal errors only
    try:
        with ExitStack() as opened:
            given = model if isinstance(model, bytes) else f"{_OPEN_FILES}/{opened.enter_context(model).fileno()}"
            session = ort.InferenceSession(given, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:  # its errors share no narrower base
        raise _unloadable(error) from error
    _return_freed_memory()
    takes = [x for x in session.get_inputs() if x.name not in tables]
    _check_names(inputs, outputs, [x.name for x in takes], [x.name for x in session.get_outputs()])

    def run(*arrays: np.ndarray) -> Sequence[np.ndarray]:
        return session.run(outputs, dict(zip(inputs, arrays), **tables))  # type: ignore[no-any-return]  # noqa: B905

    if all(isinstance(size, int) for x in takes for size in x.shape):
        return _Bound(session, inputs, outputs, tables).run
    return run


def _return_freed_memory() -> None:
    """ONNX Runtime repacks its weights, and glibc would keep the holes that leaves: 13 MB of them for `base`."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


class _Bound:
    """A graph of fixed shapes, on buffers that are bound once. That spares each word `session.run`'s checks."""

    def __init__(self, session: Any, inputs: Sequence[str], outputs: list[str], tables: Arrays) -> None:
        self._session, self._inputs, self._outputs, self._tables = session, inputs, outputs, tables
        self._binding = session.io_binding()
        self._writes: list[np.ndarray] = []
        self._reads: list[np.ndarray] = []
        self._lock = threading.Lock()

    def run(self, *arrays: np.ndarray) -> Sequence[np.ndarray]:
        with self._lock:
            if not self._reads:
                self._bind(arrays)
            for buffer, array in zip(self._writes, arrays):  # noqa: B905
                buffer[...] = array
            self._session.run_with_iobinding(self._binding)
            return [buffer.copy() for buffer in self._reads]

    def _bind(self, arrays: Sequence[np.ndarray]) -> None:
        """A plain run checks the first arrays, and shows what the outputs are like."""
        writes = [array.copy() for array in arrays]
        feed = dict(zip(self._inputs, writes, strict=True), **self._tables)
        reads = [array.copy() for array in self._session.run(self._outputs, feed)]
        for name, buffer in feed.items():
            self._binding.bind_input(name, "cpu", 0, buffer.dtype, buffer.shape, buffer.ctypes.data)
        for name, buffer in zip(self._outputs, reads, strict=True):
            self._binding.bind_output(name, "cpu", 0, buffer.dtype, buffer.shape, buffer.ctypes.data)
        self._writes, self._reads = writes, reads


def import_tflite() -> ModuleType:
    """LiteRT, or else the older runtime, which is the only one for 32-bit ARM."""
    with suppress(ModuleNotFoundError):
        return import_module("ai_edge_litert.interpreter")
    with suppress(ModuleNotFoundError):
        return import_module("tflite_runtime.interpreter")
    if sys.maxsize < 2**32:
        raise SluError("A TFLite bundle needs its runtime. With Python 3.11, run: pip install tflite-runtime")
    raise SluError('A TFLite bundle needs LiteRT. In a clone of slu-sdk, run: pip install ".[tflite]"')


def _tflite(data: bytes, inputs: Sequence[str], outputs: Sequence[str], threads: int) -> Run:
    runtime = import_tflite()
    try:
        with _hushed():
            interpreter = runtime.Interpreter(model_content=data, num_threads=threads)
            interpreter.allocate_tensors()
    except (ValueError, RuntimeError) as error:
        raise _unloadable(error) from error
    takes = {x["name"]: x for x in interpreter.get_input_details()}
    gives = {x["name"]: x["index"] for x in interpreter.get_output_details()}
    _check_names(inputs, outputs, list(takes), list(gives))
    writes, reads = [int(takes[name]["index"]) for name in inputs], [int(gives[name]) for name in outputs]
    varies = any(-1 in x["shape_signature"] for x in takes.values())
    write, invoke, read = interpreter.set_tensor, interpreter.invoke, interpreter.get_tensor
    lock = threading.Lock()  # an interpreter has one set of buffers

    def run(*arrays: np.ndarray) -> Sequence[np.ndarray]:
        with lock:
            if varies:
                for index, array in zip(writes, arrays):  # noqa: B905
                    interpreter.resize_tensor_input(index, array.shape)
                interpreter.allocate_tensors()  # does nothing if no shape has changed
                interpreter.reset_all_variables()  # an LSTM over a sequence keeps its last state
            for index, array in zip(writes, arrays):  # noqa: B905
                write(index, array)
            invoke()
            return [read(index) for index in reads]

    return run


@contextmanager
def _hushed() -> Iterator[None]:
    """Both TFLite runtimes announce their kernels on standard error, from C++, and have no setting against it."""
    with _HUSHING, ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # a service may have no standard error
            kept = os.dup(2)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _check_names(inputs: Sequence[str], outputs: Sequence[str], takes: Sequence[str], gives: Sequence[str]) -> None:
    if wrong := (set(inputs) ^ set(takes)) | (set(outputs) - set(gives)):
        raise _unloadable(f"it disagrees with the manifest about {', '.join(sorted(wrong))}")


def _unloadable(cause: object) -> BundleError:
    return BundleError(f"a graph will not load ({' '.join(str(cause).split())[:200]}). Export the bundle again.")
