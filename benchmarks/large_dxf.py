"""The CPU time and memory to read and analyse a large DXF file, against ezdxf's time to parse it alone."""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from io import StringIO

import ezdxf
import numpy as np

from benchmarks.measurement import print_result
from partseek_core.formats.query_pages import read_query_file
from partseek_core.formats.registry import READERS
from tests.support.vector_sheets import encode_dxf

BUDGET_SECONDS = 30  # half of the service's timeout for an upload
BUDGET_GB = 1
_ENTITIES_PER_CELL = 10
_CELL_SIZE = 10


def generate_dxf(entity_count: int) -> bytes:
    """Return a DXF file of a plate with a grid of features, which has about `entity_count` entities of common types."""
    drawing = ezdxf.new(setup=["linetypes"], units=ezdxf.units.MM)
    drawing.blocks.new("hole").add_circle((0, 0), 1)
    model = drawing.modelspace()
    cell_count = entity_count // _ENTITIES_PER_CELL
    column_count = round(cell_count**0.5)
    side = _CELL_SIZE * (column_count + 2)
    model.add_lwpolyline([(0, 0), (side, 0), (side, side), (0, side)], close=True)
    rng = np.random.default_rng(0)
    for index in range(cell_count):
        origin = _CELL_SIZE * (np.array(divmod(index, column_count)) + 0.5)
        points = (origin + _CELL_SIZE * rng.random((6, 2))).tolist()
        for start, linetype in enumerate(("ByLayer", "ByLayer", "ByLayer", "DASHED")):
            model.add_line(points[start], points[start + 1], {"linetype": linetype})
        model.add_arc(points[0], 2, 0, 90)
        model.add_circle(points[1], 1.5)
        model.add_lwpolyline(points[:4])
        model.add_open_spline(points)
        model.add_blockref("hole", points[2])
        model.add_text(f"{index % 97}.5", height=1).set_placement(points[3])
    return encode_dxf(drawing)


def measure_query_file(data: bytes) -> tuple[float, float]:
    """Return the CPU seconds to read `data` as a drawing query, and this process's peak memory in GB."""
    start = time.process_time()
    read_query_file(READERS["dxf"], data, "drawing")
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.large_dxf", description=__doc__)
    parser.add_argument("--entities", type=int, default=100_000)
    options = parser.parse_args()

    data = generate_dxf(options.entities)
    start = time.process_time()
    ezdxf.read(StringIO(data.decode()))
    baseline_seconds = time.process_time() - start
    with ProcessPoolExecutor(1) as executor:  # its peak memory excludes the above
        executor.submit(measure_query_file, generate_dxf(100)).result()  # imports and compilation
        seconds, peak_gb = executor.submit(measure_query_file, data).result()
    print_result(
        benchmark="large_dxf",
        entity_count=options.entities,
        megabytes=len(data) / 1e6,
        cpu_seconds=seconds,
        ratio_to_parsing=seconds / baseline_seconds,
        peak_gb=peak_gb,
        is_within_budget=seconds <= BUDGET_SECONDS and peak_gb <= BUDGET_GB,
    )


if __name__ == "__main__":
    main()
