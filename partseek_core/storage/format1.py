"""Conversion of a format 1 manifest on reading. The files that it references are valid in format 2 as they are."""

from typing import Any

from partseek_core.storage.manifest import (
    Bundle,
    ColumnGroup,
    FeatureConfig,
    FittedModel,
    Manifest,
    Shard,
    SourceConfig,
)

# For each extractor: the columns that format 1 stores for it, and the version that describes them.
_COLUMN_GROUPS = {
    "pose": (("axes", "upright", "size"), "1"),
    "measures": (("area", "volume", "radius", "signature", "roughness"), "1"),
    "view_embeddings": (("codes",), "1/{renderer}/{line_revision}"),
    "synthetic_views": (("synthetic",), "1/{renderer}/{line_revision}/{synthetic_views}"),
    "shape_descriptors": (("harmonics", "fourier", "zernike"), "1/{renderer}"),
    "deep_embeddings": (("deep",), "1/{renderer}/{line_revision}/{deep_revision}"),
    "silhouettes": (("silhouettes",), "1/{renderer}"),
    "thumbnail": (("thumbnail",), "1"),
    "preview": (("preview",), "1"),
}
_UNCHANGED_FIELDS = ("number", "created", "restores", "held", "vaults", "roots", "summary")


def convert_manifest(fields: dict[str, Any]) -> Manifest:
    """Return the format 2 equivalent of the parsed JSON of a format 1 manifest."""
    recipe = dict(fields["recipe"])
    line_revision, _, deep_revision = recipe.pop("revision").partition("+")
    features = FeatureConfig(**recipe, line_revision=line_revision, deep_revision=deep_revision)
    return Manifest(
        format=2,
        **{name: fields[name] for name in _UNCHANGED_FIELDS},
        sources=SourceConfig(**fields["conventions"], is_recorded=False),
        features=features,
        hyperparameters=fields["settings"],
        has_access_groups=None,
        catalogue=_convert_bundle(fields["catalogue"]),
        shards=[_convert_shard(shard, features) for shard in fields["shards"]],
        models={name: _convert_model(model) for name, model in fields["models"].items()},
    )


def _convert_bundle(fields: dict[str, Any]) -> Bundle:
    return Bundle(directory=fields["folder"], files=fields["files"])


def _convert_shard(fields: dict[str, Any], features: FeatureConfig) -> Shard:
    feature_bundle = _convert_bundle(fields["features"])
    column_groups = {}
    for bundle in (feature_bundle, _convert_bundle(fields["pictures"])):
        for extractor_name, (columns, version) in _COLUMN_GROUPS.items():
            selected = bundle.select_columns(columns)
            if selected.files:
                column_groups[extractor_name] = ColumnGroup(version=version.format(**dict(features)), bundle=selected)
    return Shard(
        row_count=fields["rows"],
        live_count=fields["live"],
        slot=fields["slot"],
        ids=feature_bundle.select_columns(["ids"]),
        column_groups=column_groups,
        candidate_index=_convert_bundle(fields["shortcuts"]),
        model_outputs={name: _convert_bundle(bundle) for name, bundle in fields["sides"].items()},
        unpurged_count=fields["stale_pictures"],
    )


def _convert_model(fields: dict[str, Any]) -> FittedModel:
    return FittedModel(
        bundle=_convert_bundle(fields["bundle"]),
        input_digest=fields["inputs"],
        fitted_part_count=fields["fitted_on"],
        added_part_count=fields["added_since"],
    )
