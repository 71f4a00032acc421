"""Measure the memory and the latency of a gateway and its partitions, with a simulated catalogue of ROW_COUNT rows.

Every shard has the features of the first shard of SOURCE_STORE, and the text index of the first simulated shard, so the
store takes about 100 bytes for each row. Of ten rows, one is an assembly with a component in another shard, one is a
body of such an assembly, one has the geometry of a file in another shard, and one has the part number of such a file.
The baseline is one server without partitions.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from secrets import token_hex

import httpx
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.measurement import print_result
from partseek_core.storage.catalogue import (
    CATALOGUE_SCHEMA,
    FIELD_PREFIX,
    add_missing_columns,
    list_field_names,
    write_partition,
    write_table,
)
from partseek_core.storage.column_files import write_columns
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import FORMAT_VERSION, PartitionedCatalogue
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.segments import SEGMENT_ARTEFACT_PREFIX, SEGMENT_FILENAME, SegmentSource
from partseek_indexer.lifecycle.leases import acquire_lease
from tests.support.service import Service, create_bearer_header, format_access_file

_NOUNS = ("bracket", "flange", "shaft", "housing", "cover", "spacer", "gear", "bush", "clamp", "plate", "lever")
_MATERIALS = ("steel", "brass", "aluminium")
_ROLE_COUNT = 10
_ASSEMBLY, _BODY, _COPY, _REVISION = range(4)  # a row's role is its index modulo `_ROLE_COUNT`
_STROKES = json.dumps([[[[0, 0], [2, 0], [2, 1], [0, 1], [0, 0]]]])
_TOKEN = "benchmark-user"
_LOAD_TIMEOUT_SECONDS = 3600
_REPEAT_COUNT = 20


def format_texts(*values: str | np.ndarray) -> pa.Array:
    """Concatenate strings, and arrays of shape (rows,) as text."""
    texts = (value if isinstance(value, str) else pa.array(value).cast(pa.string()) for value in values)
    return pc.binary_join_element_wise(*texts, "")


def format_paths(numbers: np.ndarray) -> pa.Array:
    """Return the paths of the files `numbers`, which count the rows of all shards."""
    nouns = np.array(_NOUNS)[numbers % len(_NOUNS)]
    return format_texts("project ", numbers // 1000, "/", nouns, "s/", nouns, " ", numbers, ".step")


def create_lists(values: pa.Array, mask: np.ndarray) -> pa.ListArray:
    """Return a list of one element of `values` where `mask` is true, and null elsewhere."""
    return pa.ListArray.from_arrays(np.cumsum([0, *mask]), values.filter(mask), mask=pa.array(~mask))


def create_rows(shard: int, shard_count: int, row_count: int) -> pa.Table:
    """Return the catalogue rows of one shard."""
    rows = np.arange(row_count)
    roles = rows % _ROLE_COUNT
    numbers = shard * row_count + rows
    next_numbers = (shard + 1) % shard_count * row_count + rows
    paired_numbers = min(shard ^ 1, shard_count - 1) * row_count + rows
    is_body, is_copy = roles == _BODY, roles == _COPY
    file_numbers = np.where(is_body, next_numbers - 1, numbers)
    first_numbers = np.minimum(numbers, paired_numbers)
    components = format_paths(next_numbers - rows + np.minimum(rows + _COPY, row_count - 1))
    ones = np.ones(row_count, np.int32)
    nodes = pa.StructArray.from_arrays(
        [ones, components, ones, ones, components], ["depth", "name", "count", "total", "path"]
    )
    matches = create_lists(pa.array(paired_numbers), is_copy & (paired_numbers > numbers))
    shapes = [numbers, np.where(is_copy, first_numbers, numbers), matches]
    part_numbers = np.where(is_copy | (roles == _REVISION), first_numbers, file_numbers)
    columns = {
        "path": format_paths(file_numbers),
        "part": pc.utf8_lpad(format_texts(numbers, ""), 32, "0"),
        "body": pa.array(np.full(row_count, "insert"), mask=~is_body),
        "count": pa.array(ones, mask=~is_body),
        "row": rows.astype(np.int32),
        "unit": ones.astype(np.float32),
        "groups": pa.array(np.where(file_numbers % 7 == 0, "secret", "*")),
        "tree": create_lists(nodes, roles == _ASSEMBLY),
        "dependencies": create_lists(components, roles == _ASSEMBLY),
        "shape": pa.StructArray.from_arrays(shapes, ["id", "group", "matches"]),
        FIELD_PREFIX + "part_number": format_texts("PN-", part_numbers),
        FIELD_PREFIX + "revision": format_texts(file_numbers // row_count % 2, ""),
        FIELD_PREFIX + "material": np.array(_MATERIALS)[part_numbers % len(_MATERIALS)],
    }
    return add_missing_columns(pa.table(columns), CATALOGUE_SCHEMA.names)


def write_store(source_directory: Path, directory: Path, row_count: int) -> int:
    """Publish about `row_count` rows in `directory`, and return their number."""
    source = SnapshotRepository(source_directory).load_manifest()
    for name in {name for bundle in source.iter_bundles() for name in bundle.names}:
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).symlink_to((source_directory / name).resolve())
    template = source.shards[0]
    shard_count = max(round(row_count / template.row_count), 2)
    artefacts = {name: item for name, item in source.artefacts.items() if not name.startswith(SEGMENT_ARTEFACT_PREFIX)}
    store = SnapshotRepository(directory)
    shards, partitions, segment = [], [], None
    with acquire_lease(store, None) as lease:
        for number in range(shard_count):
            rows = create_rows(number, shard_count, template.row_count)
            part_ids = rows["part"].to_numpy().astype("S32")
            ids = write_columns(store, lease.allocate_name(BundleKind.COLUMNS), [{"ids": part_ids}])
            shards.append(template.model_copy(update={"slot": number, "ids": ids, "live_count": len(rows)}))
            partitions.append(write_partition(store, lease.allocate_name(BundleKind.CATALOGUE), rows, []))
            text = SegmentSource(store, template, rows)
            name = lease.allocate_name(BundleKind.ARTEFACT)
            segment = segment or write_table(store, name, text.build_segment(), SEGMENT_FILENAME)
            artefacts[text.compute_name()] = segment
        partitions.append(write_partition(store, lease.allocate_name(BundleKind.CATALOGUE), rows[:0], []))
        catalogue = PartitionedCatalogue(partitions=partitions, fields=list_field_names(rows))
        changes = {"format": FORMAT_VERSION, "number": 1, "shards": shards, "catalogue": catalogue}
        changes |= {"artefacts": artefacts, "has_access_groups": True}
        assert lease.publish_manifest(store, source.model_copy(update=changes))
    return shard_count * template.row_count


def measure_requests(service: Service) -> dict[str, float]:
    """Return the milliseconds of a user's first request, and the median of each kind of request after it."""
    headers = create_bearer_header(_TOKEN)
    path = format_paths(np.array([5]))[0].as_py()

    def search(**fields: object) -> httpx.Response:
        return service.search(token=_TOKEN, **fields)

    # Each filter and each text differs from the last, so that no cache holds its result.
    requests: dict[str, Callable[[int], httpx.Response]] = {
        "sketch": lambda _: search(strokes=_STROKES),
        "filtered_sketch": lambda index: search(strokes=_STROKES, where=f"length_mm>{index}", latest=True),
        "part_number": lambda index: search(text=f"PN-{index + 100}"),
        "common_word": lambda index: search(text=f"{_NOUNS[index % len(_NOUNS)]} {_MATERIALS[index % 2]}"),
        "holes": lambda index: search(holes=f"0,0,5;{index + 20},0,5"),
        "part": lambda _: service.http.get("/v1/parts", params={"path": path}, headers=headers),
    }

    def measure_request(request: Callable[[int], httpx.Response], index: int) -> float:
        start_time = time.perf_counter()
        request(index).raise_for_status()
        return 1000 * (time.perf_counter() - start_time)

    milliseconds = {"first_request_ms": measure_request(requests["sketch"], 0)}
    for name, request in requests.items():
        milliseconds[f"{name}_ms"] = float(np.median([measure_request(request, i) for i in range(_REPEAT_COUNT)]))
    return milliseconds | {
        "first_fields_ms": measure_request(lambda _: service.http.get("/v1/fields", headers=headers), 0)
    }


def measure_memory(service: Service) -> tuple[float, float]:
    """Return the gigabytes of a server's peak resident size, and of its present size without mapped files."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{service.process.pid}/status").read_text().splitlines())
    peak, private = (int(status[name].split()[0]) * 1024 / 1e9 for name in ("VmHWM", "RssAnon"))
    return peak, private


def measure_service(directory: Path, row_count: int, partition_count: int) -> None:
    """Serve the store in `directory` from `partition_count` partitions, or from one server if that is 0."""
    access_file = directory / "access.toml"
    access_file.write_text(format_access_file({_TOKEN: ["design"]}, {"*": ["*"], "/project 1/": ["secret"]}))
    environment = os.environ | {"PARTSEEK_GATEWAY_TOKEN": token_hex(16)}
    start_time = time.perf_counter()
    with ExitStack() as stack:

        def start_server(*options: object) -> Service:
            service = Service(directory / "store", "--poll-seconds", 60, *options, environment=environment)
            return stack.enter_context(service)

        servers = [start_server("--partition", f"{index}/{partition_count}") for index in range(partition_count)]
        replicas = [f"--replica={server.wait_until_ready(_LOAD_TIMEOUT_SECONDS).url}" for server in servers]
        frontend = start_server("--access", access_file, *replicas).wait_until_ready(_LOAD_TIMEOUT_SECONDS)
        start_seconds = time.perf_counter() - start_time
        milliseconds = measure_requests(frontend)
        peak_gb, private_gb = measure_memory(frontend)
        print_result(
            rows=row_count,
            partitions=partition_count,
            start_seconds=start_seconds,
            frontend_peak_gb=peak_gb,
            frontend_private_gb=private_gb,
            partition_private_gb=max((measure_memory(server)[1] for server in servers), default=0.0),
            **milliseconds,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source_store", type=Path, help="a store whose first shard is full, as from benchmarks.million")
    parser.add_argument("row_count", type=int, nargs="?", default=1_000_000)
    parser.add_argument(
        "--partitions", type=int, nargs="+", default=[0, 2], help="the counts to run; 0 is the baseline"
    )
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        row_count = write_store(options.source_store, Path(name, "store"), options.row_count)
        for partition_count in options.partitions:
            measure_service(Path(name), row_count, partition_count)


if __name__ == "__main__":
    main()
