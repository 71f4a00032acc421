"""Train the line encoder on the samples and the teacher's embeddings, on a GPU if there is one."""

import argparse
from pathlib import Path

import torch
from torch.nn import functional

from training.batches import DEVICE, Batch, TrainingSet, load_training_set, sample_batch, sample_grids
from training.export import export_encoder, fit_output_projection
from training.initialisation import initialise_student, load_format_1_weights
from training.network import Encoder
from training.samples import SKETCH_INDEX, VIEW_INDEX

_PARTS_PER_BATCH = 48  # samples, each of four images
_OTHERS_PER_BATCH = 56
_MAX_LEARNING_RATE = 2e-3
_WEIGHT_DECAY = 0.1
_TEMPERATURE = 0.1
_INSTANCE_TEMPERATURE = 0.05
_SAME_IDENTITY_WEIGHT = 0.5  # in the similarity head's targets, relative to the sketch's own view
_DISTILLATION_WEIGHT = 12.0
_LOG_INTERVAL_STEPS = 100
_INITIALISATION_SAMPLE_COUNT = 500
_PROJECTION_SAMPLE_COUNT = 9000


def train_encoder(training_set: TrainingSet, step_count: int) -> Encoder:
    """Train the student on `step_count` batches, and return the encoder in evaluation mode."""
    torch.manual_seed(0)
    encoder = Encoder().to(DEVICE, memory_format=torch.channels_last)
    load_format_1_weights(encoder.base)
    initialise_student(encoder.student, encoder.base, sample_grids(training_set, _INITIALISATION_SAMPLE_COUNT))
    optimiser = torch.optim.AdamW(encoder.student.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _MAX_LEARNING_RATE, step_count, pct_start=0.05, anneal_strategy="linear"
    )
    for step in range(step_count):
        batch = sample_batch(training_set, _PARTS_PER_BATCH, _OTHERS_PER_BATCH)
        heads = encoder.student(batch.grids.flatten(end_dim=1))
        losses = _compute_losses(heads.unflatten(0, (-1, 2)), batch)
        optimiser.zero_grad()
        losses.sum().backward()
        optimiser.step()
        scheduler.step()
        if step % _LOG_INTERVAL_STEPS == 0:
            print(f"step {step}: losses {', '.join(f'{loss:.3f}' for loss in losses.tolist())}", flush=True)
    return encoder.eval()


def _compute_losses(heads: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Return the heads' losses, given `heads` (pairs, 2, heads, HEAD_WIDTH) for the views and sketches."""
    instance, similarity, distilled = heads.unbind(2)
    is_same_pair = torch.eye(len(heads), device=DEVICE)
    is_same_identity = (batch.identities[:, None] == batch.identities).float()
    parts = slice(batch.part_pair_count)
    # A sketch has the same target as its view, which closes the domain gap. Without the teacher's, it is the view.
    targets = torch.where(batch.targets.any(1, keepdim=True), batch.targets, distilled[:, VIEW_INDEX].detach())
    return torch.stack(
        [
            # The instance head must prefer the variant that was sketched, so the other variant is a hard negative.
            _compute_contrastive_loss(instance[parts], is_same_pair[parts, parts], _INSTANCE_TEMPERATURE),
            _compute_contrastive_loss(
                similarity, is_same_pair.lerp(is_same_identity, _SAME_IDENTITY_WEIGHT), _TEMPERATURE
            ),
            _DISTILLATION_WEIGHT * (1 - (distilled * targets[:, None]).sum(2).mean()),
        ]
    )


def _compute_contrastive_loss(embeddings: torch.Tensor, weights: torch.Tensor, temperature: float) -> torch.Tensor:
    """Return the symmetric InfoNCE loss of (pairs, 2, width) `embeddings`, given symmetric target `weights`."""
    targets = weights / weights.sum(1, keepdim=True)
    logits = embeddings[:, SKETCH_INDEX] / temperature @ embeddings[:, VIEW_INDEX].T
    return (functional.cross_entropy(logits, targets) + functional.cross_entropy(logits.T, targets)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="the output of training.samples and training.teacher")
    parser.add_argument("output_path", type=Path, help="the ONNX file to write")
    parser.add_argument("--steps", type=int, default=6000, help="the number of optimiser steps")
    arguments = parser.parse_args()
    training_set = load_training_set(arguments.data_directory)
    encoder = train_encoder(training_set, arguments.steps)
    grids = sample_grids(training_set, _PROJECTION_SAMPLE_COUNT)
    fit_output_projection(encoder, grids)
    export_encoder(encoder, grids, arguments.output_path)


if __name__ == "__main__":
    main()
