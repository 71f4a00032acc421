"""Initialisation of both networks from the packaged weights of store format 1."""

import onnx
import torch
from torch import nn

from partseek_core.features.line_encoder import FORMAT_1_WEIGHTS_PATH
from training.network import HEAD_WIDTH, BaseNetwork, StudentNetwork


@torch.no_grad()
def load_format_1_weights(network: BaseNetwork) -> None:
    """Copy the weights into `network`. Those of the convolutions are dequantised."""
    graph = onnx.load(FORMAT_1_WEIGHTS_PATH).graph
    tensors = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    layers = {"linear.project": network.linear, "convolutional.project.1": network.heads, "join": network.projection}
    for name, layer in layers.items():
        layer.weight.copy_(tensors[f"{name}.weight"])
        layer.bias.copy_(tensors[f"{name}.bias"])

    nodes = [node for node in graph.node if node.op_type == "QLinearConv"]
    for convolution, node in zip(_list_layers(network, nn.Conv2d), nodes, strict=True):
        input_scale, _, weight, weight_scale, *_, bias = (tensors[name] for name in node.input[1:])
        convolution.load_state_dict(
            {"weight": weight * weight_scale.view(-1, 1, 1, 1), "bias": bias * input_scale * weight_scale}
        )


@torch.no_grad()
def initialise_student(student: StudentNetwork, base: BaseNetwork, grids: torch.Tensor) -> None:
    """Make the first two heads of `student` equal the contrastive head of `base`, on `grids`."""
    norms = _list_layers(student.features, nn.BatchNorm2d)
    layers = zip(_list_layers(student, nn.Conv2d), norms, _list_layers(base, nn.Conv2d), strict=True)
    for convolution, norm, source in layers:
        convolution.load_state_dict({"weight": source.weight})
        norm.load_state_dict({"bias": source.bias}, strict=False)
    hooks = [norm.register_forward_pre_hook(_cancel_normalisation) for norm in norms]
    student.features(grids.permute(0, 3, 1, 2))
    for hook in hooks:
        hook.remove()

    contrastive_rows = torch.arange(HEAD_WIDTH).repeat(2)
    student.projection.weight[: 2 * HEAD_WIDTH] = base.heads.weight[contrastive_rows]
    student.projection.bias[: 2 * HEAD_WIDTH] = base.heads.bias[contrastive_rows]
    student.perceptron[-1].weight[: 2 * HEAD_WIDTH] = 0


def _list_layers[Layer: nn.Module](network: nn.Module, layer_type: type[Layer]) -> list[Layer]:
    return [module for module in network.modules() if isinstance(module, layer_type)]


def _cancel_normalisation(norm: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
    """Make `norm` only add its bias to `inputs`, because the copied convolutions include their normalisation."""
    variances, means = torch.var_mean(inputs[0], (0, 2, 3))
    norm.weight.copy_((variances + norm.eps).sqrt())
    norm.bias.add_(means)
