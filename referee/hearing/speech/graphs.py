"""What is changed in a model's graphs as they load. The files stay as the hub gave them."""

from hashlib import file_digest
from pathlib import Path

import onnx

ADAPTER = Path(__file__).with_name("adapter")  # made by `python -m tests.training.train`
ADAPTED = {  # by the SHA-256 of the default model's files
    "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751": "encoder.onnx",
    "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3": "decoder.onnx",
}


def encoder_graph(path: Path) -> bytes:
    return bytes(_adapted(path).SerializeToString())


def decoder_graph(path: Path) -> bytes:
    """The table of tokens is multiplied as bytes. Expanded to floats, it would take 110 MB."""
    model = _adapted(path)
    for body in bodies(model.graph):
        expanding = {node.output[0]: node for node in body.node if node.op_type == "DequantizeLinear"}
        for node in list(body.node):
            if node.op_type == "MatMul" and (expand := expanding.get(node.input[1])):
                node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
                node.input[1:] = expand.input
                body.node.remove(expand)
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    return bytes(model.SerializeToString())


def bodies(graph: onnx.GraphProto) -> list[onnx.GraphProto]:
    """A decoder is one `If`, with a body for the first token and a body for the rest."""
    return [it.g for it in graph.node[0].attribute] if len(graph.node) == 1 else [graph]


def _adapted(path: Path) -> onnx.ModelProto:
    """The default model gains small branches beside its weights, trained for a card table (LoRA)."""
    model = onnx.load(path)
    with path.open("rb") as file:
        name = ADAPTED.get(file_digest(file, "sha256").hexdigest())
    if name:
        adapter = onnx.load(ADAPTER / name).graph
        for body in bodies(model.graph):
            _add_branches(body, adapter)
    return model


def _add_branches(body: onnx.GraphProto, adapter: onnx.GraphProto) -> None:
    """Each goes just after its weight's node, because the nodes inside an `If` must be in order."""
    replaced = {node.output[0] for node in adapter.node}
    for place, node in reversed(list(enumerate(body.node))):
        if (result := node.output[0]) in replaced:
            node.output[0] += "/plain"  # the branch adds to this, and gives the sum under the old name
            for part in reversed([it for it in adapter.node if it.output[0].startswith(result)]):
                body.node.insert(place + 1, part)
    body.initializer.extend(adapter.initializer)
