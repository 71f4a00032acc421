"""Estimates of the soft maximum of an image's cosines over a part's views, from a shard's prototypes."""

import math

import numba
import numpy as np

from partseek_core.learning.cosine_similarity import compute_cosines, find_best_orientations
from partseek_core.learning.dot_product_simd import prefetch_element
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_query.snapshot import ShardReader

_COARSE_TEMPERATURE = 0.1  # higher than in scoring, because the cosines to prototypes are approximate
_UNREAD_VIEW_FACTOR = np.float32(0.9)  # a view is on average less similar to an image than its prototype is
_THRESHOLD_SAMPLE_SIZE = 256  # rows
_PREFETCH_DISTANCE = 8  # rows


def compute_prototype_cosines(shard: ShardReader, embeddings: np.ndarray) -> np.ndarray:
    """Return the best cosine (images, prototypes) over the int8 `embeddings` (images, orientations, width)."""
    return compute_cosines(embeddings, shard.candidate_index["prototypes"][None], np.arange(1))[:, 0]


def estimate_soft_maxima(
    shard: ShardReader, prototype_cosines: np.ndarray, rows: np.ndarray, temperature: float = _COARSE_TEMPERATURE
) -> np.ndarray:
    """Return the soft maxima (images, rows) that `rows` would have if each view were its nearest prototype."""
    weights = _compute_weights(prototype_cosines, temperature)
    return _convert_to_cosines(_sum_weights(weights, shard.candidate_index["nearest"], rows), temperature)


def refine_soft_maximum(
    shard: ShardReader,
    embeddings: np.ndarray,
    prototype_cosines: np.ndarray,
    rows: np.ndarray,
    *,
    views_per_row: float,
    temperature: float,
    upright_bonus: float,
) -> np.ndarray:
    """Return the soft maximum (rows,) for one image, after reading the views that add most to its estimate.

    Views of a part that share a prototype are nearly equal, so one of them is read for all.

    Args:
        shard: The shard that holds `rows`.
        embeddings: The image's int8 embeddings (orientations, width).
        prototype_cosines: Its result (prototypes,) of `compute_prototype_cosines`.
        rows: The rows to estimate.
        views_per_row: The mean number of views to read. The most promising rows get the most.
        temperature: That of the soft maximum.
        upright_bonus: See `find_best_orientations`.
    """
    nearest, codes = shard.candidate_index["nearest"], shard.columns["codes"]
    priorities = _compute_weights(prototype_cosines, _COARSE_TEMPERATURE)
    unread_weights = _compute_weights(_UNREAD_VIEW_FACTOR * prototype_cosines, temperature)

    def select_views(rows: np.ndarray, threshold: np.float32) -> tuple[np.ndarray, ...]:
        cells, sizes, unread_sums = _select_views(priorities, unread_weights, nearest, rows, threshold)
        row_indices = cells // VIEW_COUNT
        return row_indices, cells + VIEW_COUNT * (rows[row_indices] - row_indices), sizes, unread_sums

    sample = rows[:: len(rows) // _THRESHOLD_SAMPLE_SIZE + 1].copy()
    _, views, sizes, _ = select_views(sample, np.finfo(np.float32).tiny)
    threshold = np.sort(priorities[nearest.take(views)] * sizes)[-math.ceil(views_per_row * len(sample)) :][0]

    row_indices, views, sizes, unread_sums = select_views(rows, threshold)
    favoured = shard.columns["upright"].reshape(-1, 1).take(views, axis=0) if upright_bonus else None
    cosines, _ = find_best_orientations(
        embeddings[None], codes.reshape(-1, 1, codes.shape[-1]), views, favoured, upright_bonus
    )
    read_sums = np.bincount(row_indices, sizes * _compute_weights(cosines.ravel(), temperature), len(rows))
    return _convert_to_cosines(unread_sums + read_sums.astype(np.float32), temperature)


def _compute_weights(cosines: np.ndarray, temperature: float) -> np.ndarray:
    return np.exp((cosines - 1) / np.float32(temperature))


def _convert_to_cosines(weights: np.ndarray, temperature: float) -> np.ndarray:
    return np.float32(temperature) * np.log(weights) + np.float32(1 - temperature * math.log(VIEW_COUNT))


@numba.njit(cache=True, nogil=True)
def _sum_weights(weights: np.ndarray, nearest: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return the sums (images, rows) of the `weights` (images, prototypes) of each row's `nearest` prototypes."""
    sums = np.empty((len(weights), len(rows)), np.float32)
    for image, image_weights in enumerate(weights):
        for index in range(len(rows)):
            row = np.uint64(rows[index])
            total = np.float32(0)
            for view in range(0, VIEW_COUNT, 6):  # summed as a tree, so that few additions wait for the previous one
                pair0 = image_weights[nearest[row, view]] + image_weights[nearest[row, view + 1]]
                pair1 = image_weights[nearest[row, view + 2]] + image_weights[nearest[row, view + 3]]
                pair2 = image_weights[nearest[row, view + 4]] + image_weights[nearest[row, view + 5]]
                total += pair0 + pair1 + pair2
            sums[image, index] = total
    return sums


@numba.njit(cache=True, nogil=True)
def _select_views(
    priorities: np.ndarray, weights: np.ndarray, nearest: np.ndarray, rows: np.ndarray, threshold: np.float32
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Group the views of each of `rows` by prototype, and select the groups whose total priority reaches `threshold`.

    Returns:
        For each selected group, the flat index of its first view in (rows, views), and its size.
        Then, for each row, the total of the `weights` (prototypes,) of the views in its other groups.
    """
    cells = np.empty(len(rows) * VIEW_COUNT, np.int64)
    sizes = np.empty(len(rows) * VIEW_COUNT, np.float32)
    sums = np.empty(len(rows), np.float32)
    size_by_prototype = np.zeros(len(priorities), np.int32)
    count = np.uint64(0)
    for index in range(len(rows)):
        later_row = rows[min(index + _PREFETCH_DISTANCE, len(rows) - 1)]
        prefetch_element(nearest, later_row * VIEW_COUNT)
        prefetch_element(nearest, later_row * VIEW_COUNT + VIEW_COUNT - 1)
        row = np.uint64(rows[index])
        for view in range(VIEW_COUNT):
            size_by_prototype[nearest[row, view]] += 1
        total = np.float32(0)
        for view in range(VIEW_COUNT):
            prototype = nearest[row, view]
            size = np.float32(size_by_prototype[prototype])
            size_by_prototype[prototype] = 0  # the group's other views then have no priority
            is_selected = size * priorities[prototype] >= threshold
            # Each view is written and then kept or overwritten, because a branch would often be mispredicted.
            cells[count], sizes[count] = index * VIEW_COUNT + view, size
            count += np.uint64(is_selected)
            total += size * weights[prototype] * np.float32(not is_selected)
        sums[index] = total
    return cells[:count], sizes[:count], sums
