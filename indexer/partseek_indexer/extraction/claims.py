"""Deduplication between workers, so that each new part is extracted once."""

from collections.abc import Sequence
from itertools import compress

import pyarrow as pa

from partseek_indexer.catalogue.keys import KeySet, compute_keys


class ClaimRegistry:
    """Assigns each part to the first batch that asks for it. Repeating a call gives the same result."""

    def __init__(self, stored_parts: KeySet, salt: str) -> None:
        """No batch is assigned one of `stored_parts`, whose keys were computed with `salt`."""
        self._stored_parts = stored_parts
        self._salt = salt
        self._batch_by_part: dict[str, int] = {}

    def claim_parts(self, batch_id: int, parts: Sequence[str]) -> set[str]:
        """Return those of `parts` that the batch must extract."""
        is_new = ~self._stored_parts.match_keys(compute_keys(pa.chunked_array([parts], pa.string()), self._salt))
        return {part for part in compress(parts, is_new) if self._batch_by_part.setdefault(part, batch_id) == batch_id}

    def release_parts(self, batch_id: int) -> None:
        """Let other batches claim the parts of an abandoned batch."""
        self._batch_by_part = {part: owner for part, owner in self._batch_by_part.items() if owner != batch_id}
