"""The 3D surface."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched
from tests.browser.driver import LAPTOP, changed_share
from tests.browser.formulas import assert_shows
from tests.chromium import find


def eye(atlas):
    """Where the camera that draws the surface is."""
    place = atlas.graph("contour").evaluate("g => g._fullLayout.scene._scene.getCamera().eye")
    return [place[axis] for axis in "xyz"]


def settle(atlas):
    """Plotly's camera ignores the pointer for a moment after a redraw, and coasts after a move."""
    atlas.graph("contour").evaluate(
        """async (graph) => {
            const { view } = graph._fullLayout.scene._scene.camera;
            const now = Math.max(view.lastT(), performance.now());
            while (view.lastT() <= now) await new Promise(requestAnimationFrame);
        }"""
    )


def middle(atlas):
    atlas.graph("contour").scroll_into_view_if_needed()
    box = atlas.graph("contour").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def assert_turn_is_kept(atlas, turn):
    """The camera overshoots on a slow machine, so nothing here rests on the angle of the turn."""
    settle(atlas)
    before = eye(atlas)
    turn(*middle(atlas))
    turned = eye(atlas)
    assert turned != pytest.approx(before)
    assert atlas.link == {"3d": "on"}

    flat = atlas.trace("contour", type="surface")[2]
    atlas.press("CE")
    assert not np.allclose(atlas.trace("contour", type="surface")[2], flat)
    assert eye(atlas) == pytest.approx(turned, abs=1e-3)


def test_the_surface_is_drawn_and_gives_way_to_the_contours(atlas):
    atlas.open("?descent=on&3d=on")
    x, y, z = atlas.trace("contour", type="surface")
    np.testing.assert_allclose(z, np.add.outer((1 + y) ** 2, (1 - x) ** 2), 1e-5, 1e-6)
    expect(atlas.page.get_by_text("3D needs WebGL")).to_be_hidden()
    picture = atlas.picture("contour")
    assert changed_share(picture, picture[0, 0]) > 0.1
    atlas.press("3D")
    assert_shows(atlas, "mse")


@pytest.mark.parametrize("reach", [80, 330], ids=["inside the plot", "outside it"])
def test_a_turn_by_mouse_outlasts_a_resize_and_a_redraw(atlas, reach):
    def turn(x, y):
        atlas.page.mouse.move(x, y)
        atlas.page.mouse.down()
        atlas.page.mouse.move(x + reach, y, steps=3)
        settle(atlas)
        atlas.release()

    atlas.open("?3d=on")
    width = atlas.graph("contour").evaluate("g => g._fullLayout.width")
    atlas.page.set_viewport_size({"width": 1200, "height": 768})
    atlas.page.wait_for_function(
        "([g, width]) => g._fullLayout.width !== width",
        arg=[atlas.graph("contour").element_handle(), width],
    )
    assert_turn_is_kept(atlas, turn)


def test_a_turn_by_finger_outlasts_a_redraw(phone):
    def turn(x, y):
        phone.touch("touchStart", (x, y))
        for across in (20, 40, 60):
            phone.touch("touchMove", (x + across, y))
        settle(phone)
        phone.touch("touchEnd")

    phone.open("?3d=on")
    assert_turn_is_kept(phone, turn)


@pytest.fixture
def without_webgl(browser, address):
    flags = {"executable_path": find(browser.browser_type.executable_path)}
    with browser.browser_type.launch(args=["--disable-3d-apis"], **flags) as plain:
        yield from watched(plain.new_page(**LAPTOP), address)


def test_without_webgl_a_message_leads_back_to_the_contours(without_webgl):
    atlas = without_webgl
    atlas.open("?3d=on")
    expect(atlas.page.get_by_text("3D needs WebGL")).to_be_visible()
    expect(atlas.page.get_by_text("Drag to turn it")).to_be_hidden()
    atlas.press("3D")
    assert_shows(atlas, "mse")


def test_the_export_has_the_angle_on_screen(atlas):
    atlas.open("?3d=on&projector=on")
    expect(atlas.control("3D")).to_be_visible()
    settle(atlas)
    x, y = middle(atlas)
    atlas.page.mouse.move(x, y)
    atlas.page.mouse.down()
    atlas.page.mouse.move(x + 80, y, steps=3)
    settle(atlas)
    atlas.release()
    atlas.page.evaluate(
        "() => { Plotly.toImage = (figure) => ((window.saved = figure), 'data:,'); }"
    )
    atlas.page.get_by_role("button", name="Export").click()
    atlas.page.locator('[data-save="png"]').click()
    saved = atlas.page.wait_for_function("() => window.saved?.layout.scene.camera.eye").json_value()
    assert [saved[axis] for axis in "xyz"] == pytest.approx(eye(atlas))


def test_the_surface_follows_its_slider_before_the_release(atlas):
    atlas.open("?objective=cfm&3d=on")
    atlas.grab("beta")
    atlas.slide("beta", 8)

    def shows_the_new_surface():
        x, y, z = atlas.trace("contour", type="surface")
        return np.allclose(z, 1 / (1 + np.exp(8 * np.subtract.outer(y, x))), atol=2e-3)

    for _ in range(100):
        if shows_the_new_surface():
            break
        atlas.page.wait_for_timeout(100)
    assert shows_the_new_surface()
    assert "beta" not in atlas.link
