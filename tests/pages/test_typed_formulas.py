"""A typed formula on the pages: its reading, its sliders, and a refusal."""

import pytest

from layouts.pages import site
from layouts.pages.site import opened
from tests.views import (
    edited,
    text,
)

USUAL = "-(y*log(a)+(1-y)*log(1-a))"


def test_the_reading_is_shown_in_words_and_can_be_changed():
    view = opened("", f"formula={USUAL}")
    assert "a is the predicted probability" in text(view, "reading")
    paper = edited(view, "reading", "paper")
    assert "does not reward right answers" in text(paper, "reading")
    assert paper.link.query.endswith("&reading=paper")
    assert "reading" not in edited(paper, "formula", "(t-y)^2").link.query


@pytest.mark.parametrize(("path", "query"), [("", ""), ("compare", "panels=formula&1.")])
def test_a_stored_link_that_sets_a_letter_keeps_it_a_slider(path, query):
    prefix = query[-2:]
    view = opened(path, f"{query}formula={USUAL}&{prefix}a=0.5")
    assert view.link.notices == []
    for later in (view, edited(view, f"{prefix}a", "1"), opened(path, view.link.query)):
        assert f"{prefix}a" in later.link.settings


def test_a_slider_of_an_earlier_formula_does_not_decide_the_reading():
    assert "a" not in edited(opened("", "objective=formula&a=2"), "formula", USUAL).link.settings


@pytest.mark.parametrize("name", ["eps", "epsilon"])
def test_an_epsilon_typed_inside_a_logarithm_starts_tiny(name):
    typed = edited(opened("", "objective=formula"), "formula", f"-log(p + {name})")
    assert opened("", typed.link.query).link.texts[name] == "1e-12"


def test_a_stored_link_keeps_the_epsilon_that_it_left_out():
    view = opened("", "formula=-log(p + epsilon)")
    assert view.link.texts["epsilon"] == "1"
    assert "ε = 1:" in view.scene.plots["contour"].title


@pytest.mark.parametrize(
    ("path", "query", "prefix"),
    [("", "objective=formula", ""), ("compare", "panels=ce,formula", "2.")],
)
def test_a_refused_formula_stays_marked_until_it_is_corrected(path, query, prefix):
    refused = edited(edited(opened(path, query), f"{prefix}formula", "(t-y"), f"{prefix}a", "3")
    assert refused.link.texts[f"{prefix}_draft"] == "(t-y"
    assert "Refused" in site.html(refused)
    assert "draft" not in refused.link.query
    assert "Refused" not in site.html(edited(refused, f"{prefix}formula", "(t-y)^2"))


def test_a_stored_link_that_sets_sigma_does_not_read_it_as_the_sigmoid():
    view = opened("", "formula=σ(t-y)^2&sigma=2")
    assert opened("", view.link.query).link.texts["sigma"] == "2"
