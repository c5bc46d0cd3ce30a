"""Links as people type and paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layouts.engine.link import is_private
from layouts.engine.settings import Number
from layouts.pages.site import PAGES, opened
from tests.views import (
    after,
    edited,
    shown,
    text,
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("?objective=tn&n=2&m=6", "objective=tn&m=6"),
        ("?OBJECTIVE=nCE&N=4.0", "objective=nce&n=4"),
        ("?n=4&objective=nce&", "objective=nce&n=4"),
        ("?objective=cfm&amp;beta=8", "objective=cfm&beta=8"),
        ("?objective=cfm;beta=8", "objective=cfm&beta=8"),
        ("?objective=cfm?beta=8", "objective=cfm&beta=8"),
        ("?objective=cfm&%CE%B2=0,5", "objective=cfm&beta=0.5"),
        ("?objective=cfm&beta=8).", "objective=cfm&beta=8"),
        ("?objective%3Dcfm%26beta%3D8", "objective=cfm&beta=8"),
        ("?objective=cfm&beta=4.1&utm_source=x&fbclid=y", "objective=cfm&beta=4.1"),
        ("?objective = Additive+Noise & sigma = 1E-3", "objective=an&sigma=0.001"),
        ("?objective=cross-entropy&shade", "objective=ce&shade=on"),
        ("?objective=target_node&n=6", "objective=tn&n=6&m=6"),
        ("?formula=y^4", "objective=formula&formula=y%5E4"),
        ("?descent&optimizer=Adam", "descent=on&optimiser=adam"),
        ("?objective=tn&m=1", "objective=tn&n=1&m=1"),
        ("?a1=%E2%88%92.5&levels=Logarithmic&class=2", "class=2&levels=log&a1=-0.5"),
    ],
)
def test_a_link_is_understood_without_complaint(typed, meant):
    link = opened("", typed).link
    assert (link.query, link.notices) == (meant, [])


@pytest.mark.parametrize(
    ("typed", "used", "named"),
    [
        ("objective=nope", "", "nope"),
        ("objective=nce&n=2.5", "objective=nce", "2.5"),
        ("objective=nce&n=17", "objective=nce", "from 1 to 16"),
        ("objective=nce&n=1_0", "objective=nce", "1_0"),
        ("objective=cfm&beta=nan", "objective=cfm", "nan"),
        ("objective=cfm&beta=1e999&class=2", "objective=cfm&class=2", "1e999"),
        ("objective=an&seed=1,000", "objective=an", "thousands"),
        (
            "objective=tn&n=6&m=3",
            "objective=tn&n=6&m=6",
            "m, order of output 2 conflicts with another parameter\n“3”",
        ),
        ("objective=nce&n=3&n=5", "objective=nce&n=5", "more than once"),
        ("gamma=3", "", "gamma"),
    ],
)
def test_what_cannot_be_used_falls_back_and_is_named(typed, used, named):
    link = opened("", typed).link
    [notice] = link.notices
    assert link.query == used
    assert named in notice


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("ln(1+(t-y)^2)", "ln(1+(t-y)^2)"),
        ("ln(1+y)).", "ln(1+y)"),
        ("t+y", "t+y"),
        ("(t%20-%20y)^2%20+%20y", "(t - y)^2 + y"),
        ("%28t+-+y%29%5E2+%2B+y", "(t - y)^2 + y"),
        ("t+*+y", "t * y"),
    ],
)
def test_a_formula_keeps_its_plus_signs_and_brackets(typed, formula):
    link = opened("", f"objective=formula&formula={typed}").link
    assert (link.texts["formula"], link.notices) == (formula, [])
    assert opened("", link.query).link.texts["formula"] == formula


def test_reset_spares_what_the_link_hides():
    view = after(opened("", "objective=cfm&beta=8&hide=objective"), reset="")
    assert view.link.query == "objective=cfm&hide=objective"


def test_either_class_starts_its_descent_at_the_wrong_extreme():
    for sample_class in "12":
        view = opened("", f"descent=on&class={sample_class}")
        assert text(view, "outcome") == "Hit after 274 steps"


def test_an_unknown_page_is_named():
    assert "nowhere" in opened("nowhere", "").link.notices[0]


def test_a_bad_edit_keeps_the_value_before_it():
    link = after(opened("", "objective=cfm&beta=8"), beta="steep").link
    assert link.texts["beta"] == "8"
    assert "steep" in link.notices[0]


def test_the_parameter_just_moved_carries_the_other():
    start = opened("", "objective=tn&n=5&m=7")
    assert after(start, n="9").link.query == "objective=tn&n=9&m=9"
    assert after(start, m="3").link.query == "objective=tn&n=3&m=3"


def test_a_parameter_survives_a_look_at_another_objective():
    away = after(opened("", "objective=focal&gamma=3"), objective="mse")
    assert away.link.query == ""
    assert after(away, objective="focal").link.query == "objective=focal&gamma=3"


@pytest.mark.parametrize("path", PAGES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data())
def test_any_edits_end_in_a_link_that_reproduces_the_scene(path, data):
    view = opened(path, "")
    for _ in range(5):
        # No control edits `hide`, and a made-up key in it rightly gets a notice.
        keys = [key for key in view.link.settings if not is_private(key) and key != "hide"]
        setting = view.link.settings[data.draw(st.sampled_from(keys))]
        texts = st.sampled_from(list(getattr(setting, "options", ["on", "off"])))
        if isinstance(setting, Number):
            texts = (
                st.floats(setting.low, setting.high).map(round if setting.whole else float).map(str)
            )
        view = after(view, **{setting.key: data.draw(texts | st.text(max_size=5))})
    again = opened(path, view.link.query)
    assert again.link.notices == []
    assert shown(again) == shown(view)


def test_a_zoom_is_kept_in_the_link_and_undone_by_reset():
    zoomed = edited(opened(""), "contour.zoom", "0:0.5:-1:0")
    extent = opened("", zoomed.link.query).scene.plots["contour"].axes.extent
    assert (extent.x, extent.y) == ((0, 0.5), (-1, 0))
    assert shown(edited(zoomed, "reset")) == shown(opened(""))


@pytest.mark.parametrize(("typed", "meant"), [("panel=ce", "panels"), ("epocs=5", "epochs")])
def test_a_mistyped_key_gets_a_suggestion(typed, meant):
    [notice] = opened("train", typed).link.notices
    assert notice.endswith(f"Did you mean “{meant}”?")


@pytest.mark.parametrize("typed", ["-log(softmax(z))", "F.cross_entropy(z, y)"])
def test_a_formula_with_a_softmax_is_told_where_to_find_one(typed):
    [notice] = opened("", f"formula={typed}").link.notices
    assert "choose the softmax under Outputs" in notice
