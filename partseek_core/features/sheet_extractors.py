"""The shard columns that only drawings fill. They are empty for a model; the indexer computes them for a drawing.

They must agree with a drawing's `codes`. So when the analysis of sheets changes, increment the versions of the drawing
readers, and not of these extractors.
"""

import numpy as np

from partseek_core.drawings.indexed_matching import MAX_NUMBERS
from partseek_core.features.extractor import Extractor
from partseek_core.rendering.cameras import VIEW_COUNT

_SHEET_COLUMNS = ("sheet_pages", "sheet_text", "sheet_views")

SHEETS = Extractor(
    name="sheets",
    version=1,
    columns=_SHEET_COLUMNS,
    extract=lambda _: dict.fromkeys(_SHEET_COLUMNS, b""),
    stage="sheets",
    is_asset=True,
)
SHEET_MEASURES = Extractor(
    name="sheet_measures",
    version=1,
    columns=("sheet_weights", "sheet_spans", "sheet_numbers"),
    extract=lambda _: {
        "sheet_weights": np.zeros(VIEW_COUNT, np.float16),
        "sheet_spans": np.zeros(VIEW_COUNT, np.float32),
        "sheet_numbers": np.zeros(MAX_NUMBERS, np.float32),
    },
    stage="sheets",
)
