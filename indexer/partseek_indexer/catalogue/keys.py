"""64-bit hashes, which represent the rows of the listing and the catalogue in the driver."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

FILE_KEY_COLUMNS = ["path", "stamp", "location", "aliases"]  # all that a catalogue row copies from the listing


def compute_keys(texts: pa.ChunkedArray, salt: str) -> np.ndarray:
    """Return a uint64 hash of each of `texts`. With a new `salt` in each run, a collision does not persist."""
    salted = pc.binary_join_element_wise(texts, salt, "").cast(pa.binary()).to_pylist()
    return np.frombuffer(b"".join([blake2b(text, digest_size=8).digest() for text in salted]), np.uint64)


def compute_file_keys(rows: pa.Table, salt: str) -> np.ndarray:
    """Return a hash of `FILE_KEY_COLUMNS` for each row of a listing or a catalogue. A body has that of its file."""
    columns = [rows["path"], rows["stamp"], rows["location"], pc.binary_join(rows["aliases"], "\0")]
    return compute_keys(pc.binary_join_element_wise(*columns, "\0", null_handling="replace"), salt)


class KeySet:
    """The union of some results of `compute_keys`."""

    def __init__(self, arrays: Iterable[np.ndarray]) -> None:
        self._keys = np.concatenate([np.empty(0, np.uint64), *arrays])
        self._keys.sort()

    def match_keys(self, keys: np.ndarray) -> np.ndarray:
        """Return whether each of `keys` is in the set."""
        if not len(self._keys):
            return np.zeros(len(keys), bool)
        return np.asarray(self._keys.take(np.searchsorted(self._keys, keys), mode="clip") == keys)
