"""Locators, actions and assertions that the browser tests share.

A test waits for the event that its action causes: never for a state that also holds before it, or for a fixed time.
"""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.helpers import require_tool
from tests.support.servers import wait_until

TIMEOUT_MS = 90_000  # reached only by a test that fails, even on an overloaded machine
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"},
}
SQUARE_STROKES = [[(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.2)]]

on_each_device = pytest.mark.parametrize("device", DEVICES)
on_phone = pytest.mark.parametrize("device", ["phone"])
with_webgl = pytest.mark.parametrize("has_webgl", [True], ids=["webgl"])

_AXE_PATH = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_LIST_SERIOUS_VIOLATIONS = """async () => {
    const options = { resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(options);
    const toggleTheme = () => document.getElementById("theme-toggle").onclick();
    toggleTheme();
    violations.push(...(await axe.run({ ...options, runOnly: ["color-contrast", "link-in-text-block"] })).violations);
    toggleTheme();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}"""
# The target of a view box is its pseudo-element. Links are exempt, because they are text.
_LIST_SMALL_CONTROLS = """[...document.querySelectorAll(
    "button, .button, select, summary, textarea, input:not([type=checkbox]), label:has([type=checkbox])",
)].filter((control) => {
    const { width, height } = control.matches(".view-box")
        ? getComputedStyle(control, "::before")
        : control.getBoundingClientRect();
    return control.checkVisibility() && Math.round(Math.min(parseFloat(width), parseFloat(height))) < 44;
}).map((control) => control.outerHTML)"""
_LIST_OVERFLOWING_ELEMENTS = """[...document.querySelectorAll("html, dialog[open], .panel-body, .panel-details")]
    .filter((element) => element.scrollWidth > element.clientWidth)
    .map((element) => element.className || element.tagName)"""


def create_link(service_url, **state):
    """Return the URL of the page with the fields `state`. A list is a repeated parameter."""
    return f"{service_url}/#{urlencode(state, doseq=True)}".removesuffix("#")


def load_page(page, service_url, **state):
    """Open the link of `state`, wait until its views have first been rendered, and return `page`."""
    page.goto(create_link(service_url, **state))
    expect(page.locator("#vault")).to_contain_text("parts")
    return page


def locate_result_names(page):
    return page.locator(".card strong")


def locate_heading(page):
    return page.locator("#results-heading")


def expect_first_result(page, name_fragment):
    """Wait until the first result has `name_fragment` in its name, and no newer search is in progress."""
    expect(page.locator("#results-section[aria-busy=false] .card strong").first).to_contain_text(name_fragment)


def expect_log_message(page, prefix):
    """Return a context manager that waits on exit until `page` logs a message that starts with `prefix`."""
    return page.expect_console_message(lambda message: message.text.startswith(prefix))


def assert_accessible(page):
    """Assert that axe-core finds nothing serious in either theme, and that nothing is wider than the window.

    On a phone, every control must also measure at least 44 px.
    """
    require_tool(_AXE_PATH.exists(), "axe-core (`npm ci`)")
    page.evaluate(_AXE_PATH.read_text())
    assert page.evaluate(_LIST_SERIOUS_VIOLATIONS) == []
    assert page.evaluate(_LIST_OVERFLOWING_ELEMENTS) == []
    if page.viewport_size == DEVICES["phone"]["viewport"]:
        assert page.evaluate(_LIST_SMALL_CONTROLS) == []


def search_by_words(page, words):
    page.get_by_label("Search by words").fill(words)


def click_button(container, name):
    container.get_by_role("button", name=name, exact=True).click()


def choose_file(page, name, content):
    page.locator("#file-picker").set_input_files({"name": name, "mimeType": "", "buffer": content})


def choose_vault_file(page, vault, path):
    """Upload the content of `path` in `vault`, as "upload" with the same suffix."""
    choose_file(page, f"upload{Path(path).suffix}", (vault / path).read_bytes())


def hold_request(page, url_pattern, trigger):
    """Call `trigger`, and return the route of its request for `url_pattern`, which gets no response."""
    routes = []
    page.route(url_pattern, lambda route: routes.append(route), times=1)
    trigger()

    def is_intercepted():
        page.wait_for_timeout(1)  # Playwright runs route handlers only during its own calls.
        return bool(routes)

    wait_until(is_intercepted)
    return routes[0]


def delay_response(page, url_pattern, trigger):
    """Call `trigger` and withhold the response to its request for `url_pattern`. Return a function that delivers it."""
    route = hold_request(page, url_pattern, trigger)
    response = route.fetch()
    return lambda: route.fulfill(response=response)
