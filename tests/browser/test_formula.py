"""A loss that the user types."""

import pytest
from playwright.sync_api import expect

from tests.browser.formulas import assert_contours, assert_shows, probe


def test_a_formula_is_typeset_tuned_and_refused_without_losing_anything(atlas):
    atlas.open()
    mse = probe(atlas, "A")
    atlas.press("Formula")
    atlas.type("formula", "(t−y)²")
    expect(atlas.slot("introduction").locator("math msup")).to_be_visible()
    expect(atlas.page.locator("[data-slider]")).to_have_count(0)
    assert_shows(atlas, "mse")
    assert probe(atlas, "A") == mse

    atlas.type("formula", "c|t-y|^k")
    expect(atlas.page.locator("[data-slider]")).to_have_count(2)
    atlas.drag("k", 2)
    assert_shows(atlas, "mse")

    link, alert = atlas.link, atlas.page.locator(".refusal")
    for typed, place in [("c|t-y|^k + foo(y)", "▶foo"), ("<b>y</b>", "▶<b>")]:
        atlas.type("formula", typed)
        expect(alert).to_contain_text(place)
        expect(atlas.box("formula")).to_have_value(typed)
        assert atlas.link == link
        assert_shows(atlas, "mse")

    atlas.type("formula", "ln(y)")
    expect(alert).to_be_hidden()
    for plot in ("contour", "field"):
        expect(atlas.graph(plot).get_by_text("undefined")).to_be_visible()
    assert "nan" not in atlas.page.locator("main").inner_text().lower().split()


def test_a_formula_races_on_compare_and_opens_in_explore(atlas):
    atlas.open("compare?panels=mse,formula&step=2000")
    atlas.type("2.formula", "(t-y)^2 + 0")
    assert_contours(atlas, "panel-2", "mse")
    rows = atlas.slot("table").locator("tbody tr").all()
    built_in, typed = (row.locator("td").all_inner_texts()[1:] for row in rows)
    assert typed == built_in
    assert atlas.path("panel-2")[0] == pytest.approx(atlas.path("panel-1")[0], abs=1e-5)
    atlas.follow("(t-y)^2 + 0")
    expect(atlas.box("formula")).to_have_value("(t-y)^2 + 0")
    assert_shows(atlas, "mse")
