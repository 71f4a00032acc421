"""The contract of a `Catalogue`: lookups, and the absence of hidden occurrences from every method."""

import unicodedata

import numpy as np
import pyarrow as pa
import pytest

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek_core.utils.errors import NotFoundError
from partseek_query.catalogue.partition.scoped import ScopedPartition
from tests.support.views import open_view

HIDDEN_NUT = "nut/nut-003.stl"
HIDDEN_COPY = "gear/spare.stl"
STORED_PATHS = [unicodedata.normalize("NFD", "a/Träger.stl"), unicodedata.normalize("NFC", "a/Gehäuse.stl")]


@pytest.fixture(scope="module")
def full_catalogue(store):
    return open_view(store).catalogue


@pytest.fixture(scope="module")
def catalogue(store):
    return open_view(store, HIDDEN_NUT, HIDDEN_COPY).catalogue


@pytest.fixture(scope="module")
def unicode_index(tmp_path_factory):
    directory = tmp_path_factory.mktemp("unicode")
    for seed, path in enumerate(STORED_PATHS):
        write_part(generate_part("nut", seed), directory / "vault" / path)
    partseek.index(directory / "vault", directory / "store")
    return partseek.open(directory / "store")


@pytest.mark.parametrize("stored_path", STORED_PATHS, ids=["stored_nfd", "stored_nfc"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("separator", ["/", "\\"])
def test_path_lookup_accepts_either_normal_form_and_separator(unicode_index, stored_path, form, separator):
    name = unicodedata.normalize(form, stored_path).replace("/", separator)

    assert unicode_index.part(name).path == stored_path


def test_part_id_finds_the_first_occurrence(full_catalogue):
    part_id = full_catalogue.find_occurrence(HIDDEN_COPY).part_id

    assert full_catalogue.find_part(part_id).path == "gear/gear-000.stl"


def test_hidden_file_is_not_found_by_path_or_id(full_catalogue, catalogue):
    for name in (HIDDEN_NUT, HIDDEN_COPY, full_catalogue.find_occurrence(HIDDEN_NUT).part_id):
        with pytest.raises(NotFoundError):
            catalogue.find_occurrence(name)


def test_hidden_row_is_not_selected_and_has_no_class(full_catalogue, catalogue):
    address = full_catalogue.find_occurrence(HIDDEN_NUT).address
    selection = catalogue.select_rows()

    (row_masks,) = catalogue.partitions.call(ScopedPartition.select_rows, selection)

    assert not row_masks[address.shard][address.row]
    assert catalogue.find_class_examples(*np.array([address]).T) == {}


def test_occurrence_list_omits_hidden_files(full_catalogue, catalogue):
    occurrences = [full_catalogue.find_occurrence(path) for path in (HIDDEN_NUT, "gear/gear-000.stl")]
    shards, rows = np.array([occurrence.address for occurrence in occurrences]).T

    assert full_catalogue.list_occurrences(shards, rows).part_indices.tolist() == [0, 1, 1]
    assert catalogue.list_occurrences(shards, rows).keys.tolist() == [occurrences[1].key]


def test_key_of_hidden_occurrence_is_rejected(full_catalogue, catalogue):
    key = full_catalogue.find_occurrence(HIDDEN_NUT).key

    with pytest.raises(NotFoundError):
        catalogue.get_parts([[key]])
    with pytest.raises(NotFoundError):
        catalogue.get_variants([key])


def test_batches_omit_hidden_files(catalogue):
    paths = pa.Table.from_batches(catalogue.iter_batches(["path"]))["path"].to_pylist()

    assert len(paths) == catalogue.summary.file_count == 47
    assert {HIDDEN_NUT, HIDDEN_COPY}.isdisjoint(paths)
