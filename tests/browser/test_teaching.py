"""A teacher shares and exports a view."""

import csv
import html
import io
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Driver


def copied(atlas, button):
    atlas.control(button).click()
    return atlas.page.evaluate("navigator.clipboard.readText()")


def saved(atlas, button):
    with atlas.page.expect_download() as download:
        atlas.control(button).click()
    return download.value.path().read_bytes()


def test_a_shared_view_opens_by_link_and_in_a_frame(atlas):
    atlas.page.context.grant_permissions(["clipboard-read"])
    atlas.open("?objective=cfm&beta=8&projector=on")
    atlas.press("Share")
    for key in ("objective", "beta"):
        atlas.page.locator(f'#share [value="{key}"]').check()
    link, snippet = copied(atlas, "Copy the link"), copied(atlas, "Copy the iframe")
    code = atlas.page.locator("#share-code")
    code.evaluate("(image) => image.decode()")
    assert parse_qs(urlsplit(code.get_attribute("src")).query)["text"] == [link]
    atlas.page.keyboard.press("Escape")
    atlas.press("Reset")
    assert atlas.link == {"projector": "on"}

    atlas.open(link.removeprefix(atlas.address))
    assert atlas.link == {"objective": "cfm", "beta": "8", "hide": "objective,beta"}
    for hidden in (atlas.slider("beta"), atlas.box("beta"), atlas.control("MSE")):
        expect(hidden).to_have_count(0)
    expect(atlas.box("a1")).to_be_visible()

    with atlas.page.context.new_page() as course:
        course.set_content(snippet)
        framed = Driver(course.frames[1], atlas.address)
        framed.rest()
        framed.type("a1", "0.5")
        assert framed.link == atlas.link | {"embed": "on", "a1": "0.5"}
        expect(framed.graph("contour")).to_be_visible()
        expect(framed.page.locator("nav")).to_be_hidden()


def test_exports_carry_the_title_and_the_numbers(atlas):
    atlas.open("?objective=cfm&beta=8")
    atlas.press("Export")
    assert "CFM, β = 8" in html.unescape(saved(atlas, "Save SVG").decode())

    picture = np.asarray(Image.open(io.BytesIO(saved(atlas, "Save PNG"))).convert("L"))
    assert picture.shape[1] > 1500
    assert picture[:100, :500].min() < 100 < np.median(picture[:100, :500])  # A title on white.

    atlas.page.keyboard.press("Escape")
    atlas.press("MSE")
    atlas.press("Export")
    rows = list(csv.reader(saved(atlas, "Save CSV").decode("utf-8-sig").splitlines()))
    y1, y2, value = np.array([row[1:] for row in rows[1:] if row[0] == "E"], float).T
    assert len(value) == 105**2
    assert np.allclose(value, (1 - y1) ** 2 + (1 + y2) ** 2, rtol=1e-4)


def test_a_figure_with_a_legend_is_saved_in_projector_mode(atlas):
    atlas.open("compare?panels=mse,ce&projector=on")
    atlas.press("Export")
    atlas.page.locator("#export-plot").select_option("signals")
    assert ">MSE<" in saved(atlas, "Save SVG").decode()
    assert saved(atlas, "Save PNG").startswith(b"\x89PNG")
