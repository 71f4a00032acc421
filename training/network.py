"""The line encoder's network, which maps (n, GRID_SIZE, GRID_SIZE, CHANNEL_COUNT) edge grids to embeddings."""

import torch
from torch import nn
from torch.nn import functional

from partseek_core.features.edge_grid import CHANNEL_COUNT, GRID_SIZE

HEAD_WIDTH = 128
EMBEDDING_WIDTH = 160
HEAD_NAMES = ("instance", "similarity", "distilled")
_FEATURE_WIDTH = 256 * (GRID_SIZE // 8) ** 2
_HIDDEN_WIDTH = 1024


class BaseNetwork(nn.Module):
    """The encoder of store format 1: a linear metric on the pooled grid, and a residual network with two heads."""

    def __init__(self) -> None:
        super().__init__()
        self.linear = nn.Linear(CHANNEL_COUNT * (GRID_SIZE // 2) ** 2, HEAD_WIDTH)
        self.features = _create_residual_network(has_norm=False)
        self.heads = nn.Linear(_FEATURE_WIDTH, 2 * HEAD_WIDTH)
        self.projection = nn.Linear(3 * HEAD_WIDTH, EMBEDDING_WIDTH)

    def forward(self, grids: torch.Tensor) -> torch.Tensor:
        """Return (n, EMBEDDING_WIDTH) unit vectors."""
        images = grids.permute(0, 3, 1, 2)
        pooled = functional.avg_pool2d(images, kernel_size=4, stride=2, padding=1)
        outputs = torch.cat([self.linear(pooled.flatten(1)), self.heads(self.features(images))], dim=1)
        return functional.normalize(self.projection(_normalise_heads(outputs).flatten(1)))


class StudentNetwork(nn.Module):
    """The network that is trained: a residual network like that of `BaseNetwork`, followed by a perceptron."""

    def __init__(self) -> None:
        super().__init__()
        self.features = _create_residual_network(has_norm=True)
        self.projection = nn.Linear(_FEATURE_WIDTH, len(HEAD_NAMES) * HEAD_WIDTH)
        self.perceptron = nn.Sequential(
            nn.Linear(_FEATURE_WIDTH, _HIDDEN_WIDTH),
            nn.BatchNorm1d(_HIDDEN_WIDTH),
            nn.ReLU(inplace=True),
            nn.Linear(_HIDDEN_WIDTH, len(HEAD_NAMES) * HEAD_WIDTH),
        )

    def forward(self, grids: torch.Tensor) -> torch.Tensor:
        """Return (n, heads, HEAD_WIDTH) unit vectors, in the order of `HEAD_NAMES`."""
        features = self.features(grids.permute(0, 3, 1, 2))
        return _normalise_heads(self.projection(features) + self.perceptron(features))


class Encoder(nn.Module):
    """Two networks with complementary errors, and a projection of their outputs to (n, EMBEDDING_WIDTH) embeddings."""

    def __init__(self) -> None:
        super().__init__()
        self.base = BaseNetwork()
        self.student = StudentNetwork()
        self.projection = nn.Linear(EMBEDDING_WIDTH + len(HEAD_NAMES) * HEAD_WIDTH, EMBEDDING_WIDTH)

    def concatenate_outputs(self, grids: torch.Tensor) -> torch.Tensor:
        """Return the input of `projection`: the base network's embedding, followed by the student's heads."""
        return torch.cat([self.base(grids), self.student(grids).flatten(1)], dim=1)

    def forward(self, grids: torch.Tensor) -> torch.Tensor:
        return self.projection(self.concatenate_outputs(grids))


class _Residual(nn.Sequential):
    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs + super().forward(inputs)


def _create_residual_network(*, has_norm: bool) -> nn.Module:
    """Return layers that cost 15 million multiplications per image. `has_norm` adds batch normalisation."""

    def create_block(input_channels: int, output_channels: int, stride: int = 1) -> nn.Module:
        return nn.Sequential(
            nn.Conv2d(input_channels, output_channels, kernel_size=3, stride=stride, padding=1, bias=not has_norm),
            nn.BatchNorm2d(output_channels) if has_norm else nn.Identity(),
            nn.ReLU(inplace=True),
        )

    return nn.Sequential(
        create_block(CHANNEL_COUNT, 48),
        create_block(48, 80, stride=2),
        _Residual(create_block(80, 80)),
        create_block(80, 160, stride=2),
        _Residual(create_block(160, 160)),
        create_block(160, 256, stride=2),
        nn.Flatten(),
    )


def _normalise_heads(outputs: torch.Tensor) -> torch.Tensor:
    return functional.normalize(outputs.unflatten(1, (-1, HEAD_WIDTH)), dim=2)
