"""From PyTorch networks to ONNX graphs, and weights back and forth between the two."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from zaozi.errors import ZaoziError
from zaozi.training import trainer
from zaozi.training.layers import Conv

_CALIBRATING_BATCHES = 6
_HEADROOM = 1.1
"""For fonts that go a little beyond all that were seen."""
_FEWEST_CHANNELS = 32
"""A layer with fewer gives a network's result, and takes little time."""


def calibrate(course: trainer.Course, *networks: nn.Module) -> None:
    """Have these networks of a course exported to work in integers, which is twice as fast.

    Each convolution is given the ranges of its input and output on some of the course's batches.
    """
    seen: dict[nn.Module, torch.Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[torch.Tensor, ...], output: torch.Tensor) -> None:
        # A style code is one number a channel: no work, and much depends on it.
        if output.shape[-1] > 1 and output.shape[1] >= _FEWEST_CHANNELS:
            found = torch.tensor([[-each.min(), each.max()] for each in (inputs[0], output)])
            seen[layer] = found.float().maximum(seen.get(layer, torch.zeros(2, 2)))

    layers = [each for network in networks for each in network.modules() if isinstance(each, Conv)]
    hooks = [layer.register_forward_hook(note) for layer in layers]
    rng = np.random.default_rng(0)
    trainer.losses_on(course.objective, [course.batch(rng, 0) for _ in range(_CALIBRATING_BATCHES)])
    for hook in hooks:
        hook.remove()
    for layer, ranges in seen.items():
        layer.ranges = _HEADROOM * ranges


def graph_of(network: nn.Module, inputs: Mapping[str, tuple[int, ...]]) -> bytes:
    """A network's graph, for one example with inputs of these names and shapes."""
    examples = tuple(torch.zeros(1, *shape) for shape in inputs.values())
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # Optimising would fold weights together, and they could not be loaded back by name.
        program = torch.onnx.export(
            network.cpu().eval(),
            examples,
            input_names=list(inputs),
            opset_version=18,
            optimize=False,
            verbose=False,
        )
    assert program
    model = program.model_proto
    graph = model.graph
    del graph.value_info[:]
    # The exporter notes the source file of every node, which would give away the trainer's paths.
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer]
    for part in parts:
        del part.metadata_props[:]
    return with_weights(model.SerializeToString(), network)


def with_weights(graph: bytes, network: nn.Module) -> bytes:
    """A graph, with the weights that its network has now."""
    model = onnx.load_model_from_string(graph)
    weights = network.state_dict() | dict(network.named_buffers())
    for tensor in model.graph.initializer:
        if tensor.name in weights:
            # Rounded to half precision, they draw the same and zip to half the size.
            values = weights[tensor.name].detach().cpu().half().float().numpy()
            tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
    return model.SerializeToString()


def load_weights(network: nn.Module, graph: bytes) -> None:
    """Give a network the weights of its graph."""
    stored = {each.name: each for each in onnx.load_model_from_string(graph).graph.initializer}
    weights = {}
    for name, own in network.state_dict().items():
        if not own.is_floating_point():
            # A count of batches, which is no part of a graph.
            weights[name] = own
            continue
        if name not in stored or tuple(stored[name].dims) != own.shape:
            raise ZaoziError("The model is not of the shape that this version of Zaozi trains.")
        weights[name] = torch.tensor(np.frombuffer(stored[name].raw_data, "<f4")).view(own.shape)
    network.load_state_dict(weights)
