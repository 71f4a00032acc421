"""Signing in, and removing a user's data from every tab when the session ends or the user changes."""

import re

import pytest
from playwright.sync_api import expect

import partseek
from partseek.datasets.vault import write_vault
from tests.support.browser import draw_on_pad
from tests.support.helpers import create_sketch_file
from tests.support.servers import find_free_port
from tests.support.service import format_access_file
from tests.web.page_helpers import (
    SQUARE_STROKES,
    assert_accessible,
    choose_file,
    click_button,
    create_link,
    delay_response,
    expect_log_message,
    locate_result_names,
    on_each_device,
    search_by_words,
)
from tests.web.workshop import serve_in_thread

TOKEN_GROUPS = {"ada": ["secret"], "bob": []}
RULES = {"nut/": ["*"], "gear/": ["secret"]}
VAULT_SUMMARIES = {"ada": "6 parts", "bob": "3 parts"}
MARKUP_FILENAME = "<img src=x onerror=alert(1)>.stl"
SECRET_PART = "gear-000.stl"
# Part names and the class, a facet value, and the part count, none of which bob may see.
SECRET_TEXT = re.compile("gear|Unobtainium|6 parts")
METADATA = "File,Material\ngear/gear-000.stl,Unobtainium\ngear/gear-001.stl,Steel\nnut/nut-001.stl,Brass\n"
DISPATCH_CACHE_EVENT = "(type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
# Channels receive a message in the order of their creation, so the page's own channel has handled it by then.
LOG_USER_MESSAGES = "void ((window.channel = new BroadcastChannel('user')).onmessage = () => console.debug('received'))"
# Logs in a later task than the one that parses a response, by when the page's promise callbacks have run.
LOG_PARSED_RESPONSES = """() => {
    const parse = Response.prototype.json;
    Response.prototype.json = function () {
        return parse.call(this).finally(() => scheduler.postTask(() => console.debug(`parsed ${this.url}`)));
    };
}"""
IS_IMAGE_LOADABLE = "(src) => Object.assign(new Image(), { src }).decode().then(() => true, () => false)"
GO_BACK_AND_WAIT = "new Promise((resolve) => { addEventListener('popstate', () => resolve()); history.back(); })"
COUNT_STORED_UPLOADS = """async () => {
    const waitForRequest = (request) =>
        new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    const connection = await waitForRequest(indexedDB.open("partseek"));
    return waitForRequest(connection.transaction("uploads").objectStore("uploads").count());
}"""


@pytest.fixture(scope="module")
def restricted_store(tmp_path_factory):
    """A store of three gears and three nuts, one of which is called MARKUP_FILENAME."""
    directory = tmp_path_factory.mktemp("restricted")
    vault = directory / "vault"
    write_vault(vault, 6, families=["gear", "nut"])
    (vault / "nut/nut-000.stl").rename(vault / "nut" / MARKUP_FILENAME)
    labels = [f"{path.relative_to(vault)},{path.parent.name}" for path in vault.glob("*/*.stl")]
    (directory / "labels.csv").write_text("\n".join(["path,class", *labels]))
    (directory / "metadata.csv").write_text(METADATA)
    partseek.index(vault, directory / "store", labels=directory / "labels.csv", metadata=directory / "metadata.csv")
    return directory / "store"


@pytest.fixture(scope="module")
def access_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("access") / "access.toml"
    path.write_text(format_access_file(TOKEN_GROUPS, RULES))
    return path


@pytest.fixture(scope="module")
def service_url(restricted_store, access_file):
    with serve_in_thread(restricted_store, access=access_file) as service:
        yield service.url


@pytest.fixture
def revoke_ada(access_file):
    """A function that removes ada's token from the access file for the rest of the test."""
    original_text = access_file.read_text()
    yield lambda: access_file.write_text(format_access_file({"bob": []}, RULES))
    access_file.write_text(original_text)


@pytest.fixture
def ada_page(service_url, page, allowed_errors):
    """A tab in which ada has searched by SECRET_PART. It holds results, classes, facets, counts and a link."""
    allowed_errors.append("status of 401")
    allowed_errors.append(r"status of 404 .*/thumbnail")  # one may still be loading when the user changes
    page.clock.install()
    replace_session_cookie(page, service_url, "ada")
    page.goto(create_link(service_url, like=f"gear/{SECRET_PART}"))
    expect(page.locator(".class-name", has_text="gear")).to_be_visible()
    expect(page.locator("option", has_text="Unobtainium")).to_be_attached()
    page.evaluate("window.isAdaDocument = true")
    return page


def sign_in(page, user):
    page.get_by_label("Access token").fill(user)
    page.keyboard.press("Enter")
    expect_user(page, user)


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    expect_user(page, None)


def replace_session_cookie(page, service_url, user):
    """Sign in as `user` without any tab's knowledge."""
    assert page.request.post(f"{service_url}/auth/session", data={"token": user}).ok


def open_second_tab(page, service_url):
    tab = page.context.new_page()
    tab.goto(service_url)
    return tab


def expect_user(page, user):
    """Wait until `page` has loaded for `user`, or shows the sign-in dialog if `user` is None."""
    if user is None:
        expect(page.get_by_label("Access token")).to_be_visible()
    else:
        expect(page.locator("#vault")).to_contain_text(VAULT_SUMMARIES[user])


def expect_no_data_of_ada(page, *, current_user):
    """Assert that `page` has loaded for `current_user`, with nothing of ada's in its memory, DOM or URL."""
    expect_user(page, current_user)
    assert page.evaluate("window.isAdaDocument") is None
    assert not SECRET_TEXT.search(page.content())
    assert "#" not in page.url
    expect(page.locator(".card, .class-tile, .viewport, #votes *")).to_have_count(0)
    expect(page.locator("#words")).to_have_value("")
    expect(page).to_have_title("partseek")
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])") == "[{},{}]"


def test_unknown_token_is_rejected(service_url, page, allowed_errors):
    allowed_errors.append("status of 401")
    page.goto(service_url)

    page.get_by_label("Access token").fill("unknown")
    page.keyboard.press("Enter")

    expect(page.locator("#sign-in-error")).to_contain_text("not valid")


def test_markup_in_a_filename_is_shown_as_text(service_url, page):
    replace_session_cookie(page, service_url, "bob")

    page.goto(create_link(service_url, words="onerror"))

    expect(locate_result_names(page)).to_have_text([MARKUP_FILENAME])


@on_each_device
def test_page_names_the_signed_in_user(service_url, page, device):
    page.goto(service_url)
    expect_user(page, None)
    assert_accessible(page)

    sign_in(page, "bob")
    if device == "phone":
        click_button(page, "Menu")

    expect(page.locator("#user")).to_have_text("Signed in as bob")
    expect(page.locator("#user")).to_be_in_viewport()


def test_link_opened_while_signed_out_is_followed_after_sign_in(service_url, page):
    page.goto(create_link(service_url, like=f"gear/{SECRET_PART}"))

    sign_in(page, "ada")

    expect(page.locator("#results-heading")).to_have_text(f"Similar to {SECRET_PART}")


@on_each_device
def test_link_is_followed_after_a_single_sign_on_that_fails_and_then_succeeds(service_url, page):
    page.route("**/auth/session", lambda route: route.fulfill(json={"caller": None, "tokens": False, "sso": True}))
    page.goto(create_link(service_url, like=f"gear/{SECRET_PART}"))
    page.get_by_role("link", name="single sign-on").click()  # The service has no provider.
    expect(page.locator("#sign-in-error")).to_contain_text("Single sign-on failed")
    page.route("**/auth/login", lambda route: route.fulfill(body="provider", content_type="text/plain"))
    page.get_by_role("link", name="single sign-on").click()
    expect(page.get_by_text("provider")).to_be_visible()
    page.unroute_all()
    replace_session_cookie(page, service_url, "ada")

    page.goto(service_url)

    expect(page.locator("#results-heading")).to_have_text(f"Similar to {SECRET_PART}")


def test_search_resumes_after_the_service_restarts(
    restricted_store, access_file, page, allowed_errors, tmp_path, monkeypatch
):
    allowed_errors.append("ERR_CONNECTION")
    monkeypatch.setenv("PARTSEEK_SESSION_SECRET", "a-secret-of-the-tests")
    settings = {"port": find_free_port(), "access": access_file, "session_store": str(tmp_path)}
    with serve_in_thread(restricted_store, **settings) as service:
        replace_session_cookie(page, service.url, "bob")
        page.goto(service.url)
        expect_user(page, "bob")
    draw_on_pad(page, SQUARE_STROKES)
    expect(page.locator("#connection-banner")).to_contain_text("Trying again")

    with serve_in_thread(restricted_store, **settings):
        expect(page.locator("#results-heading")).to_have_text("Similar to your sketch")
        expect(page.locator("#connection-banner")).to_be_hidden()
        page.close()


def test_upload_of_the_previous_user_is_deleted(ada_page, service_url, allowed_errors):
    allowed_errors.append(r"status of 404 .*/v1/(parts|search)")  # bob's requests for what only ada may see
    choose_file(ada_page, *create_sketch_file("gear"))
    expect(ada_page).to_have_url(re.compile("upload="))
    replace_session_cookie(ada_page, service_url, "bob")

    tab = open_second_tab(ada_page, ada_page.url)

    expect(tab.locator("#remarks")).to_contain_text("is not stored in this browser")


def test_cached_thumbnail_of_the_previous_user_is_not_loaded_by_its_part_id(ada_page, allowed_errors):
    allowed_errors.append("status of 404")
    url = ada_page.locator(".card", has_text=SECRET_PART).locator("img").get_attribute("src")
    assert ada_page.evaluate(IS_IMAGE_LOADABLE, url)
    sign_out(ada_page)

    sign_in(ada_page, "bob")

    assert not ada_page.evaluate(IS_IMAGE_LOADABLE, url.partition("?")[0])


def test_sign_out_deletes_the_uploads_without_the_next_page(ada_page):
    choose_file(ada_page, *create_sketch_file("gear"))
    expect(ada_page).to_have_url(re.compile("upload="))
    ada_page.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))

    with ada_page.expect_event("load"):
        ada_page.get_by_role("button", name="Sign out").click()

    assert ada_page.evaluate(COUNT_STORED_UPLOADS) == 0


def test_sign_out_clears_the_tab(ada_page):
    sign_out(ada_page)

    expect_no_data_of_ada(ada_page, current_user=None)


def test_failed_sign_out_is_reported(ada_page, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    ada_page.route("**/auth/session", lambda route: route.abort())

    ada_page.get_by_role("button", name="Sign out").click()

    expect(ada_page.locator("#error-banner")).to_contain_text("still signed in")


def test_sign_out_clears_another_tab_with_an_open_panel(ada_page, service_url):
    ada_page.locator(".card-body").first.click()
    expect(ada_page.locator(".properties")).to_be_visible()

    sign_out(open_second_tab(ada_page, service_url))

    expect_no_data_of_ada(ada_page, current_user=None)


def test_sign_in_after_sign_out_reaches_another_tab(ada_page, service_url):
    tab = open_second_tab(ada_page, service_url)
    sign_out(tab)
    expect_user(ada_page, None)

    sign_in(tab, "bob")

    expect_no_data_of_ada(ada_page, current_user="bob")


def test_different_user_in_another_tab_clears_the_tab(ada_page, service_url):
    replace_session_cookie(ada_page, service_url, "bob")

    open_second_tab(ada_page, service_url)

    expect_no_data_of_ada(ada_page, current_user="bob")


def test_same_user_in_another_tab_keeps_the_tab(ada_page, service_url):
    ada_page.evaluate(LOG_USER_MESSAGES)

    with expect_log_message(ada_page, "received"):
        open_second_tab(ada_page, service_url)

    assert ada_page.evaluate("window.isAdaDocument && document.body.childElementCount > 0")


def test_search_with_an_expired_session_clears_the_tab(ada_page):
    ada_page.context.clear_cookies()

    search_by_words(ada_page, "gear")

    expect_no_data_of_ada(ada_page, current_user=None)


def test_panel_request_with_a_revoked_token_clears_the_tab(ada_page, revoke_ada):
    revoke_ada()

    ada_page.locator(".card-body").first.click()

    expect_no_data_of_ada(ada_page, current_user=None)


def test_rejected_request_clears_another_tab(ada_page, service_url, revoke_ada):
    tab = open_second_tab(ada_page, service_url)
    expect_user(tab, "ada")
    revoke_ada()

    search_by_words(tab, "gear")

    expect_no_data_of_ada(ada_page, current_user=None)


def test_idle_tab_is_cleared_within_a_minute_of_revocation(ada_page, revoke_ada):
    revoke_ada()

    ada_page.clock.fast_forward("01:00")

    expect_no_data_of_ada(ada_page, current_user=None)


def test_idle_tab_drops_its_results_within_a_minute_of_losing_access(ada_page, access_file, revoke_ada, allowed_errors):
    allowed_errors.append(r"status of 404 .*/v1/(parts|search)")  # the part of her search is hidden
    access_file.write_text(format_access_file({"ada": []}, RULES))  # `revoke_ada` restores the file.

    ada_page.clock.fast_forward("01:00")

    expect(ada_page.locator("#remarks")).to_contain_text("you do not have access")
    expect(ada_page.locator(".card, .class-tile")).to_have_count(0)


def test_tab_checks_its_user_on_becoming_visible(ada_page, service_url):
    replace_session_cookie(ada_page, service_url, "bob")

    ada_page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect_no_data_of_ada(ada_page, current_user="bob")


def test_late_response_for_the_previous_user_is_not_shown(ada_page, service_url):
    deliver_response = delay_response(ada_page, "**/v1/search", lambda: search_by_words(ada_page, "gear"))
    # Status 204 cancels the reload, so the response reaches the document that requested it.
    ada_page.route(f"{service_url}/", lambda route: route.fulfill(status=204))
    result_grid = ada_page.locator("#results").element_handle()
    initial_markup = result_grid.inner_html()
    sign_out(open_second_tab(ada_page, service_url))
    expect(ada_page.locator("body > *")).to_have_count(0)
    ada_page.evaluate(LOG_PARSED_RESPONSES)

    with expect_log_message(ada_page, f"parsed {service_url}/v1/search"):
        deliver_response()

    assert not SECRET_TEXT.search(ada_page.content())
    assert result_grid.inner_html() == initial_markup  # Even the detached grid is not updated.


def test_back_does_not_repeat_the_search_of_the_previous_user(ada_page):
    search_by_words(ada_page, "nut")  # Adds a history entry after the one with ada's link.
    expect(ada_page).to_have_url(re.compile("words=nut"))
    sign_out(ada_page)
    sign_in(ada_page, "bob")

    ada_page.evaluate(GO_BACK_AND_WAIT)

    expect_no_data_of_ada(ada_page, current_user="bob")


def test_back_from_another_page_does_not_restore_the_previous_user(ada_page, service_url, allowed_errors):
    allowed_errors.append("status of 404")  # Chromium requests /favicon.ico for a document that names no icon
    ada_page.goto(f"{service_url}/page/icon.svg")
    replace_session_cookie(ada_page, service_url, "bob")

    ada_page.go_back()

    expect_no_data_of_ada(ada_page, current_user="bob")


# Playwright disables Chromium's back-forward cache, so these tests dispatch the cache's events themselves.


def test_cached_page_stays_hidden_until_it_is_cleared_for_a_different_user(ada_page, service_url):
    ada_page.evaluate(DISPATCH_CACHE_EVENT, "pagehide")
    replace_session_cookie(ada_page, service_url, "bob")

    deliver_session = delay_response(
        ada_page, "**/auth/session", lambda: ada_page.evaluate(DISPATCH_CACHE_EVENT, "pageshow")
    )
    expect(ada_page.locator("body")).to_be_hidden()
    deliver_session()

    expect_no_data_of_ada(ada_page, current_user="bob")


def test_cached_page_is_cleared_if_its_user_cannot_be_verified(ada_page, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    ada_page.evaluate(DISPATCH_CACHE_EVENT, "pagehide")
    ada_page.context.clear_cookies()
    ada_page.route("**/auth/session", lambda route: route.abort(), times=1)

    ada_page.evaluate(DISPATCH_CACHE_EVENT, "pageshow")

    expect_no_data_of_ada(ada_page, current_user=None)


def test_cached_page_is_restored_for_the_same_user(ada_page):
    ada_page.evaluate(DISPATCH_CACHE_EVENT, "pagehide")

    ada_page.evaluate(DISPATCH_CACHE_EVENT, "pageshow")

    expect(locate_result_names(ada_page).first).to_be_visible()
    assert ada_page.evaluate("window.isAdaDocument")
