"""Training shapes built by constructive solid geometry: stock with machining features, and frames."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from partseek.datasets.families import FAMILIES, draw_integer
from partseek.datasets.solids import (
    align_with_x,
    align_with_y,
    create_box,
    create_cylinder,
    create_plate,
    create_through_hole,
    extrude_outline,
    repeat_circular,
    repeat_grid,
    revolve_profile,
    translate_solid,
    unite_solids,
)
from training.curves import create_profile, create_stepped_outline
from training.perturbed_generator import PerturbedGenerator

_STOCK_SIDE_COUNT = 20
_STOCK_PROBABILITIES = {
    "box": 0.17,
    "plate": 0.08,
    "cylinder": 0.2,
    "tube": 0.06,
    "toothed": 0.04,
    "chamfered": 0.05,
    "prism": 0.07,
    "revolved": 0.11,
    "stepped": 0.1,
    "hull": 0.07,
    "dome": 0.05,
}
_FACE_PROBABILITIES = {"+z": 0.45, "-z": 0.2, "+x": 0.2, "+y": 0.15}
_FACE_AXES = {"+z": [0, 1, 2], "-z": [0, 1, 2], "+x": [2, 1, 0], "+y": [0, 2, 1]}  # two in the face, then its normal
_PATTERN_PROBABILITIES = {"centred": 0.36, "offset": 0.22, "corners": 0.14, "linear": 0.17, "circular": 0.11}
_MIN_REMAINING_VOLUME_FRACTION = 0.05  # a cut that leaves less is skipped
_FRAME_ATTACHMENTS = ("legs", "backrest", "wheels", "block", "pedestal", "shelves")


def create_family_part(rng: PerturbedGenerator) -> list[Manifold]:
    """Return a part of one of the demo's families, with up to two added features."""
    create_part = rng.choice(list(FAMILIES.values()))
    solid = create_part(rng)
    return [add_features(solid, rng, draw_integer(rng, 0, 2))]


def create_machined_part(rng: PerturbedGenerator) -> list[Manifold]:
    """Return a stock shape with one to five features."""
    size = rng.draw_log_uniform(0.3, 1, 3) * [1, 1, rng.choice([0.12, 0.5, 1, 2.5])]
    stock = _create_stock(rng, size)
    return [add_features(stock, rng, draw_integer(rng, 1, 5))]


def create_sheet_metal_part(rng: PerturbedGenerator) -> list[Manifold]:
    """Return a strip with one to four bends, each of its flanges having its own holes and cut-outs."""
    thickness = rng.draw_log_uniform(0.01, 0.1)
    width = rng.draw_log_uniform(0.2, 2)
    flanges = []
    start = 0j  # of the flange, as x + iz
    degrees = 0
    for _ in range(draw_integer(rng, 2, 5)):
        length = rng.draw_log_uniform(0.12, 1)
        flange = create_box(length, width, thickness)
        for _ in range(draw_integer(rng, 0, 2)):
            tool, _ = _create_feature_tool(rng, np.array([length, width, thickness]))
            flange -= translate_solid(tool.project().extrude(3 * thickness), z=-thickness)
        flange = translate_solid(flange, length / 2, z=-thickness / 2).rotate((0, -degrees, 0))
        flanges.append(translate_solid(flange, x=start.real, z=start.imag))
        start += length * np.exp(1j * np.radians(degrees))
        degrees += rng.choice([90, 90, 90, -90, -90, 45])
    return [unite_solids(flanges)]


def create_turned_part(rng: PerturbedGenerator) -> list[Manifold]:
    """Return a stack of two to five coaxial sections, often with a bore, and up to two features."""
    length_scale = rng.draw_log_uniform(0.15, 3)
    sections = []
    height = 0
    for _ in range(draw_integer(rng, 2, 5)):
        radius = rng.draw_log_uniform(0.18, 0.5)
        length = length_scale * rng.draw_log_uniform(0.08, 1)
        top_radius = radius * rng.choice([1, 1, 1, 1, 0.6])
        side_count = int(rng.choice([6, *[_STOCK_SIDE_COUNT] * 6]))
        sections.append(translate_solid(Manifold.cylinder(length, radius, top_radius, side_count), z=height))
        height += length
    solid = unite_solids(sections)
    bore = create_through_hole(rng.uniform(0.05, 0.17), _STOCK_SIDE_COUNT)
    return [add_features(solid - bore if rng.random() < 0.6 else solid, rng, draw_integer(rng, 0, 2))]


def create_frame(rng: PerturbedGenerator) -> list[Manifold]:
    """Return a slab and one to four attachments, resembling furniture or a vehicle."""
    slab_size = rng.draw_log_uniform([0.5, 0.35, 0.03], [1.6, 1, 0.8])
    slab = _create_stock(rng, slab_size)
    components = [add_features(slab, rng, draw_integer(rng, 0, 1))]
    for _ in range(draw_integer(rng, 1, 4)):
        components += _create_frame_attachment(rng, slab_size)
    return components


def add_features(solid: Manifold, rng: PerturbedGenerator, feature_count: int) -> Manifold:
    """Add `feature_count` bosses, pockets, holes or pins, single or in patterns, to random faces of `solid`."""
    for _ in range(feature_count):
        minimum, maximum = np.reshape(solid.bounding_box(), (2, 3))
        face = rng.draw_key(_FACE_PROBABILITIES)
        face_axes = _FACE_AXES[face]
        tool, is_cut = _create_feature_tool(rng, (maximum - minimum)[face_axes])
        tool = _align_with_face(tool, face)
        if rng.random() < 0.2:  # repeat the feature on the opposite face
            tool += tool.mirror(np.eye(3)[face_axes[2]])
        tool = tool.translate((minimum + maximum) / 2)
        result = solid - tool if is_cut else solid + tool
        if result.volume() > _MIN_REMAINING_VOLUME_FRACTION * solid.volume():
            solid = result
    return solid


def _create_stock(rng: PerturbedGenerator, size: Sequence[float] | np.ndarray) -> Manifold:
    """Return a random primitive whose (x, y, z) extents are approximately `size`, with its base at z = 0."""
    size_x, size_y, size_z = size
    diameter = min(size_x, size_y)
    match rng.draw_key(_STOCK_PROBABILITIES):
        case "box":
            return create_box(size_x, size_y, size_z)
        case "plate":
            return create_plate(size_x, size_y, size_z, diameter * rng.uniform(0.08, 0.49))
        case "cylinder":
            return create_cylinder(diameter / 2, size_z, _STOCK_SIDE_COUNT)
        case "tube":
            bore = create_cylinder(diameter * rng.uniform(0.15, 0.46), size_z, _STOCK_SIDE_COUNT)
            return create_cylinder(diameter / 2, size_z, _STOCK_SIDE_COUNT) - bore
        case "toothed":
            tooth_count = rng.draw_perturbed_count(5, 36)
            radii = np.tile([1, 1, *[rng.uniform(0.7, 0.92)] * 2], tooth_count) * diameter / 2
            points = radii * np.exp(2j * np.pi * np.arange(len(radii)) / len(radii))
            return extrude_outline(np.column_stack([points.real, points.imag]), size_z)
        case "chamfered":
            radius = diameter / 2
            chamfer = rng.uniform(0.1, 0.9) * min(radius, size_z)
            profile = [(0, 0), (radius, 0), (radius, size_z - chamfer), (radius - chamfer, size_z), (0, size_z)]
            return revolve_profile(profile, _STOCK_SIDE_COUNT)
        case "prism":
            return create_cylinder(diameter / 2, size_z, side_count=int(rng.choice([3, 6, 6, 6, 8])))
        case "revolved":
            return revolve_profile(create_profile(rng), _STOCK_SIDE_COUNT).scale((diameter / 2, diameter / 2, size_z))
        case "stepped":
            return extrude_outline(create_stepped_outline(rng), size_z).scale((size_x, size_y, 1))
        case "hull":
            cylinders = [
                translate_solid(create_cylinder(rng.uniform(0.1, 0.5) * size_y, size_z, _STOCK_SIDE_COUNT), x=x)
                for x in (-size_x / 2, 0, size_x / 2)
            ]
            return Manifold.batch_hull(cylinders)
        case _:  # dome
            ellipsoid = Manifold.sphere(0.5, _STOCK_SIDE_COUNT).scale((diameter, diameter, 2 * size_z))
            return ellipsoid.trim_by_plane((0, 0, 1), 0)


def _create_feature_tool(rng: PerturbedGenerator, solid_size: np.ndarray) -> tuple[Manifold, bool]:
    """Return a feature for the +z face of a solid centred on the origin, and whether to subtract it."""
    size_x, size_y, size_z = solid_size
    pattern = rng.draw_key(_PATTERN_PROBABILITIES)
    column_count = rng.draw_perturbed_count(2, 7)
    row_count = draw_integer(rng, 1, 2)

    # The extents of one instance, as fractions of the face's extents.
    fractions = rng.draw_log_uniform(0.2, 1.15 if pattern == "centred" else 0.75, 2)
    match pattern:
        case "corners":
            fractions = fractions / 2 * 0.6
        case "linear":
            fractions = fractions / [column_count, row_count]
        case "circular":
            fractions = fractions / 4

    is_cut = rng.random() < 0.5
    if is_cut:
        height = size_z * rng.choice([0.3, 0.8, 1.2])
    else:  # a boss starts at the solid's centre
        height = max(size_x, size_y) * rng.draw_log_uniform(0.04, 0.9) + size_z / 2
    tool = _create_stock(rng, [size_x * fractions[0], size_y * fractions[1], height])

    offsets = rng.uniform(-0.5, 0.5, 2) * (1 - fractions) * [size_x, size_y]
    offset_x, offset_y = np.where(rng.random(2) < 0.65, offsets, 0)
    match pattern:
        case "offset":
            tool = translate_solid(tool, offset_x, offset_y)
        case "corners":
            corner_row_count = draw_integer(rng, 1, 2)
            pitch_fraction = rng.uniform(0.6, 1)
            tool = repeat_grid(tool, 2, corner_row_count, pitch_fraction * size_x, pitch_fraction * size_y)
        case "linear":
            tool = repeat_grid(tool, column_count, row_count, size_x / column_count, size_y * rng.uniform(0.4, 0.9))
            tool = translate_solid(tool, y=offset_y if row_count == 1 else 0)
        case "circular":
            tool = repeat_circular(tool, rng.draw_perturbed_count(3, 10), min(size_x, size_y) * rng.uniform(0.25, 0.52))
    if is_cut:  # the tool protrudes by 1%, so that it opens the face
        tool = translate_solid(tool, z=size_z / 2 - height + size_z / 100)
    return tool, is_cut


def _align_with_face(tool: Manifold, face: str) -> Manifold:
    """Transform `tool` from the +z face to `face`."""
    match face:
        case "-z":
            return tool.mirror((0, 0, 1))
        case "+x":
            return align_with_x(tool)
        case "+y":
            return align_with_y(tool)
        case _:
            return tool


def _create_frame_attachment(rng: PerturbedGenerator, slab_size: np.ndarray) -> list[Manifold]:
    """Return the components of one of `_FRAME_ATTACHMENTS`, positioned on a slab with extents `slab_size`."""
    size_x, size_y, size_z = slab_size
    height = rng.draw_log_uniform(0.15, 1)
    thickness = rng.draw_log_uniform(0.025, 0.12)
    span_fraction = rng.uniform(0.6, 1)
    span_x = size_x * span_fraction
    span_y = size_y * span_fraction
    match rng.choice(_FRAME_ATTACHMENTS):
        case "legs":
            leg = _create_stock(rng, [thickness, thickness, height])
            return [translate_solid(repeat_grid(leg, 2, 2, span_x, span_y), z=-height)]
        case "backrest":
            slat = create_box(thickness, size_y / 9, height)
            slats = repeat_grid(slat, 1, rng.draw_perturbed_count(2, 6), 0, size_y / 6)
            top_rail = translate_solid(create_box(thickness, size_y, thickness), z=height)
            backrest = slats + top_rail if rng.random() < 0.5 else create_box(thickness, size_y, height)
            return [translate_solid(backrest, x=span_x / 2, z=size_z)]
        case "wheels":
            disc = create_cylinder(height * 0.25, thickness * 1.5, side_count=18)
            bore = create_cylinder(height * 0.12, 1, side_count=18)
            wheel = align_with_y(translate_solid(disc - bore, z=-thickness * 0.75))
            return [repeat_grid(wheel, rng.draw_perturbed_count(2, 3), draw_integer(rng, 1, 2), span_x / 2, size_y)]
        case "block":
            block = _create_stock(rng, rng.uniform(0.3, 1.1, 3) * [size_x, size_y, height])
            return [translate_solid(block, x=size_x * rng.uniform(-0.3, 0.3), z=size_z)]
        case "pedestal":
            column = create_cylinder(thickness / 2, height, side_count=12)
            base = _create_stock(rng, [span_x, span_y, thickness])
            return [translate_solid(column + base, z=-height)]
        case _:  # shelves
            shelves = [
                translate_solid(create_box(size_x, size_y, thickness / 2), z=size_z + height * height_fraction)
                for height_fraction in np.linspace(1, 0, rng.draw_perturbed_count(1, 4), endpoint=False)
            ]
            upright = create_box(thickness / 2, size_y * rng.choice([0.1, 1]), height)
            return [*shelves, translate_solid(repeat_grid(upright, 2, 1, size_x, 0), z=size_z)]
