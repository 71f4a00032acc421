"""The CPU time to read and extract each native part in a directory, against that for its mesh as a binary STL."""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import trimesh

from benchmarks.measurement import print_result
from partseek_core.features.encoders import get_packaged_encoders, use_packaged_weights
from partseek_core.features.part import PartModel
from partseek_core.features.registry import get_extractor_versions, run_extractors
from partseek_core.formats.reader import Reader
from partseek_core.formats.references import get_complete_mesh
from partseek_core.formats.registry import READERS, find_reader
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.errors import InputError

BUDGET_MS = 10
REPEAT_COUNT = 2  # the fastest counts, which excludes imports and compilation


def measure_indexing_ms(reader: Reader, data: bytes, config: FeatureConfig) -> float:
    """Return the CPU time to parse `data` and to run the default extractors on its mesh."""
    durations = []
    for _ in range(REPEAT_COUNT):
        start = time.process_time()
        mesh = get_complete_mesh(reader.parse(data))
        part = PartModel(compute_canonical_pose(mesh), config, get_packaged_encoders(config), source_mesh=mesh)
        run_extractors(part, get_extractor_versions(config))
        durations.append(time.process_time() - start)
    return 1000 * min(durations)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.native", description=__doc__)
    parser.add_argument("directories", type=Path, nargs="+")
    parser.add_argument("--max-files", type=int, default=100, help="for each format")
    options = parser.parse_args()

    config = use_packaged_weights(FeatureConfig())
    timings = defaultdict(list)
    for path in sorted(path for directory in options.directories for path in directory.rglob("*") if path.is_file()):
        reader = find_reader(path.name)
        if reader is None or not reader.parser.startswith("native.") or len(timings[reader.name]) >= options.max_files:
            continue
        data = path.read_bytes()
        try:
            mesh = get_complete_mesh(reader.parse(data))
        except InputError:
            continue
        stl = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False).export(file_type="stl")
        timings[reader.name].append(
            (measure_indexing_ms(reader, data, config), measure_indexing_ms(READERS["stl"], stl, config))
        )
    for format_name, pairs in timings.items():
        if pairs:
            native_ms, stl_ms = np.transpose(pairs)
            print_result(
                benchmark="native",
                format=format_name,
                file_count=len(pairs),
                median_stl_ms=float(np.median(stl_ms)),
                median_extra_ms=float(np.median(native_ms - stl_ms)),
                ratio_to_stl=float(native_ms.sum() / stl_ms.sum()),
                fraction_within_budget=float(np.mean(native_ms - stl_ms <= BUDGET_MS)),
            )


if __name__ == "__main__":
    main()
