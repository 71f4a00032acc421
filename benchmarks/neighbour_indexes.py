"""Approximate nearest-neighbour libraries behind one interface, for benchmarks.candidates."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import override

import faiss
import numpy as np
from annoy import AnnoyIndex
from usearch.index import Index

_TREE_COUNT = 8
_TRAINING_VECTORS_PER_LIST = 40


class NeighbourIndex(ABC):
    """An index of unit vectors (count, width), built and searched on one thread."""

    @abstractmethod
    def find_neighbours(self, queries: np.ndarray, count: int, effort: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the flat indices and cosines of up to `count` neighbours of each of `queries` (queries, width).

        About `effort` vectors are compared for each neighbour.
        """

    @abstractmethod
    def save(self, path: Path) -> None:
        """Write the index to `path`."""


class AnnoyTrees(NeighbourIndex):
    def __init__(self, vectors: np.ndarray) -> None:
        self._index = AnnoyIndex(vectors.shape[1], "angular")
        for number, vector in enumerate(vectors):
            self._index.add_item(number, vector.tolist())
        self._index.build(_TREE_COUNT, n_jobs=1)

    @override
    def find_neighbours(self, queries: np.ndarray, count: int, effort: int) -> tuple[np.ndarray, np.ndarray]:
        matches = [self._index.get_nns_by_vector(query, count, effort * count, True) for query in queries.tolist()]
        indices, distances = map(np.concatenate, zip(*matches, strict=True))
        return indices, 1 - distances**2 / 2

    @override
    def save(self, path: Path) -> None:
        self._index.save(str(path))


class FaissInvertedLists(NeighbourIndex):
    def __init__(self, encoding: str, vectors: np.ndarray) -> None:
        """`encoding` ends a string of `faiss.index_factory`, and may contain {half_width}."""
        faiss.omp_set_num_threads(1)
        list_count = int(len(vectors) ** 0.5)
        description = f"IVF{list_count},{encoding.format(half_width=vectors.shape[1] // 2)}"
        self._index = faiss.index_factory(vectors.shape[1], description, faiss.METRIC_INNER_PRODUCT)
        self._index.train(np.random.default_rng(0).choice(vectors, _TRAINING_VECTORS_PER_LIST * list_count))
        self._index.add(vectors)

    @override
    def find_neighbours(self, queries: np.ndarray, count: int, effort: int) -> tuple[np.ndarray, np.ndarray]:
        lists = faiss.extract_index_ivf(self._index)
        lists.nprobe = min(effort * count * lists.nlist // lists.ntotal + 1, lists.nlist)
        cosines, indices = self._index.search(queries, count)
        return indices[indices >= 0], cosines[indices >= 0]

    @override
    def save(self, path: Path) -> None:
        faiss.write_index(self._index, str(path))


class UsearchGraph(NeighbourIndex):
    def __init__(self, vectors: np.ndarray) -> None:
        self._index = Index(ndim=vectors.shape[1], metric="cos", dtype="i8", expansion_add=64)
        self._index.add(np.arange(len(vectors)), vectors, threads=1)

    @override
    def find_neighbours(self, queries: np.ndarray, count: int, effort: int) -> tuple[np.ndarray, np.ndarray]:
        self._index.expansion_search = count * effort // 4  # an expansion compares several vectors
        matches = [self._index.search(query, count, threads=1) for query in queries]
        indices = np.concatenate([match.keys for match in matches])
        return indices.astype(int), 1 - np.concatenate([match.distances for match in matches])

    @override
    def save(self, path: Path) -> None:
        self._index.save(path)


INDEX_BUILDERS: dict[str, Callable[[np.ndarray], NeighbourIndex]] = {
    "Annoy": AnnoyTrees,
    "faiss IVF-PQ": partial(FaissInvertedLists, "PQ{half_width}x4fs"),
    "faiss IVF-RaBitQ": partial(FaissInvertedLists, "RaBitQfs"),
    "usearch": UsearchGraph,
}
