"""The purity of the clustered families of a store without labels, against a table of the true classes."""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

import partseek
from benchmarks.measurement import print_result


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.families", description=__doc__)
    parser.add_argument("store")
    parser.add_argument("labels", type=Path, help="a CSV file with the columns path and class")
    options = parser.parse_args()

    index = partseek.open(options.store)
    counts_by_family: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    with options.labels.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            counts_by_family[index.part(row["path"]).class_name][row["class"]] += 1
    file_count = sum(counts.total() for counts in counts_by_family.values())
    majority_count = sum(max(counts.values()) for counts in counts_by_family.values())
    print_result(
        benchmark="families", families=len(index.classes()), labelled=file_count, purity=majority_count / file_count
    )


if __name__ == "__main__":
    main()
