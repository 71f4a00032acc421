"""The input of the extractors."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from partseek_core.features.encoders import Encoders
from partseek_core.geometry.face_measures import FaceMeasures, measure_faces
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import PosedMesh
from partseek_core.geometry.solid import Solid, build_solid
from partseek_core.geometry.surfaces import Brep
from partseek_core.geometry.welding import weld_vertices
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.rendering.raster import rasterise_faces
from partseek_core.rendering.views import Rasteriser, Views, render_views
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.timing import StageTimer


@dataclass
class PartModel:
    """A posed part, and the intermediate results that several extractors share. Each is computed on first use."""

    posed: PosedMesh
    config: FeatureConfig
    encoders: Encoders
    renderer: str = "numba"
    timer: StageTimer = field(default_factory=StageTimer)
    source_mesh: Mesh | None = None  # in the file's coordinates; `solid` requires it
    brep: Brep | None = None  # the exact geometry of `source_mesh`, if the file has it

    @cached_property
    def solid(self) -> Solid:
        assert self.source_mesh is not None
        return build_solid(self.source_mesh, self.brep)

    @cached_property
    def face_measures(self) -> FaceMeasures:
        return measure_faces(self.solid.mesh, self.solid.surfaces)

    @cached_property
    def welded_mesh(self) -> Mesh:
        return weld_vertices(self.posed.mesh)

    @cached_property
    def views(self) -> Views:
        """The line images and silhouettes of the 42 views."""
        with self.timer.measure("render"):
            return render_views(self.posed.mesh, backend=_get_rasteriser(self.renderer))

    @cached_property
    def view_embeddings(self) -> np.ndarray:
        """Unit vectors (42, 160), float32."""
        with self.timer.measure("encode"):
            # A symmetric part has identical views: a quarter of them, in a library of mechanical parts.
            images = [bits.tobytes() for bits in np.packbits(self.views.lines.reshape(VIEW_COUNT, -1), axis=1)]
            distinct_views, indices = np.unique([images.index(image) for image in images], return_inverse=True)
            return self.encoders.line.encode(self.views.lines[distinct_views])[indices]


@cache
def _get_rasteriser(renderer: str) -> Rasteriser:
    if renderer == "gl":
        from partseek_core.rendering.gl import GlRasteriser

        return GlRasteriser()
    return rasterise_faces
