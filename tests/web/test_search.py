"""Searching by sketch, words and holes, and refining the results."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import draw_on_pad, simulate_pad_strokes
from tests.web.page_helpers import (
    SQUARE_STROKES,
    assert_accessible,
    click_button,
    expect_first_result,
    hold_request,
    load_page,
    locate_heading,
    locate_result_names,
    on_each_device,
    on_phone,
    search_by_words,
)

PART = "pillow-block/pillow-block-002.stl"
LIST_TRUNCATED_TEXTS = """[...document.querySelectorAll(".card, .card-body > *")]
    .filter((element) => element.scrollWidth > element.clientWidth)
    .map((element) => element.textContent)"""


@on_each_device
def test_sketch_shows_its_part_and_class_in_the_window(open_families):
    page = open_families()

    draw_on_pad(page, simulate_pad_strokes("pillow-block", max_count=7))

    expect_first_result(page, "pillow-block")
    expect(locate_result_names(page).first).to_be_in_viewport()
    expect(page.locator(".class-name").first).to_have_text("pillow-block")
    assert_accessible(page)


@on_phone
def test_words_collapse_the_empty_pad_until_it_is_chosen(open_families):
    page = open_families()

    search_by_words(page, "gear")
    expect(page.locator(".card").nth(1)).to_be_in_viewport(ratio=1)
    expect(page.locator("#pads")).to_be_hidden()

    click_button(page, "Sketch")
    expect(page.locator("#pads")).to_be_visible()


@on_each_device
def test_cards_show_whole_names_and_sizes(open_workshop):
    page = open_workshop(words="ISO7089")

    expect(locate_result_names(page)).to_have_count(2)
    assert page.evaluate(LIST_TRUNCATED_TEXTS) == []


def test_near_duplicates_share_a_card(open_families):
    expect(open_families(like=PART).locator(".badge", has_text="sizes").first).to_be_visible()


def test_class_restricts_the_results_while_it_is_selected(open_families):
    page = open_families(like=PART)
    checkbox = page.get_by_role("checkbox", name="gear")

    checkbox.check()
    expect_first_result(page, "gear")
    assert all(name.startswith("gear") for name in locate_result_names(page).all_inner_texts())

    checkbox.uncheck()
    expect_first_result(page, "pillow-block")


def test_negative_vote_removes_a_result_until_it_is_removed(open_families):
    page = open_families(like=PART)
    first_result = locate_result_names(page).first
    name = first_result.inner_text()

    click_button(page, f"Mark {name} as irrelevant")
    expect(first_result).not_to_have_text(name)

    page.get_by_role("button", name="Remove the mark").click()
    expect_first_result(page, name)


@on_each_device
def test_keyboard_focus_moves_to_the_next_card_after_a_negative_vote(open_families):
    page = open_families(like=PART)
    name = locate_result_names(page).nth(1).inner_text()

    page.get_by_role("button", name=f"Mark {name} as irrelevant").press("Enter")

    expect(locate_result_names(page).filter(has_text=name)).to_have_count(0)
    expect(page.get_by_role("button", name="as irrelevant").nth(1)).to_be_focused()


@on_each_device
def test_vote_over_the_limit_is_refused_and_keeps_the_results(open_families, vault):
    paths = sorted(path.relative_to(vault).as_posix() for path in vault.glob("*/*-*.stl"))
    page = open_families(like=PART, irrelevant=paths[:20])

    page.get_by_role("button", name="as irrelevant").first.click()

    expect(page.locator("#error-banner")).to_contain_text("can have 20 results marked")
    expect(page.locator("#error-banner")).to_be_in_viewport()
    expect(page.locator("#votes button")).to_have_count(20)
    expect_first_result(page, "pillow-block")
    assert_accessible(page)


def test_show_more_adds_cards_and_keeps_the_existing_ones(open_families):
    page = open_families(words="stl")
    first_card = page.locator(".card").first.element_handle()

    click_button(page, "Show more")

    expect(locate_result_names(page)).to_have_count(48)
    assert first_card.evaluate("(card) => card.isConnected")


def test_votes_and_classes_are_hidden_while_they_do_not_apply(open_families):
    page = open_families(words="gear", classes="nut", irrelevant="gear/gear-001.stl")

    expect_first_result(page, "gear")
    expect(page.locator("#classes")).to_be_hidden()
    expect(page.locator("#votes button")).to_have_count(0)


def test_words_restrict_a_search_by_shape(open_families):
    page = open_families(like=PART)

    search_by_words(page, "gear")

    expect(locate_heading(page)).to_have_text("Similar to pillow-block-002.stl, matching “gear”")
    expect_first_result(page, "gear")


def test_misspelt_word_is_corrected_and_reported(open_families):
    page = open_families(words="handweel")

    expect(locate_heading(page)).to_have_text("8 results for “handwheel”")
    expect(page.locator("#remarks")).to_contain_text("spelling was corrected")


def test_newer_search_aborts_the_request_of_an_older_one(open_families):
    page = open_families()
    route = hold_request(page, "**/v1/search", lambda: search_by_words(page, "gear"))

    with page.expect_event("requestfailed", lambda request: request is route.request):
        search_by_words(page, "nut-002")

    expect_first_result(page, "nut-002")


@on_each_device
def test_typed_hole_pattern_finds_the_parts_that_have_it(open_workshop):
    page = open_workshop()
    click_button(page, "Holes")

    page.get_by_label("Hole pattern").fill("0,0,4\n30,20,4\n")

    expect(locate_result_names(page)).to_contain_text(["plate-", "plate-"])


@pytest.fixture
def appearance_page(page, families_service):
    """A page whose service claims to have appearance vectors. The real ones need the deep encoder's download."""
    snapshot = page.request.get(f"{families_service.url}/v1/snapshot").json() | {"has_appearance": True}
    page.route("**/v1/snapshot", lambda route: route.fulfill(json=snapshot))
    return load_page(page, families_service.url)


@on_each_device
def test_description_is_searched_by_appearance(appearance_page, families_service):
    answer = appearance_page.request.post(f"{families_service.url}/v1/search", form={"like": PART})
    click_button(appearance_page, "Describe")

    route = hold_request(
        appearance_page, "**/v1/search", lambda: appearance_page.get_by_label("look like").fill("a block")
    )
    route.fulfill(response=answer)

    assert 'name="describe"\r\n\r\na block' in route.request.post_data
    expect(locate_heading(appearance_page)).to_have_text("Looking like “a block”")


def test_sketch_is_ranked_by_lines_before_it_is_ranked_by_appearance(appearance_page):
    def is_fused_search(request):
        return request.url.endswith("/v1/search") and "lines_only" not in request.post_data

    appearance_page.route("**/v1/search", lambda route: None if is_fused_search(route.request) else route.continue_())

    with appearance_page.expect_request(is_fused_search):
        draw_on_pad(appearance_page, SQUARE_STROKES)

    expect(locate_heading(appearance_page)).to_have_text("Similar to your sketch")


@on_each_device
def test_standardisation_lists_a_group_with_its_saving(open_workshop, device):
    page = open_workshop()
    if device == "phone":
        click_button(page, "Menu")

    click_button(page, "Standardisation")

    group = page.locator("article", has_text="angle.stl")
    expect(group).to_contain_text("Preferred")
    expect(group.locator(".badge")).to_contain_text("Saves")
    assert_accessible(page)
