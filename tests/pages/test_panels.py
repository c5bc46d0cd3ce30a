"""Adding, removing and bringing back the panels of Compare and Train."""

import pytest

from layouts.pages import site
from layouts.pages.site import opened
from tests.views import (
    after,
    edited,
)


def test_panels_keep_their_parameters_when_others_come_and_go():
    pruned = after(opened("compare", "3.beta=8"), remove="2")
    assert pruned.link.query == "panels=diagram,cfm,mls,ce,nce,nce,tn&2.beta=8&6.n=4"
    last_two_gone = after(after(pruned, remove="7"), remove="6")
    assert after(last_two_gone, add="nce").link.texts["6.n"] == "2"


def test_a_panels_setting_without_its_number_gets_a_hint():
    assert "“1.beta”" in opened("compare", "panels=cfm&beta=8").link.notices[0]


def test_the_last_panel_stays():
    link = after(opened("compare", "panels=nce&1.n=5"), remove="1").link
    assert link.query == "panels=nce&1.n=5"
    assert "At least one panel" in link.notices[0]


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("compare", ""),
        ("compare", "panels=cfm,formula,tn&1.beta=8&1.zoom=0:1:0:1&2.formula=(t-y)^2%2Ba*y&3.m=6"),
        ("train", "2.beta=8&epochs=2"),
    ],
)
def test_any_removed_panel_comes_back_in_its_place_with_its_settings(page, query):
    start = opened(page, query)
    panels = start.link.texts["panels"].split(",")
    assert start.link.notices == []
    for i in range(len(panels)):
        pruned = edited(start, "remove", str(i + 1))
        assert pruned.link.texts["panels"].split(",") == panels[:i] + panels[i + 1 :]
        assert "removed" not in pruned.link.query
        restored = edited(pruned, "restore")
        assert (restored.settings, restored.link.notices) == (start.settings, [])
        assert edited(restored, "restore").settings == start.settings


def test_the_way_back_is_offered_while_there_is_a_panel_to_bring_back():
    start = opened("compare", "panels=mse,ce")
    pruned = after(start, remove="1", rate="0.2")
    views = (start, pruned, edited(pruned, "restore"))
    assert ['name="restore"' in site.html(view) for view in views] == [False, True, False]


def test_a_removed_panel_waits_if_there_is_no_room_for_it():
    full = after(opened("train", ""), remove="2", add="mls")
    refused = edited(full, "restore")
    assert "room for 4" in refused.link.notices[0]
    assert refused.settings == full.settings
