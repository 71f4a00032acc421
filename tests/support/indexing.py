"""Helpers for tests of indexing runs."""

import partseek
from partseek.datasets.vault import generate_part, write_part
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.repository import SnapshotRepository


def get_counts(report):
    return report.files, report.processed, report.unchanged, report.removed, report.failed


def list_paths(store):
    parts = partseek.open(store).browse(top=1000, where="length_mm>=0")
    return sorted(path for part in parts for path in (part.path, *part.copies))


def load_manifest(store, number=None):
    return SnapshotRepository(store).load_manifest(number)


def read_groups(store):
    """Return the stored access condition of each file."""
    catalogue = read_catalogue(SnapshotRepository(store), load_manifest(store))
    return dict(zip(catalogue["path"].to_pylist(), catalogue["groups"].to_pylist(), strict=True))


def add_part(path, family="tee", seed=0):
    return write_part(generate_part(family, seed), path)


def truncate_files(paths):
    for path in list(paths):
        path.write_bytes(path.read_bytes()[:-20])
