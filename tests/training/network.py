"""The default speech model in PyTorch, with low-rank branches beside its weights (LoRA)."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn.functional import gelu, linear
from transformers import MoonshineConfig, MoonshineForConditionalGeneration

from referee.hearing.listening import DEFAULT_MODEL
from referee.hearing.speech.graphs import bodies

RANK = 16
# From the names in the ONNX graphs to those of `transformers`.
RENAMED = {"dense": "o_proj", "up_proj": "fc1", "down_proj": "fc2"}
FILES = {"encoder": "encoder_model", "decoder": "decoder_model_merged"}
# All of the encoder learns. The decoder runs once for each token, so it gets few branches.
LEARNING = re.compile(r"model.encoder.*|.*(self_attn.o_proj|encoder_attn.q_proj|fc2)")


class Frozen(nn.Module):
    """A linear layer that does not learn. Half precision makes it five times as quick."""

    def __init__(self, layer: nn.Linear | nn.Conv1d) -> None:
        super().__init__()
        self.matrix = layer.weight.detach().flatten(1).bfloat16()
        self.offset = None if layer.bias is None else layer.bias.detach().bfloat16()

    def forward(self, values: Tensor) -> Tensor:
        return linear(values.bfloat16(), self.matrix, self.offset).float()


class Adapted(Frozen):
    def __init__(self, layer: nn.Linear | nn.Conv1d) -> None:
        super().__init__(layer)
        outputs, inputs = self.matrix.shape
        self.down = nn.Parameter(torch.randn(inputs, RANK) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(RANK, outputs))

    def forward(self, values: Tensor) -> Tensor:
        rows = values.flatten(0, 1).bfloat16()
        result = linear(rows, self.matrix, self.offset).addmm_(
            rows @ self.down.bfloat16(), self.up.bfloat16()
        )
        return result.float().unflatten(0, values.shape[:2])


class QuickGelu(torch.autograd.Function):
    """The exact slope is slow to work out on a processor, and a near one does as well."""

    @staticmethod
    def forward(context, values: Tensor) -> Tensor:
        context.save_for_backward(values)
        return gelu(values)

    @staticmethod
    def backward(context, slope: Tensor) -> Tensor:
        return torch.ops.aten.silu_backward(slope, 1.702 * context.saved_tensors[0])


class AdaptedConvolution(Adapted):
    def __init__(self, layer: nn.Conv1d) -> None:
        super().__init__(layer)
        self.size, self.stride = layer.kernel_size[0], layer.stride[0]

    def forward(self, values: Tensor) -> Tensor:
        windows = values.bfloat16().unfold(2, self.size, self.stride).transpose(1, 2).flatten(2)
        return super().forward(windows).transpose(1, 2)


def moonshine() -> MoonshineForConditionalGeneration:
    """The weights come from the hub's full-precision ONNX files. The product runs their quantised copies."""
    config = MoonshineConfig.from_pretrained(DEFAULT_MODEL, attn_implementation="eager")
    model = MoonshineForConditionalGeneration(config).requires_grad_(False)
    for part, file in FILES.items():
        _load(model.model.get_submodule(part), _graph(file))
    for name, layer in list(model.named_modules()):
        if name.endswith(("conv2", "conv3")):
            model.set_submodule(name, AdaptedConvolution(layer))
        elif isinstance(layer, nn.Linear):
            model.set_submodule(name, Adapted(layer) if LEARNING.fullmatch(name) else Frozen(layer))
    for layer in model.model.encoder.layers:
        layer.mlp.activation_fn.forward = QuickGelu.apply
    return model


def _graph(file: str) -> onnx.GraphProto:
    return onnx.load(hf_hub_download(DEFAULT_MODEL, f"onnx/{file}.onnx")).graph


def _layer_of(node: onnx.NodeProto) -> str:
    path = node.name.removeprefix("/model/decoder").split("/")[1:-1]
    return ".".join(RENAMED.get(it, it) for it in path)


def _load(part: nn.Module, graph: onnx.GraphProto) -> None:
    inner = bodies(graph)[0]
    stored = {it.name: it for it in (*graph.initializer, *inner.initializer) if it.dims and it.dims[0] > 100}
    weights = {}
    for node in inner.node:
        for name in filter(stored.get, node.input if _layer_of(node) else ()):
            weight = torch.tensor(numpy_helper.to_array(stored[name]))
            kind = "bias" if node.op_type == "Add" or name.endswith("bias") else "weight"
            weights[f"{_layer_of(node)}.{kind}"] = (
                weight.T if node.op_type == "MatMul" else weight.squeeze(-1)
            )
    part.load_state_dict(weights)


@cache
def _nodes(part: str) -> list[onnx.NodeProto]:
    """Copies, so that the weights are not kept."""
    return [deepcopy(it) for it in bodies(_graph(FILES[part]))[0].node if it.op_type in ("MatMul", "Conv")]


def _branches(
    model: MoonshineForConditionalGeneration, part: str
) -> Iterator[tuple[onnx.NodeProto, Adapted]]:
    """Each adapted layer, with its node in the part's graph."""
    layers = dict(model.model.get_submodule(part).named_modules())
    for node in _nodes(part):
        if isinstance(layer := layers.get(_layer_of(node)), Adapted):
            yield node, layer


def load_adapter(model: MoonshineForConditionalGeneration, path: Path) -> None:
    """The file is named after its part, as `encoder.onnx` is."""
    stored = {it.name: torch.tensor(numpy_helper.to_array(it)) for it in onnx.load(path).graph.initializer}
    for node, layer in _branches(model, path.stem):
        for part in ("down", "up"):
            weight = stored[f"{node.output[0]}/{part}/half"]
            getattr(layer, part).data.copy_(weight.flatten(1).T if node.op_type == "Conv" else weight)


def save_adapter(model: MoonshineForConditionalGeneration, path: Path) -> None:
    """As nodes to add to the part's graph: see `referee.hearing.speech.graphs`."""
    nodes, weights = [], []
    for node, layer in _branches(model, path.stem):
        source, target = node.input[0], node.output[0]
        down, up, stride = layer.down.detach(), layer.up.detach(), {}
        if isinstance(layer, AdaptedConvolution):
            down, up, stride = (
                down.T.reshape(RANK, -1, layer.size),
                up.T[:, :, None],
                {"strides": [layer.stride]},
            )
        for name, weight in ((f"{target}/down", down), (f"{target}/up", up)):
            weights.append(numpy_helper.from_array(weight.numpy().astype(np.float16), f"{name}/half"))
            nodes.append(helper.make_node("Cast", [f"{name}/half"], [name], to=onnx.TensorProto.FLOAT))
        nodes += [
            helper.make_node(node.op_type, [source, f"{target}/down"], [f"{target}/narrow"], **stride),
            helper.make_node(node.op_type, [f"{target}/narrow", f"{target}/up"], [f"{target}/change"]),
            helper.make_node("Add", [f"{target}/plain", f"{target}/change"], [target]),
        ]
    onnx.save(helper.make_model(helper.make_graph(nodes, "adapter", [], [], weights)), path)
