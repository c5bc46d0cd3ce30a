"""Numbers and words on screen that are easy to get slightly wrong."""

import math

import pytest

from layouts.engine.messages import Edit
from layouts.export import figure
from layouts.pages import site
from layouts.pages.site import opened
from objectives.errors import InputError
from tests.views import edited, text


def read_out(page, query, name):
    return text(opened(page, query), name)


@pytest.mark.parametrize("objective", ["mse", "formula&a=2"])
def test_a_hit_and_a_miss_equally_far_from_the_target_tie(objective):
    query = f"objective={objective}&a2=0.4&b1=0.8&b2=0.6"
    assert "it is a tie" in read_out("", query, "remark")
    assert "prefers the miss" in read_out("", query + "00001", "remark")


def test_rounding_error_reads_as_zero_but_a_tiny_result_does_not():
    assert "<td>0</td>" in read_out("compare", "panels=smoothing", "table")
    assert "<dd>(0, 0)</dd>" in read_out("", "objective=smoothing&a1=0.9&a2=-0.9", "probe-A")
    assert "<td>3.05×10⁻²¹</td>" in read_out("compare", "panels=nce&1.n=16", "table")  # 2 × 0.05¹⁶


def test_a_curve_that_runs_off_to_infinity_leaves_the_others_readable():
    def top(query):
        return figure(f"/compare?{query}", "signals").layout.yaxis.range[1]

    assert 2 <= top("panels=ce,formula&2.formula=1/p") < 5
    assert top("panels=nce&1.n=16&equalised=on") >= 17


@pytest.mark.parametrize("descent", ["on", "off"])
def test_the_start_is_mirrored_with_the_class(descent):
    view = opened("", "descent=on&start1=-0.5")
    for key, value in [("descent", descent), ("class", "2"), ("class", "2"), ("descent", "on")]:
        view = edited(view, key, value)
    assert (view.link.texts["start1"], view.link.texts["start2"]) == ("0.99", "-0.5")


@pytest.mark.parametrize(
    ("lesson", "query", "pin", "length"),
    [
        ("saturation", "", "A", 3.98 * math.sqrt(2)),
        ("saturation", "objective=ce&field=signal", "A", 1.99 * math.sqrt(2)),
        ("flat-corner", "", "Start", math.sqrt(2) / (2 + 2 * math.cosh(1.8))),
    ],
)
def test_a_lesson_quotes_what_the_pointer_reads_at_its_pin(lesson, query, pin, length):
    view = opened(f"lessons/{lesson}", query).edited(Edit(key="_revealed", value="on"))
    assert f"{length:.3g}" in text(view, "answer")
    [tip] = [each.tooltip() for each in view.scene.plots["field"].pins if each.name == pin]
    assert tip.endswith(f"= {length:.5g}")
    assert f">{tip}<" in site.html(view)


@pytest.mark.parametrize("link", ["/lessons/huber", "https://a.edu/x/lessons/huber/", "/compair"])
def test_a_figure_of_a_page_that_is_not_there_is_an_error(link):
    with pytest.raises(InputError, match=r"no (lesson|page)"):
        figure(link, "contour")


@pytest.mark.parametrize("start", ["", "/", "/atlas/", "https://a.edu", "https://a.edu/atlas/"])
def test_a_figures_link_may_have_a_host_and_a_prefix(start):
    assert figure(f"{start}?objective=ce", "contour").layout.title.text == "CE: contours"
    assert "Noise" in figure(f"{start.rstrip('/')}/lessons/noise", "contour").layout.title.text


def test_a_run_that_is_cut_to_fit_says_so():
    assert "this run takes" not in read_out("train", "", "shortened")
    view = opened("train", "size=2000&hidden=32&layers=2&epochs=1000")
    assert f"this run takes {view.link.texts['epoch']} of its 1000" in text(view, "shortened")
