"""The duplicate report as a self-contained HTML page of bounded size."""

from collections import defaultdict
from functools import cache

from partseek.reports.member_metadata import read_member_metadata
from partseek.reports.templating import render_template
from partseek_core.storage.manifest import Manifest
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.duplicates.comparison import open_verified_column
from partseek_indexer.duplicates.groups import Group, Member


def render_duplicates_html(groups: list[Group], repository: SnapshotRepository, manifest: Manifest) -> bytes:
    """Return a UTF-8 page that shows `groups` with thumbnails from the snapshot `manifest`."""

    @cache
    def open_thumbnails(shard_index: int) -> MappedColumns:
        return open_verified_column(repository, manifest.shards[shard_index], "thumbnail")

    def read_thumbnail(member: Member) -> bytes:
        shard_index, row = member.place
        return open_thumbnails(shard_index).get_value("thumbnail", row)

    groups_by_kind = defaultdict(list)
    for number, group in enumerate(groups, 1):
        groups_by_kind[group.kind].append((number, group))
    return render_template(
        "duplicates.html",
        manifest=manifest,
        groups_by_kind=groups_by_kind,
        read_thumbnail=read_thumbnail,
        get_fields=read_member_metadata(groups, repository, manifest).get_fields,
    ).encode()
