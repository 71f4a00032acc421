import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partseek_core.utils.errors import InputError
from partseek_indexer.catalogue.labels import join_labels, read_labels
from partseek_indexer.catalogue.metadata import NOBODY, join_metadata
from tests.support.table_files import write_text_table

PATHS = ["a/bolt.stl", "b/bolt.stl", "b/Nut.step", "b/nut.stl", "gear.stl"]
VAULT = ["open/spacer.stl", "open/shim.stl", "secret/fin.stl", "secret/vane.stl", "housing.stl"]
SPACER, SHIM, FIN, VANE, HOUSING = VAULT
VAULT_URLS = {"": "/mnt/cad"}


def join_columns(paths, vaults=VAULT_URLS, **columns):
    table = pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
    names = [name if name in ("path", "groups") else f"field.{name}" for name in columns]
    return join_metadata(pa.chunked_array([paths]), table.rename_columns(names), "export.csv", vaults)


def list_granted(listed_paths, paths=VAULT, vaults=VAULT_URLS):
    """Return the `paths` that become visible if every one of `listed_paths` allows everyone."""
    rows = join_columns(paths, vaults, path=listed_paths, groups=["*"] * len(listed_paths)).rows
    return [path for path, groups in zip(paths, rows["groups"].to_pylist(), strict=True) if groups]


@pytest.mark.parametrize(
    ("listed_path", "expected_files"),
    [
        ("a/bolt.stl", [0]),
        ("./A/../a/bolt.stl", [0]),
        ("C:\\PDM\\Vault\\B\\BOLT.STL", [1]),
        ("\\\\server\\cad\\gear.stl", [4]),
        ("nut.stl", [3]),
        ("NUT.SLDPRT", [2, 3]),
        ("gear.prt.3", [4]),
        ("gear.step", [4]),
        ("bolt.stl", []),
    ],
)
def test_row_matches_its_files(listed_path, expected_files):
    joined = join_columns(PATHS, path=[listed_path])
    assert [file for file, path in enumerate(joined.rows["path"].to_pylist()) if path] == expected_files


def test_unmatched_and_ambiguous_rows_are_reported():
    joined = join_columns(PATHS, path=["gear.stl", "c/bolt.stl", "bolt.stl"])
    assert joined.unmatched == ["c/bolt.stl", "bolt.stl"]
    assert "1 file that the vault does not have, such as c/bolt.stl" in joined.notes[0]
    assert "1 file ambiguously" in joined.notes[1]


def test_export_without_a_matching_row_is_rejected():
    with pytest.raises(InputError, match="names no CAD file of the vault"):
        join_columns(PATHS, path=["c/bolt.stl"])


@given(
    st.permutations(
        ["X:/v/old/gear.stl", "X:/v/gear.stl", "gear.SLDPRT", "x:/V/a/BOLT.stl", "X:/v/b/nut.stl", "A/bolt.STL"]
    )
)
def test_closest_row_wins_in_any_order(listed_paths):
    matched_paths = join_columns(PATHS, path=listed_paths).rows["path"].to_pylist()
    assert [matched_paths[0], matched_paths[4]] == ["A/bolt.STL", "X:/v/gear.stl"]


@pytest.mark.parametrize("prefix", ["", "/", "$/Designs/", "P:\\", "\\\\server\\share\\", "/mnt/cad/", "Designs/"])
def test_common_prefix_is_inferred_and_other_directories_grant_nothing(prefix):
    listed_paths = [SPACER, SHIM, "catalog/public/housing.stl", "archive/secret/fin.stl", "vane.stl"]
    assert list_granted([prefix + path for path in listed_paths]) == [SPACER, SHIM]


@pytest.mark.parametrize(
    ("listed_paths", "expected"),
    [
        (["spacer.stl", "FIN.SLDPRT", "housing.stl"], [SPACER, FIN, HOUSING]),
        (["OPEN\\Spacer.SLDPRT", "$/D/secret/fin.stl", "$/D/secret/vane.stl"], [SPACER, FIN, VANE]),
        ([SPACER, "catalog/housing.stl"], [SPACER]),
        ([SPACER, "D:/backup/secret/fin.stl"], [SPACER]),
        ([SPACER, "archive/secret/fin.stl", "archive/secret/vane.stl"], [SPACER]),
        ([SPACER, "fin.stl", "vane.stl"], [SPACER]),
        ([SPACER, "secret/fin.step"], [SPACER]),
        (["spacer.stl", "shim.stl", "archive/secret/fin.stl"], [SPACER, SHIM]),
        (["$/D/open/spacer.stl", "$/D/old/secret/fin.stl", "$/D/old/secret/vane.stl"], [SPACER]),
        (["$/A/open/spacer.stl", "$/B/open/spacer.stl", "$/A/open/shim.stl", "$/B/secret/fin.stl"], [SPACER]),
        (["$/wip/open/spacer.stl", "$/cad/open/shim.stl"], [SHIM]),
        (["/mnt/cad/housing.stl", "/mnt/cad/old/secret/fin.stl"], [HOUSING]),
    ],
)
def test_only_rows_that_fit_the_whole_export_grant_access(listed_paths, expected):
    assert list_granted(listed_paths) == expected


def test_single_file_name_does_not_establish_a_prefix():
    with pytest.raises(InputError, match="names no CAD file"):
        list_granted(["$/D/open/deleted.stl", "$/D/public/housing.stl"])


def test_prefix_of_a_vault_without_subdirectories_is_inferred():
    assert list_granted(["$/D/a.SLDPRT", "$/D/deleted.SLDPRT"], ["a.stl", "b.stl", "c.stl"]) == ["a.stl"]


def test_bare_name_of_files_in_two_directories_grants_nothing():
    assert list_granted(["gear.stl", "nut.stl"], ["gear.stl", "a/gear.stl", "a/nut.stl"]) == ["a/nut.stl"]


def test_paths_relative_to_a_subdirectory_grant_nothing_outside_it():
    paths = ["lib/a/x.stl", "lib/b/y.stl", "lib/z.stl", "lib/b/w.stl", "secret/a/x.stl", "secret/fin.stl"]
    assert list_granted(["a/x.stl", "b/y.stl", "z.stl", "b/w.stl", "fin.stl"], paths) == paths[:4]


@pytest.mark.parametrize(
    "listed_paths", [["/srv/a/x.stl", "s3://bucket/b/y.stl"], ["P:/a/x.stl", "Q:/cad/b/y.stl"], ["x.stl", "y.stl"]]
)
def test_each_vault_has_its_own_prefix(listed_paths):
    paths = ["a/x.stl", "b/y.stl"]
    assert list_granted(listed_paths, paths, {"a/": "/srv/a", "b/": "s3://bucket/b"}) == paths


def test_row_does_not_reach_a_directory_that_differs_only_in_case():
    assert list_granted(["P:/open/x.stl"], ["open/x.stl", "Open/x.stl"]) == ["open/x.stl"]


def test_unicode_normal_forms_match():
    assert list_granted(["Tr\u00e4ger.stl"], ["Tra\u0308ger.stl"]) == ["Tra\u0308ger.stl"]


def test_creo_export_name_matches_only_its_native_type():
    assert list_granted(["foot.prt.3"], ["c/foot_prt.stp", "c/foot_asm.stp"]) == ["c/foot_prt.stp"]


@pytest.mark.parametrize("other_path", [FIN, "SECRET\\fin.stl", "secret/fin.SLDPRT", "fin.stl", "P:/secret/fin.stl"])
def test_every_row_that_may_denote_a_file_restricts_it(other_path):
    joined = join_columns([FIN], path=[FIN, other_path], groups=["*", "defence"], revision=["B", "A"])
    assert joined.rows.select(["groups", "field.revision"]).to_pylist() == [
        {"groups": "defence", "field.revision": "B"}
    ]


def test_rows_with_different_groups_require_all_of_them():
    assert join_columns([FIN], path=[FIN, FIN], groups=["y;z", "x"]).rows["groups"].to_pylist() == ["x\ny;z"]


def test_row_of_a_sheet_without_groups_grants_nothing():
    joined = join_columns([SPACER, FIN], path=[SPACER, SPACER, FIN, "fin.stl"], groups=["staff", None, None, "*"])
    assert joined.rows["groups"].to_pylist() == ["staff", NOBODY]
    assert f"hidden from everyone), such as {FIN}" in joined.notes[-1]


def test_rows_for_several_configurations_give_their_common_values():
    joined = join_columns([FIN], path=[FIN, FIN], configuration=["@", "Default"], material=["Steel", "Steel"])
    assert joined.rows.to_pylist() == [{"path": FIN, "field.configuration": None, "field.material": "Steel"}]
    assert "rows that disagree" in joined.notes[0]


def test_latest_revision_then_latest_version_supplies_the_values():
    columns = {"revision": ["B", "B", "A"], "version": ["10", "9", "11"], "status": ["released", "draft", "obsolete"]}
    assert join_columns([FIN], path=[FIN] * 3, **columns).rows["field.status"].to_pylist() == ["released"]


def test_many_rows_and_files_with_one_name_are_joined():
    paths = [f"{number}/part.stl" for number in range(20_000)]
    assert list_granted([f"$/D/{path}" for path in paths] + ["part.stl"] * len(paths), paths) == paths


def test_labels_take_the_first_spelling_of_a_class(tmp_path):
    labels = read_labels(write_text_table(tmp_path, "path,class\nA\\bolt.stl,Bolt\nb/bolt.stl,bolt\n"))
    joined, notes = join_labels(pa.chunked_array([PATHS]), labels, "labels.csv", {})
    assert (joined.to_pylist(), notes) == (["Bolt", "Bolt", None, None, None], [])


def test_path_with_two_classes_is_rejected(tmp_path):
    with pytest.raises(InputError, match=r"line 3: a\.stl is both 'bolt' and 'nut'"):
        read_labels(write_text_table(tmp_path, "path,class\na.stl,bolt\na.stl,nut\n"))
