"""The URL holds the search, and a link names a file."""

# ruff: noqa: RUF001 - the page writes sizes with the multiplication sign

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from partseek_query.hole_patterns import MAX_PATTERN_HOLES
from partseek_query.options import MAX_FEEDBACK_PARTS
from tests.support.browser import draw_on_pad
from tests.support.helpers import create_assembly_file
from tests.support.similar_parts import create_bar
from tests.web.page_helpers import (
    SQUARE_STROKES,
    choose_vault_file,
    click_button,
    create_link,
    expect_first_result,
    locate_heading,
    locate_result_names,
    on_each_device,
    search_by_words,
)

SCROLL_TO_END = """new Promise((resolve) => {
    addEventListener("scrollend", () => resolve(scrollY));
    scrollTo(0, document.body.scrollHeight);
})"""
DECODE_LINKS = """async (links) => {
    const { decodeState, DEFAULT_STATE } = await import("./page/state/url_codec.js");
    return links.map((link) => decodeState(link.slice(link.indexOf("#")), DEFAULT_STATE));
}"""
IS_PAD_BLANK = "(pad) => !pad.getContext('2d').getImageData(0, 0, pad.width, pad.height).data.some(Boolean)"


def copy_link(page):
    click_button(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def open_in_new_tab(page, link):
    tab = page.context.new_page()
    tab.goto(link)
    return tab


def find_card_link(page, service_url, name):
    page.goto(create_link(service_url, words=name))
    return page.locator(".card-body", has=page.get_by_text(name, exact=True)).get_attribute("href")


@contextmanager
def publish_edit(workshop, service, contents_by_path):
    """Serve a snapshot in which the files have the given content, and restore them on exit."""
    originals = {path: (workshop.vault / path).read_bytes() for path in contents_by_path}
    try:
        workshop.run_index(contents_by_path)
        service.poll()
        yield
    finally:
        workshop.run_index(originals)
        service.poll()


@on_each_device
def test_pasted_link_restores_the_strokes_words_filters_classes_feedback_and_panel(open_families):
    page = open_families(filters="size=60", words="stl")
    page.get_by_label("Tolerance").select_option("25")
    click_button(page, "Sketch")
    draw_on_pad(page, SQUARE_STROKES)
    expect(page.locator("[aria-busy=false] #results-heading")).to_contain_text("your sketch")
    page.locator(".class-tile input").first.check()
    page.locator(".card-actions [aria-label$='as relevant']").first.click()
    expect(page.locator(".card [aria-pressed=true]")).to_have_count(1)
    names = locate_result_names(page).all_text_contents()
    page.locator(".card-body").first.click()
    expect(page.locator(".overlays path")).to_have_count(2)

    tab = open_in_new_tab(page, page.url)

    expect(locate_result_names(tab)).to_have_text(names)
    expect(tab.get_by_role("dialog").locator("h2")).to_have_text(names[0])
    expect(tab.locator(".overlays path")).to_have_count(2)
    expect(tab.locator("#words")).to_have_value("stl")
    expect(tab.locator("[name=size]")).to_have_value("60")
    expect(tab.locator("[name=tolerance]")).to_have_value("25")
    expect(tab.locator(".class-tile :checked")).to_have_count(1)
    expect(tab.locator("#votes button")).to_have_count(1)
    assert not tab.locator(".pad canvas").first.evaluate(IS_PAD_BLANK)


@on_each_device
def test_back_and_forward_move_between_a_sketch_and_a_part(open_families):
    page = open_families()
    draw_on_pad(page, SQUARE_STROKES)
    page.get_by_role("button", name="More like").first.click()
    expect(locate_heading(page)).to_contain_text(".stl")

    page.go_back()
    expect(locate_heading(page)).to_have_text("Similar to your sketch")
    page.go_forward()
    expect(locate_heading(page)).to_contain_text(".stl")


def test_back_restores_a_cleared_sketch(open_families):
    page = open_families()
    draw_on_pad(page, SQUARE_STROKES)
    click_button(page, "Clear")
    expect(page.locator(".pad.is-empty").first).to_be_visible()

    page.go_back()

    expect(page.locator(".pad:not(.is-empty)").first).to_be_visible()


def test_back_closes_the_panel(open_families):
    page = open_families(words="nut-002")
    page.locator(".card-body").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()

    page.go_back()

    expect(page.get_by_role("dialog")).to_be_hidden()


@on_each_device
def test_new_search_scrolls_to_the_top_and_back_restores_the_position(open_families):
    page = open_families(words="stl")
    expect(locate_result_names(page)).to_have_count(24)
    page.evaluate(SCROLL_TO_END)

    search_by_words(page, "gear")
    expect(locate_heading(page)).to_contain_text("gear")
    assert page.evaluate("scrollY") == 0

    page.go_back()
    expect(page.locator(".card").nth(23)).to_be_in_viewport()


@on_each_device
def test_upload_survives_a_reload(open_families, vault):
    page = open_families()
    choose_vault_file(page, vault, "shaft/shaft-003.stl")
    expect(page).to_have_url(re.compile("upload="))

    page.reload()

    expect_first_result(page, "shaft-003")


def test_link_to_an_upload_of_another_browser_asks_for_the_file(open_families):
    page = open_families(mode="file", upload="abc/bracket.step")

    expect(page.locator("#remarks")).to_have_text("bracket.step is not stored in this browser; open the file again.")


def test_damaged_link_is_read_as_far_as_possible(open_families):
    page = open_families(sketches="!!.AB", top="-1", mode="other", filters=["=", "toString=1"], words="nut-002")

    expect_first_result(page, "nut-002")


def test_link_is_decoded_within_the_limits_of_the_service(open_families):
    fields = {
        "like": "a.stl",
        "relevant": [f"{number // 2}.stl" for number in range(60)],
        "irrelevant": [f"{number}.stl" for number in range(60)],
        "holeIds": "_".join(["-1", "1.5", "1e9", "", *map(str, range(1, 600))]),
        "faceIds": "1",
        "words": "w" * 300,
        "filters": ["tolerance=x", "kind=x", "latest=yes", "mirror=0", "other=1", "same_size=true", "size=5"],
        "compare": ["x", "part:", "part:a.stl"],
    }
    file_fields = {"mode": "file", "unit": "yd", "crop": "0.5_0_0.2_1", "sheetViews": "2_2_x"}

    state, file_state = open_families().evaluate(
        DECODE_LINKS, [create_link("", **fields), create_link("", **file_fields)]
    )

    assert state["relevant"] == [f"{number}.stl" for number in range(MAX_FEEDBACK_PARTS - 1)]
    assert state["irrelevant"] == [f"{number}.stl" for number in range(19, 19 + MAX_FEEDBACK_PARTS)]
    assert (state["holeIds"], state["faceIds"]) == (list(range(1, 1 + MAX_PATTERN_HOLES)), [])
    assert (state["words"], state["filters"], state["compare"]) == ("w" * 200, {"size": "5"}, ["part:a.stl"])
    assert (file_state["unit"], file_state["crop"], file_state["sheetViews"]) == ("mm", [], [2])


def test_link_with_a_part_id_searches_by_that_part(open_families, index):
    page = open_families(like=index.part("nut/nut-002.stl").part)

    expect(locate_heading(page)).to_have_text("Similar to nut-002.stl")


def test_link_with_a_vote_on_a_missing_part_searches_without_it(open_families, allowed_errors):
    allowed_errors.append("status of 404")

    page = open_families(like="nut/nut-002.stl", irrelevant=["deleted.stl", "gear/gear-001.stl"])

    expect_first_result(page, "nut")
    expect(page.locator("#votes button")).to_have_text(["gear-001.stl"])


@on_each_device
def test_copied_link_opens_its_file_among_files_with_the_same_content(open_workshop):
    page = open_workshop(part="electronics/L_0603.stl")
    page.get_by_role("link", name="electronics/C_0603.stl").click()
    expect(page.locator(".properties")).to_contain_text("C_0603.stl")

    tab = open_in_new_tab(page, copy_link(page))

    expect(tab.locator(".properties")).to_contain_text("C_0603.stl")


def test_copied_link_opens_a_body(open_workshop):
    page = open_workshop(words="wheel")
    page.locator(".card-body").first.click()

    tab = open_in_new_tab(page, copy_link(page))

    expect(tab.get_by_role("dialog")).to_contain_text(re.compile("^wheel.*Used in.*drive.3mf"))


def test_links_outlive_an_edit_or_report_it(open_workshop, workshop, workshop_service, allowed_errors):
    allowed_errors.append("status of 404")
    page = open_workshop(part="plates/plate-60.stl")
    file_link = copy_link(page)
    page.get_by_label("4 × Ø4 through").check()
    click_button(page, "Search by 4 holes")
    holes_link = page.url
    arm_link, wheel_link = (find_card_link(page, workshop_service.url, name) for name in ("arm", "wheel"))
    edited_files = {
        "plates/plate-60.stl": (workshop.vault / "plates/plate-80.stl").read_bytes(),
        "drive.3mf": create_assembly_file("3mf", arm=(create_bar(44), 2)),
    }

    with publish_edit(workshop, workshop_service, edited_files):
        page.goto(file_link)
        expect(page.locator(".properties")).to_contain_text("80 × 40 × 5")
        page.goto(arm_link)
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("^arm.*44 × 20 × 10"))
        page.goto(wheel_link)
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("^drive.3mf.*“wheel” has been changed"))
        page.goto(holes_link)
        expect(page.locator("#remarks")).to_contain_text("has changed since its holes or faces were selected")


@pytest.mark.parametrize("state", [{"part": "a.stl"}, {"like": "a.stl"}, {"compare": ["part:a.stl", "part:key.step"]}])
def test_link_to_a_missing_file_says_so(open_workshop, allowed_errors, state):
    allowed_errors.append("status of 404")

    page = open_workshop(**state)

    expect(page.locator(".banner.error:visible")).to_have_text(re.compile(r"moved or deleted.* access to it\.$"))
