"""The identity of catalogue rows, and the preference among the files of a part."""

import numpy as np
import pyarrow as pa
import pytest

from partseek_core.identity import NO_VALUE, ReleaseState, parse_release_state, read_identities, sort_by_preference


def create_rows(paths, bodies=None, **fields):
    columns = {"path": paths, "body": bodies or [None] * len(paths)}
    columns |= {f"field.{name}": values for name, values in fields.items()}
    return pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})


def sort_paths(paths, **fields):
    rows = create_rows(paths, **fields)
    return [paths[index] for index in sort_by_preference(rows, read_identities(rows))]


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["Released", "APPROVED", "In production", "Active", "Freigegeben", "30_Released"], ReleaseState.RELEASED),
        (["In work", "Unreleased", "Not released", "Pre-production", "Release pending", ""], ReleaseState.UNRELEASED),
        (["Obsolete", "Superseded", "Inactive", "Released - do not use"], ReleaseState.OBSOLETE),
    ],
)
def test_status_is_parsed(statuses, expected):
    assert {status: parse_release_state(status) for status in statuses} == dict.fromkeys(statuses, expected)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("AB 1", " ab  1", False), ("AB 1", None, False), ("AB 1", "n/a", False), ("00123", "123", True)],
)
@pytest.mark.parametrize("field", ["part_number", "material"])
def test_only_two_different_values_conflict(field, first, second, expected):
    identities = read_identities(create_rows(["a.stl", "b.stl"], **{field: [first, second]}))

    assert identities.has_conflict(np.array([0]), np.array([1])).tolist() == [expected]


def test_body_does_not_have_the_part_number_of_its_assembly():
    rows = create_rows(["a.step", "a.step"], [None, "pin"], part_number=["7", "7"])

    assert (read_identities(rows).part_numbers == NO_VALUE).tolist() == [False, True]


def test_released_file_precedes_a_later_revision_in_work():
    paths = ["a.stl", "b.stl", "c.stl", "d.stl"]

    order = sort_paths(paths, revision=["2", "9", "10", "11"], status=["Obsolete", "Released", "Released", "In work"])

    assert order == ["c.stl", "b.stl", "d.stl", "a.stl"]


def test_native_file_precedes_exact_model_and_mesh():
    assert sort_paths(["a.1.stl", "b.STP", "c.v2.prt.3"]) == ["c.v2.prt.3", "b.STP", "a.1.stl"]


def test_export_without_metadata_follows_an_obsolete_file():
    assert sort_paths(["a.step", "b.stl"], status=[None, "Obsolete"]) == ["b.stl", "a.step"]
