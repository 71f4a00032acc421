"""Parsing of query files and strokes. Each thread has its own sandbox process for untrusted files."""

import threading
from collections.abc import Sequence

import numpy as np

from partseek_core.drawings.page_images import encode_page
from partseek_core.features.part import PartModel
from partseek_core.formats.query_pages import DrawingFile, Photo, read_query_file, render_query_page
from partseek_core.formats.reader import Reader
from partseek_core.formats.references import get_complete_mesh
from partseek_core.formats.registry import READERS, find_reader, list_suffixes
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import PosedMesh, compute_canonical_pose
from partseek_core.geometry.solid import build_solid
from partseek_core.geometry.surfaces import Brep
from partseek_core.geometry.units import get_millimetres_per_unit
from partseek_core.imaging.framing import sample_strokes
from partseek_core.imaging.page import Page
from partseek_core.matching.shape import Shape
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_core.utils.sandbox import SandboxProcess
from partseek_query.inputs.appearance_queries import PhotoQuery
from partseek_query.inputs.drawing_query import select_sketches
from partseek_query.inputs.images import NamedContent, create_image_query, extract_page_sketches
from partseek_query.inputs.queries import MeshQuery, QueryInput
from partseek_query.options import MAX_SKETCHES, InputType, QueryFile, StrokeSketch
from partseek_query.snapshot import Snapshot

_MAX_NAMES_IN_ERROR = 5


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.sandbox = SandboxProcess()


_thread_state = _ThreadState()


def configure_thread_sandbox(timeout_seconds: float, memory_bytes: int) -> None:
    """Set the limits under which the calling thread parses files."""
    _thread_state.sandbox = SandboxProcess(timeout_seconds, memory_bytes)


def is_model_file(filename: str) -> bool:
    """Return whether the suffix of `filename` is that of a 3D model."""
    return _select_reader(filename).kind == "model"


def is_slow_to_read(filename: str) -> bool:
    """Return whether parsing the file may take until the sandbox's timeout."""
    return _select_reader(filename).is_sandboxed


def read_query(
    snapshot: Snapshot,
    files: Sequence[QueryFile],
    stroke_sketches: Sequence[StrokeSketch] = (),
    unit: str = "mm",
    input_type: InputType = "auto",
    view_ids: Sequence[int] = (),
    crops: Sequence[str] = (),
) -> QueryInput | PhotoQuery:
    """Decode one 3D model, or one to three photos, sketches or drawings from `files` and `stroke_sketches` together.

    `unit` is the length unit of a model whose format has none. `input_type` says what the other files show.
    `view_ids` selects among the views of a drawing. `crops` are the crop boxes of photos.
    """
    has_model = any(is_model_file(file.name) for file in files)
    max_input_count = 1 if has_model else MAX_SKETCHES
    if not 1 <= len(files) + len(stroke_sketches) <= max_input_count:
        names = [file.name for file in files[:_MAX_NAMES_IN_ERROR]] + ["strokes"] * len(stroke_sketches)
        raise InputError(
            f"a query is one to {MAX_SKETCHES} sketches, or one 3D model, "
            f"but this one has {', '.join(names) or 'nothing'}"
        )
    if has_model:
        if input_type != "auto" or view_ids or crops:
            raise InputError(f"{files[0].name} is a 3D model; omit input_type, view_ids and crop, which are for images")
        return read_mesh_query(snapshot, files[0], unit)
    drawn = [sample_strokes([np.array(stroke) for stroke in strokes]) for strokes in stroke_sketches]
    contents = _read_contents(files, "photo" if crops and input_type == "auto" else input_type)
    photo_names = [name for name, content in contents if isinstance(content, Photo)]
    if not photo_names:
        if crops or input_type == "photo":
            raise InputError("the query is not a photo; give an image file as a photo, or omit crop and input_type")
        return create_image_query(_convert_photos_to_pages(contents), drawn, snapshot.encoders, view_ids)
    # Beside a photo, another image is taken to be one too.
    images = [(name, content.pixels) for name, content in contents if not isinstance(content, DrawingFile)]
    if drawn or view_ids or len(images) < len(contents):
        raise InputError(f"{photo_names[0]} is a photo; search by it without strokes, drawings or view_ids")
    return PhotoQuery(images, crops, snapshot)


def read_mesh_query(snapshot: Snapshot, file: QueryFile, unit: str) -> MeshQuery:
    """Decode a 3D model. `unit` is its length unit if its format has none."""
    millimetres_per_unit = get_millimetres_per_unit(unit)
    with prefix_errors(file.name):
        mesh, brep = _read_model(file)
        posed = compute_canonical_pose(mesh)
    model = PartModel(posed, snapshot.manifest.features, snapshot.encoders, source_mesh=mesh, brep=brep)
    return MeshQuery(model, millimetres_per_unit if _select_reader(file.name).is_unitless else 1.0)


def read_posed_mesh(file: QueryFile) -> PosedMesh:
    """Parse a 3D model, and move it into its canonical pose."""
    with prefix_errors(file.name):
        mesh, _ = _read_model(file)
        return compute_canonical_pose(mesh)


def read_file_shape(file: QueryFile, unit: str) -> Shape:
    """Parse a 3D model for a comparison. `unit` is its length unit if its format has none."""
    millimetres_per_unit = get_millimetres_per_unit(unit)
    with prefix_errors(file.name):
        solid = build_solid(*_read_model(file))
        return Shape(solid, millimetres_per_unit if _select_reader(file.name).is_unitless else 1.0)


def _read_model(file: QueryFile) -> tuple[Mesh, Brep | None]:
    if not is_model_file(file.name):
        suffixes = ", ".join(list_suffixes("model"))
        raise InputError(f"its suffix is not that of a 3D model ({suffixes}); export it in one of those formats")
    document = _select_reader(file.name).read(file.data, _thread_state.sandbox)
    return get_complete_mesh(document), document.brep


def read_sketches(files: Sequence[QueryFile], input_type: InputType = "auto") -> list[list[np.ndarray]]:
    """Return the sketches of each 2D file, or the best views of a drawing, as points (points, 2)."""
    contents = _convert_photos_to_pages(_read_contents(files, input_type))
    sketches = iter(extract_page_sketches(contents, MAX_SKETCHES))
    return [select_sketches(content) if isinstance(content, DrawingFile) else next(sketches) for _, content in contents]


def read_photo(file: QueryFile) -> np.ndarray:
    """Return the upright uint8 pixels of an image file."""
    ((_, photo),) = _read_contents([file], "photo")
    assert isinstance(photo, Photo)
    return photo.pixels


def render_page(file: QueryFile, page_number: int) -> bytes:
    """Return a page of a 2D file as a greyscale PNG image. The first page is 1."""
    with prefix_errors(file.name):
        if is_model_file(file.name):
            raise InputError("it is a 3D model and has no pages; give a drawing or an image")
        return encode_page(
            _select_reader(file.name).run(render_query_page, file.data, _thread_state.sandbox, page_number)
        )


def _read_contents(files: Sequence[QueryFile], input_type: InputType) -> list[tuple[str, DrawingFile | Page | Photo]]:
    contents = []
    for name, data in files:
        with prefix_errors(name):
            contents.append((name, _select_reader(name).run(read_query_file, data, _thread_state.sandbox, input_type)))
    return contents


def _convert_photos_to_pages(contents: Sequence[tuple[str, DrawingFile | Page | Photo]]) -> list[NamedContent]:
    return [(name, Page(content.pixels) if isinstance(content, Photo) else content) for name, content in contents]


def _select_reader(filename: str) -> Reader:
    """Treat a file with an unknown suffix as an image, whose reader detects the format from the content."""
    return find_reader(filename) or READERS["image"]
