"""Reading of the stored measures and shapes that duplicate detection compares."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from partseek_core.matching.comparison import find_scaled_congruence, match_shapes
from partseek_core.matching.shape import Shape
from partseek_core.matching.signature import compute_search_coordinates
from partseek_core.matching.stored import get_geometry_column, read_shape
from partseek_core.storage.manifest import Bundle, Shard
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository

_MEASURE_COLUMNS = ("signature", "roughness", "radius", "size")
_SHAPE_CACHE_SIZE = 32

type ChiralityMatcher = Callable[[Shape, Shape, float, bool], int]
_JITTER = 1e-9  # added to the search coordinates, because a k-d tree cannot split identical points
_JITTER_STEPS = np.sqrt([2, 3, 5, 7, 11, 13])  # their multiples, modulo 1, are evenly distributed


class PartKey(NamedTuple):
    """A stored part, read in one unit."""

    shard: int
    row: int
    millimetres_per_unit: float


class PartMeasures(NamedTuple):
    """The measures of n parts. A part that occurs in two different units has an entry for each.

    Attributes:
        addresses: (n, 2) shard index and row.
        millimetres_per_unit: (n,) the unit of each part's stored lengths.
        signatures: (n, 6) values of the `signature` column.
        tessellation_errors: (n, 3) values of the `roughness` column.
        radii: (n,) RMS radii in millimetres.
        extents: (n, 3) extents along the canonical axes in millimetres.
    """

    addresses: np.ndarray
    millimetres_per_unit: np.ndarray
    signatures: np.ndarray
    tessellation_errors: np.ndarray
    radii: np.ndarray
    extents: np.ndarray

    def get_key(self, index: int) -> PartKey:
        """Return the key of the part at `index`."""
        shard, row = self.addresses[index].tolist()
        return PartKey(shard, row, float(self.millimetres_per_unit[index]))

    def compute_search_points(self, indices: np.ndarray, *, includes_size: bool = True) -> np.ndarray:
        """Return points (k, 5 or 6) for a k-d tree of the parts at `indices`. Each depends only on its own part."""
        points = compute_search_coordinates(self.signatures[indices])
        if includes_size:
            points = np.column_stack([points, np.log(self.radii[indices]) / 2])
        seeds = self.addresses[indices] @ [np.pi, 1]
        return points + _JITTER * (np.outer(seeds, _JITTER_STEPS[: points.shape[1]]) % 1)


class ComparisonTask(NamedTuple):
    """A request to compare `source` with `targets` in order, until one matches: at another size, if `fit_scale`."""

    source: PartKey
    targets: list[PartKey]
    fit_scale: bool


def read_part_measures(
    store: SnapshotRepository, shards: list[Shard], addresses: np.ndarray, millimetres_per_unit: np.ndarray
) -> PartMeasures:
    """Read the measures of the parts at `addresses` (n, 2), which must be sorted by shard index.

    `millimetres_per_unit` (n,) converts each part's stored lengths.
    """
    shard_columns = []
    for shard_index, shard in enumerate(shards):
        bundles = [bundle.select_columns(_MEASURE_COLUMNS) for bundle in shard.column_bundles]
        store.verify_bundles(*bundles)
        features = MappedColumns(store, *bundles)
        rows = addresses[addresses[:, 0] == shard_index, 1]
        shard_columns.append([features[name][rows] for name in _MEASURE_COLUMNS])
    signatures, tessellation_errors, radii, extents = map(np.concatenate, zip(*shard_columns, strict=True))
    return PartMeasures(
        addresses,
        millimetres_per_unit,
        signatures,
        tessellation_errors,
        radii * millimetres_per_unit,
        extents * millimetres_per_unit[:, None],
    )


def open_verified_column(store: SnapshotRepository, shard: Shard, name: str) -> MappedColumns:
    """Verify and open the columns that the extractor `name` computed for `shard`."""
    bundle = shard.column_groups[name].bundle
    store.verify_bundles(bundle)
    return MappedColumns(store, bundle)


def list_geometry_bundles(shard: Shard) -> list[Bundle]:
    """Return the bundles that `read_shape` reads."""
    geometry_bundle = shard.column_groups[get_geometry_column(shard.column_groups)].bundle
    return [geometry_bundle, shard.column_groups["measures"].bundle.select_columns(["radius"])]


def create_shape_loader(
    store: SnapshotRepository, bundles_by_shard: list[list[Bundle]]
) -> Callable[[PartKey], Shape | None]:
    """Return a function that reads shapes and caches the last. `bundles_by_shard` are from `list_geometry_bundles`."""
    columns_by_shard = [MappedColumns(store, *bundles) for bundles in bundles_by_shard]

    @lru_cache(_SHAPE_CACHE_SIZE)
    def load_shape(key: PartKey) -> Shape | None:
        return read_shape(columns_by_shard[key.shard], key.row, key.millimetres_per_unit)

    return load_shape


def run_comparisons(
    store: SnapshotRepository,
    bundles_by_shard: list[list[Bundle]],
    tolerance_mm: float,
    tasks: list[ComparisonTask],
    match_chirality: ChiralityMatcher,
) -> list[tuple[int, int]]:
    """Run `tasks`, in this process or on a worker. `bundles_by_shard` are from `list_geometry_bundles`.

    Returns, for each task, the number of targets that did not match, and the chirality (1 or -1) with which the next
    target matched. The chirality is 0 if no target matched.
    """
    load_shape = create_shape_loader(store, bundles_by_shard)

    def run_task(task: ComparisonTask) -> tuple[int, int]:
        for index, target in enumerate(task.targets):
            first, second = load_shape(task.source), load_shape(target)
            if first and second and (chirality := match_chirality(first, second, tolerance_mm, task.fit_scale)):
                return index, chirality
        return len(task.targets), 0

    return [run_task(task) for task in tasks]


def match_chirality(first: Shape, second: Shape, tolerance_mm: float, fit_scale: bool) -> int:
    """Return 1 if `first` matches `second`, -1 if only its mirror image does, else 0."""
    if not fit_scale:
        match = match_shapes(first, second, tolerance_mm, kinds=("same", "mirror"))
        return 0 if match is None else 1 if match.kind == "same" else -1
    for chirality in (1, -1):
        if find_scaled_congruence(first, second, tolerance_mm, chirality) is not None:
            return chirality
    return 0
