"""Descents on both pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.formulas import descended


def test_a_race_from_a_clicked_start_can_be_stepped_scrubbed_played_and_paused(atlas):
    def assert_at(step):
        assert atlas.link["step"] == atlas.box("step").input_value() == str(step)
        for plot, key in [("panel-1", "mse"), ("panel-2", "ce")]:
            assert atlas.path(plot)[1] == pytest.approx(descended(key, step, start), abs=1e-5)

    atlas.open("compare?panels=mse,ce")
    atlas.click("panel-2", (-0.7, 0.3))
    start = float(atlas.link["start1"]), float(atlas.link["start2"])
    assert start == pytest.approx((-0.7, 0.3), abs=0.02)
    for name, step in [("Next step", 1), ("Next step", 2), ("Previous step", 1)]:
        atlas.press_named(name)
        assert_at(step)

    atlas.grab("step")
    atlas.slide("step", 20)
    for plot in ("panel-1", "panel-2"):
        expect(atlas.layer(plot, "foreground").locator("path").first).to_be_attached()
    atlas.release()
    assert_at(20)

    atlas.page.get_by_label("Play", exact=True).click()
    atlas.page.wait_for_function("box => box.value > 25", arg=atlas.box("step").element_handle())
    atlas.press_named("Pause")
    paused = int(atlas.link["step"])
    assert 25 < paused < 2000
    assert_at(paused)

    atlas.type("step", "1500")
    atlas.page.get_by_label("Play", exact=True).click()
    expect(atlas.box("step")).to_have_value("2000")
    atlas.rest()
    assert_at(2000)
    expect(atlas.page.get_by_label("Play", exact=True)).to_be_visible()


def test_explores_path_follows_a_slider_in_mid_drag_and_trouble_is_put_in_words(atlas):
    atlas.open("?objective=tn")
    atlas.press("Descend from a start")
    outcome = atlas.slot("outcome")
    expect(outcome).to_have_text("Hit after 48 steps")
    atlas.type("step", "60")

    paths, outcomes = set(), set()
    atlas.grab("m")
    for m in (6, 9, 12):
        atlas.slide("m", m)
        paths.add(atlas.layer("contour", "foreground").inner_html())
        outcomes.add(outcome.inner_text())
    assert len(paths) == len(outcomes) == 3
    atlas.release()
    for plot in ("contour", "field"):
        assert atlas.path(plot)[1] == pytest.approx(descended("tn", 60, m=12), abs=1e-5)

    atlas.press("CFM")
    expect(outcome).to_contain_text("Stalls")
    atlas.press("Adam")
    expect(outcome).to_contain_text("Hit after")
    atlas.press("Plain")
    atlas.press("Formula")
    # Descent drives p up to 0.1, and one step takes it beyond.
    atlas.type("formula", "sqrt(0.1 - p)")
    expect(outcome).to_contain_text("Diverges")
    atlas.type("formula", "y^2")
    atlas.type("rate", "5")
    expect(outcome).to_contain_text("never settles")
    atlas.press("Descend from a start")
    expect(atlas.layer("contour", "foreground")).to_have_count(0)
