"""What a newcomer meets on Explore and Compare."""

import re

import numpy as np
import pytest

from layouts.engine.scene import Slot
from layouts.engine.sweep import sweep
from layouts.figures.levels import log_levels
from layouts.figures.palette import line_style
from layouts.pages.site import html, opened
from objectives import get
from objectives.analysis.plane import Plane
from objectives.analysis.scale import scale_between
from tests.views import edited, text


def sliders(view):
    return re.findall('data-slider="(.+?)"', html(view))


@pytest.mark.parametrize(
    ("key", "objective"), [("n", "nce"), ("m", "tn"), ("beta", "cfm"), ("sigma", "an")]
)
def test_each_of_the_four_sliders_chooses_its_objective_in_a_drag_too(key, objective):
    home = opened("")
    assert key in sliders(home)
    assert get(objective).name in html(home)
    drawn = sweep(home, key, [5])
    released = edited(home, key, drawn["values"][0][key])
    assert released.link.texts["objective"] == drawn["values"][0]["objective"] == objective
    frames = {Slot(track["kind"], track["name"]): track["contents"][0] for track in drawn["tracks"]}
    for slot, contents in released.scene.contents.items():
        assert frames.get(slot, home.scene.contents[slot]()) == contents()


def test_n_stays_with_the_target_node_method():
    assert edited(opened("", "objective=tn"), "n", "3").link.query == "objective=tn&n=3"


def test_a_fixed_objective_offers_only_its_own_sliders():
    assert sliders(opened("", "objective=cfm&hide=objective")) == ["beta"]


def test_a_formulas_letter_n_is_its_own():
    view = edited(opened("", "formula=abs(t-y)^n"), "n", "2.5")
    assert (view.link.texts["objective"], sliders(view)) == ("formula", ["n"])


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("a1=0.5", ["a₁ = 1.1<", "y₁ = 0.5<", "tanh(a/2)"]),
        ("head=sigmoid&place=b", ["z₂ = 2.2<", "p₂ = 0.9<"]),
        ("head=softmax", ["p₃ = 0.05<", "softmax"]),
    ],
)
def test_the_last_layer_follows_the_probe_and_the_head(query, shown):
    drawing = text(opened("", query), "network")
    assert [words for words in shown if words not in drawing] == []


@pytest.mark.parametrize("size", [0, 0.1])
def test_a_constant_size_has_no_level_below_zero(size):
    assert log_levels(np.full(9, size), np.full(9, size)).edges[0] == 0


def test_the_race_shows_nothing_of_what_is_still_to_come():
    def at(step):
        return opened("compare", f"panels=ce,mse&step={step}")

    assert not re.search("Hit after|no hit in", html(at(31)))
    assert [text(at(32), f"outcome-{i}") for i in (1, 2)] == ["Hit after 32 steps", "No hit yet"]
    assert "Hit after 274 steps" in text(at(2000), "table")
    assert at(0).scene.plots["panel-1"].traces("foreground") == []


def test_a_panel_opens_in_explore_at_the_same_step():
    assert 'href="/?objective=ce&amp;descent=on&amp;step=20"' in html(
        opened("compare", "panels=ce&step=20")
    )


def test_objectives_that_differ_only_by_scale_are_named():
    assert scale_between(get("ce"), get("focal", gamma=0), Plane()) == pytest.approx(2)
    assert scale_between(get("ce"), get("focal", gamma=0), Plane("softmax")) == pytest.approx(1)
    assert scale_between(get("mse"), get("huber", delta=2), Plane()) == pytest.approx(2)
    assert scale_between(get("mse"), get("huber", delta=1.5), Plane()) is None
    assert "0.5 times as hard" in text(opened("compare", "panels=ce,focal&2.gamma=0"), "scale")
    assert not text(opened("compare"), "scale")
    assert "Adam" in text(opened("compare", "optimiser=adam"), "scale")


def test_twelve_panels_of_one_objective_have_twelve_line_styles():
    assert len({line_style("nce", place) for place in range(12)}) == 12
