"""The deep encoder's processor time for each indexed part, and the time of a search by photo, sketch and description.

The baseline for both is the same network in float32 on one image of its native 224 pixels. Run this on one thread, with
OMP_NUM_THREADS=1, to measure core-seconds.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

import partseek
from benchmarks.measurement import print_result
from partseek.datasets.families import FAMILIES
from partseek.datasets.vault import generate_part, write_vault
from partseek_core.features.appearance.model_files import MODEL_FILENAME, get_model_directory
from partseek_core.features.appearance.precision import select_device
from partseek_core.features.appearance.siglip import ImageTower
from partseek_core.features.registry import run_extractors
from tests.support.documents import create_part_model
from tests.support.helpers import create_sketch_file, encode_image
from tests.support.object_photos import simulate_object_photo

_PHOTO_SIZE = (4000, 3000)  # of a phone's camera
_VAULT_PART_COUNT = 8


def measure_seconds(name: str, operation: Callable[[int], object], count: int, baseline: float | None) -> float:
    """Print the median times of `operation` on the indices below `count`, after a warm-up. Return its CPU seconds."""
    operation(0)
    samples = []
    for index in range(count):
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        operation(index)
        samples.append((time.process_time() - cpu_start, time.perf_counter() - wall_start))
    cpu_seconds, seconds = map(median, zip(*samples, strict=True))
    ratio = cpu_seconds / (baseline or cpu_seconds)
    print_result(benchmark="appearance", work=name, cpu_seconds=cpu_seconds, seconds=seconds, ratio_to_baseline=ratio)
    return cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=10, help="the number of repetitions")
    count = parser.parse_args().count

    tower = ImageTower(get_model_directory() / MODEL_FILENAME, "cpu", "float32")
    blank_images = np.zeros((1, 224, 224), np.uint8)
    baseline = measure_seconds("baseline", lambda _: tower.embed_images(blank_images), count, None)

    parts = [create_part_model(generate_part(family, 0), encoder="deep") for family in np.resize(list(FAMILIES), count)]
    name = "index a part in {1} on {0}".format(*select_device())
    measure_seconds(name, lambda index: run_extractors(parts[index], ["appearance"]), count, baseline)

    photo = ("photo.jpg", encode_image(cv2.resize(simulate_object_photo("gear"), _PHOTO_SIZE), "JPEG"))
    sketch = create_sketch_file("gear")
    with TemporaryDirectory() as directory:
        write_vault(Path(directory, "vault"), _VAULT_PART_COUNT)
        partseek.index(Path(directory, "vault"), Path(directory, "store"), encoder="deep")
        index = partseek.open(Path(directory, "store"))
        measure_seconds("photo", lambda _: index.search(photo), count, baseline)
        measure_seconds("sketch", lambda _: index.search(sketch), count, baseline)
        measure_seconds("description", lambda _: index.search(describe="gear"), count, baseline)


if __name__ == "__main__":
    main()
