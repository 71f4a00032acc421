"""Free-form training shapes, resembling vessels, hand tools, animals, aircraft and plants.

Each public function returns a shape's components, the main one first. Components may overlap.
"""

import numpy as np
from manifold3d import Manifold

from partseek.datasets.families import draw_integer
from partseek.datasets.solids import extrude_outline, revolve_profile, translate_solid
from partseek_core.geometry.mesh import Mesh
from training.curves import create_lobed_outline, create_profile
from training.machined_shapes import add_features
from training.perturbed_generator import PerturbedGenerator
from training.tubes import RING_COUNT, Tube, create_tube

type Component = Manifold | Mesh

_ORIGIN = (0, 0, 0)
_ATTACHMENT_PROBABILITIES = {"side": 0.62, "front": 0.19, "rear": 0.19}
_APPENDAGE_PROBABILITIES = {"limb": 0.46, "blade": 0.28, "bulb": 0.16, "rotor": 0.1}
_FOLIAGE_KINDS = ("none", "spheres", "twigs", "leaves")
_TWIG_RING_INDICES = (5, 8, 11)
_LEAVES_PER_BRANCH = 50


def create_revolved_shape(rng: PerturbedGenerator) -> list[Component]:
    """Return a solid of revolution, optionally hollow or mirrored, with up to two handles."""
    profile = create_profile(rng) * [rng.draw_log_uniform(0.08, 0.9), 1]
    solid = revolve_profile(profile, side_count=20)
    if rng.random() < 0.4:
        solid -= translate_solid(solid.scale((0.85, 0.85, 1)), z=0.05)
    if rng.random() < 0.25:
        solid += solid.mirror((0, 0, 1))
    components: list[Component] = [add_features(solid, rng, draw_integer(rng, 0, 1))]
    for _ in range(rng.choice([0, 0, 1, 2])):
        radius, z = profile[draw_integer(rng, 1, len(profile) - 2)]
        sign = rng.choice([-1, 1])
        handle = create_tube(rng, [sign * radius * 0.9, 0, z], [sign, 0, 0.5], rng.uniform(0.4, 1), 0.03, bend=2.0)
        components.append(handle.mesh)
    return components


def create_extruded_shape(rng: PerturbedGenerator) -> list[Component]:
    """Return a flat, lobed extrusion with an optional straight handle."""
    solid = extrude_outline(create_lobed_outline(rng), rng.draw_log_uniform(0.02, 0.3))
    solid = solid.scale((rng.draw_log_uniform(0.6, 2.5), 1, 1))
    components: list[Component] = [add_features(solid, rng, draw_integer(rng, 0, 2))]
    if rng.random() < 0.6:
        handle = create_tube(rng, _ORIGIN, [1, 0, 0], rng.uniform(0.8, 3), rng.draw_log_uniform(0.03, 0.15), bend=0.0)
        components.append(handle.mesh)
    return components


def create_articulated_shape(rng: PerturbedGenerator) -> list[Component]:
    """Return a trunk along the x axis with appendages, most of them in mirrored pairs."""
    if rng.random() < 0.12:  # a slender trunk
        radius = rng.draw_log_uniform(0.015, 0.06)
        bend = rng.choice([1.0, 2.5])
        group_count_range = (0, 1)
    else:
        radius = rng.draw_log_uniform(0.06, 0.3)
        bend = rng.choice([0, 0, 0.3, 0.8])
        group_count_range = (2, 5)
    trunk = create_tube(rng, _ORIGIN, [1, 0, 0], 1, radius, bend=bend, aspect_ratio=rng.uniform(0.4, 1))
    components: list[Component] = [trunk.mesh]
    for _ in range(draw_integer(rng, *group_count_range)):
        components += _create_appendage_group(rng, trunk)
    return components


def create_tree(rng: PerturbedGenerator) -> list[Component]:
    """Return a vertical stem with branches and optional foliage."""
    stem = create_tube(rng, _ORIGIN, [0, 0, 1], 1, rng.draw_log_uniform(0.02, 0.14), bend=0.1)
    crown_radius = rng.draw_log_uniform(0.25, 0.9)
    foliage = rng.choice(_FOLIAGE_KINDS)
    lowest_ring = draw_integer(rng, 3, RING_COUNT - 1)
    direction_z = rng.uniform(-0.5, 1.5)
    components: list[Component] = [stem.mesh]
    for _ in range(draw_integer(rng, 3, 9)):
        ring = draw_integer(rng, lowest_ring, RING_COUNT - 1)
        stem_radius = stem.radii[ring]
        direction = np.r_[rng.normal(0, 1, 2), direction_z]
        length = crown_radius * rng.uniform(0.6, 1)
        branch = create_tube(rng, stem.centres[ring], direction, length, stem_radius * 0.6, bend=0.4, aspect_ratio=0.3)
        components.append(branch.mesh)
        tip = branch.centres[-1]
        match foliage:
            case "spheres":
                components.append(Manifold.sphere(crown_radius * rng.uniform(0.3, 0.6), 12).translate(tip))
            case "twigs":
                for start in branch.centres[list(_TWIG_RING_INDICES)]:
                    twig = create_tube(rng, start, rng.normal(0.3, 1, 3), crown_radius / 2, stem_radius / 4, bend=0.4)
                    components.append(twig.mesh)
            case "leaves":  # one triangle each
                leaf_centres = tip + rng.normal(0, crown_radius / 4, (_LEAVES_PER_BRANCH, 1, 3))
                vertices = leaf_centres + rng.normal(0, crown_radius / 14, (_LEAVES_PER_BRANCH, 3, 3))
                components.append(Mesh(vertices.reshape(-1, 3), np.arange(3 * _LEAVES_PER_BRANCH).reshape(-1, 3)))
    return components


def _create_appendage_group(rng: PerturbedGenerator, trunk: Tube) -> list[Mesh]:
    """Return copies of one appendage, attached at one end of `trunk` or at up to three positions along it."""
    attachment = rng.draw_key(_ATTACHMENT_PROBABILITIES)
    # Positions are fractions of the trunk's length.
    if attachment == "side":
        first_position, last_position = rng.uniform(0.05, 0.95, 2)
        positions = np.linspace(first_position, last_position, rng.choice([1, 1, 2, 3]))
    else:
        positions = np.array([1.0 if attachment == "front" else 0.0])
    is_paired = rng.random() < (0.75 if attachment == "side" else 0.3)
    direction = _draw_appendage_direction(rng, attachment, is_paired=is_paired)
    kind = rng.draw_key(_APPENDAGE_PROBABILITIES)
    meshes = _create_appendage(rng, kind, direction)
    splay = rng.uniform(0, 2)
    mean_position = np.mean(positions)

    is_rotor = kind == "rotor"
    attached_meshes = []
    for position in positions[:1] if is_rotor else positions:
        ring = round(position * (RING_COUNT - 1))
        radius = trunk.radii[ring]
        root = trunk.centres[ring] + [0, radius / 2 if is_paired else 0, 1.3 * radius if is_rotor else 0]
        # Shearing along x spreads the copies away from the middle of the group.
        shear = [splay * (position - mean_position), 0, 0]
        for mesh in meshes:
            vertices = mesh.vertices + np.linalg.norm(mesh.vertices, axis=1)[:, None] * shear + root
            attached_meshes.append(Mesh(vertices, mesh.faces))
            if is_paired and not is_rotor:
                attached_meshes.append(Mesh(vertices * (1, -1, 1), mesh.faces))
    return attached_meshes


def _draw_appendage_direction(rng: PerturbedGenerator, attachment: str, *, is_paired: bool) -> np.ndarray:
    """Return an appendage's initial direction. An unpaired appendage starts in the symmetry plane, y = 0."""
    jitter = rng.uniform(-0.5, 0.5, 3) * [1, 0, 1]
    if attachment != "side":
        return jitter + np.array([1 if attachment == "front" else -1, 0.5 if is_paired else 0, 0])
    if is_paired:
        return jitter + rng.choice([[0, 0.25, -1], [0, 1, 0], [0, 0.4, 1]])
    return jitter + rng.choice([[0, 0, -1], [0, 0, 1], [0, 0, 1]])


def _create_appendage(rng: PerturbedGenerator, kind: str, direction: np.ndarray) -> list[Mesh]:
    """Return the meshes of one appendage that starts at the origin. `kind` is a key of `_APPENDAGE_PROBABILITIES`."""
    length = rng.draw_log_uniform(0.15, 0.8)
    if kind == "bulb":
        length /= 2
    relative_radii = {
        "limb": rng.draw_log_uniform(0.025, 0.16),
        "blade": rng.draw_log_uniform(0.12, 0.7),
        "bulb": rng.uniform(0.3, 0.6),
        "rotor": rng.draw_log_uniform(0.03, 0.12),
    }
    radius = length * relative_radii[kind]
    match kind:
        case "limb":
            limb = create_tube(rng, _ORIGIN, direction, length, radius, bend=rng.choice([0, 0.4, 1]))
            if rng.random() >= 0.3:
                return [limb.mesh]
            tip_direction = rng.uniform(-1, 1, 3)
            tip_length = length * rng.uniform(0.3, 1)
            tip_radius = radius * rng.uniform(0.7, 2.5)
            return [limb.mesh, create_tube(rng, limb.centres[-1], tip_direction, tip_length, tip_radius, bend=0.1).mesh]
        case "blade":
            aspect_ratio = rng.draw_log_uniform(0.04, 0.15)
            return [create_tube(rng, _ORIGIN, direction, length, radius, bend=0.1, aspect_ratio=aspect_ratio).mesh]
        case "bulb":
            return [create_tube(rng, _ORIGIN, direction, length, radius, bend=0.1).mesh]
        case _:  # rotor
            arm = create_tube(rng, _ORIGIN, [1, 0, rng.uniform(-0.6, 0.6)], length, radius, bend=0.1)
            return _repeat_about_z(arm.mesh, rng.draw_perturbed_count(2, 6))


def _repeat_about_z(mesh: Mesh, copy_count: int) -> list[Mesh]:
    """Return `copy_count` copies of `mesh`, rotated about the z axis at equal angles."""
    rotations = np.exp(2j * np.pi * np.arange(copy_count) / copy_count)
    rotated_points = (mesh.vertices[:, :2] @ [1, 1j]) * rotations[:, None]
    return [Mesh(np.column_stack([xy.real, xy.imag, mesh.vertices[:, 2]]), mesh.faces) for xy in rotated_points]
