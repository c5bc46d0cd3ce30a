"""A page that arrives incomplete says so, and mends itself."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("lost", ["**/_dash-layout*", "**/async-slider*", "**/plotly.v*"])
def test_a_lost_part_is_fetched_again(atlas, lost):
    atlas.page.route(lost, lambda route: route.abort(), times=1)
    with atlas.page.expect_request("**/healthz"):
        atlas.page.goto(f"{atlas.address}?objective=cfm&beta=8")
    atlas.rest()
    expect(atlas.box("beta")).to_have_value("8")
    atlas.forgive("ERR_FAILED|Failed to fetch|Loading chunk|isTrusted")
