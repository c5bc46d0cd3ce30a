"""Train and Fit, on made-up data and on an uploaded table."""

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from objectives import get
from objectives.training import Recipe, datasets, train
from tests.browser.driver import changed_share, numbers


def regions(atlas, plot):
    """A plot's picture without its lines and dots, which SVG and Plotly smooth differently."""
    picture = Image.fromarray(atlas.picture(plot).astype("uint8"))
    return np.asarray(picture.filter(ImageFilter.MedianFilter(15)), dtype=int)


def own_accuracy(key, epochs, seed=0, flipped=0):
    learned, tested = datasets.make("moons", flipped=flipped, seed=seed)
    network = train(get(key), learned.x, learned.labels, Recipe(epochs=epochs, seed=seed))
    return 100 * np.mean(network.predict(tested.x) == tested.labels)


def test_scrubbing_and_playing_show_each_epochs_own_network(atlas):
    atlas.open("train?panels=mse,ce&epochs=20")
    trained = regions(atlas, "decisions-2")
    atlas.grab("epoch")
    atlas.slide("epoch", 3)
    assert numbers(atlas.slot("outcome-2").inner_text())[0] == pytest.approx(own_accuracy("ce", 3))
    moving = regions(atlas, "decisions-2")
    atlas.release()
    assert changed_share(regions(atlas, "decisions-2"), moving) < changed_share(moving, trained) / 2
    assert atlas.link["epoch"] == "3"
    atlas.page.get_by_role("button", name="Play").click()
    expect(atlas.box("epoch")).to_have_value("20")


def test_the_trained_boundary_follows_a_slider_that_retrains(atlas):
    atlas.open("train?panels=mse,ce&epochs=20")
    accuracy = f"Test accuracy {own_accuracy('ce', 20, flipped=0.3):.1f}%"
    expect(atlas.slot("outcome-2")).not_to_contain_text(accuracy)
    atlas.grab("flipped")
    atlas.slide("flipped", 0.3)
    expect(atlas.slot("outcome-2")).to_contain_text(accuracy)
    atlas.release()
    assert atlas.link["flipped"] == "0.3"
    expect(atlas.slot("outcome-2")).to_contain_text(accuracy)


def test_each_view_fills_a_laptop_without_scrolling(atlas):
    atlas.page.set_viewport_size({"width": 1366, "height": 768})
    atlas.open("train?epochs=5")
    for view, plot in [
        ("Loss", "loss"),
        ("Calibration", "reliability"),
        ("Decisions", "decisions"),
    ]:
        atlas.press(view)
        expect(atlas.page.locator("[data-plot]")).to_have_count(4)
        box = atlas.graph(f"{plot}-4").bounding_box()
        assert box["height"] > 280
        assert box["y"] + box["height"] < 768


def test_ten_seeds_give_a_mean_and_a_spread_until_they_are_switched_off(atlas):
    atlas.open("train?panels=mse&epochs=5")
    atlas.press("Scores")
    atlas.press("Repeat over 10 seeds")
    expect(atlas.slot("repeats")).to_contain_text("seeds 0 to 9")
    runs = [own_accuracy("mse", 5, seed) for seed in range(10)]
    shown = numbers(atlas.slot("repeats").locator("td").nth(2).inner_text())
    assert shown == pytest.approx([np.mean(runs), np.std(runs, ddof=1)], abs=0.051)
    assert atlas.link == {"panels": "mse", "epochs": "5", "view": "scores", "repeat": "on"}
    on_moons = atlas.slot("repeats").inner_text()
    atlas.press("XOR")
    assert atlas.slot("repeats").inner_text() != on_moons
    atlas.press("Repeat over 10 seeds")
    expect(atlas.slot("repeats")).not_to_contain_text("±")


def test_a_table_trains_stays_text_and_survives_a_bad_one(atlas):
    rows = [f"{i % 7},5;{i * 3 % 11};{'größer' if i % 7 > 4 else 'klein'}" for i in range(60)]
    atlas.open("train?panels=ce&epochs=30")
    atlas.upload("\r\n".join(["Messung", "<b>Größe</b>;Zahl;Art", *rows, ";;"]).encode("utf-16"))
    account = atlas.page.locator("#chosen")
    atlas.press("Train to predict “Art”")
    expect(account).to_contain_text("60 rows, 2 features, 2 classes")
    expect(atlas.slot("classes")).to_contain_text("größer")
    expect(atlas.graph("decisions-1").locator(".annotation").first).to_have_text("<b>Größe</b>")
    assert numbers(atlas.slot("outcome-1").inner_text())[0] == 100
    assert atlas.link == {"panels": "ce", "data": "table", "epochs": "30"}

    atlas.upload(b"%PDF-1.7\n\0\1")
    expect(atlas.notices).to_be_visible()
    atlas.press("Moons")
    atlas.press("Your table")
    expect(account).to_contain_text("60 rows")
    atlas.page.reload()
    atlas.rest()
    expect(account).to_contain_text("60 rows")
    # A tab to which the link is sent has neither of these.
    atlas.page.evaluate("sessionStorage.clear(), history.replaceState(null, '')")
    atlas.page.reload()
    expect(atlas.notices).to_contain_text("never carries a table")


def test_the_chosen_label_outlasts_a_reload_but_not_the_next_table(atlas):
    def table(rows):
        return "x,two,three\n" + "".join(f"{i * 7 % 11}.5,{i % 2},{i % 3}\n" for i in range(rows))

    atlas.open("train?panels=ce&epochs=10")
    atlas.upload(table(60).encode())
    atlas.page.get_by_label("The role of two").select_option(label="label")
    expect(atlas.page.locator("#chosen")).to_contain_text("2 classes")
    atlas.follow("Explore")
    atlas.page.go_back()
    atlas.page.reload()
    atlas.rest()
    expect(atlas.page.locator("#chosen")).to_contain_text("60 rows, 2 features, 2 classes")
    atlas.upload(table(30).encode())
    atlas.press("Train to predict “three”")
    atlas.page.reload()
    expect(atlas.page.locator("#chosen")).to_contain_text("30 rows, 2 features, 3 classes")


def test_the_projector_keeps_the_notice_of_a_shortened_run(atlas):
    atlas.open("train?size=2000&hidden=32&layers=2&epochs=1000&projector=on")
    expect(atlas.page.get_by_text("of its 1000 epochs")).to_be_visible()


def terms(atlas):
    cells = (atlas.slot("terms").locator(tag).all_inner_texts() for tag in ("th", "td"))
    return {name: numbers(cell)[0] for name, cell in zip(*cells, strict=True)}


def test_a_click_adds_an_outlier_that_drags_squared_error_but_not_mls(atlas):
    def height():
        x, y, _ = atlas.trace("curve", name="fit")
        return np.interp(-0.5, x, y)

    atlas.open("fit")
    before = height()
    atlas.click("curve", (-0.5, 1.8))
    shown = terms(atlas)
    assert shown["Points P"] == 41
    assert shown["MSE"] == pytest.approx(shown["SSE"] / 41, rel=1e-3)
    assert height() > before + 0.2
    atlas.press("MLS")
    assert height() == pytest.approx(before, abs=0.1)
    atlas.click("curve", (-0.5, 1.8))
    assert atlas.link == {"error": "mls"}


def test_the_band_can_be_edited_and_penalties_are_shown_apart(atlas):
    atlas.open("fit?error=band&decay=0.00001")
    atlas.type("upper1", "1.250")
    atlas.type("lower1", "1,5")
    expect(atlas.notices).to_contain_text("cannot pass")
    assert (atlas.link["lower1"], atlas.link["upper1"]) == ("1.25", "1.25")
    x, y, _ = atlas.trace("curve", name="fit")
    assert np.interp(-0.9, x, y) == pytest.approx(1.2, abs=0.2)
    shown = terms(atlas)
    assert shown["+ weight decay"] > 0
    total = shown["Fitting term E/P"] + shown["+ weight decay"]
    assert shown["= total cost"] == pytest.approx(total, rel=1e-3)


def test_a_table_is_fitted_in_its_own_units(atlas):
    atlas.open("fit")
    rows = "".join(f"{1990 + i}\t{500 + 20 * i}\n" for i in range(30))
    atlas.upload(f"year\tprice\n{rows}".encode())
    x, y, _ = atlas.trace("curve", name="fit")
    assert y == pytest.approx(500 + 20 * (x - 1990), abs=20)
    atlas.click("curve", (1995, 1200))
    assert terms(atlas)["Points P"] == 31
    assert atlas.link == {"data": "table"}


def test_in_a_drag_the_slider_holds_still_and_the_experiments_claim_is_gone(atlas):
    atlas.open("train?flipped=0.08")
    atlas.grab("2.beta")
    places, outcomes = set(), []
    for beta in (3.25, 2, 16):
        atlas.slide("2.beta", beta)
        places.add(atlas.slider("2.beta").bounding_box()["y"])
        outcomes.append(atlas.slot("outcome-2").bounding_box()["height"])
    atlas.release()
    assert len(set(outcomes)) > len(places) == 1

    atlas.follow("Wrong labels")
    claim = atlas.page.locator(".examples p")
    expect(claim).to_be_visible()
    atlas.grab("flipped")
    atlas.slide("flipped", 0)
    expect(claim).to_be_hidden()
    atlas.release()
    expect(claim).to_contain_text("Each of these")
