"""Separation of a sheet's strokes into the sets that may hold a part's outline."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from partseek_core.drawings.sheet import Strokes

_MAX_WIDTHS = 4
_MAX_GROUPS = 3


def select_outline_strokes(strokes: Sequence[Strokes]) -> list[Strokes]:
    """Return `strokes` without fills, dashed lines and annotations, unless nothing else would be left."""
    pen_strokes = [item for item in strokes if not item.style.is_filled]
    outlines = [item for item in pen_strokes if not (item.style.is_dashed or item.style.is_annotation)]
    return outlines or pen_strokes or list(strokes)


def list_vector_layers(strokes: Sequence[Strokes]) -> list[list[Strokes]]:
    """Return distinct sets of `strokes`: those of each width and wider, those of each layer or colour, and all."""
    outlines = select_outline_strokes(strokes)
    counts_by_width: Counter[float] = Counter()
    counts_by_group: Counter[str] = Counter()
    for style, segments in outlines:
        counts_by_width[style.width] += len(segments)
        counts_by_group[style.group] += len(segments)
    widths = sorted((width for width, _ in counts_by_width.most_common(_MAX_WIDTHS)), reverse=True)
    groups = [group for group, _ in counts_by_group.most_common(_MAX_GROUPS)]
    selections = [
        *(tuple(item.style.width >= width for item in outlines) for width in widths[:-1]),
        *(tuple(item.style.group == group for item in outlines) for group in groups),
        (True,) * len(outlines),
    ]
    return [list(compress(outlines, selection)) for selection in dict.fromkeys(selections) if selection]
