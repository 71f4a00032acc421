"""Prometheus metrics. `/metrics` needs no authentication, so no metric or label may describe a part."""

import time

from prometheus_client import Counter, Gauge, Histogram

from partseek_core.storage.manifest import Manifest

REQUEST_COUNT = Counter("partseek_requests", "Number of requests handled.", ["route", "status"])
REQUEST_SECONDS = Histogram("partseek_request_seconds", "Request duration in seconds.", ["route"])
RELOAD_FAILURE_COUNT = Counter("partseek_reload_failures", "Number of failed attempts to load a snapshot.")
_SNAPSHOT_NUMBER = Gauge("partseek_snapshot", "Number of the snapshot being served.")
_SNAPSHOT_AGE = Gauge("partseek_snapshot_age_seconds", "Seconds since the snapshot being served was published.")


def record_served_snapshot(manifest: Manifest) -> None:
    """Make the snapshot gauges report `manifest`."""
    publication_time = manifest.created.timestamp()
    _SNAPSHOT_NUMBER.set(manifest.number)
    _SNAPSHOT_AGE.set_function(lambda: time.time() - publication_time)
