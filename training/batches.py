"""The training set in the device's memory, and augmented batches of it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from partseek_core.features.edge_grid import GRID_SIZE, LINE_BIN_COUNT, OUTLINE_BIN_COUNT
from training.network import HEAD_WIDTH
from training.samples import CAMERA_COUNT, GRID_QUANTISATION, PART_KINDS, SKETCH_INDEX, VARIANT_COUNT, Kind
from training.teacher import get_teacher_path

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
ORIENTATION_COUNT = 8
_TEACHER_WIDTH = 768
_TEACHER_WHITENING_EXPONENT = 0.25  # 0 is no whitening, and 0.5 is full whitening
_WARP_CONTROL_POINT_COUNT = 4  # along each side of the grid
_PART_WARP = 0.02  # standard deviations of a control point's displacement, in half grid sides
_OBJECT_WARP = 0.06


class TrainingSet(NamedTuple):
    """Samples, as tensors whose first axis is the sample. See `Sample`."""

    grids: torch.Tensor
    targets: torch.Tensor  # (samples, HEAD_WIDTH) unit vectors from the teacher, or zeros if it saw no such identity
    is_part: torch.Tensor
    identities: torch.Tensor  # numbered from 0 across all kinds


class Batch(NamedTuple):
    """Pairs of a view and a sketch, as tensors whose first axis is the pair. Two successive pairs are of one sample.

    Parts come first. Theirs show both variants from one camera, and those of other samples differ in the camera too.
    """

    grids: torch.Tensor  # (pairs, 2, *grid shape)
    targets: torch.Tensor
    identities: torch.Tensor
    part_pair_count: int


def load_training_set(data_directory: Path) -> TrainingSet:
    """Read the samples and the teacher's embeddings in `data_directory`."""
    paths = sorted(data_directory.glob("samples-*.npz"))
    grids, kinds, styles, identities = (
        torch.cat([torch.from_numpy(np.load(path)[name]).to(DEVICE) for path in paths])
        for name in ("grids", "kind", "style", "identity")
    )
    identities = (identities * len(Kind) + kinds).unique(return_inverse=True)[1]
    embeddings = torch.from_numpy(np.concatenate([_read_embeddings(path) for path in paths])).to(DEVICE)
    is_embedded = embeddings.any(1)
    centred = _subtract_style_means(embeddings[is_embedded].float(), kinds[is_embedded], styles[is_embedded])
    sums = centred.new_zeros(len(identities), centred.shape[1]).index_add_(0, identities[is_embedded], centred)
    targets = functional.normalize(sums @ _fit_teacher_projection(centred))
    return TrainingSet(grids, targets[identities], torch.isin(kinds, kinds.new_tensor(PART_KINDS)), identities)


def sample_grids(training_set: TrainingSet, sample_count: int) -> torch.Tensor:
    """Return the network's input for one view and one sketch of about `sample_count` evenly spaced samples."""
    step = max(len(training_set.grids) // sample_count, 1)
    return training_set.grids[::step, 0, 0].flatten(end_dim=1) / GRID_QUANTISATION


def sample_batch(training_set: TrainingSet, part_count: int, other_count: int) -> Batch:
    """Return random samples, with their sketches warped and an eighth of them in each orientation."""
    strata = ((training_set.is_part, part_count), (~training_set.is_part, other_count))
    samples = torch.cat([mask.float().multinomial(count) for mask, count in strata])
    is_part = training_set.is_part[samples, None]
    variants = torch.arange(VARIANT_COUNT, device=DEVICE)
    cameras = (torch.randint_like(samples, CAMERA_COUNT)[:, None] + variants * ~is_part) % CAMERA_COUNT
    grids = training_set.grids[samples[:, None], variants, cameras] / GRID_QUANTISATION

    sketches = grids[:, :, SKETCH_INDEX]
    warps = torch.where(is_part, _PART_WARP, _OBJECT_WARP).repeat_interleave(VARIANT_COUNT)
    sketches.copy_(_warp_grids(sketches.flatten(end_dim=1), warps).view(sketches.shape))
    for orientation in range(1, ORIENTATION_COUNT):
        grids[orientation::ORIENTATION_COUNT] = orient_grids(grids[orientation::ORIENTATION_COUNT], orientation)
    pairs = samples.repeat_interleave(VARIANT_COUNT)
    return Batch(
        grids.flatten(end_dim=1),
        training_set.targets[pairs],
        training_set.identities[pairs],
        part_count * VARIANT_COUNT,
    )


def orient_grids(grids: torch.Tensor, orientation: int) -> torch.Tensor:
    """Return the (..., *grid shape) `grids` of images in an `orientation` of `generate_orientations`."""
    right_angles, is_mirrored = divmod(orientation, 2)
    grids = grids.rot90(right_angles, (-3, -2))
    *histograms, others = grids.tensor_split([LINE_BIN_COUNT, LINE_BIN_COUNT + OUTLINE_BIN_COUNT], dim=-1)
    # A histogram spans 180 degrees, and its first bin is centred on an axis.
    histograms = [bins.roll(right_angles * bins.shape[-1] // 2, -1) for bins in histograms]
    if not is_mirrored:
        return torch.cat([*histograms, others], dim=-1)
    return torch.cat([*(bins.flip(-1).roll(1, -1) for bins in histograms), others], dim=-1).flip(-2)


def _warp_grids(grids: torch.Tensor, magnitudes: torch.Tensor) -> torch.Tensor:
    """Resample each of the (n, *grid shape) `grids` along a smooth random field with one of the (n,) `magnitudes`."""
    control_shape = (len(grids), 2, _WARP_CONTROL_POINT_COUNT, _WARP_CONTROL_POINT_COUNT)
    control_points = torch.randn(control_shape, device=DEVICE) * magnitudes[:, None, None, None]
    offsets = functional.interpolate(control_points, GRID_SIZE, mode="bilinear", align_corners=True)
    centres = torch.linspace(-1, 1, GRID_SIZE, device=DEVICE)
    # A sketch always fills its image, so the border stays in position.
    positions = torch.stack(torch.meshgrid(centres, centres, indexing="xy"))
    positions = (positions + offsets * (1 - positions**4)).permute(0, 2, 3, 1)
    return functional.grid_sample(grids.permute(0, 3, 1, 2), positions, align_corners=True).permute(0, 2, 3, 1)


def _read_embeddings(sample_path: Path) -> np.ndarray:
    """Return the teacher's embedding of each sample in `sample_path`, or zeros if it has none."""
    embeddings = np.zeros((len(np.load(sample_path)["kind"]), _TEACHER_WIDTH), np.float16)
    if get_teacher_path(sample_path).exists():
        arrays = np.load(get_teacher_path(sample_path))
        embeddings[arrays["indices"]] = arrays["embeddings"]
    return embeddings


def _subtract_style_means(embeddings: torch.Tensor, kinds: torch.Tensor, styles: torch.Tensor) -> torch.Tensor:
    centred = embeddings.clone()
    for style in styles.unique():
        # Parts and generated shapes are not typical of objects in general, so they do not contribute to the mean.
        centred[styles == style] -= embeddings[(styles == style) & (kinds >= Kind.REAL_OBJECT)].mean(0)
    return centred


def _fit_teacher_projection(embeddings: torch.Tensor) -> torch.Tensor:
    """Return the (width, HEAD_WIDTH) matrix of a partly whitened PCA of `embeddings`."""
    variances, directions = torch.linalg.eigh(torch.cov(embeddings.T))  # in ascending order
    return directions[:, -HEAD_WIDTH:] / variances[-HEAD_WIDTH:] ** _TEACHER_WHITENING_EXPONENT
