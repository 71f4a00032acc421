"""The test of whether two parts are nearly identical, and the description of their differences."""

import re
from typing import NamedTuple

import numpy as np

from partseek_core.matching.comparison import ShapeComparison, match_shapes, measure_near_shapes
from partseek_core.matching.differences import describe_differences
from partseek_core.matching.shape import Shape
from partseek_core.storage.manifest import Bundle
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.duplicates.comparison import PartKey, create_shape_loader

_QUICK_ATTEMPTS = 3  # alignments; nearly every proof needs fewer, whereas a failure uses all that it is given
_SCREENING_MARGIN = 1.2  # the screening aligns coarsely, so it must admit more than the limit
# The position of a region holds in one file only, whereas the differences apply to all files of a shape.
_POSITION = re.compile(r" at \([^)]*\)")


class NearTask(NamedTuple):
    """A request to test whether two parts are within `max_deviation_mm`."""

    first: PartKey
    second: PartKey
    max_deviation_mm: float


class NearMatch(NamedTuple):
    """The largest distance between two parts, and the changes from the first to the second and back.

    Identical parts have a distance of 0 and no changes.
    """

    max_deviation_mm: float
    differences: list[str]
    reverse_differences: list[str]


_IDENTICAL = NearMatch(0.0, [], [])


def match_quickly(first: Shape, second: Shape, tolerance_mm: float, _fit_scale: bool) -> int:
    """Return 1 if a few alignments prove two shapes the same, else 0. `run_near_tasks` finds those that this misses."""
    return int(match_shapes(first, second, tolerance_mm, ("same",), _QUICK_ATTEMPTS) is not None)


def run_near_tasks(
    store: SnapshotRepository, bundles_by_shard: list[list[Bundle]], tolerance_mm: float, tasks: list[NearTask]
) -> list[NearMatch | None]:
    """Run `tasks` as `run_comparisons` does. The result of a task is None if its parts deviate too much.

    It is also None for a left and a right hand, however little they differ.
    """
    load_shape = create_shape_loader(store, bundles_by_shard)

    def run_task(task: NearTask) -> NearMatch | None:
        first, second = load_shape(task.first), load_shape(task.second)
        return _match_nearly(first, second, tolerance_mm, task.max_deviation_mm) if first and second else None

    return [run_task(task) for task in tasks]


def _match_nearly(first: Shape, second: Shape, tolerance_mm: float, max_deviation_mm: float) -> NearMatch | None:
    forward = measure_near_shapes(first, second, tolerance_mm, _SCREENING_MARGIN * max_deviation_mm)
    if forward is None:
        return None
    if forward.max_deviation_mm <= forward.tolerance_mm:
        return _IDENTICAL
    deviation_mm = float(f"{forward.max_deviation_mm:.2g}")
    if deviation_mm > max_deviation_mm:
        return None
    if match_shapes(first, second, tolerance_mm, ("mirror",)):
        # A symmetric part is its own mirror image, so only a pair that is not also the same is two hands.
        return _IDENTICAL if match_shapes(first, second, tolerance_mm, ("same",)) else None
    backward = ShapeComparison(
        first=second,
        second=first,
        relation=forward.relation,
        alignment=np.linalg.inv(forward.alignment),
        tolerance_mm=forward.tolerance_mm,
        first_deviations=forward.second_deviations,
        second_deviations=forward.first_deviations,
    )
    return NearMatch(deviation_mm, _list_differences(forward), _list_differences(backward))


def _list_differences(comparison: ShapeComparison) -> list[str]:
    return [_POSITION.sub("", difference) for difference in describe_differences(comparison)]
