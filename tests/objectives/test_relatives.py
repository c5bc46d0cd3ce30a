"""What each relative's note says about it and the paper's objectives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from objective_cases import every_method

from objectives import get

T = (1, -1)
Y = np.random.default_rng(0).uniform(-1, 1, (200, 2))


def signal(objective, y1):
    return objective.error_signal([y1, 0], T)[0]


def slopes(objective, errors):
    return -objective.gradient(1 - errors[:, None], [1])[:, 0]


@pytest.mark.parametrize("gamma", [1, 2, 5])
def test_focal_fades_as_nce_does_but_is_another_function(gamma):
    focal, nce = get("focal", gamma=gamma), get("nce", n=gamma + 1)
    far, near, nearer = (signal(focal, y) / signal(nce, y) for y in (-0.9, 1 - 1e-6, 1 - 1e-9))
    assert [near, nearer] == pytest.approx([(gamma + 1) / 2] * 2, rel=1e-5)
    assert far < 0.7 * near


@pytest.mark.parametrize("method", ["excess", "gradient", "error_signal"])
@pytest.mark.parametrize(
    ("relative", "original"),
    [
        (get("focal", gamma=0), get("ce")),
        (get("poly1", epsilon=0), get("ce")),
        (get("poly1", epsilon=-1), get("nce", n=2)),
        (get("gce", q=1e-12), get("ce")),
        (get("huber", delta=2), get("mse")),
    ],
    ids=repr,
)
def test_a_relative_that_is_half_of_an_original(relative, original, method):
    assert_allclose(2 * getattr(relative, method)(Y, T), getattr(original, method)(Y, T), rtol=1e-9)


def test_gce_discounts_hard_samples_and_nce_easy_ones():
    def weights(key):
        return [signal(get(key), y) / signal(get("ce"), y) for y in np.linspace(-1, 0.99, 50)]

    assert (np.diff(weights("gce")) > 0).all()
    assert (np.diff(weights("nce")) < 0).all()


@every_method
def test_no_smoothing_is_ce(method):
    y = np.vstack([Y, [(1, -1), (-1, 1)]])
    smoothed, ce = (getattr(o, method)(y, T) for o in (get("smoothing", epsilon=0), get("ce")))
    assert_allclose(smoothed, ce, rtol=1e-9)


def test_smoothing_moves_the_best_point_inside():
    smoothing = get("smoothing", epsilon=0.25)
    assert smoothing.excess([0.75, -0.75], T) == 0
    assert signal(smoothing, 0.7) > 0 > signal(smoothing, 0.8)


def test_hubers_slope_holds_while_that_of_mls_peaks_and_falls():
    errors = np.linspace(0, 2, 2001)
    huber, small = slopes(get("huber", delta=0.5), errors), errors <= 0.5
    assert_allclose(huber[small], slopes(get("mse"), errors)[small] / 2)
    assert (huber[~small] == 0.5).all()
    assert errors[slopes(get("mls"), errors).argmax()] == pytest.approx(np.sqrt(2), abs=1e-3)


@pytest.mark.parametrize("key", ["hinge", "cfm"])
def test_contours_run_parallel_to_the_border(key):
    assert_allclose(get(key).value(Y / 2 + 0.4, T), get(key).value(Y / 2, T), atol=1e-14)


@pytest.mark.parametrize("margin", [0, 1, 2])
def test_the_hinge_is_never_flat_in_a_miss_but_the_sigmoid_stalls_it(margin):
    hinge = get("hinge", margin=margin)
    misses = np.vstack([np.sort(Y), [(0, 0), (-1, 1)]])
    assert (hinge.gradient(misses, T) == [-1, 1]).all()
    assert hinge.error_signal([-1, 1], T).tolist() == [0, 0]
