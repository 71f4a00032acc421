"""The text form of a photo's crop box."""

from typing import NamedTuple

MAX_CROP_BOX_LENGTH = 200  # characters


class CropBox(NamedTuple):
    """A rectangle of an upright image, in fractions of its width and height from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float


def parse_crop_box(text: str) -> CropBox | None:
    """Parse "LEFT,TOP,RIGHT,BOTTOM", or return None for "auto". Raises `ValueError` for any other text."""
    if text.strip().lower() == "auto":
        return None
    try:
        box = CropBox(*map(float, text.split(",")))
        if 0 <= box.left < box.right <= 1 and 0 <= box.top < box.bottom <= 1:
            return box
    except TypeError, ValueError:
        pass
    raise ValueError(
        f"expected LEFT,TOP,RIGHT,BOTTOM in fractions of the image, as in 0.2,0.1,0.8,0.9, or auto, but got {text!r}"
    )
