"""The work on one batch of files: load them, claim the new parts, extract those, and write a checkpoint."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from partseek_core.features.encoders import get_packaged_encoders
from partseek_core.features.part import PartModel
from partseek_core.features.registry import EXTRACTORS, run_extractors
from partseek_core.formats.converter import ConverterReader
from partseek_core.formats.document import Document
from partseek_core.formats.drawing_content import read_drawing_content
from partseek_core.geometry.mesh import Mesh
from partseek_core.geometry.pose import PosedMesh, compute_canonical_pose
from partseek_core.geometry.surfaces import Brep
from partseek_core.matching.bodies import MAX_BODIES, find_distinct_bodies
from partseek_core.storage.catalogue import DRAWING_GEOMETRY_ERROR, NOT_A_DRAWING, PROPERTY_NAMES, PROPERTY_PREFIX
from partseek_core.storage.columns import Row, stack_rows
from partseek_core.utils.errors import InputError
from partseek_core.utils.timing import StageTimer
from partseek_indexer.extraction.assemblies import describe_tree, find_body_files, remove_withheld_components
from partseek_indexer.extraction.checkpoints import RESULT_SCHEMA, get_checkpoint_directory, write_checkpoint
from partseek_indexer.extraction.claims import ClaimRegistry
from partseek_indexer.extraction.drawings import create_drawing_row
from partseek_indexer.extraction.job import ExtractionJob
from partseek_indexer.extraction.loading import LoadedFile, ResultRow, load_files
from partseek_indexer.extraction.placeholders import create_preview_row
from partseek_indexer.lifecycle.leases import Lease
from partseek_indexer.sources.references import ListedFile, ResolvedFile

_MISSING_COMPONENT_MESSAGE = (
    "the component is left out: its file is missing, excluded, ambiguous, part of a cycle or without a usable mesh; "
    "add the file to the vault beside its assembly"
)


class BatchResult(NamedTuple):
    results: pa.Table
    seconds_by_stage: dict[str, float]


def extract_batch(
    job: ExtractionJob,
    claims: ClaimRegistry,
    batch_id: int,
    lease: Lease,
    listing: pa.Table,
    resolutions: Mapping[str, ResolvedFile],
) -> BatchResult:
    """Process the files in `listing`, which has the columns of `ListedFile`, and write one checkpoint.

    A file that refers to others is extracted only if its path is in `resolutions`. Otherwise its result has only the
    names of those files.
    """
    files = load_files(job, [ListedFile(**row) for row in listing.to_pylist()], resolutions)
    claimed_parts = claims.claim_parts(batch_id, [file.result["part"] for file in files if "part" in file.result])
    builder = _CheckpointBuilder(job, lease.allocate_name(get_checkpoint_directory(job.extractor_versions)))
    while files:
        file = files.pop()  # the largest comes last, when the content of the others has been released
        builder.results.append(file.result)
        if file.result.get("part") in claimed_parts:
            claimed_parts.remove(file.result["part"])
            try:
                builder.extract_file(file)
            except InputError as error:
                file.record_error(error)
    return builder.write()


class _CheckpointBuilder:
    def __init__(self, job: ExtractionJob, name: str) -> None:
        self.results: list[ResultRow] = []
        self._job = job
        self._name = name
        self._rows_by_part: dict[str, Row] = {}
        self._timer = StageTimer()

    def extract_file(self, file: LoadedFile) -> None:
        """Extract the file and each of its distinct bodies, and complete its result."""
        part_id = file.result["part"]
        if file.reader.kind == "drawing":
            self._extract_drawing(file)
            return
        with self._timer.measure("parse"):
            document = self._read_document(file)
        if document.mesh is None:
            names = tuple(self._job.extractor_versions)
            self._rows_by_part[part_id] = create_preview_row(self._job.features, names, document.preview_image)
        else:
            with self._timer.measure("pose"):
                posed = compute_canonical_pose(document.mesh)
            self._extract_part(part_id, posed, document.mesh, document.brep)
        self.results += [result | {"whole": part_id} for result in self._extract_bodies(document, file)]
        tree = describe_tree(document, file.resolved)
        is_assembly = tree is not None or isinstance(file.reader, ConverterReader)
        file.result |= {
            "batch": self._name,
            "unitless": document.is_unitless,
            "geometry_error": document.missing_geometry_reason if document.mesh is None else None,
            "tree": tree,
            "unresolved_paths": (file.resolved.list_unresolved_paths() or None) if is_assembly else None,
            "dependencies": sorted(file.resolved.dependencies) or None,
            **{PROPERTY_PREFIX + name: value for name, value in document.properties.items()},
        }

    def write(self) -> BatchResult:
        results = pa.Table.from_pylist(self.results, RESULT_SCHEMA)
        extractors = [EXTRACTORS[name] for name in self._job.extractor_versions]
        variable_length = {column for extractor in extractors for column in extractor.variable_length_columns}
        rows = [row | {"ids": np.bytes_(part_id)} for part_id, row in self._rows_by_part.items()]
        with self._timer.measure("write"):
            write_checkpoint(self._job.store, self._name, stack_rows(rows, variable_length) if rows else None, results)
        return BatchResult(results, dict(self._timer.seconds))

    def _extract_drawing(self, file: LoadedFile) -> None:
        with self._timer.measure("parse"):
            drawing = file.reader.run(read_drawing_content, file.take_source().data, self._job.get_sandbox())
        if drawing is None:
            raise InputError(NOT_A_DRAWING)
        with self._timer.measure("encode"):
            names = tuple(self._job.extractor_versions)
            self._rows_by_part[file.result["part"]] = create_drawing_row(self._job.features, names, drawing)
        file.result |= {
            "batch": self._name,
            "unitless": False,
            "geometry_error": DRAWING_GEOMETRY_ERROR,
            "page_count": len(drawing.pages),
            **{PROPERTY_PREFIX + name: drawing.properties.get(name) for name in PROPERTY_NAMES},
        }

    def _read_document(self, file: LoadedFile) -> Document:
        source = file.take_source()
        if isinstance(file.reader, ConverterReader) and file.resolved.all_withheld:
            raise InputError(
                f"its component {min(file.resolved.all_withheld)} is excluded or missing, and cannot be removed from "
                "the converter's output; add the component, or exclude the assembly too"
            )
        document = file.reader.read(source.data, self._job.get_sandbox(), source.references)
        return remove_withheld_components(document, file.resolved)

    def _extract_bodies(self, document: Document, file: LoadedFile) -> list[ResultRow]:
        """Return a result for each body. One that is not indexed has an error instead of a part."""
        with self._timer.measure("pose"):
            bodies = find_distinct_bodies(document.bodies)
        body_files = find_body_files(document, file.resolved)
        results: list[ResultRow] = []
        for body in bodies[:MAX_BODIES]:
            self._extract_part(body.part_id, body.posed, body.mesh, body.brep)
            results.append(
                {
                    "body": body.name,
                    "count": body.instance_count,
                    "part": body.part_id,
                    "source": body_files.get(body.index),
                    "batch": self._name,
                }
            )
        errors = dict.fromkeys(document.missing_references, _MISSING_COMPONENT_MESSAGE)
        if excess := bodies[MAX_BODIES:]:
            errors[f"{excess[0].name} and {len(excess) - 1:,} more"] = (
                f"over the limit of {MAX_BODIES:,} distinct bodies"
            )
        return results + [
            {"body": name, "problem": error, "reader": file.reader.version} for name, error in errors.items()
        ]

    def _extract_part(self, part_id: str, posed: PosedMesh, mesh: Mesh, brep: Brep | None) -> None:
        if part_id not in self._rows_by_part:
            config = self._job.features
            part = PartModel(posed, config, get_packaged_encoders(config), config.renderer, self._timer, mesh, brep)
            self._rows_by_part[part_id] = run_extractors(part, self._job.extractor_versions)
