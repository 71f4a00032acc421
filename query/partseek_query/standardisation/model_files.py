"""The model files that a caller may see, each with its part number and revision."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.identity import NO_VALUE, read_identities, sort_by_preference
from partseek_core.storage.catalogue import FIELD_PREFIX
from partseek_core.storage.fields import PART_NUMBER, REVISION
from partseek_core.utils.revisions import compute_revision_key
from partseek_query.catalogue.catalogue import Catalogue
from partseek_query.schemas import Part
from partseek_query.standardisation.file_names import normalise_number, parse_file_name
from partseek_query.standardisation.file_rows import list_field_values, read_file_rows

_COLUMNS = ("path", "body", "part", "shard", "row", "unit", "groups")


class ModelFiles:
    """The visible files that have geometry. A *file* is an index into `table`, whose order is that of preference.

    With `part_ids`, it has only the files of those parts and of their part numbers, which is all that grouping needs.

    Attributes:
        table: The catalogue's columns `path`, `body`, `part`, `shard`, `row`, `unit` and `groups`, and the metadata.
        fields: The metadata alone, by field name.
        has_number: (files,) whether the metadata or the file's properties give a part number.
        number_labels: (files,) equal for equal part numbers, which come from the file name without `has_number`.
    """

    def __init__(self, catalogue: Catalogue, part_ids: Collection[str] | None = None) -> None:
        self._catalogue = catalogue
        self.field_names = [facet.name for facet in catalogue.count_facets()]
        columns = [*_COLUMNS, *(FIELD_PREFIX + name for name in self.field_names)]
        table = read_file_rows(catalogue.partitions, columns, part_ids)
        self.table = table.take(sort_by_preference(table, read_identities(table))).combine_chunks()
        self.fields = self.table.drop_columns(_COLUMNS).rename_columns(self.field_names)
        self.identities = read_identities(self.table)
        self.paths: list[str] = self.table["path"].to_pylist()

        self.has_number = self.identities.part_numbers != NO_VALUE
        self.number_labels = self.identities.part_numbers.astype(np.int64)
        name_keys = pa.array(map(self.get_name_key, np.flatnonzero(~self.has_number).tolist()), pa.string())
        first_label = self.number_labels.max(initial=NO_VALUE) + 1
        self.number_labels[~self.has_number] = first_label + np.asarray(name_keys.dictionary_encode().indices)
        self._files_by_label = np.argsort(self.number_labels, kind="stable")
        self._sorted_labels = self.number_labels[self._files_by_label]

    def list_values(self, field: str) -> list[str]:
        """Return the distinct values of `field` in all visible files that have geometry, whatever `part_ids` is."""
        return list_field_values(self._catalogue.partitions, field)

    def get_number(self, file: int) -> str:
        """Return the part number of `file`."""
        if self.has_number[file]:
            return str(self.fields[PART_NUMBER][file].as_py())
        return parse_file_name(self.paths[file]).number

    def get_revision(self, file: int) -> str | None:
        """Return the revision in the metadata of `file`, or else that in its name."""
        if self.identities.revisions[file] != NO_VALUE:
            return str(self.fields[REVISION][file].as_py())
        return parse_file_name(self.paths[file]).revision

    def get_name_key(self, file: int) -> str:
        """Return the normalised number that the name of `file` implies."""
        return normalise_number(parse_file_name(self.paths[file]).number)

    def list_label_files(self, label: int) -> list[int]:
        """Return all files with one of `number_labels`."""
        start, stop = np.searchsorted(self._sorted_labels, [label, label + 1])
        return self._files_by_label[start:stop].tolist()

    def select_current(self, files: Sequence[int]) -> list[int]:
        """Return those of `files` that have the best release state and then the latest revision."""
        if len(files) == 1:
            return list(files)
        versions = [(self.identities.states[file], compute_revision_key(self.get_revision(file))) for file in files]
        current_version = max(versions)
        return [file for file, version in zip(files, versions, strict=True) if version == current_version]

    @cached_property
    def labels_by_number_key(self) -> dict[str, int]:
        """The label of each normalised part number in the metadata."""
        if not self.has_number.any():
            return {}
        numbers = pc.filter(self.fields[PART_NUMBER], self.has_number).to_pylist()
        return dict(zip(map(normalise_number, numbers), self.number_labels[self.has_number].tolist(), strict=True))

    def describe_parts(self, file_groups: Sequence[Sequence[int]]) -> list[Part]:
        """Describe one part per group of files, by its first file and the assemblies that use any of them."""
        files = np.array([file for group in file_groups for file in group], int)
        addresses = np.unique([self.table[name].to_numpy()[files] for name in ("shard", "row")], axis=1)
        keys = self._catalogue.list_occurrences(*addresses).keys.tolist()
        variants, _ = self._catalogue.get_variants(keys)
        key_by_path = {variant.path: key for key, variant in zip(keys, variants, strict=True) if variant.body is None}
        return self._catalogue.get_parts([[key_by_path[self.paths[file]] for file in group] for group in file_groups])
