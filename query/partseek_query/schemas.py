"""The responses of the Python and HTTP APIs."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler

_MIN_AXIS_COMPONENT = 0.35  # the smallest component of a view direction that its name mentions


class ApiModel(BaseModel):
    """An immutable model that the OpenAPI document names by its `title`, if it has one.

    Generated clients take their type names from that document, so the names are independent of the class names.
    """

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /) -> Any:
        schema = handler.resolve_ref_schema(handler(source))
        return {**schema, "ref": cls.model_config.get("title") or cls.__name__}


class SheetRegion(ApiModel):
    """A rectangle on a page of a query's drawing."""

    file: int  # the index among the query's files
    page: int  # from 1
    box: tuple[float, float, float, float]  # left, top, right and bottom, in fractions of the page with y downwards


class SheetView(SheetRegion):
    """A group of lines on a query's drawing that may be a view of the part."""

    id: int  # for the option `view_ids`; the same files always give the same IDs


class MatchedDimension(SheetRegion):
    """A number on a query's drawing that is a length of the part."""

    text: str  # the line of text that contains it
    value_mm: float
    feature: Literal["extent", "hole"]


class MatchedView(ApiModel):
    """The view of a part that best matches a sketch or a model."""

    number: int  # the index among the 42 views
    skew: float  # the degrees by which the sketch was first straightened, anticlockwise
    turn: int  # the orientation, 0 to 7: twice the quarter turns applied to the sketch, plus 1 if it was then mirrored
    kind: str  # "face", "edge" or "pictorial"
    direction: tuple[float, float, float]  # from the part to the viewer, in the file's coordinates
    sheet_view: SheetView | None = None  # the view of the query's drawing that it matches

    def __str__(self) -> str:
        """Return the direction as signed axes, such as "+x-z"."""
        return "".join(
            f"{'+' if component > 0 else '-'}{axis}"
            for axis, component in zip("xyz", self.direction, strict=True)
            if abs(component) > _MIN_AXIS_COMPONENT
        )


class Variant(ApiModel):
    """The identity and size of a part."""

    path: str
    body: str | None  # the body's name, or None if the part is the whole file
    part: str  # the part ID
    size: tuple[float, float, float]  # the extents in its canonical pose, in millimetres, longest first


class AssemblyUse(ApiModel):
    """An assembly that contains `count` instances of a part as the body `body`."""

    model_config = ConfigDict(title="Use")

    path: str
    body: str
    count: int


class AssemblyComponent(ApiModel):
    """A node of an assembly's tree. It is a child of the last preceding node whose `depth` is one less."""

    name: str
    depth: int
    count: int  # instances in its parent
    path: str | None  # its own file


class Hole(ApiModel):
    """A hole of a part, in millimetres and in the coordinates of the part's file."""

    id: int  # its index among the part's holes, which are in ascending order of diameter
    diameter: float
    depth: float  # from `position` to the exit, or to the end of a blind hole's full diameter
    position: tuple[float, float, float]  # the centre of the entry
    axis: tuple[float, float, float]  # a unit vector from the entry into the material
    through: bool
    counterbore_diameter: float | None
    counterbore_depth: float | None
    countersink_diameter: float | None


class Face(ApiModel):
    """A face of a part, in millimetres and in the coordinates of the part's file."""

    id: int
    type: str  # "plane", "cylinder", "cone", "sphere", "torus" or "freeform"
    area: float  # of its triangles
    centre: tuple[float, float, float]  # the centroid
    axis: tuple[float, float, float] | None  # the outward normal of a plane, or the axis of revolution
    radius: float | None  # of a cylinder, a sphere or the tube of a torus
    angle: float | None  # the included angle of a cone, in degrees
    concave: bool | None  # None for a plane or a freeform face


class FaceList(ApiModel):
    """The faces and holes of a part, from which a region or a hole pattern is selected."""

    faces: list[Face]  # the largest 10,000
    face_count: int
    holes: list[Hole]


class Part(Variant):
    """An indexed part, described by the files that the caller may see."""

    copies: list[str]  # its other files, which have the same geometry, or other files that contain the same body
    used_in: list[AssemblyUse]  # the first 100 assemblies that contain it
    location: str  # the file to open
    area: float  # square millimetres
    volume: float | None  # cubic millimetres; None unless the surface is closed
    metadata: dict[str, str]
    class_name: str | None = Field(serialization_alias="class", validation_alias="class")
    predicted: bool  # whether the class comes from the classifier instead of a label
    probability: float | None  # of a predicted class
    holes: list[Hole] | None = None  # at most 1,000; None if they are unknown
    hole_count: int | None = None
    geometry_error: str | None = None  # why the file has no geometry; its size and area are then zero
    components: list[AssemblyComponent] = []  # an assembly's tree; only when one part is requested
    document_type: Literal["model", "drawing"] = "model"
    drawings: list[str] = []  # the paths of a model's drawings
    models: list[str] = []  # the paths of the models that a drawing shows
    page_count: int | None = None  # of a drawing


class Result(Part):
    """A part that a search found."""

    score: float
    views: list[MatchedView]  # one per sketch or matching view of a drawing, or the best one for a model
    dimensions: list[MatchedDimension] = []  # those of the query's drawing that it has
    alike: list[Variant] = []  # the first 30 near-duplicates that were collapsed into this result
    alike_count: int = 0
    size_count: int = 1  # the distinct sizes of this result and all its near-duplicates
    deviation_mm: float | None = None  # from the hole pattern or the region, in a search by either


class DuplicateMatch(Part):
    """A part whose shape is the same as a model's, its mirror image, or a scaled copy."""

    model_config = ConfigDict(title="Twin")

    kind: Literal["same", "mirror", "scaled"]
    verified: bool = True  # False if the store has only a preview of a part, with which a match is no proof


class SimilarPart(Part):
    """A part that is close to a model, but is not the same."""

    relation: Literal["mirror", "different"]
    max_deviation_mm: float  # for a mirror image, after reflecting it
    differences: list[str]  # from this part to the model
    verified: bool  # as in `DuplicateMatch`


class DuplicateList(ApiModel):
    model_config = ConfigDict(title="Twins")

    duplicates: list[DuplicateMatch]
    similar: list[SimilarPart] = []  # nearest first; only a check of a model lists any


class DeviationMesh(ApiModel):
    """The mesh of a compared part. The two meshes are aligned, in the second part's coordinates, in millimetres."""

    vertices: list[tuple[float, float, float]]
    triangles: list[tuple[int, int, int]]
    vertex_deviations_mm: list[float]  # the distance from each vertex to the other part
    triangle_deviations_mm: list[float]  # the same for each centroid, or 0 if the triangle's face is unchanged


class ComparedPart(ApiModel):
    """One side of a comparison."""

    name: str  # the file's name, or the indexed part's path
    max_deviation_mm: float  # the largest distance from this part to the other
    mesh: DeviationMesh | None = None  # only on request


class Comparison(ApiModel):
    """The relation of two parts, and their differences after aligning them on their unchanged faces."""

    relation: Literal["same", "mirror", "scaled", "different"]
    max_deviation_mm: float  # for a mirror image or a scaled copy, after reflecting or scaling it
    differences: list[str]  # from the first part to the second
    verified: bool  # as in `DuplicateMatch`
    tolerance_mm: float  # as applied: it is lower for very small parts, and higher for previews
    transform: list[list[float]]  # (4, 4), from the first part's coordinates to the second's, both in millimetres
    first: ComparedPart
    second: ComparedPart


class PartClass(ApiModel):
    """A class, counted over the parts that the caller may see."""

    name: str
    parts: int
    labelled: int  # how many of `parts` have this class as their label
    example: str  # the path of its best match for the query or, without a query, of its most typical part
    example_part: str  # that part's ID
    probability: float | None = None  # that the query belongs to the class
    # Only a family that is named by words has one: "family N", which is accepted in place of its name.
    alias: str | None = Field(default=None, exclude_if=lambda alias: alias is None)


class QueryPhoto(ApiModel):
    """A file of a query that was read as a photo."""

    name: str
    crop: tuple[float, float, float, float]  # left, top, right and bottom, in fractions of the upright image


class SearchResponse(ApiModel):
    """The results of a search, best first."""

    model_config = ConfigDict(title="Answer")

    id: str  # identifies the query: its file names, its part, or "strokes"
    snapshot: int
    results: list[Result]
    classes: list[PartClass] = []
    missing: list[str] = []  # the unavailable partitions, if partial results were requested
    total: int | None = None  # with `text`, the number of results on all pages; not for holes or a region
    corrected_text: str | None = None  # the words that were searched, if a spelling was corrected
    ignored_words: list[str] = []  # left out, because no part has all the words
    suggestions: list[str] = []  # queries that complete the last word
    query_kind: str | None = None  # how it was read: "sketch", "drawing", "photo", "description", "mesh"...
    sheet_views: list[SheetView] = []  # all that were found on a drawing; a result's `views` name those that it matches
    photos: list[QueryPhoto] = []
    warnings: list[str] = []  # why the results are less accurate than the store's settings promise


class ClassList(ApiModel):
    model_config = ConfigDict(title="Classes")

    classes: list[PartClass]


class PartList(ApiModel):
    model_config = ConfigDict(title="Parts")

    parts: list[Part]


class Facet(ApiModel):
    """A metadata field, counted over the files that the caller may see."""

    name: str
    distinct: int  # the number of distinct values
    values: dict[str, int]  # the number of files with each of the most frequent values
    span: tuple[float, float] | None  # the minimum and maximum of a numeric field


class FacetList(ApiModel):
    model_config = ConfigDict(title="Facets")

    fields: list[Facet]


class SnapshotInfo(ApiModel):
    """The snapshot being searched. `parts` and `files` count what the caller may see."""

    snapshot: int
    created: datetime
    parts: int
    files: int
    drawings: int = 0  # those of `files` that are drawings
    encoder: str
    has_appearance: bool = False  # whether it can be searched by photo and by description
    methods: list[str]
