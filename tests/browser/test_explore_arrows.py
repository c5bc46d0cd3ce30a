"""Arrows and contours, measured in the pixels that Plotly has drawn."""

import numpy as np
import pytest

from tests.browser.formulas import gradient

SHAFTS = """paths => paths.map(path =>
    path.getAttribute("d").match(/-?[\\d.]+/g).slice(0, 4).map(Number))"""
TANGENTS = """paths => paths.flatMap(path => [0.2, 0.4, 0.6, 0.8].map(share =>
    [0, 1].flatMap(further => {
        const { x, y } = path.getPointAtLength(share * path.getTotalLength() + further);
        return [x, y];
    })))"""


def degrees_from_uphill(atlas, plot, segments, key, settings):
    graph, area = atlas.graph(plot).bounding_box(), atlas.area(plot)
    assert area["width"] == pytest.approx(area["height"], abs=1)
    assert graph["width"] > area["width"] > 200
    start, end = np.reshape(segments, (-1, 2, 2)).transpose(1, 0, 2)
    y1, y2 = (((start + end) / area["width"] - 1) * (1, -1)).T
    uphill = (1, 1j) @ gradient(key, y1, y2, **settings)
    return np.abs(np.angle((end - start) @ (1, -1j) / uphill, deg=True))


@pytest.mark.parametrize("device", ["atlas", "phone"])
def test_arrows_cross_the_contours_at_right_angles_however_small_the_gradient(device, request):
    atlas = request.getfixturevalue(device)
    atlas.open()
    cases = [("MSE", "mse", {}), ("CFM", "cfm", {"beta": 16}), ("nCE", "nce", {"n": 9})]
    for label, key, settings in cases:
        atlas.press(label)
        for name, value in settings.items():
            atlas.type(name, str(value))

        shafts = atlas.graph("field").locator('.js-line[style*="stroke-width: 1.2px"]')
        arrows = degrees_from_uphill(atlas, "field", shafts.evaluate_all(SHAFTS), key, settings)
        assert arrows == pytest.approx([0 if key == "cfm" else 180] * 15**2, abs=1), key

        lines = atlas.graph("contour").locator(".contourlevel path").evaluate_all(TANGENTS)
        crossings = degrees_from_uphill(atlas, "contour", lines, key, settings)
        assert np.quantile(np.abs(crossings - 90), 0.9) < 3, key
