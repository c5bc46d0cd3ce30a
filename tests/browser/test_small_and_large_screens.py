"""Layouts at their extremes: a narrow phone, a page without controls, and a projector."""

import pytest
from playwright.sync_api import expect

NARROW = {"width": 390, "height": 844}


@pytest.fixture
def narrow(phone):
    phone.page.set_viewport_size(NARROW)
    return phone


@pytest.mark.parametrize(
    "link",
    [
        "?objective=an&descent=on",
        "compare?panels=cfm,an",
        "train?panels=cfm,an&epochs=10",
        "fit?error=band",
        "lessons/flat-corner",
    ],
)
def test_no_box_cuts_off_its_number(narrow, link):
    narrow.open(link)
    cut_off = narrow.page.locator(".box:not(.wide) input").evaluate_all(
        """(boxes) => boxes.flatMap((box) => {
            box.closest("details")?.setAttribute("open", "");
            const texts = box.name === "epoch" ? ["1000"] : ["15.75", "0.0001"];
            if (box.inputMode !== "decimal") texts.push("-0.9999");
            if (box.name.endsWith("seed")) texts.push("4294967295");
            return texts.map((text) => {
                box.value = text;
                return [box.name, text, box.scrollWidth > box.clientWidth];
            });
        })"""
    )
    assert cut_off
    assert [(key, text) for key, text, cut in cut_off if cut] == []
    assert narrow.page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]


@pytest.mark.parametrize("link", ["train?epochs=10", "fit"])
def test_the_dock_leaves_the_screen_to_the_plots(narrow, link):
    narrow.open(link)
    assert narrow.page.locator(".dock").bounding_box()["height"] < 0.22 * NARROW["height"]


@pytest.mark.parametrize(
    "link", ["?descent=on", "compare?panels=cfm", "train?epochs=10", "fit?seed=1"]
)
def test_hiding_every_control_leaves_no_trace_of_them(narrow, link):
    narrow.open(link)
    ticks = narrow.page.locator("dialog [type=checkbox][value]")
    keys = ticks.evaluate_all("(ticks) => ticks.map((tick) => tick.value)")
    narrow.open(f"{link}&hide={','.join(keys)}")
    main = narrow.page.locator("main")
    left = main.locator("input, select, details, .dock, .options, .examples, .badge:text-is('S')")
    assert left.filter(visible=True).evaluate_all("(all) => all.map((e) => e.outerHTML)") == []
    for words in ("A click moves", "Nothing from it is kept"):
        assert words not in main.inner_text()


@pytest.mark.parametrize("link", ["?projector=on", "train?epochs=10&projector=on"])
def test_a_phone_can_leave_projector_mode(narrow, link):
    narrow.open(link)
    expect(narrow.control("Projector")).to_be_in_viewport(ratio=1)
    narrow.press("Projector")
    assert "projector" not in narrow.link


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (1920, 1080)])
@pytest.mark.parametrize("panels", ["ce,mse", "mse,cfm,ce,nce"])
def test_trains_plots_fill_a_projector(atlas, panels, width, height):
    atlas.page.set_viewport_size({"width": width, "height": height})
    atlas.open(f"train?panels={panels}&epochs=10&projector=on")
    boxes = [plot.bounding_box() for plot in atlas.page.locator(".plot").all()]
    across = sum(box["width"] for box in boxes) / width
    assert across > 0.9 or boxes[0]["height"] > 0.6 * height
    assert max(box["y"] + box["height"] for box in boxes) < height
    expect(atlas.slider("epoch")).to_be_in_viewport()


@pytest.mark.parametrize("link", ["train", "train?panels=ce,mse&scale=30&epochs=50", "fit"])
def test_the_experiments_leave_the_plots_in_view_on_a_laptop(atlas, link):
    atlas.open(link)
    for shown in atlas.page.locator(".examples, .plot").all():
        expect(shown).to_be_in_viewport(ratio=0.99)
