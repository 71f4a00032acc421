import numpy as np
import pytest

from partseek_core.learning.cosine_similarity import find_best_orientations
from partseek_core.utils.vectors import normalise_vectors


@pytest.mark.parametrize("query_shape", [(2, 8), (5, 3), (9, 1)])
@pytest.mark.parametrize("rows", [[7, 0, 9], []])
@pytest.mark.parametrize(("view_count", "width"), [(42, 160), (8, 32), (1, 50)])
def test_best_orientations_match_numpy(view_count, width, rows, query_shape):
    rng = np.random.default_rng(0)
    query = rng.integers(-127, 128, (*query_shape, width), np.int8)
    embeddings = rng.integers(-127, 128, (10, view_count, width), np.int8)
    rows = np.array(rows, int)
    masks = rng.integers(256, size=(len(rows), view_count), dtype=np.uint8)
    bonus = 0.1

    cosines, orientations = find_best_orientations(query, embeddings, rows, masks, bonus)

    expected = np.einsum("iok,rvk->irvo", normalise_vectors(query), normalise_vectors(embeddings[rows]))
    is_favoured = np.unpackbits(masks[..., None], axis=2, count=query_shape[1], bitorder="little").view(bool)
    expected = np.where(is_favoured, expected + bonus * (1 - expected), expected)
    assert cosines == pytest.approx(expected.max(axis=3), abs=1e-5)
    assert (orientations == expected.argmax(axis=3)).all()
