"""Publishes snapshots without running the indexer."""

from datetime import UTC, datetime


def republish_snapshot(repository, **changes):
    """Publish the newest manifest again with `changes` to its fields, and return the new snapshot's number."""
    manifest = repository.load_manifest()
    number = manifest.number + 1
    assert repository.publish_manifest(
        manifest.model_copy(update={"number": number, "created": datetime.now(UTC), **changes})
    )
    return number
