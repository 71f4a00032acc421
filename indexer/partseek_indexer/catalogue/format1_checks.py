"""Checks for the first run on a format 1 store, which did not record the settings that selected its files.

Without them, a run would publish files that the store's earlier runs had left out.
"""

from datetime import timedelta

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.registry import NATIVE_SUFFIXES, get_suffix
from partseek_core.storage.manifest import Manifest
from partseek_core.utils.errors import InputError
from partseek_core.utils.path_patterns import find_excluded
from partseek_core.utils.tables import count_true, get_directories, is_in
from partseek_indexer.configuration import RunConfig
from partseek_indexer.settings import IndexSettings

_PREAMBLE = "this store has format 1, which does not record its settings"


def check_repeated_settings(previous: pa.Table, settings: IndexSettings) -> None:
    """Raise `InputError` if the `previous` files show the use of an option that `settings` lacks."""
    if settings.files_from is None and previous["location"].null_count < len(previous):
        raise InputError(
            f"{_PREAMBLE}, and it was indexed with --files-from; give that option again, or --files-from '' to index "
            "every file under its own name"
        )
    if settings.converter is None and previous["location"].null_count == len(previous):
        for path in previous["path"].to_pylist():
            if get_suffix(path) in NATIVE_SUFFIXES:
                raise InputError(
                    f"{_PREAMBLE}, and it has converted files such as {path}; give --converter again, or remove those "
                    "files with --converter ''"
                )


def check_omitted_files(
    files: pa.Table, previous: pa.Table, parent: Manifest, config: RunConfig, settings: IndexSettings
) -> None:
    """Raise `InputError` if the listing `files` has a file that `parent` left out, unless a setting adds it."""
    if config.sources.files_from:
        return
    omitted = _find_omitted_files(files, previous, parent, config)
    patterns = [pattern for pattern in settings.remove_exclude or () if pattern]
    paths = omitted["path"]
    paths = paths.filter(~find_excluded(paths, omitted["aliases"], config.vault_urls, config.roots, patterns))
    if len(paths):
        raise InputError(
            f"{_PREAMBLE}, and its last run left out {len(paths):,} of the files that this run would add, such as "
            f"{paths[0]}. Give that run's --exclude or --include again, or confirm with --remove-exclude '*'"
        )


def _find_omitted_files(files: pa.Table, previous: pa.Table, parent: Manifest, config: RunConfig) -> pa.Table:
    """Return the listed files that existed when `parent` was indexed, but are not among its `previous` files."""
    listing_time = parent.created - timedelta(seconds=sum(parent.summary.seconds.values()))
    has_known_fingerprint = is_in(files["stamp"], previous["stamp"])
    # Copying a whole vault resets every change time, and leaves only the modification times as evidence.
    file_times = files["changed" if count_true(has_known_fingerprint) else "modified"]
    # So does chmod, for its files. Outside the indexed directories, an old modification time is evidence enough.
    is_in_indexed_directory = is_in(get_directories(files["path"]), get_directories(previous["path"]))
    file_times = pc.if_else(is_in_indexed_directory, file_times, files["modified"])
    is_old = pc.less(file_times, int(listing_time.timestamp() * 1e9))
    is_known = pc.or_(has_known_fingerprint, is_in(files["path"], previous["path"]))
    had_reader = pc.is_in(files["format"], pa.array(parent.sources.formats))
    indexed_prefixes = [prefix for prefix, url in config.vault_urls.items() if url in parent.vaults.values()]
    is_in_indexed_vault = pc.or_(
        is_in(files["vault"], files["vault"].filter(is_known)),
        pc.is_in(files["vault"], pa.array(indexed_prefixes, pa.string())),
    )
    return files.filter(pc.and_(pc.and_(is_old, pc.invert(is_known)), pc.and_(had_reader, is_in_indexed_vault)))
