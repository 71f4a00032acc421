"""The pairs of catalogue rows that may be two files of one part, or a body and its part file."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.identity import NO_VALUE, encode_names, read_identities
from partseek_core.matching.comparison import SMALL_PART_RADIUS_MM
from partseek_core.matching.signature import (
    MAX_SIGNATURE_DISTANCE,
    is_same_size,
    is_signature_compatible,
    widen_tessellation_errors,
)
from partseek_core.utils.grouping import combine_codes, encode_unordered_pairs, encode_values
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_core.utils.tables import get_directories
from partseek_indexer.duplicates.access_partitions import AccessLabels, PartitionedTree
from partseek_indexer.duplicates.comparison import PartMeasures

NEIGHBOUR_COUNT = 4  # candidates by signature for each source, in each access partition
_MAX_NAMESAKES = 8  # a name that more targets of one access partition have, such as "part1", is no evidence


class LinkCandidates:
    """Pairs the catalogue `rows`, whose measures are `parts`. Methods take row indices, and return (k, 2) of them."""

    def __init__(self, rows: pa.Table, parts: PartMeasures) -> None:
        self.identities = read_identities(rows)
        self.access = AccessLabels.from_rows(rows)
        self._rows = rows
        self._parts = parts
        self._names = encode_names(rows)
        self._directories = encode_values(get_directories(rows["path"]))
        self._component_pairs = _list_component_pairs(rows)

    def pair_bodies(self, bodies: np.ndarray, files: np.ndarray) -> np.ndarray:
        """Return pairs sorted by body. A body's files with its name come first, and then those in its directory."""
        pairs = np.concatenate([self._pair_by_name(bodies, files), self.pair_nearest(bodies, files)])
        pairs = np.unique(pairs, axis=0)
        is_other_file = pc.not_equal(self._rows["whole"].take(pairs[:, 0]), self._rows["part"].take(pairs[:, 1]))
        pairs = pairs[is_other_file.fill_null(True).to_numpy()]
        body, file = pairs.T
        names, directories = self._names, self._directories
        return pairs[np.lexsort((directories[body] != directories[file], names[body] != names[file], body))]

    def pair_namesakes(self, files: np.ndarray) -> np.ndarray:
        """Return the compatible pairs of `files` that have one name or one part number."""
        part_numbers = self.identities.part_numbers
        numbered = files[part_numbers[files] != NO_VALUE]
        return np.concatenate([self._pair_by_name(files, files), self._pair_by_code(part_numbers, numbered, numbered)])

    def pair_nearest(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Pair each of `sources` with the compatible ones among the other `targets` with the nearest measures."""
        if len(sources) == 0 or len(targets) == 0:
            return np.empty((0, 2), np.int64)
        tree = PartitionedTree(self._parts.compute_search_points(targets), self.access.take(targets))
        neighbour_count = NEIGHBOUR_COUNT + int(sources[0] in targets)  # a target is its own neighbour
        pairs, _ = tree.find_neighbours(
            self._parts.compute_search_points(sources),
            self.access.take(sources),
            neighbour_count,
            MAX_SIGNATURE_DISTANCE,
        )
        return self.select_compatible(np.column_stack([sources[pairs[:, 0]], targets[pairs[:, 1]]]))

    def select_compatible(self, pairs: np.ndarray) -> np.ndarray:
        """Return the `pairs` whose measures and identities permit one part. An assembly is never its own component."""
        pairs = pairs[(pairs[:, 0] != pairs[:, 1]) & ~self.identities.has_conflict(*pairs.T)]
        pairs = pairs[_have_compatible_measures(self._parts, pairs)]
        return pairs[~np.isin(encode_unordered_pairs(*pairs.T), self._component_pairs)]

    def _pair_by_name(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        all_codes = (self._names, combine_codes(self._names, self._directories))
        return np.concatenate([self._pair_by_code(codes, sources, targets) for codes in all_codes])

    def _pair_by_code(self, codes: np.ndarray, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        slots = combine_codes(codes[targets], self.access.partitions[targets])
        targets = targets[np.bincount(slots)[slots] <= _MAX_NAMESAKES]
        source_table = pa.table({"code": codes[sources], "source": sources})
        pairs = source_table.join(pa.table({"code": codes[targets], "target": targets}), "code", join_type="inner")
        return self.select_compatible(np.column_stack([pairs["source"].to_numpy(), pairs["target"].to_numpy()]))


def _list_component_pairs(rows: pa.Table) -> np.ndarray:
    """Return the code of each pair of an assembly and a file that it refers to."""
    dependencies = rows["dependencies"].combine_chunks()
    file_paths = pc.if_else(rows["body"].is_null(), rows["path"], None)
    components = pc.index_in(pc.list_flatten(dependencies), file_paths).fill_null(-1)
    return encode_unordered_pairs(pc.list_parent_indices(dependencies).to_numpy(), components.to_numpy())


def _have_compatible_measures(parts: PartMeasures, pairs: np.ndarray) -> np.ndarray:
    source, target = pairs.T
    errors = widen_tessellation_errors(
        np.maximum(parts.tessellation_errors[source], parts.tessellation_errors[target]),
        parts.signatures[source],
        DEFAULT_TOLERANCE_MM / np.maximum(parts.radii[source], SMALL_PART_RADIUS_MM),
    )
    has_same_size = is_same_size(parts.radii[source] / parts.radii[target], errors)
    return has_same_size & is_signature_compatible(parts.signatures[source], parts.signatures[target], errors)
