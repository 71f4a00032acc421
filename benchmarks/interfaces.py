"""Time every feature through the command line, Python, HTTP and the web page, and print one Markdown table.

Each cell has the median time in milliseconds, and its ratio to a search by sketch in the first store through the same
interface. The command line starts a new process every time. The other interfaces have run the operation before.
"""

import argparse
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

import partseek
from benchmarks import interface_cases as cases
from benchmarks.inputs import write_tables
from benchmarks.measurement import measure_command
from benchmarks.scale import list_files
from tests.support.browser import launch_chromium
from tests.support.service import Service
from tests.web.page_helpers import DEVICES, create_link

type Times = dict[str, float]  # seconds, by interface

_INTERFACES = ("Command line", "Python", "HTTP", "Page")
_MAX_REPEAT_COUNT = 9
_MIN_WARM_REPEAT_COUNT = 3  # each thread of a service starts its own sandbox, which may delay one more call
_REPEAT_SECONDS = 0.3  # an operation is repeated until it has taken this long in total
_BASELINE_REPEAT_SECONDS = 3
_PAGE_TIMEOUT_MS = 120_000
_PART_EXISTS_EXIT_CODE = 3  # of `partseek check`
_WAIT_FOR_FRAME_SCRIPT = "new Promise(requestAnimationFrame)"


class Table:
    """Prints each row when it is added. The first row is the baseline."""

    def __init__(self) -> None:
        self._baseline: Times = {}
        print("| Feature | Input |", " | ".join(_INTERFACES), "|\n|---|---|" + "---:|" * len(_INTERFACES))

    def add_row(self, feature: str, input_name: str, times: Times) -> None:
        self._baseline = self._baseline or times
        cells = [
            f"{1e3 * times[name]:,.0f} ({times[name] / self._baseline[name]:.2f})" if name in times else ""
            for name in _INTERFACES
        ]
        print("|", " | ".join([feature, input_name, *cells]), "|", flush=True)


class Interfaces:
    """All the interfaces to one store, with a running service."""

    def __init__(self, store: Path, service: Service, browser: Browser) -> None:
        self.store = store
        self.service = service
        self.index = partseek.open(store)
        self._client = partseek.connect(service.url)
        self._context = browser.new_context(**DEVICES["desktop"])
        self._context.set_default_timeout(_PAGE_TIMEOUT_MS)

    def measure_case(self, case: cases.Case, repeat_seconds: float = _REPEAT_SECONDS) -> Times:
        """Return the times of `case`."""
        times = {}
        for name, index in {"Python": self.index, "HTTP": self._client}.items():
            case.call(index)
            measure = partial(measure_seconds, partial(case.call, index))
            times[name] = measure_median(measure, repeat_seconds, _MIN_WARM_REPEAT_COUNT)
        times["Command line"] = measure_median(partial(self.measure_arguments, *case.arguments), repeat_seconds)
        times["Page"] = measure_median(partial(self.measure_page, case.route, case.page_input), repeat_seconds)
        return times

    def measure_arguments(self, *arguments: object) -> float:
        """Return the seconds of `partseek ARGUMENTS` on the store."""
        return measure_command(*arguments, "--store", self.store, exit_codes=(0, _PART_EXISTS_EXIT_CODE)).seconds

    def measure_page(self, route: str, page_input: Path | dict[str, object]) -> float:
        """Return the seconds from giving `page_input` to a loaded page until it has drawn the response from `route`."""
        with self._context.new_page() as page:
            self._load_page(page)
            page.wait_for_selector('#results-section:not([aria-busy="true"])', state="attached")
            start_time = time.perf_counter()
            with page.expect_response(re.compile(rf"/v1/{route}(\?|$)")) as pending:
                if isinstance(page_input, Path):
                    page.locator("#file-picker").set_input_files(page_input)
                else:
                    page.goto(create_link(self.service.url, **page_input))
            if not pending.value.ok:
                raise SystemExit(f"the page's request for {page_input} failed: {pending.value.text()}")
            pending.value.finished()
            page.evaluate(_WAIT_FOR_FRAME_SCRIPT)
            return time.perf_counter() - start_time

    def measure_page_load(self) -> float:
        """Return the seconds that the page takes to load."""
        with self._context.new_page() as page:
            return measure_seconds(partial(self._load_page, page))

    def _load_page(self, page: Page) -> None:
        page.goto(self.service.url)
        page.wait_for_selector("#vault:not(:empty)")


def measure_seconds(operation: Callable[[], object]) -> float:
    """Return the time of one call of `operation`."""
    start_time = time.perf_counter()
    operation()
    return time.perf_counter() - start_time


def measure_median(measure: Callable[[], float], repeat_seconds: float = _REPEAT_SECONDS, min_count: int = 1) -> float:
    """Return the median of at least `min_count` results of `measure`, which is repeated for `repeat_seconds`."""
    deadline = time.perf_counter() + repeat_seconds
    results = [measure() for _ in range(min_count)]
    while time.perf_counter() < deadline and len(results) < _MAX_REPEAT_COUNT:
        results.append(measure())
    return median(results)


@contextmanager
def open_interfaces(store: Path, browser: Browser) -> Iterator[tuple[Interfaces, float]]:
    """Yield the interfaces to `store`, and the seconds that its service took to become ready."""
    with Service(store, "--poll-seconds", 3600) as service:
        start_seconds = measure_seconds(service.wait_until_ready)
        yield Interfaces(store, service, browser), start_seconds


def measure_store(table: Table, interfaces: Interfaces, start_seconds: float, sketch: Path, model: Path) -> None:
    """Add the rows of the features whose cost depends on the size of the store."""
    name = cases.describe_store(interfaces.index)
    sketch_case = cases.create_search_case("Search by sketch", name, sketch)
    table.add_row(sketch_case.feature, name, interfaces.measure_case(sketch_case, _BASELINE_REPEAT_SECONDS))
    start_times = {
        "Command line": measure_command("--help").seconds,
        "Python": measure_seconds(lambda: partseek.open(interfaces.store).search(sketch)),
        "HTTP": start_seconds,
        "Page": interfaces.measure_page_load(),
    }
    table.add_row("Start: `--help`; open and search; serve; load", name, start_times)
    add_cases(table, interfaces, cases.iter_store_cases(interfaces.index, model))


def measure_jobs(table: Table, vault: Path, store: Path, directory: Path, browser: Browser) -> None:
    """Add the rows of standardisation and of new labels. Each runs on a copy of `store` in `directory`."""
    first_copy, second_copy = (shutil.copytree(store, directory / name, copy_function=os.link) for name in "ab")
    name = cases.describe_store(partseek.open(store))
    times = {
        "Command line": measure_command("standardize", "--store", first_copy).seconds,
        "Python": measure_seconds(partial(partseek.standardize, second_copy)),
    }
    table.add_row("Standardise", name, times)
    with open_interfaces(first_copy, browser) as (interfaces, _):
        get_groups = partial(interfaces.service.http.get, "/v1/standardisation")
        get_groups().raise_for_status()
        times = {
            "HTTP": measure_median(partial(measure_seconds, get_groups)),
            "Page": interfaces.measure_page("standardisation", {"view": "standardisation"}),
        }
    table.add_row("List the standardisation", name, times)

    write_tables(directory, list_files(vault))
    labels = directory / "labels.csv"
    measure_command("index", vault, "--store", first_copy)  # so that the timed runs find no other change
    shutil.rmtree(second_copy)
    shutil.copytree(first_copy, second_copy, copy_function=os.link)
    times = {
        "Command line": measure_command("index", vault, "--store", first_copy, "--labels", labels).seconds,
        "Python": measure_seconds(partial(partseek.index, vault, second_copy, labels=labels)),
    }
    table.add_row("New labels, 100 classes", name, times)


def add_cases(table: Table, interfaces: Interfaces, pending_cases: Iterator[cases.Case]) -> None:
    """Add a row for each of `pending_cases`."""
    for case in pending_cases:
        table.add_row(case.feature, case.input_name, interfaces.measure_case(case))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+", help="a small store and larger ones; they are only read")
    parser.add_argument(
        "--files",
        type=Path,
        nargs="+",
        required=True,
        metavar="DIRECTORY",
        help="models and drawings, including STL files; the first store is searched by two of each format",
    )
    parser.add_argument(
        "--photos", type=Path, nargs=2, metavar=("DIRECTORY", "STORE"), help="photos, and a store with --encoder deep"
    )
    parser.add_argument(
        "--jobs",
        type=Path,
        nargs=2,
        action="append",
        default=[],
        metavar=("VAULT", "STORE"),
        help="standardise and label hard-linked copies of this store, in its parent directory; repeatable",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    files_by_format = cases.list_files_by_format(options.files)
    if "stl" not in files_by_format:
        raise SystemExit("--files has no STL file, which the searches by model need")
    model = files_by_format["stl"][len(files_by_format["stl"]) // 2]
    table = Table()
    with TemporaryDirectory() as directory, launch_chromium() as browser:
        sketch = cases.write_sketch(Path(directory))
        for number, store in enumerate(options.stores):
            with open_interfaces(store, browser) as (interfaces, start_seconds):
                measure_store(table, interfaces, start_seconds, sketch, model)
                if number == 0:
                    index = interfaces.index
                    add_cases(table, interfaces, cases.iter_comparison_cases(index, files_by_format["stl"]))
                    add_cases(table, interfaces, cases.iter_file_cases(index, files_by_format, Path(directory)))
        if options.photos:
            photos = cases.list_files_by_format(options.photos[:1])["image"]
            with open_interfaces(options.photos[1], browser) as (interfaces, _):
                add_cases(table, interfaces, cases.iter_photo_cases(interfaces.index, photos))
        for vault, store in options.jobs:
            with TemporaryDirectory(dir=store.parent) as job_directory:
                measure_jobs(table, vault, store, Path(job_directory), browser)


if __name__ == "__main__":
    main()
