"""Connected components of an ink mask."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from partseek_core.imaging.boxes import compute_sizes, crop_image, merge_boxes


@dataclass(eq=False)
class ConnectedComponent:
    """A set of connected ink pixels, described by OpenCV contours of shape (n, 1, 2)."""

    contour: np.ndarray  # the outer boundary
    box: np.ndarray  # left, top, right, bottom; right and bottom are exclusive
    span: int  # the longer side of the box, in pixels
    holes: list[np.ndarray] = field(default_factory=list)  # the inner boundaries

    @property
    def size(self) -> np.ndarray:
        """The width and height of the box."""
        return compute_sizes(self.box)

    @property
    def box_area(self) -> int:
        """The number of pixels in the box."""
        return int(self.size.prod())

    @property
    def hull_area(self) -> float:
        """The area of the convex hull, in pixels."""
        return cv2.contourArea(cv2.convexHull(self.contour))

    @cached_property
    def mask(self) -> np.ndarray:
        """The component's pixels, cropped to its box."""
        canvas = np.zeros(self.size[::-1], np.uint8)
        return cv2.drawContours(canvas, [self.contour, *self.holes], -1, 1, cv2.FILLED, offset=-self.box[:2])

    @cached_property
    def hole_fraction(self) -> float:
        """The total area of the holes, as a fraction of the box."""
        return sum(map(cv2.contourArea, self.holes)) / self.box_area


def find_components(ink: np.ndarray) -> list[ConnectedComponent]:
    """Return the connected components of the mask `ink`, by descending span."""
    contours, hierarchy = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    parent_indices = hierarchy.reshape(-1, 4)[:, 3].tolist()  # -1 for an outer contour
    components: dict[int, ConnectedComponent] = {}
    for index, (contour, parent_index) in enumerate(zip(contours, parent_indices, strict=True)):
        if parent_index < 0:
            left, top, width, height = cv2.boundingRect(contour)
            box = np.array([left, top, left + width, top + height])
            components[index] = ConnectedComponent(contour, box, span=max(width, height))
    for contour, parent_index in zip(contours, parent_indices, strict=True):
        if parent_index >= 0:
            components[parent_index].holes.append(contour)
    return sorted(components.values(), key=lambda component: -component.span)


def stack_boxes(components: Iterable[ConnectedComponent]) -> np.ndarray:
    """Return the boxes of `components` as an (n, 4) array."""
    return np.array([component.box for component in components]).reshape(-1, 4)


def compute_bounding_box(components: Iterable[ConnectedComponent]) -> np.ndarray:
    """Return the smallest box that contains all `components`, of which there must be at least one."""
    return merge_boxes(stack_boxes(components))


def draw_components(components: Iterable[ConnectedComponent], shape: tuple[int, ...]) -> np.ndarray:
    """Return a mask of the (height, width) `shape` that is 1 on the pixels of `components`."""
    mask = np.zeros(shape, np.uint8)
    for component in components:
        crop_image(mask, component.box)[:] |= component.mask
    return mask
