"""A run rebuilds only the rows of changed files, and rewrites only the partitions that differ."""

import numpy as np
import pytest
import trimesh

import partseek
from partseek_core.storage.catalogue import read_catalogue
from partseek_core.storage.repository import SnapshotRepository
from partseek_indexer.catalogue.draft import CatalogueDraft
from partseek_indexer.duplicates import comparison_cache
from partseek_indexer.parent import Parent
from tests.support.assemblies import create_solidworks_assembly, create_solidworks_part
from tests.support.indexing import load_manifest

_NAMES = ("pin", "plate", "bar", "cap")
_SIZES = [(30, 4, 3), (40, 20, 5), (90, 9, 7), (12, 11, 2), (55, 31, 17)]


def create_mesh(size, suffix="stl"):
    content = trimesh.creation.box(size).export(file_type=suffix)
    return content.encode() if isinstance(content, str) else content


def describe_catalogue(store_url):
    """Return the rows in a form that does not depend on their shards."""
    store = SnapshotRepository(store_url)
    manifest = store.load_manifest()
    rows = read_catalogue(store, manifest).to_pylist()
    assert [shard.live_count for shard in manifest.shards] == [
        len({row["row"] for row in rows if row["shard"] == number}) for number in range(len(manifest.shards))
    ]
    groups = [(row["shape"]["group"], row["part"]) for row in rows]
    for row in rows:
        del row["shard"], row["row"]
        row["shape"] = {part for group, part in groups if group == row["shape"]["group"]}
    return sorted(rows, key=lambda row: (row["path"], row["body"] or ""))


def apply_random_change(workspace, rng):
    change = rng.choice(["mesh", "mesh", "part", "part", "assembly", "copy", "rename", "delete", "corrupt", "link"])
    paths = sorted(path for path in workspace.vault.glob("*/*") if path.is_file() and path.stem != "corrupt")
    source = paths[rng.integers(len(paths))]
    directory, name, size = rng.choice(["a", "b"]), rng.choice(_NAMES), _SIZES[rng.integers(len(_SIZES))]
    if change == "mesh":
        suffix = str(rng.choice(["stl", "obj"]))
        workspace.write_files({f"{directory}/{name}.{suffix}": create_mesh(size, suffix)})
    elif change == "part":
        workspace.write_files({f"{directory}/{name}.SLDPRT": create_solidworks_part(size, Material=name)})
    elif change == "assembly":
        components = {f"C:\\cad\\{component}.SLDPRT": None for component in rng.choice(_NAMES, 2, replace=False)}
        workspace.write_files({f"{directory}/{name}.SLDASM": create_solidworks_assembly(components)})
    elif change == "corrupt":
        workspace.write_files({f"{directory}/corrupt.stl": name.encode()})
    elif change == "link":
        (workspace.vault / f"link {rng.integers(10**6)}.stl").symlink_to(f"{directory}/{name}.stl")
    else:
        content = source.read_bytes()
        if change != "copy":
            source.unlink()
            for link in workspace.vault.glob("link *"):  # an unreadable file would keep its earlier part
                link.unlink()
        if change != "delete":
            workspace.write_files({f"{directory}/{name}{source.suffix}": content})


@pytest.mark.parametrize("seed", range(3))
def test_incremental_runs_give_the_catalogue_of_a_fresh_run(seed, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("partseek_indexer.sources.listing.FILES_PER_CHUNK", 4)
    rng = np.random.default_rng(seed)
    workspace.write_files({f"a/{n}.SLDPRT": create_solidworks_part(s) for n, s in zip(_NAMES, _SIZES, strict=False)})
    workspace.write_files({"b/top.SLDASM": create_solidworks_assembly({"pin.SLDPRT": None, "cap.SLDPRT": None})})
    workspace.write_files({"anchor.stl": create_mesh(_SIZES[0])})
    settings = {"allow_removal": True, "allow_failures": True, "anchors": 8, "dimensions": 4, "unit": "b/=in"}
    for _ in range(5):
        for _ in range(rng.integers(1, 6)):
            apply_random_change(workspace, rng)
        lines = [f"a/{name}.stl,{rng.choice(['steel', 'brass'])}" for name in _NAMES]
        settings["metadata"] = workspace.write_export("path,material", "anchor.stl,", *lines)
        report = workspace.run_index(shard_parts=4, **settings)

    fresh_report = partseek.index(workspace.vault, tmp_path / "fresh", **settings)

    assert describe_catalogue(workspace.store) == describe_catalogue(tmp_path / "fresh")
    for name in ("files", "failed", "parts", "notes", "unmatched"):
        assert getattr(report, name) == getattr(fresh_report, name)


@pytest.fixture
def partitioned(workspace):
    """Three shards of two boxes each."""
    meshes = {f"{index}.stl": create_mesh((10 + 7 * index, 5, 2)) for index in range(6)}
    workspace.run_index(meshes, shard_parts=2, anchors=8, dimensions=4)
    return workspace


def count_rewritten_partitions(workspace, **settings):
    before = load_manifest(workspace.store).catalogue_bundles
    workspace.run_index(shard_parts=2, **settings)
    return sum(bundle not in before for bundle in load_manifest(workspace.store).catalogue_bundles)


def test_run_rewrites_only_the_partitions_that_change(partitioned):
    vault = partitioned.vault
    assert count_rewritten_partitions(partitioned) == 0
    (vault / "copy.stl").write_bytes((vault / "0.stl").read_bytes())
    assert count_rewritten_partitions(partitioned) == 1
    assert count_rewritten_partitions(partitioned, metadata=partitioned.write_export("path,finish", "3.stl,zinc")) == 1
    (vault / "corrupt.stl").write_text("no triangles")
    assert count_rewritten_partitions(partitioned) == 1
    first_shard_paths = [row["path"] for row in read_rows(partitioned.store) if row["shard"] == 0]
    for path in first_shard_paths:
        (vault / path).unlink()
    assert count_rewritten_partitions(partitioned, allow_removal=True) == 0


def read_rows(store_url):
    return read_catalogue(SnapshotRepository(store_url), load_manifest(store_url)).to_pylist()


def test_run_without_changes_joins_no_partitions(partitioned, monkeypatch):
    (partitioned.vault / "dangling.stl").symlink_to("missing.stl")  # it is retried in every run
    export = partitioned.write_export("path,groups", "0.stl,staff", "unknown.stl,staff")
    expected = partitioned.run_index(metadata=export)
    monkeypatch.delattr(CatalogueDraft, "read_rows")
    monkeypatch.delattr(Parent, "read_rows")
    monkeypatch.delattr(Parent, "read_annotations")

    report = partitioned.run_index(metadata=export)

    assert (report.files, report.failed, report.notes, report.unmatched) == (7, 1, expected.notes, ["unknown.stl"])
    assert SnapshotRepository(partitioned.store).objects.list_files("temporary") == {}


def test_comparisons_over_the_budget_of_the_link_task_give_the_same_links(workspace, monkeypatch):
    monkeypatch.setattr(comparison_cache, "_MIN_BUDGET_SECONDS", 0)

    workspace.run_index({f"box.{suffix}": create_mesh(_SIZES[0], suffix) for suffix in ("stl", "obj", "ply")})

    assert len({row["shape"]["group"] for row in read_rows(workspace.store)}) == 1


def test_removal_check_counts_the_files_outside_the_working_set(partitioned):
    (partitioned.vault / "copy.stl").write_bytes((partitioned.vault / "0.stl").read_bytes())
    partitioned.run_index()
    for index in range(5):  # the part of 0.stl remains in its copy
        (partitioned.vault / f"{index}.stl").unlink()

    with pytest.raises(partseek.VaultError, match="4 of the vault's 7 files are missing"):
        partitioned.run_index()
