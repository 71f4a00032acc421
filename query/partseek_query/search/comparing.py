"""Comparison of two parts, each of which is a model file or an indexed part."""

from pathlib import PurePath

import numpy as np

from partseek_core.matching.changed_faces import find_changed_triangles
from partseek_core.matching.comparison import Deviations, ShapeComparison, compare_shapes
from partseek_core.matching.differences import describe_differences
from partseek_core.matching.registration import transform_points
from partseek_core.matching.shape import Shape
from partseek_core.utils.errors import InputError, TooLargeError
from partseek_query.inputs.decoding import read_file_shape
from partseek_query.options import CompareOptions, QueryFile
from partseek_query.schemas import ComparedPart, Comparison, DeviationMesh
from partseek_query.search.view import SnapshotView

MAX_DEVIATION_TRIANGLES = 1_000_000  # of a mesh that is returned with its deviations
_DECIMALS = 3  # of a length in millimetres
_TRANSFORM_DECIMALS = 7  # further digits vary between processes

type _NamedShape = tuple[str, Shape]


def compare_files(first: QueryFile, second: QueryFile, options: CompareOptions) -> Comparison:
    """Compare two model files."""
    return _compare_named_shapes(_read_file(first, options), _read_file(second, options), options)


def compare_parts(
    view: SnapshotView, first: QueryFile | str, second: QueryFile | str, options: CompareOptions
) -> Comparison:
    """Compare two parts. Each is a model file, or the path or ID of an indexed part."""

    def read_source(source: QueryFile | str) -> _NamedShape:
        return _read_part(view, source) if isinstance(source, str) else _read_file(source, options)

    return _compare_named_shapes(read_source(first), read_source(second), options)


def round_length(millimetres: float) -> float:
    """Return a length as it is reported, to a micrometre."""
    return round(millimetres, _DECIMALS)


def _read_file(file: QueryFile, options: CompareOptions) -> _NamedShape:
    return PurePath(file.name).name, read_file_shape(file, options.unit)


def _read_part(view: SnapshotView, name: str) -> _NamedShape:
    occurrence = view.catalogue.find_occurrence(name)
    (variant,), _ = view.catalogue.get_variants([occurrence.key])
    path = variant.path
    shape = view.read_shape(occurrence.address, occurrence.millimetres_per_unit)
    if shape is None:
        raise InputError(f"the store has only an empty preview of {path}; index the vault again")
    return path, shape


def _compare_named_shapes(first: _NamedShape, second: _NamedShape, options: CompareOptions) -> Comparison:
    for name, shape in (first, second):
        if options.deviations and len(shape.solid.mesh.faces) > MAX_DEVIATION_TRIANGLES:
            raise TooLargeError(
                f"{name} has {len(shape.solid.mesh.faces):,} triangles, over the limit of {MAX_DEVIATION_TRIANGLES:,} "
                "for deviations or a picture; compare it without them"
            )
    comparison = compare_shapes(first[1], second[1], options.tolerance_mm)
    to_second = np.linalg.inv(comparison.second.frame_mm)

    def describe_part(named_shape: _NamedShape, deviations: Deviations, transform: np.ndarray) -> ComparedPart:
        name, shape = named_shape
        mesh = _create_mesh(comparison, shape, deviations, transform) if options.deviations else None
        return ComparedPart(name=name, max_deviation_mm=round_length(deviations.maximum), mesh=mesh)

    return Comparison(
        relation=comparison.relation,
        max_deviation_mm=round_length(comparison.max_deviation_mm),
        differences=describe_differences(comparison),
        verified=comparison.is_verified,
        tolerance_mm=float(f"{comparison.tolerance_mm:.3g}"),
        transform=comparison.transform.round(_TRANSFORM_DECIMALS).tolist(),
        first=describe_part(first, comparison.first_deviations, to_second @ comparison.alignment),
        second=describe_part(second, comparison.second_deviations, to_second),
    )


def _create_mesh(
    comparison: ShapeComparison, shape: Shape, deviations: Deviations, transform: np.ndarray
) -> DeviationMesh:
    is_changed = find_changed_triangles(shape, deviations, comparison.tolerance_mm)
    return DeviationMesh(
        vertices=transform_points(transform, shape.envelope.vertices).round(_DECIMALS + 1).tolist(),
        triangles=shape.envelope.triangles.tolist(),
        vertex_deviations_mm=deviations.vertices.round(_DECIMALS).tolist(),
        triangle_deviations_mm=np.where(is_changed, deviations.triangles, 0).round(_DECIMALS).tolist(),
    )
