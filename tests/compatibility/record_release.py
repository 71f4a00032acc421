"""Record a release's interface, and a store that it wrote, for the compatibility tests.

Run this file with the interpreter of the release to record: `python record_release.py WORK_DIRECTORY OUTPUT_DIRECTORY`.
It uses only the documented API, so the tests apply the same `describe_*` functions to the current code.
"""

import inspect
import json
import shutil
import subprocess
import sys
import urllib.request
from importlib import import_module
from pathlib import Path

import trimesh
import typer
from PIL import Image, ImageDraw

import partseek
from partseek.cli import app

METHODS = ["default", "manifold", "ensemble", "bof", "lle", "cv-lle", "anc-lle"]
METADATA = """File,Part no,Rev,Material,Mass,Access groups
plates/plate-30.stl,00123,A,Steel,0.5,
plates/plate-40.stl,00123,B,Steel,1.5,
plates/plate-60.obj,00124,A,Brass,2,staff
plates/copy.stl,00125,A,Brass,2,defence
rings/ring-10.stl,7,A,Nylon,1,staff;defence
rings/ring-14.stl,8,A,Nylon,1,defence
rings/ring-18.ply,9,A,Nylon,1,
legacy/pin.stl,10,A,Steel,3,
drive.3mf,11,C,,,defence
"""
LABELS = """path,class
plates/plate-30.stl,plate
plates/plate-40.stl,plate
plates/plate-60.obj,plate
rings/ring-10.stl,ring
rings/ring-14.stl,ring
rings/ring-18.ply,ring
"""


def write_mesh(path, mesh):
    path.parent.mkdir(parents=True, exist_ok=True)
    mesh.export(path)


def write_store(directory):
    """Write a vault, query files and a store with two snapshots into `directory`."""
    vault = directory / "vault"
    for length, suffix in [(30, "stl"), (40, "stl"), (60, "obj"), (90, "stl")]:
        write_mesh(vault / f"plates/plate-{length}.{suffix}", trimesh.creation.box((length, 20, 5)))
    for radius, suffix in [(10, "stl"), (14, "stl"), (18, "ply")]:
        write_mesh(vault / f"rings/ring-{radius}.{suffix}", trimesh.creation.annulus(radius, 22, radius - 4))
    write_mesh(vault / "legacy/pin.stl", trimesh.creation.cylinder(0.125, 2))
    shutil.copy(vault / "plates/plate-40.stl", vault / "plates/copy.stl")
    (vault / "corrupt.stl").write_text("This file contains no triangles.")
    assembly = trimesh.Scene()
    assembly.add_geometry(trimesh.creation.box((30, 20, 5)), geom_name="base")
    assembly.add_geometry(trimesh.creation.cone(6, 25).apply_translation((40, 0, 0)), geom_name="tip")
    write_mesh(vault / "drive.3mf", assembly)

    (directory / "metadata.csv").write_text(METADATA)
    (directory / "labels.csv").write_text(LABELS)
    write_mesh(directory / "query.stl", trimesh.creation.box((20, 5, 40)))
    sketch = Image.new("L", (256, 256), "white")
    for box in [(20, 20, 236, 236), (70, 70, 186, 186)]:
        ImageDraw.Draw(sketch).ellipse(box, outline="black", width=3)
    sketch.save(directory / "query.png")

    partseek.index(
        vault,
        directory / "store",
        metadata=directory / "metadata.csv",
        labels=directory / "labels.csv",
        unit="legacy/**=in",
        map_root="P:\\cad",
        bof=True,
        lle=True,
        words=32,
        anchors=24,
        dimensions=8,
        shard_parts=6,
    )
    (vault / "plates/plate-90.stl").unlink()
    write_mesh(vault / "unlisted.stl", trimesh.creation.icosahedron().apply_scale(10))
    partseek.index(vault, directory / "store", shard_parts=6)


def describe_snapshot(directory, snapshot=None):
    """Return what the Python API reports about one snapshot of `directory / "store"`, as JSON values."""
    store = directory / "store"
    index = partseek.open(store, snapshot)
    return {
        "parts": {part.path: part.model_dump(mode="json") for part in index.browse(top=100, where="length_mm>=0")},
        "fields": [field.model_dump(mode="json") for field in index.fields()],
        "classes": [part_class.model_dump(mode="json") for part_class in index.classes()],
        "latest": sorted(part.path for part in index.browse(top=100, where="part_number=00123", latest=True)),
        "check": [[match.kind, match.path] for match in index.check(directory / "query.stl")],
        "duplicates": [
            [group.kind, group.paths, group.bodies] for group in partseek.duplicates(store, snapshot=snapshot)
        ],
        "failures": [failure.path for failure in partseek.report(store, snapshot).failures],
        "scores": {
            f"{method} {name}": {
                result.path: result.score for result in index.search(directory / name, method=method, top=100)
            }
            for method in METHODS
            for name in ("query.png", "query.stl")
        },
    }


def describe_command_line(command=None, name="partseek"):
    """Return {"COMMAND OPTION": properties} for every option and positional argument."""
    command = command or typer.main.get_command(app)
    options = {name: {}}
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        if parameter in arguments:
            options[f"{name} <{arguments.index(parameter)}>"] = {"nargs": parameter.nargs}
            continue
        for flag in (*parameter.opts, *parameter.secondary_opts):
            options[f"{name} {flag}"] = {"is_flag": parameter.is_flag, "multiple": parameter.multiple}
    for subcommand_name, subcommand in getattr(command, "commands", {}).items():
        options |= describe_command_line(subcommand, f"{name} {subcommand_name}")
    return options


def describe_python_api():
    """Return {qualified name: parameter names, or the attribute names of a result type}."""
    snapshots = import_module("partseek.snapshots")
    objects = {f"partseek.{name}": getattr(partseek, name) for name in partseek.__all__}
    objects |= {f"partseek.snapshots.{name}": getattr(snapshots, name) for name in snapshots.__all__}
    objects |= {f"partseek.Index.{name}": value for name, value in vars(partseek.Index).items() if name[0] != "_"}
    return {
        name: list(inspect.signature(value).parameters)
        if inspect.isfunction(value)
        else sorted(getattr(value, "model_fields", None) or getattr(value, "_fields", ()))
        for name, value in objects.items()
    }


def describe_http_api(openapi):
    """Return an OpenAPI document without its prose, and with each list of parameters keyed by name."""
    if isinstance(openapi, list):
        return [describe_http_api(item) for item in openapi]
    if not isinstance(openapi, dict):
        return openapi
    return {
        key: describe_http_api({item["name"]: item for item in value} if key == "parameters" else value)
        for key, value in openapi.items()
        if key not in ("description", "summary", "info")
    }


def fetch_openapi(store):
    command = [sys.executable, "-m", "partseek", "serve", "--store", store, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            url = service.stdout.readline().split()[2]
            with urllib.request.urlopen(f"{url}/openapi.json") as response:
                return json.load(response)
        finally:
            service.kill()


def record_release(work_directory, output_directory):
    write_store(work_directory)
    expected = {number: describe_snapshot(work_directory, number) for number in (1, 2)}
    (work_directory / "expected.json").write_text(json.dumps(expected, indent=1))
    shutil.make_archive(output_directory / "store", "xztar", work_directory)
    interface = {
        "command_line": describe_command_line(),
        "python": describe_python_api(),
        "http": describe_http_api(fetch_openapi(work_directory / "store")),
    }
    (output_directory / "interface.json").write_text(json.dumps(interface, indent=1) + "\n")


if __name__ == "__main__":
    record_release(Path(sys.argv[1]), Path(sys.argv[2]))
