"""The default encoder: a small ONNX network that maps the edge grid of a line image to an embedding."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from partseek_core.features.edge_grid import compute_edge_grids
from partseek_core.utils.vectors import normalise_vectors

WEIGHTS_DIRECTORY = Path(__file__).parent / "weights"
LINE_WEIGHTS_FILENAME = "encoder.onnx"
_DEFAULT_WEIGHTS_PATH = WEIGHTS_DIRECTORY / LINE_WEIGHTS_FILENAME
# Snapshots of format 1 do not contain their weights, and stores that were created with these keep using them.
FORMAT_1_WEIGHTS_PATH = WEIGHTS_DIRECTORY / "format1" / LINE_WEIGHTS_FILENAME
# Increment this for any change to posing, rendering or the edge grid that changes the embeddings.
_PREPROCESSING_VERSION = 1


@cache
def compute_line_revision(weights_path: Path = _DEFAULT_WEIGHTS_PATH) -> str:
    """Return "PREPROCESSING_VERSION-WEIGHTS_DIGEST". Only embeddings of one revision are comparable."""
    return f"{_PREPROCESSING_VERSION}-{sha256(weights_path.read_bytes()).hexdigest()[:12]}"


def find_line_weights(revision: str) -> Path:
    """Return the packaged weights that have `revision`, or else the default ones."""
    return FORMAT_1_WEIGHTS_PATH if revision == compute_line_revision(FORMAT_1_WEIGHTS_PATH) else _DEFAULT_WEIGHTS_PATH


class LineEncoder:
    """Embeds sketches and rendered views in one space. It runs on one thread."""

    def __init__(self, weights_path: Path = _DEFAULT_WEIGHTS_PATH) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for a program that imported onnxruntime before partseek
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights_path.read_bytes(), options, ["CPUExecutionProvider"])

    def encode(self, lines: np.ndarray) -> np.ndarray:
        """Map boolean line images (..., 128, 128) to unit vectors (..., 160), in decreasing order of variance."""
        grids = compute_edge_grids(np.ascontiguousarray(lines.reshape(-1, *lines.shape[-2:])))
        embeddings = self._session.run(None, {"grids": grids})[0]
        return normalise_vectors(embeddings).reshape(*lines.shape[:-2], -1)
