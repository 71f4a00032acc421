"""References to rows that are already stored."""

from typing import NamedTuple

import numpy as np

from partseek_core.storage.manifest import Shard


class ShardSelection(NamedTuple):
    """Some rows of a shard."""

    shard: Shard
    rows: np.ndarray  # ascending row indices


class CheckpointSelection(NamedTuple):
    """Some parts of a checkpoint."""

    name: str
    rows: np.ndarray  # part IDs, dtype S32


type Selection = ShardSelection | CheckpointSelection
