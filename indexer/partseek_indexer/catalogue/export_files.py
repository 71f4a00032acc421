"""The files of `--labels` and `--metadata`. Only the driver may have access to them, and a worker parses them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Location, wrap_io_errors
from partseek_core.utils.scratch import create_scratch_directory
from partseek_indexer.catalogue.annotations import Exports
from partseek_indexer.catalogue.labels import read_labels
from partseek_indexer.catalogue.metadata import read_metadata
from partseek_indexer.context import RunContext
from partseek_indexer.settings import IndexSettings

_LABELS_FILENAME, _METADATA_FILENAME = "labels.bin", "metadata.bin"
_SETTING_NAMES = {"labels", "metadata", "encoding", "groups_column", "classes_from_folders"}


class ExportFiles(NamedTuple):
    """Local copies of the tables that were given."""

    paths: list[Path]
    digest: str  # of their contents, and of the settings that interpret them

    def upload_files(self, context: RunContext) -> Bundle:
        """Copy the files to a temporary bundle, for `read_exports`."""
        return context.store.write_bundle(context.lease.allocate_name(BundleKind.TEMPORARY), self.paths)


@contextmanager
def fetch_export_files(settings: IndexSettings) -> Iterator[ExportFiles]:
    """Yield copies of the tables that `settings` names, which cannot change during the run."""
    digest = sha256(settings.model_dump_json(include=_SETTING_NAMES).encode())
    with create_scratch_directory() as scratch:
        for filename, url in ((_LABELS_FILENAME, settings.labels), (_METADATA_FILENAME, settings.metadata)):
            if url:
                with wrap_io_errors(f"cannot read {url}", InputError), (scratch / filename).open("w+b") as copy:
                    location = Location(url)
                    with location.fs.open(location.root, "rb") as file:
                        shutil.copyfileobj(file, copy)
                    copy.seek(0)
                    digest.update(file_digest(copy, "sha256").digest())
        yield ExportFiles(list(scratch.iterdir()), digest.hexdigest())


def read_exports(store: SnapshotRepository, bundle: Bundle, settings: IndexSettings) -> Exports:
    """Parse the tables that `settings` names, from their copies in `bundle`."""
    store.verify_bundles(bundle)
    labels = metadata = None
    if settings.labels:
        data = store.objects.read(f"{bundle.directory}/{_LABELS_FILENAME}")
        labels = read_labels(settings.labels, encoding=settings.encoding, data=data)
    if settings.metadata:
        data = store.objects.read(f"{bundle.directory}/{_METADATA_FILENAME}")
        metadata = read_metadata(
            settings.metadata, encoding=settings.encoding, groups_column=settings.groups_column, data=data
        )
    return Exports(labels, metadata)
