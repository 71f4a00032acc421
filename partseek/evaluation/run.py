"""The Python API for evaluation: retrieval for each method and, given class labels, classification."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from partseek.api.local_backend import LocalBackend
from partseek.api.query_files import Query, read_queries
from partseek.api.searching import Index
from partseek.evaluation.classification import Classification, evaluate_ensemble
from partseek.evaluation.retrieval import Retrieval, build_class_queries, evaluate_method
from partseek.evaluation.simulated_sketches import simulate_sketch_sets
from partseek_core.learning.kernels import ENSEMBLE_COLUMNS
from partseek_core.learning.sampling import sample_balanced
from partseek_core.storage.catalogue import select_files
from partseek_core.storage.columns import stack_rows
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Url
from partseek_core.utils.tables import drop_duplicates
from partseek_indexer.catalogue.labels import join_labels, read_labels
from partseek_indexer.progress import Progress
from partseek_query.ranking.registry import get_method
from partseek_query.search.view import create_local_view
from partseek_query.snapshot import Snapshot

_CATALOGUE_COLUMNS = ("path", "body", "part", "shard", "row", "label", "geometry_error")


class Evaluation(NamedTuple):
    """The result of `evaluate`."""

    searched: Index
    queries: int  # the number of queries
    retrieval: dict[str, Retrieval]  # by method
    classification: Classification | None  # None without labels, or with too few
    notes: list[str]


def evaluate(
    store: Url,
    *,
    queries: Url | None = None,
    labels: Url | None = None,
    encoding: str | None = None,
    methods: Sequence[str] = ("default",),
    top: int = 1000,
    sketches: int = 5,
    progress: Progress = lambda *_: None,
) -> Evaluation:
    """Measure the accuracy of the live snapshot of `store`.

    Args:
        store: A directory or an `s3://` prefix.
        queries: A JSON Lines file of queries with their relevant files. Without it, each labelled part is a query.
        labels: A table with the true class of each file, to use instead of the store's labels.
        encoding: The text encoding of `labels`, by default UTF-8.
        methods: The names of the ranking methods to compare.
        top: The number of results to score per query.
        sketches: With labels, the number of three-view sketch sets to simulate per part. This reads the vault.
        progress: Called with a stage name, the number of completed items and the total.
    """
    if queries and labels:
        raise InputError("--queries and --labels cannot be used together; give one of them")
    for method in methods:
        get_method(method)  # rejects an unknown name before any slow step
    repository = SnapshotRepository(store)
    snapshot = Snapshot(repository, repository.load_manifest())
    view = create_local_view(snapshot)
    occurrences = pa.Table.from_batches(view.catalogue.iter_batches(_CATALOGUE_COLUMNS))

    if queries:
        query_list = read_queries(Path(queries))
        notes = _describe_missing_paths(query_list, set(occurrences["path"].to_pylist()))
        classification = None
    else:
        files, notes = _select_labelled_files(occurrences, snapshot.manifest.vaults, labels, encoding)
        query_list = build_class_queries(*(files[name].to_pylist() for name in ("path", "part", "label")))
        parts = drop_duplicates(files, "part")
        classification, classification_notes = _evaluate_classification(snapshot, parts, sketches, progress)
        notes += classification_notes

    index = Index(LocalBackend(view))
    retrieval = {method: evaluate_method(index, query_list, method, top, progress) for method in methods}
    return Evaluation(index, len(query_list), retrieval, classification, notes)


def _describe_missing_paths(queries: list[Query], indexed_paths: set[str]) -> list[str]:
    missing = {path for query in queries for path in query.relevant} - indexed_paths
    if not missing:
        return []
    return [f"{len(missing):,} relevant files are not in the store and count as missed, such as {min(missing)}."]


def _select_labelled_files(
    occurrences: pa.Table, vault_urls: dict[str, str], labels_url: Url | None, encoding: str | None
) -> tuple[pa.Table, list[str]]:
    """Return the files that have geometry and a label, from `labels_url` or else from the store, and notes."""
    files = select_files(occurrences).drop_columns("body")
    notes: list[str] = []
    if labels_url:
        url = str(labels_url)
        labels, notes = join_labels(files["path"], read_labels(url, encoding=encoding), url, vault_urls)
        files = files.drop_columns("label").append_column("label", labels)
    labelled = files.filter(files["label"].is_valid())
    files = labelled.filter(labelled["geometry_error"].is_null())
    if omitted_count := len(labelled) - len(files):
        notes.append(f"Labelled files without geometry are not evaluated: {omitted_count:,}.")
    if len(files) == 0:
        raise InputError("no indexed file has a class label and geometry; give --queries or --labels")
    return files, notes


def _evaluate_classification(
    snapshot: Snapshot, parts: pa.Table, sketch_set_count: int, progress: Progress
) -> tuple[Classification | None, list[str]]:
    """Evaluate the ensemble on a balanced sample of the labelled `parts`. Return the result and notes."""
    parts = parts.take(sample_balanced(_encode_labels(parts)))
    labels = _encode_labels(parts)
    class_sizes = np.bincount(labels)
    if len(class_sizes) < 2 or class_sizes.max() < 2:
        return None, ["The class ensemble was not evaluated: it needs two classes, one of them with two parts."]
    rows = [
        {column: snapshot.shards[part["shard"]].columns[column][part["row"]] for column in ENSEMBLE_COLUMNS}
        for part in parts.to_pylist()
    ]
    sketch_sets, notes = simulate_sketch_sets(snapshot, parts["path"].to_pylist(), sketch_set_count, progress)
    delta = snapshot.manifest.hyperparameters.amce_delta
    return evaluate_ensemble(stack_rows(rows), labels, sketch_sets, delta, progress), notes


def _encode_labels(parts: pa.Table) -> np.ndarray:
    """Return consecutive class indices (parts,), in the order of the class names."""
    return np.unique_inverse(parts["label"].to_pylist()).inverse_indices
