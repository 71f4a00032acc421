"""The identity behind a request."""

from typing import NamedTuple


class Principal(NamedTuple):
    """An authenticated user or program: its `name` for the logs, and the `groups` that grant it access."""

    name: str
    groups: frozenset[str]


# The principal of every request to a service that listens on loopback without an access file.
LOCAL_USER = Principal("local", frozenset())
