"""A run without options must not publish what an earlier run left out."""

import shlex
import shutil
import sys

import pytest

import partseek
from partseek import snapshots
from tests.support.indexing import add_part, list_paths, load_manifest

COPY_COMMAND = "cp {input} {output}.stl"


def list_directories(store):
    return {path.rpartition("/")[0] for path in list_paths(store)}


def test_exclusions_persist_and_add_up(small_vault, small_store):
    partseek.index(small_vault, small_store, exclude="gear/")
    partseek.index(small_vault, small_store, exclude="nut/")
    partseek.index(small_vault, small_store, exclude="")
    partseek.index(small_vault, small_store, rebuild=True)

    assert list_directories(small_store) == {"bracket", "handwheel", "pillow-block", "shaft"}


@pytest.mark.parametrize("pattern", ["*", ".\\Gear\\"])
def test_remove_exclude_restores_the_files(small_vault, small_store, pattern):
    partseek.index(small_vault, small_store, exclude="/gear/")

    partseek.index(small_vault, small_store, remove_exclude=pattern)

    assert "gear" in list_directories(small_store)


def test_pattern_that_is_both_added_and_removed_is_rejected(small_vault, small_store):
    with pytest.raises(partseek.InputError, match="both"):
        partseek.index(small_vault, small_store, exclude="gear/", remove_exclude="gear/")


def test_large_exclusion_needs_no_confirmation(small_vault, small_store):
    assert partseek.index(small_vault, small_store, exclude=["*-000.stl", "gear/", "nut/"]).files == 4


def test_exclusion_persists_when_a_second_vault_is_added(small_vault, small_store, tmp_path):
    partseek.index(small_vault, small_store, exclude=small_vault / "gear")

    partseek.index([small_vault, add_part(tmp_path / "other/tee.stl").parent], small_store)

    assert {"vault/nut", "vault/gear"} & list_directories(small_store) == {"vault/nut"}


def test_vault_replaced_by_its_subdirectory_is_rejected(small_vault, small_store):
    partseek.index(small_vault, small_store, exclude="/gear/gear-000.stl")

    with pytest.raises(partseek.InputError, match="stored exclusions are relative"):
        partseek.index(small_vault / "gear", small_store, allow_removal=True)


def test_include_persists_until_it_is_cleared(small_vault, small_store):
    partseek.index(small_vault, small_store, include="gear/", allow_removal=True)

    assert partseek.index(small_vault, small_store).files == 2
    assert partseek.index(small_vault, small_store, include="").files == 12


def test_rollback_keeps_later_exclusions(small_vault, small_store):
    partseek.index(small_vault, small_store, exclude="gear/")

    snapshots.rollback(small_store, 1)
    assert "gear" not in list_directories(small_store)
    assert load_manifest(small_store).parts == 10

    snapshots.release(small_store)
    assert partseek.index(small_vault, small_store).files == 10


class TestFileList:
    @pytest.fixture
    def report(self, small_vault, small_store, tmp_path):
        (small_vault / "gear/gear-000.stl").rename(small_vault / "0001.dat")
        rows = [
            "Location;Display name;Format;Native file",
            "0001.dat;Drives\\Zahnrad Ø40;STL;P:\\Drives\\Zahnrad.SLDPRT",
            f"{small_vault}/nut/nut-000.stl;nut.stl;;",
            "nut\\nut-001.stl;nut.stl;;",
            "0002.dat;lost.stl;;",
            "0003.dat;manual.docx;docx;",
        ]
        (tmp_path / "files.csv").write_text("\n".join(rows), "cp1252")
        settings = {"files_from": tmp_path / "files.csv", "encoding": "cp1252", "map_root": "/Volumes/cad"}
        return partseek.index(small_vault, small_store, allow_removal=True, **settings)

    def test_files_are_indexed_under_their_display_names(self, report, small_store):
        paths = {part.location: part.path for part in partseek.open(small_store).browse()}

        assert paths["P:\\Drives\\Zahnrad.SLDPRT"] == "Drives/Zahnrad Ø40"
        assert paths["/Volumes/cad/nut/nut-000.stl"] != paths["/Volumes/cad/nut/nut-001.stl"]
        assert (report.files, report.failures[0].path, report.skipped) == (4, "lost.stl", 1)

    def test_file_list_persists_with_its_encoding(self, report, small_vault, small_store):
        expected_paths = list_paths(small_store)

        partseek.index(small_vault, small_store)

        assert list_paths(small_store) == expected_paths

    def test_run_stops_if_the_stored_file_list_is_missing(self, report, small_vault, small_store, tmp_path):
        (tmp_path / "files.csv").unlink()

        with pytest.raises(partseek.InputError, match=r"files\.csv"):
            partseek.index(small_vault, small_store)

    def test_location_outside_the_vault_is_rejected(self, small_vault, small_store, tmp_path):
        (tmp_path / "files.csv").write_text("location\n../files.stl\n")

        with pytest.raises(partseek.InputError, match="line 2"):
            partseek.index(small_vault, small_store, files_from=tmp_path / "files.csv")


class TestConverter:
    @pytest.fixture(autouse=True)
    def native_path(self, small_vault):
        return shutil.copy(small_vault / "gear/gear-000.stl", small_vault / "$(touch x); 齿轮.x_t")

    def test_native_file_is_skipped_with_advice(self, small_vault, small_store):
        report = partseek.index(small_vault, small_store)

        assert report.skipped_types == {".x_t": 1}
        assert "--converter" in report.notes[0]

    def test_native_file_is_converted(self, small_vault, small_store):
        assert partseek.index(small_vault, small_store, converter=COPY_COMMAND).processed == 1
        assert partseek.open(small_store).browse(text="齿轮")[0].volume > 0

    def test_failure_reports_the_output_and_no_secret(self, small_vault, small_store, monkeypatch):
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
        script = "import os, sys; sys.exit(os.environ.get('AWS_SECRET_ACCESS_KEY', 'no licence'))"
        command = shlex.join([sys.executable, "-c", script, "{input}", "{output}.stl"])

        (failure,) = partseek.index(small_vault, small_store, converter=command).failures

        assert (failure.cause, failure.retried) == ("the converter exited with 1: no licence", True)

    def test_command_is_required_again_and_is_not_stored(self, small_vault, small_store):
        partseek.index(small_vault, small_store, converter=COPY_COMMAND)

        with pytest.raises(partseek.InputError, match="give --converter again"):
            partseek.index(small_vault, small_store)
        assert "{input}" not in load_manifest(small_store).model_dump_json()

    def test_empty_command_removes_the_converted_files(self, small_vault, small_store):
        partseek.index(small_vault, small_store, converter=COPY_COMMAND)

        assert partseek.index(small_vault, small_store, converter="").removed == 1

    def test_unit_applies_to_unitless_output_and_to_its_copies(self, small_vault, small_store, native_path):
        command = """sh -c 'cp "$0" "$1.stl"' {input} {output}"""
        partseek.index(small_vault, small_store, converter=command)
        shutil.copy(native_path, small_vault / "copy.x_t")

        partseek.index(small_vault, small_store, converter=command, unit="*.x_t=cm")

        index = partseek.open(small_store)
        assert index.part("copy.x_t").size[0] == pytest.approx(10 * index.part("gear/gear-000.stl").size[0], rel=1e-3)
