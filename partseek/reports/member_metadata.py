"""The metadata of the files in groups of duplicates."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, list_field_names, read_catalogue, select_files
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.duplicates.groups import Group, Member


class MemberMetadata(NamedTuple):
    """The names of a snapshot's metadata fields, and their non-empty values for some files."""

    field_names: list[str]
    fields_by_path: dict[str, dict[str, str]]

    def get_fields(self, member: Member) -> dict[str, str]:
        """Return the fields of `member`. A body has none, because those of its file describe the assembly."""
        return self.fields_by_path.get(member.path, {}) if member.body is None else {}


def read_member_metadata(groups: list[Group], repository: SnapshotRepository, manifest: Manifest) -> MemberMetadata:
    """Read the metadata of the files in `groups` from the snapshot `manifest`."""
    files = select_files(read_catalogue(repository, manifest, ["path", "body"], with_fields=True))
    paths = pa.array([path for group in groups for path in group.paths], pa.string())
    files = files.filter(pc.is_in(files["path"], paths))
    names = list_field_names(files)
    rows = files.select(["path", *(FIELD_PREFIX + name for name in names)]).to_pylist()
    return MemberMetadata(
        names,
        {row["path"]: {name: row[FIELD_PREFIX + name] for name in names if row[FIELD_PREFIX + name]} for row in rows},
    )
