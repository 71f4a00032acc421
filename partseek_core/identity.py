"""The part number, material, revision and release state of catalogue rows, and the preference among a part's files."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.registry import NATIVE_SUFFIXES, READERS, get_suffix
from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.storage.fields import MATERIAL, PART_NUMBER, REVISION, STATUS
from partseek_core.utils.grouping import encode_values
from partseek_core.utils.revisions import compute_revision_key

IDENTITY_COLUMNS = tuple(FIELD_PREFIX + name for name in (PART_NUMBER, MATERIAL, REVISION, STATUS))
NO_VALUE = -1

_EXACT_RANK, _NATIVE_RANK = 1, 2  # a mesh format has rank 0
_RANK_BY_SUFFIX = {
    **{suffix: _EXACT_RANK for name in ("step", "stpz", "iges") for suffix in READERS[name].suffixes},
    **dict.fromkeys(NATIVE_SUFFIXES, _NATIVE_RANK),
}
_PLACEHOLDER = r"^(?:[-–—_?./ ]*|n/?a|none|null|tbd|tba|unknown|unspecified|not specified)$"  # noqa: RUF001
_OBSOLETE_STATUS = re.compile(
    r"obsol|super[sc]ed|withdrawn|deprecat|discontinu|retired|cancel|inactive|archiv|end of life|\beol\b"
    r"|do not use|veraltet|gesperrt|ungültig"
)
_UNRELEASED_STATUS = re.compile(
    r"\b(?:nicht|to be|for|awaiting|under|in) (?:releas|approv|freig)"
    r"|\b(?:not?|non|pre)\b|pending|review|request|candidate"
)
_RELEASED_STATUS = re.compile(
    r"\b(?:released?|approved|production|active|issued|published|effective|freigegeben|libéré|validé|liberado"
    r"|rilasciato|vrijgegeven)\b"
)


class ReleaseState(IntEnum):
    """The meaning of a status, in ascending order of preference."""

    OBSOLETE = 0
    UNRELEASED = 1  # includes an absent or unrecognised status
    RELEASED = 2


class Identities(NamedTuple):
    """The identities of n rows, as (n,) integer arrays that are comparable only with each other.

    Attributes:
        part_numbers: Equal for equal part numbers, ignoring letter case and repeated spaces; `NO_VALUE` if absent.
        materials: Likewise.
        revisions: Ascending with the revision; `NO_VALUE` if absent.
        states: Values of `ReleaseState`.
    """

    part_numbers: np.ndarray
    materials: np.ndarray
    revisions: np.ndarray
    states: np.ndarray

    def has_conflict(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Return whether each pair of the row indices `first` and `second` has two part numbers or two materials."""
        has_conflict = np.zeros(len(first), bool)
        for codes in (self.part_numbers, self.materials):
            has_conflict |= (codes[first] != codes[second]) & (codes[first] != NO_VALUE) & (codes[second] != NO_VALUE)
        return has_conflict


def read_identities(rows: pa.Table) -> Identities:
    """Return the identities of the catalogue `rows`, which have `body` and any of `IDENTITY_COLUMNS`.

    Those columns hold the metadata or, where that is empty, the file's properties. A body has no identity, because
    its row describes its assembly.
    """
    return Identities(
        _encode_field(rows, PART_NUMBER, encode_values),
        _encode_field(rows, MATERIAL, encode_values),
        _encode_field(rows, REVISION, _rank_revisions),
        _encode_field(rows, STATUS, _parse_states, default=ReleaseState.UNRELEASED),
    )


def parse_release_state(status: str) -> ReleaseState:
    """Return the meaning of a PDM system's `status`, such as "Released", "In work" or "Superseded"."""
    text = status.casefold().replace("_", " ")
    if _OBSOLETE_STATUS.search(text):
        return ReleaseState.OBSOLETE
    is_released = _RELEASED_STATUS.search(text) and not _UNRELEASED_STATUS.search(text)
    return ReleaseState.RELEASED if is_released else ReleaseState.UNRELEASED


def sort_by_preference(rows: pa.Table, identities: Identities) -> np.ndarray:
    """Return the indices of the catalogue `rows` in descending order of `compute_preferences`, and then by path."""
    sort_columns = pa.table({"preference": compute_preferences(rows, identities), "path": rows["path"]})
    return pc.sort_indices(sort_columns, [("preference", "descending"), ("path", "ascending")]).to_numpy().astype(int)


def compute_preferences(rows: pa.Table, identities: Identities) -> np.ndarray:
    """Return an integer for each of the catalogue `rows` that is higher for a file that better represents a part.

    The order is by release state, then latest revision, then native file, exact model and mesh. An export without
    metadata follows even an obsolete file, whose status it would otherwise conceal. Bodies come last.
    """
    format_ranks = _rank_formats(rows["path"])
    has_metadata = (
        (identities.part_numbers != NO_VALUE)
        | (identities.revisions != NO_VALUE)
        | (identities.states != ReleaseState.UNRELEASED)
    )
    criteria = np.array(
        [
            rows["body"].is_null(),
            has_metadata | (format_ranks == _NATIVE_RANK),
            identities.states,
            identities.revisions - NO_VALUE,
            format_ranks,
        ],
        int,
    )
    return np.ravel_multi_index(criteria, criteria.max(axis=1, initial=0) + 1)


def encode_names(rows: pa.Table) -> np.ndarray:
    """Return a code for each of the catalogue `rows`: of its body's name, or its file's name without the suffix."""
    stems = pc.replace_substring_regex(_get_filenames(rows["path"]), r"(?i)(?:\.prt|\.asm)?\.[^.]*$", "")
    return encode_values(pc.utf8_lower(pc.coalesce(rows["body"], stems)))


def _get_filenames(paths: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring_regex(paths, "(?s)^.*/", "", max_replacements=1)


def _rank_formats(paths: pa.ChunkedArray) -> np.ndarray:
    # With one stem for all files, few distinct names remain, and `get_suffix` sees each once.
    names = pc.replace_substring_regex(_get_filenames(paths), "^[^.]*", "stem", max_replacements=1)
    encoded = names.combine_chunks().dictionary_encode()
    ranks = [_RANK_BY_SUFFIX.get(get_suffix(name), 0) for name in encoded.dictionary.to_pylist()]
    return np.array(ranks, np.int8)[encoded.indices.to_numpy()]


def _encode_field(
    rows: pa.Table, field: str, encode: Callable[[pa.Array], np.ndarray], default: int = NO_VALUE
) -> np.ndarray:
    """Return an integer for each row. `encode` converts the distinct normalised values of `field`."""
    if FIELD_PREFIX + field not in rows.column_names:
        return np.full(len(rows), default, np.int32)
    cells = pc.if_else(rows["body"].is_null(), rows[FIELD_PREFIX + field], None).combine_chunks().dictionary_encode()
    texts = pc.utf8_trim_whitespace(pc.utf8_lower(pc.utf8_normalize(cells.dictionary, "NFKC")))
    texts = pc.replace_substring_regex(texts, r"\s+", " ")
    codes = np.where(np.asarray(pc.match_substring_regex(texts, _PLACEHOLDER)), default, encode(texts))
    return np.append(codes, default).astype(np.int32)[cells.indices.fill_null(-1).to_numpy()]


def _rank_revisions(texts: pa.Array) -> np.ndarray:
    sort_keys = [tuple(compute_revision_key(text)) for text in texts.to_pylist()]
    rank_by_key = {key: rank for rank, key in enumerate(sorted(set(sort_keys)))}
    return np.array([rank_by_key[key] for key in sort_keys], int)


def _parse_states(texts: pa.Array) -> np.ndarray:
    return np.array([parse_release_state(text) for text in texts.to_pylist()], int)
