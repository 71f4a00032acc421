"""The faces of a part, and the search for the parts that contain some of them.

Candidates come from the stored face tables. They are verified on their solids, one at a time.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from partseek_core.geometry.solid import unpack_solid
from partseek_core.geometry.surfaces import AXIS, HALF_ANGLE, MINOR_RADIUS, RADIUS, SurfaceType
from partseek_core.matching.face_tables import find_candidate_rows, scale_face_table
from partseek_core.matching.regions import FacedSolid, Region, select_feature_faces
from partseek_core.storage.columns import OFFSETS_SUFFIX
from partseek_core.utils.errors import InputError, TooLargeError
from partseek_query.catalogue.filters import Filters
from partseek_query.catalogue.operations import register_operation
from partseek_query.catalogue.partition.holes import describe_holes
from partseek_query.catalogue.partition.scoped import ScopedPartition
from partseek_query.catalogue.records import RowSelection
from partseek_query.inputs.decoding import read_mesh_query
from partseek_query.options import MAX_REGION_FACES, QueryFile, SearchOptions
from partseek_query.schemas import Face, FaceList, Result
from partseek_query.search.matches import ROUNDING_MARGIN_MM, Match, build_results, iter_merged, iter_shard_rows
from partseek_query.search.view import SnapshotView
from partseek_query.snapshot import RowAddress

_MAX_LISTED_FACES = 10_000  # the largest
_MAX_REJECTED_CANDIDATES = 2000
_DECIMALS = 4


def list_part_faces(view: SnapshotView, name: str) -> FaceList:
    """Return the faces and all holes of the indexed part with the path or ID `name`."""
    occurrence = view.catalogue.find_occurrence(name)
    view.snapshot.require_column("faces", "a list of faces")
    solid = _read_solid(view, occurrence.address, occurrence.millimetres_per_unit)
    faces = np.sort(np.argsort(-solid.measures.areas)[:_MAX_LISTED_FACES]).tolist()
    holes = view.shards.read_values([occurrence.address], ["holes"])[0]["holes"]
    return FaceList(
        faces=[_describe_face(solid, face) for face in faces],
        face_count=len(solid.measures.areas),
        holes=describe_holes(holes, occurrence.millimetres_per_unit),
    )


def search_region(
    view: SnapshotView,
    files: Sequence[QueryFile],
    options: SearchOptions,
    filters: Filters,
    selection: RowSelection,
) -> list[Result]:
    """Return a page of the parts in `selection` that contain a region, in the order of their part IDs.

    The region is the feature that the one file in `files` models, or else the `face_ids` of the liked part.
    """
    view.snapshot.require_column("faces", "a search by region")
    region = (
        _read_feature(view, files[0], options.unit) if files else _read_faces(view, options.like[0], options.face_ids)
    )
    matches = _iter_matches(view, region, options, selection)
    return build_results(view, matches, filters, options.offset, options.offset + options.top, batch_size=1)


def _read_solid(view: SnapshotView, address: RowAddress, millimetres_per_unit: float) -> FacedSolid:
    return FacedSolid(unpack_solid(view.shards.read_asset(address, "solid")), millimetres_per_unit)


def _read_faces(view: SnapshotView, name: str, face_ids: Sequence[int]) -> Region:
    occurrence = view.catalogue.find_occurrence(name)
    solid = _read_solid(view, occurrence.address, occurrence.millimetres_per_unit)
    if max(face_ids) >= len(solid.table):
        raise InputError(
            f"{name} has {len(solid.table)} faces, and none with the ID {max(face_ids)}; `partseek faces` lists them"
        )
    return Region(solid, face_ids)


def _read_feature(view: SnapshotView, file: QueryFile, unit: str) -> Region:
    query = read_mesh_query(view.snapshot, file, unit)
    solid = FacedSolid(unpack_solid(query.get_column("solid")), query.millimetres_per_unit)
    faces = select_feature_faces(solid)
    if len(faces) > MAX_REGION_FACES:
        raise TooLargeError(
            f"{file.name}: the feature has {len(faces):,} faces, over the limit of {MAX_REGION_FACES}; "
            "model a smaller part of it"
        )
    return Region(solid, faces)


@register_operation
def find_region_candidates(
    partition: ScopedPartition, selection: RowSelection, face_table: np.ndarray, tolerance_mm: float, max_count: int
) -> list[tuple[bytes, int, int, float]]:
    """Return the ID, shard, row and unit of the first `max_count` own parts that may have the faces in `face_table`."""
    candidates = []
    for shard, mask, unit in iter_shard_rows(partition, selection):
        columns = partition.snapshot.shards[shard].columns
        table = scale_face_table(face_table, 1 / unit)
        rows = find_candidate_rows(
            columns["faces"], columns["faces" + OFFSETS_SUFFIX], np.flatnonzero(mask), table, tolerance_mm / unit
        )
        ids = columns["ids"][rows].tolist()
        candidates += [(part_id, shard, row, unit) for part_id, row in zip(ids, rows.tolist(), strict=True)]
    return sorted(candidates)[:max_count]


def _iter_matches(
    view: SnapshotView, region: Region, options: SearchOptions, selection: RowSelection
) -> Iterator[Match]:
    tolerance = options.tolerance_mm + ROUNDING_MARGIN_MM
    call = view.catalogue.partitions.call
    candidates = iter_merged(lambda depth: call(find_region_candidates, selection, region.table, tolerance, depth))
    rejected_count = 0
    for _, shard, row, unit in candidates:
        target = _read_solid(view, RowAddress(shard, row), unit)
        deviation = region.measure_deviation(target, tolerance, allows_mirror=options.mirror)
        if deviation is not None:
            yield Match(shard, row, unit, deviation)
            continue
        rejected_count += 1
        if rejected_count > _MAX_REJECTED_CANDIDATES:
            raise InputError(
                f"over {_MAX_REJECTED_CANDIDATES:,} parts nearly contain the region; select more faces, or add a filter"
            )


def _describe_face(solid: FacedSolid, face: int) -> Face:
    surface_type = SurfaceType(solid.surfaces.types[face])
    surface = solid.surfaces.parameters[face]
    measures = solid.measures
    is_curved = surface_type > SurfaceType.PLANE
    axis = measures.mean_normals[face] if surface_type == SurfaceType.PLANE else surface[AXIS]
    radius = surface[MINOR_RADIUS if surface_type == SurfaceType.TORUS else RADIUS]
    return Face(
        id=face,
        type=surface_type.name.lower(),
        area=round(measures.areas[face], _DECIMALS),
        centre=_round_vector(measures.centroids[face]),
        axis=None if surface_type in (SurfaceType.FREEFORM, SurfaceType.SPHERE) else _round_vector(axis),
        radius=round(radius, _DECIMALS) if is_curved and surface_type != SurfaceType.CONE else None,
        angle=round(2 * abs(np.degrees(surface[HALF_ANGLE])), 2) if surface_type == SurfaceType.CONE else None,
        concave=bool(measures.is_reversed[face]) if is_curved else None,
    )


def _round_vector(vector: np.ndarray) -> tuple[float, float, float]:
    x, y, z = (vector.round(_DECIMALS) + 0.0).tolist()  # the addition turns -0.0 into 0.0
    return x, y, z
