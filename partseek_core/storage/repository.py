"""The manifests and bundles of a store."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import file_digest
from pathlib import Path

from partseek_core.storage.format1 import convert_manifest
from partseek_core.storage.layout import BUNDLE_FILENAME_PATTERN, MANIFEST_DIRECTORY, get_manifest_name
from partseek_core.storage.manifest import FORMAT_VERSION, Bundle, FileInfo, Manifest
from partseek_core.storage.object_store import open_object_store
from partseek_core.utils.errors import CorruptionError, StoreError
from partseek_core.utils.locations import Url, wrap_io_errors

_MANIFEST_NAME = re.compile(rf"{MANIFEST_DIRECTORY}/(\d{{8}})\.json")


class SnapshotRepository:
    """A store. Unpickling it in another process opens one connection per URL."""

    def __init__(self, url: Url) -> None:
        self.objects = open_object_store(url)
        self.url = self.objects.url

    def __reduce__(self) -> tuple[object, ...]:
        return _get_cached_repository, (self.url,)

    def list_snapshot_numbers(self) -> list[int]:
        """Return the snapshot numbers in ascending order. The last is live."""
        matches = map(_MANIFEST_NAME.fullmatch, self.objects.list_files(MANIFEST_DIRECTORY))
        return sorted(int(match[1]) for match in matches if match)

    def load_manifest(self, number: int | None = None) -> Manifest:
        """Return the manifest of snapshot `number`, or of the live snapshot, after checking that it exists."""
        numbers = self.list_snapshot_numbers()
        if not numbers:
            raise StoreError(
                f"{self.url} is not a partseek store; create one with `partseek index VAULT --store {self.url}`"
            )
        if number is not None and number not in numbers:
            raise StoreError(f"{self.url} has no snapshot {number}; `partseek snapshots list` shows its snapshots")
        return self.read_manifest(number or numbers[-1])

    def read_manifest(self, number: int) -> Manifest:
        """Return the manifest of the existing snapshot `number`, converted to the current format."""
        name = get_manifest_name(number)
        try:
            fields = json.loads(self.objects.read(name))
            if fields["format"] > FORMAT_VERSION:
                raise StoreError(
                    f"{self.url} has format {fields['format']}, and this release reads formats up to "
                    f"{FORMAT_VERSION}; upgrade partseek"
                )
            return convert_manifest(fields) if fields["format"] == 1 else Manifest.model_validate(fields)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CorruptionError(f"{self.url}: {name} is corrupt") from error

    def read_history(self) -> dict[int, Manifest | None]:
        """Return every manifest by snapshot number, in ascending order. A corrupt manifest is None."""
        manifests: dict[int, Manifest | None] = dict.fromkeys(self.list_snapshot_numbers())
        for number in manifests:
            with suppress(CorruptionError):
                manifests[number] = self.read_manifest(number)
        return manifests

    def publish_manifest(self, manifest: Manifest) -> bool:
        """Make `manifest` live. Return False if another snapshot has been published since its parent."""
        if max(self.list_snapshot_numbers(), default=0) != manifest.number - 1:
            return False
        return self.objects.create(get_manifest_name(manifest.number), manifest.model_dump_json(indent=1).encode())

    def write_bundle(self, directory: str, paths: Iterable[Path]) -> Bundle:
        """Copy the local files `paths` into `directory` of the store."""
        files = {}
        for path in sorted(paths):
            if not re.fullmatch(BUNDLE_FILENAME_PATTERN, path.name):
                raise ValueError(f"{path.name} does not match BUNDLE_FILENAME_PATTERN, so it could never be collected")
            with path.open("rb") as file:
                files[path.name] = FileInfo(size=path.stat().st_size, sha256=file_digest(file, "sha256").hexdigest())
            self.objects.write(f"{directory}/{path.name}", path)
        return Bundle(directory=directory, files=files)

    def find_corruption(self, *bundles: Bundle, checksums: bool = True) -> list[str]:
        """Return a message for each file of `bundles` that is missing or has the wrong size or checksum."""
        sizes: dict[str, int] = {}
        for directory in {bundle.directory for bundle in bundles}:
            sizes |= self.objects.list_files(directory)
        expected_files = {
            name: info for bundle in bundles for name, info in zip(bundle.names, bundle.files.values(), strict=True)
        }
        messages = []
        for name, expected in expected_files.items():
            if name not in sizes:
                messages.append(f"{name} is missing")
            elif sizes[name] != expected.size:
                messages.append(f"{name} has {sizes[name]:,} bytes instead of {expected.size:,}")
            elif checksums and self._compute_checksum(name) != expected.sha256:
                messages.append(f"{name} fails its checksum")
        return messages

    def verify_bundles(self, *bundles: Bundle, checksums: bool = True) -> None:
        """Raise `CorruptionError` if `find_corruption` finds any."""
        if messages := self.find_corruption(*bundles, checksums=checksums):
            raise CorruptionError(f"{self.url}: {messages[0]}")

    def _compute_checksum(self, name: str) -> str:
        with wrap_io_errors(f"store {self.url}: cannot read {name}", StoreError), self.objects.open(name) as file:
            return file_digest(file, "sha256").hexdigest()


@cache
def _get_cached_repository(url: str) -> SnapshotRepository:
    return SnapshotRepository(url)
