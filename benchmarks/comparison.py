"""The time of comparing two parts: `python -m benchmarks.comparison`. It prints one JSON line for each workload.

The baseline is a k-d tree query of the same vertices in both directions, without any alignment.
"""

import json
import time
from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree

from partseek_core.geometry.solid import Solid
from partseek_core.matching.comparison import compare_solids, match_shapes
from partseek_core.matching.differences import describe_differences
from partseek_core.matching.shape import Shape
from tests.support import exact_parts
from tests.support.similar_parts import apply_random_pose, create_perforated_plate, create_shape

BUDGET_MS = 500
_POSE_COUNT = 3

type Pair = tuple[Solid, Solid]


def generate_pairs(*, is_edited: bool) -> list[Pair]:
    """Return pairs of exact models and meshes, the second of each in a random pose."""
    edits = [
        (exact_parts.create_plate, {"diameter": 9.2}),
        (exact_parts.create_plate, {"length": 84}),
        (exact_parts.create_bushing, {"bore": 20.05}),
        (exact_parts.create_stepped_shaft, {"fillet": 2}),
        (exact_parts.create_o_ring, {"section": 4.2}),
    ]
    pairs = []
    for seed in range(_POSE_COUNT):
        for create_part, edit in edits:
            original = exact_parts.read_solid(create_part())
            moved = exact_parts.move_randomly(create_part(**edit) if is_edited else create_part(), seed)
            pairs += [(original, exact_parts.read_solid(moved, file_type)) for file_type in ("step", "stl")]
        moved_mesh = apply_random_pose(create_perforated_plate(hole_x=2 if is_edited else 0), seed)
        pairs.append((create_shape(create_perforated_plate()).solid, create_shape(moved_mesh).solid))
    return pairs


def measure_milliseconds(operation: Callable[[Solid, Solid], object], pairs: list[Pair]) -> np.ndarray:
    """Return the median and the 95th percentile of the time that `operation` takes, after a warm-up."""
    operation(*pairs[0])
    times = []
    for pair in pairs:
        start = time.perf_counter()
        operation(*pair)
        times.append(time.perf_counter() - start)
    return 1000 * np.percentile(times, [50, 95])


def query_vertices(first: Solid, second: Solid) -> None:
    """Run the baseline."""
    KDTree(first.mesh.vertices).query(second.mesh.vertices)
    KDTree(second.mesh.vertices).query(first.mesh.vertices)


def main() -> None:
    """Run the workloads."""
    copies, edits = generate_pairs(is_edited=False), generate_pairs(is_edited=True)
    workloads = {
        "compare": (lambda *pair: describe_differences(compare_solids(*pair)), copies + edits),
        "prove a copy": (lambda *pair: match_shapes(*map(Shape, pair)), copies),
        "reject an edit": (lambda *pair: match_shapes(*map(Shape, pair)), edits),
    }
    for name, (operation, pairs) in workloads.items():
        median, p95 = measure_milliseconds(operation, pairs)
        baseline_median, _ = measure_milliseconds(query_vertices, pairs)
        result = {"benchmark": "comparison", "workload": name, "pairs": len(pairs)}
        result |= {"p50_ms": round(median, 1), "p95_ms": round(p95, 1), "budget_ms": BUDGET_MS}
        print(json.dumps(result | {"p50_to_baseline": round(median / baseline_median, 1)}), flush=True)


if __name__ == "__main__":
    main()
