"""The summary of a run."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.formats.registry import NATIVE_SUFFIXES
from partseek_core.storage.catalogue import omit_skipped
from partseek_core.storage.manifest import RunSummary
from partseek_core.utils.tables import concatenate_arrays, count_true, is_in
from partseek_indexer.catalogue.working_set import RetainedCounts
from partseek_indexer.configuration import list_vault_readers

MAX_UNMATCHED_PATHS = 10_000
_MAX_SKIPPED_TYPES = 200


class FileCounts(NamedTuple):
    """The counts of `RunSummary` that describe CAD files."""

    files: int
    processed: int
    unchanged: int
    resumed: int
    removed: int
    failed: int
    other_documents: int  # files that were read and are not drawings; `RunSummary` counts them as skipped


def count_files(
    outcomes: pa.Table,
    previous: pa.Table,
    related: pa.Table,
    retained: RetainedCounts,
    processed_parts: pa.ChunkedArray,
) -> FileCounts:
    """Count the `outcomes` of the working set against its `previous` rows, and add the `retained` files.

    `related` has the retained rows with the parts of `outcomes`. This run extracted `processed_parts`.
    """
    listed_count = len(outcomes)
    outcomes, previous = omit_skipped(outcomes), omit_skipped(previous)
    parts = outcomes["part"].filter(outcomes["problem"].is_null())
    unchanged_parts = parts.filter(pc.invert(is_in(parts, processed_parts)))
    previous_paths = previous["path"].filter(previous["body"].is_null())
    return FileCounts(
        files=len(outcomes) + retained.succeeded + retained.failed,
        processed=len(parts) - len(unchanged_parts),
        unchanged=len(unchanged_parts) + retained.succeeded,
        resumed=len(unchanged_parts)
        - count_true(is_in(unchanged_parts, concatenate_arrays(previous["part"], related["part"]))),
        removed=len(previous_paths) - count_true(is_in(previous_paths, outcomes["path"])),
        failed=len(outcomes) - len(parts) + retained.failed,
        other_documents=listed_count - len(outcomes) + retained.skipped,
    )


def create_summary(
    counts: FileCounts,
    *,
    skipped_types: Counter[str],
    seconds: Mapping[str, float],
    worker_seconds: Mapping[str, float],
    anchor_node_count: int,
    notes: list[str],
    unmatched: list[str],
) -> RunSummary:
    """Return the summary, with a note if no file was indexed or if native files were skipped."""
    notes = list(notes)
    if counts.files == counts.failed:
        notes.append("The vault contains no readable CAD file, so searches will find nothing.")
    readable_suffixes = [suffix for reader in list_vault_readers().values() for suffix in reader.suffixes]
    if readable_count := sum(skipped_types[suffix] for suffix in readable_suffixes):
        notes.append(
            f"Files in formats that this store does not include were skipped: {readable_count:,}. Check that your "
            "exclusions and access rules cover them, and add them with --add-formats."
        )
    if native_count := sum(skipped_types[suffix] for suffix in NATIVE_SUFFIXES.difference(readable_suffixes)):
        notes.append(f"Native CAD files were skipped: {native_count:,}. Export them as STEP, or give --converter.")
    fields = counts._asdict()
    skipped_types = skipped_types + Counter({"(not a drawing)": fields.pop("other_documents")})
    return RunSummary(
        **fields,
        skipped=skipped_types.total(),
        skipped_types=dict(skipped_types.most_common(_MAX_SKIPPED_TYPES)),
        seconds={stage: round(duration, 2) for stage, duration in seconds.items()},
        worker_seconds={stage: round(duration, 2) for stage, duration in worker_seconds.items()},
        anchor_nodes=anchor_node_count,
        notes=notes,
        unmatched=unmatched,
    )
