"""The extension point for models that are fitted to the vault."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.column_files import read_rows
from partseek_core.storage.columns import Columns, concatenate_columns
from partseek_core.storage.manifest import Bundle, ModelConfig, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.group_names import MEMBER_COLUMNS, Member, list_members
from partseek_core.utils.tables import drop_duplicates, take_by_key
from partseek_indexer.catalogue.draft import CatalogueDraft, DraftPartition
from partseek_indexer.context import RunContext
from partseek_indexer.sharding.selection import ShardSelection


@dataclass(frozen=True)
class TrainingSet:
    """The live parts of a snapshot."""

    shards: list[Shard]
    parts: pa.Table  # `shard`, `row` and `label` of each part with geometry, sorted by shard and row
    label_digest: str  # of the ID and label of each labelled part
    catalogue: CatalogueDraft

    def __len__(self) -> int:
        return len(self.parts)

    def sample_indices(self, max_count: int) -> np.ndarray:
        """Return the ascending indices of a seeded random sample of `parts`."""
        return np.sort(np.random.default_rng(0).choice(len(self), min(max_count, len(self)), replace=False))

    def select_rows(self, indices: np.ndarray) -> list[ShardSelection]:
        """Return the shard rows of the parts at the ascending `indices`."""
        shard_numbers = self.parts["shard"].to_numpy()[indices]
        rows = self.parts["row"].to_numpy()[indices]
        return [ShardSelection(self.shards[n], rows[shard_numbers == n]) for n in np.unique(shard_numbers)]

    def sample_rows(self, max_count: int) -> list[ShardSelection]:
        """Return the shard rows of a seeded random sample."""
        return self.select_rows(self.sample_indices(max_count))

    def read_members(self, indices: np.ndarray) -> list[Member]:
        """Return the texts of the parts at the ascending `indices`, reading one partition at a time."""
        sample = self.parts.take(indices)
        members = []
        for number in pc.unique(sample["shard"]).to_pylist():
            parts = _read_parts(self.catalogue.partitions[number], MEMBER_COLUMNS)
            rows = sample["row"].filter(pc.equal(sample["shard"], number))
            members += list_members(take_by_key(parts, rows, key_column="row"))
        return members


def read_training_set(catalogue: CatalogueDraft, shards: list[Shard]) -> TrainingSet:
    """Return the parts of `catalogue`. This runs on a worker."""
    parts = pa.concat_tables(_read_parts(partition, ()) for partition in catalogue.partitions)
    labelled = parts.select(["part", "label"]).drop_null().sort_by("part")
    pairs = pc.binary_join_element_wise(labelled["part"], labelled["label"], "\0").to_pylist()
    label_digest = sha256("\0".join(pairs).encode()).hexdigest()
    return TrainingSet(shards, parts.select(["shard", "row", "label"]), label_digest, catalogue)


def _read_parts(partition: DraftPartition, names: Sequence[str]) -> pa.Table:
    """Return one row per part with geometry, which includes the columns `names`. Any of its files can label it."""
    rows = partition.read_rows(["part", "shard", "row", "label", "geometry_error", *names])
    rows = rows.filter(rows["geometry_error"].is_null()).sort_by([("row", "ascending"), ("label", "ascending")])
    return drop_duplicates(rows, "part")


class FitResult(NamedTuple):
    bundle: Bundle
    notes: tuple[str, ...] = ()
    anchor_node_count: int = 0  # machines that took part in a distributed k-means


class ModelTrainer(Protocol):
    """Fits one model, and computes its outputs for the rows of a shard."""

    name: str
    input_columns: tuple[str, ...]  # the model is refitted when one of these shard columns is recomputed
    input_models: tuple[str, ...]  # and when one of these models is refitted
    rows_per_task: int  # when the model is applied
    seconds_per_part: float  # the approximate cost on one core of fitting it, and of applying it

    def get_fit_inputs(self, config: ModelConfig, training_set: TrainingSet) -> object:
        """Return the hyperparameters and labels that determine the model. Their `repr` is hashed and stored."""

    def fit(self, context: RunContext, config: ModelConfig, training_set: TrainingSet) -> FitResult:
        """Fit the model and write it to the store."""

    def apply(
        self, store: SnapshotRepository, config: ModelConfig, model: Bundle, selection: ShardSelection
    ) -> Iterable[Columns]:
        """Yield the model's outputs for the selected rows, in chunks. This runs on a worker."""


def read_sample(
    store: SnapshotRepository, sample: list[ShardSelection], names: list[str], model_name: str | None = None
) -> Columns:
    """Return the columns `names` of the sampled rows: features, or the outputs of the model `model_name`."""
    chunks: list[Columns] = []
    for shard, rows in sample:
        bundles = [shard.model_outputs[model_name]] if model_name else shard.column_bundles
        chunks += read_rows(store, bundles, rows, names)
    return concatenate_columns(chunks)
