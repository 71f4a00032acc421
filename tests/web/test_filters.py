"""The filter bar."""

# ruff: noqa: RUF001 - the page writes sizes with the multiplication sign

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.page_helpers import assert_accessible, click_button, locate_result_names, on_each_device
from tests.web.workshop import BRACKET_DRAWING

LENGTHS_BY_TEXT = {
    "13mm x 6.5mm": [13, 6.5],
    "Ø13": [13],
    "⌀ 13 × 6,5": [13, 6.5],
    ".5": [0.5],
    " 40X20*5 mm ": [40, 20, 5],
    "4 by 2 cm": [40, 20],
    '1/2 x 1 1/2"': [12.7, 38.1],
    "40 x": [40],
    "big": [],
    "1/0": [],
    "1,200 x 800": [],
    "0,125": [0.125],
    "-3": [],
    "1.2.3": [],
}


@pytest.fixture
def plate_page(open_workshop):
    """A page that shows the parts that are similar to plate-60.stl."""
    page = open_workshop(like="plates/plate-60.stl")
    expect(locate_result_names(page).filter(has_text="bracket")).to_be_visible()
    return page


def submit_size(page, text):
    """Enter `text` in the size filter, and return the lengths in the request that follows."""
    with page.expect_request("**/v1/parts?*") as event:
        page.get_by_label("Size", exact=True).fill(text)
        page.keyboard.press("Enter")
    return [float(length) for length in parse_qs(urlsplit(event.value.url).query).get("size", [])]


@on_each_device
def test_sizes_are_read_as_people_type_them(open_workshop):
    page = open_workshop(filters="is.material=Stainless steel")
    expect(locate_result_names(page)).to_have_text(["plate-80.stl"])
    click_button(page, "Filters")

    assert {text: submit_size(page, text) for text in LENGTHS_BY_TEXT} == LENGTHS_BY_TEXT


def test_size_restricts_the_results(plate_page):
    plate_page.get_by_label("Size", exact=True).fill("80mm x 40mm")

    expect(locate_result_names(plate_page)).to_have_text(["plate-80.stl"])


@on_each_device
def test_invalid_size_is_marked_and_the_other_filters_still_apply(plate_page):
    click_button(plate_page, "Filters")
    plate_page.get_by_label("Size", exact=True).fill("big")

    plate_page.get_by_label("Material").select_option("Stainless steel")

    expect(locate_result_names(plate_page)).to_have_text(["plate-80.stl"])
    expect(plate_page.locator(".filter", has=plate_page.locator("[name=size]"))).to_contain_text("Not applied")
    assert_accessible(plate_page)


def test_same_size_removes_other_sizes_until_the_filters_are_cleared(plate_page):
    plate_page.get_by_label("Same size").check()
    expect(locate_result_names(plate_page)).to_have_text(["plate-60.stl"])

    click_button(plate_page, "Clear filters")
    expect(locate_result_names(plate_page).filter(has_text="bracket")).to_be_visible()


@on_each_device
def test_filter_that_is_set_stays_visible_in_a_collapsed_bar(open_workshop):
    page = open_workshop(filters="min.mass=2,5")

    expect(locate_result_names(page)).to_have_text(["plate-80.stl"])
    expect(page.get_by_label("Mass from")).to_be_visible()
    expect(page.get_by_label("Hole diameter")).to_be_hidden()


def test_field_with_many_values_is_filtered_by_text(open_workshop):
    page = open_workshop()
    click_button(page, "Filters")

    page.get_by_label("Supplier contains").fill("maker 50")

    expect(locate_result_names(page)).to_have_text(["pin-50.stl"])


def test_filter_on_an_unknown_field_has_a_control(open_workshop, allowed_errors):
    allowed_errors.append("status of 422")

    page = open_workshop(filters="is.colour=red")

    expect(page.locator("#remarks")).to_contain_text("no such field")
    expect(page.get_by_label("Colour")).to_have_value("red")


def test_kind_restricts_the_results_to_drawings(open_workshop):
    page = open_workshop()

    page.get_by_label("Show", exact=True).select_option("drawing")

    expect(locate_result_names(page)).to_have_text(["bracket-b.pdf"])


def test_size_is_marked_as_not_applied_to_drawings(open_workshop):
    page = open_workshop(filters=["kind=drawing", "size=60"])

    expect(locate_result_names(page)).to_have_text(["bracket-b.pdf"])
    expect(page.locator("#filters")).to_contain_text("Not applied: only models are measured")


def test_filters_that_need_a_model_do_not_apply_to_a_search_by_a_drawing(open_workshop):
    page = open_workshop(like=BRACKET_DRAWING, filters=["same_size=true", "mirror=false"])

    expect(locate_result_names(page).filter(has_text="bracket-b.stl")).to_be_visible()
    expect(page.get_by_label("Same size")).to_be_hidden()
