"""Reuse or refitting of each model, and its application to the shards that lack its outputs."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from partseek_core.storage.column_files import write_columns
from partseek_core.storage.columns import concatenate_columns, pack_columns, unpack_columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, FeatureConfig, FittedModel, ModelConfig, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import StoreError
from partseek_indexer.context import RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.models.bag_of_features import HistogramEmbeddingTrainer, VocabularyTrainer
from partseek_indexer.models.classes import ClassTrainer
from partseek_indexer.models.manifold import ManifoldTrainer
from partseek_indexer.models.trainer import FitResult, ModelTrainer, TrainingSet
from partseek_indexer.sharding.selection import ShardSelection

_MAX_ADDED_FRACTION = 0.5  # a model is refitted when more parts than this fraction of its training set have been added


class ModelUpdate(NamedTuple):
    models: dict[str, FittedModel]
    shards: list[Shard]  # with the outputs of every model
    fits: list[FitResult]


def list_trainers(features: FeatureConfig, config: ModelConfig) -> list[ModelTrainer]:
    """Return the trainers of the enabled models. Each comes after the models that it depends on."""
    trainers: list[ModelTrainer] = [ManifoldTrainer(), ClassTrainer()]
    if features.bof:
        trainers += [VocabularyTrainer(), HistogramEmbeddingTrainer("cv-lle"), HistogramEmbeddingTrainer("anc-lle")]
        if config.lle:
            trainers.append(HistogramEmbeddingTrainer("lle"))
    return trainers


def update_models(
    context: RunContext,
    trainers: list[ModelTrainer],
    config: ModelConfig,
    training_set: TrainingSet,
    reusable: Mapping[str, FittedModel],
    added_part_count: int,
    recomputed_columns: Container[str],
) -> ModelUpdate:
    """Return a model for each of `trainers`: the one in `reusable` if it is still valid, or else a new one."""
    if len(training_set) == 0:
        return ModelUpdate({}, [_replace_outputs(shard, {}) for shard in training_set.shards], [])
    names = {trainer.name for trainer in trainers}
    shards = [
        _replace_outputs(shard, {name: bundle for name, bundle in shard.model_outputs.items() if name in names})
        for shard in training_set.shards
    ]
    models = {}
    fits: dict[str, FitResult] = {}
    for trainer in trainers:
        training_set = replace(training_set, shards=list(shards))
        input_digest = sha256(repr(trainer.get_fit_inputs(config, training_set)).encode()).hexdigest()[:16]
        model = reusable.get(trainer.name)
        if (
            model is not None
            and model.input_digest == input_digest
            and model.added_part_count + added_part_count <= _MAX_ADDED_FRACTION * model.fitted_part_count
            and not any(name in fits for name in trainer.input_models)
            and not any(column in recomputed_columns for column in trainer.input_columns)
        ):
            model = model.model_copy(update={"added_part_count": model.added_part_count + added_part_count})
        else:
            fit = fits[trainer.name] = trainer.fit(context, config, training_set)
            model = FittedModel(bundle=fit.bundle, input_digest=input_digest, fitted_part_count=len(training_set))
        models[trainer.name] = model

        outdated = [
            n for n, shard in enumerate(shards) if trainer.name in fits or trainer.name not in shard.model_outputs
        ]
        outputs = _apply_model(context, trainer, config, model.bundle, [shards[number] for number in outdated])
        for number, bundle in zip(outdated, outputs, strict=True):
            shards[number] = _replace_outputs(shards[number], shards[number].model_outputs | {trainer.name: bundle})
    return ModelUpdate(models, shards, list(fits.values()))


def _apply_model(
    context: RunContext, trainer: ModelTrainer, config: ModelConfig, model: Bundle, shards: list[Shard]
) -> list[Bundle]:
    """Return the outputs for each shard. Shards are split into chunks, so that even one keeps all workers busy."""
    if not shards:
        return []
    store = context.store
    row_count = sum(shard.row_count for shard in shards)
    with context.start_stage(trainer.name, trainer.seconds_per_part * row_count, allows_threads=True) as executor:
        chunk_size = min(trainer.rows_per_task, row_count // executor.worker_count + 1)
        chunk_tasks = []
        merge_tasks = []
        for shard in shards:
            chunk_names = []
            for start in range(0, shard.row_count, chunk_size):
                chunk_names.append(f"{context.lease.allocate_name(BundleKind.MODEL_OUTPUTS)}/chunk.npz")
                selection = ShardSelection(shard, np.arange(start, min(start + chunk_size, shard.row_count)))
                chunk_tasks.append((store, chunk_names[-1], trainer, config, model, selection))
            merge_tasks.append((store, context.lease, chunk_names))
        executor.map(_write_chunk, chunk_tasks)
        bundles = executor.map(_merge_chunks, merge_tasks)
    with suppress(StoreError):  # garbage collection deletes them otherwise
        store.objects.delete(name for *_, chunk_names in merge_tasks for name in chunk_names)
    return bundles


def _write_chunk(
    store: SnapshotRepository,
    name: str,
    trainer: ModelTrainer,
    config: ModelConfig,
    model: Bundle,
    selection: ShardSelection,
) -> None:
    store.objects.write(name, pack_columns(concatenate_columns(trainer.apply(store, config, model, selection))))


def _merge_chunks(store: SnapshotRepository, lease: Lease, names: list[str]) -> Bundle:
    directory = lease.allocate_name(BundleKind.MODEL_OUTPUTS)
    return write_columns(store, directory, (unpack_columns(store.objects.read(name)) for name in names))


def _replace_outputs(shard: Shard, model_outputs: dict[str, Bundle]) -> Shard:
    return shard.model_copy(update={"model_outputs": model_outputs})
