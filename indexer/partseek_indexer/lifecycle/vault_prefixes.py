"""Renaming stored paths after a vault has been added or removed, which changes the prefixes of the others."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc


def rename_paths(
    paths: pa.ChunkedArray, old_vaults: Mapping[str, str], new_vaults: Mapping[str, str]
) -> pa.ChunkedArray:
    """Return `paths` with the prefixes of `new_vaults`. Both mappings give the URL of each vault by its prefix.

    A vault whose prefix now has another URL has moved, and keeps its paths. The paths of a removed vault get the
    prefix `/URL/`, which no listed file has, until the vault is added again.
    """
    new_prefixes = {url: prefix for prefix, url in new_vaults.items()}
    renamed = paths
    for old_prefix, url in old_vaults.items():
        new_prefix = new_prefixes.get(url, old_prefix if old_prefix in new_vaults else f"/{url}/")
        if new_prefix != old_prefix:
            renamed = _replace_prefix(paths, old_prefix, new_prefix, default=renamed)
    is_in_removed_vault = pc.starts_with(paths, "/")
    renamed = pc.if_else(is_in_removed_vault, paths, renamed)
    for url, new_prefix in new_prefixes.items():
        renamed = _replace_prefix(paths, f"/{url}/", new_prefix, default=renamed)
    return renamed


def _replace_prefix(paths: pa.ChunkedArray, old: str, new: str, *, default: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.starts_with(paths, old), pc.utf8_replace_slice(paths, 0, len(old), new), default)
