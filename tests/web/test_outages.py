"""The page while the service is unavailable or hangs, and after it loads a new snapshot."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.assemblies import Workspace
from tests.web.page_helpers import (
    click_button,
    create_link,
    expect_first_result,
    hold_request,
    load_page,
    locate_result_names,
    on_each_device,
    search_by_words,
)
from tests.web.workshop import serve_in_thread


@pytest.fixture(autouse=True)
def _install_clock(page, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    page.clock.install()


def locate_banner(page):
    return page.locator("#connection-banner")


@on_each_device
def test_link_opened_during_an_outage_is_retried(page, families_service):
    page.route("**/v1/parts?*", lambda route: route.abort())
    page.goto(create_link(families_service.url, part="nut/nut-002.stl"))
    expect(locate_banner(page)).to_contain_text("Trying again")
    expect(locate_banner(page)).to_be_in_viewport()

    page.unroute_all()

    expect(page.locator(".properties")).to_contain_text("nut-002.stl")
    expect(locate_banner(page)).to_be_hidden()


@on_each_device
def test_icons_are_drawn_during_an_outage(open_families):
    page = open_families()
    page.route("**/*", lambda route: route.abort())

    search_by_words(page, "gear")

    expect(locate_banner(page).locator(".icon path")).to_be_visible()


@on_each_device
def test_hung_search_is_reported_and_can_be_repeated(open_families):
    page = open_families()
    hold_request(page, "**/v1/search", lambda: search_by_words(page, "gear"))

    page.clock.fast_forward("00:05")
    expect(locate_banner(page)).to_have_text("Waiting for the service…")
    page.clock.fast_forward("03:00")
    expect(page.locator("#remarks")).to_contain_text("did not respond within 180 s")
    click_button(page, "Try again")
    expect_first_result(page, "gear")


def test_hung_page_load_is_retried(page, families_service):
    hold_request(page, "**/v1/snapshot", lambda: page.goto(families_service.url))

    page.clock.fast_forward("00:30")

    expect(page.locator("#vault")).to_contain_text("48 parts")


@pytest.fixture(scope="module")
def snapshot_pair(small_vault_template, tmp_path_factory):
    """A store with one snapshot, and a copy with a second that lacks nut-000.stl and has a material."""
    workspace = Workspace(tmp_path_factory.mktemp("snapshots"))
    shutil.copytree(small_vault_template, workspace.directory, dirs_exist_ok=True)
    (workspace.vault / "nut/nut-000.stl").unlink()
    workspace.run_index(metadata=workspace.write_export("File,Material", "nut/nut-001.stl,Brass"))
    return small_vault_template / "store", workspace.store


@pytest.fixture
def stale_page(page, snapshot_pair, tmp_path, allowed_errors):
    """A page that shows both nuts of the first snapshot, while the service has the second."""
    allowed_errors.append("status of 404")
    first_store, second_store = snapshot_pair
    with serve_in_thread(shutil.copytree(first_store, tmp_path / "store")) as service:
        load_page(page, service.url, words="nut")
        expect(locate_result_names(page)).to_have_count(2)
        shutil.copytree(second_store, tmp_path / "store", dirs_exist_ok=True, copy_function=copy_if_absent)
        service.poll()
        yield page
        page.close()


def copy_if_absent(source, destination):
    """The service has mapped the existing files into memory."""
    if not Path(destination).exists():
        shutil.copy(source, destination)


@on_each_device
def test_new_snapshot_refreshes_the_counts_facets_and_results(stale_page):
    stale_page.clock.fast_forward("01:00")

    expect(stale_page.locator("#vault")).to_contain_text("11 parts")
    expect(stale_page.get_by_label("Material")).to_contain_text("Brass")
    expect(locate_result_names(stale_page)).to_have_text(["nut-001.stl"])


@on_each_device
def test_card_of_a_deleted_part_says_so_and_refreshes_the_results(stale_page):
    stale_page.locator(".card-body", has_text="nut-000").click()

    expect(stale_page.get_by_role("dialog")).to_contain_text("moved or deleted")
    expect(locate_result_names(stale_page)).to_have_text(["nut-001.stl"])
