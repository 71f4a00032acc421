"""SigLIP 2's image and text towers, run directly on the tensors of its `model.safetensors`.

Unlike the `transformers` library, this runs in int8, is imported in a fraction of the time, and reads only the rows of
the 786 MB vocabulary that a text uses.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from partseek_core.features.appearance.precision import Int8Linear, Precision

_HEAD_WIDTH = 64
_NORM_EPSILON = 1e-6
_VOCABULARY = "embeddings.token_embedding.weight"


class _Tower:
    """The tensors whose names start with `prefix`, and the layers that both towers have."""

    def __init__(self, path: Path, prefix: str, device: str, precision: Precision) -> None:
        self._device = device
        self._dtype = torch.float32 if precision == "int8" else getattr(torch, precision)
        self._tensors: dict[str, Tensor] = {}
        self._linear_layers: dict[str, Callable[[Tensor], Tensor]] = {}
        with safe_open(path, "pt") as file:
            names = {name.removeprefix(prefix) for name in file.keys() if name.startswith(prefix)}  # noqa: SIM118
            for name in names - {_VOCABULARY}:
                self._tensors[name] = file.get_tensor(prefix + name).to(device, self._dtype)
        for layer in (name.removesuffix(".bias") for name in names if name.endswith(".bias")):
            if self._tensors[f"{layer}.weight"].ndim == 2:
                weight, bias = self._tensors.pop(f"{layer}.weight"), self._tensors.pop(f"{layer}.bias")
                is_quantised = precision == "int8" and layer.startswith("encoder.")
                self._linear_layers[layer] = (
                    Int8Linear(weight, bias) if is_quantised else partial(functional.linear, weight=weight, bias=bias)
                )
        self._layer_count = sum(name.endswith(".layer_norm1.weight") for name in names)

    def _run_encoder(self, tokens: Tensor) -> Tensor:
        """Transform `tokens` (batch, length, width)."""
        for index in range(self._layer_count):
            layer = f"encoder.layers.{index}"
            normalised = self._apply_norm(f"{layer}.layer_norm1", tokens)
            inputs = [self._linear_layers[f"{layer}.self_attn.{role}_proj"](normalised) for role in "qkv"]
            tokens = tokens + self._linear_layers[f"{layer}.self_attn.out_proj"](_apply_attention(inputs))
            tokens = tokens + self._apply_mlp(f"{layer}.mlp", self._apply_norm(f"{layer}.layer_norm2", tokens))
        return tokens

    def _apply_norm(self, layer: str, tokens: Tensor) -> Tensor:
        weight, bias = self._tensors[f"{layer}.weight"], self._tensors[f"{layer}.bias"]
        return functional.layer_norm(tokens, weight.shape, weight, bias, _NORM_EPSILON)

    def _apply_mlp(self, layer: str, tokens: Tensor) -> Tensor:
        hidden = functional.gelu(self._linear_layers[f"{layer}.fc1"](tokens), approximate="tanh")
        return self._linear_layers[f"{layer}.fc2"](hidden)


class ImageTower(_Tower):
    """Embeds square greyscale images, whose side may be any multiple of the patch size."""

    def __init__(self, path: Path, device: str, precision: Precision) -> None:
        super().__init__(path, "vision_model.", device, precision)
        self._patch_weight = self._tensors["embeddings.patch_embedding.weight"].sum(1, keepdim=True)  # R = G = B

    @torch.inference_mode()
    def embed_images(self, images: np.ndarray) -> np.ndarray:
        """Map the uint8 `images` (n, size, size), as one batch, to float32 unit vectors (n, width)."""
        levels = torch.tensor(images, device=self._device).to(self._dtype)[:, None] / 127.5 - 1
        bias = self._tensors["embeddings.patch_embedding.bias"]
        patches = functional.conv2d(levels, self._patch_weight, bias, stride=self._patch_weight.shape[-1])
        tokens = (patches + self._resize_positions(patches.shape[-1])).flatten(2).transpose(1, 2).contiguous()
        embeddings = self._pool_tokens(self._apply_norm("post_layernorm", self._run_encoder(tokens)))
        return functional.normalize(embeddings.float()).cpu().numpy()

    def _resize_positions(self, grid_size: int) -> Tensor:
        """Return the position embeddings as (1, width, grid_size, grid_size)."""
        positions = self._tensors["embeddings.position_embedding.weight"]
        grid = positions.T.unflatten(1, (isqrt(len(positions)), -1))[None]
        return functional.interpolate(grid, (grid_size, grid_size), mode="bicubic")

    def _pool_tokens(self, tokens: Tensor) -> Tensor:
        sources = (self._tensors["head.probe"].expand(len(tokens), 1, -1), tokens, tokens)
        weights, biases = (self._tensors[f"head.attention.in_proj_{name}"].chunk(3) for name in ("weight", "bias"))
        inputs = [functional.linear(*arguments) for arguments in zip(sources, weights, biases, strict=True)]
        pooled = self._linear_layers["head.attention.out_proj"](_apply_attention(inputs))[:, 0]
        return pooled + self._apply_mlp("head.mlp", self._apply_norm("head.layernorm", pooled))


class TextTower(_Tower):
    """Embeds texts, on the CPU."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "text_model.", "cpu", "float32")
        self._path = path
        self.token_count = len(self._tensors["embeddings.position_embedding.weight"])

    @torch.inference_mode()
    def embed_tokens(self, token_ids: Sequence[int]) -> np.ndarray:
        """Map exactly `token_count` token IDs, including the padding, to a float32 unit vector (width,)."""
        with safe_open(self._path, "pt") as file:
            vocabulary = file.get_slice(f"text_model.{_VOCABULARY}")
            tokens = torch.stack([vocabulary[token_id] for token_id in token_ids]).float()
        tokens = self._run_encoder((tokens + self._tensors["embeddings.position_embedding.weight"])[None])
        embedding = self._linear_layers["head"](self._apply_norm("final_layer_norm", tokens[:, -1]))
        return functional.normalize(embedding)[0].numpy()


def _apply_attention(inputs: Sequence[Tensor]) -> Tensor:
    """Apply multi-head attention to the queries, keys and values in `inputs`, each (batch, length, width)."""
    queries, keys, values = (tensor.unflatten(-1, (-1, _HEAD_WIDTH)).transpose(1, 2) for tensor in inputs)
    return functional.scaled_dot_product_attention(queries, keys, values).transpose(1, 2).flatten(2)
