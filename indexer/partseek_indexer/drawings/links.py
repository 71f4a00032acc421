"""Linking each drawing to the models that it may show: by name, by part number, and by geometry."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.drawings.indexed_matching import compute_length_evidence
from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.storage.column_files import read_rows
from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.storage.manifest import FeatureConfig, Manifest, Shard
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.table_files import get_column
from partseek_indexer.catalogue.draft import CatalogueDraft
from partseek_indexer.context import RunContext
from partseek_indexer.drawings.lengths import SizeIndex
from partseek_indexer.drawings.names import FileName, NameIndex, NameMatch, compare_names, parse_file_name, rank_link
from partseek_indexer.drawings.view_scores import STAGE_NAME, compute_view_scores
from partseek_indexer.duplicates.access_partitions import AccessLabels
from partseek_indexer.duplicates.links import LinkUpdate
from partseek_indexer.lifecycle.leases import Lease

VIEW_SCORES_ARTEFACT = "view_scores"  # the key in `Manifest.artefacts`
_MIN_SIMILAR_NAME_SCORE = 0.35  # views and lengths together; 1 to 2% of unrelated pairs reach it
_LENGTH_EVIDENCE_WEIGHT = 0.06
# Without any evidence from names, the views and the lengths must each match closely.
_MIN_VIEW_SCORE = 0.8
_MIN_LENGTH_EVIDENCE = 5.0
_INPUT_COLUMNS = [
    *("path", "part", "body", "shard", "row", "unit", "page_count", "groups"),
    *(FIELD_PREFIX + name for name in (PART_NUMBER, "drawing_number", REVISION)),
]
_CANDIDATE_SCHEMA = pa.schema(
    [("drawing", pa.int64()), ("rank", pa.int16()), ("model", pa.int64()), ("min_view_score", pa.float64())]
)


class _Candidate(NamedTuple):
    drawing: int  # an index into the drawings
    rank: int
    model: int  # an index into the models
    min_view_score: float | None  # None if the names suffice


def link_drawings(
    context: RunContext,
    catalogue: CatalogueDraft,
    shards: list[Shard],
    features: FeatureConfig,
    reusable: Manifest | None,
) -> LinkUpdate:
    """Fill the column `models` of `catalogue`."""
    if not any(shard.document_type == "drawing" for shard in shards):
        return LinkUpdate(catalogue, {})
    with context.timer.measure(STAGE_NAME):
        links, drawings, models = context.run_join(catalogue.row_count, _find_links, context.store, catalogue, shards)
    artefacts = {}
    min_view_scores = links["min_view_score"].to_numpy()
    is_linked = np.isnan(min_view_scores)
    if len(drawings):
        stored = reusable.artefacts.get(VIEW_SCORES_ARTEFACT) if reusable else None
        scores, artefacts[VIEW_SCORES_ARTEFACT] = compute_view_scores(
            context, shards, features, drawings, models, stored
        )
        is_linked = is_linked.copy()
        is_linked[~is_linked] = scores >= min_view_scores[~is_linked]
    with context.timer.measure(STAGE_NAME):
        catalogue = context.run_join(
            catalogue.row_count, _write_links, context.lease, catalogue, links.filter(is_linked)
        )
    return LinkUpdate(catalogue, artefacts)


def _find_links(
    store: SnapshotRepository, draft: CatalogueDraft, shards: list[Shard]
) -> tuple[pa.Table, pa.Table, pa.Table]:
    """Return the candidates with indices of catalogue rows, and the drawing and model of each that needs a score."""
    catalogue = draft.read_rows(_INPUT_COLUMNS)
    is_file = pc.and_(catalogue["part"].is_valid(), catalogue["body"].is_null())
    drawing_indices = np.flatnonzero(pc.and_(is_file, catalogue["page_count"].is_valid()))
    model_indices = np.flatnonzero(pc.and_(is_file, catalogue["page_count"].is_null()))
    candidates = []
    if len(drawing_indices) and len(model_indices):
        candidates = [
            candidate._replace(
                drawing=drawing_indices[candidate.drawing], model=model_indices[candidate.model]
            )._asdict()
            for candidate in _iter_candidates(
                store, shards, catalogue.take(drawing_indices), catalogue.take(model_indices)
            )
        ]
    links = pa.Table.from_pylist(candidates, _CANDIDATE_SCHEMA)
    uncertain = links.filter(links["min_view_score"].is_valid())
    rows = catalogue.select(["path", "part", "shard", "row"])
    return links, rows.take(uncertain["drawing"]), rows.take(uncertain["model"])


def _write_links(lease: Lease, draft: CatalogueDraft, links: pa.Table) -> CatalogueDraft:
    paths = draft.read_rows(["path"])["path"]
    links = links.sort_by([(name, "ascending") for name in ("drawing", "rank", "model")])
    offsets = np.searchsorted(links["drawing"].to_numpy(), np.arange(len(paths) + 1))
    cells = pa.StructArray.from_arrays(
        [paths.take(links["model"]).combine_chunks(), links["rank"].combine_chunks()], ["path", "rank"]
    )
    column = pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), cells, mask=pa.array(np.diff(offsets) == 0))
    return draft.replace_columns(lease, pa.table({"models": column}))


def _iter_candidates(
    store: SnapshotRepository, shards: list[Shard], drawings: pa.Table, models: pa.Table
) -> Iterator[_Candidate]:
    """Yield the pairs that names or lengths suggest, in the order of the drawings."""
    numbers = _read_column(store, shards, drawings, "sheet_numbers")
    extents = _read_column(store, shards, models, "size") * models["unit"].to_numpy()[:, None]
    model_names, drawing_names = _parse_names(models), _parse_names(drawings)
    projects = pa.array([name.project for name in (*model_names, *drawing_names)])
    access = AccessLabels.from_rows(pa.concat_tables([models, drawings]), projects)
    model_access = access.take(np.arange(len(models)))
    name_index = NameIndex(model_names, model_access)
    size_index = SizeIndex(extents, model_access)
    for drawing, name in enumerate(drawing_names):
        labels = access.take(np.array([len(models) + drawing]))
        models_of_size = size_index.find_models(numbers[drawing], labels)
        for model in sorted(name_index.find_models(name, labels.group_sets[0]) | models_of_size):
            match = compare_names(name, model_names[model])
            min_view_score = None
            if match == NameMatch.SIMILAR_NAME or (match == NameMatch.NONE and model in models_of_size):
                (evidence,) = compute_length_evidence(numbers[drawing, None], extents[model])
                if match == NameMatch.NONE and evidence < _MIN_LENGTH_EVIDENCE:
                    continue
                min_view_score = _compute_min_view_score(match, evidence)
            elif match >= NameMatch.NONE:
                continue
            yield _Candidate(drawing, rank_link(match, name, model_names[model]), model, min_view_score)


def _compute_min_view_score(match: NameMatch, length_evidence: float) -> float:
    if match == NameMatch.NONE:
        return _MIN_VIEW_SCORE
    return _MIN_SIMILAR_NAME_SCORE - _LENGTH_EVIDENCE_WEIGHT * length_evidence


def _read_column(store: SnapshotRepository, shards: list[Shard], rows: pa.Table, name: str) -> np.ndarray:
    """Return the shard column `name` of some catalogue `rows`, which are in the catalogue's order."""
    shard_numbers, row_indices = rows["shard"].to_numpy(), rows["row"].to_numpy()
    chunks = (
        chunk[name]
        for number in np.unique(shard_numbers)
        for chunk in read_rows(store, shards[number].column_bundles, row_indices[shard_numbers == number], [name])
    )
    return np.concatenate(list(chunks))


def _parse_names(files: pa.Table) -> list[FileName]:
    columns = (
        get_column(files, [FIELD_PREFIX + name]).to_pylist() for name in (PART_NUMBER, "drawing_number", REVISION)
    )
    return [
        parse_file_name(path, numbers, revision)
        for path, *numbers, revision in zip(files["path"].to_pylist(), *columns, strict=True)
    ]
