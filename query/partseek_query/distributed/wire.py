"""The messages between a gateway and its partition servers, as MessagePack.

Besides the types of JSON, they hold tuples, sets, NumPy arrays, Arrow tables, ranking methods by name, and the records
that `register_message` allows. Parsing creates no other object.
"""

import os
from enum import IntEnum
from typing import Any

import msgpack
import numpy as np
import pyarrow as pa

from partseek_core.utils.errors import InputError
from partseek_query.catalogue.operations import MESSAGE_TYPES
from partseek_query.ranking.method import RankingMethod
from partseek_query.ranking.registry import METHODS
from partseek_query.search.shards import add_internal_methods

# Increment the version when an operation or a message changes, so that no gateway uses a server of another version.
SNAPSHOTS_PATH = "/internal/v2/snapshots"

_TOKEN_VARIABLE = "PARTSEEK_GATEWAY_TOKEN"
_MIN_TOKEN_LENGTH = 16
_METHODS = add_internal_methods(METHODS)


class _Extension(IntEnum):
    TUPLE = 0
    SET = 1
    ARRAY = 2
    SCALAR = 3
    TABLE = 4
    METHOD = 5
    RECORD = 6


def get_gateway_credentials() -> str:
    """Return the Authorization header with which a gateway authenticates to its partition servers."""
    token = os.environ.get(_TOKEN_VARIABLE, "").strip()
    if len(token) < _MIN_TOKEN_LENGTH:
        raise InputError(
            f"set {_TOKEN_VARIABLE} to the same secret of {_MIN_TOKEN_LENGTH} or more characters "
            "on the gateway and its partition servers"
        )
    return f"Bearer {token}"


def pack_message(value: object) -> bytes:
    """Serialise `value`. Raises `TypeError` if it contains an object of another type than this module lists."""
    return msgpack.packb(value, default=_pack_extension, strict_types=True, unicode_errors="surrogatepass")


def unpack_message(data: bytes) -> Any:
    """Parse the result of `pack_message`. A set becomes a `frozenset`."""
    return msgpack.unpackb(data, ext_hook=_unpack_extension, strict_map_key=False, unicode_errors="surrogatepass")


def _pack_extension(value: Any) -> msgpack.ExtType:
    code, content = _convert_value(value)
    return msgpack.ExtType(code, pack_message(content))


def _convert_value(value: Any) -> tuple[_Extension, object]:
    if MESSAGE_TYPES.get(name := type(value).__name__) is type(value):
        return _Extension.RECORD, [name, *(value if isinstance(value, tuple) else vars(value).values())]
    match value:
        case np.ndarray() | np.generic() if not value.dtype.hasobject:
            code = _Extension.SCALAR if isinstance(value, np.generic) else _Extension.ARRAY
            return code, [value.dtype.str, list(value.shape), value.tobytes()]
        case tuple() if type(value) is tuple:
            return _Extension.TUPLE, list(value)
        case set() | frozenset():
            return _Extension.SET, list(value)
        case pa.Table():
            stream = pa.BufferOutputStream()
            with pa.ipc.new_stream(stream, value.schema) as writer:
                writer.write_table(value)
            return _Extension.TABLE, memoryview(stream.getvalue())
        case RankingMethod() if names := [name for name, method in _METHODS.items() if method is value]:
            return _Extension.METHOD, names[0]
    raise TypeError(f"a message cannot contain a {name}")


def _unpack_extension(code: int, data: bytes) -> object:
    content = unpack_message(data)
    match _Extension(code):
        case _Extension.TUPLE:
            return tuple(content)
        case _Extension.SET:
            return frozenset(content)
        case _Extension.ARRAY | _Extension.SCALAR:
            dtype, shape, buffer = content
            # The copy is writable, so numba need not compile its kernels again for read-only arrays.
            array = np.frombuffer(buffer, dtype).reshape(shape).copy()
            return array[()] if code == _Extension.SCALAR else array
        case _Extension.TABLE:
            return pa.ipc.open_stream(content).read_all()
        case _Extension.METHOD:
            return _METHODS[content]
        case _Extension.RECORD:
            return MESSAGE_TYPES[content[0]](*content[1:])
