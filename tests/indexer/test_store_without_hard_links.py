"""A store on a file system without hard links, such as FAT or some SMB and NFS shares."""

import errno
import os

import pytest

import partseek
from partseek_core.storage.object_store import open_object_store
from tests.support.helpers import create_sketch_file


def make_links_fail(monkeypatch, error_number=errno.EPERM):
    def raise_error(*_):
        raise OSError(error_number, os.strerror(error_number))

    monkeypatch.setattr(os, "link", raise_error)


@pytest.mark.parametrize("error_number", [errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS])
def test_run_is_refused_before_its_first_stage_and_leaves_no_file(tmp_path, monkeypatch, error_number):
    (tmp_path / "vault").mkdir()
    make_links_fail(monkeypatch, error_number)
    stages = []

    with pytest.raises(partseek.StoreError, match=r"does not support hard links .* put the store on a local disk"):
        partseek.index(tmp_path / "vault", tmp_path / "share/store", progress=lambda stage, *_: stages.append(stage))

    assert stages == []
    assert list(tmp_path.rglob("*")) == [tmp_path / "vault"]


def test_rollback_is_refused(small_store, monkeypatch):
    make_links_fail(monkeypatch)

    with pytest.raises(partseek.StoreError, match="does not support hard links"):
        partseek.snapshots.rollback(small_store, 1)


def test_copied_store_is_searchable(small_store, monkeypatch):
    make_links_fail(monkeypatch)

    assert partseek.open(small_store).search(create_sketch_file("gear"))


def test_other_link_error_keeps_its_cause(tmp_path, monkeypatch):
    make_links_fail(monkeypatch, errno.ENOSPC)

    with pytest.raises(partseek.StoreError, match="cannot write a file: No space left"):
        open_object_store(tmp_path).check_file_system()


def test_create_succeeds_if_nfs_reports_a_conflict_with_its_own_link(tmp_path, monkeypatch):
    link = os.link
    monkeypatch.setattr(os, "link", lambda *paths: link(*paths) or link(*paths))

    assert open_object_store(tmp_path).create("snapshots/x", b"1")
