"""Searching by a file, and what the page shows of it."""

# ruff: noqa: RUF001 - the page writes sizes with the multiplication sign

import base64
import itertools
import re

import pytest
from playwright.sync_api import expect

from partseek.datasets.solids import convert_to_mesh, create_box, create_through_hole, translate_solid
from partseek.datasets.vault import generate_part, write_part
from tests.support.helpers import create_sketch_file
from tests.support.similar_parts import create_bracket
from tests.web.page_helpers import (
    assert_accessible,
    choose_file,
    choose_vault_file,
    click_button,
    delay_response,
    expect_first_result,
    hold_request,
    load_page,
    locate_heading,
    locate_result_names,
    on_each_device,
    search_by_words,
    with_webgl,
)
from tests.web.workshop import BRACKET, BRACKET_DRAWING

DISPATCH_FILE_EVENT = """([eventType, filename, base64]) => {
    const transfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    transfer.items.add(new File([bytes], filename, { type: "image/png" }));
    const EventClass = eventType === "drop" ? DragEvent : ClipboardEvent;
    dispatchEvent(new EventClass(eventType, { dataTransfer: transfer, clipboardData: transfer }));
}"""


def choose_mesh(page, mesh, directory):
    write_part(mesh, directory / "mesh.stl")
    choose_vault_file(page, directory, "mesh.stl")


def drop_path(page, path):
    """Drop a file or directory of the file system, as a user does."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for event_type in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": event_type, "x": 160, "y": 500, "data": data})


@pytest.mark.parametrize(("event_type", "family"), [("drop", "gear"), ("paste", "bracket")])
def test_dropped_or_pasted_image_finds_its_family(open_families, event_type, family):
    page = open_families()
    filename, content = create_sketch_file(family)

    page.evaluate(DISPATCH_FILE_EVENT, [event_type, filename, base64.b64encode(content).decode()])

    expect_first_result(page, family)


@on_each_device
def test_dropped_directory_is_refused(open_families, vault):
    page = open_families()

    drop_path(page, vault / "gear")

    expect(page.locator("#error-banner")).to_have_text("gear is a directory; drop a file from it.")


@on_each_device
def test_dropped_file_stays_usable_after_it_is_saved_again(open_families, vault, tmp_path):
    page = open_families()
    path = (vault / "shaft/shaft-003.stl").copy_into(tmp_path)
    drop_path(page, path)
    expect_first_result(page, "shaft-003")
    path.write_bytes(b"another revision")

    search_by_words(page, "gear")

    expect_first_result(page, "gear")


def test_unreadable_file_shows_the_error_of_the_service(open_families, allowed_errors):
    allowed_errors.append("status of 422")
    page = open_families()

    choose_file(page, "a.stl", b"junk")

    expect(page.locator("#remarks")).to_have_text(re.compile(r"a\.stl: .*STL"))


def test_service_decides_which_suffixes_are_models(page, families_service, allowed_errors):
    allowed_errors.append("status of 422")
    formats = {"model": [".new"], "drawing": [], "unitless": []}
    page.route("**/page/formats.json", lambda route: route.fulfill(json=formats))
    load_page(page, families_service.url)

    choose_file(page, "a.NEW", b"junk")

    expect(page.get_by_label("Same size")).to_be_visible()


def test_model_chosen_while_the_page_loads_is_checked(page, families_service, vault):
    deliver_formats = delay_response(page, "**/page/formats.json", lambda: page.goto(families_service.url))
    choose_vault_file(page, vault, "shaft/shaft-003.stl")

    deliver_formats()

    expect(page.locator("#check")).to_contain_text("shaft/shaft-003.stl")


@on_each_device
def test_existing_model_is_reported_with_its_released_path_and_copies(open_workshop, workshop):
    page = open_workshop()

    choose_vault_file(page, workshop.vault, "archive/bracket-a.stl")

    expect(page.locator("#check h2")).to_have_text("This part already exists, in 3 files")
    expect(page.locator("#check h2")).to_be_in_viewport()
    expect(page.locator("#check li", has_text=BRACKET)).to_contain_text("Released · 1 copy")
    expect(page.locator("#check")).not_to_contain_text("archive")
    assert_accessible(page)


def test_edited_model_nearly_exists(open_workshop, tmp_path):
    page = open_workshop()

    choose_mesh(page, create_bracket(hole=4.5), tmp_path)

    expect(page.locator("#check")).to_contain_text(re.compile(r"nearly exists.*Differs by 0\.\d+\smm · hole Ø8 → Ø9"))


def test_model_with_many_slight_differences_nearly_exists(open_workshop, tmp_path):
    plate = create_box(60.4, 40.4, 5.2)
    for index, (x, y) in enumerate(itertools.product((-15, 15), (-10, 10))):
        plate -= translate_solid(create_through_hole(2.1 + 0.1 * index), x, y)
    page = open_workshop()

    choose_mesh(page, convert_to_mesh(plate), tmp_path)

    expect(page.locator("#check")).to_contain_text(re.compile(r"nearly exists.*plate-60\.stl.* [3-9] more"))


def test_unknown_model_is_new(open_workshop, tmp_path):
    page = open_workshop()

    choose_mesh(page, generate_part("handwheel", 0), tmp_path)

    expect(page.locator("#check h2")).to_have_text("This part is new")


def test_failed_check_is_not_reported_as_new(open_workshop, workshop, allowed_errors):
    allowed_errors.append("status of 500")
    page = open_workshop()
    page.route("**/v1/check", lambda route: route.fulfill(status=500, json={"error": "internal error"}))

    choose_vault_file(page, workshop.vault, BRACKET)

    expect(page.locator("#check h2")).to_have_text("It is not known whether this part exists")


@with_webgl
def test_model_is_shown_in_3d_with_its_size_in_the_chosen_unit(open_workshop, workshop):
    page = open_workshop()
    choose_vault_file(page, workshop.vault, "plates/plate-60.stl")

    page.get_by_role("combobox", name="Unit").select_option("cm")

    expect(page.locator("#file-preview")).to_contain_text("600 × 400 × 50")
    expect(page.get_by_role("img", name="3D view")).to_be_visible()


@on_each_device
def test_sheet_shows_its_views_and_one_can_be_excluded(open_workshop, workshop):
    page = open_workshop()
    choose_vault_file(page, workshop.vault, BRACKET_DRAWING)
    used_views = page.locator(".view-box[aria-pressed=true]")
    expect(used_views.nth(1)).to_be_visible()
    expect(page.locator(".dimension-box").first).to_be_attached()
    expect(locate_heading(page)).to_have_text("Similar to your drawing")
    used_count = used_views.count()
    assert_accessible(page)

    with page.expect_request("**/v1/search"):
        used_views.first.click()

    expect(page.locator("#file-preview")).to_contain_text(f"Searching by {used_count - 1} view")
    expect(used_views).to_have_count(used_count - 1)


@on_each_device
def test_dragging_over_a_photo_searches_with_that_crop_box(open_families, families_service):
    page = open_families()
    # Reading a real photo needs the deep encoder's download.
    answer = page.request.post(f"{families_service.url}/v1/search", form={"like": "nut/nut-002.stl"}).json()
    answer |= {"query_kind": "photo", "photos": [{"name": "a.png", "crop": [0.7, 0.7, 0.9, 0.9]}]}
    filename, content = create_sketch_file("nut")
    hold_request(page, "**/v1/search", lambda: choose_file(page, filename, content)).fulfill(json=answer)
    expect(page.locator(".crop-box")).to_be_visible()
    box = page.locator(".frame").bounding_box()
    start, end = ({"x": fraction * box["width"], "y": fraction * box["height"]} for fraction in (0.1, 0.5))
    page.evaluate("void (window.fetch = async (_, { body }) => new Promise(() => console.debug(body.get('crop'))))")

    with page.expect_console_message() as event:
        page.locator(".frame").drag_to(page.locator(".frame"), source_position=start, target_position=end)

    assert [float(text) for text in event.value.text.split(",")] == pytest.approx([0.1, 0.1, 0.5, 0.5], abs=0.02)


def test_chosen_upload_keeps_its_unit_in_a_later_comparison(open_workshop, workshop):
    page = open_workshop()
    choose_vault_file(page, workshop.vault, "plates/plate-60.stl")
    page.get_by_role("combobox", name="Unit").select_option("cm")
    click_button(page, "Compare")
    choose_vault_file(page, workshop.vault, "key.step")
    expect(page.locator("#check")).to_contain_text("key.step")
    search_by_words(page, "plate-60")
    expect(locate_result_names(page)).to_have_text(["plate-60.stl"])

    click_button(page, "Compare plate-60.stl")

    expect(page.locator(".differences")).to_have_text("scaled by 0.1")


def test_upload_is_compared_with_the_part_that_it_nearly_matches(open_workshop, tmp_path):
    page = open_workshop()
    choose_mesh(page, create_bracket(hole=4.5), tmp_path)

    click_button(page.locator("#check"), "Compare with bracket-b.stl")

    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"upload.stl \(your file\).*Ø8.* → Ø?9"))


@pytest.mark.parametrize("names", [("a.stl", "b.stl"), ("a.stl", "b.png"), ("a.png", "b.stl")])
def test_model_with_another_file_is_rejected(open_families, names):
    page = open_families()
    files = [{"name": name, "mimeType": "application/octet-stream", "buffer": b"x"} for name in names]

    page.locator("#file-picker").set_input_files(files)

    expect(page.locator("#error-banner")).to_contain_text("one model or up to 3 images, not 2 files")
    expect(page.locator("#check")).to_be_hidden()
