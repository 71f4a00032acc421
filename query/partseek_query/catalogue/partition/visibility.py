"""Evaluation of an access scope for every occurrence of a partition."""

from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.path_patterns import FilePaths
from partseek_query.catalogue.access_rules import find_visible_paths
from partseek_query.catalogue.access_scope import CompiledScope
from partseek_query.catalogue.partition.table import OccurrenceTable

# The paths of occurrences, of the files that assemblies refer to, or of the components that have no file.
type PathKind = Literal["files", "dependencies", "unresolved"]


def find_visible_occurrences(table: OccurrenceTable, scope: CompiledScope) -> np.ndarray:
    """Return the mask (occurrences,) of what `scope` may see.

    An assembly and its bodies are visible only if every file that it depends on is, because its previews, bodies and
    tree show those files. The same holds for a component whose file is absent from a restricted path.
    """
    is_visible = _find_admitted_cells(table.get_column("groups"), scope)
    if scope.file_rules is not None:
        is_visible &= find_visible_paths(list_paths(table, "files"), scope.file_rules)

    is_admitted = _find_admitted_cells(table.dependencies["groups"], scope)
    if scope.dependency_rules is not None:
        is_admitted &= find_visible_paths(list_paths(table, "dependencies"), scope.dependency_rules)
    hidden_keys = table.dependencies["assembly_key"].to_numpy()[~is_admitted]
    if scope.unresolved_rules is not None:
        is_admitted = find_visible_paths(list_paths(table, "unresolved"), scope.unresolved_rules)
        assembly_keys = pc.list_parent_indices(table.get_column("unresolved_paths").combine_chunks()).to_numpy()
        hidden_keys = np.append(hidden_keys, assembly_keys[~is_admitted])
    if len(hidden_keys):
        is_visible &= ~np.isin(table.file_keys, table.file_keys[hidden_keys])
    return is_visible


def list_paths(table: OccurrenceTable, kind: PathKind) -> FilePaths:
    """Return the paths of one `kind` in `table`."""
    if kind == "unresolved":
        return FilePaths(pc.list_flatten(table.get_column("unresolved_paths")))
    rows = table.dependencies if kind == "dependencies" else table.select_columns(["path", "aliases"])
    return FilePaths(rows["path"], rows["aliases"])


def _find_admitted_cells(groups: pa.ChunkedArray, scope: CompiledScope) -> np.ndarray:
    if scope.groups is None:
        return np.ones(len(groups), bool)
    denied = [cell for cell in pc.unique(groups).drop_null().to_pylist() if not scope.is_admitted_by(cell)]
    return ~pc.is_in(groups, pa.array(denied, pa.string())).to_numpy()
