"""The deep encoder, which maps parts, sketches, photos and descriptions to appearance vectors in one space."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from partseek_core.features.appearance.images import draw_sketch_image, render_part_images
from partseek_core.features.appearance.model_files import MODEL_FILENAME, TOKENISER_FILENAME
from partseek_core.geometry.mesh import Mesh
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors

if TYPE_CHECKING:  # they belong to the `deep` extra
    from tokenizers import Tokenizer

    from partseek_core.features.appearance.siglip import ImageTower, TextTower

type Medium = Literal["view", "sketch", "photo"]

PROJECTION_FILENAME = "appearance.npz"
_CAPTION_PREFIX = "a cad render of a "


class AppearanceEncoder:
    """Each method returns one int8 vector (width,). A tower is loaded on first use.

    `projection_path` holds the mean embedding of each `Medium`, and the projection that `training.appearance` fits.
    """

    def __init__(self, model_directory: Path, projection_path: Path) -> None:
        self._model_directory = model_directory
        with np.load(projection_path) as arrays:
            self._arrays = {name: array.astype(np.float32) for name, array in arrays.items()}

    def encode_part(self, mesh: Mesh) -> np.ndarray:
        """Encode the shaded views of the posed `mesh`."""
        return self._encode_images(render_part_images(mesh), "view")

    def encode_preview(self, images: np.ndarray) -> np.ndarray:
        """Encode the shaded view that a CAD program has saved, from `prepare_photo`."""
        return self._encode_images(images, "view")

    def encode_sketches(self, sketches: Sequence[np.ndarray]) -> np.ndarray:
        """Encode sketches of one part, each given as points (points, 2)."""
        return self._encode_images(np.array([draw_sketch_image(points) for points in sketches]), "sketch")

    def encode_photos(self, images: Sequence[np.ndarray]) -> np.ndarray:
        """Encode photos of one part, each from `prepare_photo`."""
        return self._encode_images(np.concatenate(images), "photo")

    def encode_description(self, description: str) -> np.ndarray:
        """Encode words for what a part looks like. Words beyond the network's 64 tokens are ignored."""
        caption = _CAPTION_PREFIX + " ".join(description.lower().split())  # the network knows only lower case
        embedding = self._text_tower.embed_tokens(self._tokeniser.encode(caption).ids)
        return quantise_vectors(embedding @ self._arrays["projection"])

    def _encode_images(self, images: np.ndarray, medium: Medium) -> np.ndarray:
        embeddings = (self._image_tower.embed_images(images) - self._arrays[medium]) @ self._arrays["projection"]
        return quantise_vectors(normalise_vectors(embeddings).mean(axis=0))

    @cached_property
    def _image_tower(self) -> ImageTower:
        from partseek_core.features.appearance.precision import select_device
        from partseek_core.features.appearance.siglip import ImageTower

        return ImageTower(self._model_directory / MODEL_FILENAME, *select_device())

    @cached_property
    def _text_tower(self) -> TextTower:
        from partseek_core.features.appearance.siglip import TextTower

        return TextTower(self._model_directory / MODEL_FILENAME)

    @cached_property
    def _tokeniser(self) -> Tokenizer:
        from tokenizers import Tokenizer

        tokeniser = Tokenizer.from_file(str(self._model_directory / TOKENISER_FILENAME))
        tokeniser.enable_truncation(self._text_tower.token_count)
        tokeniser.enable_padding(length=self._text_tower.token_count)
        return tokeniser
