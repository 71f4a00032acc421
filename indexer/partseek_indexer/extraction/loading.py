"""Fetching the files of a batch with their dependencies, and computing their part IDs."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from partseek_core.formats.converter import ConverterReader
from partseek_core.formats.reader import Reader
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError, TransientInputError, prefix_errors
from partseek_core.utils.limits import check_file_size
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.sources.fetching import fetch_file
from partseek_indexer.sources.references import ListedFile, ResolvedFile

type ResultRow = dict[str, Any]  # a row of `RESULT_SCHEMA`; a missing key is null

_DOWNLOAD_THREAD_COUNT = 8


@dataclass
class LoadedFile:
    """A file in memory. Its `result` has a `part` unless it failed, or has references that are not resolved yet."""

    resolved: ResolvedFile
    reader: Reader
    result: ResultRow
    source: Source | None = None

    def take_source(self) -> Source:
        """Return the content and release it, because a large file's bytes and its mesh should not coexist."""
        source, self.source = self.source, None
        assert source is not None
        return source

    def record_error(self, error: InputError) -> None:
        """Put `error` into the result. A permanent one is recorded with the reader's version."""
        self.result["problem"] = str(error)
        self.result["reader"] = None if isinstance(error, TransientInputError) else self.reader.version


def load_files(
    job: ExtractionJob, files: list[ListedFile], resolutions: Mapping[str, ResolvedFile]
) -> list[LoadedFile]:
    """Load `files`. Those whose path is in `resolutions` are loaded with their dependencies."""

    def fetch_content(file: ListedFile) -> LoadedFile:
        resolved = resolutions.get(file.path) or ResolvedFile(file)
        loaded = LoadedFile(resolved, job.readers[file.format], {"path": file.path, "stamp": file.stamp})
        try:
            check_file_size(file.size, loaded.reader.max_bytes)
            data, loaded.result["stamp"] = fetch_file(job.vaults[file.vault], file.name, file.stamp)
            loaded.source = Source(data)
        except InputError as error:
            loaded.record_error(error)
        return loaded

    with ThreadPoolExecutor(_DOWNLOAD_THREAD_COUNT) as pool:
        is_local = all(vault.is_local for vault in job.vaults.values())
        loaded_files = list(map(fetch_content, files) if is_local else pool.map(fetch_content, files))
    for loaded in loaded_files:
        if loaded.source is not None:
            try:
                _identify_part(job, loaded, loaded.source.data, is_resolved=loaded.result["path"] in resolutions)
            except InputError as error:
                loaded.record_error(error)
    return loaded_files


def compute_part_id(data: bytes, reader: Reader, dependency_digest: str = "") -> str:
    """Return the ID of the part that `reader` produces from the file content `data` and its dependencies."""
    digest = sha256(data)
    digest.update(reader.name.encode())
    if reader.version > 1:
        digest.update(f"/{reader.version}".encode())
    digest.update(dependency_digest.encode())
    return digest.hexdigest()[:32]


def _identify_part(job: ExtractionJob, loaded: LoadedFile, data: bytes, *, is_resolved: bool) -> None:
    reader = loaded.reader
    names = _list_references(job, reader, data)
    if not names:
        loaded.result["part"] = compute_part_id(data, reader)
        return
    loaded.result["references"] = names
    if is_resolved:
        loaded.result["resolution"] = loaded.resolved.fingerprint
        loaded.source, dependency_digest = _load_dependencies(job, loaded.resolved, data)
        loaded.result["part"] = compute_part_id(data, reader, dependency_digest)


def _list_references(job: ExtractionJob, reader: Reader, data: bytes) -> list[str]:
    try:
        return job.get_sandbox().run(reader.list_references, data) if reader.reference_scanner and data else []
    except InputError as error:
        # A converter may read a version of the format that the built-in scanner does not.
        if isinstance(reader, ConverterReader) and not isinstance(error, TransientInputError):
            return []
        raise


def _load_dependencies(job: ExtractionJob, resolved: ResolvedFile, data: bytes) -> tuple[Source, str]:
    """Return the source of an assembly whose content is `data`, and a hash of the content of its dependencies."""
    with prefix_errors("together with its components"):
        check_file_size(len(data) + resolved.dependency_bytes)
    contents = {}
    for path, dependency in resolved.dependencies.items():
        file = dependency.file
        with prefix_errors(f"component {path}"):
            contents[path], _ = fetch_file(job.vaults[file.vault], file.name, file.stamp)

    @cache
    def create_source(node: ResolvedFile) -> Source:
        references = {name: create_source(child) for name, child in node.references.items()}
        return Source(data if node is resolved else contents[node.file.path], references)

    return create_source(resolved), resolved.compute_digest(lambda file: sha256(contents[file.path]).hexdigest())
