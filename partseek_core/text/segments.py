"""The segments of the text index. Each holds the postings of the catalogue rows of one shard.

A segment is a table with a row for each term, and the lists `rows` and `weights`. A weight depends only on the text of
its own row, so a hidden file cannot affect the rank of another.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.storage.catalogue import FIELD_PREFIX, list_field_names
from partseek_core.storage.fields import PART_NUMBER
from partseek_core.storage.manifest import Shard
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.terms import create_part_number_term, iter_pairs, list_variants
from partseek_core.text.tokens import normalise_characters, split_path, split_tokens

SEGMENT_ARTEFACT_PREFIX = "text."  # of the keys in `Manifest.artefacts`
SEGMENT_FILENAME = "terms.parquet"
SEGMENT_SCHEMA = pa.schema(
    [("term", pa.string()), ("rows", pa.list_(pa.int32())), ("weights", pa.list_(pa.uint8()))]  # rows are ascending
)
MAX_WEIGHT = 255

_VERSION = 1  # increment it when a change to tokens, terms or weights changes a segment
_NUMBER_FIELDS = (PART_NUMBER, "drawing_number")
_SHEET_TEXT_COLUMN = "sheet_text"
_PART_NUMBER_WEIGHT = 230
_FILE_NAME_WEIGHT = 220
_BODY_NAME_WEIGHT = 190
_METADATA_WEIGHT = 185
_PARENT_DIRECTORY_WEIGHT = 165
_CONTEXT_WEIGHT = 150  # other directories, the suffix, subassemblies, a drawing's text, and the file of a body
_LAST_WORD_BONUS = 10  # the last word usually says what a part is: "dowel pin", but "pin header"
_REPEAT_BONUS = 6  # for a term in several fields
_ACCESSORY_PENALTY = 10  # for the other words of a name that ends in one of these: a "motor bracket" is no motor
_ACCESSORIES = frozenset({"adapter", "bracket", "cover", "fixture", "guard", "holder", "jig", "mount", "support"})
_PENALTY_PER_TOKEN = 2  # prefers the names with the fewest other words
_MAX_PENALISED_TOKENS = 15
_MIN_LAST_WORD_LENGTH = 3  # excludes units and codes
_WEIGHT_BITS = 8
_ROW_BITS = 28

type TermWeights = dict[str, int]


class SegmentSource:
    """The text of the catalogue `rows` whose parts are in `shard`."""

    def __init__(self, store: SnapshotRepository, shard: Shard, rows: pa.Table) -> None:
        self.row_count = len(rows)
        self._paths = rows["path"].combine_chunks()
        self._bodies = rows["body"].combine_chunks()
        self._shard_rows = rows["row"].to_numpy()
        self._subassembly_names = _join_subassembly_names(rows["tree"].combine_chunks())
        self._fields = {
            name: rows[FIELD_PREFIX + name].combine_chunks()
            for name in sorted(list_field_names(rows))
            if rows[FIELD_PREFIX + name].null_count < len(rows)
        }
        self._sheet_bundles = [
            selected
            for bundle in shard.column_bundles
            if shard.document_type == "drawing" and (selected := bundle.select_columns([_SHEET_TEXT_COLUMN])).files
        ]
        self._store = store

    def compute_name(self) -> str:
        """Return the segment's key in `Manifest.artefacts`, which is a digest of all that the segment depends on."""
        checksums = [info.sha256 for bundle in self._sheet_bundles for info in bundle.files.values()]
        digest = sha256(repr((_VERSION, list(self._fields), checksums)).encode())
        digest.update(self._shard_rows.tobytes())
        for texts in (self._paths, self._bodies, self._subassembly_names, *self._fields.values()):
            digest.update(pc.binary_length(texts).fill_null(-1).to_numpy().tobytes())
            digest.update(_concatenate_texts(texts))
        return SEGMENT_ARTEFACT_PREFIX + digest.hexdigest()[:32]

    def build_segment(self) -> pa.Table:
        """Return the segment, in `SEGMENT_SCHEMA`."""
        term_ids: dict[str, int] = {}
        packed = [_pack_postings(texts, weigh_terms, term_ids) for texts, weigh_terms in self._iter_fields()]
        postings = np.sort(np.concatenate(packed))
        # Of the postings with one term and row, the last has the greatest weight.
        last_indices = np.flatnonzero(np.diff(postings >> _WEIGHT_BITS, append=-1))
        is_repeated = np.diff(last_indices, prepend=-1) > 1
        postings = postings[last_indices]
        weights = (postings % 2**_WEIGHT_BITS + _REPEAT_BONUS * is_repeated).astype(np.uint8)
        rows = ((postings >> _WEIGHT_BITS) % 2**_ROW_BITS).astype(np.int32)
        offsets = np.searchsorted(postings >> (_WEIGHT_BITS + _ROW_BITS), np.arange(len(term_ids) + 1))
        lists = [pa.ListArray.from_arrays(offsets, values) for values in (rows, weights)]
        return pa.table([list(term_ids), *lists], schema=SEGMENT_SCHEMA).sort_by("term")

    def _iter_fields(self) -> Iterator[tuple[pa.Array, Callable[[str], TermWeights]]]:
        """Yield each kind of text, with shape (rows,), and the function that weighs the terms of one value."""
        is_file = self._bodies.is_null()
        weigh_context = partial(_weigh_terms, _CONTEXT_WEIGHT)
        paths = map(split_path, self._paths.to_pylist())
        directories, names, suffixes = (pa.array(values, pa.string()) for values in zip(*paths, strict=True))
        ancestors = pc.extract_regex(directories, "(?s)^(?P<others>.*/)?(?P<parent>[^/]*)$")
        yield ancestors.field("parent"), partial(_weigh_terms, _PARENT_DIRECTORY_WEIGHT)
        yield pc.replace_substring(ancestors.field("others"), "/", "\n"), weigh_context
        yield suffixes, weigh_context
        yield self._subassembly_names, weigh_context
        yield self._bodies, partial(_weigh_terms, _BODY_NAME_WEIGHT)
        if self._sheet_bundles:
            columns = MappedColumns(self._store, *self._sheet_bundles)
            sheets = (columns.get_value(_SHEET_TEXT_COLUMN, row) for row in self._shard_rows.tolist())
            yield pa.array([bytes(sheet).decode(errors="replace") for sheet in sheets]), weigh_context

        weigh_metadata = partial(_weigh_terms, _METADATA_WEIGHT)
        file_texts: list[tuple[pa.Array, Callable[[str], TermWeights]]] = [
            (names, partial(_weigh_terms, _FILE_NAME_WEIGHT)),
            *(
                (texts, _weigh_part_number if name in _NUMBER_FIELDS else weigh_metadata)
                for name, texts in self._fields.items()
            ),
        ]
        for texts, weigh_terms in file_texts:
            yield pc.if_else(is_file, texts, None), weigh_terms
            yield pc.if_else(is_file, None, texts), weigh_context


def list_segment_sources(
    store: SnapshotRepository, shards: Sequence[Shard], catalogue: pa.Table
) -> list[SegmentSource]:
    """Split the rows of the sorted `catalogue` that have a part by their shard, in the catalogue's order."""
    bounds = np.searchsorted(catalogue["shard"].drop_null().to_numpy(), np.arange(len(shards) + 1)).tolist()
    return [
        SegmentSource(store, shard, catalogue[start:stop])
        for shard, start, stop in zip(shards, bounds, bounds[1:], strict=False)
        if start < stop
    ]


def _weigh_terms(base_weight: int, text: str) -> TermWeights:
    """Return the tokens and pairs of each line of `text`."""
    weights: TermWeights = {}
    for line in normalise_characters(text).splitlines():
        for variant in list_variants(line):
            tokens = split_tokens(variant)
            words = [token for token in tokens if len(token) >= _MIN_LAST_WORD_LENGTH and token.isalpha()]
            weight = base_weight - _PENALTY_PER_TOKEN * min(len(tokens), _MAX_PENALISED_TOKENS)
            penalty = _ACCESSORY_PENALTY if words and words[-1] in _ACCESSORIES else 0
            for term in (*tokens, *(term for _, _, term in iter_pairs(tokens))):
                weights.setdefault(term, weight - penalty)
            if words:
                weights[words[-1]] = weight + _LAST_WORD_BONUS
    return weights


def _weigh_part_number(text: str) -> TermWeights:
    """A part number is also found when it is typed without its punctuation."""
    term = create_part_number_term(text)
    return {term.replace("-", ""): _CONTEXT_WEIGHT, term: _PART_NUMBER_WEIGHT} | _weigh_terms(_PART_NUMBER_WEIGHT, text)


def _pack_postings(texts: pa.Array, weigh_terms: Callable[[str], TermWeights], term_ids: dict[str, int]) -> np.ndarray:
    """Return the postings of `texts` as int64: a term's ID, then a row, then a weight. Adds new terms to `term_ids`."""
    encoded = texts.dictionary_encode()
    values = []
    offsets = [0]
    for text in encoded.dictionary.to_pylist():
        values += [
            term_ids.setdefault(term, len(term_ids)) << (_ROW_BITS + _WEIGHT_BITS) | weight
            for term, weight in weigh_terms(text).items()
        ]
        offsets.append(len(values))
    lists = pa.LargeListArray.from_arrays(offsets, pa.array(values, pa.int64())).take(encoded.indices)
    return lists.flatten().to_numpy() | lists.value_parent_indices().to_numpy() << _WEIGHT_BITS


def _join_subassembly_names(trees: pa.ListArray) -> pa.Array:
    """A component without children is a body, which is found as a part of its own."""
    nodes = trees.flatten()
    has_children = np.diff(nodes.field("depth").to_numpy(), append=0) > 0
    offsets = np.cumsum(np.append(0, trees.value_lengths().fill_null(0)))
    return pc.binary_join(pa.ListArray.from_arrays(offsets, pc.if_else(has_children, nodes.field("name"), "")), "\n")


def _concatenate_texts(texts: pa.Array) -> pa.Buffer:
    return pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts.fill_null("")), "")[0].as_buffer()
