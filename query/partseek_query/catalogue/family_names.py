"""The names of clustered families, from the words of their visible members or, without any, from their measures."""

from collections import Counter
from statistics import mode

import numpy as np
import pyarrow as pa

from partseek_core.storage.columns import OFFSETS_SUFFIX
from partseek_core.text.group_names import MEMBER_COLUMNS, list_members, name_groups
from partseek_query.catalogue.partition.table import OccurrenceTable

_EXTENT_COLUMNS = ("length", "width", "thickness")
_MIN_FLATNESS = 4  # of width to thickness
_MIN_ELONGATION = 3  # of length to width
_MAX_THIN_WALLED_FRACTION = 0.3  # of the bounding box that the volume fills
_ROUNDNESS_TOLERANCE = 0.03
_MAX_RADIUS_COMPONENT = 3  # of the column `signature`
_MIN_AGREEMENT = 0.6  # the fraction of the members that must have a hole count for it to be named


def describe_members(table: OccurrenceTable, keys: np.ndarray) -> pa.Table:
    """Return the global keys, texts and measures of the ascending own occurrences `keys`, for `name_families`."""
    hole_counts = np.zeros(len(keys), int)
    max_radii = np.empty(len(keys), np.float32)
    for reader, indices in table.iter_shards(keys):
        columns, rows = reader.columns, table.rows[keys[indices]]
        max_radii[indices] = np.exp(columns["signature"][rows, _MAX_RADIUS_COMPONENT]) * columns["radius"][rows]
        if "holes" in columns:
            offsets = columns["holes" + OFFSETS_SUFFIX]
            hole_counts[indices] = offsets[rows + 1] - offsets[rows]
    measures = dict(zip(_EXTENT_COLUMNS, table.compute_extents(keys).T, strict=True))
    measures["volume"] = table.compute_measure("volume", keys)
    measures |= {"max_radius": max_radii * table.millimetres_per_unit[keys], "hole_count": hole_counts}
    texts = table.select_columns(["key", *filter(table.has_column, MEMBER_COLUMNS)]).take(keys)
    return pa.table({name: texts[name] for name in texts.column_names} | measures)


def name_families(samples: list[pa.Table]) -> list[str]:
    """Return a unique name for each family, given `describe_members` for one or more visible occurrences of each."""
    word_names = name_groups([list_members(members) for members in samples])
    names = [name or _describe_shapes(members) for name, members in zip(word_names, samples, strict=True)]
    counts = Counter(map(str.casefold, names))
    names = [
        f"{name} (about {_describe_size(members)})" if counts[name.casefold()] > 1 else name
        for name, members in zip(names, samples, strict=True)
    ]
    numbers: Counter[str] = Counter()
    for index, name in enumerate(names):
        numbers[name.casefold()] += 1
        if (number := numbers[name.casefold()]) > 1:
            names[index] = f"{name} {number}"
    return names


def _describe_shapes(members: pa.Table) -> str:
    """Return the most frequent kind of shape among `members`, with the number of holes if most agree on it."""
    kinds = [
        _classify_shape([row[name] for name in _EXTENT_COLUMNS], row["volume"], row["max_radius"])
        for row in members.to_pylist()
    ]
    hole_counts = members["hole_count"].to_pylist()
    hole_count = mode(hole_counts)
    if hole_count and hole_counts.count(hole_count) >= _MIN_AGREEMENT * len(kinds):
        return f"{mode(kinds)} with {hole_count} hole{'s' if hole_count > 1 else ''}"
    return f"{mode(kinds)} with holes" if hole_counts.count(0) <= (1 - _MIN_AGREEMENT) * len(kinds) else mode(kinds)


def _classify_shape(extents: list[float], volume: float, max_radius: float) -> str:
    """`extents` are descending. `max_radius` is the largest distance of the surface from its centroid."""
    length, width, thickness = extents
    is_long = length >= _MIN_ELONGATION * width
    # A part is round if two extents are equal, and it lies within the cylinder that they define.
    margin = 1 + _ROUNDNESS_TOLERANCE
    is_round = not is_long and any(
        diameter <= margin * other and 2 * max_radius <= margin * np.hypot(diameter, height)
        for diameter, other, height in ((length, width, thickness), (width, thickness, length))
    )
    is_flat = width >= _MIN_FLATNESS * thickness
    is_thin_walled = volume < _MAX_THIN_WALLED_FRACTION * length * width * thickness
    if is_flat and not is_thin_walled:
        return "strip" if is_long else "disc" if is_round else "plate"
    adjectives = {"long": is_long, "flat": is_flat, "thin-walled": is_thin_walled, "round": is_round}
    return (" ".join(word for word, applies in adjectives.items() if applies) or "compact") + " part"


def _describe_size(members: pa.Table) -> str:
    """Return the median extents with one significant digit, so that a few new members do not change the name."""
    extents = np.median([members[name].to_numpy() for name in _EXTENT_COLUMNS], axis=1)
    return " x ".join(f"{round(float(f'{extent:.1g}'), 2):g}" for extent in extents) + " mm"
