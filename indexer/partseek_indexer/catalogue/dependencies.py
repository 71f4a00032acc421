"""The files that each assembly of a run depends on."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from partseek_core.storage.catalogue import create_null_column
from partseek_core.utils.path_patterns import find_excluded
from partseek_core.utils.tables import is_in, take_by_key
from partseek_indexer.catalogue.stored_listing import ListingChunks
from partseek_indexer.catalogue.working_set import RetainedPartition
from partseek_indexer.configuration import RunConfig
from partseek_indexer.sources.listing import LISTING_SCHEMA, FileListing
from partseek_indexer.sources.references import ReferenceResolver, ResolvedFile

REFERENCE_COLUMNS = ["path", "references", "resolution"]


class OutdatedAssemblies(NamedTuple):
    files: pa.Table  # rows of the listing
    resolutions: dict[str, ResolvedFile]  # by path


def find_outdated_assemblies(
    outcomes: pa.Table,
    retained: list[RetainedPartition],
    chunks: ListingChunks,
    config: RunConfig,
    has_access_groups: bool,
) -> OutdatedAssemblies:
    """Return the files in `outcomes` or `retained` whose references denote other files than when they were read."""
    tables = chain([outcomes], (partition.read_rows(REFERENCE_COLUMNS) for partition in retained))
    assemblies = pa.concat_tables(table.filter(table["references"].is_valid()) for table in tables)
    if len(assemblies) == 0:
        return OutdatedAssemblies(LISTING_SCHEMA.empty_table(), {})
    listing = chunks.read_listing()
    resolutions = resolve_assemblies(assemblies, listing, config, has_access_groups=has_access_groups)
    stored_fingerprints = take_by_key(assemblies, pa.array(resolutions, pa.string()), key_column="path")["resolution"]
    outdated = {
        path: resolved
        for (path, resolved), fingerprint in zip(resolutions.items(), stored_fingerprints.to_pylist(), strict=True)
        if resolved.fingerprint != fingerprint
    }
    files = listing.files.filter(is_in(listing.files["path"], pa.chunked_array([list(outdated)], pa.string())))
    return OutdatedAssemblies(files.cast(LISTING_SCHEMA), outdated)


def resolve_assemblies(
    outcomes: pa.Table, listing: FileListing, config: RunConfig, *, has_access_groups: bool
) -> dict[str, ResolvedFile]:
    """Resolve the `references` of each listed file in `outcomes` that has some, and return the results by path."""
    assemblies = outcomes.select(["path", "references"]).drop_null()
    if len(assemblies) == 0:
        return {}
    assemblies = assemblies.filter(is_in(assemblies["path"], listing.files["path"])).sort_by("path")
    names_by_path = dict(zip(assemblies["path"].to_pylist(), assemblies["references"].to_pylist(), strict=True))
    sources = config.sources

    def match_exclusions(paths: list[str]) -> np.ndarray:
        column = pa.chunked_array([paths], pa.string())
        aliases = create_null_column("aliases", len(paths))
        return find_excluded(column, aliases, config.vault_urls, config.roots, sources.exclude)

    resolver = ReferenceResolver(
        pa.concat_tables([listing.files, listing.buffers]),
        names_by_path,
        match_exclusions,
        is_listing_complete=not (sources.exclude or sources.include or sources.files_from),
        has_access_groups=has_access_groups,
    )
    return {path: resolver.resolve_file(path) for path in names_by_path}
