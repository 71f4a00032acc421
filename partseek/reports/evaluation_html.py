"""An evaluation as a self-contained HTML page, with tables, curves and the worst queries."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Literal, NamedTuple

import numpy as np

from partseek.api.searching import Index
from partseek.evaluation.classification import CLASSIFIER_NAMES
from partseek.evaluation.metrics import RECALL_LEVELS
from partseek.evaluation.retrieval import QueryOutcome
from partseek.evaluation.run import Evaluation
from partseek.reports.evaluation_tables import build_evaluation_tables
from partseek.reports.results_image import render_query_strip
from partseek.reports.templating import render_template
from partseek_core.learning.ensemble import DEFAULT_RULE


class _Plot(NamedTuple):
    title: str
    x_label: str
    x_ticks: np.ndarray  # the first and last are the limits of the axis
    x_values: np.ndarray
    curves: dict[str, np.ndarray]  # by name, a value from 0 to 1 for each of `x_values`


class _Figure(NamedTuple):
    image: bytes  # WebP
    path: str
    role: Literal["query", "relevant", "irrelevant"]


def render_evaluation_html(evaluation: Evaluation) -> str:
    """Return the page. It reads the query files of the worst queries again, to draw them."""
    return render_template(
        "evaluation.html",
        evaluation=evaluation,
        snapshot_number=evaluation.searched.info().snapshot,
        tables=build_evaluation_tables(evaluation),
        plots=_iter_plots(evaluation),
        iter_figures=partial(_iter_figures, evaluation.searched),
    )


def _iter_plots(evaluation: Evaluation) -> Iterator[_Plot]:
    precision_curves = {method: retrieval.precisions for method, retrieval in evaluation.retrieval.items()}
    yield _Plot("Precision against recall", "recall", np.linspace(0, 1, 6), RECALL_LEVELS, precision_curves)
    if classification := evaluation.classification:
        rca_curves = {name: classification.within[name] for name in (*CLASSIFIER_NAMES, "average", DEFAULT_RULE)}
        cutoffs = np.arange(1, len(rca_curves[DEFAULT_RULE]) + 1)
        yield _Plot("RCA(K): the true class is in the top K", "K", cutoffs, cutoffs, rca_curves)


def _iter_figures(index: Index, outcome: QueryOutcome) -> Iterator[_Figure]:
    """Yield the inputs of a query, then its first results."""
    query = outcome.query
    for path in query.like:
        yield _Figure(index.thumbnail(path), path, "query")
    for file in query.files:
        image = BytesIO()
        render_query_strip(file).save(image, "WEBP")
        yield _Figure(image.getvalue(), file.name, "query")
    for result in outcome.results:
        is_relevant = not {result.path, *result.copies}.isdisjoint(query.relevant)
        yield _Figure(index.thumbnail(result.part), result.path, "relevant" if is_relevant else "irrelevant")
