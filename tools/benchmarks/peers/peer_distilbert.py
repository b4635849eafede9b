"""DistilBERT's tokenizer and encoder, int8, in ONNX Runtime. It has no heads and is not trained, so it is only timed.

The graph is written directly with the fused operators that ONNX Runtime's own transformer optimizer would give.
"""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

MODEL = "distilbert/distilbert-base-uncased"
LAYERS, HEADS, WIDTH, EPSILON = 6, 12, 768, 1e-12


def encoder(weights):
    from onnx import TensorProto, helper, numpy_helper

    nodes, constants = [], []

    def node(operator, *inputs, domain="com.microsoft", **attributes):
        names = []
        for each in inputs:
            if not isinstance(each, str):
                constants.append(numpy_helper.from_array(each, f"weights{len(constants)}"))
            names.append(each if isinstance(each, str) else constants[-1].name)
        outputs = [f"{operator}{len(nodes)}.{at}" for at in range(2 if operator == "EmbedLayerNormalization" else 1)]
        nodes.append(helper.make_node(operator, names, outputs, outputs[0], domain=domain, **attributes))
        return outputs[0]

    def pair(name):
        return weights[f"distilbert.{name}.weight"].T, weights[f"distilbert.{name}.bias"]

    def projected(x, residual, linear, norm):
        matrix, bias = pair(linear)
        x = node("MatMul", x, matrix, domain="")
        return node("SkipLayerNormalization", x, residual, *pair(norm), bias, epsilon=EPSILON)

    tables = [weights[f"distilbert.embeddings.{name}_embeddings.weight"] for name in ("word", "position")]
    x = node("EmbedLayerNormalization", "ids", "", *tables, "", *pair("embeddings.LayerNorm"), epsilon=EPSILON)
    for layer in (f"transformer.layer.{at}" for at in range(LAYERS)):
        joined = map(np.hstack, zip(*(pair(f"{layer}.attention.{part}_lin") for part in "qkv"), strict=True))
        attended = node("Attention", x, *joined, num_heads=HEADS)
        x = projected(attended, x, f"{layer}.attention.out_lin", f"{layer}.sa_layer_norm")
        matrix, bias = pair(f"{layer}.ffn.lin1")
        wide = node("BiasGelu", node("MatMul", x, matrix, domain=""), bias)
        x = projected(wide, x, f"{layer}.ffn.lin2", f"{layer}.output_layer_norm")
    takes = helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "pieces"])
    gives = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, "pieces", WIDTH])
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "distilbert", [takes], [gives], constants)
    return helper.make_model(graph, opset_imports=opsets, ir_version=8)


def session(path, level, optimized=""):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.graph_optimization_level = 1, level
    options.optimized_model_filepath = str(optimized)
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def train(conversations, folder):
    from huggingface_hub import hf_hub_download
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from safetensors.numpy import load_file

    (folder / "tokenizer.json").write_bytes(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())
    model, draft = encoder(load_file(hf_hub_download(MODEL, "model.safetensors"))), folder / "draft.onnx"
    quantize_dynamic(model, draft, extra_options={"DefaultTensorType": TensorProto.FLOAT})
    # Optimized once, as ours is at export, so that no start-up pays for it.
    session(draft, onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED, folder / "encoder.onnx")
    draft.unlink()


def load(folder):
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    run = session(folder / "encoder.onnx", onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL).run
    return lambda text: run(None, {"ids": np.array([tokenizer.encode(text).ids], np.int32)})
