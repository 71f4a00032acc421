"""Segmentation of a page of sketches into its views.

A single hand-drawn sketch often has several connected components and must not be split. A page is therefore split
only if it has large shapes that are far apart.
"""

from collections.abc import Sequence
from itertools import chain, compress

import cv2
import numpy as np

from partseek_core.imaging.boxes import compute_centres, compute_gaps, compute_sizes, crop_image, is_aligned, is_inside
from partseek_core.imaging.components import (
    ConnectedComponent,
    compute_bounding_box,
    draw_components,
    find_components,
    stack_boxes,
)
from partseek_core.imaging.masks import apply_mask

type _View = list[ConnectedComponent]

_MAX_VIEW_COMPONENTS = 300  # only this many of the largest components can define a view
# Fractions of the largest component's span.
_MAX_SPECK_SPAN = 1 / 30
_MIN_VIEW_SPAN = 1 / 7
_MAX_GAP_WITHIN_VIEW = 0.04
# Fractions of the largest view's span.
_MIN_SECOND_VIEW_SPAN = 0.3
_MIN_GAP_BETWEEN_VIEWS = 0.12

_MIN_CLOSED_HOLE_FRACTION = 0.2
_ALIGNED_VIEW_WEIGHT = 3


def extract_views(darkness: np.ndarray, ink: np.ndarray, max_views: int) -> list[np.ndarray]:
    """Return one to `max_views` crops of the (height, width) `darkness`, one per view, the most informative first.

    `ink` is the mask of the marks in `darkness`.
    """
    components = find_components(ink)
    views = _group_into_views(components) if max_views > 1 else []
    if not _has_separate_views(views):
        return [_crop_single_sketch(darkness, components)]
    return [_crop_view(darkness, view) for view in _rank_views(views)[:max_views]]


def _crop_single_sketch(darkness: np.ndarray, components: Sequence[ConnectedComponent]) -> np.ndarray:
    """Crop `darkness` to all but the smallest `components`, so that a speck in a corner does not affect the crop."""
    min_span = _MAX_SPECK_SPAN * components[0].span
    box = compute_bounding_box(component for component in components if component.span > min_span)
    return crop_image(darkness, box)


def _crop_view(darkness: np.ndarray, view: _View) -> np.ndarray:
    """Crop `darkness` to `view`, and clear the pixels that are not on or next to its components."""
    mask = cv2.dilate(draw_components(view, darkness.shape), None)
    return crop_image(apply_mask(darkness, mask), compute_bounding_box(view))


def _group_into_views(components: Sequence[ConnectedComponent]) -> list[_View]:
    """Merge large components whose boxes nearly touch, then add each small component to the views that contain it."""
    largest_span = components[0].span
    max_gap = _MAX_GAP_WITHIN_VIEW * largest_span
    large_components = [
        component for component in components[:_MAX_VIEW_COMPONENTS] if component.span > _MIN_VIEW_SPAN * largest_span
    ]
    views: list[_View] = []
    for component in large_components:
        merged = [component]
        while neighbours := _find_neighbours(merged, views, max_gap):
            views = [view for view in views if view not in neighbours]
            merged = list(chain(*neighbours, merged))
        views.append(merged)

    small_components = components[len(large_components) :]
    small_centres = compute_centres(stack_boxes(small_components))
    for view in views:
        view.extend(compress(small_components, is_inside(small_centres, compute_bounding_box(view))))
    return views


def _find_neighbours(view: _View, candidates: Sequence[_View], max_gap: float) -> list[_View]:
    box = compute_bounding_box(view)
    return [candidate for candidate in candidates if compute_gaps(compute_bounding_box(candidate), box) < max_gap]


def _has_separate_views(views: Sequence[_View]) -> bool:
    """Return whether shapes are separate views, not disconnected parts of one sketch or a hole pattern."""
    if len(views) < 2:
        return False
    boxes = _stack_view_boxes(views)
    spans = compute_sizes(boxes).max(axis=1)
    largest_index = spans.argmax()
    second_index = np.argsort(spans)[-2]
    if spans[second_index] <= _MIN_SECOND_VIEW_SPAN * spans[largest_index]:
        return False
    closed_count = sum(any(component.hole_fraction > _MIN_CLOSED_HOLE_FRACTION for component in view) for view in views)
    if len(views) > 2 and closed_count > 1:
        return True
    gap = compute_gaps(boxes[second_index], boxes[largest_index])
    return bool(gap > _MIN_GAP_BETWEEN_VIEWS * spans[largest_index])


def _rank_views(views: Sequence[_View]) -> list[_View]:
    """Sort by descending size, favouring views that are aligned as projections over pictorial and detail views."""
    boxes = _stack_view_boxes(views)
    has_aligned_view = is_aligned(boxes[:, None], boxes).sum(axis=1) > 1  # each view is aligned with itself
    scores = compute_sizes(boxes).sum(axis=1) * np.where(has_aligned_view, _ALIGNED_VIEW_WEIGHT, 1)
    return [views[index] for index in np.argsort(-scores, kind="stable")]


def _stack_view_boxes(views: Sequence[_View]) -> np.ndarray:
    return np.array([compute_bounding_box(view) for view in views])
