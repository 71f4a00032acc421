"""Writing and streaming bundles of columns. Each encoded array is one `.npy` file."""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from io import BytesIO
from math import prod
from pathlib import Path

import numpy as np

from partseek_core.storage.columns import OFFSETS_SUFFIX, Columns, decode_rows, encode_columns
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.scratch import create_scratch_directory

CHUNK_ROWS = 1024
_HEADER_BYTES = 128  # fixed, so that rows can be appended to a file and read by byte range
_MAGIC = np.lib.format.magic(1, 0)


class ColumnWriter:
    """Appends chunks of rows to the files in a local directory, and holds none of them in memory."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._lengths: dict[str, int] = {}

    def append(self, columns: Mapping[str, np.ndarray]) -> None:
        """Append one chunk."""
        arrays = encode_columns(columns)
        for name in columns:
            offsets_name = name + OFFSETS_SUFFIX
            if offsets_name in self._lengths:
                arrays[offsets_name] = arrays[offsets_name][1:] + self._lengths[name]
        for name, array in arrays.items():
            self._append_array(name, array)

    def _append_array(self, name: str, array: np.ndarray) -> None:
        self._lengths[name] = self._lengths.get(name, 0) + len(array)
        description = {
            "descr": array.dtype.str,
            "fortran_order": False,
            "shape": (self._lengths[name], *array.shape[1:]),
        }
        description_bytes = _HEADER_BYTES - len(_MAGIC) - 2
        header = _MAGIC + struct.pack("<H", description_bytes) + repr(description).ljust(description_bytes - 1).encode()
        path = self.directory / f"{name}.npy"
        path.touch()
        with path.open("r+b") as file:
            file.write(header + b"\n")
            file.seek(0, 2)
            file.write(array.tobytes())


def write_columns(store: SnapshotRepository, directory: str, chunks: Iterable[Columns]) -> Bundle:
    """Write the concatenation of `chunks` as a bundle in `directory`."""
    with create_scratch_directory() as scratch:
        writer = ColumnWriter(scratch)
        for chunk in chunks:
            writer.append(chunk)
        return store.write_bundle(directory, scratch.iterdir())


def write_arrays(store: SnapshotRepository, directory: str, arrays: Mapping[str, np.ndarray]) -> Bundle:
    """Write arrays of unrelated shapes, such as the parameters of a model, as a bundle in `directory`."""
    with create_scratch_directory() as scratch:
        for name, array in arrays.items():
            np.save(scratch / f"{name}.npy", array, allow_pickle=False)
        return store.write_bundle(directory, scratch.iterdir())


def read_arrays(store: SnapshotRepository, bundle: Bundle) -> dict[str, np.ndarray]:
    """Verify and load a bundle that `write_arrays` wrote."""
    store.verify_bundles(bundle)
    return {Path(name).stem: np.load(BytesIO(store.objects.read(name))) for name in bundle.names}


def locate_arrays(bundles: Iterable[Bundle]) -> dict[str, Bundle]:
    """Return the bundle that holds each encoded array, by the array's name."""
    return {
        filename.removesuffix(".npy"): bundle
        for bundle in bundles
        for filename in bundle.files
        if filename.endswith(".npy")
    }


def list_column_names(bundles: Iterable[Bundle]) -> list[str]:
    """Return the names of the columns in `bundles`."""
    return [name for name in locate_arrays(bundles) if not name.endswith(OFFSETS_SUFFIX)]


def read_rows(
    store: SnapshotRepository, bundles: Sequence[Bundle], rows: np.ndarray, names: Iterable[str] | None = None
) -> Iterator[Columns]:
    """Yield the ascending `rows` of the columns `names` (default: all) in chunks, without a local copy of the files."""
    bundle_by_array = locate_arrays(bundles)

    @cache
    def read_header(filename: str) -> tuple[tuple[int, ...], np.dtype]:
        header = BytesIO(store.objects.read(filename, len(_MAGIC), _HEADER_BYTES))
        shape, _, dtype = np.lib.format.read_array_header_1_0(header)
        return shape[1:], dtype

    def read_range(name: str, start: int, stop: int) -> np.ndarray:
        filename = f"{bundle_by_array[name].directory}/{name}.npy"
        row_shape, dtype = read_header(filename)
        start_byte, stop_byte = (_HEADER_BYTES + row * dtype.itemsize * prod(row_shape) for row in (start, stop))
        data = store.objects.read(filename, start_byte, stop_byte) if stop_byte > start_byte else b""
        return np.frombuffer(data, dtype).reshape(stop - start, *row_shape)

    if len(rows) == 0:
        return
    is_variable = {name: name + OFFSETS_SUFFIX in bundle_by_array for name in names or list_column_names(bundles)}
    for chunk_rows in np.split(rows, np.flatnonzero(np.diff(rows // CHUNK_ROWS)) + 1):
        start = int(chunk_rows[0])
        stop = int(chunk_rows[-1]) + 1
        yield {
            name: decode_rows(read_range, name, start, stop, is_variable=is_variable[name])[chunk_rows - start]
            for name in is_variable
        }
