"""Application of exclusions to the rows of an earlier snapshot."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import add_missing_columns, create_null_column
from partseek_core.storage.manifest import Manifest
from partseek_core.utils.path_patterns import find_excluded
from partseek_core.utils.tables import is_in


def remove_excluded_files(
    table: pa.Table, manifest: Manifest, exclude: Sequence[str], include: Sequence[str] = ()
) -> pa.Table:
    """Return the rows of a table of `manifest` that the patterns keep, without the assemblies that show other files."""
    if not exclude and not include:
        return table

    def find_removed(paths: pa.ChunkedArray, aliases: pa.ChunkedArray) -> np.ndarray:
        is_removed = find_excluded(paths, aliases, manifest.vaults, manifest.roots, exclude)
        if include:
            is_removed |= ~find_excluded(paths, aliases, manifest.vaults, manifest.roots, include)
        return is_removed

    rows = add_missing_columns(table, ["aliases", "dependencies", "unresolved_paths"])
    is_removed = find_removed(rows["path"], rows["aliases"])
    is_removed_assembly = rows["unresolved_paths"].is_valid().to_numpy()  # a component without a file may be excluded
    dependencies = rows["dependencies"].combine_chunks()
    paths = pa.chunked_array([pc.list_flatten(dependencies)])
    if len(paths):
        is_removed_dependency = is_in(paths, rows["path"].filter(is_removed)).to_numpy()
        is_removed_dependency |= find_removed(paths, create_null_column("aliases", len(paths)))
        is_removed_assembly[pc.list_parent_indices(dependencies).to_numpy()[is_removed_dependency]] = True
    is_removed |= is_in(rows["path"], rows["path"].filter(is_removed_assembly)).to_numpy()  # with their bodies
    return table.filter(~is_removed)
