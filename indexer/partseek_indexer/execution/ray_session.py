"""Connecting to a Ray cluster, or starting a local one that listens only on loopback."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import ray

from partseek_core.utils.environment import override_environment
from partseek_core.utils.errors import PartseekError
from partseek_core.utils.locations import wrap_io_errors
from partseek_core.utils.scratch import create_scratch_directory
from partseek_indexer.execution import ray_internals
from partseek_indexer.execution.ray_worker import USER_HOME_VARIABLE

# Ray reads its token once per process, so all clusters that this process starts must share one.
_AUTH_TOKEN = secrets.token_hex(32)
_OBJECT_STORE_BYTES = 256 * 2**20  # features pass through the partseek store, not through Ray


@contextmanager
def connect_ray(address: str | None, cpu_count: int | None) -> Iterator[None]:
    """Join the cluster at `address`, or start a local one with `cpu_count` CPUs. An existing connection is reused."""
    if ray.is_initialized():
        yield
        return
    with ExitStack() as stack:
        stack.enter_context(ray_internals.disable_uv_runtime())
        if address:
            stack.callback(ray.shutdown)
            _join_cluster(address)
        else:
            stack.enter_context(ray_internals.bind_to_loopback())
            variables = stack.enter_context(create_loopback_environment())
            stack.callback(ray.shutdown)
            _start_local_cluster(cpu_count, variables)
        yield


@contextmanager
def create_loopback_environment() -> Iterator[dict[str, str]]:
    """Yield the environment variables under which Ray's daemons listen on and connect to this machine only."""
    with create_scratch_directory() as home:
        # Without this file, Ray probes the cloud metadata addresses even when its usage reporting is off.
        (home / "ray_bootstrap_config.yaml").write_text("{}")
        yield {
            "HOME": str(home),
            "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN", _AUTH_TOKEN),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
            "RAY_USAGE_STATS_ENABLED": "0",
            USER_HOME_VARIABLE: str(Path.home()),
        }


def _join_cluster(address: str) -> None:
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:  # Ray raises a plain Exception for a timeout
        cause = str(error).partition("\n")[0]
        raise PartseekError(f"cannot join the Ray cluster at {address}: {cause}") from error


def _start_local_cluster(cpu_count: int | None, variables: dict[str, str]) -> None:
    with (
        override_environment(variables),
        ray_internals.skip_cluster_services(),
        wrap_io_errors("cannot start Ray; check this machine's load and free memory, and run again", PartseekError),
    ):
        ray.init(
            "local",
            num_cpus=cpu_count,
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )
