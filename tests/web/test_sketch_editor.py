"""The sketch editor, observed through the strokes that it sends to the service."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from partseek_core.rendering.cameras import compute_camera_frame
from tests.support.browser import draw_on_pad, simulate_pad_strokes
from tests.web.page_helpers import (
    SQUARE_STROKES,
    expect_first_result,
    expect_log_message,
    locate_result_names,
    on_each_device,
    on_phone,
)

RECTANGLE_DRAG = [(0.1, 0.1), (0.5, 0.3)]
DRAG_ACROSS_TOP_EDGE = [(0.3, 0.05), (0.3, 0.15)]
UNIT_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 25))
TIDY_STROKES = "async (strokes) => strokes.map((await import('./page/sketch/tidying.js')).tidyStroke)"
# Logs the strokes of each search, except those that are sent during a drag.
LOG_SENT_STROKES = """{
    let isPointerDown = false;
    addEventListener("pointerdown", () => { isPointerDown = true; }, true);
    addEventListener("pointerup", () => { isPointerDown = false; }, true);
    const sendRequest = fetch;
    window.fetch = (url, options) => {
        if (!isPointerDown && options?.body?.has?.("strokes")) console.debug(options.body.get("strokes"));
        return sendRequest(url, options);
    };
}"""


@pytest.fixture
def sketch_page(context, open_families):
    context.add_init_script(LOG_SENT_STROKES)
    return open_families()


def capture_sent_strokes(page, action):
    """Call `action`, which makes one edit, and return the strokes of the first sketch in the search that follows."""
    with expect_log_message(page, "[[") as event:
        action()
    return json.loads(event.value.text)[0]


def press_and_draw(page, key, *strokes):
    """Press the shortcut `key`, draw `strokes`, and return the strokes that the page sends."""

    def send_input():
        page.keyboard.press(key)
        draw_on_pad(page, strokes)

    return capture_sent_strokes(page, send_input)


def convert_to_stroke(complex_points):
    """Scale points around the unit circle to a radius of 0.2 on the pad."""
    return 0.2 * np.column_stack([complex_points.real, complex_points.imag]) + 0.6


@pytest.fixture
def erased_page(sketch_page):
    """A page with a rectangle that the eraser has split into two strokes."""
    press_and_draw(sketch_page, "r", RECTANGLE_DRAG)
    press_and_draw(sketch_page, "e", DRAG_ACROSS_TOP_EDGE)
    return sketch_page


def test_three_views_find_the_part_in_any_order(sketch_page):
    sketch_page.keyboard.press("3")
    for pad_index, angles in enumerate([(-90, 90), (0, 0), (-90, 0)]):
        draw_on_pad(sketch_page, simulate_pad_strokes("bracket", compute_camera_frame(*angles), 8), pad_index)

    expect_first_result(sketch_page, "bracket")


def test_results_appear_before_the_stroke_ends(sketch_page):
    draw_on_pad(sketch_page, SQUARE_STROKES, release_button=False)

    expect(locate_result_names(sketch_page).first).to_be_visible()


@on_phone
def test_touch_adds_a_stroke(sketch_page):
    press_and_draw(sketch_page, "p", *SQUARE_STROKES)
    box = sketch_page.locator(".pad canvas").first.bounding_box()
    devtools = sketch_page.context.new_cdp_session(sketch_page)

    def swipe_across_pad():
        for event_type, offsets in [("touchStart", [50]), ("touchMove", [100]), ("touchMove", [150]), ("touchEnd", [])]:
            points = [{"x": box["x"] + offset, "y": box["y"] + 30} for offset in offsets]
            devtools.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})

    assert len(capture_sent_strokes(sketch_page, swipe_across_pad)) == 2


def test_rectangle_tool_draws_a_closed_polyline(sketch_page):
    [rectangle] = press_and_draw(sketch_page, "r", RECTANGLE_DRAG)

    assert len(rectangle) == 5


def test_eraser_splits_a_stroke(sketch_page):
    press_and_draw(sketch_page, "r", RECTANGLE_DRAG)

    assert len(press_and_draw(sketch_page, "e", DRAG_ACROSS_TOP_EDGE)) == 2


def test_undo_reverts_the_last_edit(erased_page):
    assert len(press_and_draw(erased_page, "Control+z")) == 1


def test_redo_repeats_the_undone_edit(erased_page):
    press_and_draw(erased_page, "Control+z")

    assert len(press_and_draw(erased_page, "Control+Shift+z")) == 2


def test_pen_shortcut_returns_to_freehand_drawing(erased_page):
    strokes = press_and_draw(erased_page, "p", [(0.1, 0.9), (0.5, 0.8), (0.9, 0.9)])

    assert len(strokes[-1]) == 3


def test_delete_clears_the_sketch(erased_page):
    expect(locate_result_names(erased_page).first).to_be_visible()

    erased_page.keyboard.press("Delete")

    expect(erased_page.get_by_text("Sketch a part to find it")).to_be_visible()


@on_each_device
def test_tap_leaves_a_dot(sketch_page):
    [dot] = press_and_draw(sketch_page, "p", [(0.5, 0.5)])

    assert np.allclose(dot, 0.5, atol=0.01)
    expect(sketch_page.locator(".pad").first).not_to_contain_class("is-empty")


@on_each_device
def test_ink_outside_the_pad_is_not_searched(sketch_page):
    strokes = press_and_draw(sketch_page, "p", [(0.6, 0.2), (1.2, 0.2), (1.2, 0.8), (0.6, 0.8)])

    assert np.allclose(strokes, [[(0.6, 0.2), (1, 0.2)], [(1, 0.8), (0.6, 0.8)]], atol=0.01)


@pytest.mark.parametrize("key", ["Control+z", "Delete"])
@on_each_device
def test_undo_and_clear_leave_the_hidden_views(sketch_page, key):
    sketch_page.keyboard.press("3")
    for pad_index in (0, 1):
        draw_on_pad(sketch_page, SQUARE_STROKES, pad_index)
    sketch_page.keyboard.press("1")

    sketch_page.keyboard.press(key)
    sketch_page.keyboard.press("3")

    expect(sketch_page.locator(".pad")).to_have_class(["pad is-empty", "pad", "pad is-empty"])


@on_each_device
def test_tidy_straightens_a_stroke_until_it_is_undone(sketch_page):
    [drawn] = press_and_draw(sketch_page, "p", [(0.1, 0.9), (0.5, 0.92), (0.9, 0.91)])

    [[start, end]] = press_and_draw(sketch_page, "t")

    assert start[1] == end[1]
    assert press_and_draw(sketch_page, "Control+z") == [drawn]


def test_tidy_rounds_a_circle_and_keeps_polygons(sketch_page):
    distorted_circle = UNIT_CIRCLE * (1 + 0.025 * (UNIT_CIRCLE**3).real)
    shapes = [distorted_circle, UNIT_CIRCLE[::4], UNIT_CIRCLE[::3], UNIT_CIRCLE[::2]]
    strokes = [convert_to_stroke(shape).tolist() for shape in shapes]

    circle, *polygons = sketch_page.evaluate(TIDY_STROKES, strokes)

    assert np.ptp(np.linalg.norm(np.array(circle) - np.mean(circle[:-1], axis=0), axis=1)) < 1e-3
    assert polygons == strokes[1:]
