"""The extension point for features."""

from collections.abc import Callable
from dataclasses import dataclass

from partseek_core.features.part import PartModel
from partseek_core.storage.columns import Row
from partseek_core.storage.manifest import FeatureConfig


@dataclass(frozen=True, kw_only=True)
class Extractor:
    """Computes some columns of a shard. When its full version changes, the indexer recomputes only those columns."""

    name: str
    version: int  # increment it for any change to the values of the columns
    columns: tuple[str, ...]
    extract: Callable[[PartModel], Row]
    stage: str  # the key of its time in a run's `worker_seconds`
    settings: tuple[str, ...] = ()  # the fields of `FeatureConfig` that affect the values
    variable_length_columns: tuple[str, ...] = ()  # array columns whose first dimension differs between parts
    # Assets reproduce a part's geometry. They are read for one part at a time, and purged when the part is removed.
    is_asset: bool = False
    is_enabled: Callable[[FeatureConfig], bool] = lambda _: True

    def format_version(self, config: FeatureConfig) -> str:
        """Return the full version: `version`, followed by the value of each of `settings` in `config`."""
        return "/".join(map(str, [self.version, *(getattr(config, name) for name in self.settings)]))
