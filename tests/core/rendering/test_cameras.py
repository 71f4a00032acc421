import numpy as np
import pytest

from partseek_core.imaging.framing import draw_points, generate_orientations
from partseek_core.rendering.cameras import FRONT_FRAMES, VIEW_SIZE, compute_upright_orientations
from partseek_core.rendering.views import project_vertices

CONTENT_SIZE = 120  # a view's 128 pixels, less its margins
PICTORIAL_VIEWS = range(9, 21)


@pytest.mark.parametrize("view", PICTORIAL_VIEWS)
def test_upright_orientations_align_the_top_of_a_sketch_with_the_z_axis(view):
    file_z_axis = np.array([1.0, 0.0, 0.0])  # the part was posed on its side
    axes = np.column_stack([np.zeros((3, 2)), file_z_axis])
    origin, tip = project_vertices(np.array([[0, 0, 0], file_z_axis], np.float32), FRONT_FRAMES[view], VIEW_SIZE)
    projected_z = (tip - origin)[:2]
    letter_t = np.array([(0, y) for y in range(100)] + [(x, 0) for x in range(-20, 20)], np.float32)

    upright_mask = compute_upright_orientations(axes)[view]

    for orientation, image in enumerate(generate_orientations(draw_points(letter_t))):
        if upright_mask >> orientation & 1:
            # The centroid of a T lies above the centre of its bounding box.
            sketch_up = np.argwhere(image).mean(axis=0)[::-1] - (VIEW_SIZE - 1) / 2
            assert sketch_up @ projected_z > 0.8 * np.linalg.norm(sketch_up) * CONTENT_SIZE
