"""Extractors that work on a part's rendered views."""

from partseek_core.features.extractor import Extractor
from partseek_core.features.part import PartModel
from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES, compute_shape_descriptors
from partseek_core.imaging.silhouettes import pack_silhouettes
from partseek_core.learning.kmeans import fit_kmeans
from partseek_core.rendering.cameras import FACE_VIEWS
from partseek_core.storage.columns import Row
from partseek_core.utils.vectors import quantise_vectors


def _extract_synthetic_views(part: PartModel) -> Row:
    return {"synthetic": quantise_vectors(fit_kmeans(part.view_embeddings, part.config.synthetic_views))}


VIEW_EMBEDDINGS = Extractor(
    name="view_embeddings",
    version=1,
    columns=("codes",),
    extract=lambda part: {"codes": quantise_vectors(part.view_embeddings)},
    stage="encode",
    settings=("renderer", "line_revision"),
)
SYNTHETIC_VIEWS = Extractor(
    name="synthetic_views",
    version=1,
    columns=("synthetic",),
    extract=_extract_synthetic_views,
    stage="cluster",
    settings=("renderer", "line_revision", "synthetic_views"),
)
SHAPE_DESCRIPTORS = Extractor(
    name="shape_descriptors",
    version=1,
    columns=SHAPE_DESCRIPTOR_NAMES,
    extract=lambda part: compute_shape_descriptors(part.views.lines[FACE_VIEWS[:, 0]]),
    stage="descriptors",
    settings=("renderer",),
)
APPEARANCE = Extractor(
    name="appearance",
    version=1,
    columns=("appearance",),
    extract=lambda part: {"appearance": part.encoders.appearance.encode_part(part.posed.mesh)},
    stage="deep",
    settings=("deep_revision",),
    is_enabled=lambda config: config.encoder == "deep",
)
SILHOUETTES = Extractor(
    name="silhouettes",
    version=1,
    columns=("silhouettes",),
    extract=lambda part: {"silhouettes": pack_silhouettes(part.views.silhouettes)},
    stage="render",
    settings=("renderer",),
    is_enabled=lambda config: config.bof,
)
