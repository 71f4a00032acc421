"""The accuracy that is lost when clean sketches are replaced by simulated photos."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import partseek
from benchmarks.measurement import print_result
from partseek.api.query_files import Query, read_queries
from tests.support.photos import simulate_photo


def simulate_query_image(query: Query, rng: np.random.Generator) -> bytes:
    """Return a photo of the query's first sketch."""
    return simulate_photo(np.asarray(Image.open(query.files[0]).convert("L")), rng)


def write_simulated_queries(queries: list[Query], seed: int, directory: Path) -> Path:
    """Write a simulated image for each of `queries`, and return the path of a query file that lists them."""
    lines = []
    for index, query in enumerate(queries):
        image_path = directory / str(index)
        image_path.write_bytes(simulate_query_image(query, np.random.default_rng([seed, index])))
        lines.append(query.model_copy(update={"files": [image_path]}).model_dump_json())
    query_path = directory / "queries.jsonl"
    query_path.write_text("\n".join(lines), "utf-8")
    return query_path


def measure_accuracy(store: str, query_path: Path) -> dict[str, float]:
    """Return the nearest-neighbour accuracy and the mean average precision of the default method."""
    measures = partseek.evaluate(store, queries=query_path).retrieval["default"].measures
    return {name: measures[name].mean for name in ("nn", "map")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("query_file", type=Path)
    parser.add_argument("seed_count", type=int, nargs="?", default=3)
    options = parser.parse_args()

    print_result(sketches="clean", **measure_accuracy(options.store, options.query_file))
    for seed in range(options.seed_count):
        with TemporaryDirectory() as directory:
            query_path = write_simulated_queries(read_queries(options.query_file), seed, Path(directory))
            print_result(sketches="simulated", seed=seed, **measure_accuracy(options.store, query_path))


if __name__ == "__main__":
    main()
