"""The HTTP API, version 1. The `name` of each route determines its OpenAPI operation ID, and must not change."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Path, Query, Request, Response, UploadFile
from fastapi.security import HTTPBearer
from pydantic import ConfigDict, Field

from partseek_core.formats.query_pages import MAX_QUERY_PAGES
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.utils.errors import InputError
from partseek_core.utils.limits import DEFAULT_TOLERANCE_MM
from partseek_query.inputs.decoding import configure_thread_sandbox, is_slow_to_read, render_page
from partseek_query.inputs.queries import ORIENTATION_COUNT
from partseek_query.options import (
    MAX_SKETCHES,
    MAX_TOP,
    CheckOptions,
    CompareOptions,
    FilterOptions,
    QueryFile,
    SearchOptions,
    ToleranceMm,
    Unit,
    parse_strokes,
)
from partseek_query.schemas import (
    ApiModel,
    ClassList,
    Comparison,
    DuplicateList,
    FaceList,
    FacetList,
    Part,
    PartClass,
    PartList,
    Result,
    SearchResponse,
    SnapshotInfo,
)
from partseek_query.search import assets, browsing, classification, comparing, duplicates, region_search, searching
from partseek_query.search.meshes import DisplayMesh, export_mesh
from partseek_query.search.view import SnapshotView
from partseek_query.service.app import Error
from partseek_query.service.authorization import compute_access_scope
from partseek_query.service.bounded_executor import BoundedExecutor
from partseek_query.service.logs import log_audit_event
from partseek_query.standardisation.schemas import Standardisation

_UPLOAD_TIMEOUT_SECONDS = 60  # for parsing one uploaded file
_UPLOAD_MEMORY_BYTES = 2 * 2**30
_THREAD_COUNT = max(min(os.cpu_count() or 1, 8), 2)
_ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Error} for status in (400, 401, 403, 404, 413, 422, 429, 503)
}

type ExecutorName = Literal["searches", "lookups", "models"]


class QueryForm(ApiModel):
    """The sketches or the model of a query."""

    model_config = ConfigDict(title="Shown")

    files: list[UploadFile] = Field(
        default=[], max_length=MAX_SKETCHES, description="One to three sketches, or a 3D model."
    )
    strokes: str | None = Field(
        default=None, description="Sketches as JSON: each a list of strokes, each a list of [x, y], with y downwards."
    )


class SearchForm(QueryForm, SearchOptions):
    """A query and its options."""

    model_config = ConfigDict(title="SearchForm")


class CheckForm(ApiModel, CheckOptions):
    """A model to check for duplicates."""

    files: list[UploadFile] = Field(min_length=1, max_length=1, description="A 3D model.")


class CompareForm(ApiModel, CompareOptions):
    """Two parts to compare. Each is either an uploaded model or an indexed part."""

    first_file: UploadFile | None = None
    first_part: str | None = Field(default=None, max_length=4096, description="A path or a part ID.")
    second_file: UploadFile | None = None
    second_part: str | None = Field(default=None, max_length=4096, description="A path or a part ID.")


class MeshForm(ApiModel):
    """An uploaded model or an indexed part."""

    file: UploadFile | None = None
    part: str | None = Field(default=None, max_length=4096, description="A path or a part ID.")
    unit: Unit = "mm"


class SheetForm(ApiModel):
    """A page of a drawing or an image."""

    file: UploadFile
    page: int = Field(default=1, ge=1, le=MAX_QUERY_PAGES, description="The `page` of a view or a dimension.")


class BrowseOptions(FilterOptions):
    """The parameters of a search without a shape."""

    path: str | None = Field(default=None, max_length=4096, description="An exact path. It overrides all filters.")
    top: int = Field(default=20, ge=1, le=MAX_TOP, description="The number of parts.")


class StrokeList(ApiModel):
    """Polylines of [x, y] points in the unit square, with y downwards."""

    model_config = ConfigDict(title="Strokes")

    strokes: list[list[list[float]]]


class RequestContext:
    """Runs the operations of one request on its principal's view of the snapshot, and writes its audit record."""

    def __init__(self, request: Request) -> None:
        self._state = request.app.state
        self._principal = request.scope["principal"]
        self._access_scope = compute_access_scope(self._principal, request.scope["policy"])

    async def run_operation[T](self, operation: Callable[[SnapshotView], T], executor: ExecutorName = "lookups") -> T:
        """Return the result of `operation`, computed on a thread of the named executor."""
        snapshot = self._state.watcher.current
        return await self._state.executors[executor].run(lambda: operation(snapshot.open_view(self._access_scope)))

    async def run_with_uploads[T](
        self, uploads: list[UploadFile], operation: Callable[[SnapshotView, list[QueryFile]], T]
    ) -> T:
        """Run `operation` on the content of `uploads`, which stays on disk while the request is queued."""
        names = [upload.filename or "upload" for upload in uploads]

        def read_and_run(view: SnapshotView) -> T:
            files = [QueryFile(name, upload.file.read()) for name, upload in zip(names, uploads, strict=True)]
            return operation(view, files)

        return await self.run_operation(read_and_run, "models" if any(map(is_slow_to_read, names)) else "searches")

    async def run_on_part[T](self, event: str, part_id: str, operation: Callable[[SnapshotView, str], T]) -> T:
        """Log the access to the part `part_id` as `event`, and run `operation` on that ID."""

        def log_and_run(view: SnapshotView) -> T:
            part = view.catalogue.find_part(part_id)
            log_audit_event(event, self._principal.name, [part.path, *part.copies])
            return operation(view, part_id)

        return await self.run_operation(log_and_run)

    def log_paths(self, event: str, paths: Iterable[str]) -> None:
        """Write the disclosed `paths` to the audit log."""
        log_audit_event(event, self._principal.name, list(dict.fromkeys(paths)))

    def log_access(self, event: str, parts: Sequence[Part] = (), classes: Sequence[PartClass] = ()) -> None:
        """Write every path that `parts` and `classes` disclose to the audit log."""
        paths = [path for part in parts for path in (part.path, *part.copies)]
        paths += [variant.path for part in parts if isinstance(part, Result) for variant in part.alike]
        paths += [path for part in parts for path in (*part.drawings, *part.models)]
        paths += [use.path for part in parts for use in part.used_in]
        paths += [component.path for part in parts for component in part.components if component.path]
        paths += [part_class.example for part_class in classes]
        self.log_paths(event, paths)


def create_executors() -> dict[ExecutorName, BoundedExecutor]:
    """Create the thread pools that the routes expect in `app.state.executors`."""
    configure_sandbox = partial(configure_thread_sandbox, _UPLOAD_TIMEOUT_SECONDS, _UPLOAD_MEMORY_BYTES)
    return {
        "searches": BoundedExecutor(_THREAD_COUNT, queue_size=64),
        "lookups": BoundedExecutor(_THREAD_COUNT, queue_size=1024),  # the web page requests all thumbnails at once
        "models": BoundedExecutor(2, queue_size=8, initializer=configure_sandbox),
    }


async def _create_context(request: Request) -> RequestContext:
    """FastAPI would run a synchronous dependency on a thread."""
    return RequestContext(request)


def _declare_binary_response(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


# The middleware has already checked the token. This dependency only adds the scheme to the OpenAPI document.
router = APIRouter(prefix="/v1", responses=_ERROR_RESPONSES, dependencies=[Depends(HTTPBearer(auto_error=False))])

Context = Annotated[RequestContext, Depends(_create_context)]
PartId = Annotated[str, Path(max_length=64, description="A part ID from a result.")]
PageNumber = Annotated[int, Path(ge=1, description="From 1 to the `page_count` of the drawing.")]
ViewIndex = Annotated[int, Path(ge=0, lt=VIEW_COUNT, description="The `number` of a matched view.")]
Orientation = Annotated[
    int, Query(ge=0, le=ORIENTATION_COUNT - 1, description="The `turn` of a matched view, to align it with the sketch.")
]


@router.post("/search", name="search")
async def search_parts(
    context: Context,
    form: Annotated[SearchForm, Form(media_type="multipart/form-data")],
    url_options: Annotated[SearchOptions, Query()],
    request: Request,
) -> SearchResponse:
    """Find parts by sketches, strokes, a model, an indexed part, holes or faces. URL options override the form's."""
    options = form.model_copy(update=url_options.model_dump(include=set(request.query_params)))
    response = await context.run_with_uploads(
        form.files, lambda view, files: searching.search_parts(view, files, options, parse_strokes(form.strokes))
    )
    context.log_access("search", response.results, response.classes)
    return response


@router.post("/classify", name="classify")
async def classify_query(
    context: Context, form: Annotated[QueryForm, Form(media_type="multipart/form-data")]
) -> ClassList:
    """Rank the classes by the probability that the sketches or the model belong to them."""
    classes = await context.run_with_uploads(
        form.files, lambda view, files: classification.classify_files(view, files, parse_strokes(form.strokes))
    )
    context.log_access("classify", classes=classes)
    return ClassList(classes=classes)


@router.post("/check", name="check")
async def check_model(
    context: Context, form: Annotated[CheckForm, Form(media_type="multipart/form-data")]
) -> DuplicateList:
    """List the parts that have the same shape as a model, its mirror images, scaled copies and nearest parts."""
    result = await context.run_with_uploads(
        form.files, lambda view, files: duplicates.check_model(view, files[0], form)
    )
    context.log_access("check", [*result.duplicates, *result.similar])
    return result


@router.post("/compare", name="compare")
async def compare_parts(
    context: Context, form: Annotated[CompareForm, Form(media_type="multipart/form-data")]
) -> Comparison:
    """Find whether two parts are the same, mirror images or scaled copies, and otherwise what differs."""
    sides = {"first": (form.first_file, form.first_part), "second": (form.second_file, form.second_part)}
    for side, (upload, name) in sides.items():
        if (upload is None) == (name is None):
            raise InputError(f"give either {side}_file or {side}_part")

    def log_and_compare(view: SnapshotView, files: list[QueryFile]) -> Comparison:
        names = [name for _, name in sides.values()]
        context.log_access("compare", [view.catalogue.find_part(name) for name in names if name is not None])
        remaining_files = iter(files)
        first, second = (next(remaining_files) if name is None else name for name in names)
        return comparing.compare_parts(view, first, second, form)

    return await context.run_with_uploads([upload for upload, _ in sides.values() if upload], log_and_compare)


@router.post("/mesh", name="mesh")
async def get_mesh(context: Context, form: Annotated[MeshForm, Form(media_type="multipart/form-data")]) -> DisplayMesh:
    """Return the triangles of a model or of an indexed part, with the face IDs by which a search selects them."""
    if form.file and form.part is None:
        return await context.run_with_uploads([form.file], lambda view, files: export_mesh(view, files[0], form.unit))
    if form.part is None or form.file:
        raise InputError("give either file or part")
    return await context.run_on_part("mesh", form.part, export_mesh)


@router.post("/sheet", name="sheet", **_declare_binary_response("image/png"))
async def render_sheet(
    context: Context, form: Annotated[SheetForm, Form(media_type="multipart/form-data")]
) -> Response:
    """Return a picture of a page of a drawing, on which to show the boxes of a search's views and dimensions."""
    image = await context.run_with_uploads([form.file], lambda _, files: render_page(files[0], form.page))
    return Response(image, media_type="image/png")


@router.get("/classes", name="classes")
async def list_classes(context: Context) -> ClassList:
    """List the classes of the parts."""
    classes = await context.run_operation(classification.list_classes)
    context.log_access("classes", classes=classes)
    return ClassList(classes=classes)


@router.get("/snapshot", name="snapshot")
async def describe_snapshot(context: Context) -> SnapshotInfo:
    """Describe the snapshot being served."""
    return await context.run_operation(browsing.describe_snapshot)


@router.get("/fields", name="fields")
async def list_fields(context: Context) -> FacetList:
    """List the metadata fields that `where` accepts, with their most frequent values."""
    return FacetList(fields=await context.run_operation(lambda view: view.catalogue.count_facets()))


@router.get("/standardisation", name="standardisation")
async def get_standardisation(
    context: Context,
    request: Request,
    top: Annotated[int, Query(ge=1, le=MAX_TOP, description="The number of groups.")] = 50,
    offset: Annotated[int, Query(ge=0, description="The number of groups to skip.")] = 0,
) -> Standardisation:
    """List the groups of interchangeable parts among those that `partseek standardize` has compared, by saving."""
    saved = request.app.state.standardisations
    result: Standardisation = await context.run_operation(
        lambda view: saved.get_page(view.snapshot, view.catalogue, offset, top), "models"
    )
    members = [member for group in result.groups for member in group.members]
    paths = [path for member in members for path in (member.path, *member.other_files)]
    context.log_paths("standardisation", [*paths, *(use.path for member in members for use in member.used_in)])
    return result


@router.get("/parts", name="parts")
async def browse_parts(context: Context, options: Annotated[BrowseOptions, Query()]) -> PartList:
    """Find parts by path, text, metadata and size, without a shape."""

    def find_parts(view: SnapshotView) -> list[Part]:
        if options.path:
            return [view.catalogue.find_part(options.path)]
        return browsing.browse_parts(view, options, options.top)

    parts = await context.run_operation(find_parts)
    context.log_access("parts", parts)
    return PartList(parts=parts)


@router.get("/parts/{part}", name="details")
async def get_part(context: Context, part: PartId) -> Part:
    """Describe one part."""
    details = await context.run_operation(lambda view: view.catalogue.find_part(part))
    context.log_access("details", [details])
    return details


@router.get("/parts/{part}/duplicates", name="duplicates")
async def list_duplicates(
    context: Context, part: PartId, tolerance_mm: ToleranceMm = DEFAULT_TOLERANCE_MM
) -> DuplicateList:
    """List the duplicates of an indexed part, as /v1/check does for a model."""
    matches = await context.run_operation(lambda view: duplicates.find_part_duplicates(view, part, tolerance_mm))
    context.log_access("duplicates", matches)
    return DuplicateList(duplicates=matches)


@router.get("/parts/{part}/faces", name="faces")
async def list_faces(context: Context, part: PartId) -> FaceList:
    """List the faces and holes of a part, with the IDs by which a search selects them."""
    return await context.run_on_part("faces", part, region_search.list_part_faces)


@router.get("/parts/{part}/thumbnail", name="thumbnail", **_declare_binary_response("image/webp"))
async def get_thumbnail(context: Context, part: PartId) -> Response:
    """Return a shaded image of a part."""
    image = await context.run_on_part("thumbnail", part, assets.read_thumbnail)
    # The results change with every stroke, but most of their thumbnails recur.
    headers = {"cache-control": "private, max-age=300", "vary": "cookie, authorization"}
    return Response(image, media_type="image/webp", headers=headers)


@router.get("/parts/{part}/pages/{page}", name="page_picture", **_declare_binary_response("image/png"))
async def get_page(context: Context, part: PartId, page: PageNumber) -> Response:
    """Return one page of a drawing as a greyscale image."""
    image = await context.run_on_part("page", part, partial(assets.read_page_png, page_number=page))
    return Response(image, media_type="image/png")


@router.get("/parts/{part}/views/{view}", name="view_picture", **_declare_binary_response("image/png"))
async def render_view(context: Context, part: PartId, view: ViewIndex, turn: Orientation = 0) -> Response:
    """Return one view of a part as a line drawing."""
    image = await context.run_on_part("view", part, partial(assets.render_view_png, view_index=view, orientation=turn))
    return Response(image, media_type="image/png")


@router.get("/parts/{part}/views/{view}/strokes", name="view_strokes")
async def trace_view(context: Context, part: PartId, view: ViewIndex, turn: Orientation = 0) -> StrokeList:
    """Return one view of a part as strokes, which can be edited and used as a query."""
    trace_strokes = partial(assets.trace_view_strokes, view_index=view, orientation=turn)
    return StrokeList(strokes=await context.run_on_part("view", part, trace_strokes))


@router.get("/parts/{part}/preview", name="preview", **_declare_binary_response("model/stl"))
async def export_preview(context: Context, part: PartId) -> Response:
    """Return a simplified mesh of a part."""
    return Response(await context.run_on_part("preview", part, assets.export_preview_stl), media_type="model/stl")
