"""The Export dialog's PyTorch, its figure of all panels, and legends that fit."""

import html
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from objectives import get, pytorch
from tests.browser.test_teaching import saved

LONG = "-(y_true*log(y_pred) + (1-y_true)*log(1-y_pred)) + MAX(0, 1 - y_pred)^2 * 0.000001"


def test_pytorch_follows_the_chosen_figure(atlas):
    atlas.open("compare?panels=mse,focal&2.gamma=3")
    atlas.press("Export")
    menu, code = atlas.page.locator("#export-plot"), atlas.page.locator("#export-pytorch")
    menu.select_option("panel-2")
    expect(code).to_have_value(pytorch.source(get("focal", gamma=3), "tanh"))
    expect(atlas.control("Copy the PyTorch")).to_be_visible()
    menu.select_option(label="All panels")
    expect(code).to_be_hidden()
    picture = html.unescape(saved(atlas, "Save SVG").decode())
    assert ">MSE<" in picture
    assert ">Focal, γ = 3<" in picture


@pytest.mark.parametrize("others", [["ce"], ["tn"] * 10])
def test_a_legend_lies_wholly_inside_its_figure(atlas, others):
    panels = {"panels": ",".join(["formula", "formula", *others])}
    atlas.open("compare?" + urlencode(panels | {"1.formula": LONG, "2.formula": LONG.upper()}))
    atlas.press("Export")
    atlas.page.locator("#export-plot").select_option("signals")
    picture = saved(atlas, "Save SVG").decode()
    with atlas.page.context.new_page() as viewer:
        viewer.set_content(picture)
        sheet, frame = (viewer.locator(s).first.bounding_box() for s in ("svg", ".legend .bg"))
        names = [name.bounding_box() for name in viewer.locator(".legendtext").all()]
    assert len(names) >= 2 + len(others)
    for name in names:
        for outer in (sheet, frame):
            assert name["x"] + name["width"] <= outer["x"] + outer["width"]
            assert name["y"] + name["height"] <= outer["y"] + outer["height"]
