"""The search latency of each interface, against an exact scan in the same run."""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import partseek
from benchmarks.inputs import simulate_sketch_files
from benchmarks.measurement import measure_command, print_result
from partseek.datasets.families import FAMILIES
from tests.support.browser import draw_on_pad, launch_chromium, simulate_pad_strokes
from tests.support.service import Service

type SketchFile = tuple[str, bytes]

_EXACT_SCAN_COUNT = 5
_CLIENT_COUNT = 4
_STROKES_PER_SKETCH = 8
_STROKE_PAUSE_MS = 300  # the time that a user takes to start the next stroke
# Appends to window.latencies the time from the last pointerup to each frame that shows new results.
_RECORD_LATENCIES_SCRIPT = """() => {
    window.latencies = [];
    let pointerUpTime;
    addEventListener("pointerup", () => { pointerUpTime = performance.now(); }, true);
    const resultsSection = document.getElementById("results-section");
    new MutationObserver(() => {
        if (pointerUpTime && resultsSection.ariaBusy === "false") {
            requestAnimationFrame(() => latencies.push(performance.now() - pointerUpTime));
        }
    }).observe(resultsSection, { attributes: true });
}"""


def compute_percentiles(latencies_ms: list[float]) -> dict[str, float]:
    """Return the median and the 95th percentile."""
    return {"p50_ms": float(np.median(latencies_ms)), "p95_ms": float(np.percentile(latencies_ms, 95))}


def measure_latency(search: Callable[[SketchFile], object], sketches: list[SketchFile]) -> dict[str, float]:
    """Return the percentiles of the time that `search` takes for each of `sketches`."""
    latencies_ms = []
    for sketch in sketches:
        start_time = time.perf_counter()
        search(sketch)
        latencies_ms.append(1e3 * (time.perf_counter() - start_time))
    return compute_percentiles(latencies_ms)


def measure_python_api(store: str, sketches: list[SketchFile], part_count: int) -> None:
    """Print the time of the first search, which includes opening `store`, and the latency of later ones."""
    start_time = time.perf_counter()
    index = partseek.open(store)
    index.search(sketches[0])
    print_result(interface="Python, first search", parts=part_count, seconds=time.perf_counter() - start_time)
    exact_latency = measure_latency(partial(index.search, exact=True), sketches[:_EXACT_SCAN_COUNT])
    print_result(interface="Python, exact scan", parts=part_count, **exact_latency)
    latency = measure_latency(index.search, sketches)
    print_result(interface="Python", **latency, speedup_over_exact=exact_latency["p50_ms"] / latency["p50_ms"])


def measure_command_line(store: str, sketch: SketchFile) -> None:
    """Print the time of `partseek --help` and of one search."""
    filename, content = sketch
    with TemporaryDirectory() as directory:
        path = Path(directory, filename)
        path.write_bytes(content)
        help_seconds = measure_command("--help").seconds
        search_seconds = measure_command("search", path, "--store", store).seconds
    print_result(interface="command line", help_s=help_seconds, search_s=search_seconds)


def measure_http_api(service: Service, sketches: list[SketchFile], part_count: int) -> None:
    """Print the latency with one client, and the throughput with several."""

    def post_search(sketch: SketchFile) -> None:
        service.search(sketch).raise_for_status()

    print_result(interface="HTTP", parts=part_count, **measure_latency(post_search, sketches))
    with ThreadPoolExecutor(_CLIENT_COUNT) as pool:
        start_time = time.perf_counter()
        query_count = len(list(pool.map(post_search, sketches * 2)))
        seconds = time.perf_counter() - start_time
    print_result(interface=f"HTTP, {_CLIENT_COUNT} clients", queries_per_second=query_count / seconds)


def measure_web_page(url: str) -> None:
    """Draw sketches in a browser, and print the latency from the end of a stroke to its results."""
    latencies_ms = []
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(url)
        page.wait_for_selector("#vault:not(:empty)")
        page.evaluate(_RECORD_LATENCIES_SCRIPT)
        for family in list(FAMILIES)[::2]:
            for stroke in simulate_pad_strokes(family, max_count=_STROKES_PER_SKETCH):
                draw_on_pad(page, [stroke], release_button=False)
                page.evaluate("latencies.length = 0")
                page.mouse.up()
                page.wait_for_selector('#results-section[aria-busy="false"]')
                page.wait_for_timeout(_STROKE_PAUSE_MS)
                latencies_ms.append(page.evaluate("latencies.at(-1)"))
            page.keyboard.press("Delete")
    print_result(interface="page", strokes=len(latencies_ms), **compute_percentiles(latencies_ms))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--page", action="store_true", help="also measure the web page in Chromium")
    options = parser.parse_args()

    sketches = simulate_sketch_files(4)
    part_count = partseek.snapshots.manifests(options.store)[-1].parts
    measure_python_api(options.store, sketches, part_count)
    measure_command_line(options.store, sketches[0])
    start_time = time.perf_counter()
    with Service(options.store, "--poll-seconds", 10) as service:
        service.wait_until_ready()
        print_result(interface="HTTP, start-up", parts=part_count, seconds=time.perf_counter() - start_time)
        measure_http_api(service, sketches, part_count)
        if options.page:
            measure_web_page(service.url)


if __name__ == "__main__":
    main()
