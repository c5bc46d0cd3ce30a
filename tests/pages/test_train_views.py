"""Train's views, and the sweeps of sliders that retrain on Train and Fit."""

import re
from itertools import combinations

import numpy as np
import pytest

from layouts import export
from layouts.engine import jobs
from layouts.engine.cache import request_cache
from layouts.engine.link import Upload
from layouts.engine.scene import Slot
from layouts.engine.sweep import sweep
from layouts.engine.update import update
from layouts.pages import site, train
from layouts.pages.train import repeats, runs
from objectives import get, training
from objectives.training import Recipe, datasets
from objectives.training.calibration import reliability
from tests.views import edited, text

BRIEF = "panels=cfm,ce&epochs=3&size=50"
RETRAINING = ("1.beta", "share", "flipped", "size", "hidden", "scale", "weight")


def with_table(page, header, rows):
    content = "\n".join([header, *(",".join(map(str, row)) for row in rows)])
    return site.opened(page, "data=table", Upload.of(content.encode()))


@pytest.mark.parametrize("head", ["tanh", "sigmoid", "softmax"])
@pytest.mark.parametrize("data", ["xor", "three"])
@pytest.mark.parametrize("name", train.VIEW.options)
def test_a_view_sends_the_plots_that_it_shows_and_no_others(name, data, head):
    query = f"panels=tn,ce&epochs=3&temperature=on&view={name}&data={data}&head={head}"
    view = site.opened("train", query)
    html = site.html(view, with_svg=True)
    shown = set(re.findall(r'data-plot="(.*?)"', html))
    refused = data == "three" or head == "softmax"
    assert not view.link.notices
    assert shown == update(view, html)["figures"].keys()
    assert len(shown) == (6 if name == "scores" else 2 - refused)
    assert ("needs" in text(view, "outcome-1")) == refused


def test_a_page_with_nothing_to_train_says_why():
    view = site.opened("train", "panels=tn&head=softmax&view=scores&repeat=on")
    assert get("tn").refusal("softmax") in site.html(view, with_svg=True)


@pytest.mark.parametrize("name", train.VIEW.options)
def test_a_diverged_run_is_named_in_every_view(name):
    wild = "panels=formula&1.formula=exp(1000(t-y)^2)&epochs=3"
    view = site.opened("train", f"{wild}&temperature=on&repeat=on&view={name}")
    html = site.html(view, with_svg=True)
    assert "Diverged in epoch 1" in html
    assert not re.search(r"\bnan\b", html)


def test_plots_out_of_sight_can_still_be_exported():
    figure = export.figure(f"/train?{BRIEF}", "test")
    assert [trace.name for trace in figure.data if trace.name] == ["CFM, β = 4", "CE"]


def test_the_calibration_error_on_screen_is_that_of_the_same_network_in_python():
    view = site.opened("train", "panels=nce&data=three&head=softmax&epochs=5&view=calibration")
    rows, test = datasets.make("three", share=0.33)
    network = training.train(get("nce"), rows.x, rows.labels, Recipe(epochs=5), head="softmax")
    error = reliability(network.outputs(test.x), test.labels).error
    assert f"ECE {error:.3f}" in text(view, "outcome-1")


@pytest.mark.parametrize(
    ("page", "query", "key"),
    [
        *(("train", BRIEF, key) for key in RETRAINING),
        *(("train", f"{BRIEF}&view={name}&head=softmax", "rate") for name in train.VIEW.options),
        ("train", f"{BRIEF}&repeat=on", "epochs"),
        ("fit", "error=huber", "width"),
        ("fit", "", "smoothness"),
    ],
)
def test_a_sweep_shows_what_a_release_does(page, query, key):
    view = site.opened(page, query)
    setting = view.link.settings[key]
    stops = [0, 1, 2] if key == "epochs" else [0, 2, len(setting.stops) - 1]
    # A private request shares no results, so the release trains its networks again, alone.
    with request_cache(private=True):
        tracks = sweep(view, key, stops)["tracks"]
    assert any(len(track["contents"]) == len(stops) for track in tracks)
    with request_cache(private=True):
        released = edited(view, key, setting.write(setting.stops[stops[-1]]))
        for track in tracks:
            slot = Slot(track["kind"], track["name"])
            assert track["contents"][-1] == released.scene.contents[slot]()
    assert view.scene.sweeping(key) == "near"


def test_a_sweep_trains_only_the_stops_that_it_has_time_for():
    view = site.opened("train", BRIEF)
    allowed = 1.5 * jobs.total_seconds(view.scene.jobs)
    assert 1 < len(sweep(view, "rate", range(16), job_seconds=allowed)["stops"]) < 16
    assert sweep(view, "rate", range(16), job_seconds=0)["stops"] == [0]
    assert sweep(view, "epoch", range(4), job_seconds=0)["stops"] == [0, 1, 2, 3]


def test_a_large_run_repeats_over_fewer_seeds():
    usual, large = (
        repeats.over_seeds(train.take(site.opened("train", query).link)[1])
        for query in ("", "size=2000&hidden=32&layers=2&epochs=1000")
    )
    assert len(usual) == 10 > len(large) >= 2
    assert jobs.total_seconds(repeats.flattened(large)) <= 2 * runs.SECONDS


def test_eleven_thousand_rows_of_six_features_get_all_their_epochs():
    x = np.random.RandomState(0).normal(size=(11_200, 6)).round(3)
    view = with_table("train", "a,b,c,d,e,f,class", ([*row, int(row[0] > 2)] for row in x))
    assert view.link.texts["epoch"] == "200"
    assert not text(view, "shortened")
    assert view.scene.sweeping("rate") == "never"


def test_the_names_of_classes_that_overlap_keep_apart():
    names = ["unacceptable", "acceptable", "good", "very good"]
    x = np.random.RandomState(0).normal(size=(200, 2))
    view = with_table("train", "a,b,class", ([*row, names[i % 4]] for i, row in enumerate(x)))
    axes = view.scene.plots["decisions-1"].axes
    labels = axes.marks[-1]
    assert sorted(labels.words) == sorted(names)
    for one, other in combinations(axes.extent.fractions(labels.points), 2):
        assert (abs(one - other) > (0.25, 0.07)).any()


def test_an_exact_fit_has_errors_of_zero_and_a_readable_density():
    view = with_table("fit", "x,y", [(1, 2), (2, 7.1), (3, 3.9), (4, 8.2), (5, 1.8)])
    assert re.findall("<td>(.*?)</td>", text(view, "terms")) == ["5", "0", "0", "0", "0"]
    assert "exact" in text(view, "noise-caption")
    assert view.scene.plots["noise"].axes.extent.y[1] < 1000


@pytest.mark.parametrize(
    ("head", "words"),
    [("tanh", "past 0.9 on"), ("sigmoid", "wrong by over 0.95"), ("softmax", "wrong by over 0.95")],
)
def test_saturation_is_described_on_the_heads_own_scale(head, words):
    assert words in site.html(site.opened("train", f"{BRIEF}&view=scores&head={head}"))


def test_a_typed_formula_says_what_a_softmax_makes_of_it():
    view = site.opened("train", "panels=formula&1.formula=-ln(p)&epochs=3&head=softmax")
    assert "one term, for the true class" in text(view, "reading-1")


def test_a_repeat_writes_the_calibration_error_as_the_diagram_does():
    query = "panels=ce&epochs=3&size=50&temperature=on"
    singles = (site.opened("train", f"{query}&view=calibration&seed={k}") for k in range(10))
    errors = [float(re.search(r"and (\S+) at", text(view, "outcome-1"))[1]) for view in singles]
    view = site.opened("train", f"{query}&view=scores&repeat=on")
    table = text(view, "repeats")
    [mean] = re.findall(r"(\d\.\d{3}) ±", table)
    assert float(mean) == pytest.approx(np.mean(errors), abs=1e-3)
    assert "after temperature scaling" in table
    assert "Repeat it" not in text(view, "reading")
