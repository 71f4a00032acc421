"""Comparison of two snapshots."""

from collections import defaultdict, deque
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import read_catalogue, select_files
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.tables import is_in, take_by_key


class Difference(NamedTuple):
    """Sorted paths of searchable files."""

    added: list[str]
    removed: list[str]
    changed: list[str]
    renamed: list[tuple[str, str]]  # the old path, and the new one


def compare_snapshots(store: SnapshotRepository, older: Manifest, newer: Manifest) -> Difference:
    """Return the changes from `older` to `newer`. A file is renamed if its content appears under a new path."""
    before = _read_searchable_files(store, older)
    after = _read_searchable_files(store, newer)
    changed = after.filter(pc.not_equal(take_by_key(before, after["path"], key_column="path")["part"], after["part"]))

    removed_paths_by_part: dict[str, deque[str]] = defaultdict(deque)
    for file in before.filter(pc.invert(is_in(before["path"], after["path"]))).to_pylist():
        removed_paths_by_part[file["part"]].append(file["path"])
    added = []
    renamed = []
    for file in after.filter(pc.invert(is_in(after["path"], before["path"]))).to_pylist():
        if old_paths := removed_paths_by_part.get(file["part"]):
            renamed.append((old_paths.popleft(), file["path"]))
        else:
            added.append(file["path"])
    removed = sorted(path for paths in removed_paths_by_part.values() for path in paths)
    return Difference(added, removed, changed["path"].to_pylist(), renamed)


def _read_searchable_files(store: SnapshotRepository, manifest: Manifest) -> pa.Table:
    files = select_files(read_catalogue(store, manifest, ["path", "part", "body"]))
    return files.drop_columns("body").drop_null().sort_by("path")
