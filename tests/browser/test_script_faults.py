"""Typing, uploads, lost requests and the history, with the back-forward cache on."""

import time

import pytest
from playwright.sync_api import expect

from tests import chromium
from tests.browser.conftest import watched
from tests.browser.driver import LAPTOP

CALLBACK = "**/_dash-update-component*"


@pytest.fixture(scope="module")
def caching_browser(browser):
    """Playwright switches the back-forward cache off unless it is told not to."""
    launcher = browser.browser_type
    off = ["--disable-back-forward-cache"]
    path = chromium.find(launcher.executable_path)
    with launcher.launch(executable_path=path, ignore_default_args=off) as own:
        yield own


@pytest.fixture
def tab(caching_browser, address):
    with caching_browser.new_page(**LAPTOP) as page:
        yield from watched(page, address)


def slow_down(tab):
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def go_back(tab, path):
    """Playwright waits in vain for a cached page to load, so the protocol is asked directly."""
    tab.page.evaluate("history.back()")
    until(tab, f"location.pathname == '/{path}' && document.body.dataset.state == 'rest'")


def until(tab, condition):
    give_up = time.monotonic() + 60
    while not tab.devtools.send("Runtime.evaluate", {"expression": condition})["result"].get(
        "value"
    ):
        assert time.monotonic() < give_up, condition
        time.sleep(0.05)


def upload(tab, text):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
    with tab.page.expect_response(CALLBACK, timeout=90_000):
        tab.page.set_input_files("input[type=file]", file)
    tab.rest()


def table(names, rows):
    lines = (f"{i * 7 % 11}.5,{i % 2},{i % 3},{i * 5 % 13}.25" for i in range(rows))
    return "\n".join([names, *lines])


def test_what_is_typed_in_a_probes_box_applies_when_the_plot_is_clicked(tab):
    tab.open()
    slow_down(tab)
    tab.box("b1").fill("0.125")
    tab.click("contour", (-0.5, 0.5))
    assert tab.link["b1"] == "0.125"
    assert float(tab.link["a1"]) == pytest.approx(-0.5, abs=0.01)


def test_brisk_typing_survives_the_answer_to_the_edit_before_it(tab):
    tab.open("?objective=cfm")
    slow_down(tab)
    tab.box("beta").fill("7")
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.type("12.3", delay=20)
    expect(tab.page).to_have_url(f"{tab.address}?objective=cfm&beta=7")
    tab.page.keyboard.type("456\n", delay=20)
    tab.rest()
    assert tab.link["beta"] == "12.3456"


def test_each_page_in_the_history_keeps_its_own_table_and_choices(tab):
    tab.open("train?panels=ce&epochs=5")
    upload(tab, table("a,two,three,b", 60))
    tab.page.get_by_label("The role of two").select_option(label="label")
    tab.rest()
    tab.follow("Fit")
    upload(tab, table("p,q,r,s", 30))
    tab.page.get_by_label("The role of r").select_option(label="x")
    tab.rest()
    go_back(tab, "train")
    shows_first = "/60 rows[^]*label “two”/.test(document.body.innerText)"
    until(tab, shows_first)
    tab.devtools.send(
        "Runtime.evaluate", {"expression": "globalThis.old = true; location.reload()"}
    )
    until(tab, f"!globalThis.old && {shows_first}")
    tab.devtools.send("Runtime.evaluate", {"expression": "history.forward()"})
    until(tab, "/30 rows[^]*x “r”/.test(document.body.innerText)")


def test_a_table_of_4_mb_is_sent_once_with_progress_and_survives_a_reload(tab):
    text = "\n".join(
        ["a,b,label", *(f"{i * 0.37 % 1:.20f},{i * 0.11 % 1:.20f},{i % 2}" for i in range(86_000))]
    )
    assert len(text) > 4e6
    tab.open("train?panels=ce&epochs=1")
    slow_line = {"offline": False, "latency": 50, "downloadThroughput": -1, "uploadThroughput": 7e5}
    tab.devtools.send("Network.enable")
    tab.devtools.send("Network.emulateNetworkConditions", slow_line)
    tab.requests.clear()
    tab.page.set_input_files(
        "input[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    expect(tab.connection).to_contain_text("Sending your table")
    expect(tab.page.locator("#chosen")).to_contain_text("86,000 rows", timeout=90_000)
    assert len([url for url in tab.requests if "_dash-update" in url or "_sweep" in url]) == 1
    tab.devtools.send("Network.emulateNetworkConditions", slow_line | {"uploadThroughput": -1})
    tab.page.reload()
    expect(tab.page.locator("#chosen")).to_contain_text("86,000 rows", timeout=90_000)
    expect(tab.notices).to_be_hidden()


def test_a_double_click_removes_one_panel_which_can_be_brought_back(tab):
    tab.open("compare?panels=mse,cfm,ce&2.beta=9")
    slow_down(tab)
    tab.page.get_by_label("Remove panel 2").dblclick(delay=80)
    tab.rest()
    assert tab.link == {"panels": "mse,ce"}
    tab.press("Bring back the removed panel")
    assert tab.link == {"panels": "mse,cfm,ce", "2.beta": "9"}


def test_right_after_a_removal_a_repeated_press_is_ignored_and_a_click_elsewhere_counts(tab):
    # Every event seems to come at the same moment, as it nearly does on a very fast machine.
    tab.page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    tab.open("compare?panels=mse,cfm,ce,nce")
    for _ in range(2):
        tab.page.get_by_label("Remove panel 1").press("Enter")
        tab.rest()
    assert tab.link == {"panels": "cfm,ce,nce"}
    tab.press_named("Remove panel 3")
    assert tab.link == {"panels": "cfm,ce"}
    tab.follow("CE")
    assert tab.link["objective"] == "ce"


def test_play_goes_on_after_a_lost_sweep(tab):
    lost = []

    def lose_the_first(route):
        if "step" in route.request.url and not lost:
            lost.append(route.abort())
        else:
            route.continue_()

    tab.page.route("**/_sweep*", lose_the_first)
    tab.open("?descent=on")
    tab.page.get_by_role("button", name="Play").click()
    expect(tab.box("step")).to_have_value("2000")
    assert lost
    tab.forgive("ERR_FAILED")


def test_an_edit_of_a_page_that_the_server_no_longer_has_asks_for_a_reload(tab):
    def rename(route):
        route.continue_(post_data=route.request.post_data.replace("lessons/noise", "lessons/gone"))

    tab.open("lessons/noise")
    tab.page.route(CALLBACK, rename)
    tab.type("sigma", "0.5")
    expect(tab.notices).to_contain_text("Reload")
    expect(tab.connection).to_be_hidden()
    expect(tab.box("sigma")).to_have_value("0.3")
    tab.forgive("400")


def test_a_notice_stays_until_it_is_dismissed(tab):
    tab.open("?objective=cfm&beta=99")
    tab.type("beta", "5")
    expect(tab.notices).to_contain_text("“99” was not used")
    tab.press("OK")
    expect(tab.notices).to_be_hidden()


def test_reset_ends_a_zoom(tab):
    tab.open()
    tab.zoom("contour", (-0.6, 0.6), (-0.1, 0.1))
    tab.rest()
    assert tab.ranges("contour")[0][1] < 0
    tab.press("Reset")
    assert tab.ranges("contour") == [pytest.approx([-1, 1], abs=0.01)] * 2


def test_a_turned_surface_goes_back_to_its_first_view(tab):
    def eye():
        return tab.graph("contour").evaluate(
            "graph => graph._fullLayout.scene._scene.getCamera().eye"
        )

    tab.open("?3d=on")
    first, box = eye(), tab.graph("contour").bounding_box()
    tab.page.mouse.move(box["x"] + 200, box["y"] + 200)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 300, box["y"] + 230, steps=4)
    tab.page.mouse.up()
    assert eye() != pytest.approx(first, abs=0.01)
    tab.press("Reset the view")
    assert eye() == pytest.approx(first, abs=0.01)


def test_projector_stays_on_after_back(tab):
    tab.open("lessons")
    tab.follow("Explore")
    tab.press("Projector")
    go_back(tab, "lessons")
    until(tab, "location.search == '?projector=on' && !!document.querySelector('#page.projector')")


def test_the_band_can_be_dragged_by_touch(phone):
    phone.open("fit?error=band")
    handle = phone.page.locator('[data-pin="upper3"]')
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    x, y = box["x"] + 6, box["y"] + 6
    phone.touch("touchStart", (x, y))
    for up in (10, 20, 30):
        phone.touch("touchMove", (x, y - up))
    phone.touch("touchEnd")
    phone.rest()
    assert handle.bounding_box()["y"] == pytest.approx(box["y"] - 30, abs=3)
    assert "upper3" in phone.link
