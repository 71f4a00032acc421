"""Cosine similarity between int8 embeddings.

The dot products are exact integers, so a part's score does not depend on the shard that holds it.
"""

import numba
import numpy as np

from partseek_core.learning.dot_product_simd import (
    LANE_COUNT,
    TILE_SIZE,
    compute_maximum,
    compute_product_tile,
    interleave_vectors,
    prefetch_element,
    widen_vector,
)

_BATCH_SIZE = 4 * TILE_SIZE  # views that are widened to int16 together; they stay in the level 1 cache
_CACHE_LINE_BYTES = 64
_MASK_BITS = 8
_ZERO = np.float32(0)
_ONE = np.float32(1)


def find_best_orientations(
    query: np.ndarray, embeddings: np.ndarray, rows: np.ndarray, favoured: np.ndarray | None = None, bonus: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Compare every orientation of each query image with every view of the parts in `rows`.

    Args:
        query: (images, orientations, width) int8 embeddings.
        embeddings: (parts, views, width) int8 embeddings.
        rows: Indices of the parts to compare with.
        favoured: (rows, views) uint8 bit masks. Bit `i` gives orientation `i` the bonus.
        bonus: A favoured orientation's cosine is raised by `bonus * (1 - cosine)`.

    Returns:
        The highest cosine and the index of its orientation, each as (images, rows, views).
    """
    image_count, _, width = query.shape
    view_count = embeddings.shape[1]
    masks = np.zeros(len(rows) * view_count, np.uint8) if favoured is None else favoured.flatten()
    inverse_norms = 1 / np.sqrt(np.maximum(np.einsum("iok,iok->io", query, query, dtype=np.float32), 1))
    if padding := -width % LANE_COUNT:
        embeddings, rows = np.pad(embeddings[rows], [(0, 0), (0, 0), (0, padding)]), np.arange(len(rows))
    views = np.ascontiguousarray(embeddings).reshape(-1, width + padding)
    views.flags.writeable = False  # as in a memory map, so that numba compiles one signature
    cosines, orientations = _match_orientations(
        interleave_vectors(query.reshape(-1, width)),
        np.ascontiguousarray(inverse_norms),
        views,
        np.array(rows, np.int64),
        view_count,
        masks,
        np.float32(bonus),
    )
    shape = (image_count, len(rows), view_count)
    return cosines.reshape(shape), orientations.reshape(shape)


def compute_cosines(query: np.ndarray, embeddings: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return the (images, rows, views) cosines of `find_best_orientations`, with no orientation favoured."""
    return find_best_orientations(query, embeddings, rows)[0]


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _match_orientations(
    query_blocks: np.ndarray,
    query_inverse_norms: np.ndarray,
    views: np.ndarray,
    rows: np.ndarray,
    views_per_row: int,
    favoured: np.ndarray,
    bonus: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Run the loops of `find_best_orientations`, with the axes of rows and views flattened into one."""
    image_count, orientation_count = query_inverse_norms.shape
    width = views.shape[1]
    view_count = len(rows) * views_per_row
    view_indices = np.zeros(view_count + 2 * _BATCH_SIZE, np.int64)  # padded, so that every batch is full
    for i, row in enumerate(rows):
        for view in range(views_per_row):
            view_indices[i * views_per_row + view] = row * views_per_row + view
    cosines = np.empty((image_count, view_count), np.float32)
    orientations = np.empty((image_count, view_count), np.uint16)

    batch = np.zeros((_BATCH_SIZE, width), np.int16)
    products = np.zeros((TILE_SIZE, _BATCH_SIZE), np.int32)
    masks = np.zeros(_BATCH_SIZE, np.int32)
    squared_norms = np.zeros(_BATCH_SIZE, np.int32)
    inverse_norms = np.zeros(_BATCH_SIZE, np.float32)
    best_cosines = np.full(_BATCH_SIZE, -np.inf, np.float32)
    best_orientations = np.zeros(_BATCH_SIZE, np.int32)

    for start in range(0, view_count, _BATCH_SIZE):
        # Loops up to `size` are vectorised; with a constant bound they would be unrolled into scalar code instead.
        first, size = np.uint64(start), np.uint64(min(_BATCH_SIZE, view_count - start))
        for view in range(_BATCH_SIZE):
            squared_norms[view] = widen_vector(views, view_indices[start + view], batch, view)
        for view in range(size):
            inverse_norms[view] = _ONE / np.sqrt(compute_maximum(np.float32(squared_norms[view]), _ONE))
        for view in range(size):
            masks[view] = favoured[first + view]

        for image in range(image_count):
            for orientation in range(orientation_count):
                block, lane = divmod(np.uint64(image * orientation_count + orientation), np.uint64(TILE_SIZE))
                if lane == 0:
                    for tile_start in range(0, _BATCH_SIZE, TILE_SIZE):
                        if block == 0:  # rows are far apart in memory, so the next batch is fetched meanwhile
                            for view in range(tile_start, tile_start + TILE_SIZE):
                                offset = view_indices[start + _BATCH_SIZE + view] * width
                                for line in range(0, width, _CACHE_LINE_BYTES):
                                    prefetch_element(views, offset + line)
                        compute_product_tile(query_blocks, block, batch, tile_start, products)
                query_inverse_norm = query_inverse_norms[image, orientation]
                orientation_bit = np.int32(1 << min(orientation, _MASK_BITS))
                # This loop has no branches, so that it vectorises.
                for view in range(size):
                    cosine = np.float32(products[lane, view]) * inverse_norms[view] * query_inverse_norm
                    cosine += (bonus if np.int32(masks[view] & orientation_bit) else _ZERO) * (_ONE - cosine)
                    candidate = np.int32(np.int32(orientation) * np.int32(cosine > best_cosines[view]))
                    best_orientations[view] = max(best_orientations[view], candidate)
                    best_cosines[view] = compute_maximum(best_cosines[view], cosine)
            for view in range(size):
                cosines[image, first + view] = best_cosines[view]
                best_cosines[view] = -np.inf
            for view in range(size):
                orientations[image, first + view] = best_orientations[view]
                best_orientations[view] = 0
    return cosines, orientations
