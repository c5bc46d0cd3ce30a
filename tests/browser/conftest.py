import pytest
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.driver import LAPTOP, PHONE, TIMEOUT_MS, Driver
from tests.serving import gunicorn


@pytest.fixture(scope="session")
def address():
    with gunicorn() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def laptop(browser):
    """Shared, so that the browser's cache spares each test the download of plotly.js."""
    return browser.new_context(**LAPTOP)


@pytest.fixture
def atlas(laptop, address):
    with laptop.new_page() as page:
        yield from watched(page, address)


@pytest.fixture
def phone(browser, address):
    with browser.new_page(**PHONE) as page:
        yield from watched(page, address)


def watched(page, address):
    """Whatever a test does, the page must log no error and ask only its own server."""
    page.set_default_timeout(TIMEOUT_MS)
    driver = Driver(page, address)
    yield driver
    assert driver.errors == []
    own = (driver.address, f"blob:{driver.address}")
    assert [url for url in driver.requests if not url.startswith(own)] == []
