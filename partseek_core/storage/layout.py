"""The names of the files in a store. Garbage collection deletes only names that match these patterns."""

from datetime import UTC, datetime
from enum import StrEnum
from uuid import uuid4

MANIFEST_DIRECTORY = "snapshots"
CHECKPOINT_DIRECTORY = "batches"
LEASE_DIRECTORY = "runs"

RUN_ID_PATTERN = r"\d{8}T\d{6}-[0-9a-f]{8}"
BUNDLE_FILENAME_PATTERN = r"[a-z0-9_.-]+\.(npy|npz|annoy|parquet|onnx|bin)"


class BundleKind(StrEnum):
    """The top-level directories that contain bundles."""

    CATALOGUE = "catalogues"
    COLUMNS = "shards"
    ASSETS = "pictures"
    CANDIDATE_INDEX = "shortcuts"
    MODEL = "models"
    MODEL_OUTPUTS = "sides"
    ARTEFACT = "artefacts"
    TEMPORARY = "temporary"  # passed between the tasks of one run, and deleted at its end


def get_manifest_name(number: int) -> str:
    """Return the file name of the manifest of snapshot `number`."""
    return f"{MANIFEST_DIRECTORY}/{number:08}.json"


def create_run_id() -> str:
    """Return a unique name that starts with the current UTC time."""
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid4().hex[:8]}"


def parse_start_time(name: str) -> datetime:
    """Return the start time of a run, from its ID or from the name of a directory that it wrote."""
    timestamp = name.rpartition("/")[2].partition("-")[0]
    return datetime.fromisoformat(timestamp + "Z")
