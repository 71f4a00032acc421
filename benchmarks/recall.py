"""The fraction of an exact scan's top ten that a search returns, in a store from benchmarks.scale or .million."""

import argparse
import math
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import partseek
from benchmarks.inputs import simulate_sketch_files
from benchmarks.measurement import print_result
from partseek.api.query_files import read_queries
from partseek.api.searching import File

_CONDITIONS_BY_SELECTIVITY = {"all": [], "10%": ["tenth=0"], "0.1%": ["thousandth=0"]}
_MAX_QUERIES = 36


class RecallQuery(NamedTuple):
    files: list[File]
    relevant_paths: list[str]  # relative to a real vault, which is a top-level directory of the indexed one


def measure_recall(index: partseek.Index, query_set_name: str, queries: list[RecallQuery]) -> None:
    """Print recall@10 for each filter. Without a filter, also print hit@10 if the queries have relevant paths."""
    for selectivity, conditions in _CONDITIONS_BY_SELECTIVITY.items():
        rankings = [index.search(query.files, where=conditions) for query in queries]
        exact_rankings = [index.search(query.files, where=conditions, exact=True) for query in queries]
        metrics = {"recall_at_10": fmean(map(compute_recall, rankings, exact_rankings, strict=True))}
        if not conditions and queries[0].relevant_paths:
            metrics["hit10"] = fmean(map(has_relevant_result, rankings, queries, strict=True))
            metrics["exact_hit10"] = fmean(map(has_relevant_result, exact_rankings, queries, strict=True))
        print_result(queries=query_set_name, parts=index.info().parts, selectivity=selectivity, **metrics)


def compute_recall(results: list[partseek.Result], exact_results: list[partseek.Result]) -> float:
    """Return the fraction of `exact_results` that are in `results`."""
    common_parts = {result.part for result in results} & {result.part for result in exact_results}
    return len(common_parts) / len(exact_results)


def has_relevant_result(results: list[partseek.Result], query: RecallQuery) -> bool:
    """Return whether any result, or any of its copies, is relevant to `query`."""
    paths = (path for result in results for path in (result.path, *result.copies))
    return any(path.partition("/")[2] in query.relevant_paths for path in paths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("query_files", type=Path, nargs="*")
    options = parser.parse_args()

    index = partseek.open(options.store)
    measure_recall(index, "simulated", [RecallQuery([sketch], []) for sketch in simulate_sketch_files(1)])
    for path in options.query_files:
        queries = read_queries(path)
        stride = math.ceil(len(queries) / _MAX_QUERIES)
        measure_recall(
            index, path.stem, [RecallQuery(list(query.files), query.relevant) for query in queries[::stride]]
        )


if __name__ == "__main__":
    main()
