"""The shard row of a file that has no geometry. It is found by name and metadata, and by its preview image."""

from contextlib import suppress
from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from partseek_core.features.appearance.images import prepare_photo
from partseek_core.features.encoders import get_packaged_encoders
from partseek_core.features.part import PartModel
from partseek_core.features.registry import EXTRACTORS, run_extractors
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.imaging.object_photos import find_object_box
from partseek_core.rendering.thumbnail import THUMBNAIL_SIZE
from partseek_core.storage.columns import Row
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.errors import InputError

_TETRAHEDRON = Mesh(np.eye(4, 3), np.array([[0, 1, 2], [3, 1, 0], [3, 2, 1], [3, 0, 2]], np.int32))


def create_placeholder_row(config: FeatureConfig, extractor_names: tuple[str, ...], preview_png: bytes | None) -> Row:
    """Return a row whose columns are zero or empty, except for a thumbnail of the preview image saved in the file."""
    row = _create_empty_row(config, extractor_names)
    return row | {"thumbnail": _create_thumbnail(preview_png)} if "thumbnail" in row else row


def create_preview_row(config: FeatureConfig, extractor_names: tuple[str, ...], preview_png: bytes | None) -> Row:
    """Return the placeholder row of a model, with the appearance vector of its preview image if that shows anything."""
    row = create_placeholder_row(config, extractor_names, preview_png)
    if preview_png is not None and "appearance" in row:
        pixels = np.asarray(_open_preview(preview_png))
        with suppress(InputError):  # the preview is blank
            images = prepare_photo(pixels, find_object_box(pixels))
            return row | {"appearance": get_packaged_encoders(config).appearance.encode_preview(images)}
    return row


def _open_preview(preview_png: bytes) -> Image.Image:
    return Image.open(BytesIO(preview_png), formats=["PNG"]).convert("RGBA")


@cache
def _create_empty_row(config: FeatureConfig, extractor_names: tuple[str, ...]) -> Row:
    """The extractors' own output gives the shape and type of each column."""
    posed = compute_canonical_pose(_TETRAHEDRON)
    row = run_extractors(
        PartModel(posed, config, get_packaged_encoders(config), source_mesh=_TETRAHEDRON), extractor_names
    )
    variable_length = {column for name in extractor_names for column in EXTRACTORS[name].variable_length_columns}
    return {
        name: value[:0] if isinstance(value, bytes) or name in variable_length else np.zeros_like(value)
        for name, value in row.items()
    }


def _create_thumbnail(preview_png: bytes | None) -> bytes:
    size = (THUMBNAIL_SIZE, THUMBNAIL_SIZE)
    thumbnail = Image.new("RGBA", size, "white")
    if preview_png is None:
        centre = (THUMBNAIL_SIZE / 2, THUMBNAIL_SIZE / 2)
        ImageDraw.Draw(thumbnail).text(centre, "No preview", "grey", ImageFont.load_default(16), anchor="mm")
    else:
        thumbnail.alpha_composite(ImageOps.pad(_open_preview(preview_png), size))
    output = BytesIO()
    thumbnail.convert("RGB").save(output, "WEBP", quality=70)
    return output.getvalue()
