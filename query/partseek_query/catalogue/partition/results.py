"""Grouping of occurrences into results: one for the files that have the same geometry and no conflicting identity."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.identity import (
    IDENTITY_COLUMNS,
    NO_VALUE,
    compute_preferences,
    encode_names,
    read_identities,
    sort_by_preference,
)
from partseek_core.utils.grouping import combine_codes, encode_unordered_pairs, encode_values, find_first_indices
from partseek_query.catalogue.partition.links import KeyMultimap
from partseek_query.catalogue.partition.table import NO_KEY, OccurrenceTable


class ShapeGroups:
    """The occurrences that may share a result, and the proofs that their shapes are the same. All callers share it.

    A snapshot of format 1 has no proofs. Its results are the occurrences of one part, whatever their metadata.
    """

    def __init__(self, table: OccurrenceTable) -> None:
        self._table = table
        column = table.get_column("shape").combine_chunks()
        self.preference_columns = ["path", "body"]
        if column.null_count:
            shapes = groups = table.part_offsets
            self._matches = np.empty(0, np.int64)
        else:
            matches = column.field("matches")
            ids = encode_values(pa.concat_arrays([column.field("id"), pc.list_flatten(matches)]))
            shapes, groups = ids[: len(column)], encode_values(column.field("group"))
            owners = shapes[pc.list_parent_indices(matches).to_numpy()]
            self._matches = np.unique(encode_unordered_pairs(owners, ids[len(column) :]))
            self.preference_columns += [name for name in IDENTITY_COLUMNS if table.has_column(name)]

        # All further arrays are in the order of `_keys`.
        self._keys = self.sort_keys(np.flatnonzero(np.bincount(groups)[groups] > 1))
        rows = table.select_columns(self.preference_columns).take(self._keys)
        self._identities = read_identities(rows)
        self._preferences = compute_preferences(rows, self._identities)
        self._names = encode_names(rows)
        self._shapes = shapes[self._keys]
        self._groups = groups[self._keys]
        self._index_by_key = np.zeros(len(table), np.int32)
        self._index_by_key[self._keys] = np.arange(len(self._keys))

    def sort_keys(self, keys: np.ndarray) -> np.ndarray:
        """Return the occurrences `keys` in order of preference."""
        return keys[order_by_preference(self._table.select_columns(self.preference_columns).take(keys))]

    def can_represent(self, key: int, members: list[int]) -> bool:
        """Return whether `key` is as preferred as the first of a result's `members`, and proven the same as all."""
        index, indices = self._index_by_key[key], self._index_by_key[members]
        is_tied = self._preferences[index] == self._preferences[indices[0]]
        return bool(is_tied and self._is_same_shape(np.full_like(indices, index), indices).all())

    def group_occurrences(self, is_visible: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the visible keys that may share a result, in order of preference, and the first key of each's result.

        Every member of a result is proven the same as its first, so no chain of matches joins two shapes.
        """
        indices = np.flatnonzero(is_visible[self._keys])
        groups = self._groups[indices]
        for codes in (self._identities.part_numbers, self._identities.materials):
            groups = combine_codes(groups, self._fill_codes(indices, groups, codes[indices]))

        first_indices = np.empty_like(indices)
        remaining = np.arange(len(indices))
        while len(remaining):
            leaders = indices[remaining[find_first_indices(groups[remaining])]]
            is_member = self._is_same_shape(indices[remaining], leaders)
            first_indices[remaining[is_member]] = leaders[is_member]
            remaining = remaining[~is_member]
        return self._keys[indices], self._keys[first_indices]

    def _fill_codes(self, indices: np.ndarray, groups: np.ndarray, codes: np.ndarray) -> np.ndarray:
        """Give each of `indices` that has no code that of a matching file: with its name, with its content, or any."""
        has_code = codes != NO_VALUE
        if has_code.all() or not has_code.any():
            return codes
        codes = codes.copy()
        for criteria in ([self._names[indices]], [self._shapes[indices]], []):
            donors = find_first_indices(combine_codes(groups, *criteria), has_code)
            recipients = np.flatnonzero((codes == NO_VALUE) & (donors >= 0))
            pairs = indices[recipients], indices[donors[recipients]]
            recipients = recipients[self._is_same_shape(*pairs) & ~self._identities.has_conflict(*pairs)]
            codes[recipients] = codes[donors[recipients]]
        return codes

    def _is_same_shape(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        first, second = self._shapes[first], self._shapes[second]
        pairs = encode_unordered_pairs(first, second)
        is_proven = np.searchsorted(self._matches, pairs) < np.searchsorted(self._matches, pairs, side="right")
        return (first == second) | is_proven


def order_by_preference(rows: pa.Table) -> np.ndarray:
    """Return the indices of `rows`, which have `ShapeGroups.preference_columns`, the most preferred first."""
    return sort_by_preference(rows, read_identities(rows))


class ScopedResults:
    """The results that the visible occurrences form. `original_keys` links bodies to their part files."""

    def __init__(self, groups: ShapeGroups, original_keys: np.ndarray, is_visible: np.ndarray) -> None:
        keys, first_keys = groups.group_occurrences(is_visible)
        self._first_keys = np.arange(len(is_visible))
        self._first_keys[keys] = first_keys
        self._members = KeyMultimap(first_keys, keys)
        self._groups = groups
        self._original_keys = original_keys

    def get_result_ids(self, keys: np.ndarray, is_allowed: np.ndarray) -> np.ndarray:
        """Return the first key of the result of each of `keys`. An allowed part file replaces its bodies."""
        originals = self._original_keys[keys]
        return self._first_keys[np.where((originals != NO_KEY) & is_allowed[originals], originals, keys)]

    def list_results(self, keys: Sequence[int], is_allowed: np.ndarray) -> dict[int, list[int]]:
        """Return the distinct results that the ranked occurrences `keys` belong to, in that order.

        Each entry maps the index of a result's first occurrence in `keys` to all in the mask `is_allowed`, the
        preferred one first; among equally preferred files, that is the best ranked. A part file replaces its instances.
        """
        results: dict[int, list[int]] = {}
        result_ids, first_indices = np.unique(self.get_result_ids(np.array(keys, int), is_allowed), return_index=True)
        for index, result_id in sorted(zip(first_indices.tolist(), result_ids.tolist(), strict=True)):
            members = [
                key
                for key in self._members.get(result_id) or [result_id]
                if is_allowed[key] and ((original := self._original_keys[key]) == NO_KEY or not is_allowed[original])
            ]
            if keys[index] in members[1:] and self._groups.can_represent(keys[index], members):
                members = list(dict.fromkeys([keys[index], *members]))
            results[index] = members
        return results
