"""Kill the driver, a worker or the S3 server at a random time in a run, and check the store and the next run."""

import argparse
import json
import os
import random
import subprocess
import time
from contextlib import suppress
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import partseek
from benchmarks.inputs import generate_vault
from benchmarks.measurement import measure_command, print_result
from partseek_core.features.registry import get_extractor_versions
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.execution.ray_session import create_loopback_environment
from partseek_indexer.extraction.checkpoints import get_checkpoint_directory, read_results, select_extracted
from tests.support.helpers import PARTSEEK_COMMAND
from tests.support.servers import RayCluster, S3Server, start_ray_cluster

_NEW_FILES_PER_RUN = 72
_TARGETS = ("driver", "worker", "s3")


def kill_target(target: str, driver: subprocess.Popen, cluster: RayCluster, s3_server: S3Server) -> None:
    """Kill one of `_TARGETS`. The S3 server is restarted at once."""
    if target == "driver":
        driver.kill()
    elif target == "s3":
        s3_server.kill()
        s3_server.start()
    else:
        kill_random_worker(driver, cluster)


def kill_random_worker(driver: subprocess.Popen, cluster: RayCluster) -> None:
    """Wait until `cluster` has a worker and kill it, unless `driver` exits first."""
    while driver.poll() is None:
        with suppress(psutil.Error):
            processes = [child for node in cluster.nodes for child in node.children(recursive=True)]
            if workers := [process for process in processes if "ray::Worker" in process.name()]:
                random.choice(workers).kill()
                return
        time.sleep(0.1)


def count_completed_parts(store: SnapshotRepository) -> int:
    """Return the number of parts that are in the live snapshot or in a checkpoint."""
    manifest = store.load_manifest()
    checkpoint_directory = get_checkpoint_directory(get_extractor_versions(manifest.features))
    checkpointed_parts = select_extracted(read_results(store, checkpoint_directory))["part"]
    published_parts = read_catalogue(store, manifest)["part"].drop_null()
    return len({*checkpointed_parts.to_pylist(), *published_parts.to_pylist()})


def verify_recovery(store: SnapshotRepository, arguments: list[str], paths: list[Path]) -> dict[str, int]:
    """Check the store after a fault, run `partseek ARGUMENTS` again, and return the JSON summary of that run."""
    assert partseek.snapshots.verify(store.url) == []
    assert partseek.open(store.url).search(paths[0])[0].path == "000/0.stl"
    remaining_count = len(paths) - count_completed_parts(store)
    summary = json.loads(measure_command(*arguments).stdout)
    assert (summary["parts"], summary["failed"]) == (len(paths), 0)
    assert summary["processed"] <= remaining_count, "completed work was repeated"
    partseek.snapshots.gc(store.url, keep=1, grace=timedelta(0))
    assert partseek.snapshots.verify(store.url) == []
    return summary


def run_trials(vault: Path, cluster: RayCluster, s3_server: S3Server, trial_count: int) -> None:
    """Add files to `vault` and inject one fault into the run that indexes them, `trial_count` times."""
    store = SnapshotRepository(s3_server.create_prefix())
    arguments = ["index", str(vault), "--store", store.url, "--address", cluster.address, "--json"]
    paths = generate_vault(vault, range(_NEW_FILES_PER_RUN))
    run_seconds = measure_command(*arguments).seconds
    random.seed(0)
    for trial, target in enumerate(islice(cycle(_TARGETS), trial_count), 1):
        while True:  # until a run is still in progress after the delay
            paths = generate_vault(vault, range(len(paths) + _NEW_FILES_PER_RUN))
            delay_seconds = random.uniform(0.1, 0.95) * run_seconds
            start_time = time.monotonic()
            driver = subprocess.Popen(
                [*PARTSEEK_COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            try:
                driver.wait(delay_seconds)
            except subprocess.TimeoutExpired:
                break
            run_seconds = time.monotonic() - start_time
        kill_target(target, driver, cluster, s3_server)
        exit_code = driver.wait()
        summary = verify_recovery(store, arguments, paths)
        print_result(
            trial=trial,
            target=target,
            delay_s=delay_seconds,
            exit_code=exit_code,
            resumed=summary["resumed"],
            processed=summary["processed"],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial_count", type=int, nargs="?", default=30)
    options = parser.parse_args()

    with (
        TemporaryDirectory() as s3_directory,
        TemporaryDirectory() as scratch_directory,
        create_loopback_environment() as ray_variables,
    ):
        s3_server = S3Server(s3_directory)
        os.environ.update(s3_server.environment | ray_variables, XDG_CACHE_HOME=f"{scratch_directory}/cache")
        s3_server.start()
        try:
            with start_ray_cluster(dict(os.environ), nodes=2) as cluster:
                run_trials(Path(scratch_directory, "vault"), cluster, s3_server, options.trial_count)
        finally:
            s3_server.kill()


if __name__ == "__main__":
    main()
