"""The kinds of query: one to three sketches, a 3D model, or an indexed part. Features are computed on first use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, override

import numpy as np

from partseek_core.features.encoders import Encoders
from partseek_core.features.part import PartModel
from partseek_core.features.registry import find_extractors, run_extractors
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.preview import unpack_preview
from partseek_core.imaging.framing import compute_skew, draw_points, generate_orientations, rotate_points
from partseek_core.imaging.shape_descriptors import SHAPE_DESCRIPTOR_NAMES, compute_shape_descriptors
from partseek_core.imaging.silhouettes import fill_outline, unpack_silhouettes
from partseek_core.matching.shape import Shape
from partseek_core.matching.signature import ShapeRecord
from partseek_core.storage.columns import Row

ORIENTATION_COUNT = 8  # four quarter turns, each as drawn and mirrored

type QueryKind = Literal["sketch", "mesh", "indexed_part"]
type QueryInput = SketchQuery | PartQuery


class SketchQuery:
    """One to three sketches of a part, each given as points (points, 2)."""

    kind: ClassVar[QueryKind] = "sketch"

    def __init__(self, sketches: Sequence[np.ndarray], encoders: Encoders) -> None:
        self._sketches = sketches
        self._encoders = encoders
        self._line_images = np.array([draw_points(points) for points in sketches])
        self.skew_degrees = [compute_skew(points) for points in sketches]

    @cached_property
    def oriented_images(self) -> np.ndarray:
        """Line images (sketches, orientations, size, size).

        If any sketch is skewed, the eight orientations of the straightened sketches follow those of the originals.
        """
        images = generate_orientations(self._line_images)
        if not any(self.skew_degrees):
            return images
        straightened = [
            draw_points(rotate_points(points, degrees))
            for points, degrees in zip(self._sketches, self.skew_degrees, strict=True)
        ]
        return np.concatenate([images, generate_orientations(np.array(straightened))], axis=1)

    @cached_property
    def embeddings(self) -> np.ndarray:
        """The unit vectors (sketches, orientations, 160) of `oriented_images`."""
        return self._encoders.line.encode(self.oriented_images)

    @cached_property
    def appearance(self) -> np.ndarray:
        """The int8 appearance vector, for a snapshot that has the deep encoder."""
        return self._encoders.appearance.encode_sketches(self._sketches)

    @cached_property
    def shape_descriptors(self) -> dict[str, np.ndarray]:
        """Each shape descriptor, with shape (sketches, length)."""
        return compute_shape_descriptors(self._line_images)

    @property
    def silhouettes(self) -> np.ndarray:
        """The filled outlines (sketches, 8, size, size) in each orientation."""
        return generate_orientations(np.array([fill_outline(image) for image in self._line_images]))


class PartQuery(ABC):
    """A query with 3D geometry, which has the same columns as a row of a shard."""

    kind: ClassVar[QueryKind]

    def __init__(self, millimetres_per_unit: float) -> None:
        self.millimetres_per_unit = millimetres_per_unit

    @abstractmethod
    def get_column(self, name: str) -> Any:
        """Return the value of the extractor column `name`."""

    @property
    @abstractmethod
    def mesh(self) -> Mesh:
        """The mesh in its canonical pose."""

    @abstractmethod
    def read_shape(self) -> Shape | None:
        """Return the most precise geometry that there is, or None if that is an empty preview."""

    @property
    @abstractmethod
    def silhouettes(self) -> np.ndarray:
        """The silhouettes (views, 1, size, size), each in one orientation."""

    @property
    def appearance(self) -> np.ndarray:
        """The int8 appearance vector, for a snapshot that has the deep encoder."""
        return self.get_column("appearance")

    @property
    def extents(self) -> np.ndarray:
        """The extents (3,) in the canonical pose, in millimetres."""
        return self.get_column("size") * self.millimetres_per_unit

    @property
    def shape_descriptors(self) -> dict[str, np.ndarray]:
        """Each shape descriptor of the three face views, with shape (3, length)."""
        return {name: self.get_column(name) for name in SHAPE_DESCRIPTOR_NAMES}

    @property
    def shape_record(self) -> ShapeRecord:
        """The measures by which candidate duplicates are found."""
        return ShapeRecord(*map(self.get_column, ("signature", "roughness", "radius")))


class MeshQuery(PartQuery):
    """A model from a query file. Only the extractors of the columns that are requested run."""

    kind = "mesh"

    def __init__(self, model: PartModel, millimetres_per_unit: float) -> None:
        super().__init__(millimetres_per_unit)
        self._model = model
        self._columns: Row = {}

    @override
    def get_column(self, name: str) -> Any:
        if name not in self._columns:
            self._columns |= run_extractors(self._model, find_extractors([name]))
        return self._columns[name]

    @override
    def read_shape(self) -> Shape:
        return Shape(self._model.solid, self.millimetres_per_unit)

    @property
    @override
    def mesh(self) -> Mesh:
        return self._model.posed.mesh

    @property
    @override
    def silhouettes(self) -> np.ndarray:
        return self._model.views.silhouettes[:, None]


class IndexedPartQuery(PartQuery):
    """A part of the snapshot, given by its stored `columns`, which include its preview mesh."""

    kind = "indexed_part"

    def __init__(self, columns: Row, millimetres_per_unit: float, read_shape: Callable[[], Shape | None]) -> None:
        super().__init__(millimetres_per_unit)
        self._read_shape = read_shape
        self._columns = columns

    @override
    def get_column(self, name: str) -> Any:
        return self._columns[name]

    @override
    def read_shape(self) -> Shape | None:
        return self._read_shape()

    @property
    @override
    def mesh(self) -> Mesh:
        return unpack_preview(self._columns["preview"])

    @property
    @override
    def silhouettes(self) -> np.ndarray:
        return unpack_silhouettes(self._columns["silhouettes"])[:, None]
