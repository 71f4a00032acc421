import cv2
import numpy as np
import pytest

from partseek.datasets.vault import generate_part, write_part
from partseek_core.features.edge_grid import compute_edge_grids
from partseek_core.imaging.framing import draw_points, generate_orientations, sample_strokes
from training.illustrations import trace_doodle
from training.perturbed_generator import PerturbedGenerator
from training.samples import Kind, generate_sample
from training.shapes import generate_shape
from training.sources import load_sources, pack_sources

ILLUSTRATION = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8V3H4V8H1Z"/></svg>'


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sources")
    write_part(generate_part("gear", 0), directory / "parts/gear.stl")
    write_part(generate_part("bracket", 0), directory / "objects/bracket.stl")
    (directory / "illustrations/icons").mkdir(parents=True)
    for name in ("angle.bold.svg", "angle.thin.svg", "corner.svg"):
        (directory / "illustrations/icons" / name).write_text(ILLUSTRATION)
    (directory / "doodles").mkdir()
    circles = [cv2.circle(np.zeros((28, 28), np.uint8), (14, 14), radius, 255, 2) for radius in range(4, 13)]
    np.save(directory / "doodles/circle.npy", np.reshape(circles, (len(circles), -1)))
    pack_sources(directory, directory / "sources.parquet")
    return load_sources(directory / "sources.parquet")


@pytest.mark.parametrize("is_loose", [False, True])
def test_random_shapes_have_faces_and_finite_vertices(is_loose):
    for seed in range(20):
        mesh = generate_shape(PerturbedGenerator(seed), is_loose=is_loose)

        assert len(mesh.faces) > 0
        assert np.isfinite(mesh.vertices).all()


def test_noise_perturbs_dimensions_but_not_discrete_choices():
    exact_rng = PerturbedGenerator(0)
    perturbed_rng = PerturbedGenerator(0, noise_level=0.1)

    assert exact_rng.uniform(0, 1) != perturbed_rng.uniform(0, 1)
    assert exact_rng.integers(10**9) == perturbed_rng.integers(10**9)


@pytest.mark.parametrize("kind", Kind)
def test_sample_has_no_blank_image(sources, kind):
    sample = generate_sample(kind, 0, sources)

    assert sample.grids.any(axis=(-3, -2, -1)).all()
    assert sample.picture.min() < sample.picture.max()


def test_illustrations_of_one_subject_share_their_identity(sources):
    assert [generate_sample(Kind.ILLUSTRATION, index, sources).identity for index in range(3)] == [0, 0, 1]


def test_traced_doodle_follows_the_centre_of_its_stroke(sources):
    points = trace_doodle(sources.doodles[0][-1])
    radii = np.linalg.norm(points - points.mean(axis=0), axis=1)

    assert radii.std() < 0.05 * radii.mean()


@pytest.mark.deep
def test_oriented_grid_equals_the_grid_of_the_oriented_image():
    torch = pytest.importorskip("torch")
    from training.batches import orient_grids

    image = draw_points(sample_strokes([np.random.default_rng(0).random((8, 2))]))
    expected = torch.from_numpy(compute_edge_grids(np.ascontiguousarray(generate_orientations(image))))

    for orientation, expected_grid in enumerate(expected):
        assert (orient_grids(expected[0], orientation) - expected_grid).norm() < 0.05 * expected_grid.norm()
