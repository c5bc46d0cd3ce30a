"""A page that arrives incomplete says so, and mends itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.formulas import assert_shows


@pytest.mark.parametrize(
    "lost",
    [
        "**/_dash-layout*",
        "**/dash_renderer*",
        "**/plotly.v*",
        "**/idiomorph.js",
        "**/scripts/player.js",
    ],
)
def test_a_lost_part_is_fetched_again(atlas, lost):
    atlas.page.route(lost, lambda route: route.abort(), times=1)
    with atlas.page.expect_event("requestfailed"):
        atlas.page.goto(f"{atlas.address}?objective=cfm&beta=8")
    atlas.rest()
    atlas.assert_slider_at("beta", 8)
    atlas.drag("beta", 6)
    assert_shows(atlas, "cfm", beta=6)
    expect(atlas.connection).to_be_hidden()
    atlas.forgive("ERR_FAILED")
