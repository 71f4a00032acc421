"""Latency of a search by hole pattern among synthetic parts, against verifying every part without the index.

python -m benchmarks.holes [PART_COUNT]
"""

import sys
import time
from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from benchmarks.measurement import print_result
from partseek_core.geometry import hole_columns
from partseek_core.matching.hole_patterns import ANY_DIAMETER, HoleIndex
from partseek_query.hole_patterns import parse_hole_pattern

PARTS_PER_SHARD = 25_000
QUERY_COUNT = 200
BASELINE_QUERY_COUNT = 20
TOLERANCE_MM = 0.1
DIAMETERS = (2.5, 3.4, 4.5, 5.5, 6.6, 9, 11)
PERFORATED_FRACTION = 0.002


def generate_pattern(generator: np.random.Generator) -> np.ndarray:
    """Return a rectangle, a bolt circle or an irregular pattern (n, 3). Round dimensions make patterns recur."""
    diameter = generator.choice(DIAMETERS)
    width, height = 5 * generator.integers(3, 40, 2)
    match generator.integers(3):
        case 0:
            return np.array(parse_hole_pattern(f"rectangle:{width},{height},{diameter}"))
        case 1:
            return np.array(parse_hole_pattern(f"circle:{generator.choice([3, 4, 6, 8])},{width},{diameter}"))
    count = generator.integers(2, 6)
    return np.column_stack([generator.uniform(-100, 100, (count, 2)), generator.choice(DIAMETERS, count)])


def generate_holes(generator: np.random.Generator) -> np.ndarray:
    """Return the hole table of a part with up to four patterns, or of a sheet with 400 holes, in a random pose."""
    if generator.random() < PERFORATED_FRACTION:
        pitch = 5 * generator.integers(2, 6)
        patterns = [np.array([[pitch * x, pitch * y, DIAMETERS[2]] for x in range(20) for y in range(20)])]
    else:
        patterns = [generate_pattern(generator) for _ in range(generator.integers(5))]
    points = np.vstack([np.empty((0, 3)), *patterns])
    rotation = Rotation.random(rng=generator).as_matrix()
    holes = np.zeros((len(points), hole_columns.HOLE_COLUMN_COUNT))
    holes[:, hole_columns.POSITION] = points[:, :2] @ rotation[:2]
    holes[:, hole_columns.DIRECTION] = rotation[2]
    holes[:, hole_columns.DIAMETER] = points[:, 2]
    holes[:, [hole_columns.DEPTH, hole_columns.IS_THROUGH]] = 10, 1
    return holes


def measure_p95_ms(search: Callable[[np.ndarray], int], patterns: list[np.ndarray]) -> float:
    """Return the 95th percentile of the CPU time of `search` on `patterns`."""
    search(patterns[0])
    seconds = []
    for pattern in patterns:
        start = time.process_time()
        search(pattern)
        seconds.append(time.process_time() - start)
    return 1000 * float(np.percentile(seconds, 95))


def main(part_count: int = 100_000) -> None:
    """Print the latency with and without diameters."""
    generator = np.random.default_rng(0)
    shards = []
    for start in range(0, part_count, PARTS_PER_SHARD):
        parts = [generate_holes(generator) for _ in range(min(PARTS_PER_SHARD, part_count - start))]
        shards.append((np.concatenate(parts), np.cumsum([0, *map(len, parts)])))
    HoleIndex(shards[0][0], shards[0][1][:2])  # loads the kernel
    start_seconds = time.process_time()
    indexes = [HoleIndex(holes, offsets) for holes, offsets in shards]
    print_result(
        parts=part_count,
        holes=sum(len(holes) for holes, _ in shards),
        build_seconds=time.process_time() - start_seconds,
    )

    def search_index(pattern: np.ndarray) -> int:
        return sum(
            len(index.match_pattern(pattern, TOLERANCE_MM, index.find_candidates(pattern, TOLERANCE_MM)).rows)
            for index in indexes
        )

    def scan_parts(pattern: np.ndarray) -> int:
        return sum(
            len(index.match_pattern(pattern, TOLERANCE_MM, np.arange(len(offsets) - 1)).rows)
            for index, (_, offsets) in zip(indexes, shards, strict=True)
        )

    patterns = [generate_pattern(generator) for _ in range(QUERY_COUNT)]
    for query_type in ("holes", "mates"):
        if query_type == "mates":
            for pattern in patterns:
                pattern[:, 2] = ANY_DIAMETER
        baseline_patterns = patterns[:BASELINE_QUERY_COUNT]
        assert list(map(search_index, baseline_patterns)) == list(map(scan_parts, baseline_patterns))
        p95_ms = measure_p95_ms(search_index, patterns)
        scan_p95_ms = measure_p95_ms(scan_parts, baseline_patterns)
        print_result(query=query_type, p95_ms=p95_ms, scan_p95_ms=scan_p95_ms, speedup=scan_p95_ms / p95_ms)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
