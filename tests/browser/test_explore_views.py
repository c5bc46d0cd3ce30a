"""What Explore shows at rest."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from layouts.figures.axes import output_plane
from layouts.figures.surfaces import contours, gradient_field
from objectives import CATALOG
from objectives.analysis.plane import Plane
from objectives.squared import MeanSquaredError
from tests.browser.driver import changed_share, numbers
from tests.browser.formulas import VALUE, assert_shows, field, gradient, probe


def test_each_objective_shows_its_formula_and_numbers_and_fits_a_laptop(atlas):
    atlas.open()
    for key, value in VALUE.items():
        atlas.press(CATALOG[key].short_name)
        introduction = atlas.slot("introduction")
        expect(introduction.locator("math").first).to_be_visible()
        expect(introduction).to_contain_text("Oh (2012), Eq.")
        expect(introduction).to_contain_text(CATALOG[key].note)
        assert "\\" not in introduction.inner_text()

        assert_shows(atlas, key)
        shown, slope, _ = probe(atlas, "A")
        assert shown == pytest.approx(value(0.2, 0.35), rel=1e-4)
        assert slope == pytest.approx(gradient(key, 0.2, 0.35), rel=1e-3)
        size = atlas.page.locator("html").evaluate("e => [e.scrollWidth, e.scrollHeight]")
        assert size == [1366, 768], key


def test_contours_have_labels_a_colour_bar_landmarks_and_hover_values(atlas):
    atlas.open()
    graph = atlas.graph("contour")
    expect(graph.locator(".colorbar")).to_be_visible()
    *levels, hit, miss, target = graph.locator(".textpoint text").all_text_contents()
    assert len(numbers(" ".join(levels))) == len(levels) > 2
    assert [hit, miss, target] == ["hit", "miss", "target"]
    expect(graph.locator(".textpoint text").first).to_be_visible()
    atlas.page.mouse.move(*atlas.pixel("contour", (0.5, 0.2)))
    expect(graph.locator(".hovertext")).to_contain_text("E = 1.69")
    expect(graph.locator(".modebar-btn")).to_have_count(0)


def test_logarithmic_levels_crowd_round_the_target(atlas):
    def lines_near_target():
        x, y, z = atlas.trace("contour", type="contour")
        size = atlas.graph("contour").evaluate("graph => graph._fullData[0].contours.size")
        return np.ptp(z[np.ix_(y < -0.6, x > 0.6)]) / size

    atlas.open()
    assert lines_near_target() < 1
    atlas.press("Logarithmic")
    assert lines_near_target() > 2
    atlas.page.mouse.move(*atlas.pixel("contour", (0.5, 0.2)))
    expect(atlas.graph("contour").locator(".hovertext")).to_contain_text("= 1.69")


def test_shading_covers_the_hits_outside_the_best_miss_circle(atlas):
    atlas.open()
    plain = atlas.picture("contour")
    atlas.press("Shade misranked hits")
    shaded, corner = atlas.picture("contour"), atlas.graph("contour").bounding_box()

    def is_shaded(point):
        x, y = np.subtract(atlas.pixel("contour", point), (corner["x"], corner["y"])).astype(int)
        patch = np.s_[y - 2 : y + 3, x - 2 : x + 3]
        return changed_share(plain[patch], shaded[patch]) > 0.5

    assert is_shaded((-0.6, -0.92))
    assert is_shaded((0.92, 0.55))
    assert not is_shaded((0.5, -0.5))
    assert not is_shaded((-0.5, 0.5))
    expect(atlas.slot("share")).to_contain_text(f"{1 - math.pi / 4:.1%}")
    atlas.press("CFM")
    assert numbers(atlas.slot("share").inner_text()) == [0]


def test_the_error_signal_shows_incorrect_saturation(atlas):
    atlas.open()
    atlas.press("Through the sigmoid")
    x, y, z = field(atlas)
    y1, y2 = np.meshgrid(x, y)
    assert z == pytest.approx(np.hypot((1 - y1) * (1 - y1**2), (1 + y2) * (1 - y2**2)), rel=1e-5)
    assert z[-1, 0] < z.max() / 3
    atlas.press("CE")
    z = field(atlas)[2]
    assert z == pytest.approx(np.hypot(1 - y1, 1 + y2), rel=1e-5)


def test_the_class_switch_moves_the_target_and_swaps_hit_and_miss(atlas):
    atlas.open()
    atlas.press("Class 2")
    x, y, z = atlas.trace("contour", type="contour")
    y1, y2 = np.meshgrid(x, y)
    np.testing.assert_allclose(z, (1 + y1) ** 2 + (1 - y2) ** 2, 1e-5)
    for plot in ("contour", "field"):
        assert np.concatenate(atlas.trace(plot, name="target")[:2]).tolist() == [-1, 1]
    expect(atlas.page.locator(".verdict")).to_have_text(["hit", "miss"])


def test_probes_start_on_a_misranked_pair_and_follow_clicks_and_typing(atlas):
    atlas.open()
    expect(atlas.page.locator(".verdict")).to_have_text(["miss", "hit"])
    expect(atlas.slot("remark")).to_contain_text("MSE prefers the miss A to the hit B")

    atlas.click("contour", (-0.5, 0.25))
    atlas.press("B")
    atlas.click("field", (0.6, -0.3))
    placed = [float(atlas.link[key]) for key in ("a1", "a2", "b1", "b2")]
    assert placed == pytest.approx([-0.5, 0.25, 0.6, -0.3], abs=0.01)
    assert probe(atlas, "B")[0] == pytest.approx(VALUE["mse"](*placed[2:]), rel=1e-4)
    expect(atlas.slot("remark")).to_contain_text("prefers the hit B to the miss A")

    atlas.type("a1", "0.75")
    atlas.type("a2", "-0.5")
    assert probe(atlas, "A")[:2] == (0.3125, [-0.5, 1])
    expect(atlas.page.locator(".verdict")).to_have_text(["hit", "hit"])
    # Both plots draw the pin where it belongs if y₁ runs right and y₂ up.
    for plot in ("contour", "field"):
        pin = atlas.pin(plot, "a").bounding_box()
        centre = pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2
        assert centre == pytest.approx(atlas.pixel(plot, (0.75, -0.5)), abs=2)


def test_a_probe_at_the_wrong_extreme_reads_infinity_and_never_nan(atlas):
    atlas.open("?objective=ce&a1=-1&a2=1&b1=-1&b2=-1")
    assert probe(atlas, "A") == (math.inf, [-math.inf, math.inf], [2, -2])
    assert "nan" not in atlas.page.locator("main").inner_text().lower().split()


class Flat(MeanSquaredError):
    def _value(self, y, t):
        return np.ones(y.shape[:-1])

    def _gradient(self, y, t):
        return np.zeros(y.shape)


def test_a_constant_surface_draws(atlas):
    """No control leads to one, so the figures go straight to the page's Plotly."""
    atlas.open()
    for layer in (
        contours(Flat(), Plane()),
        contours(Flat(), Plane(), logarithmic=True),
        gradient_field(Flat(), Plane()),
    ):
        figure = {"data": layer.traces(), "layout": output_plane(Plane(), "E").layout()}
        atlas.graph("contour").evaluate(
            "async (graph, figure) => void (await Plotly.newPlot(graph, figure))", figure
        )
        assert np.ptp(atlas.trace("contour", type="contour")[2]) == 0
        expect(atlas.graph("contour").locator(".contourbg path")).to_be_visible()


def test_a_probe_can_be_dragged(atlas):
    atlas.open()
    atlas.page.mouse.move(*atlas.pixel("contour", (0.9, 0.8)))
    atlas.page.mouse.down()
    atlas.page.mouse.move(*atlas.pixel("contour", (1.2, -0.5)), steps=3)
    atlas.release()
    assert atlas.link.keys() == {"b1", "b2"}
    assert [float(x) for x in atlas.link.values()] == pytest.approx([1, -0.5], abs=0.01)
    assert atlas.ranges("contour") == [[-1, 1], [-1, 1]]


def test_zooming_one_plot_leaves_the_other_alone(atlas):
    atlas.open()
    before = atlas.picture("field")
    atlas.zoom("contour", (-0.6, 0.6), (-0.1, 0.1))
    assert (atlas.picture("field") == before).all()
    assert atlas.link.keys() == {"contour.zoom"}
    window = pytest.approx([-0.6, -0.1, 0.1, 0.6], abs=0.01)
    assert np.ravel(atlas.ranges("contour")) == window
    atlas.page.reload()
    atlas.rest()
    assert np.ravel(atlas.ranges("contour")) == window
    atlas.press("Zoom out")
    assert (atlas.ranges("contour"), atlas.link) == ([[-1, 1], [-1, 1]], {})
