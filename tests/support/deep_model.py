"""A one-layer SigLIP with random weights, which stands in for the deep encoder's 1.5 GB network."""

import os
from contextlib import contextmanager
from importlib.util import find_spec
from unittest.mock import patch

import numpy as np

from partseek_core.features.appearance.model_files import MODEL_FILENAME, TOKENISER_FILENAME, get_model_directory
from partseek_core.features.encoders import get_packaged_encoders
from tests.support.helpers import require_tool

WORDS = ("<pad>", "<unk>", "gear", "nut", "flange")
_WIDTH = 768  # as the packaged projection expects
_HIDDEN_WIDTH = 32


def require_deep_extra():
    require_tool(find_spec("torch") and find_spec("tokenizers"), "the `deep` extra")


def write_random_model(directory, seed=0):
    """Write the files of a model into `directory`, and return it."""
    require_deep_extra()
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models, pre_tokenizers

    square = (_WIDTH, _WIDTH)
    mlp = {"mlp.fc1": (_HIDDEN_WIDTH, _WIDTH), "mlp.fc2": (_WIDTH, _HIDDEN_WIDTH)}
    block = {"layer_norm1": (_WIDTH,), "layer_norm2": (_WIDTH,), **mlp}
    block |= {f"self_attn.{role}_proj": square for role in ("q", "k", "v", "out")}
    encoder = {f"encoder.layers.0.{name}": shape for name, shape in block.items()}
    head = {
        f"head.{name}": shape for name, shape in {"attention.out_proj": square, "layernorm": (_WIDTH,), **mlp}.items()
    }
    layers_by_tower = {
        "vision_model": {
            "embeddings.patch_embedding": (_WIDTH, 3, 16, 16),
            "post_layernorm": (_WIDTH,),
            **encoder,
            **head,
        },
        "text_model": {"final_layer_norm": (_WIDTH,), "head": square, **encoder},
    }
    shapes = {
        "vision_model.embeddings.position_embedding.weight": (196, _WIDTH),
        "vision_model.head.probe": (1, 1, _WIDTH),
        "vision_model.head.attention.in_proj_weight": (3 * _WIDTH, _WIDTH),
        "vision_model.head.attention.in_proj_bias": (3 * _WIDTH,),
        "text_model.embeddings.position_embedding.weight": (16, _WIDTH),
        "text_model.embeddings.token_embedding.weight": (len(WORDS), _WIDTH),
    }
    for tower, layers in layers_by_tower.items():
        for name, shape in layers.items():
            shapes |= {f"{tower}.{name}.weight": shape, f"{tower}.{name}.bias": shape[:1]}
    rng = np.random.default_rng(seed)
    tensors = {name: 0.03 * rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    tensors |= {name: 1 + tensor for name, tensor in tensors.items() if "norm" in name and name.endswith("weight")}
    save_file(tensors, directory / MODEL_FILENAME)

    tokeniser = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, "<unk>"))
    tokeniser.pre_tokenizer = pre_tokenizers.Whitespace()
    tokeniser.save(str(directory / TOKENISER_FILENAME))
    return directory


@contextmanager
def use_model_directory(directory):
    """Make this process load the deep encoder's network from `directory`."""

    def clear_caches():
        get_model_directory.cache_clear()
        get_packaged_encoders.cache_clear()

    clear_caches()
    try:
        with patch.dict(os.environ, PARTSEEK_DEEP_MODEL=str(directory)):
            yield
    finally:
        clear_caches()
