"""The arithmetic in which a network runs: the fastest that its device supports."""

from typing import Literal

import torch
from scipy.linalg import hadamard
from torch import Tensor

type Precision = Literal["float32", "float16", "bfloat16", "int8"]

_ROTATION_BLOCK_SIZE = 32
_MAX_INPUT = 127
_INPUT_ZERO_POINT = 128
_MAX_WEIGHT = 63  # AVX2 adds pairs of products in 16 bits, which 8-bit weights would overflow
_MIN_SCALE = 1e-12


def select_device() -> tuple[str, Precision]:
    """Return the device and its precision. Without the matching instructions, each is slower than float32."""
    if torch.cuda.is_available():
        return "cuda", "float16"
    capabilities = torch.cpu.get_capabilities()
    if capabilities.get("avx512_bf16"):
        return "cpu", "bfloat16"
    return "cpu", "int8" if capabilities.get("avx2") else "float32"


class Int8Linear:
    """A linear layer with int8 products, and a scale for each token and each output channel.

    A transformer has a few very large activations, which would leave no resolution for the others. A Hadamard rotation
    of both the input and the weights spreads them out, and leaves the product unchanged.
    """

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self._rotation = torch.tensor(hadamard(_ROTATION_BLOCK_SIZE), dtype=torch.float32) / _ROTATION_BLOCK_SIZE**0.5
        rotated, scales = self._rotate_and_scale(weight, _MAX_WEIGHT)
        packed = torch.ops.onednn.qlinear_prepack((rotated / scales).round().to(torch.int8), None)
        self._weight_arguments = (packed, scales[:, 0], torch.zeros(len(weight), dtype=torch.long))
        self._bias = bias

    def __call__(self, inputs: Tensor) -> Tensor:
        rotated, scales = self._rotate_and_scale(inputs, _MAX_INPUT)
        quantised = rotated.div_(scales).add_(_INPUT_ZERO_POINT + 0.5).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            quantised, 1.0, _INPUT_ZERO_POINT, *self._weight_arguments, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, products, scales, out=products)

    def _rotate_and_scale(self, rows: Tensor, max_value: int) -> tuple[Tensor, Tensor]:
        """Return `rows` (..., width) rotated, and the (..., 1) scales that bring each within `max_value`."""
        rotated = (rows.reshape(-1, _ROTATION_BLOCK_SIZE) @ self._rotation).view(rows.shape)
        magnitudes = torch.maximum(rotated.amax(-1, keepdim=True), -rotated.amin(-1, keepdim=True))
        return rotated, magnitudes.clamp(min=_MIN_SCALE) / max_value
