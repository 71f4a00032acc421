"""The visual vocabulary of Kurita and Ohbuchi, and their three embeddings of its histograms."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from partseek_core.imaging.sift import SIFT_POINT_COUNT, compute_dense_sift
from partseek_core.imaging.silhouettes import unpack_silhouettes
from partseek_core.learning.kmeans import fit_kmeans
from partseek_core.learning.manifold import Manifold
from partseek_core.learning.vocabulary import Vocabulary, compute_histograms, fit_vocabulary
from partseek_core.rendering.cameras import VIEW_COUNT
from partseek_core.storage.column_files import read_arrays, read_rows, write_arrays
from partseek_core.storage.columns import Columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, ModelConfig
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import InputError
from partseek_core.utils.vectors import quantise_vectors
from partseek_indexer.context import RunContext
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.models.manifold import LleParameters, fit_anchors, get_lle_parameters, write_manifold
from partseek_indexer.models.trainer import FitResult, TrainingSet, read_sample
from partseek_indexer.sharding.selection import ShardSelection

_DEFAULT_LLE_PARAMETERS = (300, 150)
_MAX_LLE_POINTS = 6300  # LLE needs cubic time and quadratic memory
MAX_LLE_PARTS = _MAX_LLE_POINTS // VIEW_COUNT
_MAX_HISTOGRAM_VALUES = 100_000_000  # in one worker's memory
_VOCABULARY_VIEW_COUNT = 3000
_VOCABULARY_PART_COUNT = 1000
_DESCRIPTORS_PER_VIEW = 200
_PARTS_PER_CHUNK = 32


class VocabularyTrainer:
    name = "bof"
    input_columns: tuple[str, ...] = ("silhouettes",)
    input_models: tuple[str, ...] = ()
    rows_per_task = 64
    seconds_per_part = 0.05

    def get_fit_inputs(self, config: ModelConfig, training_set: TrainingSet) -> object:
        return config.words

    def fit(self, context: RunContext, config: ModelConfig, training_set: TrainingSet) -> FitResult:
        sample = training_set.sample_rows(_VOCABULARY_PART_COUNT)
        with context.start_stage(self.name, self.seconds_per_part * len(training_set)) as executor:
            return FitResult(executor.call(_write_vocabulary, context.store, context.lease, sample, config.words))

    def apply(
        self, store: SnapshotRepository, config: ModelConfig, model: Bundle, selection: ShardSelection
    ) -> Iterator[Columns]:
        vocabulary = Vocabulary(**read_arrays(store, model))
        empty_words = np.zeros((VIEW_COUNT, SIFT_POINT_COUNT), vocabulary.word.dtype)  # of a file without geometry
        for chunk in read_rows(store, selection.shard.column_bundles, selection.rows, ["silhouettes"]):
            words = [
                vocabulary.extract_words(unpack_silhouettes(packed)) if packed else empty_words
                for packed in chunk["silhouettes"]
            ]
            yield {"words": np.array(words)}


class HistogramEmbeddingTrainer:
    """Fits LLE to all views (`lle`), to a few centres per part (`cv-lle`), or to the vault's anchors (`anc-lle`)."""

    input_columns: tuple[str, ...] = ()
    input_models: tuple[str, ...] = ("bof",)
    rows_per_task = 256
    seconds_per_part = 0.02

    def __init__(self, name: str) -> None:
        self.name = name

    def get_fit_inputs(self, config: ModelConfig, training_set: TrainingSet) -> object:
        return config.anchors, get_lle_parameters(config, _DEFAULT_LLE_PARAMETERS), self._count_points_per_part(config)

    def fit(self, context: RunContext, config: ModelConfig, training_set: TrainingSet) -> FitResult:
        store = context.store
        points_per_part = self._count_points_per_part(config)
        load_points = partial(_load_histograms, word_count=config.words, points_per_part=points_per_part)
        max_points = _MAX_HISTOGRAM_VALUES // config.words
        parameters = get_lle_parameters(config, _DEFAULT_LLE_PARAMETERS)
        estimated_seconds = self.seconds_per_part * len(training_set)

        if self.name == "anc-lle":
            with context.start_stage(f"{self.name} anchors", estimated_seconds) as executor:
                anchors, node_count = fit_anchors(
                    store, executor, training_set, load_points, max_points // VIEW_COUNT, config.anchors
                )
            with context.start_stage(self.name, estimated_seconds) as executor:
                bundle = executor.call(write_manifold, store, context.lease, anchors, parameters)
            return FitResult(bundle, anchor_node_count=node_count)

        point_count = _MAX_LLE_POINTS if self.name == "lle" else min(_MAX_LLE_POINTS, max_points)
        load_sample = partial(load_points, store, training_set.sample_rows(point_count // points_per_part))
        with context.start_stage(self.name, estimated_seconds) as executor:
            return FitResult(executor.call(_write_embedding, store, context.lease, load_sample, parameters))

    def apply(
        self, store: SnapshotRepository, config: ModelConfig, model: Bundle, selection: ShardSelection
    ) -> Iterator[Columns]:
        manifold = Manifold(**read_arrays(store, model))
        points_per_part = self._count_points_per_part(config)
        for rows in np.array_split(selection.rows, math.ceil(len(selection.rows) / _PARTS_PER_CHUNK)):
            points = _load_histograms(store, [ShardSelection(selection.shard, rows)], config.words, points_per_part)
            yield {"embedding": quantise_vectors(manifold.embed_points(points.reshape(len(rows), points_per_part, -1)))}

    def _count_points_per_part(self, config: ModelConfig) -> int:
        return config.views_per_part if self.name == "cv-lle" else VIEW_COUNT


def check_lle_size(file_count: int) -> None:
    """Raise `InputError` if the method `lle` cannot be fitted to `file_count` files."""
    if file_count > MAX_LLE_PARTS:
        raise InputError(
            f"the method lle supports at most {MAX_LLE_PARTS} files, and the vault has {file_count:,}; "
            "give --without lle and use cv-lle or anc-lle, or --include a subset"
        )


def _write_vocabulary(store: SnapshotRepository, lease: Lease, sample: list[ShardSelection], word_count: int) -> Bundle:
    rng = np.random.default_rng(0)
    packed_parts = read_sample(store, sample, ["silhouettes"])["silhouettes"]
    views_per_part = min(_VOCABULARY_VIEW_COUNT // len(packed_parts), VIEW_COUNT)
    descriptors = [
        rng.choice(compute_dense_sift(silhouette), _DESCRIPTORS_PER_VIEW, replace=False).astype(np.float16)
        for packed in packed_parts
        for silhouette in rng.choice(unpack_silhouettes(packed), views_per_part, replace=False)
    ]
    vocabulary = fit_vocabulary(np.concatenate(descriptors), word_count)
    return write_arrays(store, lease.allocate_name(BundleKind.MODEL), vocabulary._asdict())


def _load_histograms(
    store: SnapshotRepository, sample: list[ShardSelection], word_count: int, points_per_part: int
) -> np.ndarray:
    """Return (parts * points_per_part, word_count): the histogram of each view, or k-means centres of them."""
    points = []
    for words in read_sample(store, sample, ["words"], model_name="bof")["words"]:
        histograms = compute_histograms(words, word_count)
        points.append(histograms if points_per_part == VIEW_COUNT else fit_kmeans(histograms, points_per_part))
    return np.concatenate(points)


def _write_embedding(
    store: SnapshotRepository, lease: Lease, load_points: partial[np.ndarray], parameters: LleParameters
) -> Bundle:
    return write_manifold(store, lease, load_points(), parameters)
