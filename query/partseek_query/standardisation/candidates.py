"""The part numbers that may replace each other, in clusters of related shapes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from posixpath import dirname
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from partseek_core.identity import ReleaseState
from partseek_core.storage.shape_relations import ShapeRelations
from partseek_query.schemas import Part
from partseek_query.standardisation.model_files import ModelFiles
from partseek_query.standardisation.pricing import Price, Pricing


class Candidate(NamedTuple):
    """One part number, represented by the best file of its current revision."""

    part: Part
    other_files: list[str]
    shape: int  # an index into `ShapeRelations.shapes`
    number: str
    is_number_derived: bool
    revision: str | None
    state: ReleaseState
    material: int  # as in `Identities.materials`
    price: Price


def list_clusters(files: ModelFiles, relations: ShapeRelations, pricing: Pricing) -> list[list[Candidate]]:
    """Return the candidates of each connected set of shapes that has several part numbers among `files`."""
    shape_by_key = {key: shape for shape, keys in enumerate(relations.shapes) for key in keys}
    keys = zip(files.table["part"].to_pylist(), files.table["unit"].to_pylist(), strict=True)
    shape_by_file = {file: shape_by_key[key] for file, key in enumerate(keys) if key in shape_by_key}
    connected_shapes = DisjointSet(shape_by_file.values())
    for pair in relations.near_pairs:
        if pair.first in connected_shapes and pair.second in connected_shapes:
            connected_shapes.merge(pair.first, pair.second)
    files_by_cluster = defaultdict(list)
    for file, shape in shape_by_file.items():
        files_by_cluster[connected_shapes[shape]].append(file)

    selector = _FileSelector(files)
    clusters = [list(selector.iter_number_files(cluster)) for cluster in files_by_cluster.values()]
    clusters = [cluster for cluster in clusters if len(cluster) > 1]
    parts = iter(files.describe_parts([group for cluster in clusters for group in cluster]))

    def create_candidate(group: list[int], part: Part) -> Candidate:
        file = group[0]
        return Candidate(
            part=part,
            other_files=[files.paths[other] for other in group[1:]],
            shape=shape_by_file[file],
            number=files.get_number(file),
            is_number_derived=not files.has_number[file],
            revision=files.get_revision(file),
            state=ReleaseState(files.identities.states[file]),
            material=int(files.identities.materials[file]),
            price=pricing.read_price(part.metadata),
        )

    return [
        _drop_assemblies(list(map(create_candidate, cluster, islice(parts, len(cluster)), strict=True)))
        for cluster in clusters
    ]


def _drop_assemblies(candidates: list[Candidate]) -> list[Candidate]:
    """Leave out each assembly that matches a part because it contains that part."""
    assembly_paths = {
        use.path
        for candidate in candidates
        for use in candidate.part.used_in
        if use.path not in (candidate.part.path, *candidate.other_files)
    }
    return [
        candidate
        for candidate in candidates
        if assembly_paths.isdisjoint([candidate.part.path, *candidate.other_files])
    ]


class _FileSelector:
    """Finds the files of each part number in a cluster.

    A number from a file name, such as "bracket", may denote other parts in other directories, so it covers only the
    cluster and the directory of its best file.
    """

    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._scopes_by_label: dict[int, dict[str, list[int]]] = {}
        self._best_files: set[int] = set()  # the best file of each scope that has the current revision

    def iter_number_files(self, cluster: list[int]) -> Iterator[list[int]]:
        """Yield the files of each number whose best file is among `cluster`, starting with that file."""
        for label, members in self._group_by_number(cluster).items():
            scopes = self._get_scopes(label)
            own_files = (file for file in members if self._files.number_labels[file] == label)
            best = next((file for file in own_files if file in self._best_files), None)
            if best is not None:
                yield list(dict.fromkeys([best, *scopes[self._get_scope_name(best)], *members]))

    def _group_by_number(self, cluster: list[int]) -> dict[int, list[int]]:
        """A file without a number takes that which its name spells, or that of a namesake in `cluster`."""
        files = self._files
        is_numbered = files.has_number[cluster]
        namesakes = [] if is_numbered.all() else np.array(cluster)[is_numbered].tolist()
        labels_by_name = {files.get_name_key(file): int(files.number_labels[file]) for file in reversed(namesakes)}
        files_by_label = defaultdict(list)
        for file in cluster:
            label = int(files.number_labels[file])
            if not files.has_number[file]:
                name = files.get_name_key(file)
                label = files.labels_by_number_key.get(name, labels_by_name.get(name, label))
            files_by_label[label].append(file)
        return files_by_label

    def _get_scopes(self, label: int) -> dict[str, list[int]]:
        if label not in self._scopes_by_label:
            label_files = self._files.list_label_files(label)
            scopes = self._scopes_by_label[label] = defaultdict(list)
            for file in label_files:
                scopes[self._get_scope_name(file)].append(file)
            current_files = self._files.select_current(label_files)
            self._best_files.update({self._get_scope_name(file): file for file in reversed(current_files)}.values())
        return self._scopes_by_label[label]

    def _get_scope_name(self, file: int) -> str:
        return "" if self._files.has_number[file] else dirname(self._files.paths[file])
