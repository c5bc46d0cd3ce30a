"""Explore on a narrow touch screen."""

import pytest

from objectives import CATALOG


def test_no_objective_scrolls_sideways(phone):
    phone.open("?shade=on")
    for objective in CATALOG.values():
        phone.press(objective.short_name)
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, objective.key


def test_a_swipe_over_a_plot_scrolls_and_a_tap_probes(phone):
    phone.open()
    x, y = phone.pixel("contour", (0, -0.5))
    top = phone.page.evaluate("scrollY")
    # The finger stops before it lifts, or the page would glide on under the tap.
    phone.touch("touchStart", (x, y))
    for risen in [*range(10, 130, 10), *[120] * 10]:
        phone.touch("touchMove", (x, y - risen))
    phone.touch("touchCancel")
    phone.page.wait_for_function("top => scrollY > top + 50", arg=top)
    assert phone.ranges("contour") == [[-1, 1], [-1, 1]]
    assert phone.link == {}

    phone.tap("field", (-0.4, 0.6))
    placed = float(phone.link["a1"]), float(phone.link["a2"])
    assert placed == pytest.approx((-0.4, 0.6), abs=0.02)
