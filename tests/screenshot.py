"""Takes the README's picture: `make screenshot`."""

from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.driver import LAPTOP, Driver
from tests.serving import ROOT, gunicorn

if __name__ == "__main__":
    with gunicorn() as address, sync_playwright() as playwright:
        atlas = Driver(chromium.launch(playwright).new_page(**LAPTOP), address)
        atlas.open("?objective=tn&shade=on")
        atlas.page.screenshot(path=ROOT / "docs/explore.png", animations="disabled")
        print("Wrote docs/explore.png")
