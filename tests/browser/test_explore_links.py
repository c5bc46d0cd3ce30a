"""The link is the view."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import changed_share
from tests.browser.formulas import assert_shows


def test_the_link_reproduces_the_view(atlas):
    def seen():
        atlas.page.mouse.move(0, 0)
        expect(atlas.page.locator(".hovertext")).to_have_count(0)
        ticked = atlas.page.locator("label:has(:checked)").all_inner_texts()
        return ticked, atlas.page.locator("[data-text]").all_inner_texts(), atlas.page.title()

    atlas.open()
    for label in ("TN", "Class 2", "Logarithmic", "Through the sigmoid", "Shade misranked hits"):
        atlas.press(label)
    atlas.drag("m", 7)
    atlas.type("b2", "-0.125")
    words, pictures = seen(), {plot: atlas.picture(plot) for plot in ("contour", "field")}
    assert len(words[0]) >= 5
    link = atlas.page.url.removeprefix(atlas.address)

    atlas.open(link)
    assert seen() == words
    for plot, picture in pictures.items():
        assert changed_share(atlas.picture(plot), picture) < 0.001


def test_a_link_pasted_from_a_sentence_is_understood(atlas):
    atlas.open("?Objective=CFM&amp;β=2,5&utm_source=mail).")
    assert atlas.link == {"objective": "cfm", "beta": "2.5"}
    assert_shows(atlas, "cfm", beta=2.5)
    expect(atlas.notices).to_be_hidden()


@pytest.mark.parametrize(
    ("link", "named", "fallback"),
    [
        ("?objective=<b>bold</b>&colour=red", ["<b>bold</b>", "colour"], "mse"),
        ("?objective=nce&n=2.5&a1=nan&class=3", ["n, order", "“2.5”", "A, y₁", "class"], "nce"),
        ("nowhere/at/all?objective=ce", ["nowhere"], "ce"),
    ],
)
def test_a_bad_link_falls_back_and_says_what_was_wrong(atlas, link, named, fallback):
    atlas.open(link)
    alert = atlas.page.get_by_role("alert")
    expect(alert).to_be_in_viewport()
    for words in named:
        expect(alert).to_contain_text(words)
    assert_shows(atlas, fallback)
    atlas.press("OK")
    expect(alert).to_be_hidden()


def test_sliders_add_no_history_and_back_and_forward_restore_the_page(atlas):
    atlas.open("?objective=nce")
    entries = atlas.page.evaluate("history.length")
    atlas.drag("n", 6)
    atlas.step("n", "ArrowRight")
    assert atlas.page.evaluate("history.length") == entries

    atlas.page.get_by_role("link", name="Loss Atlas").click()
    expect(atlas.page).to_have_title("MSE · Loss Atlas")
    atlas.page.go_back()
    atlas.rest()
    assert_shows(atlas, "nce", n=7)
    expect(atlas.box("n")).to_have_value("7")
    atlas.page.go_forward()
    atlas.rest()
    assert_shows(atlas, "mse")
