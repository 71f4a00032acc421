"""Random catalogues for the shards of a real store, in which most relations between rows cross shards."""

import random

import pyarrow as pa

from partseek_core.storage.catalogue import CATALOGUE_SCHEMA, FIELD_PREFIX

DIRECTORIES = ("public", "Public", "secret", "lab/old", "lab/new")
WORDS = ("bracket", "brackets", "bracing", "flange", "motor", "rotor", "zorbix", "zorbax", "steel plate", "M8x30")
GROUP_CELLS = (None, None, None, "*", "design", "design;lab", "design\nlab")
FIELD_VALUES = {
    "part_number": [None, *(f"AB-10{number:02}" for number in range(20))],
    "revision": [None, "A", "B", "C"],
    "material": [None, None, "Steel", "steel", "Brass"],
    "status": [None, "Released", "Obsolete"],
    "mass": [None] * 20 + [f"{number} kg" for number in range(40)] + ["1,200", "7 g"],
    "description": [None, None, *WORDS],
}
SCHEMA = pa.schema([*CATALOGUE_SCHEMA, *((FIELD_PREFIX + name, pa.string()) for name in FIELD_VALUES)])


def create_random_catalogue(seed, shard_ids, labels):
    """Return a sorted catalogue for shards that have the part IDs `shard_ids`. Some files have one of `labels`."""
    rng = random.Random(seed)
    parts = [
        {"part": part_id, "shard": shard, "row": row}
        for shard, part_ids in enumerate(shard_ids)
        for row, part_id in enumerate(part_ids)
    ]
    rng.shuffle(parts)
    body_count, drawing_count = len(parts) // 4, len(parts) // 8
    body_parts, file_parts = parts[:body_count], parts[body_count:]
    for part in file_parts[:drawing_count]:
        part |= {"page_count": 1, "geometry_error": "it is a drawing"}
    file_parts[drawing_count]["geometry_error"] = "it is empty"

    files = []
    for part in file_parts:
        for _ in range(rng.choice((1, 1, 2, 3))):
            files.append(part | _create_file(rng, len(files), labels))
    failed_files = [_create_file(rng, len(files) + index, labels) | {"problem": "unreadable"} for index in range(2)]
    models = [file for file in files if "geometry_error" not in file]
    bodies = []
    for file in files:
        if "page_count" in file:
            file["models"] = [
                {"path": model["path"], "rank": rank}
                for rank, model in zip((0, 0, 1), rng.sample(models, 3), strict=True)
            ][rng.randrange(4) :]
        elif rng.random() < 0.3:
            bodies += _add_components(rng, file, body_parts, models, failed_files)
    rows = sorted(files + bodies, key=lambda row: (row["shard"], row["row"], "body" in row, row["path"]))
    _add_shapes(rng, rows)
    return pa.Table.from_pylist(rows + failed_files, SCHEMA)


def _create_file(rng, number, labels):
    name = f"{rng.choice(WORDS)} {number}.{rng.choice(('stl', 'step', 'sldprt'))}"
    return {
        "path": f"{rng.choice(DIRECTORIES)}/{name}",
        "aliases": [f"secret/links/{name}"] if rng.random() < 0.05 else None,
        "unit": rng.choice((1, 1, 1, 25.4)),
        "groups": rng.choice(GROUP_CELLS),
        "label": rng.choice(labels) if labels and rng.random() < 0.25 else None,
        **{FIELD_PREFIX + name: rng.choice(values) for name, values in FIELD_VALUES.items()},
    }


def _add_components(rng, file, body_parts, models, failed_files):
    """Make `file` an assembly, and return the rows of its bodies."""
    bodies = [
        file
        | part
        | {"body": rng.choice(WORDS[:5]), "count": rng.randint(1, 3), "whole": file["part"], "label": None}
        | {"original": rng.choice((None, rng.choice(models)["path"])), "geometry_error": None}
        for part in rng.sample(body_parts, 3)
    ]
    referenced = [other["path"] for other in rng.sample(models + failed_files, rng.randrange(3))]
    nodes = [(body["body"], None) for body in bodies] + [("reference", path) for path in referenced]
    file["tree"] = [{"depth": 1, "name": name, "count": 1, "total": 1, "path": path} for name, path in nodes]
    file["dependencies"] = referenced
    file["unresolved_paths"] = [f"{rng.choice(DIRECTORIES)}/absent.sldprt"] if rng.random() < 0.3 else None
    return bodies


def _add_shapes(rng, rows):
    """Put the parts with geometry into groups of about three, in which most pairs are proven the same."""
    is_matchable = {(row["part"], row["unit"]): not row.get("geometry_error") for row in rows}
    shape_ids = {key: index for index, key in enumerate(is_matchable)}
    groups = [
        rng.randrange(len(shape_ids) // 3) if is_matchable[key] else len(shape_ids) + index
        for key, index in shape_ids.items()
    ]
    matches = [
        [other for other in range(index + 1, len(groups)) if groups[other] == group and rng.random() < 0.8]
        for index, group in enumerate(groups)
    ]
    for row in rows:
        index = shape_ids[row["part"], row["unit"]]
        row["shape"] = {"id": index, "group": groups[index], "matches": matches[index]}
