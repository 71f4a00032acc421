import numpy as np

from partseek.datasets.solids import convert_to_mesh, create_box
from tests.support.documents import create_part_model


def test_each_view_of_a_symmetric_part_gets_its_own_embedding():
    part = create_part_model(convert_to_mesh(create_box(10, 10, 30)))

    assert len({image.tobytes() for image in part.views.lines}) < len(part.views.lines)
    np.testing.assert_allclose(part.view_embeddings, part.encoders.line.encode(part.views.lines), atol=1e-5)
