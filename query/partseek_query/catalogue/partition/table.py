"""The table of one partition's occurrences, and the subset of it that one access scope may see."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, list_field_names
from partseek_core.utils.grouping import find_first_indices
from partseek_query.catalogue.partition.holes import HoleDiameters, read_hole_diameters
from partseek_query.catalogue.partition.related_rows import read_partition_rows
from partseek_query.catalogue.records import OccurrenceKey
from partseek_query.catalogue.words.inverted_index import InvertedIndex, load_inverted_index
from partseek_query.snapshot import RowAddress, ShardReader, Snapshot

NO_KEY = -1
TIE_COLUMNS = ("geometry_error", "path", "body", "part")
_LENGTH_EXPONENTS = {"area": 2, "volume": 3}


class DictionaryColumn(NamedTuple):
    """A dictionary-encoded text column. Conditions are evaluated on its distinct values, which are usually few."""

    values: pa.Array  # includes the values of hidden occurrences, in an order that depends on them
    indices: np.ndarray  # (occurrences,) into `values`; -1 for null

    def expand_mask(self, value_mask: np.ndarray) -> np.ndarray:
        """Convert a mask of the values into a mask of the occurrences, which is false for null."""
        return np.append(value_mask, False)[self.indices]

    def count_values(self, mask: np.ndarray) -> np.ndarray:
        """Return how many of the occurrences in `mask` have each value."""
        return np.bincount(self.indices[mask] + 1, minlength=len(self.values) + 1)[1:]


class OccurrenceTable:
    """The searchable files and bodies of the shards `shard_numbers`, and the related ones of other shards.

    The rows are sorted by shard and part. Within a partition, an occurrence's *key* is its row in this table, and a
    *part offset* is a part's index among the table's parts. Other processes know an occurrence by its *global key*.

    Attributes:
        is_own: (occurrences,) whether the row is in one of `shard_numbers`. Counts and rankings cover only those.
        is_file_split: (occurrences,) whether the row is own, and another partition has a row of its file.
        dependencies: See `PartitionRows`.
    """

    def __init__(self, snapshot: Snapshot, shard_numbers: Collection[int]) -> None:
        self.snapshot = snapshot
        self.shard_numbers = sorted(shard_numbers)
        self._table, self.dependencies, self.is_file_split = read_partition_rows(snapshot, self.shard_numbers)
        self._dictionary_columns: dict[str, DictionaryColumn] = {}
        self._measures: dict[str, np.ndarray] = {}
        self.field_names = list_field_names(self._table)
        self.global_keys = self._table["key"].to_numpy()
        self.shards = self._table["shard"].to_numpy()
        self.rows = self._table["row"].to_numpy()
        self.millimetres_per_unit = self._table["unit"].to_numpy()
        self.is_own = np.isin(self.shards, self.shard_numbers)
        self.is_file = self._table["body"].is_null().to_numpy()
        self.has_geometry = self._table["geometry_error"].is_null().to_numpy()
        self.is_drawing = self._table["page_count"].is_valid().to_numpy()
        self._addresses = _encode_addresses(self.shards, self.rows)
        is_new_part = np.diff(self._addresses, prepend=-1) > 0
        self.part_keys = np.flatnonzero(is_new_part)  # the first occurrence of each part
        self.part_count = len(self.part_keys)
        self.part_offsets = np.cumsum(is_new_part) - 1
        self._part_bounds = np.searchsorted(self.shards[self.part_keys], np.arange(len(snapshot.shards) + 1))

    def __len__(self) -> int:
        return len(self._table)

    def has_column(self, name: str) -> bool:
        """Return whether the column `name`, such as that of a metadata field, exists."""
        return name in self._table.column_names

    def get_column(self, name: str) -> pa.ChunkedArray:
        """Return a column of the stored catalogue."""
        return self._table[name]

    def select_columns(self, names: Sequence[str]) -> pa.Table:
        """Return several columns of the stored catalogue."""
        return self._table.select(names)

    def get_dictionary_column(self, name: str) -> DictionaryColumn:
        """Return a text column in dictionary encoding, which is computed on first use."""
        if name not in self._dictionary_columns:
            encoded = self._table[name].combine_chunks().dictionary_encode()
            indices = encoded.indices.fill_null(-1).to_numpy()
            self._dictionary_columns[name] = DictionaryColumn(encoded.dictionary, indices)
        return self._dictionary_columns[name]

    def get_field(self, name: str) -> DictionaryColumn:
        """Return the column of the metadata field `name`."""
        return self.get_dictionary_column(FIELD_PREFIX + name)

    def find_keys(self, global_keys: Sequence[OccurrenceKey] | np.ndarray) -> np.ndarray:
        """Return the key of each of `global_keys`, or `NO_KEY` if the table lacks it."""
        expected = np.array(global_keys, np.int64)
        keys = np.searchsorted(self.global_keys, expected)
        return np.where(keys < np.searchsorted(self.global_keys, expected, side="right"), keys, NO_KEY)

    def get_address(self, key: int) -> RowAddress:
        """Return the location of the part of the occurrence `key`."""
        return RowAddress(int(self.shards[key]), int(self.rows[key]))

    def list_occurrences(self, shards: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the keys of the parts at `shards` and `rows` (parts,), and for each key the index of its part."""
        addresses = _encode_addresses(shards, rows)
        first_keys = np.searchsorted(self._addresses, addresses)
        counts = np.searchsorted(self._addresses, addresses, side="right") - first_keys
        # Concatenate the ranges of `counts` consecutive keys that start at `first_keys`.
        part_indices = np.repeat(np.arange(len(addresses)), counts)
        range_starts = np.cumsum(counts) - counts
        return np.arange(len(part_indices)) + (first_keys - range_starts)[part_indices], part_indices

    def reduce_to_parts(self, occurrence_mask: np.ndarray) -> np.ndarray:
        """Return the mask (part_count,) of the parts that have an occurrence in `occurrence_mask`."""
        part_mask = np.zeros(self.part_count, bool)
        part_mask[self.part_offsets[occurrence_mask]] = True
        return part_mask

    def expand_to_rows(self, part_values: np.ndarray, shard: int, default: int = 0) -> np.ndarray:
        """Return the element of `part_values` (part_count,) for each row of the own `shard`, or else `default`."""
        parts = slice(*self._part_bounds[shard : shard + 2])
        values = np.full(self.snapshot.shards[shard].row_count, default, part_values.dtype)
        values[self.rows[self.part_keys[parts]]] = part_values[parts]
        return values

    def iter_shards(self, keys: np.ndarray) -> Iterator[tuple[ShardReader, slice]]:
        """Yield a reader for each shard of the ascending `keys`, and the range of `keys` in it.

        Another partition's shard gets a temporary reader, so that its files do not stay mapped.
        """
        snapshot = self.snapshot
        shards, starts, counts = np.unique(self.shards[keys], return_index=True, return_counts=True)
        for shard, start, count in zip(shards.tolist(), starts.tolist(), counts.tolist(), strict=True):
            is_own = self.is_own[keys[start]]
            reader = snapshot.shards[shard] if is_own else ShardReader(snapshot.store, snapshot.manifest.shards[shard])
            yield reader, slice(start, start + count)

    def list_part_keys(self, key: int) -> range:
        """Return the keys of all occurrences that have the same part as `key`."""
        start, stop = np.searchsorted(self.part_offsets, self.part_offsets[key] + np.array([0, 1]))
        return range(start, stop)

    def find_keys_by_id(self, part_id: str) -> range:
        """Return the occurrences of the part `part_id`."""
        ids = self._table["part"]
        sorted_keys = self._keys_sorted_by_id
        index = bisect_left(sorted_keys, part_id, key=lambda key: str(ids[key].as_py()))
        if index == len(sorted_keys) or ids[sorted_keys[index]].as_py() != part_id:
            return range(0)
        return self.list_part_keys(sorted_keys[index])

    def iter_keys_by_path(self, path: str) -> Iterator[list[int]]:
        """Yield the files that have each spelling of `path`, the exact spelling first."""
        spellings = list(dict.fromkeys([path, path.replace("\\", "/")]))
        for spelling in spellings:
            yield np.flatnonzero(pc.equal(self._table["path"], spelling).to_numpy() & self.is_file).tolist()
        keys, normalised_paths = self._non_ascii_files
        for spelling in pc.utf8_normalize(pa.array(spellings), "NFC"):
            yield keys[pc.equal(normalised_paths, spelling).to_numpy()].tolist()

    def find_body_keys(self, paths: Sequence[str]) -> np.ndarray:
        """Return the own bodies of the files `paths`."""
        has_path = pc.is_in(self._table["path"], pa.array(paths, pa.string())).to_numpy()
        return np.flatnonzero(has_path & ~self.is_file & self.is_own)

    def read_shard_column(self, name: str, keys: np.ndarray, row_shape: tuple[int, ...] = ()) -> np.ndarray:
        """Return the float32 values (occurrences, *row_shape) that the shards' column `name` has for `keys`."""
        order = np.argsort(keys, kind="stable")
        rows = self.rows[keys[order]]
        values = np.empty((len(keys), *row_shape), np.float32)
        for reader, indices in self.iter_shards(keys[order]):
            values[order[indices]] = reader.columns[name][rows[indices]]
        return values

    def compute_extents(self, keys: np.ndarray) -> np.ndarray:
        """Return the extents (occurrences, 3) of `keys` in millimetres, longest first."""
        extents = self.read_shard_column("size", keys, (3,))
        return np.sort(extents, axis=1)[:, ::-1] * self.millimetres_per_unit[keys, None]

    def compute_measure(self, name: Literal["area", "volume"], keys: np.ndarray) -> np.ndarray:
        """Return the areas or volumes (occurrences,) of `keys`, in square or cubic millimetres."""
        return self.read_shard_column(name, keys) * self.millimetres_per_unit[keys] ** _LENGTH_EXPONENTS[name]

    def get_measure(self, name: Literal["area", "volume"]) -> np.ndarray:
        """Return `compute_measure` for all occurrences, which is computed on first use."""
        if name not in self._measures:
            self._measures[name] = self.compute_measure(name, np.arange(len(self)))
        return self._measures[name]

    def load_columns(self) -> None:
        """Read and index all that operations need, so that the first ones are fast and the store may be unavailable."""
        _ = self.text_index, self.snapshot.synonyms, self.tie_ranks, self.shares_file, self.global_file_keys
        _ = self._keys_sorted_by_id, self.extents, self.get_measure("area"), self.get_measure("volume")
        if "classes" in self.snapshot.models:
            _ = self.class_outputs
        if all("holes" in shard.columns for shard in self.snapshot.shards):
            _ = self.holes, [self.snapshot.shards[shard].hole_index for shard in self.shard_numbers]

    @cached_property
    def extents(self) -> np.ndarray:
        """The extents of all occurrences in millimetres, longest first, with shape (3, occurrences)."""
        return np.ascontiguousarray(self.compute_extents(np.arange(len(self))).T)

    @cached_property
    def holes(self) -> HoleDiameters:
        """The holes of all occurrences, in a snapshot that has the column `holes`."""
        keys = np.flatnonzero(self.has_geometry)
        counts = np.zeros(len(self), int)
        diameters = [np.empty(0)]
        for reader, indices in self.iter_shards(keys):
            shard_keys = keys[indices]
            holes = read_hole_diameters(reader.columns, self.rows[shard_keys], self.millimetres_per_unit[shard_keys])
            counts[shard_keys] = holes.counts
            diameters.append(holes.diameters)
        return HoleDiameters(counts, np.concatenate(diameters))

    @cached_property
    def class_outputs(self) -> tuple[np.ndarray, np.ndarray]:
        """The stored prediction of each part's class and its probability, both of shape (part_count,)."""
        rows = self.rows[self.part_keys]
        predictions, probabilities = [np.empty(0, np.int16)], [np.empty(0, np.float16)]
        for reader, parts in self.iter_shards(self.part_keys):
            predictions.append(reader.model_outputs["classes"]["predicted"][rows[parts]])
            probabilities.append(reader.model_outputs["classes"]["probability"][rows[parts]])
        return np.concatenate(predictions), np.concatenate(probabilities)

    @cached_property
    def file_keys(self) -> np.ndarray:
        """For each occurrence, an integer that is equal for a file and its bodies."""
        return np.arange(len(self)) if self.is_file.all() else self.get_dictionary_column("path").indices

    @cached_property
    def global_file_keys(self) -> np.ndarray:
        """For each occurrence, the global key of its file."""
        keys = find_first_indices(self.file_keys, self.is_file)
        return self.global_keys[np.where(keys >= 0, keys, find_first_indices(self.file_keys))]

    @cached_property
    def shares_file(self) -> np.ndarray:
        """The mask (occurrences,) of the bodies, and of the files that have any."""
        return np.bincount(self.file_keys)[self.file_keys] > 1

    @cached_property
    def tie_ranks(self) -> np.ndarray:
        """The result of `compute_tie_ranks` for all occurrences."""
        return compute_tie_ranks(self._table)

    @cached_property
    def text_index(self) -> InvertedIndex:
        """The index of the text of all occurrences."""
        return load_inverted_index(self.snapshot, self._table)

    @cached_property
    def _keys_sorted_by_id(self) -> np.ndarray:
        return pc.sort_indices(self._table["part"]).to_numpy().astype(int)

    @cached_property
    def _non_ascii_files(self) -> tuple[np.ndarray, pa.ChunkedArray]:
        """The keys and NFC paths of the files whose path can have several Unicode normal forms."""
        paths = self._table["path"]
        keys = np.flatnonzero(~pc.string_is_ascii(paths).to_numpy() & self.is_file)
        return keys, pc.utf8_normalize(paths.take(keys), "NFC")


@dataclass(frozen=True, eq=False)
class ScopedTable:
    """An occurrence table, and the mask (occurrences,) of those that one access scope may see."""

    table: OccurrenceTable
    is_visible: np.ndarray

    @cached_property
    def is_counted(self) -> np.ndarray:
        """The mask of the visible own occurrences. Those of all partitions add up to the caller's catalogue."""
        return self.is_visible & self.table.is_own


def compute_tie_ranks(rows: pa.Table) -> np.ndarray:
    """Rank `rows`, which have `TIE_COLUMNS`, as equal matches: a part with geometry first, then the shortest path."""
    columns = {"lacks_geometry": rows["geometry_error"].is_valid(), "length": pc.utf8_length(rows["path"])}
    columns |= {"path": rows["path"], "body": rows["body"].fill_null(""), "part": rows["part"]}
    ranks = np.empty(len(rows), np.int32)
    ranks[pc.sort_indices(pa.table(columns), [(name, "ascending") for name in columns])] = np.arange(len(rows))
    return ranks


def normalise_text(texts: pa.Array) -> pa.Array:
    """Return `texts` in lower case and NFC, for comparisons."""
    return pc.utf8_lower(pc.utf8_normalize(texts, "NFC"))


def _encode_addresses(shards: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return (shards.astype(np.int64) << 32) + rows
