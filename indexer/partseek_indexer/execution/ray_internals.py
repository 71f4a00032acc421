"""Every use of Ray's private API. `pyproject.toml` limits Ray to the versions that these are tested with."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from ray._private import ray_constants
from ray._private.node import Node
from ray._private.state import state


def get_autoscaling_limits() -> dict[str, int]:
    """Return the maximum of each resource in the autoscaler's configuration; empty if there is no autoscaler."""
    return state.get_max_resources_from_cluster_config() or {}


def disable_uv_runtime() -> AbstractContextManager[None]:
    """Stop Ray from sending the working directory to its workers under `uv run`.

    Ray reads the equivalent environment variable on import, which the calling program may already have done.
    """
    return _override_attributes(ray_constants, RAY_ENABLE_UV_RUN_RUNTIME_ENV=False)


def bind_to_loopback() -> AbstractContextManager[None]:
    """Make this process use 127.0.0.1 as its node address. Ray reads the equivalent variable on import."""
    return _override_attributes(ray_constants, ENABLE_RAY_CLUSTER=False)


def skip_cluster_services() -> AbstractContextManager[None]:
    """Start Ray without its autoscaler, job server and log relay, which take half of its start-up time."""

    def skip_service(*_: object, **__: object) -> None:
        pass

    return _override_attributes(
        Node, start_monitor=skip_service, start_api_server=skip_service, start_log_monitor=skip_service
    )


@contextmanager
def _override_attributes(target: object, **values: object) -> Iterator[None]:
    previous = {name: getattr(target, name) for name in values}
    try:
        for name, value in values.items():
            setattr(target, name, value)
        yield
    finally:
        for name, value in previous.items():
            setattr(target, name, value)
