"""Compare's panels, curves and table."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import numbers
from tests.browser.formulas import assert_contours, assert_shows, gradient

# Caption, key, settings, share of hits misranked, and steps to a hit from the usual start.
PAPER = [
    ("MSE", "mse", {}, 21.46, 274),
    ("CFM, β = 4", "cfm", {}, 0, None),
    ("MLS", "mls", {}, 12.6, 1562),
    ("CE", "ce", {}, 19.2, 32),
    ("nCE, n = 2", "nce", {}, 28.8, 39),
    ("nCE, n = 4", "nce", {"n": 4}, 36.9, 68),
    ("TN, n = 2, m = 4", "tn", {}, 36.5, 48),
]
WATCH_PLOTS = """plots => {
    window.repainted = new Set();
    for (const plot of plots) {
        const note = () => repainted.add(plot.dataset.plot);
        new MutationObserver(note).observe(plot, { subtree: true, childList: true });
        plot.querySelector(".js-plotly-plot").on("plotly_afterplot", note);
    }
}"""


def test_the_papers_figures_their_numbers_and_a_slider_that_repaints_only_its_own(atlas):
    atlas.open("compare?step=2000")
    captions = ["Hit and miss", *(row[0] for row in PAPER)]
    expect(atlas.page.locator(".panel h2")).to_have_text(
        [f"{caption} Fig. {i}" for i, caption in enumerate(captions, 1)]
    )
    for i, (caption, key, settings, share, steps) in enumerate(PAPER, 2):
        assert_contours(atlas, f"panel-{i}", key, **settings)
        cells = atlas.slot("table").locator("tbody tr").nth(i - 2).locator("td").all_inner_texts()
        assert cells[0] == caption
        assert numbers(cells[1]) == pytest.approx([share], abs=0.25)
        if key != "cfm":
            y = np.array([-0.99, 0.9])
            signals = -gradient(key, y, -y, **settings)[0] * (1 - y**2) / 2
            assert numbers(" ".join(cells[2:4])) == pytest.approx(signals, rel=6e-3)
        outcome = f"Hit after {steps:,} steps" if steps else "Stalls: no hit in 2,000 steps"
        assert cells[4] == atlas.slot(f"outcome-{i}").inner_text() == outcome
    q, best, _ = atlas.trace("optima", name="CE")
    assert best == pytest.approx(2 * q - 1, abs=2e-3)

    atlas.page.locator("[data-plot]").evaluate_all(WATCH_PLOTS)
    atlas.drag("6.n", 7)
    charts = {"losses", "slopes", "signals", "optima"}
    assert set(atlas.page.evaluate("[...repainted]")) == {"panel-6", *charts}
    assert_contours(atlas, "panel-6", "nce", n=7)
    expect(atlas.slot("heading-6")).to_have_text("nCE, n = 7")


def test_panels_are_added_tuned_removed_linked_and_opened_in_explore(atlas):
    def assert_lineup():
        headings = atlas.page.locator(".panel h2")
        expect(headings).to_contain_text(["nCE, n = 3", "nCE, n = 8", "Noise, σ = 0.5"])
        expect(headings).to_have_count(3)
        assert_contours(atlas, "panel-1", "nce", n=3)
        assert_contours(atlas, "panel-2", "nce", n=8)
        assert_contours(atlas, "panel-3", "an", sigma=0.5)
        atlas.assert_slider_at("2.n", 8)

    atlas.open("compare?panels=mse,nce&2.n=3&step=50")
    atlas.page.locator("summary").get_by_text("Add a panel").click()
    atlas.press("nCE")
    atlas.press("Noise")
    atlas.drag("3.n", 8)
    atlas.type("4.sigma", "0.5")
    atlas.press_named("Remove panel 1")
    assert atlas.link == {
        "panels": "nce,nce,an",
        "1.n": "3",
        "2.n": "8",
        "3.sigma": "0.5",
        "step": "50",
    }
    assert_lineup()
    noisy_path = atlas.path("panel-3")[0]

    atlas.follow("nCE, n = 8")
    assert_shows(atlas, "nce", n=8)
    atlas.page.go_back()
    atlas.rest()
    assert_lineup()
    atlas.page.reload()
    atlas.rest()
    assert_lineup()
    np.testing.assert_array_equal(atlas.path("panel-3")[0], noisy_path)
    atlas.page.go_forward()
    atlas.rest()
    assert_shows(atlas, "nce", n=8)


def test_memory_levels_off_as_pages_and_panels_come_and_go(atlas):
    def use_and_measure():
        atlas.follow("MSE")
        atlas.page.go_back()
        atlas.rest()
        return add_and_remove()

    def add_and_remove():
        atlas.page.locator('[name="add"][value="ce"]').dispatch_event("click")
        atlas.rest()
        atlas.wait_out_double_click()
        atlas.press_named("Remove panel 2")
        assert atlas.link == {"panels": "mse"}
        return atlas.memory()

    atlas.open("compare?panels=mse")
    warm, _, last = (use_and_measure() for _ in range(3))
    assert last == pytest.approx(warm, rel=0.2)
    *_, last = (add_and_remove() for _ in range(4))
    assert last == pytest.approx(warm, rel=0.2)
