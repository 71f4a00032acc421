"""The options of a request, and the limits on each."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, Json

from partseek_core.utils.limits import (
    DEFAULT_SIMILAR_PARTS,
    DEFAULT_TOLERANCE_MM,
    MAX_SIMILAR_PARTS,
    MAX_TOLERANCE_MM,
    MIN_TOLERANCE_MM,
)
from partseek_core.utils.validation import wrap_validation_errors
from partseek_query.crop_boxes import MAX_CROP_BOX_LENGTH, parse_crop_box
from partseek_query.hole_patterns import MAX_PATTERN_HOLES, MAX_PATTERN_LENGTH, format_hole_pattern, parse_hole_pattern

MAX_SKETCHES = 3
MAX_TOP = 10_000
MAX_FEEDBACK_PARTS = 20
MAX_REGION_FACES = 200
MAX_POINTS_PER_STROKE = 20_000
MAX_STROKES_PER_SKETCH = 10_000
MAX_POINTS_PER_REQUEST = 100_000  # seven minutes of continuous drawing with a 240 Hz pen

InputType = Literal["auto", "sketch", "drawing", "photo"]
_Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
_Names = list[Annotated[str, Field(max_length=4096)]]
Stroke = Annotated[list[tuple[_Coordinate, _Coordinate]], Field(min_length=1, max_length=MAX_POINTS_PER_STROKE)]
StrokeSketch = Annotated[list[Stroke], Field(max_length=MAX_STROKES_PER_SKETCH)]
Unit = Annotated[str, Field(max_length=10, description="The length unit of a model whose format has none.")]
ToleranceMm = Annotated[
    float,
    Field(
        ge=MIN_TOLERANCE_MM, le=MAX_TOLERANCE_MM, description="The largest deviation between parts that are the same."
    ),
]


def _check_hole_pattern(text: str) -> str:
    if text:
        parse_hole_pattern(text)
    return text


_HolePattern = Annotated[
    str, Field(max_length=MAX_PATTERN_LENGTH), BeforeValidator(format_hole_pattern), AfterValidator(_check_hole_pattern)
]


def _check_crop_box(text: str) -> str:
    parse_crop_box(text)
    return text


_CropBox = Annotated[str, Field(max_length=MAX_CROP_BOX_LENGTH), AfterValidator(_check_crop_box)]
_Ids = list[Annotated[int, Field(ge=0)]]


class QueryFile(NamedTuple):
    """A file to search by. The suffix of `name` selects its reader."""

    name: str
    data: bytes


class FilterOptions(BaseModel):
    """Conditions on the size and metadata of the parts."""

    model_config = ConfigDict(frozen=True)

    size: list[Annotated[float, Field(ge=0, le=1e9)]] = Field(
        default=[], max_length=3, description="One to three of the part's extents, in millimetres and in any order."
    )
    tolerance: float | None = Field(
        default=None, ge=0, le=1, description="The relative tolerance of each extent: 0.1, or 0.02 with same_size."
    )
    where: _Names = Field(default=[], max_length=100, description="Conditions such as material=steel or mass=1..5.")
    text: str = Field(default="", max_length=200, description="Words to find in names, paths, metadata and drawings.")
    latest: bool = Field(default=False, description="Exclude superseded revisions.")
    kind: Literal["model", "drawing"] | None = Field(
        default=None, description="Return only models or only drawings. By default a model represents its drawings."
    )


class SearchOptions(FilterOptions):
    """The options of a search by shape."""

    top: int = Field(default=10, ge=1, le=MAX_TOP, description="The number of results.")
    offset: int = Field(default=0, ge=0, le=MAX_TOP, description="The number of results to skip, for later pages.")
    method: str = Field(default="default", max_length=40, description="The ranking method.")
    like: _Names = Field(
        default=[],
        max_length=MAX_FEEDBACK_PARTS,
        description="Relevant parts, by path or ID. Without a file or strokes, the first is the query.",
    )
    unlike: _Names = Field(default=[], max_length=MAX_FEEDBACK_PARTS, description="Irrelevant parts, by path or ID.")
    classes: _Names = Field(default=[], max_length=1000, description="Return only parts of these classes.")
    all_words: bool = Field(
        default=False, description="In a search by text alone, ignore no word, even if no part has them all."
    )
    exact: bool = Field(default=False, description="Score every part instead of a shortlist.")
    fold: bool = Field(default=False, description="Collapse near-duplicates among the best 600 parts.")
    classify: int = Field(default=0, ge=0, le=1000, description="Also return this many of the most probable classes.")
    partial: bool = Field(default=False, description="Respond even if some partitions are unavailable, and name them.")
    same_size: bool = Field(default=False, description="Return only parts of the query model's size.")
    mirror: bool = Field(default=True, description="Find the model's mirror images too; if false, exclude them.")
    ignore_size: bool = Field(default=False, description="Rank by a model's shape alone, without preferring its size.")
    input_type: InputType = Field(
        default="auto", description="What an image or a 2D file shows. With auto, its content decides."
    )
    crop: list[_CropBox] = Field(
        default=[],
        max_length=MAX_SKETCHES,
        description="The object in each photo: LEFT,TOP,RIGHT,BOTTOM in fractions of the upright image, or auto.",
    )
    describe: str = Field(
        default="", max_length=500, description="Words for the part's appearance. It needs the deep encoder."
    )
    lines_only: bool = Field(
        default=False, description="Rank a sketch or a model without the deep encoder, which is faster."
    )
    view_ids: _Ids = Field(default=[], max_length=100, description="Use only these of a drawing's `sheet_views`.")
    unit: Unit = "mm"
    holes: _HolePattern = Field(
        default="",
        description="Find the parts with this hole pattern, in millimetres: a JSON list of [x, y, diameter], or items "
        "separated by semicolons, each X,Y,DIAMETER or circle:COUNT,CIRCLE_DIAMETER,DIAMETER[,DEGREES] or "
        "rectangle:WIDTH,HEIGHT,DIAMETER.",
    )
    hole_ids: _Ids = Field(
        default=[],
        max_length=MAX_PATTERN_HOLES,
        description="Take the hole pattern from these holes of the liked part.",
    )
    mates: bool = Field(default=False, description="Ignore the diameters of the hole pattern.")
    face_ids: _Ids = Field(
        default=[],
        max_length=MAX_REGION_FACES,
        description="Find the parts that contain these faces of the liked part.",
    )
    region: bool = Field(default=False, description="Find the parts that contain the feature that the file models.")
    tolerance_mm: float = Field(default=0.1, ge=0, le=10, description="The tolerance of a hole pattern or a region.")


class CheckOptions(BaseModel):
    """The options of a check for duplicates."""

    model_config = ConfigDict(frozen=True)

    unit: Unit = "mm"
    tolerance_mm: ToleranceMm = DEFAULT_TOLERANCE_MM
    similar: int = Field(
        default=DEFAULT_SIMILAR_PARTS, ge=0, le=MAX_SIMILAR_PARTS, description="The most similar parts to list."
    )


class CompareOptions(BaseModel):
    """The options of a comparison of two parts."""

    model_config = ConfigDict(frozen=True)

    unit: Unit = "mm"
    tolerance_mm: ToleranceMm = DEFAULT_TOLERANCE_MM
    deviations: bool = Field(default=False, description="Return both meshes, with the deviation of each vertex.")


def _check_point_count(sketches: list[StrokeSketch]) -> list[StrokeSketch]:
    point_count = sum(len(stroke) for sketch in sketches for stroke in sketch)
    if point_count > MAX_POINTS_PER_REQUEST:
        raise ValueError(
            f"{point_count:,} points exceed the limit of {MAX_POINTS_PER_REQUEST:,} per request; simplify the strokes"
        )
    return sketches


class _StrokesField(BaseModel):
    strokes: Json[Annotated[list[StrokeSketch], Field(max_length=MAX_SKETCHES), AfterValidator(_check_point_count)]]


def parse_strokes(text: str | None) -> list[StrokeSketch]:
    """Parse the `strokes` field of a request: a JSON list of sketches, each a list of strokes of [x, y] points."""
    with wrap_validation_errors():
        return _StrokesField.model_validate({"strokes": text or "[]"}).strokes
