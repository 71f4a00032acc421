"""Combine a trained encoder's heads into one embedding, and write it as ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime import quantization

from training.network import EMBEDDING_WIDTH, HEAD_NAMES, HEAD_WIDTH, Encoder

# The weights of the cosines of the base network and of each head in that of the embedding, before whitening.
_OUTPUT_WEIGHTS = (2.5, 0.5, 2.0, 0.5)
_WHITENING_EXPONENT = 0.35  # 0 is no whitening, and 0.5 is full whitening
_FLOAT_WEIGHTS = {"base.linear.weight", "base.projection.weight", "projection.weight"}
_BATCH_SIZE = 512
_CALIBRATION_STEP = 5  # odd, so that both views and sketches are selected


@torch.no_grad()
def fit_output_projection(
    encoder: Encoder,
    grids: torch.Tensor,
    output_weights: Sequence[float] = _OUTPUT_WEIGHTS,
    whitening_exponent: float = _WHITENING_EXPONENT,
) -> None:
    """Set `encoder.projection` to a partly whitened PCA of its inputs for `grids`, in order of variance."""
    outputs = torch.cat([encoder.concatenate_outputs(batch) for batch in grids.split(_BATCH_SIZE)])
    widths = torch.tensor([EMBEDDING_WIDTH, *[HEAD_WIDTH] * len(HEAD_NAMES)])
    scales = torch.tensor(output_weights).sqrt().repeat_interleave(widths).to(outputs.device)
    eigenvalues, eigenvectors = torch.linalg.eigh(torch.cov((outputs * scales).T))  # in ascending order
    variances = eigenvalues.flip(-1)[:EMBEDDING_WIDTH]
    directions = eigenvectors.flip(-1)[:, :EMBEDDING_WIDTH]
    encoder.projection.weight.copy_((directions / variances**whitening_exponent).T * scales)
    encoder.projection.bias.copy_(-encoder.projection.weight @ outputs.mean(0))


def export_encoder(encoder: Encoder, grids: torch.Tensor, output_path: Path) -> None:
    """Write `encoder` as ONNX with its larger layers in int8, which halves its time, calibrated on `grids`."""
    batches = grids[::_CALIBRATION_STEP].cpu().split(_BATCH_SIZE)
    model = torch.onnx.export(
        encoder.cpu(), batches[:1], input_names=["grids"], dynamic_shapes=({0: "n"},), opset_version=18, verbose=False
    ).model_proto
    for node in model.graph.node:
        del node.metadata_props[:]  # stack traces, which contain local paths
    quantization.quantize_static(
        model,
        output_path,
        _CalibrationReader(batches),
        quant_format=quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Gemm", "Relu", "Add"],
        nodes_to_exclude=[node.name for node in model.graph.node if _FLOAT_WEIGHTS.intersection(node.input)],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # 7-bit weights, so that accumulators do not saturate on any CPU
    )


class _CalibrationReader(quantization.CalibrationDataReader):
    """Supplies edge grids from which the quantiser measures the range of each activation."""

    def __init__(self, batches: Sequence[torch.Tensor]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, np.ndarray] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"grids": batch.numpy()}
