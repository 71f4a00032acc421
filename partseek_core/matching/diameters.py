"""The diameter of a solid: the largest distance between two of its points, which no pose or reflection changes.

Comparing diameters rejects many pairs in a fraction of the time of one alignment. It rejects no pair that an alignment
would prove, because it allows for every error that `measure_distances` does.
"""

import numba
import numpy as np

from partseek_core.geometry.vector3 import compute_length, get_vector, subtract_vectors
from partseek_core.matching import envelope as columns
from partseek_core.matching.envelope import NO_SURFACE, Envelope
from partseek_core.matching.projection import MAX_SAG_FACTOR

_MAX_PAIR_COUNT = 100_000  # of vertices; a round part has so many long chords that its bounds stay apart
# A sample may miss a curved face by the tolerance along its normal, and by as much across it.
_CURVED_TOLERANCE_FACTOR = 1.5


def has_compatible_diameters(first: Envelope, second: Envelope, tolerance: float) -> bool:
    """Return False if no rigid transform or reflection brings each envelope within `tolerance` of the other."""
    for source, target in ((first, second), (second, first)):
        # The sample of a vertex has its error both along its normal and across it.
        lower_bound, _ = _compute_diameter_bounds(source.vertices, -2 * source.vertex_errors)
        _, upper_bound = _compute_diameter_bounds(target.vertices, _compute_vertex_margins(target, float(tolerance)))
        if lower_bound > upper_bound:
            return False
    return True


def _compute_diameter_bounds(centres: np.ndarray, radii: np.ndarray) -> tuple[float, float]:
    """Return a lower and an upper bound of the diameter of the balls with `centres` (n, 3) and `radii` (n,)."""
    reaches = np.sqrt(np.einsum("ij,ij->i", centres, centres)) + radii
    return _search_longest_chord(centres, radii, reaches, np.argsort(-reaches))


@numba.njit(cache=True, nogil=True)
def _search_longest_chord(
    centres: np.ndarray, radii: np.ndarray, reaches: np.ndarray, order: np.ndarray
) -> tuple[float, float]:
    """`reaches` (n,) are the largest distances of the balls from the origin, and `order` sorts them descending."""
    longest = 0.0
    pair_count = 0
    for rank, first in enumerate(order):
        if 2 * reaches[first] <= longest or pair_count > _MAX_PAIR_COUNT:
            return longest, max(longest, 2 * reaches[first])
        for other_rank in range(rank, len(order)):
            second = order[other_rank]
            if reaches[first] + reaches[second] <= longest:
                break
            distance = compute_length(subtract_vectors(get_vector(centres, first), get_vector(centres, second)))
            longest = max(longest, distance + radii[first] + radii[second])
            pair_count += 1
    return longest, longest


@numba.njit(cache=True, nogil=True)
def _compute_vertex_margins(envelope: Envelope, tolerance: float) -> np.ndarray:
    """Return (n,) how far a point that matches within `tolerance` can be from any triangle at each vertex."""
    bounds = envelope.bounds
    margins = np.zeros(len(envelope.vertices))
    for index in range(len(bounds)):
        normal_error = MAX_SAG_FACTOR * max(bounds[index, columns.ERROR_BELOW], bounds[index, columns.ERROR_ABOVE])
        normal_error += bounds[index, columns.ANALYTIC_ERROR] + bounds[index, columns.DECIMATION_ERROR]
        lateral_error = MAX_SAG_FACTOR * bounds[index, columns.LATERAL_ERROR] + bounds[index, columns.CORNER_ERROR]
        margin = normal_error + lateral_error + _CURVED_TOLERANCE_FACTOR * tolerance
        if envelope.curved_faces[index] == NO_SURFACE:
            margin = np.sqrt(normal_error**2 + lateral_error**2) + tolerance
        for corner in range(3):
            vertex = envelope.triangles[index, corner]
            margins[vertex] = max(margins[vertex], margin)
    return margins
