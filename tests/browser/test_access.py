"""Every page works with a screen reader, with a keyboard and on any screen."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import PHONE, changed_share, numbers, one_pixel_share

PAGES = [
    "?objective=tn&descent=on",
    "compare?panels=diagram,cfm,tn",
    "train?panels=mse,cfm&epochs=20",
    "fit?error=band",
    "lessons",
    "lessons/hit-and-miss",
    "lessons/misprints",
    "lessons/one-neuron?part=2",
    "neuron",
]

SETTLED = """() => document.documentElement.scrollWidth <= innerWidth
    && [...document.querySelectorAll(".graph")]
        .every((graph) => Math.abs(graph._fullLayout.width - graph.offsetWidth) < 2)"""

COVERED_CONTROLS = """(controls) => {
    const covered = controls.filter((control) => {
        if (!control.checkVisibility()) return false;
        control.scrollIntoView({ block: "start" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    return covered.map((control) => control.outerHTML);
}"""
FOCUS = """() => {
    const control = document.activeElement;
    if (control === document.body) return null;
    control.dataset.reached = "";
    // These inputs are invisible, and their labels show the focus.
    const ringed = control.matches("[type=radio], [type=file]") ? control.parentElement : control;
    const { outlineStyle, outlineWidth } = getComputedStyle(ringed);
    const { x, y, width, height } = control.getClientRects()[0];
    const onTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const seen = onTop && outlineStyle !== "none" && parseFloat(outlineWidth) > 0;
    return { seen, html: control.outerHTML.slice(0, 200) };
}"""


def resize(atlas, width, height):
    """Returns once the plots have followed, with no sideways scroll."""
    atlas.page.set_viewport_size({"width": width, "height": height})
    atlas.page.wait_for_function(SETTLED)


def serious_faults(page):
    faults = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        faults += [
            (scheme, fault["id"], node["html"])
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
    return faults


def tab_through(page):
    """The controls whose focus cannot be seen, and those that Tab never reaches."""
    page.locator(".brand").focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    unseen = []
    while focus := page.evaluate(FOCUS):
        unseen += [] if focus["seen"] else [focus["html"]]
        page.keyboard.press("Tab")
    missed = page.locator(":is(a, button, input, select, summary):not(:disabled):visible")
    # Tab stops once in a group of radio buttons, and the arrow keys move within it.
    return unseen + missed.evaluate_all(
        """(controls) => controls.filter((control) => {
            const group = control.type === "radio" ? document.getElementsByName(control.name) : [];
            return ![control, ...group].some((one) => "reached" in one.dataset);
        }).map((control) => control.outerHTML)"""
    )


def press_enter(atlas, control):
    control.press("Enter")
    atlas.rest()


@pytest.mark.parametrize("link", PAGES)
def test_a_page_suits_every_reader_and_screen(atlas, link):
    atlas.open(link)
    if atlas.control("Show the answer").count():
        atlas.press("Show the answer")
    atlas.page.locator("details").evaluate_all("all => all.forEach((fold) => (fold.open = true))")
    assert serious_faults(atlas.page) == []

    resize(atlas, **PHONE["viewport"])
    assert tab_through(atlas.page) == []
    for size in [(768, 1024), (3840, 2160), (1920, 1080)]:
        resize(atlas, *size)
    atlas.press("Projector")
    for size in [(1920, 1080), (1366, 768)]:
        resize(atlas, *size)
        controls = atlas.page.locator("button, input, select, summary")
        assert controls.evaluate_all(COVERED_CONTROLS) == []


def test_the_keyboard_works_dialogs_panels_and_the_player(atlas):
    atlas.page.emulate_media(reduced_motion="reduce")
    atlas.open("compare?panels=mse,ce,nce")
    for name in ("Share", "Export"):
        press_enter(atlas, atlas.control(name))
        expect(atlas.page.get_by_role("dialog")).to_be_visible()
        assert serious_faults(atlas.page) == []
        atlas.page.keyboard.press("Escape")
        expect(atlas.control(name)).to_be_focused()

    summary = atlas.plot("panel-1").locator(".unseen")
    atlas.type("start1", "-0.25")
    expect(summary).to_contain_text("The descent is at (−0.25, 0.99)")
    press_enter(atlas, atlas.page.get_by_label("Next step"))
    assert atlas.link["step"] == "1"

    press_enter(atlas, atlas.page.get_by_label("Remove panel 3"))
    expect(atlas.page.get_by_label("Remove panel 2")).to_be_focused()
    atlas.wait_out_double_click()
    press_enter(atlas, atlas.page.get_by_label("Remove panel 1"))
    assert atlas.link["panels"] == "ce"
    expect(atlas.page.get_by_label("Remove panel 1")).to_be_focused()

    durations = [
        atlas.page.locator(part).first.evaluate("one => getComputedStyle(one).transitionDuration")
        for part in (".plot", ".switch input")
    ]
    assert durations == ["0s", "0s"]


def test_the_keyboard_edits_and_uploads_points(atlas):
    atlas.open("fit")
    atlas.type("_atx", "0.5")
    atlas.type("_aty", "-1.5")
    press_enter(atlas, atlas.control("Add or remove a point here"))
    assert atlas.link["added"] == "0.5:-1.5"
    atlas.tick("Tolerance band").press("Space")
    atlas.rest()
    expect(atlas.tick("Tolerance band")).to_be_focused()
    atlas.type("upper1", "0.75")
    assert atlas.link["upper1"] == "0.75"
    with atlas.page.expect_file_chooser():
        atlas.page.get_by_label("Upload a table…").press("Enter")


@pytest.mark.parametrize(
    ("link", "key"),
    [
        ("compare?panels=mse,ce", "step"),
        ("train?panels=mse&epochs=20", "flipped"),
        ("fit", "smoothness"),
        ("lessons/flat-corner", "beta"),
    ],
)
def test_a_phone_shows_a_slider_with_its_plot(atlas, link, key):
    atlas.page.set_viewport_size(PHONE["viewport"])
    atlas.open(link)
    plot = atlas.page.locator(".plot").first
    plot.evaluate("(plot) => plot.scrollIntoView()")
    atlas.slider(key).evaluate("(track) => track.scrollIntoView({ block: 'nearest' })")
    expect(atlas.slider(key)).to_be_in_viewport(ratio=0.9)
    expect(plot).to_be_in_viewport(ratio=0.99)
    box, dock = plot.bounding_box(), atlas.page.locator(".dock").bounding_box()
    assert box["y"] + box["height"] <= dock["y"]


def test_a_magnified_plot_takes_clicks_and_hands_over_in_place(atlas):
    atlas.open("?objective=cfm")
    plain = atlas.page.locator(".xtick").first.bounding_box()["height"]
    atlas.open("?objective=cfm&projector=on")
    assert atlas.page.evaluate(SETTLED)
    assert atlas.page.locator(".xtick").first.bounding_box()["height"] > 1.15 * plain

    resize(atlas, 1920, 1080)
    atlas.click("contour", (-0.6, 0.4))
    assert np.allclose(numbers(f"{atlas.link['a1']} {atlas.link['a2']}"), (-0.6, 0.4), atol=0.01)
    before = atlas.picture("contour")
    atlas.grab("beta")
    atlas.slide("beta", 8)
    moving = atlas.picture("contour")
    atlas.release()
    after = atlas.picture("contour")
    assert changed_share(moving, after) < one_pixel_share(after) < changed_share(before, after)
