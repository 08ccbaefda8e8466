"""What is changed in a model's graphs as they load. The files stay as the hub gave them."""

from hashlib import sha256
from pathlib import Path

import onnx

ADAPTER = Path(__file__).with_name("adapter.onnx")  # made by `python -m tests.training.train`
ADAPTED_ENCODER = "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751"  # its SHA-256


def encoder_graph(path: Path) -> bytes:
    """The default encoder gains small branches beside its weights, trained for a card table (LoRA)."""
    stored = path.read_bytes()
    if sha256(stored).hexdigest() != ADAPTED_ENCODER:
        return stored
    model, adapter = onnx.load_from_string(stored), onnx.load(ADAPTER).graph
    replaced = {node.output[0] for node in adapter.node}
    for node in model.graph.node:
        if node.output[0] in replaced:
            node.output[0] += "/plain"  # the branch adds to this, and gives the sum under the old name
    model.graph.node.extend(adapter.node)
    model.graph.initializer.extend(adapter.initializer)
    return bytes(model.SerializeToString())


def decoder_graph(path: Path) -> bytes:
    """The table of tokens is multiplied as bytes. Expanded to floats, it would take 110 MB."""
    model = onnx.load(path)
    for branch in (it.g for node in model.graph.node for it in node.attribute):
        expanding = {node.output[0]: node for node in branch.node if node.op_type == "DequantizeLinear"}
        for node in list(branch.node):
            if node.op_type == "MatMul" and (expand := expanding.get(node.input[1])):
                node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
                node.input[1:] = expand.input
                branch.node.remove(expand)
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    return bytes(model.SerializeToString())
