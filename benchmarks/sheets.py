"""The accuracy and the latency of searches by real drawings, as vector files or as skewed scans, and of a long PDF."""

import argparse
import time
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

import partseek
from benchmarks.measurement import print_result
from partseek.api.query_files import read_queries
from partseek.datasets.vault import generate_part
from partseek_core.formats.pdf import iter_pdf_sheets
from tests.support.helpers import create_sketch_file, encode_image
from tests.support.indexed_drawings import create_drawing_page, encode_pdf

SCAN_DPI = 200
SCAN_SKEW_DEGREES = 1
LONG_PDF_PAGE_COUNT = 500
BASELINE_REPEAT_COUNT = 20


def simulate_scan(path: Path, degrees: float) -> tuple[str, bytes]:
    """Return the first page of the PDF at `path` as a greyscale PNG file, rotated by `degrees`."""
    image = pypdfium2.PdfDocument(path)[0].render(SCAN_DPI / 72).to_pil().convert("L")
    return "scan.png", encode_image(image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255), compress_level=1)


def measure_search(index: partseek.Index, file: tuple[str, bytes]) -> tuple[float, list[partseek.Result]]:
    """Return the milliseconds that a search by `file` takes, and its results."""
    start = time.perf_counter()
    results = index.search(file)
    return 1000 * (time.perf_counter() - start), results


def measure_long_pdf(index: partseek.Index) -> None:
    """Print the time to search by a PDF of `LONG_PDF_PAGE_COUNT` sheets, and to parse all of them."""
    data = encode_pdf(*[create_drawing_page(generate_part("gear", 0))] * LONG_PDF_PAGE_COUNT)
    search_ms, _ = measure_search(index, ("long.pdf", data))
    start = time.process_time()
    page_count = sum(1 for _ in iter_pdf_sheets(data))
    print_result(benchmark="long_pdf", page_count=page_count, search_ms=search_ms, parse_s=time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.sheets", description=__doc__)
    parser.add_argument("store")
    parser.add_argument("query_file", type=Path, help="one drawing for each query, with its `relevant` models")
    parser.add_argument("--scans", action="store_true", help="rasterise and skew each PDF first")
    parser.add_argument("--step", type=int, default=1, help="use only every STEP-th query")
    options = parser.parse_args()

    index = partseek.open(options.store)
    sketch = create_sketch_file("gear")
    sketch_ms = np.median([measure_search(index, sketch)[0] for _ in range(BASELINE_REPEAT_COUNT)])
    durations_ms, hits = [], []
    for number, query in enumerate(read_queries(options.query_file)[:: options.step]):
        (path,) = query.files
        file = (
            simulate_scan(path, SCAN_SKEW_DEGREES * (-1) ** number) if options.scans else (path.name, path.read_bytes())
        )
        if not number:
            index.search(file)  # starts the sandbox, and loads the models
        duration_ms, results = measure_search(index, file)
        durations_ms.append(duration_ms)
        paths = list(dict.fromkeys(path for result in results for path in (result.path, *result.copies)))
        hits.append([not set(paths[:count]).isdisjoint(query.relevant) for count in (1, 10)])
    nn, hit10 = np.mean(hits, axis=0).tolist()
    p50_ms, p95_ms = np.percentile(durations_ms, [50, 95]).tolist()
    print_result(
        benchmark="scanned_sheets" if options.scans else "vector_sheets",
        query_count=len(hits),
        nn=nn,
        hit10=hit10,
        p50_ms=p50_ms,
        p95_ms=p95_ms,
        median_ratio_to_sketch=float(p50_ms / sketch_ms),
    )
    if not options.scans:
        measure_long_pdf(index)


if __name__ == "__main__":
    main()
