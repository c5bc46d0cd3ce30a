"""A view saved as one file, opened from disk and shown in a notebook."""

import json
import sys

import pytest
from playwright.sync_api import expect

from layouts.export import page
from objectives.errors import InputError
from tests.browser.driver import numbers
from tests.browser.formulas import VALUE
from tests.serving import ROOT, free_port, serving


def open_file(atlas, file):
    """Open a saved page, and check that it asks for nothing else."""
    atlas.requests.clear()
    atlas.page.goto(file.as_uri())
    assert [url for url in atlas.requests if not url.startswith("data:")] == [file.as_uri()]
    atlas.requests.clear()


def value_at_a(frame):
    return numbers(frame.locator('[data-text="probe-A"] dd').first.inner_text())[0]


def test_the_export_dialog_saves_a_page_that_works_alone(atlas, tmp_path):
    atlas.open("?objective=tn")
    atlas.page.get_by_role("button", name="Export").click()
    with atlas.page.expect_download(timeout=120_000) as saving:
        atlas.page.get_by_role("button", name="Save the interactive page").click()
    saving.value.save_as(file := tmp_path / "tn.html")
    assert file.stat().st_size < 1e6
    open_file(atlas, file)
    before = atlas.page.locator('[data-background="contour"]').inner_html()
    for key, stop in [("m", "8"), ("n", "4")]:
        atlas.page.locator(f"#slider-{key}").fill(stop)
    assert value_at_a(atlas.page) == pytest.approx(VALUE["tn"](0.2, 0.35, n=5, m=9), rel=1e-4)
    assert atlas.page.locator('[data-background="contour"]').inner_html() != before
    expect(
        atlas.page.locator("button[name], select, [type=radio], [type=checkbox], a[href]")
    ).to_have_count(0)


def test_play_runs_in_a_saved_race(atlas, tmp_path):
    page("/compare?panels=ce,mse").save(file := tmp_path / "race.html")
    open_file(atlas, file)
    atlas.page.get_by_role("button", name="Play").click()
    expect(atlas.page.locator('[data-text="outcome-2"]')).to_have_text("Hit after 274 steps")


def test_the_home_page_with_its_sliders_is_under_a_megabyte():
    saved = page("/")
    assert {"n", "beta", "sigma"} <= set(saved.sliders)
    assert len(saved.html.encode()) < 1e6


def test_too_many_combinations_are_refused():
    with pytest.raises(InputError, match="Choose fewer sliders"):
        page("/compare", sliders=["step", "3.beta"])


def test_the_dialog_warns_of_a_users_own_data(atlas):
    atlas.open("fit")
    atlas.upload(b"x,y\n" + b"".join(b"%d,%d\n" % (i, i * i) for i in range(20)))
    atlas.page.get_by_role("button", name="Export").click()
    expect(atlas.page.locator("#export-page")).to_contain_text("will hold your table")


def test_one_plot_alone_keeps_the_sliders_that_move_it(atlas):
    atlas.open("compare?plot=panel-3")
    expect(atlas.page.locator("[data-plot]")).to_have_count(1)
    keys = atlas.page.locator("[data-slider]").evaluate_all(
        "all => all.map((s) => s.dataset.slider)"
    )
    assert set(keys) == {"3.beta", "rate", "step"}
    atlas.drag("3.beta", 8)
    expect(atlas.slot("title")).to_have_text("CFM, β = 8")


def test_a_notebook_shows_a_page_with_working_sliders(browser, tmp_path):
    code = 'from layouts.export import page\npage("/?objective=nce", sliders=["n"])'
    cell = {
        "cell_type": "code",
        "source": code,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
        "id": "a",
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    port = free_port()
    options = [
        f"--port={port}",
        "--ip=127.0.0.1",
        "--no-browser",
        "--allow-root",
        "--IdentityProvider.token=test",
    ]
    # JupyterLab would otherwise look for news and updates on the internet.
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    command = [sys.executable, "-m", "jupyterlab", *options, *offline]
    with (
        serving(command, port, tmp_path, PYTHONPATH=str(ROOT), **folders) as address,
        browser.new_page() as lab,
    ):
        lab.goto(f"{address}lab/tree/a.ipynb?token=test")
        expect(lab.get_by_text("| Idle")).to_be_visible(timeout=120_000)
        lab.locator(".jp-Cell .cm-content").first.click()
        lab.keyboard.press("Control+Enter")
        frame = lab.frame_locator('iframe[title="Loss Atlas"]')
        frame.locator("#slider-n").fill("5", timeout=120_000)
        expect(frame.locator("#box-n")).to_have_value("6")
        assert value_at_a(frame) == pytest.approx(VALUE["nce"](0.2, 0.35, n=6), rel=1e-4)
