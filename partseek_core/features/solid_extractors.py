"""Extractors of a part's precise geometry."""

from partseek_core.features.extractor import Extractor
from partseek_core.geometry.holes import find_holes
from partseek_core.geometry.solid import pack_solid
from partseek_core.matching.face_tables import build_face_table

SOLID = Extractor(
    name="solid",
    version=1,
    columns=("solid",),
    extract=lambda part: {"solid": pack_solid(part.solid)},
    stage="geometry",
    is_asset=True,
)
HOLES = Extractor(
    name="holes",
    version=1,
    columns=("holes",),
    extract=lambda part: {"holes": find_holes(part.solid, part.face_measures)},
    stage="geometry",
    variable_length_columns=("holes",),
)
FACES = Extractor(
    name="faces",
    version=1,
    columns=("faces",),
    extract=lambda part: {"faces": build_face_table(part.solid)},
    stage="geometry",
    variable_length_columns=("faces",),
)
