"""Compute the SigLIP 2 embeddings of the samples' pictures, which the line encoder learns to predict.

A picture costs more than its sample, so only the first few of each identity are embedded.
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from partseek_core.features.appearance.model_files import MODEL_FILENAME, get_model_directory
from partseek_core.features.appearance.precision import select_device
from partseek_core.features.appearance.siglip import ImageTower
from training.samples import Kind

_PICTURE_SIZE = 128  # pixels
_BATCH_SIZE = 8
_PICTURES_PER_IDENTITY = {Kind.DOODLE: 5}  # and 1 for the other kinds
_MAX_PICTURES = {Kind.GENERATED_PART: 1200, Kind.GENERATED_OBJECT: 400}  # each of their samples is a new identity


def get_teacher_path(sample_path: Path) -> Path:
    """Return the path of the "embeddings" of those samples in `sample_path` that have the stored "indices"."""
    return sample_path.with_name(sample_path.name.replace("samples", "teacher"))


def write_embeddings(data_directory: Path, tower: ImageTower) -> None:
    """Write the missing files of embeddings in `data_directory`."""
    identity_counts: Counter[tuple[int, int]] = Counter()
    kind_counts: Counter[int] = Counter()
    for sample_path in sorted(data_directory.glob("samples-*.npz")):
        samples = np.load(sample_path)
        indices = []
        for index, (kind, identity) in enumerate(zip(samples["kind"], samples["identity"], strict=True)):
            identity_counts[kind, identity] += 1
            kind_counts[kind] += 1
            is_early = kind_counts[kind] <= _MAX_PICTURES.get(kind, np.inf)
            if is_early and identity_counts[kind, identity] <= _PICTURES_PER_IDENTITY.get(kind, 1):
                indices.append(index)
        if indices and not get_teacher_path(sample_path).exists():
            embeddings = _embed_pictures(tower, samples["picture"][indices])
            np.savez(get_teacher_path(sample_path), indices=indices, embeddings=embeddings.astype(np.float16))


def _embed_pictures(tower: ImageTower, pictures: np.ndarray) -> np.ndarray:
    size = (_PICTURE_SIZE, _PICTURE_SIZE)
    resized = np.array([cv2.resize(picture, size, interpolation=cv2.INTER_AREA) for picture in pictures])
    batches = np.split(resized, range(_BATCH_SIZE, len(resized), _BATCH_SIZE))
    return np.concatenate([tower.embed_images(batch) for batch in batches])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="the output directory of training.samples")
    data_directory = parser.parse_args().data_directory
    write_embeddings(data_directory, ImageTower(get_model_directory() / MODEL_FILENAME, *select_device()))


if __name__ == "__main__":
    main()
