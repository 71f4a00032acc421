"""An evaluation as tables of text, for the terminal and the HTML report."""

from collections.abc import Iterator
from typing import NamedTuple

from partseek.evaluation.classification import Classification
from partseek.evaluation.run import Evaluation

_METRIC_TITLES = {"nn": "nn", "hit10": "hit@10", "ft": "first tier", "st": "second tier", "map": "mAP", "ndcg": "nDCG"}
_RCA_CUTOFFS = {"Accuracy": 1, "RCA(5)": 5, "RCA(10)": 10}  # by heading


class Table(NamedTuple):
    """A table whose first column names the rows."""

    title: str
    headings: list[str]
    rows: list[list[str]]


def build_evaluation_tables(evaluation: Evaluation) -> Iterator[Table]:
    """Yield the retrieval table, then those of the classification results that `evaluation` has."""
    yield _build_retrieval_table(evaluation)
    if classification := evaluation.classification:
        yield _build_classification_table(classification)
        if classification.sketches:
            yield _build_sketch_table(classification.sketches)


def _build_retrieval_table(evaluation: Evaluation) -> Table:
    rows = [
        [title, *(str(retrieval.measures[name]) for retrieval in evaluation.retrieval.values())]
        for name, title in _METRIC_TITLES.items()
    ]
    title = f"Retrieval over {evaluation.queries:,} queries, with 95% intervals"
    return Table(title, ["Measure", *evaluation.retrieval], rows)


def _build_classification_table(classification: Classification) -> Table:
    # A curve has at most one element per class.
    rows = [
        [name, *(f"{curve[min(cutoff, len(curve)) - 1]:.3f}" for cutoff in _RCA_CUTOFFS.values())]
        for name, curve in classification.within.items()
    ]
    title = f"Classification of {classification.parts:,} parts in {classification.classes:,} classes, on half splits"
    return Table(title, ["Classifier or rule", *_RCA_CUTOFFS], rows)


def _build_sketch_table(statistics_by_name: dict[str, dict[str, float]]) -> Table:
    rows = [
        [name, *(f"{value:.3f}" for value in statistics.values())] for name, statistics in statistics_by_name.items()
    ]
    statistic_names = next(iter(statistics_by_name.values()))
    return Table("Rank of the true class for three simulated sketches", ["Classifiers", *statistic_names], rows)
