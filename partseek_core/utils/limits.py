"""The size limit of an input file."""

from partseek_core.utils.errors import TooLargeError

MAX_FILE_BYTES = 2 * 2**30

# The largest distance between two surfaces that are the same, and the range in which a caller may set it.
DEFAULT_TOLERANCE_MM = 0.02
MIN_TOLERANCE_MM = 0.001
MAX_TOLERANCE_MM = 10.0
# The limits of nearly identical parts: on their deviation, and on that over their length and the change of volume.
DEFAULT_NEAR_MM = 0.5
DEFAULT_NEAR_PERCENT = 3.0
DEFAULT_SIMILAR_PARTS = 5  # that a check lists
MAX_SIMILAR_PARTS = 20


def check_file_size(size_bytes: int, max_bytes: int = MAX_FILE_BYTES) -> None:
    """Raise `TooLargeError` if `size_bytes` exceeds `max_bytes`."""
    if size_bytes > max_bytes:
        raise TooLargeError(
            f"the file size, {size_bytes / 2**20:,.0f} MB, is over the limit of {max_bytes // 2**20:,} MB; "
            "export it with less detail"
        )
