"""The HTML of a view: its controls, its pins and its first pictures."""

import re
from html.parser import HTMLParser

import pytest

from app import server
from layouts.engine.scene import Slot
from layouts.pages import site
from layouts.pages.site import PAGES, opened
from tests.views import edited


def elements(view, **wanted):
    """The attributes of each element that has the `wanted` ones, with its tag among them."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes, tag=tag))
    parser.feed(site.html(view))
    return [each for each in found if wanted.items() <= each.items()]


def test_each_kind_of_control_shows_its_setting():
    view = opened("", "objective=nce&n=5&shade=on&levels=log")
    [box], [slider] = elements(view, name="n", type="text"), elements(view, id="slider-n")
    assert box["value"] == slider["data-stops"].split()[int(slider["value"])] == "5"
    assert [each["value"] for each in elements(view, name="levels", checked=None)] == ["log"]
    assert elements(view, name="shade", checked=None)
    assert not elements(view, name="descent", checked=None)


@pytest.mark.parametrize("path", PAGES)
def test_every_control_leads_somewhere_and_every_plot_has_one_place(path):
    view = opened(path)
    every = elements(view)
    outside_dialogs = re.sub(r"(?s)<dialog.*?</dialog>", "", site.html(view))
    names = set(re.findall(r' name="(.+?)"', outside_dialogs))
    assert {"reset"} <= names <= {"reset", *view.link.settings, *view.page.actions}
    ids = [each["id"] for each in every if "id" in each]
    assert len(ids) == len(set(ids))
    assert {each["data-plot"] for each in every if "data-plot" in each} == set(
        view.scene.plots_in_sight
    )


def test_a_hidden_control_is_left_out_and_its_setting_still_applies():
    usual = opened("", "objective=cfm&beta=8")
    hidden = edited(usual, "hide", "objective,beta")
    for wanted in ({"name": "objective"}, {"name": "beta"}, {"id": "slider-beta"}):
        assert elements(usual, **wanted)
        assert not elements(hidden, **wanted)
    assert elements(hidden, name="shade")
    assert hidden.scene.plots == usual.scene.plots


def test_a_pin_is_a_button_at_its_point_unless_a_zoom_leaves_it_out():
    view = opened("", "a1=-0.5&a2=0.8&field.zoom=0:1:0:1")
    on_contour, on_field = elements(view, tag="button", **{"data-pin": "a"})
    assert on_contour["style"] == "left: 25.000%; top: 10.000%"
    assert ("hidden" in on_contour, "hidden" in on_field) == (False, True)


def test_the_first_page_holds_the_pictures_and_keeps_text_as_text():
    page = server.test_client().get("/compare?panels=formula&1.formula=<img>").text
    assert (
        opened("compare", "panels=formula").scene.contents[Slot("background", "panel-1")]() in page
    )
    assert "&lt;img" in page
    assert "<img>" not in page


@pytest.mark.parametrize(("back", "name"), [("compare", "Compare"), ("neuron", "the first page")])
def test_the_way_back_names_its_page(back, name):
    assert f">‹ Back to {name}</a>" in site.html(opened("", f"embed=on&back={back}%3Fembed%3Don"))


def test_play_comes_first_under_one_plot_alone():
    sliders = elements(opened("train", "epochs=10&plot=decisions-1"), type="range")
    assert sliders[0]["data-slider"] == "epoch"
    assert sliders[1:]


@pytest.mark.parametrize(("head", "warned"), [("sigmoid", True), ("softmax", False)])
def test_the_textbook_cross_entropy_is_no_mistake_under_a_softmax(head, warned):
    html = site.html(opened("", f"formula=-sum(y*log(p))&head={head}"))
    assert ("does not reward right answers" in html) == warned


@pytest.mark.parametrize(("head", "offered"), [("sigmoid", True), ("softmax", False)])
def test_a_panel_that_cannot_be_drawn_has_no_sliders(head, offered):
    assert (
        'data-slider="1.m"' in site.html(opened("compare", f"panels=tn&head={head}"))
    ) == offered
