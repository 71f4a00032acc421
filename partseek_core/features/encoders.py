"""The encoders of a feature configuration, and their weights."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from partseek_core.features.appearance.encoder import PROJECTION_FILENAME, AppearanceEncoder
from partseek_core.features.appearance.model_files import compute_deep_revision, get_model_directory
from partseek_core.features.line_encoder import (
    LINE_WEIGHTS_FILENAME,
    WEIGHTS_DIRECTORY,
    LineEncoder,
    compute_line_revision,
    find_line_weights,
)
from partseek_core.storage.manifest import FeatureConfig
from partseek_core.utils.errors import StoreError

WEIGHTS_ARTEFACT = "weights"  # the key in `Manifest.artefacts`


def list_packaged_weights(config: FeatureConfig) -> dict[str, Path]:
    """Return the weight files in this package that `config` uses, by file name."""
    paths = [find_line_weights(config.line_revision)]
    if config.encoder == "deep":
        paths.append(WEIGHTS_DIRECTORY / PROJECTION_FILENAME)
    return {path.name: path for path in paths}


def use_packaged_weights(config: FeatureConfig) -> FeatureConfig:
    """Return `config` with the revisions of the weights in this package. It keeps a packaged `line_revision`."""
    deep_revision = ""
    if config.encoder == "deep":
        deep_revision = compute_deep_revision(get_model_directory(), WEIGHTS_DIRECTORY / PROJECTION_FILENAME)
    line_revision = compute_line_revision(find_line_weights(config.line_revision))
    return config.model_copy(update={"line_revision": line_revision, "deep_revision": deep_revision})


class Encoders:
    """Loads each encoder on first use, after checking its weights against the revision in the configuration."""

    def __init__(self, config: FeatureConfig, weights: Mapping[str, Path]) -> None:
        self._config = config
        self._weights = weights

    @cached_property
    def line(self) -> LineEncoder:
        weights_path = self._weights[LINE_WEIGHTS_FILENAME]
        _check_revision(self._config.line_revision, compute_line_revision(weights_path))
        return LineEncoder(weights_path)

    @cached_property
    def appearance(self) -> AppearanceEncoder:
        """The deep encoder, which the configuration must select."""
        projection_path = self._weights[PROJECTION_FILENAME]
        _check_revision(self._config.deep_revision, compute_deep_revision(get_model_directory(), projection_path))
        return AppearanceEncoder(get_model_directory(), projection_path)


@cache
def get_packaged_encoders(config: FeatureConfig) -> Encoders:
    """Return this process's encoders for `config`, with the weights in this package."""
    return Encoders(config, list_packaged_weights(config))


def _check_revision(expected: str, installed: str) -> None:
    if installed != expected:
        raise StoreError(
            f"the snapshot needs encoder revision {expected}, and this installation has {installed}; "
            "install the same partseek release on every machine, or run `partseek index` again"
        )
