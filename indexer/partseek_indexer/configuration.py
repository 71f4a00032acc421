"""The configuration of a run: the settings stored in the live snapshot, overridden by those that were given."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from partseek_core.features.encoders import use_packaged_weights
from partseek_core.formats.converter import create_converter_readers
from partseek_core.formats.reader import Reader
from partseek_core.formats.registry import READERS
from partseek_core.storage.manifest import FeatureConfig, Manifest, ModelConfig, Record, SourceConfig
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Location
from partseek_core.utils.path_patterns import normalise_pattern
from partseek_indexer.settings import IndexSettings
from partseek_indexer.sources.source_rules import resolve_roots

ALL_EXCLUSIONS = "*"  # as the value of --remove-exclude

# Of the image formats, only TIFF is read. Scanners write it, and the others would cost a run of OCR for every photo.
_SCAN_READER = replace(
    READERS["image"], name="tiff", suffixes=(".tif", ".tiff"), parser="raster_image:read_scan_page", is_sandboxed=True
)
_DRAWING_SECONDS = {"pdf": 0.15, "dxf": 0.3, "dwg": 0.3, "svg": 0.15, "tiff": 2.0}  # to index a file on one core


@dataclass(frozen=True)
class RunConfig:
    """What a run indexes and how. Except for `readers`, it is recorded in the manifest."""

    vaults: dict[str, Location]  # by the prefix of their paths
    roots: dict[str, str]  # the `--map-root` of each vault, by the same prefix
    readers: dict[str, Reader]  # by format name
    sources: SourceConfig
    features: FeatureConfig
    hyperparameters: ModelConfig

    @property
    def vault_urls(self) -> dict[str, str]:
        return _get_urls(self.vaults)

    @property
    def uses_gpu(self) -> bool:
        return self.features.encoder == "deep" or self.features.renderer == "gl"


def list_vault_readers() -> dict[str, Reader]:
    """Return the readers of all formats that a store can include, by name."""
    return {
        reader.name: replace(reader, seconds_per_file=_DRAWING_SECONDS.get(reader.name, reader.seconds_per_file))
        for reader in (*READERS.values(), _SCAN_READER)
        if reader.kind == "model" or reader.name in _DRAWING_SECONDS
    }


def resolve_config(vaults: dict[str, Location], settings: IndexSettings, parent: Manifest | None) -> RunConfig:
    """Combine `settings` with those stored in `parent`. Raise `InputError` if a required setting is missing."""
    stored = parent.sources if parent else SourceConfig()
    if stored.requires_converter and settings.converter is None:
        raise InputError(
            "this store has native CAD files that were read with --converter, and the command is not stored for "
            "security reasons; give --converter again, or remove those files with --converter ''"
        )
    formats = stored.formats
    if parent is None or settings.add_formats:
        formats = list(list_vault_readers())
    readers = {name: reader for name, reader in list_vault_readers().items() if name in formats}
    if settings.converter:
        readers |= create_converter_readers(settings.converter, readers)

    if parent and stored.exclude and ALL_EXCLUSIONS not in (settings.remove_exclude or ()):
        _check_roots_unchanged(parent.vaults.values(), vaults.values())
    map_root = _override_list(stored.map_root, settings.map_root)
    roots = resolve_roots(vaults, map_root)

    def normalise_patterns(patterns: Iterable[str] | None) -> list[str]:
        return [normalise_pattern(pattern, _get_urls(vaults), roots) for pattern in patterns or () if pattern]

    files_from = stored.files_from
    files_from_encoding = stored.files_from_encoding
    if settings.files_from is not None:
        files_from = Location(settings.files_from).url if settings.files_from else None
        files_from_encoding = settings.encoding
    sources = SourceConfig(
        include=stored.include if settings.include is None else normalise_patterns(settings.include),
        exclude=_update_exclusions(
            stored, added=normalise_patterns(settings.exclude), removed=normalise_patterns(settings.remove_exclude)
        ),
        files_from=files_from,
        files_from_encoding=files_from_encoding,
        requires_converter=bool(settings.converter),
        formats=formats,
        unit=_override_list(stored.unit, settings.unit),
        map_root=map_root,
    )
    features = _override_fields(parent.features if parent else FeatureConfig(), settings)
    if settings.rebuild:  # otherwise a store keeps its line encoder, because another one has to read every file
        features = features.model_copy(update={"line_revision": ""})
    features = use_packaged_weights(features)
    hyperparameters = _override_fields(parent.hyperparameters if parent else ModelConfig(), settings)
    return RunConfig(vaults, roots, readers, sources, features, hyperparameters)


def _check_roots_unchanged(stored_urls: Iterable[str], vaults: Iterable[Location]) -> None:
    """Raise `InputError` if a vault has been replaced by its parent or its subdirectory, which shifts every path."""
    given_roots = [PurePosixPath(url) for vault in vaults for url in (vault.url, *getattr(vault, "nested_urls", ()))]
    for stored_root in {PurePosixPath(url) for url in stored_urls}.difference(given_roots):
        for root in given_roots:
            if root in stored_root.parents or stored_root in root.parents:
                raise InputError(
                    f"the stored exclusions are relative to the vault {stored_root}, and {root} has replaced it; "
                    "give --remove-exclude '*' and a new --exclude for each of them"
                )


def _update_exclusions(stored: SourceConfig, added: list[str], removed: list[str]) -> list[str]:
    """The last matching pattern decides, so an added pattern moves to the end even if it is already stored."""
    if conflicts := set(added) & set(removed):
        raise InputError(
            f"{min(conflicts)!r} is given both to --remove-exclude and as an exclusion; "
            "check partseek.toml and PARTSEEK_EXCLUDE"
        )
    kept = [] if ALL_EXCLUSIONS in removed else [pattern for pattern in stored.exclude if pattern not in removed]
    return [*(pattern for pattern in kept if pattern not in added), *dict.fromkeys(added)]


def _override_list(stored: list[str], given: list[str] | None) -> list[str]:
    return stored if given is None else [item for item in given if item]


def _override_fields[Config: Record](stored: Config, settings: IndexSettings) -> Config:
    return stored.model_copy(update=settings.model_dump(include=set(type(stored).model_fields), exclude_none=True))


def _get_urls(vaults: Mapping[str, Location]) -> dict[str, str]:
    return {prefix: vault.url for prefix, vault in vaults.items()}
