"""Extractors of a part's pose, measures and assets."""

import numpy as np

from partseek_core.features.extractor import Extractor
from partseek_core.features.part import PartModel
from partseek_core.geometry.extents import compute_extents
from partseek_core.geometry.preview import pack_preview
from partseek_core.matching.signature import compute_measures
from partseek_core.rendering.cameras import compute_upright_orientations
from partseek_core.rendering.thumbnail import render_thumbnail
from partseek_core.storage.columns import Row


def _extract_pose(part: PartModel) -> Row:
    posed = part.posed
    size = posed.size if part.brep is None else compute_extents(part.solid, part.face_measures, posed.axes)
    return {
        "axes": posed.axes.astype(np.float16),
        "upright": compute_upright_orientations(posed.axes),
        "size": size.astype(np.float32),
    }


def _extract_measures(part: PartModel) -> Row:
    # Welding collapses every face of an extremely thin part.
    mesh = part.welded_mesh if len(part.welded_mesh.faces) else part.posed.mesh
    measures = compute_measures(mesh, part.posed.radius)
    if part.brep is not None:
        measures["area"] = np.float32(part.brep.area)
        if np.isfinite(part.brep.volume):  # loose faces that enclose a space have only their mesh's volume
            measures["volume"] = np.float32(part.brep.volume)
    return measures


POSE = Extractor(name="pose", version=2, columns=("axes", "upright", "size"), extract=_extract_pose, stage="geometry")
MEASURES = Extractor(
    name="measures",
    version=2,
    columns=("area", "volume", "radius", "signature", "roughness"),
    extract=_extract_measures,
    stage="geometry",
)
THUMBNAIL = Extractor(
    name="thumbnail",
    version=1,
    columns=("thumbnail",),
    extract=lambda part: {"thumbnail": render_thumbnail(part.posed)},
    stage="thumbnail",
    is_asset=True,
)
PREVIEW = Extractor(
    name="preview",
    version=1,
    columns=("preview",),
    extract=lambda part: {"preview": pack_preview(part.welded_mesh)},
    stage="geometry",
    is_asset=True,
)
