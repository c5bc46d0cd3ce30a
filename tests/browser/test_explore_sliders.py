"""Explore under the hand."""

import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.relay import relay
from objectives import CATALOG
from tests.browser.driver import changed_share, numbers, one_pixel_share
from tests.browser.formulas import VALUE, assert_shows, probe

PLOTS = ("contour", "field")


def test_n_carries_m_and_the_read_outs_follow_in_mid_drag(atlas):
    atlas.open("?objective=tn&shade=on")
    share_before = atlas.slot("share").inner_text()
    atlas.grab("n")
    for n, m in [(3, 4), (6, 6), (9, 9)]:
        atlas.slide("n", n)
        atlas.assert_slider_at("m", m)
        assert probe(atlas, "B")[0] == pytest.approx(VALUE["tn"](0.9, 0.8, n, m), rel=1e-4)
    share_in_motion = atlas.slot("share").inner_text()
    assert "n" not in atlas.link, "the server has not yet been told"
    atlas.release()
    assert share_before != share_in_motion == atlas.slot("share").inner_text()
    assert atlas.link == {"objective": "tn", "shade": "on", "n": "9", "m": "9"}
    assert_shows(atlas, "tn", n=9, m=9)

    atlas.drag("m", 12)
    atlas.step("n", "ArrowLeft")
    assert_shows(atlas, "tn", n=8, m=12)


def test_draw_again_moves_the_bowl_and_the_seed_in_the_link(atlas):
    atlas.open("?objective=an&sigma=0.5")
    assert_shows(atlas, "an", sigma=0.5)
    atlas.press("Draw again")
    seed = int(atlas.link["seed"])
    assert seed != 6
    assert_shows(atlas, "an", sigma=0.5, seed=seed)
    atlas.page.reload()
    atlas.rest()
    assert_shows(atlas, "an", sigma=0.5, seed=seed)


def test_a_drag_keeps_painting_over_a_slow_network(atlas):
    with relay(urlsplit(atlas.address).port, round_trip=0.1) as slow_port:
        atlas.open("?objective=nce", f"http://127.0.0.1:{slow_port}/")
        frames = set()
        atlas.grab("n")
        atlas.slide("n", 3)
        requests_so_far = len(atlas.requests)
        for n in range(4, 15):
            atlas.slide("n", n)
            frames |= {atlas.layer(plot, "background").inner_html() for plot in PLOTS}
        assert len(frames) == 2 * 11
        assert atlas.requests[requests_so_far:] == [], "no frame waits for the network"

        # The next drag starts while the answer to this one is still on its way.
        atlas.page.mouse.up()
        atlas.drag("n", 5)
        assert atlas.link["n"] == "5"
        assert_shows(atlas, "nce", n=5)
        expect(atlas.layer("contour", "background")).to_be_hidden()


@pytest.mark.parametrize(
    ("link", "key", "value", "zoomed"),
    [
        ("?objective=tn&shade=on", "m", 9, False),
        ("?objective=an", "sigma", 0.8, False),
        ("?objective=cfm&levels=log&field=signal", "beta", 10, True),
    ],
)
def test_nothing_jumps_when_plotly_takes_over_and_zoom_survives(atlas, link, key, value, zoomed):
    atlas.open(link)
    for plot in PLOTS if zoomed else ():
        atlas.zoom(plot, (-0.3, 0.2), (0.7, -0.8))
    ranges = [atlas.ranges(plot) for plot in PLOTS]
    before = {plot: atlas.picture(plot) for plot in PLOTS}
    atlas.grab(key)
    atlas.slide(key, value)
    expect(atlas.layer("field", "background").locator("svg").first).to_be_visible()
    moving = {plot: atlas.picture(plot) for plot in PLOTS}
    atlas.release()

    assert [atlas.ranges(plot) for plot in PLOTS] == ranges
    for plot in PLOTS:
        after = atlas.picture(plot)
        # Edges are smoothed a little differently, but by less than a one-pixel shift would show.
        one_pixel = one_pixel_share(after)
        assert changed_share(moving[plot], after) < 0.85 * one_pixel, plot
        assert changed_share(before[plot], after) > one_pixel, plot


@pytest.mark.parametrize(
    ("objective", "key", "ends"),
    [
        ("an", "sigma", (0, 1)),
        ("cfm", "beta", (0.25, 16)),
        ("nce", "n", (1, 16)),
        ("tn", "m", (1, 16)),
    ],
)
def test_both_ends_of_a_slider_draw(atlas, objective, key, ends):
    fixed = {"n": 1} if key == "m" else {}
    atlas.open(f"?objective={objective}&shade=on" + "&n=1" * len(fixed))
    for arrow, value in zip(("Home", "End"), ends, strict=True):
        atlas.step(key, arrow)
        assert_shows(atlas, objective, **{key: value}, **fixed)
    atlas.press("Logarithmic")
    atlas.press("Through the sigmoid")
    for arrow in ("Home", "End"):
        atlas.step(key, arrow)
        for plot in PLOTS:
            expect(atlas.graph(plot).locator(".contourlevel path").first).to_be_attached()
            assert "NaN" not in atlas.graph(plot).inner_html()


def test_a_key_step_survives_the_arrival_of_frames(atlas):
    held = []
    atlas.page.route("**/_sweep*", lambda route: held.append(route))
    atlas.open("?objective=cfm")
    # A pressed slider is not released, so it is still in motion when its frames arrive.
    atlas.grab("beta")
    atlas.page.keyboard.press("ArrowRight")
    expect(atlas.page.locator("body")).to_contain_class("behind")
    atlas.page.unroute_all()
    expect(atlas.page.locator("body")).not_to_contain_class("behind")
    atlas.release()
    assert held
    assert_shows(atlas, "cfm", beta=4.25)


def test_box_thumb_link_and_plot_agree_whatever_is_typed(atlas):
    atlas.open("?objective=an")
    for typed, sigma, refused in [
        ("0.001", 0.001, False),
        ("-0.5", 0.001, True),
        ("0,5", 0.5, False),
        ("", 0.5, True),
        ("1e-3", 0.001, False),
    ]:
        atlas.type("sigma", typed)
        atlas.assert_slider_at("sigma", sigma)
        assert numbers(atlas.link["sigma"]) == [sigma]
        assert_shows(atlas, "an", sigma=sigma)
        assert ("σ, noise" in atlas.notices.inner_text()) == refused, typed
        if refused:
            atlas.press("OK")


def test_memory_levels_off_over_500_frames_and_50_changes_of_objective(atlas):
    def use_and_measure():
        for label in ["TN", "CFM", "MSE", "Noise", "nCE"] * 2:
            atlas.press(label)
        atlas.grab("n")
        atlas.slide("n", 8)
        x, y = atlas.thumb("n")
        for move in range(100):
            atlas.page.mouse.move(x + 20 * (move % 5), y)
        atlas.release()
        return atlas.memory()

    atlas.open()
    _, warm, *_, last = (use_and_measure() for _ in range(5))
    assert last == pytest.approx(warm, rel=0.2)


def test_wherever_a_drag_or_a_click_ends_thumb_box_link_and_plot_agree(atlas):
    atlas.open("?objective=cfm")
    step = CATALOG["cfm"].parameters["beta"].step
    ends = 0.25, 16
    (left, y), (right, _) = (atlas.thumb("beta", end) for end in ends)
    for i, share in enumerate([*np.random.default_rng(0).random(6), 1.2, -0.05]):
        if i % 2 or not 0 < share < 1:
            atlas.grab("beta")
            atlas.page.mouse.move(left + share * (right - left), y, steps=3)
        else:
            atlas.page.mouse.move(left + share * (right - left), y)
            atlas.page.mouse.down()
        atlas.release()
        beta = atlas.link["beta"]
        assert float(beta) == pytest.approx(np.interp(share, (0, 1), ends), abs=0.6 * step)
        atlas.assert_slider_at("beta", beta)
        assert_shows(atlas, "cfm", beta=float(beta))


def test_a_carried_slider_comes_back_after_two_quick_keys(atlas):
    atlas.open("?objective=tn&n=5&m=10")
    atlas.drag("n", 6)  # This waits for the slider's frames.
    atlas.page.keyboard.press("End")
    atlas.page.keyboard.press("Home")
    expect(atlas.page).to_have_url(re.compile("n=1&"))
    atlas.rest()
    # A slow machine may send End by itself, and then m rightly stays at 16.
    atlas.assert_slider_at("m", atlas.link["m"])
