"""Explore on a narrow touch screen."""

import re

import pytest
from playwright.sync_api import expect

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


def test_a_finger_moves_a_slider_by_its_thumb_and_not_by_its_track(phone):
    def stroke(*pixels):
        phone.touch("touchStart", pixels[0])
        for pixel in pixels[1:]:
            phone.touch("touchMove", pixel)
        phone.touch("touchEnd")

    phone.open("?objective=nce")
    x, y = phone.thumb("n", 13)
    stroke((x, y), (x, y + 10), (x, y + 25))
    phone.rest()
    assert (phone.box("n").input_value(), phone.link) == ("2", {"objective": "nce"})

    stroke(phone.thumb("n"), (x - 40, y), (x, y))
    expect(phone.page).to_have_url(re.compile("n=13"))
    phone.assert_slider_at("n", 13)
