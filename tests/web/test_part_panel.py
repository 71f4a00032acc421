"""The panel that shows a part, and the comparison of two."""

# ruff: noqa: RUF001 - the page writes sizes with the multiplication sign

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web.page_helpers import (
    assert_accessible,
    click_button,
    expect_first_result,
    locate_heading,
    locate_result_names,
    on_each_device,
    with_webgl,
)
from tests.web.workshop import BRACKET, LARGE_WASHER, SMALL_WASHER


def locate_section(page, title):
    return page.get_by_role("dialog").locator("section", has=page.get_by_role("heading", name=title))


def locate_views(page):
    return page.get_by_role("img", name="3D view")


def capture_views(page):
    """Return the RGB pixels of both 3D views, without their edges and scale bars."""
    expect(locate_views(page)).to_have_count(2)
    images = [Image.open(BytesIO(view.screenshot())).convert("RGB") for view in locate_views(page).all()]
    return [np.asarray(image, int)[10:-35, 3:-3] for image in images]


@on_each_device
def test_panel_shows_the_location_metadata_holes_and_duplicates(open_workshop):
    page = open_workshop(part=BRACKET)

    expect(page.locator(".properties")).to_contain_text(re.compile(r"P:\\cad\\brackets\\released\\bracket-b.stl.*1001"))
    expect(page.locator(".hole-list li")).to_have_text(["1 × Ø4 through", "1 × Ø8 through"])
    expect(locate_section(page, "Identical parts")).to_contain_text("angle.stl")
    expect(locate_section(page, "Mirror images")).to_contain_text("left hand.stl")
    assert_accessible(page)


def test_script_url_in_metadata_is_not_a_link(open_workshop):
    properties = open_workshop(part=BRACKET).locator(".properties")

    expect(properties).to_contain_text("javascript:alert")
    expect(properties.get_by_role("link")).to_have_count(0)


def test_escape_closes_the_panel_and_returns_the_focus_to_its_card(open_workshop):
    page = open_workshop(words="plate-60")
    page.locator(".card-body").first.press("Enter")
    expect(page.locator(".properties")).to_be_visible()

    page.keyboard.press("Escape")

    expect(page).not_to_have_url(re.compile("part="))
    expect(page.locator(".card-body").first).to_be_focused()


def test_copy_path_copies_the_location(open_workshop):
    page = open_workshop(part="key.step")

    click_button(page, "Copy path")

    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "P:\\cad\\key.step"


def test_edit_as_a_sketch_searches_by_the_strokes_of_the_part(open_families):
    page = open_families(part="pillow-block/pillow-block-002.stl")

    click_button(page, "Edit as a sketch")

    expect(locate_heading(page)).to_have_text("Similar to your sketch")
    expect_first_result(page, "pillow-block")


@on_each_device
def test_tree_leads_to_a_component_and_where_it_is_used(open_workshop):
    page = open_workshop(part="machine.step")

    click_button(page, "Components of frame")
    assert_accessible(page)
    page.locator(".tree").get_by_role("link", name="key").click()

    expect(locate_section(page, "Used in")).to_contain_text(re.compile("machine.step4 × key"))


@on_each_device
def test_drawing_of_a_model_opens_in_a_viewer_with_pages(open_workshop):
    page = open_workshop(part=BRACKET)
    locate_section(page, "Drawings").get_by_role("link", name="bracket-b.pdf").click()

    with page.expect_response("**/pages/2") as event:
        click_button(page, "Next page")

    assert event.value.ok
    expect(page.get_by_role("img", name="Page 2 of 2")).to_be_visible()
    expect(locate_section(page, "Models")).to_contain_text("bracket-b.stl")
    assert_accessible(page)


@on_each_device
def test_holes_selected_in_the_list_are_searched_for(open_workshop):
    page = open_workshop(part="plates/plate-60.stl")

    page.get_by_label("4 × Ø4 through").check()
    expect(page.get_by_role("button", name="Search by 4 holes")).to_be_in_viewport()
    click_button(page, "Search by 4 holes")

    expect(locate_result_names(page)).to_contain_text(["plate-", "plate-"])


@with_webgl
@on_each_device
def test_hole_clicked_in_3d_is_searched_for(open_workshop):
    page = open_workshop(part=LARGE_WASHER)

    locate_views(page).click()
    click_button(page, "Search by 1 hole")

    expect(locate_result_names(page)).to_have_text([LARGE_WASHER.removeprefix("washers/")])


@with_webgl
def test_face_clicked_in_3d_is_searched_for(open_workshop):
    page = open_workshop(part="plates/plate-60.stl")

    click_button(page, "Faces")
    locate_views(page).click()
    click_button(page, "Search by 1 face")

    expect(locate_heading(page)).to_have_text("With these faces of plate-60.stl")
    expect(locate_result_names(page)).to_have_text(["plate-60.stl"])


@with_webgl
def test_dragging_rotates_the_3d_view(open_workshop):
    view = locate_views(open_workshop(part="key.step"))
    initial_image = view.screenshot()

    view.drag_to(view, target_position={"x": 20, "y": 20})

    assert view.screenshot() != initial_image


def test_parts_of_two_searches_are_compared(open_workshop):
    page = open_workshop(words="plate-60")
    click_button(page, "Compare plate-60.stl")
    page.get_by_label("Search by words").fill("plate-80")

    click_button(page, "Compare plate-80.stl")

    expect(page.locator(".differences")).to_contain_text("length 60 → 80")
    expect(page.locator("tr.differs", has_text="Material")).to_have_text("MaterialBrassStainless steel")


@with_webgl
@on_each_device
def test_comparison_colours_the_deviations_and_has_a_legend(open_workshop):
    page = open_workshop(compare=["part:plates/plate-60.stl", "part:plates/plate-80.stl"])

    _, pixels = capture_views(page)

    is_coloured = pixels[..., 0] - pixels[..., 2] > 60
    assert is_coloured.any()
    expect(page.locator(".ticks span")).to_have_text(["0 mm", "5 mm", "10 mm"])
    assert_accessible(page)


@with_webgl
def test_scaled_copies_are_drawn_at_one_scale(open_workshop):
    page = open_workshop(compare=[f"part:{SMALL_WASHER}", f"part:{LARGE_WASHER}"])

    widths = [np.count_nonzero((pixels != pixels[0, 0]).any(axis=(0, 2))) for pixels in capture_views(page)]

    assert widths[0] / widths[1] == pytest.approx(0.3, abs=0.02)
