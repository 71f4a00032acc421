"""Small vaults of assemblies and native parts, and what a caller sees of them."""

from dataclasses import replace

import numpy as np

import partseek
from partseek.api.local_backend import LocalBackend
from partseek.api.searching import Index
from partseek_query.catalogue.access_scope import AccessScope
from partseek_query.catalogue.source import CatalogueSource
from tests.support import native_files
from tests.support.brep import create_step_boxes
from tests.support.views import open_view

ROOT_PATH = "C:\\cad\\root.SLDASM"
PIN_SIZE = (30, 4, 3)
PLATE_SIZE = (40, 20, 5)
LARGE_SIZE = (500, 60, 7)


class Workspace:
    """A vault and its store in `directory`."""

    def __init__(self, directory):
        self.directory = directory
        self.vault = directory / "vault"
        self.store = directory / "store"

    def write_files(self, contents_by_path):
        for path, content in contents_by_path.items():
            (self.vault / path).parent.mkdir(parents=True, exist_ok=True)
            (self.vault / path).write_bytes(content)

    def write_export(self, *lines):
        path = self.directory / "export.csv"
        path.write_text("\n".join(lines) + "\n")
        return path

    def run_index(self, contents_by_path=None, **settings):
        """Write some files, index the vault, and return the report."""
        self.write_files(contents_by_path or {})
        return partseek.index(self.vault, self.store, **settings)

    def open_index(self, *hidden_patterns, groups=None):
        """Return the Python API for a caller who is in `groups` and may not see `hidden_patterns`."""
        view = open_view(self.store, *hidden_patterns)
        if groups is not None:
            scope = AccessScope(groups=frozenset([*groups, "*"]))  # every signed-in user is in "*"
            view = replace(view, catalogue=CatalogueSource(view.snapshot).open_catalogue(scope))
        return Index(LocalBackend(view))

    def get_part(self, path):
        return self.open_index().part(path)


def create_step_part(size):
    return create_step_boxes(((0, 0, 0), size))


def create_solidworks_part(size, **properties):
    return native_files.write_solidworks_part(native_files.pack_display_body(native_files.create_box(size)), properties)


def create_solidworks_assembly(sizes_by_path, subassemblies=None):
    """Return an assembly with a component at the origin for each path. It embeds a box for each size but None.

    `subassemblies` maps the path of a subassembly to the paths of its components, which are then not at the top level.
    """
    subassemblies = subassemblies or {}
    nested_paths = {path for paths in subassemblies.values() for path in paths}
    models = {ROOT_PATH: [path for path in sizes_by_path if path not in nested_paths], **subassemblies}
    display_lists = b"".join(
        native_files.pack_embedded_part(path, native_files.create_box(size))
        for path, size in sizes_by_path.items()
        if size
    )
    instances = {parent: [(path, np.eye(4), "") for path in paths] for parent, paths in models.items()}
    return native_files.write_solidworks_assembly(instances, display_lists)


def list_tree(part):
    return [(node.depth, node.name, node.count, node.path) for node in part.components]


def list_component_paths(part):
    return [node.path for node in part.components]


def list_uses(part):
    return sorted((use.path, use.count) for use in part.used_in)


def list_visible_paths(index, **filters):
    return sorted({path for part in index.browse(top=100, **filters) for path in (part.path, *part.copies)})
