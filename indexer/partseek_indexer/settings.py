"""The options of an indexing run. The command line, `partseek.toml` and `partseek.index` all use this model."""

from os import PathLike, fspath
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

_FILES = "Files (stored with the snapshot)"
_TABLES = "Metadata and classes"
_FEATURES = "Features and models (stored with the snapshot)"
_RUN = "This run"
_RAY = "Ray"


def _convert_path(value: Any) -> Any:
    return fspath(value) if isinstance(value, PathLike) else value


def _convert_list(value: Any) -> Any:
    values = [value] if isinstance(value, str | PathLike) else value
    return list(map(_convert_path, values)) if isinstance(values, list | tuple) else values


Text = Annotated[str, BeforeValidator(_convert_path)]
TextList = Annotated[list[str], BeforeValidator(_convert_list)]


def _define_option(group: str, description: str, metavar: str | None = None, default: Any = None, **limits: Any) -> Any:
    """Return a field whose `group` and `metavar` lay out `--help`."""
    return Field(default, description=description, json_schema_extra={"group": group, "metavar": metavar}, **limits)


class IndexSettings(BaseModel):
    """A setting that is stored with the snapshot keeps its stored value while it is None. An empty string clears it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    include: TextList | None = _define_option(_FILES, "Index only the files that match.", "PATTERN")
    exclude: TextList | None = _define_option(
        _FILES, "Skip the files and directories that match. Adds to the stored exclusions.", "PATTERN"
    )
    remove_exclude: TextList | None = _define_option(_FILES, "Remove a stored exclusion; '*' removes all.", "PATTERN")
    files_from: Text | None = _define_option(_FILES, "Index the files in this table instead of all files.", "TABLE")
    converter: Text | None = _define_option(
        _FILES, "Convert native CAD files, as in 'cad2step {input} {output}.step'. Give it in every run.", "COMMAND"
    )
    add_formats: bool = _define_option(
        _FILES,
        "Also index the formats that this store does not include yet: native CAD files and drawings.",
        default=False,
    )
    unit: TextList | None = _define_option(
        _FILES, "The length unit of STL, OBJ, OFF and PLY files (default: mm).", "[PATTERN=]UNIT"
    )
    map_root: TextList | None = _define_option(
        _FILES, "The directory through which users open the vault's files.", "[VAULT=]DIRECTORY"
    )

    metadata: Text | None = _define_option(_TABLES, "A PDM export, as CSV, XLSX or Parquet.", "TABLE")
    groups_column: str | None = _define_option(
        _TABLES, "The export's column of access groups, or 'none' if it has no such column.", "NAME"
    )
    encoding: str | None = _define_option(
        _TABLES, "The text encoding of CSV files, such as cp1252 (default: UTF-8).", "NAME"
    )
    labels: Text | None = _define_option(_TABLES, "Class labels, in the columns path and class.", "CSV")
    synonyms: Text | None = _define_option(
        _TABLES, "Further synonyms for searches by words, one rule per line.", "FILE"
    )
    classes_from_folders: bool | None = _define_option(_TABLES, "Use the name of each file's directory as its class.")

    encoder: Literal["default", "deep"] | None = _define_option(
        _FEATURES, "'deep' adds SigLIP 2: more accurate, slower to index, and needed for photos and --describe."
    )
    renderer: Literal["numba", "gl"] | None = _define_option(_FEATURES, "'gl' renders with pyrender.")
    bof: bool | None = _define_option(_FEATURES, "Add the bag of features, for the methods bof, cv-lle and anc-lle.")
    lle: bool | None = _define_option(_FEATURES, "Add the method lle. It implies bof.")
    synthetic_views: int | None = _define_option(
        _FEATURES, "k-means centres of each part's view embeddings (default: 8).", ge=1, le=42
    )
    anchors: int | None = _define_option(
        _FEATURES, "k-means centres of the whole vault (default: 1000).", ge=1, le=5000
    )
    neighbours: int | None = _define_option(
        _FEATURES, "Neighbours per point in LLE (default: 40, and 300 for bof).", ge=1, le=1000
    )
    dimensions: int | None = _define_option(
        _FEATURES, "Dimensions of the LLE embeddings (default: 50, and 150 for bof).", ge=1, le=200
    )
    words: int | None = _define_option(
        _FEATURES, "Visual words in the bag of features (default: 2000).", ge=16, le=30_000
    )
    views_per_part: int | None = _define_option(
        _FEATURES, "Histogram centres per part for cv-lle (default: 2).", ge=1, le=42
    )
    amce_delta: float | None = _define_option(
        _FEATURES, "The margin of the ensemble's AMCE rule (default: 0.1).", gt=0, le=10
    )

    refit: bool = _define_option(_RUN, "Fit all models again.", default=False)
    rebuild: bool = _define_option(
        _RUN, "Read every file and compute all features again, with the newest default encoder.", default=False
    )
    retry_failed: bool = _define_option(_RUN, "Read the files that failed in earlier runs again.", default=False)
    allow_removal: bool = _define_option(_RUN, "Publish even if many files have disappeared.", default=False)
    allow_failures: bool = _define_option(_RUN, "Publish even if many files failed.", default=False)
    read_timeout: float = _define_option(
        _RUN, "The timeout for parsing one file (default: 120).", "SECONDS", default=120, gt=0
    )
    shard_parts: int = _define_option(
        _RUN, "The maximum number of parts in a new shard (default: 100000).", default=100_000, ge=1
    )

    address: str | None = _define_option(_RAY, "Join this cluster instead of starting a local one.", "HOST:PORT")
    workers: int | None = _define_option(_RAY, "The number of workers (default: one per CPU).", ge=1)
    gpus: int | None = _define_option(
        _RAY, "The number of GPUs that the workers share (default: all, with the deep encoder or gl).", ge=0
    )

    @model_validator(mode="before")
    @classmethod
    def _apply_implications(cls, values: dict[str, Any]) -> dict[str, Any]:
        if values.get("lle"):
            values = values | {"bof": True}
        elif values.get("bof") is False:
            values = values | {"lle": False}
        if values.get("labels"):
            values = values | {"classes_from_folders": False}
        return values
