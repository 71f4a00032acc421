"""What all batches of one extraction stage have in common."""

import threading
from dataclasses import dataclass

from partseek_core.formats.reader import Reader
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.locations import Location
from partseek_core.utils.sandbox import SandboxProcess

_thread_state = threading.local()


@dataclass(frozen=True)
class ExtractionJob:
    store: SnapshotRepository
    vaults: dict[str, Location]  # by prefix
    readers: dict[str, Reader]  # by format name
    features: FeatureConfig
    extractor_versions: dict[str, str]  # the extractors to run, by name
    read_timeout_seconds: float
    has_access_groups: bool = False  # if so, assemblies omit the components whose files are not listed

    def get_sandbox(self) -> SandboxProcess:
        """Return the calling thread's sandbox, with this job's timeout."""
        if not hasattr(_thread_state, "sandbox"):
            _thread_state.sandbox = SandboxProcess()
        _thread_state.sandbox.timeout_seconds = self.read_timeout_seconds
        return _thread_state.sandbox
