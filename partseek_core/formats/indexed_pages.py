"""The analysed pages of an indexed drawing: their stored form, and the slots that their candidate views occupy."""

import json
from collections.abc import Sequence
from compression import zstd
from typing import NamedTuple

import numpy as np

from partseek_core.drawings.dimensions import Dimension
from partseek_core.drawings.indexed_matching import MAX_NUMBERS, MAX_VIEWS, SLOTS_PER_VIEW
from partseek_core.drawings.views import CandidateView, group_candidates
from partseek_core.formats.query_pages import DrawingPage
from partseek_core.imaging.boxes import compute_sizes
from partseek_core.rendering.cameras import VIEW_SIZE
from partseek_core.storage.columns import pack_columns, to_object_array, unpack_columns


class Slots(NamedTuple):
    """The candidate views that represent a drawing. See `indexed_matching` for the layout of the slots."""

    indices: np.ndarray  # (candidates,) the slot of each
    images: np.ndarray  # boolean (candidates, 128, 128)
    weights: np.ndarray  # (candidates,)
    spans: np.ndarray  # (candidates,) the longer side on the sheet in millimetres, or 0 if the unit is unknown


def assign_slots(pages: Sequence[DrawingPage]) -> Slots:
    """Return the candidates of the best `MAX_VIEWS` views, taking the `pages` in turn."""
    ranked_views = []
    for page_index, page in enumerate(pages):
        groups = group_candidates(np.reshape([view.box for view in page.views], (-1, 4)))
        ranked_views += [
            (rank, page_index, np.flatnonzero(groups == group)[:SLOTS_PER_VIEW].tolist())
            for rank, group in enumerate(np.unique(groups))
        ]
    indices, candidates, units = [], [], []
    for view_index, (_, page_index, members) in enumerate(sorted(ranked_views)[:MAX_VIEWS]):
        page = pages[page_index]
        indices += [view_index * SLOTS_PER_VIEW + offset for offset in range(len(members))]
        candidates += [page.views[member] for member in members]
        units += [page.millimetres_per_unit or 0] * len(members)
    return Slots(
        np.array(indices, int),
        np.array([view.lines for view in candidates], bool).reshape(-1, VIEW_SIZE, VIEW_SIZE),
        np.array([view.weight for view in candidates]),
        compute_sizes(np.reshape([view.box for view in candidates], (-1, 4))).max(axis=1) * units,
    )


def list_lengths(pages: Sequence[DrawingPage]) -> np.ndarray:
    """Return the largest distinct lengths on `pages` as written, with radii doubled: float32 (`MAX_NUMBERS`,).

    The result is padded with zeros.
    """
    dimensions = [dimension for page in pages for dimension in page.dimensions]
    values = np.unique([dimension.value * (2 if dimension.kind == "radius" else 1) for dimension in dimensions])
    values = values[-MAX_NUMBERS:].astype(np.float32)
    return np.pad(values, (0, MAX_NUMBERS - len(values)))


def pack_drawing_pages(pages: Sequence[DrawingPage]) -> bytes:
    """Serialise `pages`."""
    lines = np.array([view.lines for page in pages for view in page.views], bool)
    records = [page._asdict() | {"views": [view[1:] for view in page.views]} for page in pages]
    text = json.dumps(records, default=float)
    return zstd.compress(pack_columns({"lines": np.packbits(lines), "pages": to_object_array([text.encode()])}))


def unpack_drawing_pages(data: bytes) -> list[DrawingPage]:
    """Parse the result of `pack_drawing_pages`."""
    columns = unpack_columns(zstd.decompress(data))
    images = iter(np.unpackbits(columns["lines"]).view(bool).reshape(-1, VIEW_SIZE, VIEW_SIZE))
    return [
        DrawingPage(**record)._replace(
            views=[CandidateView(next(images), *fields) for fields in record["views"]],
            dimensions=[Dimension(*fields) for fields in record["dimensions"]],
        )
        for record in json.loads(columns["pages"][0])
    ]
