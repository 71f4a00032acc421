"""Metadata, access groups, labels and units, from one run to the next."""

from datetime import timedelta

import pytest

import partseek
from partseek import snapshots
from partseek_indexer.catalogue import annotations
from tests.support.helpers import FAMILIES
from tests.support.indexing import add_part, load_manifest, read_groups, truncate_files

NUT = "nut/nut-000.stl"


def list_class_names(store):
    return [part_class.name for part_class in partseek.open(store).classes()]


def write_table(directory, text):
    (directory / "table.csv").write_text(text)
    return directory / "table.csv"


@pytest.fixture
def export(small_vault, tmp_path):
    """A row for every file. The nuts are restricted."""
    paths = sorted(path.relative_to(small_vault) for path in small_vault.rglob("*.stl"))
    rows = [f"{path},{'defence' if 'nut' in path.name else ''},steel,{path.parent}\n" for path in paths]
    (tmp_path / "export.csv").write_text("path,groups,material,class\n" + "".join(rows))
    return tmp_path / "export.csv"


def test_metadata_is_joined_without_extraction_and_persists(small_vault, small_store, tmp_path):
    table = write_table(tmp_path, "File,Rev,Material\nnut-000.stl,B,steel\nnut-000.stl,A,brass\nghost.stl,A,air\n")

    report = partseek.index(small_vault, small_store, metadata=table)
    partseek.index(small_vault, small_store)

    assert (report.processed, report.unmatched) == (0, ["ghost.stl"])
    assert partseek.open(small_store).part(NUT).metadata == {"revision": "B", "material": "steel"}


def test_unit_and_map_root_apply_without_extraction_and_persist(small_vault, small_store):
    original = partseek.open(small_store).part(NUT)

    report = partseek.index(small_vault, small_store, unit=["cm", "NUT/=in"], map_root="\\\\server\\cad")
    partseek.index(small_vault, small_store)

    part = partseek.open(small_store).part(NUT)
    assert (report.processed, part.location) == (0, "\\\\server\\cad\\nut\\nut-000.stl")
    assert (part.size[0], part.volume) == pytest.approx((25.4 * original.size[0], 25.4**3 * original.volume), rel=1e-3)


def test_empty_strings_clear_metadata_unit_and_map_root(small_vault, small_store, export):
    original = partseek.open(small_store).part(NUT)
    partseek.index(small_vault, small_store, metadata=export, unit="cm", map_root="/cad")

    partseek.index(small_vault, small_store, metadata="", unit="", map_root="")

    assert partseek.open(small_store).part(NUT) == original
    assert set(read_groups(small_store).values()) == {None}


def test_unknown_unit_is_rejected(small_vault, small_store):
    with pytest.raises(partseek.InputError, match="'cubit'"):
        partseek.index(small_vault, small_store, unit="cubit")


def test_new_file_without_a_row_is_hidden(small_vault, small_store, export):
    partseek.index(small_vault, small_store, metadata=export)
    add_part(small_vault / "tee.stl")

    report = partseek.index(small_vault, small_store)

    assert read_groups(small_store)["tee.stl"] == ""
    assert "tee.stl" in report.notes[0]


def test_export_without_the_groups_column_is_rejected(small_vault, small_store, export, tmp_path):
    partseek.index(small_vault, small_store, metadata=export)

    with pytest.raises(partseek.InputError, match="no column of access groups"):
        partseek.index(small_vault, small_store, metadata=write_table(tmp_path, f"path,material\n{NUT},steel\n"))


@pytest.mark.parametrize("is_export_repeated", [False, True])
def test_annotations_survive_a_run_without_their_files(small_vault, small_store, export, tmp_path, is_export_repeated):
    settings = {"metadata": export, "labels": export}
    partseek.index(small_vault, small_store, **settings)
    (small_vault / "nut").rename(tmp_path / "unmounted")
    partseek.index(small_vault, small_store, **(settings if is_export_repeated else {}))
    (tmp_path / "unmounted").rename(small_vault / "nut")

    partseek.index(small_vault, small_store)

    part = partseek.open(small_store).part(NUT)
    assert (part.metadata["material"], part.class_name, part.predicted) == ("steel", "nut", False)
    assert read_groups(small_store)[NUT] == "defence"


def test_annotations_of_a_long_missing_file_expire(small_vault, small_store, export, tmp_path, monkeypatch):
    partseek.index(small_vault, small_store, metadata=export)
    (small_vault / "nut").rename(tmp_path / "unmounted")
    monkeypatch.setattr(annotations, "MISSING_FILE_RETENTION", timedelta(0))
    partseek.index(small_vault, small_store)
    (tmp_path / "unmounted").rename(small_vault / "nut")

    partseek.index(small_vault, small_store)

    assert read_groups(small_store)[NUT] == ""


def test_annotations_survive_the_addition_of_a_vault(small_vault, small_store, export, tmp_path):
    partseek.index(small_vault, small_store, metadata=export)

    partseek.index([small_vault, add_part(tmp_path / "other/tee.stl").parent], small_store)

    groups = read_groups(small_store)
    assert (groups[f"vault/{NUT}"], groups["other/tee.stl"]) == ("defence", "")


@pytest.mark.parametrize("directory", ["catalogues", "artefacts"])
def test_rebuild_keeps_groups_if_one_copy_is_corrupt(small_vault, small_store, export, directory):
    partseek.index(small_vault, small_store, metadata=export)
    truncate_files(small_store.glob(f"{directory}/*/*.parquet"))

    partseek.index(small_vault, small_store, rebuild=True)

    assert read_groups(small_store)[NUT] == "defence"


def test_rebuild_requires_the_export_if_both_copies_are_corrupt(small_vault, small_store, export):
    partseek.index(small_vault, small_store, metadata=export)
    truncate_files(small_store.rglob("*.parquet"))

    with pytest.raises(partseek.InputError, match="give --metadata"):
        partseek.index(small_vault, small_store, rebuild=True)
    partseek.index(small_vault, small_store, rebuild=True, metadata=export)
    assert read_groups(small_store)[NUT] == "defence"


def test_rebuild_requires_the_restrictions_if_the_manifest_is_corrupt(small_vault, small_store):
    partseek.index(small_vault, small_store, exclude="gear/")
    truncate_files([small_store / "snapshots/00000002.json"])

    with pytest.raises(partseek.InputError, match="give both --exclude and --metadata"):
        partseek.index(small_vault, small_store, rebuild=True)
    assert partseek.index(small_vault, small_store, rebuild=True, exclude="gear/", metadata="").files == 10


def test_rollback_keeps_later_groups_for_the_next_run_too(small_vault, small_store, export):
    (small_vault / "gear/gear-000.stl").unlink()
    export.write_text(export.read_text().replace("gear/gear-000.stl,,steel,gear\n", ""))
    partseek.index(small_vault, small_store, metadata=export)

    snapshots.rollback(small_store, 1)
    assert (read_groups(small_store)[NUT], read_groups(small_store)["gear/gear-000.stl"]) == ("defence", "")

    snapshots.release(small_store)
    partseek.index(small_vault, small_store)
    assert read_groups(small_store)[NUT] == "defence"


def test_vault_without_labels_has_numbered_families(small_store):
    assert [part_class.alias for part_class in partseek.open(small_store).classes()][:2] == ["family 1", "family 2"]


def test_labels_refit_only_the_ensemble_and_persist(small_vault, small_store, tmp_path):
    partseek.index(small_vault, small_store, classes_from_folders=True)
    rows = "path;class\nGEAR\\gear-000.stl;Round\nnut/nut-000.stl;round\nshaft/shaft-000.stl;Long\nlost.stl;Long\n"

    report = partseek.index(small_vault, small_store, labels=write_table(tmp_path, rows))

    assert {"classes", "describe", "anchors", "manifold", "shards"} & set(report.seconds) == {"classes"}
    assert "lost.stl" in report.notes[0]
    assert "classes" not in partseek.index(small_vault, small_store).seconds
    assert list_class_names(small_store) == ["Long", "Round"]


def test_directories_become_classes(small_vault, small_store):
    partseek.index(small_vault, small_store, classes_from_folders=True)

    assert list_class_names(small_store) == FAMILIES


def test_single_class_falls_back_to_families_with_a_note(small_vault, small_store, tmp_path):
    report = partseek.index(small_vault, small_store, labels=write_table(tmp_path, f"path,class\n{NUT},nut\n"))

    assert "one class" in report.notes[0]


def test_labels_that_match_no_file_are_rejected(small_vault, small_store, tmp_path):
    with pytest.raises(partseek.InputError, match="no CAD file"):
        partseek.index(small_vault, small_store, labels=write_table(tmp_path, "path,class\nC:\\elsewhere.stl,gear\n"))


def write_groups(directory, groups_by_path):
    return write_table(
        directory, "path,groups\n" + "".join(f"{path},{groups}\n" for path, groups in groups_by_path.items())
    )


@pytest.fixture
def open_store(tmp_path):
    """A vault and its store, whose three files have an empty groups cell."""
    for seed, name in enumerate(["a.stl", "b.stl", "m/c.stl"]):
        add_part(tmp_path / "east" / name, seed=seed)
    export = write_groups(tmp_path, {"a.stl": "", "b.stl": "", "m/c.stl": ""})
    partseek.index(tmp_path / "east", tmp_path / "east-store", metadata=export)
    return tmp_path / "east", tmp_path / "east-store"


def restrict_third_file(vault, store):
    partseek.index(vault, store, metadata=write_groups(vault.parent, {"a.stl": "", "b.stl": "", "m/c.stl": "defence"}))


def test_rollback_keeps_the_groups_of_a_corrupt_catalogue(open_store):
    vault, store = open_store
    restrict_third_file(vault, store)
    truncate_files((store / load_manifest(store).get_catalogue_bundle(0).directory).iterdir())

    snapshots.rollback(store, 1)

    assert "defence" in read_groups(store)["m/c.stl"]


def test_rollback_keeps_the_groups_of_an_unmounted_file(open_store):
    vault, store = open_store
    (vault / "m").rename(vault.parent / "unmounted")
    restrict_third_file(vault, store)

    snapshots.rollback(store, 1)

    assert "defence" in read_groups(store)["m/c.stl"]


def test_rollback_past_a_new_vault_ignores_the_groups_of_an_open_copy(open_store):
    vault, store = open_store
    add_part(vault / "0.stl", seed=2)
    other = add_part(vault.parent / "west/d.stl", seed=3).parent
    export = write_groups(vault.parent, {"east/0.stl": "", "east/a.stl": "", "east/m/c.stl": "defence"})
    partseek.index([vault, other], store, metadata=export)

    snapshots.rollback(store, 1)

    assert "defence" in read_groups(store)["m/c.stl"]


def test_rollback_past_files_from_is_rejected(open_store):
    vault, store = open_store
    names = write_table(vault.parent, "location,name\na.stl,open/a.stl\nb.stl,secret/b.stl\n")
    partseek.index(vault, store, files_from=names, exclude="secret/")

    with pytest.raises(partseek.InputError, match="without --files-from"):
        snapshots.rollback(store, 1)


def test_restricted_file_renamed_to_an_open_path_is_hidden(open_store):
    vault, store = open_store
    restrict_third_file(vault, store)
    (vault / "m/c.stl").replace(vault / "b.stl")

    partseek.index(vault, store)

    assert read_groups(store) == {"a.stl": "*", "b.stl": ""}


def test_annotations_survive_a_run_without_their_vault(open_store):
    vault, store = open_store
    other = add_part(vault.parent / "west/d.stl", seed=3).parent
    partseek.index(
        [vault, other], store, metadata=write_groups(vault.parent, {"east/a.stl": "", "west/d.stl": "sales"})
    )

    partseek.index(vault, store, allow_removal=True)
    partseek.index([vault, other], store)

    assert read_groups(store)["west/d.stl"] == "sales"


def test_repeated_exclusion_overrides_a_stored_negation(open_store):
    for pattern in ["b.stl", "!b.stl", "b.stl"]:
        partseek.index(*open_store, exclude=pattern)

    assert "b.stl" not in read_groups(open_store[1])
