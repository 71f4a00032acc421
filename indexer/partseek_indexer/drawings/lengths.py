"""The models whose size the numbers on a sheet state."""

import numpy as np

from partseek_core.drawings.evidence import MILLIMETRES_PER_INCH
from partseek_indexer.duplicates.access_partitions import AccessLabels, PartitionedTree

_TOLERANCE = 0.003  # relative
_MAX_MODELS_PER_SIZE = 8  # in each access partition
_MIN_EXTENT = 1e-3  # millimetres; a flat surface has an extent of zero
_JITTER = 1e-9  # added to the coordinates, because a k-d tree cannot split identical points


class SizeIndex:
    """Indexes models by the longer two of their `extents` (models, 3), which are in millimetres."""

    def __init__(self, extents: np.ndarray, access: AccessLabels) -> None:
        points = np.log(np.sort(extents.astype(float), axis=1)[:, 1:].clip(min=_MIN_EXTENT))
        self._tree = PartitionedTree(points + np.random.default_rng(0).normal(0, _JITTER, points.shape), access)

    def find_models(self, numbers: np.ndarray, access: AccessLabels) -> set[int]:
        """Return the indices of the models whose two extents are among `numbers`, in millimetres or in inches.

        `access` has the labels of the one drawing that states them.
        """
        log_numbers = np.log(np.unique(numbers[numbers > 0]))
        pairs = log_numbers[np.column_stack(np.triu_indices(len(log_numbers)))]
        queries = np.concatenate([pairs, pairs + np.log(MILLIMETRES_PER_INCH)])
        labels = access.take(np.zeros(len(queries), int))
        neighbours, _ = self._tree.find_neighbours(queries, labels, _MAX_MODELS_PER_SIZE, _TOLERANCE, norm=np.inf)
        return set(neighbours[:, 1].tolist())
