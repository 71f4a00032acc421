"""The shard row of a drawing. Its geometric columns are empty, and `codes` has its candidate views."""

from partseek_core.drawings.page_images import pack_pages
from partseek_core.features.encoders import get_packaged_encoders
from partseek_core.formats.drawing_content import DrawingContent
from partseek_core.formats.indexed_pages import assign_slots, list_lengths, pack_drawing_pages
from partseek_core.storage.columns import Row
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.vectors import quantise_vectors
from partseek_indexer.extraction.placeholders import create_placeholder_row


def create_drawing_row(config: FeatureConfig, extractor_names: tuple[str, ...], drawing: DrawingContent) -> Row:
    """Return the columns of the extractors `extractor_names` for `drawing`."""
    row = create_placeholder_row(config, extractor_names, drawing.preview_png)
    slots = assign_slots(drawing.pages)
    columns: Row = {
        "sheet_pages": pack_pages(drawing.page_images),
        "sheet_text": drawing.text,
        "sheet_views": pack_drawing_pages(drawing.pages),
        "sheet_numbers": list_lengths(drawing.pages),
    }
    slot_values = {"sheet_weights": slots.weights, "sheet_spans": slots.spans}
    if "codes" in row and len(slots.indices):
        slot_values["codes"] = quantise_vectors(get_packaged_encoders(config).line.encode(slots.images))
    for name in slot_values.keys() & row.keys():
        columns[name] = row[name].copy()
        columns[name][slots.indices] = slot_values[name]
    return {name: columns.get(name, value) for name, value in row.items()}
