"""Grouping of array elements by integer codes."""

import numpy as np
import pyarrow as pa


def encode_values(values: np.ndarray | pa.Array | pa.ChunkedArray) -> np.ndarray:
    """Return codes that number the distinct `values`, which include no null, from 0 in order of first appearance."""
    array = values.combine_chunks() if isinstance(values, pa.ChunkedArray) else pa.array(values)
    return np.asarray(array.dictionary_encode().indices, np.int64)


def combine_codes(first: np.ndarray, *others: np.ndarray) -> np.ndarray:
    """Return codes that are equal where all the given arrays of 32-bit integer codes are."""
    for codes in others:
        first = encode_values((first.astype(np.int64) << 32) + codes)
    return first


def encode_unordered_pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return a unique code for each pair of the 32-bit integers `first` and `second`, whichever of them is first."""
    return (np.maximum(first, second).astype(np.int64) << 32) + np.minimum(first, second)


def find_first_indices(codes: np.ndarray, mask: np.ndarray | None = None) -> np.ndarray:
    """Return for each element the index of the first that has its code and is in `mask`, or -1 if there is none."""
    codes = encode_values(codes)
    indices = np.arange(len(codes)) if mask is None else np.flatnonzero(mask)
    first_indices = np.full(len(codes), len(codes))
    np.minimum.at(first_indices, codes[indices], indices)
    return np.where(first_indices < len(codes), first_indices, -1)[codes]


def rank_within_groups(sorted_codes: np.ndarray) -> np.ndarray:
    """Return for each of `sorted_codes` the number of equal codes that precede it."""
    return np.arange(len(sorted_codes)) - np.searchsorted(sorted_codes, sorted_codes)
