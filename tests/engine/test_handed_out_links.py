"""Links that a teacher hands out: in a sentence, with hidden controls, or embedded."""

import html
import re

import pytest

from layouts.pages import site
from layouts.pages.site import opened
from tests.views import TABLE, after, edited, uploaded


def hideable(view):
    """The label of each tick in the Share dialog, by its key."""
    dialog = site.html(view).partition('<dialog id="share"')[2].partition("</dialog>")[0]
    return dict(re.findall(r'type="checkbox" value="(.+?)"[^>]*>([^<]+)', dialog))


def links_in(view):
    return [html.unescape(url) for url in re.findall('<a [^>]*href="(.+?)"', site.html(view))]


@pytest.mark.parametrize("ending", [".", ")", ").", "/,", "”", "!"])
@pytest.mark.parametrize("path", ["", "train", "lessons", "lessons/noise"])
def test_punctuation_after_a_path_makes_no_difference(path, ending):
    view = opened(f"/{path}{ending}")
    assert (view.page.path, view.link.notices) == (path, [])


def test_a_mistyped_key_to_hide_is_named():
    assert opened("", "hide=objectve,shade").link.notices == [
        "There is no control “objectve” to hide. Did you mean “objective”?"
    ]


@pytest.mark.parametrize(
    "link",
    [
        "?objective=an&descent=on",
        "?formula=gamma*|t-y|^k%2Beps",
        "compare?panels=cfm,tn,formula,an",
        "train?panels=cfm,an&epochs=1",
        "fit?error=band",
        "fit?error=huber",
    ],
)
def test_what_share_can_hide_gets_no_notice_in_any_view_of_the_page(link):
    path, query = link.split("?")
    assert opened(path, f"hide={','.join(hideable(opened(path, query)))}").link.notices == []


def test_share_keeps_and_names_a_control_hidden_for_another_objective():
    view = after(opened("", "objective=cfm&hide=beta"), objective="mse")
    assert re.search(r'value="beta" checked>β, ', site.html(view))


@pytest.mark.parametrize(
    "link",
    [
        "?objective=cfm&beta=8&class=2&a1=0&3d=on&descent=on&rate=1&step=5&place=b",
        "compare?panels=mse,nce&2.n=5&start1=0&optimiser=adam",
        "train?panels=mse&data=xor&epochs=3&epoch=1&share=0.2&weight=2&view=outputs&class=2",
        "fit?added=0.5:1.5&removed=3:17&noise=heavy&error=band&lower1=-2&hidden=2",
    ],
)
def test_reset_changes_nothing_while_every_control_is_hidden(link):
    path, query = link.split("?")
    view = opened(path, f"{query}&hide={','.join(hideable(opened(path, query)))}")
    assert view.link.notices == []
    assert edited(view, "reset").link.query == view.link.query


def test_reset_keeps_clicks_on_a_table_only_while_their_controls_are_hidden():
    for hide, kept in [("data,added", True), ("data", False)]:
        view = uploaded(opened("fit", f"hide={hide}"), TABLE)
        clicked = edited(view, "place-pin", "3.5 0.5")
        assert clicked.settings != view.settings
        assert edited(clicked, "reset").settings == (clicked if kept else view).settings


def test_a_notice_names_options_as_the_page_does():
    [notice] = opened("fit", "error=cubic").link.notices
    assert "Squared, MLS, Huber, Tolerance band" in notice
    assert notice.endswith("The page shows “Squared” instead.")
    assert opened("fit", "added=x").link.notices[0].endswith("“x” was not used.")


def test_the_way_back_leads_to_the_embedded_view_however_many_links_are_followed():
    view = opened("lessons/noise", "embed=on")
    for _ in range(2):
        view = opened(*links_in(view)[-1].split("?", 1))
        assert view.link.notices == []
        assert "/lessons/noise?embed=on" in links_in(edited(view, "reset"))


@pytest.mark.parametrize("back", ["/example.org?", "%5Cexample.org?", "javascript:x?", "%09/x?"])
def test_the_way_back_cannot_leave_the_site(back):
    view = opened("", f"back={back}a&embed=on")
    assert "The view to go back to" in view.link.notices[0]
    assert "‹ Back" not in site.html(view)
