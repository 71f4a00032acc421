"""Latency of a search by words among synthetic parts, against a substring scan of the same text.

python -m benchmarks.words [PART_COUNT]
"""

import random
import re
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.measurement import print_result
from partseek_query.options import SearchOptions
from partseek_query.search.searching import search_parts
from partseek_query.search.view import SnapshotView
from tests.support.text_stores import write_text_store
from tests.support.views import open_view

QUERY_COUNT = 300
BASELINE_QUERY_COUNT = 20
RESULT_COUNT = 20
PROJECT_COUNT = 2000
PROJECT_WORD_COUNT = 50_000
FASTENERS = ("ISO4762 Socket Head Cap Screw", "DIN933 Hex Bolt", "Countersunk Screw", "Set Screw", "Dowel Pin")
SMALL_PARTS = ("Hex Nut", "Flat Washer", "Retaining Ring", "Nyloc Nut", "Spacer")
CUSTOM_PARTS = ("Bracket", "Plate", "Housing", "Shaft", "Cover", "Flange", "Bearing Block", "Gear", "Pulley", "Frame")
QUALIFIERS = ("Motor", "Left", "Right", "Upper", "Lower", "Mounting", "Drive", "Sensor", "Pump", "Idler")
MATERIALS = ("Steel S235JR", "Stainless steel A2", "Aluminium 6082", "Brass", "POM")
THREADS = (3, 4, 5, 6, 8, 10, 12, 16, 20)
HIDDEN_PATTERN = "Projects/P1*/**"


def generate_columns(generator: random.Random, part_count: int, words: list[str]) -> dict[str, list[str]]:
    """Return catalogue columns in which every name and part number is unique, and common words are frequent."""
    choose = generator.choice
    columns: dict[str, list[str]] = {
        name: [] for name in ("path", "field.part_number", "field.material", "field.status", "field.description")
    }
    for index in range(part_count):
        part_number = f"PN-{index:07}"
        category, name = choose(
            [
                ("Fasteners", f"{choose(FASTENERS)} M{choose(THREADS)}x{5 * generator.randint(1, 20)}"),
                ("Fasteners", f"{choose(SMALL_PARTS)} M{choose(THREADS)}"),
                ("Machined parts", f"{choose(words)} {choose(QUALIFIERS)} {choose(CUSTOM_PARTS)}"),
            ]
        )
        filename = f"{part_number} {name}.{choose(['step', 'sldprt'])}"
        path = f"Projects/P{generator.randrange(PROJECT_COUNT)}/{category}/{filename}"
        row = (path, part_number, choose(MATERIALS), choose(["Released", "In work"]), name)
        for values, value in zip(columns.values(), row, strict=True):
            values.append(value)
    return columns


def generate_query(generator: random.Random, part_count: int, words: list[str]) -> str:
    """Return a size, synonym, common word, prefix, typo, rare word or part number, or a query with an absent word."""
    choose = generator.choice
    size = f"M{choose(THREADS)}x{5 * generator.randint(1, 20)}"
    name = choose(CUSTOM_PARTS).lower()
    return choose(
        [
            f"{size} socket head",
            f"SHCS {size}",
            f"{choose(['circlip', 'washer', 'lock nut'])} M{choose(THREADS)}",
            choose(["screw", "steel", "nut", "stainless steel hex bolt"]),
            f"{choose(QUALIFIERS)} {name[:3]}",
            f"{choose(QUALIFIERS)} {name[:2]}{name[3:]}",
            f"{choose(words)} {name}",
            f"PN-{generator.randrange(part_count):07}",
            f"titanium {choose(QUALIFIERS)} {name}",
        ]
    )


def measure_milliseconds(search: Callable[[str], object], queries: list[str]) -> np.ndarray:
    """Return the CPU time of `search` on each of `queries`."""
    seconds = []
    for query in queries:
        start = time.process_time()
        search(query)
        seconds.append(time.process_time() - start)
    return 1000 * np.array(seconds)


def search_words(view: SnapshotView, query: str) -> str:
    """Return the JSON of a whole response, with its total and suggestions."""
    return search_parts(view, [], SearchOptions(text=query, top=RESULT_COUNT)).model_dump_json()


def scan_substrings(texts: pa.Array, query: str) -> list[pa.Array]:
    """Return for each word of `query` which of `texts` contain it."""
    return [pc.match_substring_regex(texts, re.escape(word)) for word in query.lower().split()]


def main(part_count: int = 1_000_000) -> None:
    """Print the time to build and load the index, and the latency without and with access rules."""
    generator = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
    words = ["".join(generator.choices(syllables, k=4)) for _ in range(PROJECT_WORD_COUNT)]
    columns = generate_columns(generator, part_count, words)
    queries = [generate_query(generator, part_count, words) for _ in range(QUERY_COUNT)]
    texts = pc.utf8_lower(pc.binary_join_element_wise(*map(pa.array, columns.values()), "\n"))
    scan_p95_ms = np.percentile(
        measure_milliseconds(partial(scan_substrings, texts), queries[:BASELINE_QUERY_COUNT]), 95
    )

    with tempfile.TemporaryDirectory() as directory:
        start_seconds = time.process_time()
        write_text_store(directory, columns)
        print_result(job="words", parts=part_count, build_seconds=time.process_time() - start_seconds)
        for hidden_patterns in ([], [HIDDEN_PATTERN]):
            view = open_view(directory, *hidden_patterns)
            load_ms = measure_milliseconds(partial(search_words, view), queries[:1])[0]
            p50_ms, p95_ms = np.percentile(measure_milliseconds(partial(search_words, view), queries), [50, 95])
            print_result(
                query="words",
                visible_files=view.catalogue.summary.file_count,
                load_seconds=load_ms / 1000,
                p50_ms=p50_ms,
                p95_ms=p95_ms,
                scan_p95_ms=scan_p95_ms,
                speedup=scan_p95_ms / p95_ms,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
