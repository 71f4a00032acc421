"""The Python API for searching a store, directly or through a service.

The search code is imported only in `open`, so that a client of a service loads neither numba nor a Unix-only module.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from partseek.api.backend import Backend
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_core.utils.limits import DEFAULT_SIMILAR_PARTS, DEFAULT_TOLERANCE_MM, check_file_size
from partseek_core.utils.locations import Url, wrap_io_errors
from partseek_core.utils.validation import wrap_validation_errors
from partseek_query.options import CheckOptions, CompareOptions, QueryFile, SearchOptions
from partseek_query.schemas import (
    Comparison,
    DuplicateMatch,
    FaceList,
    Facet,
    Part,
    PartClass,
    Result,
    SearchResponse,
    SimilarPart,
    SnapshotInfo,
)

type File = Url | tuple[str, bytes]  # a file's path, or its name and content


class FilterArguments(TypedDict, total=False):
    """The keyword arguments by which `Index.search` and `Index.browse` filter parts."""

    size: float | Iterable[float]  # one to three of the part's extents, in millimetres and in any order
    tolerance: float | None  # the relative tolerance of each extent: 0.1, or 0.02 with `same_size`
    where: str | Iterable[str] | Mapping[str, object]  # "mass=1..5", or {"material": "steel"}
    text: str  # words to find in names, paths, metadata and drawings
    latest: bool  # exclude superseded revisions
    kind: Literal["model", "drawing"] | None  # by default, a model represents its drawings


class CheckResult(list[DuplicateMatch]):
    """The list of a model's duplicates. The attribute `similar` lists the nearest other parts, nearest first."""

    def __init__(self, duplicates: Iterable[DuplicateMatch] = (), similar: Iterable[SimilarPart] = ()) -> None:
        super().__init__(duplicates)
        self.similar = list(similar)


class SearchResults(list[Result]):
    """The results of a search, best first. The attributes describe how its `text` was matched.

    Attributes:
        total: The number of results regardless of `top`, or None without text.
        corrected_text: The words that were searched, if a spelling was corrected.
        ignored_words: The words that were left out, because no part has them all.
        suggestions: Queries that complete the last word.
        query_kind: How the query was read, such as "sketch", "drawing" or "photo".
        photos: The files that were read as photos, each with the crop box that was used.
        warnings: Why the results may be less accurate than usual.
    """

    def __init__(self, response: SearchResponse) -> None:
        super().__init__(response.results)
        self.total = response.total
        self.corrected_text = response.corrected_text
        self.ignored_words = response.ignored_words
        self.suggestions = response.suggestions
        self.query_kind = response.query_kind
        self.photos = response.photos
        self.warnings = response.warnings


class Index:
    """A searchable snapshot, from `partseek.open` or `partseek.connect`. A `path` may also be a part ID."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def search(
        self,
        *files: File | list[File],
        top: int = 10,
        method: str = "default",
        like: str | Iterable[str] = (),
        unlike: str | Iterable[str] = (),
        classes: str | Iterable[str] = (),
        exact: bool = False,
        fold: bool = False,
        same_size: bool = False,
        mirror: bool = True,
        unit: str = "mm",
        holes: str | Iterable[Iterable[float]] = "",
        hole_ids: Iterable[int] = (),
        mates: bool = False,
        face_ids: Iterable[int] = (),
        region: bool = False,
        tolerance_mm: float = 0.1,
        ignore_size: bool = False,
        input_type: str = "auto",
        view_ids: Iterable[int] = (),
        all_words: bool = False,
        describe: str = "",
        crop: Iterable[str | Iterable[float]] = (),
        lines_only: bool = False,
        **filters: Unpack[FilterArguments],
    ) -> SearchResults:
        """Return the parts most similar to one to three sketches or photos, or a 3D model, best first.

        With `holes`, `hole_ids`, `face_ids` or `region`, return the parts that contain those holes or faces instead.
        With only `text`, return the parts that best match its words.

        Args:
            files: Paths, or (name, content) pairs.
            top: The number of results.
            method: The name of the ranking method.
            like: The paths of relevant parts. Without `files`, the first is the query.
            unlike: The paths of irrelevant parts.
            classes: Return only parts of these classes.
            exact: Score every part instead of a shortlist.
            fold: Collapse near-duplicates into the `alike` list of the best of them.
            same_size: Return only parts of the model's size.
            mirror: Find the model's mirror images too; if false, exclude them.
            unit: The length unit of a model whose format has none.
            holes: A hole pattern in millimetres: (x, y, diameter) for each hole, or text such as "circle:6,64,5.5".
            hole_ids: Take the hole pattern from these holes of the part `like`.
            mates: Ignore the diameters of the hole pattern.
            face_ids: Search for these faces of the part `like`, as `faces` lists them.
            region: Search for the feature that the one file models.
            tolerance_mm: The tolerance of a hole pattern or a region.
            ignore_size: Rank by the model's shape alone, without preferring parts of its size.
            input_type: What an image or a 2D file shows: "sketch", "drawing" or "photo". "auto" detects it.
            all_words: In a search by `text` alone, ignore no word, even if no part has them all.
            describe: Words for what the part looks like, instead of `files`. It needs the deep encoder.
            crop: For each photo, its (left, top, right, bottom) in fractions of the image, or "auto".
            lines_only: Rank a sketch or a model without the deep encoder, which is faster.
            view_ids: Use only these views of a drawing, by the `id` of a matched view's `sheet_view`.
            filters: `size`, `tolerance`, `where`, `text`, `latest` and `kind`; see `FilterArguments`.
        """
        options = _build_options(
            filters,
            top=top,
            method=method,
            like=_convert_to_list(like),
            unlike=_convert_to_list(unlike),
            classes=_convert_to_list(classes),
            all_words=all_words,
            describe=describe,
            crop=[box if isinstance(box, str) else ",".join(map(str, box)) for box in crop],
            lines_only=lines_only,
            exact=exact,
            fold=fold,
            same_size=same_size,
            mirror=mirror,
            unit=unit,
            holes=holes,
            hole_ids=list(hole_ids),
            mates=mates,
            face_ids=list(face_ids),
            region=region,
            tolerance_mm=tolerance_mm,
            ignore_size=ignore_size,
            input_type=input_type,
            view_ids=list(view_ids),
        )
        return SearchResults(self._backend.search_parts(_read_files(files), options))

    def check(
        self,
        model: File,
        *,
        unit: str = "mm",
        tolerance_mm: float = DEFAULT_TOLERANCE_MM,
        similar: int = DEFAULT_SIMILAR_PARTS,
    ) -> CheckResult:
        """Return the parts with the same shape as `model`, then its mirror images, then its scaled copies.

        Args:
            model: A path, or a (name, content) pair.
            unit: The length unit of a model whose format has none.
            tolerance_mm: The largest deviation between parts that are the same.
            similar: The most parts to list in the result's attribute `similar`.
        """
        with wrap_validation_errors():
            options = CheckOptions(unit=unit, tolerance_mm=tolerance_mm, similar=similar)
        result = self._backend.check_model(read_file(model), options)
        return CheckResult(result.duplicates, result.similar)

    def duplicates(self, path: str, *, tolerance_mm: float = DEFAULT_TOLERANCE_MM) -> list[DuplicateMatch]:
        """Return the duplicates of the indexed part at `path`, in the order of `check`."""
        with wrap_validation_errors():
            options = CheckOptions(tolerance_mm=tolerance_mm)
        return self._backend.find_part_duplicates(path, options.tolerance_mm)

    def compare(
        self,
        first: File,
        second: File,
        *,
        tolerance_mm: float = DEFAULT_TOLERANCE_MM,
        unit: str = "mm",
        deviations: bool = False,
    ) -> Comparison:
        """Return the relation of two parts, and the differences from the first to the second.

        Args:
            first: The path of an indexed part as a string, or a file as a `Path` or a (name, content) pair.
            second: Likewise.
            tolerance_mm: The largest deviation between parts that are the same.
            unit: The length unit of a file whose format has none.
            deviations: Also return both meshes, with the deviation of each vertex.
        """
        with wrap_validation_errors():
            options = CompareOptions(unit=unit, tolerance_mm=tolerance_mm, deviations=deviations)
        first_source, second_source = (part if isinstance(part, str) else read_file(part) for part in (first, second))
        return self._backend.compare_parts(first_source, second_source, options)

    def browse(self, *, top: int = 10, **filters: Unpack[FilterArguments]) -> list[Part]:
        """Return up to `top` parts that pass `filters`: the best matches of any `text`, then by path length."""
        options = _build_options(filters, top=top)
        return self._backend.browse_parts(options, options.top)

    def fields(self) -> list[Facet]:
        """Return the metadata fields, each with its most frequent values."""
        return self._backend.count_facets()

    def classify(self, *files: File | list[File]) -> list[PartClass]:
        """Return every class with its probability for the sketches or the model in `files`, most probable first."""
        return self._backend.classify_files(_read_files(files))

    def classes(self) -> list[PartClass]:
        """Return every class, with its number of parts and an example."""
        return self._backend.list_classes()

    def part(self, path: str) -> Part:
        """Return the indexed part at `path`."""
        return self._backend.find_part(path)

    def faces(self, path: str) -> FaceList:
        """Return the faces and holes of the indexed part at `path`, with the IDs by which `search` selects them."""
        return self._backend.list_part_faces(path)

    def thumbnail(self, path: str) -> bytes:
        """Return a WebP image of the indexed part at `path`."""
        return self._backend.read_thumbnail(path)

    def info(self) -> SnapshotInfo:
        """Describe the snapshot being searched."""
        return self._backend.describe_snapshot()


def open(store: Url, snapshot: int | None = None) -> Index:
    """Open the newest snapshot of `store`, or the one numbered `snapshot`. Open it again to see a later snapshot."""
    _prepare_kernels()
    from partseek.api.local_backend import LocalBackend
    from partseek_core.storage.cache import prune_cache
    from partseek_core.storage.repository import SnapshotRepository
    from partseek_query.search.view import create_local_view
    from partseek_query.snapshot import Snapshot

    repository = SnapshotRepository(store)
    manifest = repository.load_manifest(snapshot)
    prune_cache(repository, manifest)
    return Index(LocalBackend(create_local_view(Snapshot(repository, manifest))))


def compare(
    first: File,
    second: File,
    *,
    tolerance_mm: float = DEFAULT_TOLERANCE_MM,
    unit: str = "mm",
    deviations: bool = False,
) -> Comparison:
    """Compare two model files, without a store. The arguments are those of `Index.compare`."""
    _prepare_kernels()
    from partseek_query.search.comparing import compare_files

    with wrap_validation_errors():
        options = CompareOptions(unit=unit, tolerance_mm=tolerance_mm, deviations=deviations)
    return compare_files(read_file(first), read_file(second), options)


def connect(url: str, token: str | None = None) -> Index:
    """Connect to the `partseek serve` at `url`. `token` defaults to the environment variable `PARTSEEK_TOKEN`."""
    from partseek.api.client import HttpBackend

    return Index(HttpBackend(url, token))


def read_file(file: File) -> QueryFile:
    """Return the name and content of `file`, reading it if it is a path."""
    if not isinstance(file, str | PathLike):
        return QueryFile(*file)
    with prefix_errors(str(file)), wrap_io_errors("it cannot be read", InputError):
        check_file_size(Path(file).stat().st_size)
        return QueryFile(str(file), Path(file).read_bytes())


def _prepare_kernels() -> None:
    from partseek_core.utils.kernel_cache import enable_lazy_kernel_cache

    enable_lazy_kernel_cache()


def _read_files(arguments: Iterable[File | list[File]]) -> list[QueryFile]:
    file_lists = (argument if isinstance(argument, list) else [argument] for argument in arguments)
    return [read_file(file) for file_list in file_lists for file in file_list]


def _build_options(filters: FilterArguments, **options: Any) -> SearchOptions:
    if unknown_names := filters.keys() - FilterArguments.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown_names)!r}")
    size = filters.get("size", ())
    where = filters.get("where", ())
    if isinstance(where, Mapping):
        where = [f"{name}={value}" for name, value in where.items()]
    lists = {"size": list(size) if isinstance(size, Iterable) else [size], "where": _convert_to_list(where)}
    with wrap_validation_errors():
        return SearchOptions.model_validate({**options, **filters, **lists})


def _convert_to_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
