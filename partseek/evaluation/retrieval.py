"""Evaluating a ranking method on queries whose relevant files are known."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from partseek.api.query_files import Query
from partseek.api.searching import Index
from partseek.evaluation.metrics import (
    Estimate,
    compute_metrics,
    estimate_mean,
    find_relevant_ranks,
    interpolate_precisions,
)
from partseek_core.utils.errors import InputError
from partseek_indexer.progress import Progress
from partseek_query.schemas import Result

_WORST_QUERY_COUNT = 12
_RETAINED_RESULT_COUNT = 8
_MAX_CLASS_QUERIES = 1000


class QueryOutcome(NamedTuple):
    """One query with its score and its first results."""

    query: Query
    average_precision: float
    results: list[Result]


class Retrieval(NamedTuple):
    """The accuracy of one ranking method."""

    measures: dict[str, Estimate]  # with the keys of `compute_metrics`
    precisions: np.ndarray  # the mean interpolated precision at each of `RECALL_LEVELS`
    worst: list[QueryOutcome]  # the queries with the lowest average precision


def evaluate_method(index: Index, queries: Sequence[Query], method: str, top: int, progress: Progress) -> Retrieval:
    """Search `index` for each of `queries` with the ranking `method`, and score the first `top` results."""
    values_by_metric = defaultdict(list)
    precision_curves = []
    outcomes = []
    for completed_count, query in enumerate(queries):
        progress(method, completed_count, len(queries))
        relevant_paths = set(query.relevant)
        ignored_paths = set(query.ignore)
        if not relevant_paths:
            raise InputError(f'query {query.id} has no relevant files; list their paths under "relevant"')
        results = index.search(
            *query.files,
            like=query.like,
            unlike=query.unlike,
            text=query.text,
            method=method,
            top=top,
            **query.content_options,
        )
        ranks = find_relevant_ranks(results, relevant_paths, ignored_paths)
        metrics = compute_metrics(ranks, len(relevant_paths))
        for name, value in metrics.items():
            values_by_metric[name].append(value)
        precision_curves.append(interpolate_precisions(ranks, len(relevant_paths)))
        scored_results = [result for result in results if result.path not in ignored_paths]
        outcomes.append(QueryOutcome(query, metrics["map"], scored_results[:_RETAINED_RESULT_COUNT]))
    return Retrieval(
        measures={name: estimate_mean(values) for name, values in values_by_metric.items()},
        precisions=np.mean(precision_curves, axis=0),
        worst=sorted(outcomes, key=lambda outcome: outcome.average_precision)[:_WORST_QUERY_COUNT],
    )


def build_class_queries(paths: list[str], part_ids: list[str], labels: list[str]) -> list[Query]:
    """Return a query by example for each labelled part, or for a seeded sample of 1,000 of them.

    The arguments have one element per file. A query's copies are ignored, and the rest of its class is relevant.
    """
    indices_by_label = defaultdict(list)
    for file_index, label in enumerate(labels):
        indices_by_label[label].append(file_index)
    _, first_file_indices = np.unique(part_ids, return_index=True)
    sampled_indices = np.random.default_rng(0).permutation(first_file_indices)[:_MAX_CLASS_QUERIES]

    queries = []
    for file_index in np.sort(sampled_indices):
        path = paths[file_index]
        class_indices = indices_by_label[labels[file_index]]
        copies = [paths[index] for index in class_indices if part_ids[index] == part_ids[file_index]]
        relevant = [paths[index] for index in class_indices if part_ids[index] != part_ids[file_index]]
        if relevant:
            queries.append(Query(id=path, like=[path], relevant=relevant, ignore=copies))
    if not queries:
        raise InputError("no class has two different parts, so no query has a relevant result; label more parts")
    return queries
