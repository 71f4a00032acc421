"""The functions that a gateway may call on a partition, and the record types that they may exchange."""

from collections.abc import Callable
from typing import Any

OPERATIONS: dict[str, Callable[..., Any]] = {}
MESSAGE_TYPES: dict[str, type] = {}


def register_operation[F: Callable[..., Any]](function: F) -> F:
    """Let gateways call `function` by its name. Its first parameter is the caller's `ScopedPartition`.

    It must not raise an `InputError`, since the gateway treats every error as a failure of the server.
    """
    _register(OPERATIONS, function)
    return function


def register_message[T: type](message_type: T) -> T:
    """Allow the named tuple or dataclass `message_type` in the arguments and results of operations."""
    _register(MESSAGE_TYPES, message_type)
    return message_type


def _register(registry: dict[str, Any], value: Any) -> None:
    if registry.setdefault(value.__name__, value) is not value:
        raise ValueError(f"the name {value.__name__} is already registered")
