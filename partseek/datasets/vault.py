"""Generate parts and write them as a vault directory."""

from pathlib import Path

import numpy as np

from partseek.datasets.families import FAMILIES
from partseek.datasets.solids import convert_to_mesh
from partseek_core.geometry.mesh import Mesh

_MILLIMETRES_PER_UNIT_RANGE = (10, 60)


def generate_part(family: str, seed: int) -> Mesh:
    """Return a part of `family`, a key of `FAMILIES`, in millimetres. Equal arguments give an identical mesh."""
    rng = np.random.default_rng([seed, *family.encode()])
    solid = FAMILIES[family](rng)
    scale = rng.uniform(*_MILLIMETRES_PER_UNIT_RANGE)
    return convert_to_mesh(solid.scale((scale, scale, scale)))


def write_part(mesh: Mesh, path: Path) -> Path:
    """Write `mesh` in the format given by the suffix of `path`, creating parent directories, and return `path`."""
    import trimesh

    path.parent.mkdir(parents=True, exist_ok=True)
    trimesh.Trimesh(mesh.vertices, mesh.faces, process=False).export(path)
    return path


def write_vault(output_directory: Path, part_count: int, *, families: list[str] | None = None) -> list[Path]:
    """Write `part_count` files named `<family>/<family>-<seed>.stl` under `output_directory`; return their paths.

    The parts are taken round-robin from `families`, which defaults to every key of `FAMILIES`.
    """
    families = families or list(FAMILIES)
    paths = []
    for part_index in range(part_count):
        seed, family_index = divmod(part_index, len(families))
        family = families[family_index]
        paths.append(write_part(generate_part(family, seed), output_directory / family / f"{family}-{seed:03}.stl"))
    return paths
