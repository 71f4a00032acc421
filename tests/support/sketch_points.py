"""Reading image files as sketches, and comparing sketches by their embeddings."""

from functools import cache

import numpy as np

from partseek_core.features.line_encoder import LineEncoder
from partseek_core.formats.raster_image import read_image_page
from partseek_core.imaging.framing import draw_points
from partseek_core.imaging.sketches import extract_sketches


def read_sketch(data):
    """Return the (n, 2) points of the one sketch in the image file `data`."""
    return extract_sketches(read_image_page(data), max_views=1)[0]


def encode_sketches(sketches):
    """Return one unit-length embedding for each (n, 2) array of points in `sketches`."""
    return _load_encoder().encode(np.array([draw_points(points) for points in sketches]))


def compute_similarity(points, other_points):
    """Return the cosine similarity of two sketches' embeddings."""
    embedding, other_embedding = encode_sketches([points, other_points])
    return embedding @ other_embedding


@cache
def _load_encoder():
    return LineEncoder()
