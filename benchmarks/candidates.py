"""The shortlists beside Annoy, faiss and usearch, at equal recall, on a sample of a store's parts.

Each index selects rows, which the default method scores exactly. Its effort grows until it finds 99% of the ten best
rows of an exact scan, or takes longer than that scan. Times are CPU times on one thread, and include the scoring.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import numpy as np

from benchmarks.inputs import simulate_sketch_files
from benchmarks.measurement import print_result
from benchmarks.neighbour_indexes import INDEX_BUILDERS, NeighbourIndex
from partseek.api.query_files import read_queries
from partseek_core.learning.prototypes import fit_prototypes
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_query.inputs.decoding import read_query
from partseek_query.options import QueryFile
from partseek_query.ranking.drawing_matching import combine_similarities
from partseek_query.ranking.fusion import FusedMatching
from partseek_query.ranking.method import EncodedQuery, QueryContext
from partseek_query.ranking.shortlist import ShortlistParameters, ShortlistSize, shortlist_by_model, take_best_rows
from partseek_query.ranking.view_matching import ViewMatching, ViewMatchingParameters
from partseek_query.search.view import create_local_view
from partseek_query.snapshot import Snapshot

type Arrays = dict[str, np.ndarray]  # of an encoded query
type RowSelector = Callable[[Arrays, int], np.ndarray]  # also receives the number of rows to return

_TOP_COUNT = 10
_TARGET_RECALL = 0.99
_QUERIES_PER_SET = 12
_EFFORTS = (4, 32)
_NEIGHBOURS_PER_ROW = 4  # requested for each row that is scored
_TEMPERATURE = ViewMatchingParameters().temperature
_CHUNK_ROWS = 1024
_OTHER_VECTOR_WEIGHT = np.float32(0.5)


class SampleShard:
    """One shard in memory, with the attributes of `ShardReader` and `Snapshot` that ranking reads."""

    def __init__(self, columns: Arrays) -> None:
        self.columns = columns
        self.row_count = len(next(iter(columns.values())))
        self.candidate_index: Arrays = {}
        self.snapshot: Any = SimpleNamespace(shards=[self], manifest=SimpleNamespace(parts=self.row_count))

    def find_best_rows(self, arrays: Arrays, rows: np.ndarray) -> np.ndarray:
        """Return the best `_TOP_COUNT` of `rows` by the exact score."""
        chunks = np.array_split(rows, len(rows) // _CHUNK_ROWS + 1)
        scores = [FusedMatching().score(self.snapshot, EncodedQuery(arrays), 0, chunk).scores for chunk in chunks]
        return take_best_rows(rows, np.concatenate(scores), min(_TOP_COUNT, len(rows)))

    def select_by_shortlist(self, arrays: Arrays, count: int) -> np.ndarray:
        """Return the default method's shortlist of `count` rows."""
        shortlist = ShortlistParameters(min_rows_per_shard=count, min_total_rows=0, growth=0)
        method = FusedMatching(ViewMatchingParameters(shortlist=shortlist))
        return method.select_candidates(self.snapshot, EncodedQuery(arrays), 0, np.ones(self.row_count, bool), 0)

    def select_by_index(self, index: NeighbourIndex, effort: int, arrays: Arrays, count: int) -> np.ndarray:
        """Return up to `count` rows from an `index` of the vectors that `compute_indexed_vectors` gives."""
        find_neighbours = partial(index.find_neighbours, count=_NEIGHBOURS_PER_ROW * count, effort=effort)
        if "appearance" in arrays:
            return index.find_neighbours(normalise_vectors(arrays["appearance"][None]), count, effort)[0]
        if "model" in arrays:
            rows = np.sort(find_neighbours(pool_views(arrays["model"].swapaxes(0, 1)))[0])
            size = ShortlistSize(refined_count=2 * self.row_count, scored_count=count)
            shard = self.snapshot.shards[0]
            return shortlist_by_model(shard, arrays["model"][:, 0], rows, size, lambda _, x: x, use_annoy=False)
        soft_maxima = []
        for image in arrays["drawing" if "drawing" in arrays else "sketches"]:
            views, cosines = find_neighbours(normalise_vectors(image))
            sums = np.bincount(views // VIEW_COUNT, np.exp(cosines / _TEMPERATURE), self.row_count)
            soft_maxima.append(_TEMPERATURE * np.log(sums + np.exp(cosines.min() / _TEMPERATURE)))
        if "drawing" in arrays:
            scores = combine_similarities(np.array(soft_maxima), arrays["weights"], arrays["view_ids"])
        else:
            scores = np.mean(soft_maxima, axis=0)
        return take_best_rows(np.arange(self.row_count), scores, count)

    def compute_indexed_vectors(self, vector_kind: str) -> np.ndarray:
        """Return the unit vectors of "views", "means" or "appearance"."""
        if vector_kind == "appearance":
            return normalise_vectors(self.columns["appearance"])
        codes = self.columns["codes"]
        return pool_views(codes) if vector_kind == "means" else normalise_vectors(codes.reshape(-1, codes.shape[-1]))


class QuerySet:
    """Queries of one kind, with their exact results in `shard`."""

    def __init__(self, name: str, queries: list[Arrays], shard: SampleShard) -> None:
        self._name, self._queries, self._shard = name, queries, shard
        self.vector_kind = "means" if "model" in queries[0] else "views" if "codes" in shard.columns else "appearance"
        shard.find_best_rows(queries[0], shard.select_by_shortlist(queries[0], _TOP_COUNT))  # loads the kernels
        self._expected_rows, self._exact_ms = self._search(lambda *_: np.arange(shard.row_count), 0)

    def measure_selectors(self, index_name: str, selectors: list[RowSelector]) -> None:
        """Print the fastest setting of `selectors` that reaches the target recall, or else the most accurate one."""
        trials = [trial for select_rows in selectors for trial in self._iter_trials(select_rows)]
        recall, cpu_ms, count = max(trials, key=lambda trial: (min(trial[0], _TARGET_RECALL), -trial[1]))
        print_result(
            queries=self._name,
            index=index_name,
            parts=self._shard.row_count,
            scored_rows=count,
            recall_at_10=recall,
            cpu_ms=cpu_ms,
            speedup_over_exact=self._exact_ms / cpu_ms,
        )

    def _iter_trials(self, select_rows: RowSelector) -> Iterator[tuple[float, float, int]]:
        count = 2 * _TOP_COUNT
        while count <= self._shard.row_count:
            results, cpu_ms = self._search(select_rows, count)
            recall = fmean(map(np.mean, map(np.isin, self._expected_rows, results, strict=True)))
            yield recall, cpu_ms, count
            if recall >= _TARGET_RECALL or cpu_ms > self._exact_ms:
                return
            count *= 2

    def _search(self, select_rows: RowSelector, count: int) -> tuple[list[np.ndarray], float]:
        start_time = time.process_time()
        results = [self._shard.find_best_rows(arrays, select_rows(arrays, count)) for arrays in self._queries]
        return results, 1e3 * (time.process_time() - start_time) / len(results)


def pool_views(codes: np.ndarray) -> np.ndarray:
    """Return the mean direction (parts, width) of int8 `codes` (parts, views, width)."""
    return normalise_vectors(normalise_vectors(codes).sum(axis=1))


def open_snapshot(url: str) -> Snapshot:
    """Open the newest snapshot of the store at `url`."""
    store = SnapshotRepository(url)
    return Snapshot(store, store.load_manifest())


def sample_columns(snapshot: Snapshot, names: list[str], part_count: int) -> Arrays:
    """Return the columns `names` of up to `part_count` random rows of the largest shard."""
    shard = max(snapshot.shards, key=lambda shard: shard.row_count)
    rows = np.random.default_rng(0).permutation(shard.row_count)[:part_count]
    return {name: shard.columns[name][rows] for name in names}


def encode_queries(snapshot: Snapshot, queries: list[list[QueryFile]]) -> list[Arrays]:
    """Encode about `_QUERIES_PER_SET` of `queries`, without mirror images."""
    context = QueryContext(snapshot, create_local_view(snapshot).catalogue, includes_mirror_images=False)
    selected = queries[:: max(len(queries) // _QUERIES_PER_SET, 1)]
    return [ViewMatching().encode_query(read_query(snapshot, files), context).arrays for files in selected]


def compare_indexes(shard: SampleShard, queries_by_name: dict[str, list[Arrays]], index_names: list[str]) -> None:
    """Print the cost of building each index, and its result for each set of queries."""
    query_sets = [QuerySet(name, queries, shard) for name, queries in queries_by_name.items()]
    for query_set in query_sets:
        query_set.measure_selectors("default", [shard.select_by_shortlist])
    for vector_kind in sorted({query_set.vector_kind for query_set in query_sets}):
        vectors = shard.compute_indexed_vectors(vector_kind)
        for name in index_names:
            start_time = time.process_time()
            index = INDEX_BUILDERS[name](vectors)
            seconds = time.process_time() - start_time
            with TemporaryDirectory() as directory:
                index.save(path := Path(directory, "index"))
                print_build_cost(f"{name} of {vector_kind}", seconds, path.stat().st_size, shard.row_count)
                selectors: list[RowSelector] = [partial(shard.select_by_index, index, effort) for effort in _EFFORTS]
                for query_set in query_sets:
                    if query_set.vector_kind == vector_kind:
                        query_set.measure_selectors(name, selectors)


def print_build_cost(index_name: str, seconds: float, byte_count: int, part_count: int) -> None:
    """Print the CPU time and the size of an index, for one part."""
    print_result(
        index=index_name, build_ms_per_part=1e3 * seconds / part_count, kb_per_part=byte_count / 1e3 / part_count
    )


def compare_line_indexes(snapshot: Snapshot, query_paths: list[Path], part_count: int, index_names: list[str]) -> None:
    """Compare the indexes for simulated sketches, for models outside the sample, and for each of `query_paths`."""
    columns = sample_columns(snapshot, ["codes", "synthetic", "upright"], _QUERIES_PER_SET + part_count)
    shard = SampleShard({name: column[_QUERIES_PER_SET:] for name, column in columns.items()})
    start_time = time.process_time()
    shard.candidate_index = fit_prototypes(lambda: [shard.columns["codes"]], shard.row_count)
    byte_count = sum(array.nbytes for array in shard.candidate_index.values())
    print_build_cost("prototypes", time.process_time() - start_time, byte_count, shard.row_count)

    queries_by_name = {
        "simulated sketches": encode_queries(snapshot, [[QueryFile(*file)] for file in simulate_sketch_files(1)]),
        "models": [{"model": codes[:, None]} for codes in columns["codes"][:_QUERIES_PER_SET]],
    }
    for path in query_paths:
        queries = [[QueryFile(file.name, file.read_bytes()) for file in query.files] for query in read_queries(path)]
        queries_by_name[path.stem] = encode_queries(snapshot, queries)
    compare_indexes(shard, queries_by_name, index_names)


def compare_appearance_indexes(snapshot: Snapshot, part_count: int, index_names: list[str]) -> None:
    """Compare the indexes on `part_count` blends of the snapshot's appearance vectors; some others are the queries."""
    queries, vectors = np.split(sample_columns(snapshot, ["appearance"], part_count)["appearance"], [_QUERIES_PER_SET])
    first, second = np.random.default_rng(0).choice(vectors, (2, part_count))
    shard = SampleShard({"appearance": quantise_vectors(first + _OTHER_VECTOR_WEIGHT * second)})
    compare_indexes(shard, {"appearance": [{"appearance": query} for query in queries]}, index_names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("query_files", type=Path, nargs="*", help="each with sketches, drawings or models alone")
    parser.add_argument("--parts", type=int, default=5000, help="the size of the sample")
    parser.add_argument("--indexes", nargs="+", choices=INDEX_BUILDERS, default=list(INDEX_BUILDERS))
    parser.add_argument("--deep-store", help="a store with appearance vectors, to compare their indexes too")
    options = parser.parse_args()

    compare_line_indexes(open_snapshot(options.store), options.query_files, options.parts, options.indexes)
    if options.deep_store:
        compare_appearance_indexes(open_snapshot(options.deep_store), options.parts, options.indexes)


if __name__ == "__main__":
    main()
