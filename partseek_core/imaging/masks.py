"""Basic operations on single-channel images and masks. A mask is a uint8 image of zeros and ones."""

import cv2
import numpy as np


def create_square_kernel(side: int) -> np.ndarray:
    """Return a (side, side) structuring element for OpenCV's morphological operations."""
    return np.ones((side, side), np.uint8)


def apply_mask(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return a copy of `image` that is 0 wherever `mask`, of type uint8 or bool, is 0."""
    return cv2.copyTo(image, mask.view(np.uint8))


def pad_image(image: np.ndarray, width: int, border_type: int = cv2.BORDER_CONSTANT) -> np.ndarray:
    """Return `image` with `width` pixels added on each side; they are 0 for the default `border_type`."""
    return cv2.copyMakeBorder(image, width, width, width, width, border_type)


def get_border_pixels(image: np.ndarray) -> np.ndarray:
    """Return the first and last row and column of `image` as one flat array."""
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def convert_to_grey(pixels: np.ndarray) -> np.ndarray:
    """Return the greyscale, RGB or RGBA image `pixels` in greyscale, on a white background."""
    if pixels.ndim == 2:
        return pixels
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return grey if pixels.shape[2] == 3 else 255 - cv2.multiply(255 - grey, pixels[..., 3], scale=1 / 255)
