"""An ONNX graph for a BERT encoder that is published only as safetensors weights."""

import json
from pathlib import Path

import numpy as np

from segviz.errors import InputError

_HEADER = """
<ir_version: 10, opset_import: ["" : 23]>
bert (int64[batch, length] input_ids) => (float[batch, length, width] states) {
    zero = Constant<value_ints = [0]>()
    length = Shape<start = 1>(input_ids)
"""


def bert_graph(config_file: Path, weights_file: Path) -> bytes:
    """Return a graph from unpadded token ids to the last layer's states (Devlin et al. 2019)."""
    import onnx
    from safetensors.numpy import load_file

    config = json.loads(config_file.read_text(encoding="utf-8"))
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise InputError("This model is not a plain BERT. Choose one that is published as ONNX.")
    weights = {name.removeprefix("bert."): array for name, array in load_file(weights_file).items()}
    heads, epsilon = config["num_attention_heads"], config["layer_norm_eps"]
    lines: list[str] = []
    constants: list[onnx.TensorProto] = []

    def node(operator: str, *inputs: str) -> str:
        lines.append(f"v{len(lines)} = {operator}({', '.join(inputs)})")
        return f"v{len(lines) - 1}"

    def constant(array: np.ndarray) -> str:
        name = f"c{len(constants)}"
        constants.append(onnx.numpy_helper.from_array(array.astype(np.float32), name))
        return name

    def dense(name: str, value: str) -> str:
        product = node("MatMul", value, constant(weights[f"{name}.weight"].T))
        return node("Add", product, constant(weights[f"{name}.bias"]))

    def add_and_norm(name: str, first: str, second: str) -> str:
        scale, bias = (constant(weights[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        total = node("Add", first, second)
        return node(f"LayerNormalization<epsilon = {epsilon:.15f}>", total, scale, bias)

    word, position, kind = (
        weights[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    places = node("Slice", constant(position + kind[0]), "zero", "length")
    states = add_and_norm("embeddings", node("Gather", constant(word), "input_ids"), places)
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = [dense(f"{layer}.attention.self.{p}", states) for p in ("query", "key", "value")]
        attended = node(f"Attention<q_num_heads = {heads}, kv_num_heads = {heads}>", *parts)
        mixed = dense(f"{layer}.attention.output.dense", attended)
        states = add_and_norm(f"{layer}.attention.output", mixed, states)
        hidden = node("Gelu", dense(f"{layer}.intermediate.dense", states))
        states = add_and_norm(f"{layer}.output", dense(f"{layer}.output.dense", hidden), states)

    graph = onnx.parser.parse_model("\n".join([_HEADER, *lines, f"states = Identity({states}) }}"]))
    graph.graph.initializer.extend(constants)
    return graph.SerializeToString()
