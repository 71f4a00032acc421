"""The manifold of the synthetic views: k-means anchors, LLE on the anchors, and an RBF network for all other points."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from partseek_core.learning.manifold import Manifold, fit_manifold
from partseek_core.storage.column_files import read_arrays, read_rows, write_arrays
from partseek_core.storage.columns import Columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, ModelConfig
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.vectors import normalise_vectors, quantise_vectors
from partseek_indexer.context import RunContext
from partseek_indexer.execution.executor import Executor
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.models.distributed_kmeans import run_distributed_kmeans
from partseek_indexer.models.trainer import FitResult, TrainingSet, read_sample
from partseek_indexer.sharding.selection import ShardSelection

type SampleLoader = Callable[[SnapshotRepository, list[ShardSelection]], np.ndarray]  # returns (n, dimensions)
type LleParameters = tuple[int, int]  # the numbers of neighbours and of output dimensions

_DEFAULT_LLE_PARAMETERS = (40, 50)
_SAMPLED_PARTS_PER_ANCHOR = 16  # a larger sample hardly moves the anchors


class ManifoldTrainer:
    name = "manifold"
    input_columns: tuple[str, ...] = ("synthetic",)
    input_models: tuple[str, ...] = ()
    rows_per_task = 8192
    seconds_per_part = 0.0005

    def get_fit_inputs(self, config: ModelConfig, training_set: TrainingSet) -> object:
        return config.anchors, get_lle_parameters(config, _DEFAULT_LLE_PARAMETERS)

    def fit(self, context: RunContext, config: ModelConfig, training_set: TrainingSet) -> FitResult:
        estimated_seconds = self.seconds_per_part * len(training_set)
        sample_size = config.anchors * _SAMPLED_PARTS_PER_ANCHOR
        with context.start_stage("anchors", estimated_seconds) as executor:
            anchors, node_count = fit_anchors(
                context.store, executor, training_set, _load_synthetic_views, sample_size, config.anchors
            )
        with context.start_stage(self.name, estimated_seconds) as executor:
            parameters = get_lle_parameters(config, _DEFAULT_LLE_PARAMETERS)
            bundle = executor.call(write_manifold, context.store, context.lease, anchors, parameters)
        return FitResult(bundle, anchor_node_count=node_count)

    def apply(
        self, store: SnapshotRepository, config: ModelConfig, model: Bundle, selection: ShardSelection
    ) -> Iterator[Columns]:
        manifold = Manifold(**read_arrays(store, model))
        for chunk in read_rows(store, selection.shard.column_bundles, selection.rows, ["synthetic"]):
            yield {"embedding": quantise_vectors(manifold.embed_points(normalise_vectors(chunk["synthetic"])))}


def get_lle_parameters(config: ModelConfig, defaults: LleParameters) -> LleParameters:
    """Return the parameters in `config`, with `defaults` for those that are unset."""
    return config.neighbours or defaults[0], config.dimensions or defaults[1]


def fit_anchors(
    store: SnapshotRepository,
    executor: Executor,
    training_set: TrainingSet,
    load_points: SampleLoader,
    sample_size: int,
    anchor_count: int,
) -> tuple[np.ndarray, int]:
    """Return the k-means centres of the points of `sample_size` parts, and the number of machines that took part."""
    initial_sample = training_set.sample_rows(min(anchor_count, sample_size))
    initial_centres = executor.call(_choose_initial_centres, partial(load_points, store, initial_sample), anchor_count)
    indices = training_set.sample_indices(sample_size)
    subsets = np.array_split(indices, min(max(executor.count_ready_workers(), 1), len(indices)))
    loaders = [partial(load_points, store, training_set.select_rows(subset)) for subset in subsets]
    return run_distributed_kmeans(executor, loaders, initial_centres)


def write_manifold(store: SnapshotRepository, lease: Lease, points: np.ndarray, parameters: LleParameters) -> Bundle:
    """Fit a manifold to `points` (n, dimensions), and write it to a new directory."""
    return write_arrays(store, lease.allocate_name(BundleKind.MODEL), fit_manifold(points, *parameters)._asdict())


def _choose_initial_centres(load_points: Callable[[], np.ndarray], count: int) -> np.ndarray:
    points = load_points()
    return points[np.random.default_rng(0).permutation(len(points))[:count]]


def _load_synthetic_views(store: SnapshotRepository, sample: list[ShardSelection]) -> np.ndarray:
    views = read_sample(store, sample, ["synthetic"])["synthetic"]
    return normalise_vectors(views.reshape(-1, views.shape[-1]))
