"""ONNX Runtime and the two TFLite runtimes, behind one call."""

import os
import sys
from collections.abc import Callable, Sequence
from types import ModuleType

import numpy as np

from slu_sdk.errors import BundleError, SluError

Run = Callable[..., Sequence[np.ndarray]]


def load(data: bytes, format: str, inputs: Sequence[str], outputs: Sequence[str], threads: int) -> Run:
    """A function from the `inputs`, in order, to the `outputs`. Threads may share it, and callers keep its arrays."""
    if format == "onnx":
        return _onnx(data, tuple(inputs), list(outputs), threads)
    raise BundleError(f"The graph format {format!r} is unknown. Update slu-sdk, or export the bundle again.")


def import_onnxruntime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at the import
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        if sys.maxsize < 2**32:
            raise SluError("ONNX Runtime has no 32-bit build. Build the bundle with --format tflite.") from error
        raise SluError("An ONNX bundle needs ONNX Runtime. Run: pip install onnxruntime") from error
    return onnxruntime  # type: ignore[no-any-return]


def _onnx(data: bytes, inputs: tuple[str, ...], outputs: list[str], threads: int) -> Run:
    ort = import_onnxruntime()
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL  # export has done it
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    try:
        session = ort.InferenceSession(data, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:  # its errors share no narrower base
        raise _unloadable(error) from error
    _check_names(inputs, outputs, [x.name for x in session.get_inputs()], [x.name for x in session.get_outputs()])
    call = session._sess.run  # the wrapper's checks cost a fifth of a step, and it keeps a copy of the file

    def run(*arrays: np.ndarray) -> Sequence[np.ndarray]:
        return call(outputs, dict(zip(inputs, arrays)), None)  # type: ignore[no-any-return]  # noqa: B905

    return run


def _check_names(inputs: Sequence[str], outputs: Sequence[str], takes: Sequence[str], gives: Sequence[str]) -> None:
    if wrong := (set(inputs) ^ set(takes)) | (set(outputs) - set(gives)):
        raise _unloadable(f"it disagrees with the manifest about {', '.join(sorted(wrong))}")


def _unloadable(cause: object) -> BundleError:
    return BundleError(f"A graph will not load ({' '.join(str(cause).split())[:200]}). Export the bundle again.")
