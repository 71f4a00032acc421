"""The three shape descriptors of Hou and Ramani (2007), for a rendered view or a sketch.

Each is invariant to translation, scale and rotation.
"""

from functools import cache
from math import factorial

import cv2
import numpy as np

from partseek_core.imaging.silhouettes import fill_outline
from partseek_core.utils.vectors import normalise_vectors

SHAPE_DESCRIPTOR_NAMES = ("harmonics", "fourier", "zernike")
_HARMONIC_DEGREE_COUNT = 24
_FOURIER_FREQUENCY_COUNT = 24
_MAX_ZERNIKE_ORDER = 10
_BOUNDARY_POINT_COUNT = 128
_POLYGON_TOLERANCE_PIXELS = 1.0

# The polar grid, on the unit disc.
_SECTOR_COUNT = 64  # a power of two, so that a bit mask wraps the sector index
_RING_COUNT = 24
_RING_RADII = (np.arange(_RING_COUNT) + 0.5) / _RING_COUNT


def compute_shape_descriptors(line_images: np.ndarray) -> dict[str, np.ndarray]:
    """Return an (n, length) float16 array for each of `SHAPE_DESCRIPTOR_NAMES`, given (n, size, size) bool images."""
    silhouettes = [fill_outline(lines) for lines in line_images]
    return {
        "harmonics": np.array([compute_harmonic_descriptor(lines) for lines in line_images], np.float16),
        "fourier": np.array([compute_fourier_descriptor(silhouette) for silhouette in silhouettes], np.float16),
        "zernike": np.array([compute_zernike_descriptor(silhouette) for silhouette in silhouettes], np.float16),
    }


def compute_harmonic_descriptor(lines: np.ndarray) -> np.ndarray:
    """Return the 2.5D spherical harmonic descriptor of the bool image `lines`.

    The image is mapped to a sphere by converting distance from the centroid to latitude. The descriptor is the unit
    vector of the norms of each degree's coefficients.
    """
    spectrum = np.fft.rfft(_compute_polar_histogram(lines), axis=1)[:, :_HARMONIC_DEGREE_COUNT]
    coefficients = _build_legendre_table() @ np.stack([spectrum.real.T, spectrum.imag.T], axis=2)
    return normalise_vectors(np.sqrt((coefficients**2).sum(axis=(0, 2))))


def compute_fourier_descriptor(silhouette: np.ndarray) -> np.ndarray:
    """Return the Fourier magnitudes of the distance from the centroid to the outer boundary of the bool `silhouette`.

    The magnitudes start at frequency 1 and are relative to the mean distance.
    """
    points = _sample_boundary(silhouette)
    magnitudes = np.abs(np.fft.rfft(np.abs(points - points.mean())))
    return magnitudes[1 : _FOURIER_FREQUENCY_COUNT + 1] / max(magnitudes[0], 1e-9)


def compute_zernike_descriptor(silhouette: np.ndarray) -> np.ndarray:
    """Return the magnitudes of the Zernike moments of the bool `silhouette`, normalised to unit area."""
    repetitions, radial_polynomials = _build_zernike_table()
    spectrum = np.fft.rfft(_compute_polar_histogram(silhouette), axis=1)
    return np.abs(np.einsum("kr,rk->k", radial_polynomials, spectrum[:, repetitions]))


def _sample_boundary(silhouette: np.ndarray) -> np.ndarray:
    """Return points at equal arc lengths along the longest outer contour, as complex numbers x + iy."""
    contours, _ = cv2.findContours(silhouette.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return np.zeros(_BOUNDARY_POINT_COUNT)
    # Without the polygon approximation, pixel steps would make a slanted edge longer than an axis-aligned one.
    polygon = cv2.approxPolyDP(max(contours, key=len), _POLYGON_TOLERANCE_PIXELS, closed=True)
    vertices = polygon[:, 0] @ np.array([1, 1j])
    closed_path = np.append(vertices, vertices[0])
    arc_lengths = np.append(0, np.cumsum(np.abs(np.diff(closed_path))))
    sample_arc_lengths = np.arange(_BOUNDARY_POINT_COUNT) / _BOUNDARY_POINT_COUNT * arc_lengths[-1]
    return np.interp(sample_arc_lengths, arc_lengths, closed_path)


def _compute_polar_histogram(image: np.ndarray) -> np.ndarray:
    """Return the fraction of the set pixels in each (ring, sector) bin about their centroid."""
    set_pixels = cv2.findNonZero(image.view(np.uint8))
    if set_pixels is None:
        return np.zeros((_RING_COUNT, _SECTOR_COUNT))
    x, y = np.ascontiguousarray(set_pixels.reshape(-1, 2).T, np.float32)
    radii, angles = (values.ravel() for values in cv2.cartToPolar(x - x.mean(), y - y.mean()))
    rings = (radii * np.float32(_RING_COUNT / (radii.max() + 0.5))).astype(np.int32)
    sectors = (angles * np.float32(_SECTOR_COUNT / (2 * np.pi))).astype(np.int32) & (_SECTOR_COUNT - 1)
    counts = np.bincount(rings * _SECTOR_COUNT + sectors, minlength=_RING_COUNT * _SECTOR_COUNT)
    return counts.reshape(_RING_COUNT, _SECTOR_COUNT) / len(x)


@cache
def _build_legendre_table() -> np.ndarray:
    """Return the normalised associated Legendre functions as (order, degree, ring)."""
    heights = np.sin(np.arctan(2 * _RING_RADII))
    table = np.zeros((_HARMONIC_DEGREE_COUNT, _HARMONIC_DEGREE_COUNT, _RING_COUNT))
    for degree in range(_HARMONIC_DEGREE_COUNT):
        polynomial = np.polynomial.Legendre.basis(degree)
        for order in range(degree + 1):
            multiplicity = 2 if order > 0 else 1  # a positive order also represents its negative
            squared_scale = (2 * degree + 1) * multiplicity * factorial(degree - order) / factorial(degree + order)
            derivative = polynomial.deriv(order)(heights)
            table[order, degree] = squared_scale**0.5 * (1 - heights**2) ** (order / 2) * derivative
    return table


@cache
def _build_zernike_table() -> tuple[list[int], np.ndarray]:
    """Return each moment's repetition, and its radial polynomial as (moment, ring).

    Orders 0 and 1 are omitted, because normalising the area and the centroid makes them constant.
    """
    repetitions = []
    polynomials = []
    for order in range(2, _MAX_ZERNIKE_ORDER + 1):
        for repetition in range(order % 2, order + 1, 2):
            repetitions.append(repetition)
            polynomials.append(_evaluate_radial_polynomial(order, repetition))
    return repetitions, np.array(polynomials)


def _evaluate_radial_polynomial(order: int, repetition: int) -> np.ndarray:
    """Return the normalised Zernike radial polynomial at the radius of each ring."""
    half_sum = (order + repetition) // 2
    half_difference = (order - repetition) // 2
    values = np.zeros(_RING_COUNT)
    for k in range(half_difference + 1):
        denominator = factorial(k) * factorial(half_sum - k) * factorial(half_difference - k)
        values += (-1) ** k * factorial(order - k) / denominator * _RING_RADII ** (order - 2 * k)
    return (order + 1) ** 0.5 * values
