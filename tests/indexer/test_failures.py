"""Files that cannot be indexed, and the checks before publication."""

import shutil

import pytest

import partseek
from partseek_core.storage.repository import SnapshotRepository
from tests.support.brep import create_step_rectangle
from tests.support.helpers import FAMILIES
from tests.support.indexing import add_part, get_counts, list_paths


def get_causes(report):
    return {failure.path: failure.cause for failure in report.failures}


def test_invalid_files_are_reported_with_their_causes(small_vault, small_store):
    truncated = (small_vault / "nut/nut-000.stl").read_bytes()[:200]
    files = {
        "empty.stl": b"",
        "cut.stl": truncated,
        "cut copy.stl": truncated,
        "letter.step": b"Dear all",
        "notes.txt": b"",
        "Лист.STP": create_step_rectangle(3, 1),
    }
    for name, data in files.items():
        (small_vault / name).write_bytes(data)

    report = partseek.index(small_vault, small_store)

    assert (get_counts(report), report.skipped_types) == ((17, 1, 12, 0, 4), {".txt": 1})
    causes = get_causes(report)
    assert "empty" in causes["empty.stl"]
    assert "STEP" in causes["letter.step"]
    assert "truncated" in causes["cut.stl"]
    assert causes["cut copy.stl"] == causes["cut.stl"]
    assert "Лист.STP" in list_paths(small_store)


def test_run_does_not_modify_the_vault(small_vault, small_store):
    change_times = {path: path.stat().st_ctime_ns for path in small_vault.rglob("*")}

    partseek.index(small_vault, small_store)

    assert {path: path.stat().st_ctime_ns for path in small_vault.rglob("*")} == change_times


def test_missing_reference_is_reported_as_a_failed_body(small_vault, small_store):
    reference = b"#99=DOCUMENT_FILE('bolt.stp','',$,#1,'',$);\nENDSEC;\nEND"
    (small_vault / "frame.stp").write_bytes(create_step_rectangle(3, 1).replace(b"ENDSEC;\nEND", reference))

    for _ in range(2):
        report = partseek.index(small_vault, small_store)
        assert (report.failed, [(failure.path, failure.body) for failure in report.failures]) == (
            0,
            [("frame.stp", "bolt.stp")],
        )


@pytest.mark.parametrize("retry_failed", [False, True])
def test_permanent_failure_is_read_again_only_on_request(small_vault, small_store, retry_failed):
    (small_vault / "empty.stl").touch()
    partseek.index(small_vault, small_store)

    assert ("describe" in partseek.index(small_vault, small_store, retry_failed=retry_failed).seconds) == retry_failed


def test_timeout_is_retried_by_the_next_run(small_vault, small_store):
    add_part(small_vault / "tee.3mf")

    assert partseek.index(small_vault, small_store, read_timeout=0.001).failed == 1
    assert get_counts(partseek.index(small_vault, small_store)) == (13, 1, 12, 0, 0)


def test_file_that_becomes_invalid_keeps_its_part(small_vault, small_store):
    (small_vault / "nut/nut-000.stl").write_bytes(b"")

    (failure,) = partseek.index(small_vault, small_store).failures

    assert (failure.path, failure.retried, failure.searchable) == ("nut/nut-000.stl", False, True)
    assert len(list_paths(small_store)) == 12


def test_unreachable_file_keeps_its_part_and_is_retried(small_vault, small_store, tmp_path):
    path = small_vault / "gear/gear-000.stl"
    path.rename(tmp_path / "unmounted")
    path.symlink_to(tmp_path / "share")

    (failure,) = partseek.index(small_vault, small_store).failures
    assert (failure.path, failure.retried, failure.searchable) == ("gear/gear-000.stl", True, True)

    (tmp_path / "unmounted").rename(tmp_path / "share")
    assert get_counts(partseek.index(small_vault, small_store)) == (12, 0, 12, 0, 0)


def test_vault_that_lists_nothing_is_not_published(small_vault, small_store, tmp_path):
    vaults = [small_vault, add_part(tmp_path / "other/tee.stl").parent]
    partseek.index(vaults, small_store)
    (tmp_path / "other/tee.stl").unlink()

    with pytest.raises(partseek.VaultError, match="now lists none"):
        partseek.index(vaults, small_store)


def test_link_to_an_unmounted_share_is_not_published(small_vault, small_store, tmp_path):
    (small_vault / "supplier").symlink_to(add_part(tmp_path / "share/tee.stl").parent)
    partseek.index(small_vault, small_store)
    shutil.rmtree(tmp_path / "share")

    with pytest.raises(partseek.VaultError, match="the link supplier"):
        partseek.index(small_vault, small_store)


def test_mass_failure_is_published_only_when_confirmed(small_vault, small_store):
    partseek.index(small_vault, small_store)
    for number in range(12):
        (small_vault / f"{number}.stl").write_text(f"garbage {number}")

    for _ in range(2):
        with pytest.raises(partseek.VaultError, match="12 of 12 new or changed files failed"):
            partseek.index(small_vault, small_store)
    assert partseek.index(small_vault, small_store, allow_failures=True).failed == 12


def test_mass_removal_is_published_only_when_confirmed(small_vault, small_store):
    for family in FAMILIES[:4]:
        shutil.rmtree(small_vault / family)

    with pytest.raises(partseek.VaultError, match="8 of the vault's 12 files are missing"):
        partseek.index(small_vault, small_store)
    assert SnapshotRepository(small_store).list_snapshot_numbers() == [1]
    assert partseek.index(small_vault, small_store, allow_removal=True).removed == 8
