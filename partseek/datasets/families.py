"""Parametric families of mechanical parts.

Each `create_` function draws its dimensions from `rng` and returns one solid, of the order of one unit across. The
order of the random draws determines which part a seed produces.
"""

from collections.abc import Callable

import numpy as np
from manifold3d import Manifold
from numpy.random import Generator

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


def draw_integer(rng: Generator, minimum: int, maximum: int) -> int:
    """Return a uniformly distributed integer from `minimum` to `maximum`, inclusive."""
    return int(rng.integers(minimum, maximum + 1))


def create_bracket(rng: Generator) -> Manifold:
    """Return an L bracket with holes in both legs and an optional gusset."""
    base_length, width, thickness, hole_radius = rng.uniform([0.7, 0.5, 0.05, 0.04], [1.3, 1.3, 0.12, 0.08])
    holes = repeat_grid(create_through_hole(hole_radius), 1, draw_integer(rng, 1, 2), 0, width / 2)
    base = translate_solid(create_box(base_length, width, thickness), x=base_length / 2)
    upright = translate_solid(create_box(thickness, width, 1), x=thickness / 2)
    body = base + upright
    if rng.random() < 0.4:
        gusset = extrude_outline([(0, 0), (base_length / 2, 0), (0, -0.5)], thickness)
        body += align_with_y(translate_solid(gusset, z=-thickness / 2))
    return body - translate_solid(holes, x=0.7 * base_length) - translate_solid(align_with_x(holes), z=0.72)


def create_flange(rng: Generator) -> Manifold:
    """Return a disc with a bored hub and a bolt circle."""
    thickness, hub_radius, hub_height, hole_radius = rng.uniform([0.1, 0.4, 0.15, 0.07], [0.22, 0.58, 0.7, 0.11])
    body = create_cylinder(1, thickness) + create_cylinder(hub_radius, thickness + hub_height)
    bore = create_through_hole(hub_radius * rng.uniform(0.5, 0.8))
    bolt_holes = repeat_circular(create_through_hole(hole_radius), 2 * draw_integer(rng, 2, 4), (1 + hub_radius) / 2)
    return body - bore - bolt_holes


def create_gear(rng: Generator) -> Manifold:
    """Return a spur gear with a hub, a bore and a keyway."""
    tooth_count = draw_integer(rng, 10, 28)
    thickness, hub_radius = rng.uniform([0.15, 0.25], [0.5, 0.45])
    # Each tooth has four vertices: root, tip, tip, root.
    angles = 2 * np.pi / tooth_count * (np.arange(tooth_count)[:, None] + [0, 0.2, 0.42, 0.62]).ravel()
    radii = 1 - np.tile([3.2, 0, 0, 3.2], tooth_count) / tooth_count
    wheel = extrude_outline(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), thickness)
    hub = create_cylinder(hub_radius, thickness * rng.uniform(0.9, 2))
    keyway = translate_solid(create_box(0.12, 0.08, 4), x=hub_radius / 2, z=-1)
    return wheel + hub - create_through_hole(hub_radius / 2) - keyway


def create_pulley(rng: Generator) -> Manifold:
    """Return a V-belt pulley with one to three grooves and a bored hub."""
    groove_width, depth, bore_radius, hub_height = rng.uniform([0.25, 0.15, 0.1, 0.1], [0.4, 0.3, 0.2, 0.5])
    groove_count = draw_integer(rng, 1, 3)
    groove_profile = [(1, 0), (1, 0.15), (1 - depth, 0.4), (1 - depth, 0.6), (1, 0.85), (1, 1)]
    rim_profile = [(radius, (i + z) * groove_width) for i in range(groove_count) for radius, z in groove_profile]
    rim_width = groove_count * groove_width
    wheel = revolve_profile([(0, 0), *rim_profile, (0, rim_width)])
    hub = create_cylinder(2 * bore_radius, rim_width + hub_height)
    return wheel + hub - create_through_hole(bore_radius)


def create_shaft(rng: Generator) -> Manifold:
    """Return a stepped shaft with a keyway in its first step."""
    step_count = draw_integer(rng, 3, 5)
    boundaries = np.concatenate([[0], np.cumsum(rng.uniform(0.3, 1, step_count))])
    thickest_position = rng.uniform(1, step_count - 2)
    radii = 0.26 - 0.055 * np.abs(np.arange(step_count) - thickest_position) * rng.uniform(0.8, 1.3)
    body = unite_solids(
        translate_solid(create_cylinder(radius, end - start), z=start)
        for radius, start, end in zip(radii, boundaries[:-1], boundaries[1:], strict=True)
    )
    keyway = translate_solid(create_box(0.1, 0.07, boundaries[1] * 0.6), x=radii[0], z=boundaries[1] * 0.2)
    return align_with_x(body - keyway)


def create_nut(rng: Generator) -> Manifold:
    """Return a chamfered hexagon nut with an optional flange."""
    height = rng.uniform(0.5, 1.2)
    chamfer = revolve_profile([(0, 0), (0.82, 0), (1.1, 0.17), (1.1, height - 0.17), (0.82, height), (0, height)])
    body = create_cylinder(1, height, side_count=6) ^ chamfer
    if rng.random() < 0.3:
        body += create_cylinder(rng.uniform(1.05, 1.3), 0.18)
    return body - create_through_hole(rng.uniform(0.42, 0.58))


def create_bolt(rng: Generator) -> Manifold:
    """Return an unthreaded hexagon bolt."""
    head_height, radius, length = rng.uniform([0.5, 0.48, 2.5], [0.8, 0.6, 7])
    head = translate_solid(create_cylinder(1, head_height, side_count=6), z=length)
    shank = revolve_profile([(0, 0), (radius - 0.1, 0), (radius, 0.1), (radius, length), (0, length)])
    return head + shank


def create_screw(rng: Generator) -> Manifold:
    """Return an unthreaded screw with a countersunk or cylindrical head, and a hexagon socket or a slot."""
    radius, length, head_height = rng.uniform([0.45, 2, 0.7], [0.65, 7, 1.2])
    top = length + head_height
    is_countersunk = rng.random() < 0.4
    head_profile = [(radius, length), (1, top)] if is_countersunk else [(radius, length), (1, length), (1, top)]
    drive = create_cylinder(0.5, 1, side_count=6) if rng.random() < 0.6 else create_box(3, 0.25, 1)
    return revolve_profile([(0, 0), (radius, 0), *head_profile, (0, top)]) - translate_solid(drive, z=top - 0.4)


def create_washer(rng: Generator) -> Manifold:
    """Return a flat washer."""
    thickness = rng.uniform(0.05, 0.2)
    bore_radius = rng.uniform(0.3, 0.65)
    return create_cylinder(1, thickness) - create_through_hole(bore_radius)


def create_bushing(rng: Generator) -> Manifold:
    """Return a sleeve with a collar at one end."""
    length, collar_radius, collar_height = rng.uniform([1.5, 1.25, 0.2], [3.5, 1.7, 0.45])
    bore = create_through_hole(rng.uniform(0.6, 0.85))
    return create_cylinder(1, length) + create_cylinder(collar_radius, collar_height) - bore


def create_housing(rng: Generator) -> Manifold:
    """Return an open enclosure with four screw posts, and ports in one wall."""
    width, height, wall_thickness = rng.uniform([0.55, 0.25, 0.025], [1, 0.55, 0.05])
    cavity = translate_solid(create_box(1 - 2 * wall_thickness, width - 2 * wall_thickness, 1), z=wall_thickness)
    shell = create_plate(1, width, height, 0.05) - cavity
    posts = repeat_grid(create_cylinder(0.055, height) - create_through_hole(0.025), 2, 2, 0.87, width - 0.13)
    ports = align_with_y(repeat_grid(create_cylinder(height / 5, 1), draw_integer(rng, 1, 3), 1, 0.25, 0))
    return shell + posts - translate_solid(ports, z=height / 2)


def create_pillow_block(rng: Generator) -> Manifold:
    """Return a bearing block on a base with two bolt holes."""
    length, width, radius, axis_height = rng.uniform([2.6, 0.6, 0.55, 0.7], [3.6, 1, 0.8, 1.1])
    base = create_plate(length, width, rng.uniform(0.2, 0.35), 0.1)
    boss = translate_solid(align_with_y(create_cylinder(radius, width)), y=-width / 2, z=axis_height)
    pedestal = create_box(2 * radius, width, axis_height)
    bolt_holes = repeat_grid(create_through_hole(0.13), 2, 1, length / 2 + radius, 0)
    bore = translate_solid(align_with_y(create_through_hole(radius * 0.6)), z=axis_height)
    return base + (boss + pedestal) - (bolt_holes + bore)


def create_mounting_plate(rng: Generator) -> Manifold:
    """Return a rounded plate with a central hole and two rows of bolt holes."""
    width, thickness, corner_radius, hole_radius = rng.uniform([0.5, 0.03, 0.02, 0.025], [1, 0.1, 0.12, 0.05])
    bolt_holes = repeat_grid(create_through_hole(hole_radius), draw_integer(rng, 2, 3), 2, 0.38, width - 0.22)
    central_hole = create_through_hole(width * rng.uniform(0.08, 0.2))
    return create_plate(1, width, thickness, corner_radius) - bolt_holes - central_hole


def create_lever(rng: Generator) -> Manifold:
    """Return a tapered arm with a bored boss at each end."""
    length, pivot_radius, tip_radius, thickness = rng.uniform([2.5, 0.5, 0.25, 0.15], [4.5, 0.75, 0.45, 0.3])
    pivot_end = create_cylinder(pivot_radius * 0.8, thickness)
    tip_end = translate_solid(create_cylinder(tip_radius * 0.8, thickness), x=length)
    arm = (pivot_end + tip_end).hull()
    pivot_boss = create_cylinder(pivot_radius, thickness * rng.uniform(1.5, 3.5))
    tip_boss = translate_solid(create_cylinder(tip_radius, thickness * 1.6), x=length)
    pivot_bore = create_through_hole(pivot_radius * 0.6)
    tip_bore = translate_solid(create_through_hole(tip_radius * 0.55), x=length)
    return arm + (pivot_boss + tip_boss) - pivot_bore - tip_bore


def create_channel(rng: Generator) -> Manifold:
    """Return a length of U channel."""
    width, thickness, length = rng.uniform([0.4, 0.05, 1.5], [0.9, 0.12, 4])
    cavity = translate_solid(create_box(width, 1 - 2 * thickness, 2 * length), x=-thickness, z=-0.5)
    return align_with_x(create_box(width, 1, length) - cavity)


def create_i_beam(rng: Generator) -> Manifold:
    """Return a length of I-beam."""
    width, thickness, length = rng.uniform([0.5, 0.05, 1], [1, 0.12, 4])
    web = create_box(1, thickness, length)
    flanges = repeat_grid(create_box(thickness, width, length), 2, 1, 1, 0)
    return align_with_x(web + flanges)


def create_elbow(rng: Generator) -> Manifold:
    """Return a 90-degree pipe bend with a collar at each end."""
    bend_radius, wall_thickness, collar_radius = rng.uniform([2, 0.1, 1.2], [4, 0.25, 1.8])
    bore_radius = 1 - wall_thickness
    outer = revolve_profile(_create_circle_profile(bend_radius, 1, vertex_count=20), side_count=40, degrees=90)
    inner = revolve_profile(
        _create_circle_profile(bend_radius, bore_radius, vertex_count=20), side_count=40, degrees=90
    )
    collar = create_cylinder(collar_radius, 0.35) - create_through_hole(bore_radius)
    inlet_collar = translate_solid(align_with_y(collar), x=bend_radius, y=-0.35)
    outlet_collar = translate_solid(align_with_x(collar), x=-0.35, y=bend_radius)
    return outer - inner + inlet_collar + outlet_collar


def create_tee(rng: Generator) -> Manifold:
    """Return a pipe tee with a collar at each end."""
    half_run_length, branch_length, collar_radius, bore_radius = rng.uniform([2, 2, 1.1, 0.7], [3.2, 3.2, 1.4, 0.88])
    half_run, branch = (
        create_cylinder(1, length) + translate_solid(create_cylinder(collar_radius, 0.6), z=length - 0.6)
        for length in (half_run_length, branch_length)
    )
    run = align_with_x(half_run + half_run.mirror((0, 0, 1)))
    return run + branch - align_with_x(create_through_hole(bore_radius)) - create_cylinder(bore_radius, 9)


def create_heat_sink(rng: Generator) -> Manifold:
    """Return a base with parallel fins."""
    fin_count = draw_integer(rng, 5, 11)
    width, height, base_thickness = rng.uniform([0.6, 0.25, 0.05], [1.4, 0.6, 0.12])
    fins = repeat_grid(create_box(0.035, width, height), fin_count, 1, 0.965 / (fin_count - 1), 0)
    return create_box(1, width, base_thickness) + fins


def create_clevis(rng: Generator) -> Manifold:
    """Return a fork with a pin hole and a shank."""
    length, width, slot_fraction, shank_length = rng.uniform([1, 0.9, 0.4, 0.5], [1.8, 1.3, 0.6, 1.4])
    rounded_end = translate_solid(align_with_y(create_cylinder(0.5, width)), y=-width / 2, z=length)
    shank = translate_solid(create_cylinder(0.33, shank_length), z=-shank_length)
    slot = translate_solid(create_box(2, width * slot_fraction, 9), z=0.35)
    pin_hole = translate_solid(align_with_y(create_through_hole(0.22)), z=length)
    return create_box(1, width, length) + rounded_end + shank - slot - pin_hole


def create_handwheel(rng: Generator) -> Manifold:
    """Return a spoked wheel with a square bore."""
    tube_radius, hub_radius = rng.uniform([0.07, 0.16], [0.13, 0.26])
    rim = revolve_profile(_create_circle_profile(1, tube_radius, vertex_count=14), side_count=36)
    spoke = align_with_x(create_cylinder(tube_radius * 0.6, 1, side_count=14))
    spokes = repeat_circular(spoke, draw_integer(rng, 3, 6), 0)
    hub = translate_solid(create_cylinder(hub_radius, 0.35), z=-0.15)
    return rim + spokes + hub - create_through_hole(hub_radius / 2, side_count=4)


def create_impeller(rng: Generator) -> Manifold:
    """Return a bored hub with pitched blades."""
    blade_width, pitch_degrees, hub_radius = rng.uniform([0.25, 20, 0.18], [0.5, 50, 0.32])
    blade = translate_solid(create_plate(0.9, blade_width, 0.03, blade_width * 0.4), x=0.55)
    blades = repeat_circular(blade.rotate((pitch_degrees, 0, 0)), draw_integer(rng, 3, 7), 0)
    hub = translate_solid(create_cylinder(hub_radius, 0.4), z=-0.2)
    return blades + hub - create_through_hole(hub_radius / 3)


def create_terminal_block(rng: Generator) -> Manifold:
    """Return a row of screw terminals with solder pins."""
    terminal_count = draw_integer(rng, 2, 7)
    depth, height = rng.uniform([1.2, 1.4], [2, 2.4])
    pin = translate_solid(create_cylinder(0.09, 0.8, side_count=12), z=-0.8)
    screw_recess = translate_solid(create_cylinder(0.34, 1), z=height - 0.3)
    wire_entry = translate_solid(create_box(0.65, 1, height * 0.4), y=depth / 2, z=height * 0.15)
    pins = repeat_grid(pin, terminal_count, 1, 1, 0)
    cavities = repeat_grid(screw_recess + wire_entry, terminal_count, 1, 1, 0)
    return create_box(terminal_count, depth, height) + pins - cavities


def create_motor(rng: Generator) -> Manifold:
    """Return a stepper motor with a boss, a shaft and four mounting holes."""
    length, boss_radius, shaft_length = rng.uniform([0.6, 0.2, 0.35], [1.4, 0.3, 0.7])
    body = create_box(1, 1, length) ^ create_cylinder(0.65, length)
    boss = create_cylinder(boss_radius, length + 0.05)
    shaft = create_cylinder(0.06, length + shaft_length, side_count=16)
    holes = translate_solid(repeat_grid(create_cylinder(0.04, 1, side_count=14), 2, 2, 0.72, 0.72), z=length - 0.1)
    return body + boss + shaft - holes


def _create_circle_profile(major_radius: float, minor_radius: float, *, vertex_count: int) -> np.ndarray:
    """Return the (radius, z) cross-section of a torus."""
    unit_circle = np.exp(2j * np.pi * np.arange(vertex_count) / vertex_count)
    return np.column_stack([major_radius + minor_radius * unit_circle.real, minor_radius * unit_circle.imag])


FAMILIES: dict[str, Callable[[Generator], Manifold]] = {
    "bracket": create_bracket,
    "flange": create_flange,
    "gear": create_gear,
    "pulley": create_pulley,
    "shaft": create_shaft,
    "nut": create_nut,
    "bolt": create_bolt,
    "screw": create_screw,
    "washer": create_washer,
    "bushing": create_bushing,
    "housing": create_housing,
    "pillow-block": create_pillow_block,
    "mounting-plate": create_mounting_plate,
    "lever": create_lever,
    "channel": create_channel,
    "i-beam": create_i_beam,
    "elbow": create_elbow,
    "tee": create_tee,
    "heat-sink": create_heat_sink,
    "clevis": create_clevis,
    "handwheel": create_handwheel,
    "impeller": create_impeller,
    "terminal-block": create_terminal_block,
    "motor": create_motor,
}
