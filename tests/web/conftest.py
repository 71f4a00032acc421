"""Browser fixtures. The tests share one Chromium process, and each gets its own cookies and storage."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import browser
from tests.support.helpers import require_tool
from tests.web.page_helpers import DEVICES, TIMEOUT_MS, load_page
from tests.web.workshop import create_workshop, serve_in_thread

# WebGL in software is slow, so only the tests that look at a 3D view have it.
DISABLE_WEBGL = """{
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (type) {
        return type === "2d" ? getContext.call(this, type) : null;
    };
}"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="package")
def chromium():
    require_tool(browser.CHROMIUM, "Chromium")
    with browser.launch_chromium() as launched_browser:
        yield launched_browser


@pytest.fixture(scope="package")
def families_service(store):
    """A service with the 48 parts of `store`."""
    with serve_in_thread(store) as service:
        yield service


@pytest.fixture(scope="package")
def workshop(tmp_path_factory):
    return create_workshop(tmp_path_factory.mktemp("workshop"))


@pytest.fixture(scope="package")
def workshop_service(workshop):
    with serve_in_thread(workshop.store) as service:
        yield service


@pytest.fixture
def allowed_errors():
    """Regular expressions for the console errors that a test expects. Chromium logs every failed request."""
    return []


@pytest.fixture
def device():
    """A key of DEVICES. The mark `on_each_device` overrides it."""
    return "desktop"


@pytest.fixture
def has_webgl():
    """The mark `with_webgl` overrides it."""
    return False


@pytest.fixture
def context(chromium, allowed_errors, device, has_webgl):
    """A browser context that fails the test on an unexpected error, or a request to another host, in any tab."""
    context = chromium.new_context(permissions=["clipboard-read", "clipboard-write"], **DEVICES[device])
    context.set_default_timeout(TIMEOUT_MS)
    if not has_webgl:
        context.add_init_script(DISABLE_WEBGL)
    errors = []
    hosts = set()

    def record_console_error(message):
        if message.type == "error":
            errors.append(f"{message.text} at {message.location['url']}")

    context.on("console", record_console_error)
    context.on("weberror", lambda event: errors.append(str(event.error)))
    context.on("request", lambda request: hosts.add(urlsplit(request.url.removeprefix("blob:")).hostname))
    yield context
    context.close()
    assert [error for error in errors if not any(re.search(pattern, error) for pattern in allowed_errors)] == []
    assert hosts - {None} == {"127.0.0.1"}


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def open_families(page, families_service):
    """A function that loads the page of `families_service` with the given fields of its state."""
    return lambda **state: load_page(page, families_service.url, **state)


@pytest.fixture
def open_workshop(page, workshop_service):
    """A function that loads the page of `workshop_service` with the given fields of its state."""
    return lambda **state: load_page(page, workshop_service.url, **state)
