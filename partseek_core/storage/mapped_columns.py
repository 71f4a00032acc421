"""Random access to columns through memory maps."""

from collections.abc import Container
from typing import Any

import numpy as np

from partseek_core.storage.cache import fetch_file
from partseek_core.storage.column_files import list_column_names, locate_arrays
from partseek_core.storage.columns import OFFSETS_SUFFIX, decode_rows
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository


class MappedColumns:
    """The `.npy` arrays of one or more bundles, by name. Each file is fetched and mapped on first use."""

    def __init__(self, store: SnapshotRepository, *bundles: Bundle) -> None:
        self.names = list_column_names(bundles)
        self._store = store
        self._bundle_by_array = locate_arrays(bundles)
        self._arrays: dict[str, np.ndarray] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._bundle_by_array

    def __getitem__(self, name: str) -> np.ndarray:
        """Return a whole array. Use `get_value` for a variable-length column."""
        if name not in self._arrays:
            path = fetch_file(self._store, self._bundle_by_array[name], f"{name}.npy")
            self._arrays[name] = np.asarray(np.load(path, mmap_mode="r"))
        return self._arrays[name]

    def map_files(self, names: Container[str]) -> None:
        """Map now each array whose file is among `names`, which are relative to the root of the store."""
        for name, bundle in self._bundle_by_array.items():
            if f"{bundle.directory}/{name}.npy" in names:
                self[name]

    def get_arrays(self) -> dict[str, np.ndarray]:
        """Return all arrays by name."""
        return {name: self[name] for name in self.names}

    def get_value(self, name: str, row: int) -> Any:
        """Return one row of the column `name`: an array, a NumPy scalar or a byte string."""
        return decode_rows(self._read_range, name, row, row + 1, is_variable=name + OFFSETS_SUFFIX in self)[0]

    def _read_range(self, name: str, start: int, stop: int) -> np.ndarray:
        return self[name][start:stop]
