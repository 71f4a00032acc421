"""A snapshot's manifest: its settings, and every file that belongs to it with its size and checksum."""

from collections.abc import Container, Iterator
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT_VERSION = 3


class Record(BaseModel):
    """An immutable JSON object. An unknown field is an error, because ignoring it could drop a restriction."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class FileInfo(Record):
    size: int  # bytes
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")


class Bundle(Record):
    """Immutable files in one directory of the store."""

    directory: str = Field(pattern=r"^[a-z]+/[\w-]+$")
    files: dict[str, FileInfo]

    @property
    def names(self) -> list[str]:
        """The names of the files, relative to the root of the store."""
        return [f"{self.directory}/{filename}" for filename in self.files]

    def select_columns(self, columns: Container[str]) -> Bundle:
        """Return the subset of the files that holds `columns`."""
        files = {filename: info for filename, info in self.files.items() if filename.partition(".")[0] in columns}
        return Bundle(directory=self.directory, files=files)


class SourceConfig(Record):
    """Which files of the vaults are indexed, and how they are interpreted."""

    include: list[str] = []
    exclude: list[str] = []
    files_from: str | None = None
    files_from_encoding: str | None = None
    # The command itself is never stored: whoever can write the store could then run code on the indexer.
    requires_converter: bool = False
    # The names of the readers in use. A store does not gain formats that its exclusions were not written for.
    formats: list[str] = ["stl", "off", "obj", "ply", "3mf", "glb", "gltf", "step", "stpz", "iges"]
    unit: list[str] = []  # [PATTERN=]UNIT
    map_root: list[str] = []  # [VAULT=]DIRECTORY
    is_recorded: bool = True  # False in format 1, which stores only `unit` and `map_root`


class FeatureConfig(Record):
    """The settings that select and parameterise the extractors."""

    encoder: str = "default"
    renderer: str = "numba"
    synthetic_views: int = 8
    bof: bool = False
    line_revision: str = ""  # identifies the line encoder's preprocessing and weights
    deep_revision: str = ""  # identifies the deep encoder's weights; empty unless `encoder` is "deep"


class ModelConfig(Record):
    """The hyperparameters of the models that are fitted to the vault."""

    anchors: int = 1000
    neighbours: int | None = None  # None selects each embedding's own default
    dimensions: int | None = None
    words: int = 2000
    views_per_part: int = 2
    amce_delta: float = 0.1
    lle: bool = False
    classes_from_folders: bool = False


class ColumnGroup(Record):
    """The columns that one extractor computed for the rows of a shard."""

    version: str
    bundle: Bundle


class Shard(Record):
    """Up to `--shard-parts` parts, with one row per part in each column."""

    row_count: int
    live_count: int  # rows that the catalogue references
    slot: int = 0  # the lowest number that was unused when the shard was created; it determines the partition
    document_type: Literal["model", "drawing"] = "model"  # of all its rows
    ids: Bundle
    column_groups: dict[str, ColumnGroup]  # by extractor name
    candidate_index: Bundle
    model_outputs: dict[str, Bundle] = {}  # by model name
    unpurged_count: int = 0  # rows that are no longer live, but whose assets are still stored

    @property
    def column_bundles(self) -> list[Bundle]:
        """The bundles of the part IDs and of every extractor's columns."""
        return [self.ids, *(group.bundle for group in self.column_groups.values())]

    def reduce_live_count(self, live_count: int) -> Shard:
        """Return the shard after the catalogue has stopped referencing all but `live_count` of its rows."""
        unpurged_count = self.unpurged_count + self.live_count - live_count
        return self.model_copy(update={"live_count": live_count, "unpurged_count": unpurged_count})


class PartitionedCatalogue(Record):
    """A Parquet file for each shard, in the order of the shards, followed by one for the rows without a part."""

    partitions: list[Bundle]
    fields: list[str]  # the names of the metadata fields, in the order in which they are displayed


class FittedModel(Record):
    bundle: Bundle
    input_digest: str  # of its hyperparameters and labels; the model is refitted when it changes
    fitted_part_count: int  # parts in the snapshot when it was fitted
    added_part_count: int = 0  # parts added since


class RunInputs(Record):
    """Digests of the inputs of a run. The next run skips the stages whose inputs are equal."""

    sources: str  # the settings that select, read and interpret files
    derivation: str  # the release and the hyperparameters, which determine the links, models and text index
    buffers: str  # the glTF buffers, which have no catalogue rows
    exports: str  # the tables and settings that determine the annotations
    annotation_notes: list[str]  # the notes that those inputs cause
    missing_since: datetime | None  # the earliest such time in the annotations


class RunSummary(Record):
    """The outcome of an indexing run, counted in files: `files` = `processed` + `unchanged` + `failed`."""

    files: int
    processed: int  # their features were computed in this run
    unchanged: int  # their content was already indexed, possibly under another path
    removed: int
    failed: int
    skipped: int  # files of other types, which `files` does not count
    resumed: int  # those of `unchanged` that an interrupted run had completed
    skipped_types: dict[str, int]
    seconds: dict[str, float]  # wall-clock time by stage
    worker_seconds: dict[str, float]  # time by extraction step, summed over the workers
    anchor_nodes: int  # machines that took part in the anchor k-means
    notes: list[str]
    unmatched: list[str]  # the first paths in the metadata export that match no file


class Manifest(Record):
    """A snapshot of format 2 or 3. `format1.convert_manifest` produces one from format 1."""

    format: int = FORMAT_VERSION
    number: int
    created: datetime
    restores: int | None = None  # the snapshot that a rollback republished
    held: bool = False  # True from a rollback until its release
    vaults: dict[str, str]  # the URL of each vault, by the prefix of its paths
    roots: dict[str, str]  # the directory where users find each vault, by the same prefix
    sources: SourceConfig
    features: FeatureConfig
    hyperparameters: ModelConfig
    has_access_groups: bool | None  # None in format 1, where only the catalogue shows it
    catalogue: PartitionedCatalogue | Bundle  # a single file before format 3
    shards: list[Shard]
    models: dict[str, FittedModel]
    artefacts: dict[str, Bundle] = {}  # optional data by name, such as the encoder's weights
    inputs: RunInputs | None = None  # None before format 3, and after a rollback
    summary: RunSummary

    @property
    def parts(self) -> int:
        """The number of distinct parts, not counting drawings."""
        return sum(shard.live_count for shard in self.shards if shard.document_type == "model")

    @property
    def drawing_count(self) -> int:
        """The number of distinct drawings."""
        return sum(shard.live_count for shard in self.shards if shard.document_type == "drawing")

    @property
    def catalogue_bundles(self) -> list[Bundle]:
        """The distinct bundles of the catalogue."""
        return [self.catalogue] if isinstance(self.catalogue, Bundle) else self.catalogue.partitions

    def get_catalogue_bundle(self, number: int) -> Bundle:
        """Return the bundle that contains the catalogue's partition `number`."""
        return self.catalogue if isinstance(self.catalogue, Bundle) else self.catalogue.partitions[number]

    def iter_bundles(self) -> Iterator[Bundle]:
        """Yield every bundle of the snapshot. Several may share a directory."""
        yield from self.catalogue_bundles
        yield from self.artefacts.values()
        yield from (model.bundle for model in self.models.values())
        for shard in self.shards:
            yield from (*shard.column_bundles, shard.candidate_index, *shard.model_outputs.values())
