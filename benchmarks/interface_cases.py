"""The features that `benchmarks.interfaces` times, each as one operation in every interface that has it."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple

import partseek
from benchmarks.inputs import simulate_sketch_files
from benchmarks.sheets import SCAN_SKEW_DEGREES, simulate_scan
from partseek_core.formats.registry import find_reader

_SMALL_QUANTILE = 0.1  # of the sizes of a format's files
_LARGE_QUANTILE = 0.9
_MAX_ATTEMPTS = 5  # files that are tried for one size, since some have no geometry or no drawing
_HOLE_PATTERN = "circle:4,40,5"
_WORDS = "socket head screw M6"


class Case(NamedTuple):
    """One operation on one input."""

    feature: str
    input_name: str
    call: Callable[[partseek.Index], object]  # on a local index, or on one that is connected to a service
    arguments: list[object]  # of the command, without --store
    route: str  # the end of the path of the request that the page sends
    page_input: Path | dict[str, object]  # a file to upload, or the state in a link


def write_sketch(directory: Path) -> Path:
    """Write a simulated sketch into `directory`, and return its path."""
    name, content = simulate_sketch_files(1)[0]
    (directory / name).write_bytes(content)
    return directory / name


def create_search_case(feature: str, input_name: str, path: Path) -> Case:
    """Return a search by the file at `path`."""
    return Case(feature, input_name, methodcaller("search", path), ["search", path], "search", path)


def iter_store_cases(index: partseek.Index, model_path: Path) -> Iterator[Case]:
    """Yield the features whose cost depends on the size of `index`. `model_path` is a 3D model."""
    name = describe_store(index)
    part_path = index.search(model_path, top=1)[0].path
    yield create_search_case("Search by model", name, model_path)
    for feature, option, value, link in [
        ("Search by indexed part", "like", part_path, {"mode": "part", "like": part_path}),
        ("Search by words", "text", _WORDS, {"words": _WORDS}),
        ("Search by holes", "holes", _HOLE_PATTERN, {"mode": "holes", "holes": _HOLE_PATTERN}),
    ]:
        call = methodcaller("search", **{option: value})
        yield Case(feature, name, call, ["search", f"--{option}", value], "search", link)
    yield Case("Check", name, methodcaller("check", model_path), ["check", model_path], "check", model_path)


def iter_comparison_cases(index: partseek.Index, model_paths: list[Path]) -> Iterator[Case]:
    """For a small and a large file among `model_paths`, yield a comparison of the two indexed parts most like it."""
    for path in _select_sizes(index, model_paths):
        part_paths = [result.path for result in index.search(path, kind="model") if result.body is None][:2]
        link: dict[str, object] = {"compare": [f"part:{part_path}" for part_path in part_paths]}
        name = f"parts like a file of {_describe_file(path)}"
        yield Case("Compare", name, methodcaller("compare", *part_paths), ["compare", *part_paths], "compare", link)


def iter_file_cases(index: partseek.Index, files_by_format: dict[str, list[Path]], directory: Path) -> Iterator[Case]:
    """Yield a search by a small and a large file of each format, and by scans of PDF files, written to `directory`."""
    for format_name, paths in sorted(files_by_format.items()):
        for number, path in enumerate(_select_sizes(index, paths)):
            yield create_search_case(f"Search by {format_name.upper()} file", _describe_file(path), path)
            if format_name == "pdf":
                scan_path = directory / f"scan-{number}.png"
                scan_path.write_bytes(simulate_scan(path, SCAN_SKEW_DEGREES)[1])
                yield create_search_case("Search by scanned drawing", _describe_file(scan_path), scan_path)


def iter_photo_cases(index: partseek.Index, paths: list[Path]) -> Iterator[Case]:
    """Yield a search by a small and a large photo among `paths`, in an `index` that has the deep encoder."""
    for path in _select_sizes(index, paths):
        yield create_search_case("Search by photo", _describe_file(path), path)


def list_files_by_format(directories: Iterable[Path]) -> dict[str, list[Path]]:
    """Return the files under `directories` by the name of their reader, in ascending order of size."""
    files_by_format = defaultdict(list)
    for path in itertools.chain.from_iterable(directory.rglob("*") for directory in directories):
        if path.is_file() and (reader := find_reader(path.name)):
            files_by_format[reader.name].append(path.absolute())
    return {
        name: sorted(paths, key=lambda path: (path.stat().st_size, path)) for name, paths in files_by_format.items()
    }


def describe_store(index: partseek.Index) -> str:
    """Return the size of `index` as text."""
    return f"{index.info().parts:,} parts"


def _select_sizes(index: partseek.Index, paths: list[Path]) -> list[Path]:
    """Return a small and a large one of the sorted `paths` by which `index` can be searched."""
    selected = []
    for quantile in (_SMALL_QUANTILE, _LARGE_QUANTILE):
        candidates = paths[int(quantile * len(paths)) :][:_MAX_ATTEMPTS]
        selected += itertools.islice((path for path in candidates if _is_valid_query(index, path)), 1)
    return list(dict.fromkeys(selected))


def _is_valid_query(index: partseek.Index, path: Path) -> bool:
    try:
        index.search(path)
    except partseek.InputError:
        return False
    return True


def _describe_file(path: Path) -> str:
    return f"{path.stat().st_size / 1e3:,.0f} KB"
