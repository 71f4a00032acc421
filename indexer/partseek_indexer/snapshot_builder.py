"""The stages between the listing of the vaults and the publication of a snapshot."""

from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import version
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.features.registry import EXTRACTORS, get_extractor_versions
from partseek_core.storage.catalogue import ANNOTATIONS_ARTEFACT, read_field_names, select_files
from partseek_core.storage.manifest import Bundle, FittedModel, Manifest, PartitionedCatalogue, RunInputs, Shard
from partseek_core.text.synonyms import SYNONYMS_ARTEFACT
from partseek_core.utils.tables import concatenate_arrays, count_true, is_in
from partseek_core.utils.timing import StageTimer
from partseek_indexer.annotation_update import FileVersions, StoredAnnotations, annotate_catalogue, compute_annotations
from partseek_indexer.catalogue.builder import add_body_rows, are_rows_equal, build_file_rows
from partseek_indexer.catalogue.export_files import ExportFiles
from partseek_indexer.catalogue.format1_checks import check_omitted_files, check_repeated_settings
from partseek_indexer.catalogue.publish_checks import check_failures, check_removals
from partseek_indexer.catalogue.stored_listing import StoredListing
from partseek_indexer.catalogue.synonyms import write_synonyms
from partseek_indexer.catalogue.working_set import RetainedCounts, WorkingSet, find_working_set
from partseek_indexer.configuration import RunConfig
from partseek_indexer.context import RunContext
from partseek_indexer.drawings.links import link_drawings
from partseek_indexer.duplicates.links import link_rows
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.extraction.update import Extraction, extract_changes
from partseek_indexer.models.bag_of_features import check_lle_size
from partseek_indexer.models.trainer import FitResult, read_training_set
from partseek_indexer.models.update import list_trainers, update_models
from partseek_indexer.parent import Parent, select_current_files
from partseek_indexer.publication import write_partitions, write_weights
from partseek_indexer.settings import IndexSettings
from partseek_indexer.sharding.backfill import Backfill, backfill_columns
from partseek_indexer.sharding.partition_merge import merge_rows
from partseek_indexer.sharding.planner import ADDRESS_SCHEMA, PreviousShards, ShardLayout, update_shards
from partseek_indexer.summary import count_files, create_summary


class _FileUpdate(NamedTuple):
    """The state of a run after it has read the files of its working set."""

    backfill: Backfill
    extraction: Extraction
    previous_files: pa.Table  # the parent's rows of those files, including any that cannot be reused
    known_rows: pa.Table  # the reusable rows of the working set, and the rows that are related to them
    rows: pa.Table  # the new rows of the working set
    retained_counts: RetainedCounts
    layout: ShardLayout


class _Content(NamedTuple):
    catalogue: PartitionedCatalogue | Bundle
    shards: list[Shard]
    models: dict[str, FittedModel]
    artefacts: dict[str, Bundle]  # except the synonyms
    annotations: StoredAnnotations
    fits: list[FitResult]


class SnapshotBuilder:
    """Builds the successor of `parent`. The driver holds the rows of a `WorkingSet`, and tasks read all others."""

    def __init__(
        self, context: RunContext, config: RunConfig, settings: IndexSettings, parent: Parent, listing: StoredListing
    ) -> None:
        self._context = context
        self._config = config
        self._settings = settings
        self._parent = parent
        self._listing = listing
        self._reusable = None if settings.rebuild else parent.manifest
        self._versions = get_extractor_versions(config.features)
        units = {name: reader.is_unitless for name, reader in config.readers.items()}
        self._source_digest = _compute_digest(
            config.sources, config.vault_urls, config.roots, config.features, self._versions, units
        )
        self._derivation_digest = _compute_digest(version("partseek"), config.hyperparameters)
        inputs = self._reusable.inputs if self._reusable and self._reusable.sources.is_recorded else None
        # None if the settings can affect any row, so that the working set is the whole catalogue.
        self._parent_inputs = inputs if inputs and inputs.sources == self._source_digest else None

    def build_manifest(self, exports: ExportFiles, synonym_lines: list[str] | None) -> Manifest:
        """Run all stages, and return the manifest to publish."""
        context, config, parent, listing = self._context, self._config, self._parent, self._listing
        if config.hyperparameters.lle and config.features.bof:
            check_lle_size(listing.file_count)
        with context.timer.measure("compare"):
            working_set, parent_rows = self._find_working_set()
        with context.timer.measure("metadata"):
            annotations = compute_annotations(
                context, config, self._settings, parent, listing.chunks, working_set, exports
            )
        update = self._update_files(working_set, annotations)
        content = self._reuse_content(update, annotations) or self._derive_content(update, annotations)
        with context.timer.measure("publish"):
            artefacts = content.artefacts | write_synonyms(context, synonym_lines, parent.manifest)

        backfill, extraction = update.backfill, update.extraction
        worker_timer = StageTimer()
        worker_timer.add_seconds(backfill.worker_seconds)
        worker_timer.add_seconds(extraction.worker_seconds)
        counts = count_files(
            extraction.outcomes,
            extraction.working_set.previous if parent_rows is None else parent_rows,
            extraction.related,
            update.retained_counts,
            concatenate_arrays(backfill.processed_parts, extraction.processed_parts),
        )
        return Manifest(
            number=parent.number + 1,
            created=datetime.now(UTC),
            vaults=config.vault_urls,
            roots=config.roots,
            sources=config.sources,
            features=config.features,
            hyperparameters=config.hyperparameters,
            has_access_groups=annotations.has_access_groups,
            catalogue=content.catalogue,
            shards=content.shards,
            models=content.models,
            artefacts=artefacts,
            inputs=RunInputs(
                sources=self._source_digest,
                derivation=self._derivation_digest,
                buffers=listing.buffer_digest,
                exports=content.annotations.digest,
                annotation_notes=annotations.notes,
                missing_since=annotations.missing_since,
            ),
            summary=create_summary(
                counts,
                skipped_types=listing.skipped,
                seconds=context.timer.seconds,
                worker_seconds=worker_timer.seconds,
                anchor_node_count=max((fit.anchor_node_count for fit in content.fits), default=0),
                notes=[*listing.notes, *annotations.notes, *(note for fit in content.fits for note in fit.notes)],
                unmatched=annotations.unmatched,
            ),
        )

    def _find_working_set(self) -> tuple[WorkingSet, pa.Table | None]:
        """Also return the parent's rows as they are stored, if the working set is the whole catalogue."""
        parent, listing, settings = self._parent, self._listing, self._settings
        if self._reusable and self._parent_inputs:
            return find_working_set(self._context, listing, self._reusable, retry_failed=settings.retry_failed), None
        files = listing.chunks.read_listing().files
        parent_rows = parent.read_rows(self._context.store)
        previous = select_current_files(parent_rows, parent, self._config)
        if parent.manifest and not parent.manifest.sources.is_recorded:
            check_repeated_settings(parent_rows, settings)
            check_omitted_files(files, previous, parent.manifest, self._config, settings)
        return WorkingSet(files, previous, [], listing.file_count), parent_rows

    def _update_files(self, working_set: WorkingSet, annotations: StoredAnnotations) -> _FileUpdate:
        """Read the changed files, apply the safety checks, and write the shards."""
        context, config, settings, listing = self._context, self._config, self._settings, self._listing
        job = ExtractionJob(
            context.store,
            config.vaults,
            config.readers,
            config.features,
            self._versions,
            settings.read_timeout,
            has_access_groups=annotations.has_access_groups,
        )
        shards = self._reusable.shards if self._reusable else []
        reusable_rows = working_set.previous if self._reusable else working_set.previous.slice(0, 0)
        backfill = backfill_columns(context, job, config, listing.chunks, shards, reusable_rows)
        extraction = extract_changes(
            context,
            job,
            config,
            listing.chunks,
            replace(working_set, previous=backfill.catalogue),
            retry_failed=settings.retry_failed,
            resolves_references=working_set.has_listing_changed
            or annotations.has_access_groups != annotations.had_access_groups
            or not (self._parent_inputs and self._parent_inputs.buffers == listing.buffer_digest),
        )
        previous_files = select_files((extraction.working_set if self._parent_inputs else working_set).previous)
        working_set, outcomes = extraction.working_set, extraction.outcomes
        with context.timer.measure("compare"):
            retained_rows, retained_counts = working_set.summarise_retained(context)
        if not settings.allow_removal:
            files = pa.concat_tables(
                table.select(["path", "part"]) for table in (outcomes, select_files(extraction.related))
            )
            check_removals(files, previous_files, retained_counts.with_part, config.vault_urls, listing)
        if not settings.allow_failures:
            check_failures(outcomes, previous_files, working_set.files)

        known_rows = pa.concat_tables([working_set.previous, extraction.related])
        rows = add_body_rows(build_file_rows(outcomes, working_set.files, config), [known_rows, extraction.results])
        previous_shards = PreviousShards(backfill.shards, retained_rows, known_rows.select(ADDRESS_SCHEMA.names))
        layout = update_shards(
            context, rows["part"], previous_shards, extraction.results, self._versions, settings.shard_parts
        )
        return _FileUpdate(backfill, extraction, previous_files, known_rows, rows, retained_counts, layout)

    def _reuse_content(self, update: _FileUpdate, annotations: StoredAnnotations) -> _Content | None:
        """Return the content of the parent, or None if any of its inputs has changed."""
        parent = self._reusable
        if not (
            parent
            and self._has_current_derivation()
            and not self._settings.refit
            and annotations.bundle == self._parent.annotations
            and update.layout.shards == parent.shards
            and are_rows_equal(update.rows, update.extraction.working_set.previous)
        ):
            return None
        self._context.progress("publish", 0, 0)
        artefacts = {name: bundle for name, bundle in parent.artefacts.items() if name != SYNONYMS_ARTEFACT}
        return _Content(parent.catalogue, parent.shards, parent.models, artefacts, annotations, [])

    def _derive_content(self, update: _FileUpdate, annotations: StoredAnnotations) -> _Content:
        """Merge the new rows into the catalogue, and update its annotations, links, models and text index."""
        context, config, reusable = self._context, self._config, self._reusable
        shards = update.layout.shards
        working_set = update.extraction.working_set
        with context.timer.measure("publish"):
            fields = read_field_names(context.store, reusable) if reusable and self._parent_inputs else []
            draft = merge_rows(context, working_set, update.rows, update.layout, fields)
        with context.timer.measure("metadata"):
            versions = self._select_file_versions(update, annotations)
            draft, annotations = context.run_join(
                draft.row_count, annotate_catalogue, context.store, context.lease, draft, annotations, versions
            )
        draft, link_artefacts = link_rows(context, draft, shards, reusable, has_links=self._has_current_derivation())
        draft, drawing_artefacts = link_drawings(context, draft, shards, config.features, reusable)

        with context.timer.measure("compare"):
            training_set = context.run_join(draft.row_count, read_training_set, draft, shards)
        parts = pc.unique(update.rows["part"].filter(update.rows["geometry_error"].is_null()).drop_null())
        extractors = update.backfill.updated_extractors
        model_update = update_models(
            context,
            list_trainers(config.features, config.hyperparameters),
            config.hyperparameters,
            training_set,
            reusable=reusable.models if reusable and not self._settings.refit else {},
            added_part_count=len(parts) - count_true(is_in(pa.chunked_array([parts]), update.known_rows["part"])),
            recomputed_columns={column for name in extractors for column in EXTRACTORS[name].columns},
        )

        context.progress("publish", 0, 0)
        with context.timer.measure("publish"):
            catalogue, segments = write_partitions(context, draft, model_update.shards, reusable)
            artefacts = (
                write_weights(context, config.features, reusable) | segments | link_artefacts | drawing_artefacts
            )
        if annotations.bundle:
            artefacts[ANNOTATIONS_ARTEFACT] = annotations.bundle
        return _Content(catalogue, model_update.shards, model_update.models, artefacts, annotations, model_update.fits)

    def _select_file_versions(self, update: _FileUpdate, annotations: StoredAnnotations) -> FileVersions | None:
        """Return None unless files keep their stored access groups, which an overwritten file must not."""
        if self._settings.metadata or not (annotations.had_access_groups and annotations.has_access_groups):
            return None
        previous = pa.concat_tables([update.previous_files, select_files(update.extraction.related)])
        return FileVersions(
            update.extraction.outcomes.select(["path", "part"]), previous.select(["path", "part", "groups"])
        )

    def _has_current_derivation(self) -> bool:
        return self._parent_inputs is not None and self._parent_inputs.derivation == self._derivation_digest


def _compute_digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:32]
