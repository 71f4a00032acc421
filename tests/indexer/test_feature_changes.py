"""Runs that enable, disable or change extractors and models."""

from ctypes.util import find_library
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

import partseek
from partseek import snapshots
from partseek.datasets.vault import generate_part
from partseek_core.features import encoders
from partseek_core.features.extractor import Extractor
from partseek_core.features.registry import EXTRACTORS
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from tests.support.helpers import FAMILIES, create_assembly_file, create_sketch_file, get_family, require_tool
from tests.support.indexing import add_part, get_counts, list_paths, load_manifest


def read_column(store, name):
    """Return the value of each row by part ID."""
    values = {}
    for shard in load_manifest(store).shards:
        columns = MappedColumns(SnapshotRepository(store), *shard.column_bundles)
        values |= {part_id.decode(): columns.get_value(name, row) for row, part_id in enumerate(columns["ids"])}
    return values


def find_top_families(store):
    return [get_family(partseek.open(store).search(create_sketch_file(family))[0]) for family in FAMILIES]


def test_new_extractor_version_replaces_only_its_own_columns(small_vault, small_store, monkeypatch):
    monkeypatch.setitem(EXTRACTORS, "thumbnail", replace(EXTRACTORS["thumbnail"], version=99))

    report = partseek.index(small_vault, small_store)

    (before,), (after,) = load_manifest(small_store, 1).shards, load_manifest(small_store, 2).shards
    assert [name for name, group in after.column_groups.items() if group != before.column_groups[name]] == ["thumbnail"]
    assert (after.candidate_index, after.model_outputs) == (before.candidate_index, before.model_outputs)
    assert not {"render", "encode"} & set(report.worker_seconds)


def test_recomputed_columns_equal_those_of_a_fresh_index(small_vault, small_store, tmp_path):
    assembly = create_assembly_file("glb", wheel=(generate_part("pulley", 0), 2))
    (small_vault / "drive.glb").write_bytes(assembly)
    partseek.index(small_vault, small_store)
    (small_vault / "nut/nut-000.stl").unlink()
    (small_vault / "gear/gear-000.stl").rename(small_vault / "renamed.stl")
    add_part(small_vault / "shaft/shaft-000.stl")

    report = partseek.index(small_vault, small_store, synthetic_views=5)
    partseek.index(small_vault, tmp_path / "fresh", synthetic_views=5)

    assert get_counts(report) == (12, 12, 0, 2, 0)
    assert list_paths(small_store) == list_paths(tmp_path / "fresh")
    actual, expected = read_column(small_store, "synthetic"), read_column(tmp_path / "fresh", "synthetic")
    np.testing.assert_equal({part_id: actual[part_id] for part_id in expected}, expected)
    assert {"manifold", "classes"} <= set(report.seconds)


def test_new_extractor_adds_a_variable_length_column(small_vault, small_store, monkeypatch):
    extractor = Extractor(
        name="corners",
        version=1,
        columns=("corners",),
        variable_length_columns=("corners",),
        extract=lambda part: {"corners": part.posed.mesh.vertices[::100]},
        stage="geometry",
    )
    monkeypatch.setitem(EXTRACTORS, extractor.name, extractor)

    partseek.index(small_vault, small_store)

    shapes = {value.shape for value in read_column(small_store, "corners").values()}
    assert len(shapes) > 1
    assert {width for _, width in shapes} == {3}


def test_lle_implies_the_bag_of_features_and_is_removed_with_it(small_vault, small_store):
    partseek.index(small_vault, small_store, lle=True, words=32, dimensions=4)
    assert {"bof", "lle"} <= load_manifest(small_store).models.keys()

    assert partseek.index(small_vault, small_store, bof=False).processed == 0
    assert load_manifest(small_store).models.keys() == {"manifold", "classes"}
    assert snapshots.verify(small_store) == []


def test_lle_rejects_a_large_vault_before_reading_it(tmp_path):
    (tmp_path / "vault").mkdir()
    for number in range(151):
        (tmp_path / f"vault/{number}.stl").touch()

    with pytest.raises(partseek.InputError, match="at most 150 files"):
        partseek.index(tmp_path / "vault", tmp_path / "store", lle=True)


def test_search_uses_the_weights_in_the_store(small_store, tmp_path, monkeypatch):
    monkeypatch.setattr(encoders, "find_line_weights", lambda revision: tmp_path / "missing")
    encoders.get_packaged_encoders.cache_clear()

    assert find_top_families(small_store) == FAMILIES


def test_store_rendered_with_gl_is_searchable(small_vault, small_store):
    require_tool(find_spec("pyrender") and (find_library("EGL") or find_library("OSMesa")), "the `gl` extra, and Mesa")

    assert partseek.index(small_vault, small_store, renderer="gl").processed == 12
    assert find_top_families(small_store) == FAMILIES
