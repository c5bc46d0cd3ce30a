"""Each lesson's words agree with the numbers that it quotes, taken in the order that it does."""

import math

import numpy as np
import pytest

from layouts.pages.lessons import OWN
from layouts.pages.lessons.measures import measure
from layouts.pages.lessons.prose import QUOTED
from objectives import get
from objectives.analysis.curves import optimal_output, signal_curve
from objectives.analysis.descent import Descent, descend

CLAIMS = {}


def claims(check):
    CLAIMS[check.__name__.replace("_", "-")] = check
    return check


def alike(one, other):
    """Two sets of seeds differ by less than either does within itself."""
    return abs(one.mean() - other.mean()) < min(one.std(ddof=1), other.std(ddof=1))


def clearly_above(one, other):
    return one.mean() - other.mean() > max(one.std(ddof=1), other.std(ddof=1))


def neuron(loss, w, b, steps):
    """Nielsen's neuron in plain arithmetic: its output and gradient at each step."""
    history = []
    for _ in range(steps + 1):
        p = 1 / (1 + math.exp(-w - b))
        slope = p * p * (1 - p) if loss == "mse" else p
        history.append((p, slope))
        w, b = w - 0.15 * slope, b - 0.15 * slope
    return np.array(history)


@claims
def one_neuron(*quoted):
    wrong, very_wrong = neuron("mse", 0.6, 0.9, 300), neuron("mse", 2, 2, 300)
    mse, ce, far_mse, far_ce = (
        np.argmax(neuron(loss, start, start, 2000)[:, 0] < 0.5)
        for start in (2, 3)
        for loss in ("mse", "ce")
    )
    first = [*np.transpose([wrong[0], very_wrong[0]]).ravel(), wrong[-1, 0], very_wrong[-1, 0]]
    second = [very_wrong[0, 0], very_wrong[0, 0], ce, mse]
    assert quoted == pytest.approx([*first, *second, ce, far_ce, mse, far_mse], rel=1e-9)
    assert quoted[4:6] == pytest.approx((0.09, 0.20), abs=0.005)
    assert wrong[0, 1] > 5 * very_wrong[0, 1]
    assert (far_ce / ce, far_mse / mse) == pytest.approx((6 / 4, math.exp(6 - 4)), rel=0.2)
    # The highest rate gets squared error there from z = 6, but not from z = 8.
    near, far = (measure("crossing", f"/neuron?rate=1&w={w}&b={w}") for w in (3, 4))
    assert near < 300 < far


@claims
def likelihood(total, a, b, c, cautious, good, mistake, squared_mistake, squared_cautious, best):
    costs = (a, b, c, cautious, good, mistake)
    assert costs == pytest.approx(-np.log([0.9, 0.8, 0.5, 0.6, 0.99, 0.001]))
    assert total == pytest.approx(a + b + c)
    assert mistake > 10 * cautious
    assert (squared_mistake, squared_cautious) == pytest.approx((0.999**2, 0.4**2))
    assert squared_mistake + 9 * 0.01**2 < 10 * squared_cautious
    p = np.arange(1, 1000) / 1000
    assert best == pytest.approx(p[np.argmin(-9 * np.log(p) - np.log(1 - p))], abs=1e-6)


@claims
def softmax(loss, at_centre, of_the_miss, ce_share, mse_share, push):
    assert loss == pytest.approx(math.log(math.e**2 + math.e + 1) - 2, abs=1e-6)
    assert get("ce").loss([7, 6, 5], 0, "softmax") == pytest.approx(loss, abs=1e-6)
    assert at_centre == pytest.approx(math.log(3), abs=1e-5)
    of_the_hit = measure("value", "/?head=softmax&objective=ce&a1=0.4&a2=0.3")
    assert (of_the_miss, of_the_hit) == pytest.approx([-math.log(0.4)] * 2)
    assert (ce_share, mse_share) == pytest.approx((1 / 4, 1 - math.pi / 12**0.5), abs=4e-4)
    gradient = get("ce").loss_gradient(np.log([0.2, 0.7, 0.1]), 0, "softmax")
    assert gradient == pytest.approx([-push, 0.7, 0.1])


@claims
def calibration(ce_right, ce_sure, right, sure, best, ce_best, cooled, before, after, overfitted):
    assert alike(ce_right, right)
    assert np.abs(ce_sure - ce_right).max() < 0.05 < (right - sure).min()
    p = np.arange(1, 10_000) / 10_000
    expected = -0.9 * (1 - p) ** 2 * np.log(p) - 0.1 * p**2 * np.log(1 - p)
    assert (best, ce_best) == pytest.approx((p[expected.argmin()], 0.9), abs=1e-4)
    assert cooled.max() < 1 < overfitted.min()
    assert (after < before / 2).all()


@claims
def hit_and_miss(miss, hit, mse_share, cfm_share):
    assert (miss, hit) == pytest.approx((0.8**2 + 1.35**2, 0.1**2 + 1.8**2))
    assert miss < hit
    assert (mse_share, cfm_share) == pytest.approx((1 - math.pi / 4, 0), abs=1e-4)


@claims
def noise(without, with_noise):
    assert alike(without, with_noise)
    y, t = [0.2, 0.35], [1, -1]
    draws = np.sum((t + get("an", sigma=0.3).noise(2, 100_000) - y) ** 2, axis=1)
    assert draws.mean() == pytest.approx(get("mse").value(y, t) + 2 * 0.3**2, abs=0.01)


@claims
def flat_corner(gentle_steps, steep_steps, gentle_slope, steep_slope):
    assert steep_steps is None
    assert (
        descend(get("cfm"), Descent(start=(-0.9, 0.9), steps=10 * gentle_steps)).steps_to_hit
        is None
    )
    assert steep_slope < gentle_slope / 10


@claims
def outliers(squared_with, squared_without, mls_with, mls_without, mls_steps, mse_steps):
    assert squared_with > 1.5 * squared_without
    assert mls_with == pytest.approx(mls_without, rel=0.1)
    assert (mls_steps, mse_steps) == (1562, 274)
    errors = np.linspace(0, 2, 2001)
    slopes = -get("mls").gradient(1 - errors[:, None], [1])
    assert errors[slopes.argmax()] == pytest.approx(math.sqrt(2), abs=1e-3)


@claims
def saturation(slope, mse_signal, ce_signal, mse_accuracy, ce_accuracy):
    assert (slope, ce_signal) == pytest.approx((3.98 * math.sqrt(2), 1.99 * math.sqrt(2)))
    assert mse_signal < slope / 100
    assert clearly_above(ce_accuracy, mse_accuracy)


@claims
def letting_go(ce_miss, nce_miss, ce_hit, nce_hit, nce_trained, ce_trained, nce_tested, ce_tested):
    assert 0.4 * ce_miss < nce_miss < ce_miss
    assert nce_hit < 0.02 * ce_hit
    assert nce_miss / nce_hit > ce_miss / ce_hit
    assert (nce_trained <= ce_trained).mean() >= 0.9
    assert nce_trained.mean() < ce_trained.mean()
    assert alike(nce_tested, ce_tested)
    near = [0.999, 0.9999]
    ratios = signal_curve(get("focal", gamma=3), near) / signal_curve(get("nce", n=4), near)
    assert ratios[0] == pytest.approx(ratios[1], rel=1e-2)


@claims
def imbalance(mse, target_node, weighted_mse, weighted_target_node):
    assert alike(mse, target_node)
    assert clearly_above(weighted_mse, target_node)
    assert clearly_above(weighted_target_node, target_node)
    view = "/train?panels=mse&data=gaussians&share=0.05"
    assert clearly_above(measure("accuracy", view), measure("accuracy", view + "&weight=0.05"))
    assert [optimal_output(get("nce", n=n), 0.5) for n in (2, 4, 9)] == pytest.approx(
        [0] * 3, abs=1e-5
    )


@claims
def probabilities(mse, ce, nce, mls, cfm):
    assert (mse, ce) == pytest.approx((2 * 0.9 - 1,) * 2, abs=1e-6)
    assert 0 < nce < mse < mls < cfm


@claims
def noise_models(heavy_squared, heavy_mls, gaussian_squared, gaussian_mls):
    assert heavy_mls < heavy_squared
    assert gaussian_squared < gaussian_mls
    # The quoted seed is no fluke.
    for view, mls_wins in (("noise=heavy", True), ("spread=0.3", False)):
        gaps = [
            [measure("gap", f"/fit?{view}&error={e}&seed={s}") for e in ("mls", "squared")]
            for s in range(1, 6)
        ]
        assert np.less(*np.mean(gaps, axis=0)) == mls_wins


@claims
def bands_and_penalties(free, straightened, rough, moderate, strong):
    assert straightened > 10 * free
    assert moderate < rough < strong


@claims
def misprints(worst_mse, best_mls, worst_mls, first, second, fourth, along_y1, along_y2):
    assert (worst_mse, best_mls, worst_mls) == pytest.approx((8, 0, 2 * math.log(3)))
    assert (first, second, fourth) == pytest.approx((4, 3, 1.6875))
    assert [along_y1, along_y2] == np.abs(get("tn").gradient([0, 0], [1, -1])).tolist()
    assert along_y1 > along_y2
    deep = [signal_curve(get("nce", n=n), -0.9, equalised=True) for n in (1, 2, 4)]
    assert deep == sorted(deep)


@pytest.mark.parametrize("file", sorted(OWN.glob("*.md")), ids=lambda file: file.stem)
def test_a_lessons_claims_hold(file):
    quoted = QUOTED.findall(file.read_text("utf-8"))
    CLAIMS[file.stem.partition("-")[2]](*(measure(*quotation) for quotation in quoted))
