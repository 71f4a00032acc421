"""Helpers for parsing files and describing parts in this process."""

from partseek_core.features.encoders import get_packaged_encoders, use_packaged_weights
from partseek_core.features.part import PartModel
from partseek_core.formats.references import get_complete_mesh
from partseek_core.formats.registry import READERS, find_reader
from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.storage.manifest import FeatureConfig


def read_document(data, format_name):
    return READERS[format_name].parse(data)


def read_mesh(data, format_name):
    return get_complete_mesh(read_document(data, format_name))


def read_page(filename, data):
    """Parse a drawing as a query file is parsed: a file with an unknown suffix is treated as an image."""
    reader = find_reader(filename) or READERS["image"]
    return reader.parse(data).pages[0]


def create_part_model(mesh, **settings):
    config = use_packaged_weights(FeatureConfig(**settings))
    return PartModel(compute_canonical_pose(mesh), config, get_packaged_encoders(config), source_mesh=mesh)
