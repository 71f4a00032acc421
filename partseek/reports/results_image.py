"""Images of a query and its results."""

import math
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from partseek.api.searching import Index, read_file
from partseek_core.features.appearance.images import prepare_photo
from partseek_core.imaging.framing import draw_points
from partseek_core.rendering.thumbnail import THUMBNAIL_SIZE, render_thumbnail
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import wrap_io_errors
from partseek_query.inputs.decoding import is_model_file, read_photo, read_posed_mesh, read_sketches
from partseek_query.schemas import QueryPhoto, Result

_COLUMN_COUNT = 5
_MAX_RESULTS = 100
_MAX_CAPTION_LENGTH = 26  # characters

# In pixels.
_GAP = 20
_FONT_SIZE = 12
_LINE_HEIGHT = 16
_CAPTION_HEIGHT = 34
_CELL_WIDTH = THUMBNAIL_SIZE + _GAP
_CELL_HEIGHT = THUMBNAIL_SIZE + _CAPTION_HEIGHT + _GAP
_DIVIDER_X = _GAP + _CELL_WIDTH


def save_results_image(
    index: Index, query_paths: list[Path], results: list[Result], output_path: Path, photos: Sequence[QueryPhoto] = ()
) -> None:
    """Write an image with the query files in the left column, and up to 100 of `results` in rows beside them.

    `photos` has the crop box of each query file, if they were read as photos.
    """
    results = results[:_MAX_RESULTS]
    query_images = _crop_photos(query_paths, photos) if photos else _render_query_images(query_paths)
    row_count = max(len(query_images), math.ceil(len(results) / _COLUMN_COUNT), 1)
    results_left = _DIVIDER_X + _GAP
    canvas = Image.new("RGB", (results_left + _COLUMN_COUNT * _CELL_WIDTH, _GAP + row_count * _CELL_HEIGHT), "white")

    for row, (filename, image) in enumerate(query_images):
        _draw_cell(canvas, image, _GAP, row, filename, "query")
    ImageDraw.Draw(canvas).line([(_DIVIDER_X, _GAP), (_DIVIDER_X, canvas.height - _GAP)], "lightgrey")
    for result_index, result in enumerate(results):
        row, column = divmod(result_index, _COLUMN_COUNT)
        thumbnail = Image.open(BytesIO(index.thumbnail(result.part)))
        subtitle = f"{result_index + 1}. {result.score:.3f}"
        _draw_cell(
            canvas, thumbnail, results_left + column * _CELL_WIDTH, row, PurePosixPath(result.path).name, subtitle
        )
    with wrap_io_errors(f"cannot write {output_path}", InputError):
        canvas.save(output_path)


def render_query_strip(path: Path) -> Image.Image:
    """Return the sketches in the query file at `path` side by side, or the thumbnail of its model."""
    return Image.fromarray(np.hstack([np.asarray(image) for _, image in _render_query_images([path])]))


def _crop_photos(paths: list[Path], photos: Sequence[QueryPhoto]) -> list[tuple[str, Image.Image]]:
    return [
        (path.name, Image.fromarray(prepare_photo(read_photo(read_file(path)), photo.crop)[0]))
        for path, photo in zip(paths, photos, strict=True)
    ]


def _render_query_images(paths: list[Path]) -> list[tuple[str, Image.Image]]:
    """Return a file name and an image for each sketch as it is searched, or for the model."""
    files = [read_file(path) for path in paths]
    if any(is_model_file(file.name) for file in files):
        thumbnail = render_thumbnail(read_posed_mesh(files[0]))
        return [(paths[0].name, Image.open(BytesIO(thumbnail)))]
    return [
        (path.name, Image.fromarray(~draw_points(points, THUMBNAIL_SIZE)).convert("L"))
        for path, sketches in zip(paths, read_sketches(files), strict=True)
        for points in sketches
    ]


def _draw_cell(canvas: Image.Image, image: Image.Image, left: int, row: int, title: str, subtitle: str) -> None:
    top = _GAP + row * _CELL_HEIGHT
    canvas.paste(image, (left, top))
    drawing = ImageDraw.Draw(canvas)
    font = ImageFont.load_default(_FONT_SIZE)
    centre_x = left + THUMBNAIL_SIZE / 2
    title_y = top + THUMBNAIL_SIZE + _FONT_SIZE
    drawing.text((centre_x, title_y), _shorten_caption(title), "black", font, anchor="mm")
    drawing.text((centre_x, title_y + _LINE_HEIGHT), subtitle, "grey", font, anchor="mm")


def _shorten_caption(text: str) -> str:
    """Return `text` as one line, with an ellipsis in the middle if it is too long."""
    if len(text) > _MAX_CAPTION_LENGTH:
        head_length = _MAX_CAPTION_LENGTH // 2 - 1
        tail_length = _MAX_CAPTION_LENGTH - head_length - len("...")
        text = f"{text[:head_length]}...{text[-tail_length:]}"
    return " ".join(text.split())
