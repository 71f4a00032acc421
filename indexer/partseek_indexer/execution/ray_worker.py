"""The Ray actors, and the handle through which a shared object is called."""

import os
from collections.abc import Callable
from typing import Any

import ray

USER_HOME_VARIABLE = "PARTSEEK_USER_HOME"


class Worker:
    """Calls the functions that it is sent. It lives for a whole run, so their modules' caches stay warm."""

    def __init__(self) -> None:
        # The daemons of a local Ray have a temporary home directory, but AWS settings and caches are in the user's.
        if home := os.environ.get(USER_HOME_VARIABLE):
            os.environ["HOME"] = home
        os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
        # An `ObjectHost` also imports this module, and does not need numba.
        from partseek_core.utils.kernel_cache import enable_lazy_kernel_cache

        enable_lazy_kernel_cache()

    def get_node_id(self) -> str:
        return ray.get_runtime_context().get_node_id()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return function(*arguments)


class ObjectHost:
    """Holds one object for `Executor.share_object`."""

    def __init__(self, factory: Callable[..., Any], *arguments: Any) -> None:
        self._object = factory(*arguments)

    def call_method(self, name: str, *arguments: Any) -> Any:
        return getattr(self._object, name)(*arguments)


class ObjectProxy:
    """Forwards public method calls to an `ObjectHost` actor, and waits for their results."""

    def __init__(self, actor: Any) -> None:
        self._actor = actor

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments: ray.get(self._actor.call_method.remote(name, *arguments))
