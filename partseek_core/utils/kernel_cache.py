"""Loading of cached numba kernels without starting numba's compiler.

Before it reads its cache, numba imports and registers every function that it could compile, including SciPy's linear
algebra. That takes longer than a search. This module uses numba's private API, so numba is pinned to a minor version.
"""

from functools import cached_property
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys

_PACKAGE_PREFIX = "partseek"
_enable_eager_caching = Dispatcher.enable_caching


class _LazyCache:
    """A `FunctionCache` that locates its files on first use. On a cache miss, the compiler initialises itself."""

    def __init__(self, function: Any) -> None:
        self._function = function

    @cached_property
    def _cache(self) -> Any:
        return FunctionCache(self._function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)  # the memory allocator that kernels call
        return self._cache._load_overload(signature, target_context)


def enable_lazy_kernel_cache() -> None:
    """Apply the lazy cache to partseek's kernels that are imported after this call. Other functions are unaffected."""
    Dispatcher.enable_caching = _enable_caching


def _enable_caching(dispatcher: Any) -> None:
    if str(dispatcher.py_func.__module__).startswith(_PACKAGE_PREFIX):
        dispatcher._cache = _LazyCache(dispatcher.py_func)
    else:
        _enable_eager_caching(dispatcher)
