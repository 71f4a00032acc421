"""A shard's Annoy index, for approximate nearest-neighbour search with a mesh query.

Each part is indexed by the mean direction of its view embeddings.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from annoy import AnnoyIndex

from partseek_core.utils.vectors import normalise_vectors

ANNOY_FILENAME = "parts.annoy"
_EMBEDDING_WIDTH = 160
_TREE_COUNT = 8
_INSPECTED_NODES_PER_RESULT = 3


def build_annoy_index(embeddings: Iterable[np.ndarray], path: Path) -> None:
    """Write an index to `path`. `embeddings` yields one (views, width) array per part, in row order."""
    index = AnnoyIndex(_EMBEDDING_WIDTH, "angular")
    index.set_seed(1)  # with `n_jobs=1`, makes the file reproducible
    index.on_disk_build(str(path))
    for row, view_embeddings in enumerate(embeddings):
        index.add_item(row, _pool_views(view_embeddings))
    index.build(_TREE_COUNT, n_jobs=1)
    index.unload()


class NeighbourIndex:
    """The memory-mapped index that `build_annoy_index` wrote to `path`."""

    def __init__(self, path: Path) -> None:
        self._index = AnnoyIndex(_EMBEDDING_WIDTH, "angular")
        self._index.load(str(path))

    def find_nearest_rows(self, view_embeddings: np.ndarray, count: int) -> np.ndarray:
        """Return up to `count` shard rows near the (views, width) `view_embeddings`, nearest first."""
        node_limit = _INSPECTED_NODES_PER_RESULT * count
        return np.array(self._index.get_nns_by_vector(_pool_views(view_embeddings), count, search_k=node_limit), int)


def _pool_views(view_embeddings: np.ndarray) -> list[float]:
    """Sum the unit embeddings. The angular metric ignores length, so the sum is equivalent to the mean."""
    return normalise_vectors(view_embeddings).sum(axis=0).tolist()
