"""The links between drawings and the models that they show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_query.catalogue.partition.links import KeyMultimap, find_file_keys
from partseek_query.catalogue.partition.table import NO_KEY, OccurrenceTable, ScopedTable

MAX_LISTED_PATHS = 100


class CandidateLinks(NamedTuple):
    """All links that the indexer found, as arrays of shape (links,). They are shared by all callers."""

    drawing_keys: np.ndarray
    model_keys: np.ndarray
    ranks: np.ndarray  # lower for stronger evidence


def read_candidate_links(table: OccurrenceTable) -> CandidateLinks:
    """Return the links of the own drawings to the models that are indexed."""
    lists = table.get_column("models").combine_chunks()
    links = pc.list_flatten(lists)
    model_keys = find_file_keys(table, pa.chunked_array([pc.struct_field(links, "path")]))
    columns = (pc.list_parent_indices(lists).to_numpy(), model_keys, pc.struct_field(links, "rank").to_numpy())
    is_kept = (model_keys != NO_KEY) & table.is_own[columns[0]]
    return CandidateLinks(*(column[is_kept] for column in columns))


class DrawingLinks:
    """The links for one access scope: each visible drawing has the visible models with its strongest evidence."""

    def __init__(self, scoped: ScopedTable, candidates: CandidateLinks) -> None:
        self._table = scoped.table
        is_visible = scoped.is_visible[candidates.drawing_keys] & scoped.is_visible[candidates.model_keys]
        drawing_keys, model_keys, ranks = (column[is_visible] for column in candidates)
        # The links of a drawing are consecutive, and the strongest is first.
        _, first_indices, counts = np.unique(drawing_keys, return_index=True, return_counts=True)
        is_strongest = ranks == np.repeat(ranks[first_indices], counts)
        self._drawing_keys = drawing_keys[is_strongest]
        self._model_keys = model_keys[is_strongest]
        self._drawings_by_model = KeyMultimap(self._model_keys, self._drawing_keys)
        self._models_by_drawing = KeyMultimap(self._drawing_keys, self._model_keys)

    def list_drawings(self, keys: Sequence[int]) -> list[str]:
        """Return the sorted paths of the drawings of the occurrences `keys`."""
        return self._list_paths(self._drawings_by_model, keys)

    def list_models(self, keys: Sequence[int]) -> list[str]:
        """Return the sorted paths of the models that the occurrences `keys` show."""
        return self._list_paths(self._models_by_drawing, keys)

    def omit_represented(self, mask: np.ndarray) -> np.ndarray:
        """Return `mask` (occurrences,) without the drawings that have a model in it, and without their copies."""
        represented_keys = self._drawing_keys[mask[self._model_keys] & mask[self._drawing_keys]]
        if not len(represented_keys):
            return mask
        is_represented = np.zeros(self._table.part_count, bool)
        is_represented[self._table.part_offsets[represented_keys]] = True
        return mask & ~is_represented[self._table.part_offsets]

    def _list_paths(self, links: KeyMultimap, keys: Sequence[int]) -> list[str]:
        linked_keys = {linked for key in keys for linked in links.get(key)}
        return sorted(self._table.get_column("path")[key].as_py() for key in linked_keys)[:MAX_LISTED_PATHS]
