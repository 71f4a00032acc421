"""`partseek evaluate`, with a query file and with class labels."""

import json
from pathlib import Path

import pytest

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek.reports.evaluation_html import render_evaluation_html
from tests.support.cli import invoke_cli
from tests.support.helpers import FAMILIES, create_sketch_file


@pytest.fixture(scope="module")
def query_directory(tmp_path_factory):
    """Contains queries.jsonl, with a sketch of each family. The query IDs contain HTML markup."""
    directory = tmp_path_factory.mktemp("queries")
    queries = []
    for family in FAMILIES:
        filename, content = create_sketch_file(family)
        (directory / filename).write_bytes(content)
        relevant_paths = [f"{family}/{family}-{number:03}.stl" for number in range(8)]
        queries.append({"id": f"<b>{family}", "files": [filename], "relevant": relevant_paths})
    (directory / "queries.jsonl").write_text("\n".join(map(json.dumps, queries)))
    return directory


@pytest.fixture(scope="module")
def metrics_by_method(store, query_directory):
    (response,) = invoke_cli(
        *("evaluate", "--store", store, "--queries", query_directory / "queries.jsonl"),
        *("--method", "default", "--method", "bof", "--report", query_directory / "report.html", "--json"),
    ).parse_json_lines()
    return response["methods"]


@pytest.fixture(scope="module")
def query_report(metrics_by_method, query_directory):
    return (query_directory / "report.html").read_text("utf-8")


@pytest.fixture(scope="module")
def label_evaluation(store):
    return partseek.evaluate(store, sketches=2)


def test_default_method_ranks_a_relevant_part_first_for_every_query(metrics_by_method):
    assert metrics_by_method["default"]["nn"] == {"mean": 1, "low": 1, "high": 1}


def test_each_method_is_scored_separately(metrics_by_method):
    assert metrics_by_method["bof"]["map"]["mean"] < metrics_by_method["default"]["map"]["mean"]


def test_report_has_a_curve_and_the_worst_queries_of_each_method(query_report):
    assert (query_report.count("<polyline"), query_report.count('class="query"')) == (2, 12)


def test_report_escapes_query_ids(query_report):
    assert "&lt;b&gt;gear" in query_report


def test_each_labelled_part_is_a_query(label_evaluation):
    assert (label_evaluation.queries, label_evaluation.retrieval["default"].measures["hit10"].mean) == (36, 1)


def test_accuracy_is_reported_for_each_classifier_and_rule(label_evaluation):
    classifiers = ["harmonics", "fourier", "zernike", "codes"]
    rules = ["vote", "product", "average", "mse", "mce", "amce"]

    assert list(label_evaluation.classification.accuracy) == classifiers + rules


def test_ensemble_classifies_held_out_parts(label_evaluation):
    assert label_evaluation.classification.accuracy["amce"] > 0.9
    assert label_evaluation.classification.within["amce"][-1] == 1


def test_ensemble_classifies_simulated_sketches(label_evaluation):
    statistics = label_evaluation.classification.sketches["ensemble, with view permutation"]

    assert 1 <= statistics["ABR"] <= statistics["AR"] <= statistics["AWR"]
    assert statistics["top 3"] >= 0.9


def test_label_report_has_the_classification_tables_and_curves(label_evaluation):
    page = render_evaluation_html(label_evaluation)

    assert (page.count("<table"), page.count("<svg"), page.count("<polyline")) == (3, 2, 7)


def test_labels_file_is_joined_by_the_url_of_the_vault(tmp_path):
    """The table also lists a backup of the vault, with a single class. Only the vault's URL distinguishes the two."""
    rows = ["path,class"]
    for family in ("gear", "nut"):
        for seed in range(2):
            path = write_part(generate_part(family, seed), tmp_path / f"cad/{family}/{seed}.stl")
            rows += [f"{path},{family}", f"/backup/cad/{family}/{seed}.stl,obsolete"]
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    partseek.index(tmp_path / "cad", tmp_path / "store")

    evaluation = partseek.evaluate(tmp_path / "store", labels=tmp_path / "labels.csv", sketches=0)

    assert (evaluation.queries, evaluation.classification.classes) == (4, 2)


def test_encoding_option_applies_to_the_labels_file(store):
    rows = [f"gear/gear-{number:03}.stl,Zahnräder" for number in range(1, 4)]
    Path("labels.csv").write_text("\n".join(["path,class", *rows]), "cp1252")

    result = invoke_cli("evaluate", "--store", store, "--labels", "labels.csv", "--encoding", "cp1252")

    assert "Retrieval over 3 queries" in result.stdout
