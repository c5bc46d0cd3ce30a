"""Inside a sandboxed frame on another origin, as course systems embed a page."""

import html
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.views import TABLE

SANDBOXES = {"own origin": "allow-scripts allow-same-origin", "no origin": "allow-scripts"}


@pytest.fixture(params=SANDBOXES)
def framed(request, atlas, tmp_path):
    """Opens a link in a course page's frame, and returns the driver of that frame."""

    def open_framed(link, allowed=""):
        (tmp_path / "index.html").write_text(
            f'<link rel="icon" href="data:,"><iframe src="{html.escape(atlas.address + link)}" '
            f'sandbox="{SANDBOXES[request.param]} {allowed}" width="1300" height="720"></iframe>'
        )
        atlas.page.goto(course_address)
        driver = Driver(atlas.page.frames[1], atlas.address)
        driver.rest()
        return driver

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as course:
        course_address = f"http://127.0.0.1:{course.server_port}/"
        threading.Thread(target=course.serve_forever, daemon=True).start()
        yield open_framed
        course.shutdown()
    atlas.requests[:] = [url for url in atlas.requests if url != course_address]


def test_controls_fonts_and_dialogs_work_and_a_blocked_download_offers_a_way_out(framed, atlas):
    frame = framed("?objective=nce")
    frame.step("n", "ArrowRight")
    expect(frame.plot("contour")).to_have_accessible_name(re.compile("n = 3"))
    assert frame.page.evaluate(
        "async () => (await document.fonts.load('1em \"Atlas Math\"')).length"
    )

    for dialog in ("Share", "Export"):
        frame.press(dialog)
        expect(frame.page.get_by_role("dialog")).to_be_visible()
        frame.press("Close")
        expect(frame.page.get_by_role("dialog")).to_be_hidden()

    frame.press("Export")
    with atlas.page.expect_console_message(lambda line: "Download is disallowed" in line.text):
        frame.press("Save CSV")
    atlas.forgive("Download is disallowed")
    expect(frame.page.get_by_text("blocks downloads")).to_be_visible()
    way_out = frame.page.get_by_label("Open this link in a new tab")
    expect(way_out).to_have_value(f"{atlas.address}?objective=nce&n=3")


def test_an_upload_and_an_allowed_download_work(framed, atlas):
    frame = framed("fit?hidden=2", "allow-downloads")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": TABLE}
    frame.page.locator("input[type=file]").set_input_files(file)
    expect(frame.page.get_by_text("40 rows").first).to_be_visible()
    frame.press("Export")
    with atlas.page.expect_download() as download:
        frame.press("Save CSV")
    assert len(download.value.path().read_bytes().splitlines()) > 40


def test_links_out_of_an_embedded_page_leave_a_way_back(framed, atlas):
    frame = framed("compare?panels=mse,nce&embed=on&hide=panels")
    frame.type("2.n", "5")
    left = frame.link
    frame.follow("nCE, n = 5")
    frame.type("n", "7")
    frame.follow("‹ Back to Compare")
    assert frame.link == left

    frame.page.evaluate(
        """() => document.body.prepend(Object.assign(document.createElement("a"), {
            href: location.origin + "/healthz", textContent: "A source",
        }))"""
    )
    frame.page.get_by_text("A source").click()
    expect(frame.notices).to_contain_text("blocks new tabs")
    atlas.forgive("Blocked opening")
    assert frame.link == left
