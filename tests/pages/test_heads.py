"""Explore and Compare under each head, on outputs and on logits."""

import csv
import math
import re
from itertools import product

import numpy as np
import pytest

from layouts.engine.update import update
from layouts.pages import site
from layouts.pages.site import opened
from objectives import CATALOG
from tests.views import after, edited, spreadsheet, text

NEW_PLANES = [
    f"head={head}&axes={axes}"
    for head, axes in product(["tanh", "sigmoid", "softmax"], ["outputs", "logits"])
][1:]


def drawn(view):
    html = site.html(view, with_svg=True)
    update(view, html)
    assert view.link.notices == []
    return html


def rows(view, plot, series):
    table = csv.reader(spreadsheet(view, plot).splitlines())
    return np.array([[float(c or "nan") for c in row[1:]] for row in table if row[0] == series])


@pytest.mark.parametrize("plane", NEW_PLANES)
@pytest.mark.parametrize("key", CATALOG)
def test_every_objective_is_drawn_on_every_plane(key, plane):
    html = drawn(opened("", f"objective={key}&{plane}&shade=on"))
    assert not re.search(r"\bnan\b|undefined", html)


@pytest.mark.parametrize("plane", NEW_PLANES)
@pytest.mark.parametrize(
    "more",
    [
        "objective=ce&3d=on&descent=on&step=50&shade=on&class=2",
        "formula=ln(y)&levels=log&descent=on&shade=on",
        "objective=ce&contour.zoom=50:60:50:60&field.zoom=0.4999:0.6:0.5:0.6",
        "objective=tn&descent=on&3d=on",
    ],
)
def test_the_rarer_views_are_drawn_too(plane, more):
    assert 'data-plot="contour"' in drawn(opened("", f"{plane}&{more}"))


def test_the_probes_read_what_a_library_gives():
    square = text(opened("", "objective=ce&head=sigmoid&a1=0.6&a2=0.75"), "probe-A")
    assert f"{-math.log(0.6 * 0.25):.4f}" in square
    assert "(−0.4, 0.75)" in square
    triangle = text(opened("", "objective=ce&head=softmax&a1=0.2&a2=0.3"), "probe-A")
    assert all(part in triangle for part in ["miss", "1.6094", "(−5, 0, 0)", "(−0.8, 0.3, 0.5)"])


def test_cross_entropy_prefers_the_miss_under_a_sigmoid_but_not_under_a_softmax_of_two():
    view = opened("", "objective=ce&head=sigmoid&axes=logits")
    assert "prefers the miss" in text(view, "remark")
    assert "prefers the hit" in text(edited(view, "head", "softmax"), "remark")


def test_the_triangles_contours_are_the_loss():
    x, third, loss = rows(opened("", "objective=ce&head=softmax"), "contour", "L").T
    assert loss == pytest.approx(-np.log((1 - third + x) / 2), rel=1e-6)


def test_a_moved_probe_keeps_its_logits_and_a_zoom_ends():
    view = after(opened("", "a1=0.5&a2=-0.2&contour.zoom=0:1:0:1"), head="sigmoid")
    assert view.link.query == "head=sigmoid&a1=0.75&a2=0.4"
    assert edited(view, "axes", "logits").link.texts["a1"] == f"{math.log(3):.4f}"
    assert edited(view, "head", "softmax").link.query == "head=softmax"


def test_probabilities_on_the_triangle_never_add_up_to_more_than_one():
    view = opened("", "head=softmax&descent=on")
    typed = edited(view, "a1", "0.9")
    assert (typed.link.texts["a2"], typed.link.notices) == ("0.1", [])
    assert "more than 1" in opened("", "head=softmax&a1=0.9&a2=0.9").link.notices[0]
    for x, y, pin in product((-1, 0.3, 1), (-0.07, 0.9), ("a", "start")):
        placed = edited(view, "place-pin", f"{x} {y} {pin}")
        assert placed.link.notices == []
        assert sum(float(placed.link.texts[pin + k]) for k in "12") <= 1 + 1e-12


def test_the_target_node_method_says_why_it_has_no_softmax():
    assert "independent outputs" in drawn(opened("", "objective=tn&head=softmax"))
    compare = opened("compare", "panels=ce,tn&head=softmax")
    assert "independent outputs" in text(compare, "outcome-2")
    assert "TN" not in text(compare, "table")


def test_a_zoom_has_levels_of_its_own():
    plot = opened("", "contour.zoom=0.9:1:-1:-0.9").scene.plots["contour"]
    assert plot.background().marks[0].levels.edges[-1] == pytest.approx(0.02)


def test_compare_plots_the_loss_and_its_slope():
    view = opened("compare", "panels=ce,mse&head=sigmoid")
    p, loss, _ = rows(view, "losses", "CE").T
    assert loss == pytest.approx(-np.log(p))
    assert rows(view, "slopes", "MSE")[:, 1] == pytest.approx(2 * (p - 1))
    z, slope, _ = rows(edited(view, "axes", "logits"), "slopes", "CE").T
    assert slope == pytest.approx(-1 / (1 + np.exp(z)))


@pytest.mark.parametrize("path", ["", "compare", "train", "fit", "lessons"])
def test_every_page_passes_the_choice_on_without_a_word(path):
    view = opened(path, "head=sigmoid&axes=logits")
    assert view.link.notices == []
    html = site.html(view, with_svg=False)
    assert 'href="/compare?head=sigmoid&amp;axes=logits"' in html


@pytest.mark.parametrize("head", ["tanh", "sigmoid", "softmax"])
def test_only_the_slope_by_the_logit_is_said_to_teach(head):
    by_p, by_z = (
        opened("compare", f"panels=mse&head={head}&axes={axes}") for axes in ("outputs", "logits")
    )
    assert "teaches little" in site.html(by_z)
    assert "p(1 − p) times this slope" in site.html(by_p)
    p, slope_by_p, _ = rows(by_p, "slopes", "MSE").T
    z, slope_by_z, _ = rows(by_z, "slopes", "MSE").T
    at_p = np.interp(np.log(p / (1 - p)), z, slope_by_z)
    assert p * (1 - p) * slope_by_p == pytest.approx(at_p, abs=2e-3)


def test_the_logit_axis_of_a_softmax_is_named_as_a_difference():
    view = opened("compare", "panels=ce&head=softmax&axes=logits")
    assert "minus the other's" in view.scene.plots["losses"].axes.axis_titles[0]
