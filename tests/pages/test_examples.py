"""What each ready-made experiment claims holds at each of ten seeds."""

from html import unescape
from urllib.parse import urlencode

import numpy as np
import pytest

from layouts.components import shell
from layouts.engine.link import Link, address
from layouts.figures.training import some_of
from layouts.pages import fit, site, train
from layouts.pages.fit import examples as on_fit
from layouts.pages.train import examples as on_train
from objectives.training import datasets
from objectives.training.experiment import run_all
from objectives.training.fitting import wave
from tests.views import after

SEEDS = range(10)
under_every_head = pytest.mark.parametrize("head", ["tanh", "sigmoid", "softmax"])
ALL = [("train", each) for each in on_train.EXAMPLES] + [("fit", each) for each in on_fit.EXAMPLES]


def measured(example, head):
    """Test accuracy, mean confidence and recall of class 1, each by panel and by seed."""
    _, experiment, _ = train.take(Link({**example.settings, "head": head}))
    rows = []
    for run in run_all([experiment.reseeded(seed) for seed in SEEDS]):
        test = run.draw.test
        p = run.classifier.probabilities(test.x)
        right = p.argmax(axis=1) == test.labels
        rows.append([right.mean(), p.max(axis=1).mean(), right[test.labels == 0].mean()])
    return np.reshape(rows, (len(SEEDS), -1, 3)).T


def distances_from_the_truth(example):
    """For the robust error and for squared error, by seed."""
    jobs = [fit.take_job(Link({**example.settings, "seed": str(seed)}))[1] for seed in SEEDS]
    x = np.linspace(-1, 1, 201)
    misses = [[f.curve(x) - wave(x) for f in fits] for fits in fit.Fitting.run_together(jobs)]
    return np.sqrt(np.mean(np.square(misses), axis=-1)).T


@under_every_head
def test_squared_error_lags_after_a_saturated_start(head):
    (ce, mse), _, _ = measured(on_train.SATURATED_START, head)
    assert ce.min() > 0.8
    assert (ce - mse).min() > 0.05
    assert (ce - mse).mean() > 0.3


@under_every_head
def test_wrong_labels_make_only_cross_entropy_doubt(head):
    accuracy, (ce, gce), _ = measured(on_train.WRONG_LABELS, head)
    assert accuracy.min() > 0.9
    assert ce.max() < 0.75
    assert gce.min() > 0.85


def test_the_dots_on_show_have_their_share_of_wrong_labels():
    clean, noisy = (datasets.make("moons", 1000, flipped=share)[0] for share in (0, 0.3))
    shown = some_of(noisy, 300)
    truth = clean.labels[np.isin(clean.x[:, 0], shown.x[:, 0])]
    assert (shown.labels != truth).mean() == pytest.approx(0.3, abs=0.02)


@under_every_head
def test_generalised_cross_entropy_gives_up_on_a_rare_class(head):
    (_, accuracy), _, (ce, gce) = measured(on_train.RARE_CLASS, head)
    assert ce.min() > 0.7
    assert gce.max() < 0.05
    assert accuracy == pytest.approx(0.9, abs=0.005)


@under_every_head
def test_equally_accurate_networks_differ_in_confidence(head):
    accuracy, confidence, _ = measured(on_train.OVERCONFIDENCE, head)
    gce, ce, focal = confidence - accuracy
    assert np.ptp(accuracy, axis=0).max() < 0.02
    assert gce.min() > 0.05
    assert focal.max() < -0.05
    assert abs(ce).max() < 0.04


def test_outliers_drag_only_squared_error():
    mls, squared = distances_from_the_truth(on_fit.OUTLIERS)
    assert mls.max() < 0.12
    assert (squared / mls).min() > 2


def test_huber_beats_squared_error_under_heavy_tails():
    huber, squared = distances_from_the_truth(on_fit.HEAVY_TAILS)
    assert (huber / squared).max() < 1


def test_squared_error_beats_a_narrow_mls_under_gaussian_noise():
    mls, squared = distances_from_the_truth(on_fit.GAUSSIAN_NOISE)
    assert (squared / mls).max() < 1


@pytest.mark.parametrize(("path", "example"), ALL, ids=[each.name for _, each in ALL])
def test_a_claim_is_shown_only_with_its_own_settings(path, example):
    view = site.opened(path, urlencode({**example.settings, "head": "sigmoid"}))
    claim = f"<p>{example.claim}</p>"
    assert view.link.notices == []
    assert claim in unescape(site.html(view))
    assert claim not in unescape(site.html(after(view, hidden="2")))


@pytest.mark.parametrize("path", ["train", "fit"])
def test_the_row_is_left_out_where_its_links_do_not_belong(path):
    row = 'class="examples"'
    assert row in site.html(site.opened(path))
    assert row not in shell.render_alone(site.opened(path), live=())
    for query in ("embed=on", "hide=data"):
        assert row not in site.html(site.opened(path, query))


@pytest.mark.parametrize("notation", [{}, {"head": "sigmoid"}])
def test_the_navigation_leads_to_an_experiment_and_keeps_the_notation(notation):
    html = unescape(site.html(site.opened("", urlencode(notation))))
    for path, example in (("train", on_train.SATURATED_START), ("fit", on_fit.OUTLIERS)):
        assert f'href="{address(path, example.settings | notation)}"' in html
