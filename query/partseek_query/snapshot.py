"""A snapshot that is open for searching. Each of its files is fetched and mapped on first use."""

from collections.abc import Collection, Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from mmap import PAGESIZE
from typing import NamedTuple

from partseek_core.features.encoders import WEIGHTS_ARTEFACT, Encoders, get_packaged_encoders
from partseek_core.features.registry import EXTRACTORS
from partseek_core.learning.annoy_index import ANNOY_FILENAME, NeighbourIndex
from partseek_core.learning.ensemble import Ensemble
from partseek_core.matching.hole_patterns import HoleIndex
from partseek_core.storage.cache import fetch_file
from partseek_core.storage.catalogue import read_table
from partseek_core.storage.columns import OFFSETS_SUFFIX, Row
from partseek_core.storage.manifest import Bundle, Manifest, Shard
from partseek_core.storage.mapped_columns import MappedColumns
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.text.synonyms import (
    SYNONYMS_ARTEFACT,
    Synonyms,
    parse_synonym_rules,
    read_packaged_rules,
    read_packaged_synonyms,
)
from partseek_core.utils.errors import InputError

_ASSET_COLUMNS = {column for extractor in EXTRACTORS.values() if extractor.is_asset for column in extractor.columns}
_FETCH_THREAD_COUNT = 4


class RowAddress(NamedTuple):
    """The location of a part: an index into `Snapshot.shards`, and a row of that shard."""

    shard: int
    row: int


class ShardReader:
    """The columns, candidate index and model outputs of one shard."""

    def __init__(self, store: SnapshotRepository, shard: Shard) -> None:
        self.row_count = shard.row_count
        self.columns = MappedColumns(store, *shard.column_bundles)
        self.candidate_index = MappedColumns(store, shard.candidate_index)
        self.model_outputs = {name: MappedColumns(store, bundle) for name, bundle in shard.model_outputs.items()}
        self._store = store
        self._shard = shard

    @cached_property
    def neighbours(self) -> NeighbourIndex:
        """The approximate nearest-neighbour index of the shard's parts."""
        return NeighbourIndex(fetch_file(self._store, self._shard.candidate_index, ANNOY_FILENAME))

    @cached_property
    def hole_index(self) -> HoleIndex:
        """The index of the hole patterns of the shard's parts, which is built on first use."""
        return HoleIndex(self.columns["holes"], self.columns["holes" + OFFSETS_SUFFIX])

    def read_features(self, row: int) -> Row:
        """Return every column of one part except its assets."""
        return {name: self.columns.get_value(name, row) for name in self.columns.names if name not in _ASSET_COLUMNS}


class Snapshot:
    """The shards, models and encoders that `manifest` names. Its files are listed only through a `Catalogue`."""

    def __init__(self, store: SnapshotRepository, manifest: Manifest) -> None:
        self.store = store
        self.manifest = manifest
        self.shards = [ShardReader(store, shard) for shard in manifest.shards]
        self.models = {name: MappedColumns(store, model.bundle) for name, model in manifest.models.items()}
        self.verified_names: set[str] = set()

    @cached_property
    def encoders(self) -> Encoders:
        """The encoders with the weights that the snapshot was indexed with. Format 1 uses the packaged weights."""
        bundle = self.manifest.artefacts.get(WEIGHTS_ARTEFACT)
        if bundle is None:
            return get_packaged_encoders(self.manifest.features)
        weights = {filename: fetch_file(self.store, bundle, filename) for filename in bundle.files}
        return Encoders(self.manifest.features, weights)

    @cached_property
    def ensemble(self) -> Ensemble:
        """The classifier. Every snapshot that has parts has one."""
        return Ensemble(self.models["classes"].get_arrays())

    @cached_property
    def synonyms(self) -> Synonyms:
        """The packaged synonyms, and those of `--synonyms`."""
        bundle = self.manifest.artefacts.get(SYNONYMS_ARTEFACT)
        if bundle is None:
            return read_packaged_synonyms()
        own_rules = parse_synonym_rules(read_table(self.store, bundle)["line"].to_pylist(), self.store.url)
        return Synonyms([*read_packaged_rules(), *own_rules])

    @cached_property
    def has_appearance(self) -> bool:
        """Whether the parts have appearance vectors. A format 1 snapshot has none, even with the deep encoder."""
        is_deep = self.manifest.features.encoder == "deep"
        return is_deep and all("appearance" in shard.columns for shard in self.shards)

    def require_column(self, name: str, purpose: str) -> None:
        """Raise an `InputError` that names `purpose`, unless every shard has the column `name`."""
        if not all(name in shard.columns for shard in self.shards):
            raise InputError(
                f"{purpose} needs the {name} of each part, which this snapshot lacks; run `partseek index`"
            )

    def preload(self, shard_numbers: Collection[int], *, is_frontend: bool, verified_names: Container[str]) -> None:
        """Fetch, verify and map the given shards, so that they outlast an outage of the store.

        With `is_frontend`, also load what it takes to encode queries. The checksums of the files in `verified_names`
        are not checked again.
        """
        bundles = list(self._iter_required_bundles(shard_numbers, is_frontend=is_frontend))

        def fetch_and_verify(bundle: Bundle, filename: str) -> None:
            fetch_file(self.store, bundle, filename, verify=f"{bundle.directory}/{filename}" not in verified_names)

        files = {f"{bundle.directory}/{name}": (bundle, name) for bundle in bundles for name in bundle.files}
        with ThreadPoolExecutor(_FETCH_THREAD_COUNT) as pool:
            futures = [pool.submit(fetch_and_verify, *file) for file in files.values()]
        for future in futures:
            future.result()
        self.verified_names.update(files)

        for columns in self._iter_mapped_columns():
            columns.map_files(self.verified_names)
        for number, shard in enumerate(self.shards):
            if number in shard_numbers:
                shard.columns["codes"].reshape(-1)[::PAGESIZE].sum()  # spares the first searches the page faults

    def _iter_required_bundles(self, shard_numbers: Collection[int], *, is_frontend: bool) -> Iterator[Bundle]:
        manifest = self.manifest
        if is_frontend:
            yield from (bundle for name, bundle in manifest.artefacts.items() if name == WEIGHTS_ARTEFACT)
        yield from (model.bundle for name, model in manifest.models.items() if is_frontend or name == "classes")
        if shard_numbers:  # any catalogue file may have rows that are related to these shards
            yield from manifest.catalogue_bundles
        for shard in map(manifest.shards.__getitem__, shard_numbers):
            yield from (*shard.column_bundles, shard.candidate_index, *shard.model_outputs.values())

    def _iter_mapped_columns(self) -> Iterator[MappedColumns]:
        yield from self.models.values()
        for shard in self.shards:
            yield from (shard.columns, shard.candidate_index, *shard.model_outputs.values())
