"""The container, buffers and accessors of a glTF 2.0 asset."""

import json
import struct
from base64 import b64decode
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from partseek_core.formats.references import create_reference_error
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError, TooLargeError

MAX_DECODED_BYTES = 2 * 2**30  # of all accessors and decompressed buffer views
MESHOPT_EXTENSIONS = ("EXT_meshopt_compression", "KHR_meshopt_compression")

_GLB_HEADER = struct.Struct("<4sII")  # magic, version, file length
_CHUNK_HEADER = struct.Struct("<I4s")  # length, type
_COMPONENT_DTYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_COMPONENT_COUNTS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

type JsonObject = dict[str, Any]


def list_buffer_references(data: bytes) -> list[str]:
    """Return the percent-decoded URIs of the external buffers of a `.gltf` or `.glb` file."""
    return _list_external_buffers(_split_container(data)[0])


def get_extension(item: JsonObject, *names: str) -> JsonObject:
    """Return the first of the extensions `names` that `item` has, or an empty object."""
    extensions = item.get("extensions", {})
    return next((extensions[name] for name in names if name in extensions), {})


def normalise_components(values: np.ndarray, accessor: JsonObject) -> np.ndarray:
    """Map integer `values` to [0, 1] or [-1, 1] if `accessor` is normalised."""
    if accessor.get("normalized") and values.dtype.kind in "iu":
        return np.maximum(values / np.iinfo(values.dtype).max, -1.0)
    return values


class Asset:
    """The JSON of a glTF file, and its binary data, which is decoded on demand."""

    def __init__(self, source: Source) -> None:
        self.root, self._binary_chunk = _split_container(source.data)
        if missing := [name for name in _list_external_buffers(self.root) if name not in source.references]:
            raise create_reference_error(missing)
        self._references = source.references
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}
        self._accessors: dict[int, np.ndarray] = {}
        self._decoded_bytes = 0

    def get_item(self, collection: str, index: int) -> JsonObject:
        """Return the item at `index` of a top-level array, such as `nodes`."""
        items = self.root.get(collection, ())
        if not 0 <= index < len(items):
            raise InputError(f"the file uses {collection}[{index}] but has {len(items):,} of them; export it again")
        return items[index]

    def read_accessor(self, index: int) -> np.ndarray:
        """Return the (count, components) values of an accessor, with sparse substitution and normalisation applied."""
        if index not in self._accessors:
            self._accessors[index] = self._decode_accessor(self.get_item("accessors", index))
        return self._accessors[index]

    def read_view(self, index: int) -> memoryview:
        """Return the bytes of a buffer view, after meshopt decompression."""
        if index not in self._views:
            view = self.get_item("bufferViews", index)
            compression = get_extension(view, *MESHOPT_EXTENSIONS)
            self._views[index] = self._decompress_view(compression) if compression else self._slice_buffer(view)
        return self._views[index]

    def reserve_bytes(self, byte_count: int) -> None:
        """Count `byte_count` towards `MAX_DECODED_BYTES`, before that much is allocated."""
        self._decoded_bytes += max(byte_count, 0)
        if self._decoded_bytes > MAX_DECODED_BYTES:
            raise TooLargeError(
                f"the decoded size is over the limit of {MAX_DECODED_BYTES // 2**20:,} MB; "
                "export the file with less detail"
            )

    def _decode_accessor(self, accessor: JsonObject) -> np.ndarray:
        dtype = np.dtype(_COMPONENT_DTYPES[accessor["componentType"]])
        count = int(accessor["count"])
        component_count = _COMPONENT_COUNTS[accessor["type"]]
        self.reserve_bytes(count * component_count * dtype.itemsize)
        if "bufferView" in accessor:
            values = self._read_array(accessor, dtype, count, component_count)
        else:
            values = np.zeros((count, component_count), dtype)
        if sparse := accessor.get("sparse"):
            index_dtype = np.dtype(_COMPONENT_DTYPES[sparse["indices"]["componentType"]])
            indices = self._read_array(sparse["indices"], index_dtype, sparse["count"], 1)[:, 0]
            values = values.copy()
            values[indices] = self._read_array(sparse["values"], dtype, sparse["count"], component_count)
        return normalise_components(values, accessor)

    def _read_array(self, location: JsonObject, dtype: np.dtype, count: int, component_count: int) -> np.ndarray:
        view_index = location["bufferView"]
        data = self.read_view(view_index)
        offset = location.get("byteOffset", 0)
        row_bytes = component_count * dtype.itemsize
        stride = self.get_item("bufferViews", view_index).get("byteStride") or row_bytes
        if min(offset, count) < 0 or stride < row_bytes or offset + (count - 1) * stride + row_bytes > len(data):
            raise InputError(f"an accessor does not fit in bufferViews[{view_index}]; export the file again")
        return np.ndarray((count, component_count), dtype, data, offset, (stride, dtype.itemsize))

    def _decompress_view(self, compression: JsonObject) -> memoryview:
        from meshopt import decode_gltf_buffer

        count = int(compression["count"])
        stride = int(compression["byteStride"])
        self.reserve_bytes(count * stride)
        data = bytes(self._slice_buffer(compression))
        try:
            rows = decode_gltf_buffer(data, count, stride, compression["mode"], compression.get("filter", "NONE"))
        except (ValueError, RuntimeError) as error:
            raise InputError(f"the meshopt-compressed data is invalid ({error}); export the file again") from error
        return memoryview(rows.tobytes())

    def _slice_buffer(self, view: JsonObject) -> memoryview:
        index = view["buffer"]
        if index not in self._buffers:
            self._buffers[index] = memoryview(self._load_buffer(index))
        start = view.get("byteOffset", 0)
        end = start + view["byteLength"]
        if not 0 <= start <= end <= len(self._buffers[index]):
            raise InputError(
                f"buffers[{index}] is truncated ({len(self._buffers[index]):,} of {end:,} bytes); export the file again"
            )
        return self._buffers[index][start:end]

    def _load_buffer(self, index: int) -> bytes | memoryview:
        uri = self.get_item("buffers", index).get("uri")
        if uri is None:
            return self._binary_chunk if index == 0 else b""
        if not _is_data_uri(uri):
            return self._references[unquote(uri)].data
        media_type, _, payload = uri.partition(",")
        content = unquote_to_bytes(payload)
        return b64decode(content) if media_type.lower().endswith(";base64") else content


def _split_container(data: bytes) -> tuple[JsonObject, memoryview]:
    """Return the JSON of a file, and its binary chunk, which is empty unless it is a GLB file."""
    chunks = _read_chunks(data) if data.startswith(b"glTF") else {b"JSON": memoryview(data)}
    root = json.loads(bytes(chunks[b"JSON"]).rstrip(b"\0"))
    _check_version(str(root.get("asset", {}).get("version", "2.0")))
    return root, chunks.get(b"BIN\0", memoryview(b""))


def _read_chunks(data: bytes) -> dict[bytes, memoryview]:
    _, version, file_length = _GLB_HEADER.unpack_from(data)
    _check_version(str(version))
    chunks: dict[bytes, memoryview] = {}
    offset = _GLB_HEADER.size
    while len(chunks) < 2 and offset + _CHUNK_HEADER.size <= min(file_length, len(data)):
        length, chunk_type = _CHUNK_HEADER.unpack_from(data, offset)
        start = offset + _CHUNK_HEADER.size
        offset = start + length
        if offset > len(data):
            raise InputError(f"the file is truncated ({len(data):,} of {offset:,} bytes); export it again")
        chunks.setdefault(chunk_type, memoryview(data)[start:offset])
    return chunks


def _check_version(version: str) -> None:
    if version.partition(".")[0] != "2":
        raise InputError(f"glTF version {version:.20} is not supported; export the file as glTF 2.0")


def _is_data_uri(uri: str) -> bool:
    return uri[:5].lower() == "data:"


def _list_external_buffers(root: JsonObject) -> list[str]:
    # A fallback buffer holds an uncompressed copy for readers without meshopt.
    buffers = [item for item in root.get("buffers", ()) if not get_extension(item, *MESHOPT_EXTENSIONS).get("fallback")]
    uris = [buffer["uri"] for buffer in buffers if "uri" in buffer]
    return list(dict.fromkeys(unquote(uri) for uri in uris if not _is_data_uri(uri)))
