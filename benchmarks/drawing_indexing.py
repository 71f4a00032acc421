"""The CPU time to index one vector sheet, with its thumbnail and page image, against that for a generated STL part."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import trimesh

from benchmarks.measurement import print_result
from benchmarks.native import measure_indexing_ms
from partseek.datasets.families import FAMILIES
from partseek.datasets.vault import generate_part
from partseek_core.features.encoders import use_packaged_weights
from partseek_core.features.registry import get_extractor_versions
from partseek_core.formats.drawing_content import read_drawing_content
from partseek_core.formats.registry import READERS
from partseek_core.storage.columns import pack_columns, stack_rows
from partseek_core.storage.manifest import FeatureConfig
from partseek_indexer.extraction.drawings import create_drawing_row
from tests.support.indexed_drawings import create_drawing_page, encode_pdf

BUDGET_MS = 150


def measure_drawing(data: bytes, config: FeatureConfig) -> tuple[float, float] | None:
    """Return the CPU milliseconds and the stored kilobytes per page of the PDF `data`, or None if it is no drawing."""
    start = time.process_time()
    drawing = read_drawing_content(READERS["pdf"], data)
    if drawing is None:
        return None
    row = create_drawing_row(config, tuple(get_extractor_versions(config)), drawing)
    milliseconds = 1000 * (time.process_time() - start)
    kilobytes = len(pack_columns(stack_rows([row]))) / 1000
    return milliseconds / len(drawing.pages), kilobytes / len(drawing.pages)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.drawing_indexing", description=__doc__)
    parser.add_argument("directory", type=Path, nargs="?", help="real PDF drawings (default: generated ones)")
    parser.add_argument("--max-files", type=int, default=200)
    options = parser.parse_args()

    cv2.setNumThreads(1)
    config = use_packaged_weights(FeatureConfig())
    meshes = [generate_part(family, 0) for family in list(FAMILIES)[: options.max_files]]
    if options.directory:
        paths = sorted(options.directory.rglob("*.pdf", case_sensitive=False))
        files = [path.read_bytes() for path in paths[: options.max_files]]
    else:
        files = [encode_pdf(create_drawing_page(mesh)) for mesh in meshes]

    measure_drawing(files[0], config)  # excludes imports and compilation
    sheet_ms, sheet_kb = np.transpose([result for data in files if (result := measure_drawing(data, config))])
    stl_files = [trimesh.Trimesh(*mesh, process=False).export(file_type="stl") for mesh in meshes]
    stl_ms = np.median([measure_indexing_ms(READERS["stl"], data, config) for data in stl_files])
    print_result(
        benchmark="drawing_indexing",
        drawing_count=len(sheet_ms),
        skipped_count=len(files) - len(sheet_ms),
        median_sheet_ms=float(np.median(sheet_ms)),
        mean_sheet_ms=float(sheet_ms.mean()),
        median_ratio_to_stl=float(np.median(sheet_ms) / stl_ms),
        fraction_within_budget=float(np.mean(sheet_ms <= BUDGET_MS)),
        mean_stored_kb=float(sheet_kb.mean()),
    )


if __name__ == "__main__":
    main()
