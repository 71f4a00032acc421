"""The registry of extractors. Indexed parts and query models are both described through it."""

from collections.abc import Iterable

from partseek_core.features import geometry_extractors, sheet_extractors, solid_extractors, view_extractors
from partseek_core.features.extractor import Extractor
from partseek_core.features.part import PartModel
from partseek_core.storage.columns import Row
from partseek_core.storage.manifest import FeatureConfig

EXTRACTORS: dict[str, Extractor] = {
    extractor.name: extractor
    for extractor in (
        geometry_extractors.POSE,
        geometry_extractors.MEASURES,
        geometry_extractors.THUMBNAIL,
        geometry_extractors.PREVIEW,
        solid_extractors.SOLID,
        solid_extractors.HOLES,
        solid_extractors.FACES,
        view_extractors.VIEW_EMBEDDINGS,
        view_extractors.SYNTHETIC_VIEWS,
        view_extractors.SHAPE_DESCRIPTORS,
        view_extractors.APPEARANCE,
        view_extractors.SILHOUETTES,
        sheet_extractors.SHEETS,
        sheet_extractors.SHEET_MEASURES,
    )
}


def get_extractor_versions(config: FeatureConfig) -> dict[str, str]:
    """Return the full version of each extractor that `config` enables, by name."""
    return {
        name: extractor.format_version(config) for name, extractor in EXTRACTORS.items() if extractor.is_enabled(config)
    }


def find_extractors(columns: Iterable[str]) -> list[str]:
    """Return the names of the extractors that compute `columns`."""
    requested = set(columns)
    return [name for name, extractor in EXTRACTORS.items() if not requested.isdisjoint(extractor.columns)]


def run_extractors(part: PartModel, names: Iterable[str]) -> Row:
    """Return the columns of the extractors `names` for `part`."""
    row: Row = {}
    for name in names:
        extractor = EXTRACTORS[name]
        with part.timer.measure(extractor.stage):
            row |= extractor.extract(part)
    return row
