"""Simulating three-view sketches of indexed parts from their files in the vault."""

from collections.abc import Mapping, Sequence

import numpy as np

from partseek.datasets.sketches import simulate_three_view_sketches
from partseek.evaluation.classification import SketchSet
from partseek_core.geometry.mesh import Mesh
from partseek_core.imaging.sketches import extract_single_sketch
from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Location, wrap_io_errors
from partseek_indexer.progress import Progress
from partseek_query.inputs.decoding import read_posed_mesh
from partseek_query.inputs.queries import SketchQuery
from partseek_query.options import QueryFile
from partseek_query.snapshot import Snapshot

_MAX_SKETCHED_PARTS = 1000


def simulate_sketch_sets(
    snapshot: Snapshot, paths: Sequence[str], set_count: int, progress: Progress
) -> tuple[dict[int, list[SketchSet]], list[str]]:
    """Simulate `set_count` sketch sets for each file in `paths`, or for a seeded sample of 1,000 of them.

    Return the sets by index into `paths`, and a note if some files could not be read.
    """
    if set_count == 0:
        return {}, []
    sampled_indices = np.random.default_rng(0).permutation(len(paths))[:_MAX_SKETCHED_PARTS].tolist()
    sketch_sets = {}
    errors = []
    for completed_count, index in enumerate(sampled_indices):
        progress("simulate sketches", completed_count, len(sampled_indices))
        rng = np.random.default_rng(index)
        try:
            mesh = _read_vault_mesh(snapshot.manifest.vaults, paths[index])
            sketch_sets[index] = [_simulate_sketch_set(snapshot, mesh, rng) for _ in range(set_count)]
        except InputError as error:
            errors.append(str(error))
    notes = [f"No sketches were simulated for {len(errors):,} parts: {errors[-1]}."] if errors else []
    return sketch_sets, notes


def _read_vault_mesh(vault_urls: Mapping[str, str], path: str) -> Mesh:
    """Return the file at `path` in its canonical pose. `vault_urls` is keyed by path prefix."""
    prefix = next(prefix for prefix in vault_urls if path.startswith(prefix))
    with wrap_io_errors(f"cannot read {path} from {vault_urls[prefix]}", InputError):
        vault = Location(vault_urls[prefix])
        content = vault.fs.cat_file(vault.path(path.removeprefix(prefix)))
        return read_posed_mesh(QueryFile(path, content)).mesh


def _simulate_sketch_set(snapshot: Snapshot, mesh: Mesh, rng: np.random.Generator) -> SketchSet:
    sketches = [extract_single_sketch(image) for image in simulate_three_view_sketches(mesh, rng)]
    query = SketchQuery(sketches, snapshot.encoders)
    return SketchSet(query.embeddings, query.shape_descriptors)
