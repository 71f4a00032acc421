"""The text index of a partition, merged from its segments."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from partseek_core.storage.cache import fetch_file
from partseek_core.text.segments import SEGMENT_FILENAME, SEGMENT_SCHEMA, list_segment_sources
from partseek_query.snapshot import Snapshot

_FIRST_WORD = "a"  # numbers, pairs and part numbers sort before it
_LAST_BYTE = b"\xff"  # greater than any byte of UTF-8


class Postings(NamedTuple):
    """The occurrences of a range of terms, grouped by term. Both arrays have shape (postings,)."""

    keys: np.ndarray
    weights: np.ndarray  # uint8, positive


class InvertedIndex:
    """The postings of all occurrences, including hidden ones. A term's ID is its rank in the order of code points.

    `segments` yields each segment with its number of rows, in the order of the occurrence table.
    """

    def __init__(self, segments: Iterable[tuple[pa.Table, int]]) -> None:
        tables = [SEGMENT_SCHEMA.empty_table()]
        self.occurrence_count = 0
        for segment, row_count in segments:
            rows = segment["rows"].combine_chunks()
            keys = pa.ListArray.from_arrays(rows.offsets, rows.values.to_numpy() + self.occurrence_count)
            tables.append(pa.table([segment["term"], keys, segment["weights"]], schema=SEGMENT_SCHEMA))
            self.occurrence_count += row_count
        merged = pa.concat_tables(tables).combine_chunks().sort_by("term")
        terms, keys, weights = (column.combine_chunks() for column in merged.columns)
        runs = pc.run_end_encode(terms)
        self._terms = runs.values
        self._offsets = keys.offsets.to_numpy()[np.append(0, runs.run_ends)]
        self._keys = keys.values.to_numpy()
        self._weights = weights.values.to_numpy()
        _, byte_offsets, data = self._terms.buffers()
        self._byte_offsets = memoryview(byte_offsets).cast("i")
        self._bytes = bytes(data)  # bisecting Arrow scalars is ten times slower
        self._first_word_id = self._bisect_terms(_FIRST_WORD.encode())

    def find_term(self, term: str) -> range:
        """Return the ID of `term` as a range, which is empty if no occurrence has it."""
        encoded = term.encode()
        start = self._bisect_terms(encoded)
        return range(start, start + (start < len(self._terms) and self._get_bytes(start) == encoded))

    def find_prefix(self, prefix: str) -> range:
        """Return the IDs of the terms that start with `prefix`."""
        return range(self._bisect_terms(prefix.encode()), self._bisect_terms(prefix.encode() + _LAST_BYTE))

    def find_infix(self, infix: str) -> list[range]:
        """Return the IDs of the words that contain `infix` after their first letter."""
        encoded = infix.encode()
        ranges = []
        start = self._byte_offsets[self._first_word_id]
        while (start := self._bytes.find(encoded, start + 1, self._byte_offsets[len(self._terms)])) >= 0:
            term_id = bisect_left(self._byte_offsets, start, hi=len(self._terms)) - 1
            if start + len(encoded) <= self._byte_offsets[term_id + 1]:
                ranges.append(range(term_id, term_id + 1))
        return ranges

    def list_terms(self, term_ids: range) -> list[str]:
        """Return the terms with the IDs `term_ids`."""
        return self._terms[term_ids.start : term_ids.stop].to_pylist()

    def take_terms(self, term_ids: np.ndarray) -> pa.Array:
        """Return the terms with the IDs `term_ids`."""
        return self._terms.take(term_ids)

    def compute_max_term_bytes(self, term_ids: range) -> int:
        """Return the length in UTF-8 of the longest of the terms `term_ids`, or 0 if there are none."""
        return int(np.diff(self._byte_offsets[term_ids.start : term_ids.stop + 1]).max(initial=0))

    def get_postings(self, term_ids: range) -> Postings:
        """Return the postings of the terms `term_ids`."""
        selection = slice(self._offsets[term_ids.start], self._offsets[term_ids.stop])
        return Postings(self._keys[selection], self._weights[selection])

    def select_postings(self, term_ids: range, substring: str) -> Postings:
        """Return the postings of those of the terms `term_ids` that contain `substring`."""
        is_match = pc.match_substring(self._terms[term_ids.start : term_ids.stop], substring)
        posting_counts = np.diff(self._offsets[term_ids.start : term_ids.stop + 1])
        mask = np.repeat(is_match.to_numpy(zero_copy_only=False), posting_counts)
        return Postings(*(values[mask] for values in self.get_postings(term_ids)))

    def count_occurrences(self, term_ids: range, mask: np.ndarray) -> np.ndarray:
        """Return for each of the terms `term_ids` how many occurrences in `mask` (occurrences,) have it."""
        starts = self._offsets[term_ids.start : term_ids.stop] - self._offsets[term_ids.start]
        return np.add.reduceat(mask.take(self.get_postings(term_ids).keys), starts, dtype=np.int32)

    def _get_bytes(self, term_id: int) -> bytes:
        return self._bytes[self._byte_offsets[term_id] : self._byte_offsets[term_id + 1]]

    def _bisect_terms(self, encoded: bytes) -> int:
        return bisect_left(range(len(self._terms)), encoded, key=self._get_bytes)


def load_inverted_index(snapshot: Snapshot, catalogue: pa.Table) -> InvertedIndex:
    """Read the segments for the rows of `catalogue`, and build any that `snapshot` lacks.

    It lacks those for the related rows of other shards, and format 1 lacks all.
    """
    segments = []
    for source in list_segment_sources(snapshot.store, snapshot.manifest.shards, catalogue):
        bundle = snapshot.manifest.artefacts.get(source.compute_name())
        if bundle:
            segment = pq.ParquetFile(fetch_file(snapshot.store, bundle, SEGMENT_FILENAME, verify=True)).read()
        else:
            segment = source.build_segment()
        segments.append((segment, source.row_count))
    return InvertedIndex(segments)
