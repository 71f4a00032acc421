"""Random training shapes: the demo's part families, machined parts and free-form shapes.

The order of the random draws determines which shape a seed produces.
"""

import numpy as np

from partseek.datasets.solids import convert_to_mesh
from partseek_core.geometry.mesh import Mesh, validate_mesh
from training.free_form_shapes import (
    create_articulated_shape,
    create_extruded_shape,
    create_revolved_shape,
    create_tree,
)
from training.machined_shapes import (
    create_family_part,
    create_frame,
    create_machined_part,
    create_sheet_metal_part,
    create_turned_part,
)
from training.perturbed_generator import PerturbedGenerator

# Each function returns a shape's components, the main one first. It is followed by its probability for an accurately
# sketched shape and for a loosely sketched shape.
_SHAPE_KINDS = (
    (create_family_part, 0.14, 0.02),
    (create_machined_part, 0.36, 0.08),
    (create_sheet_metal_part, 0.12, 0.02),
    (create_turned_part, 0.14, 0.02),
    (create_articulated_shape, 0.07, 0.45),
    (create_frame, 0.05, 0.12),
    (create_tree, 0.01, 0.09),
    (create_revolved_shape, 0.05, 0.1),
    (create_extruded_shape, 0.06, 0.1),
)


def generate_shape(rng: PerturbedGenerator, *, is_loose: bool) -> Mesh:
    """Return a random shape, of the order of one unit across.

    With `is_loose`, the shape is usually free-form, and a perturbed `rng` may omit any component except the main one.

    Raises:
        InputError: If a cut removed the whole solid.
    """
    factories, accurate_probabilities, loose_probabilities = zip(*_SHAPE_KINDS, strict=True)
    create_components = rng.choice(factories, p=loose_probabilities if is_loose else accurate_probabilities)
    main_component, *other_components = create_components(rng)
    if is_loose:
        other_components = [component for component in other_components if not rng.draw_omission()]
    meshes = [
        component if isinstance(component, Mesh) else convert_to_mesh(component)
        for component in (main_component, *other_components)
    ]
    vertex_offsets = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes[:-1]])
    faces = np.concatenate([mesh.faces + offset for mesh, offset in zip(meshes, vertex_offsets, strict=True)])
    return validate_mesh(np.concatenate([mesh.vertices for mesh in meshes]), faces)
