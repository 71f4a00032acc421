"""The location and the identity of the deep encoder's network."""

import os
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from partseek_core.utils.errors import DeepEncoderError

MODEL_NAME = "google/siglip2-base-patch16-224"
MODEL_FILENAME = "model.safetensors"
TOKENISER_FILENAME = "tokenizer.json"
_MODEL_COMMIT = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
_DIRECTORY_VARIABLE = "PARTSEEK_DEEP_MODEL"
_DIGESTED_BYTES = 32 * 2**20  # the end of the 1.5 GB file, which holds the image tower's last layers


@cache
def get_model_directory() -> Path:
    """Return the directory of the model: `PARTSEEK_DEEP_MODEL`, or else a download from huggingface.co."""
    if not all(map(find_spec, ("huggingface_hub", "safetensors", "tokenizers", "torch"))):
        raise DeepEncoderError("the deep encoder is not installed; install partseek with its `deep` extra")
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    filenames = [MODEL_FILENAME, TOKENISER_FILENAME]
    local_directory = os.environ.get(_DIRECTORY_VARIABLE)
    try:
        directory = Path(
            local_directory or snapshot_download(MODEL_NAME, revision=_MODEL_COMMIT, allow_patterns=filenames)
        )
        for filename in filenames:
            (directory / filename).stat()
    except (OSError, ValueError) as error:
        raise DeepEncoderError(
            f"cannot load the model {local_directory or MODEL_NAME}; set {_DIRECTORY_VARIABLE} to a directory with "
            f"the files {' and '.join(filenames)} of {MODEL_NAME}"
        ) from error
    return directory


@cache
def compute_deep_revision(model_directory: Path, projection_path: Path) -> str:
    """Return a digest of the projection and the network, which is equal for a download and a local copy."""
    model_path = model_directory / MODEL_FILENAME
    with model_path.open("rb") as file:
        file.seek(max(model_path.stat().st_size - _DIGESTED_BYTES, 0))
        return f"siglip2-{sha256(projection_path.read_bytes() + file.read()).hexdigest()[:12]}"
