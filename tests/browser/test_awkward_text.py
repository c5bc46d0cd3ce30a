"""Links that are too long, and names that Plotly would take for its own."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("length", "too_long_for"), [(3000, "a QR code"), (9000, "the server")])
def test_share_says_when_a_link_is_too_long(atlas, length, too_long_for):
    atlas.open("lessons")
    # Only many formulas make so long a link, and they are slow to draw.
    atlas.page.route("**/_dash-update-component*", lambda route: lengthen(route, length))
    atlas.press("Reset")
    atlas.press("Share")
    expect(atlas.page.get_by_text(f"too long for {too_long_for}")).to_be_visible()
    expect(atlas.page.get_by_alt_text("QR code")).to_be_hidden()


def lengthen(route, length):
    answer = route.fetch().json()
    answer["response"]["update"]["data"]["view"]["query"] = "formula=" + "y" * length
    route.fulfill(json=answer)


def test_a_template_in_a_columns_name_stays_in_the_axis_title(atlas):
    atlas.open("fit?hidden=2")
    atlas.upload(b"dose %{x} <b>,y\n" + b"".join(b"%d,%d\n" % (i, i * i) for i in range(30)))
    expect(atlas.graph("curve")).to_contain_text("dose %{x} <b>")
