"""The contract of `Executor`, in this process and on Ray, and what only Ray can do."""

import os
from functools import partial

import numpy as np
import psutil
import pyarrow as pa
import pytest

import partseek
from partseek_core.learning.kmeans import refine_centres, sum_clusters
from partseek_core.utils.errors import InputError
from partseek_indexer.catalogue.keys import KeySet, compute_keys
from partseek_indexer.execution.executor import WorkerError
from partseek_indexer.execution.in_process import InProcessExecutor, ThreadExecutor
from partseek_indexer.extraction.claims import ClaimRegistry
from partseek_indexer.models.distributed_kmeans import ITERATION_COUNT, run_distributed_kmeans


@pytest.fixture
def ray_executor(ray):
    from partseek_indexer.execution.ray_executor import RayExecutor

    executor = RayExecutor(2, 0)
    yield executor
    executor.shutdown()


@pytest.fixture
def thread_executor():
    executor = ThreadExecutor(3)
    yield executor
    executor.shutdown()


@pytest.fixture(params=["in_process", "thread", pytest.param("ray", marks=pytest.mark.ray)])
def executor(request):
    return (
        InProcessExecutor() if request.param == "in_process" else request.getfixturevalue(f"{request.param}_executor")
    )


def test_map_returns_results_in_task_order(executor):
    assert executor.map(pow, [(number, 2) for number in range(20)]) == [number**2 for number in range(20)]


def test_partseek_error_of_a_task_propagates(executor):
    def raise_error():
        raise InputError("invalid")

    with pytest.raises(InputError, match=r"^invalid$"):
        executor.call(raise_error)


def test_tasks_share_one_object(executor):
    claims = executor.share_object(
        ClaimRegistry, KeySet([compute_keys(pa.chunked_array([["stored"]]), "salt")]), "salt"
    )

    results = executor.map(lambda batch_id: claims.claim_parts(batch_id, ["stored", "new"]), [(n,) for n in range(4)])

    assert sorted(map(sorted, results)) == [[], [], [], ["new"]]


def test_claims_are_idempotent_until_they_are_released():
    claims = ClaimRegistry(KeySet([]), "salt")

    assert [claims.claim_parts(batch_id, ["a"]) for batch_id in (1, 1, 2)] == [{"a"}, {"a"}, set()]
    claims.release_parts(1)
    assert claims.claim_parts(2, ["a"]) == {"a"}


def test_task_that_kills_every_worker_is_reported(ray_executor):
    failed_indices = []

    results = ray_executor.run(lambda number: number or os._exit(1), [(n,) for n in range(4)], failed_indices.append)

    assert sorted(result.value for result in results) == [1, 2, 3]
    assert failed_indices == [0]


def test_map_raises_if_a_task_kills_every_worker(ray_executor):
    with pytest.raises(WorkerError, match="3 workers in a row died"):
        ray_executor.call(os._exit, 1)


def test_distributed_kmeans_equals_local_kmeans_although_a_worker_dies(ray_executor, tmp_path):
    points = np.random.default_rng(0).normal(size=(3000, 16)).astype(np.float32)

    def load_points(start):
        if start > 0 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return points[start : start + 1500]

    centres, _ = run_distributed_kmeans(
        ray_executor, [partial(load_points, 0), partial(load_points, 1500)], points[:20]
    )

    expected = refine_centres(points[:20], lambda current: [sum_clusters(points, current)], ITERATION_COUNT)
    assert centres == pytest.approx(expected, abs=1e-5)


def test_run_completes_although_a_worker_is_killed(ray, vault, tmp_path):
    killed = []

    def kill_worker(stage, completed_count, total):
        if completed_count > 8 and not killed:
            children = psutil.Process().children(recursive=True)
            killed.append(next(child for child in children if "ray::Worker" in child.name()))
            killed[0].kill()

    report = partseek.index(vault, tmp_path, progress=kill_worker)

    assert killed
    assert (report.processed, report.failed, report.parts) == (49, 0, 48)


def test_cluster_without_an_autoscaler_reports_its_current_gpus(ray):
    from partseek_indexer.execution import ray_executor

    assert ray_executor.count_cluster_gpus() == ray_executor.ray.cluster_resources().get("GPU", 0)


def test_gpus_that_the_autoscaler_can_add_are_counted(ray, monkeypatch):
    from ray._private.state import state
    from ray.core.generated.autoscaler_pb2 import ClusterConfig, NodeGroupConfig

    from partseek_indexer.execution.ray_executor import count_cluster_gpus

    group = NodeGroupConfig(name="gpu", resources={"CPU": 8, "GPU": 4}, min_count=0, max_count=3)
    monkeypatch.setattr(state, "get_cluster_config", lambda: ClusterConfig(node_group_configs=[group]))

    assert count_cluster_gpus() == 12


@pytest.mark.ray
@pytest.mark.parametrize(
    ("worker_count", "gpu_count", "expected"), [(4, 0, 0), (2, 4, 1), (6, 2, 0.3333), (5, 2, 0.3333)]
)
def test_gpu_fraction_fits_all_workers(worker_count, gpu_count, expected):
    from partseek_indexer.execution.ray_executor import compute_gpu_fraction

    assert compute_gpu_fraction(worker_count, gpu_count) == expected
