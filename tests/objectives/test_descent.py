import math
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from objective_cases import every_objective, slider_ends

from objectives import CATALOG, get
from objectives.analysis.descent import Descent, descend, descend_all
from objectives.optimisers import OPTIMISERS

pytestmark = pytest.mark.filterwarnings("error")

NEAR, FAR = (-0.9, 0.9), (-0.99, 0.99)


@pytest.mark.parametrize(
    ("objective", "equalised", "near", "far"),
    [
        (get("mse"), False, 39, 274),
        (get("mls"), False, 181, 1562),
        (get("ce"), False, 20, 32),
        (get("nce", n=2), False, 27, 39),
        (get("nce", n=4), False, 56, 68),
        (get("tn", n=2, m=4), False, 35, 48),
        (get("nce", n=2), True, 18, 26),
        (get("nce", n=4), True, 22, 27),
    ],
    ids=repr,
)
def test_steps_out_of_a_bad_miss(objective, equalised, near, far):
    runs = (Descent(start=start, rate=0.1, equalised=equalised) for start in (NEAR, FAR))
    assert [descend(objective, how).steps_to_hit for how in runs] == [near, far]


def cfm_in_plain_floats(start, steps):
    """y1 at each step, for β = 4 and a rate of 0.1. By symmetry y2 = -y1 throughout."""
    a = 2 * math.atanh(start)
    for _ in range(steps + 1):
        yield (y := math.tanh(a / 2))
        merit = 1 / (1 + math.exp(-4 * 2 * y))
        a += 0.1 * 4 * merit * (1 - merit) * (1 - y * y) / 2


def test_cfm_takes_17722_steps():
    assert descend(get("cfm"), Descent(start=NEAR, steps=18_000)).steps_to_hit == 17_722


def test_cfm_takes_over_300000_steps_from_further_out():
    expected = list(cfm_in_plain_floats(-0.99, 300_000))
    path = descend(get("cfm"), Descent(start=FAR))
    assert_allclose(path.outputs[:, 0], expected[:2001], rtol=1e-12)
    assert path.steps_to_hit is None
    assert max(expected) < 0


def mse_in_plain_floats(y, targets, rate, optimiser):
    """One output's path, with each rule as it is usually written: in terms of the gradient."""
    a, path, m, v = 2 * math.atanh(y), [y], 0, 0
    for step, t in enumerate(targets, 1):
        g = (y - t) * (1 - y * y)
        if optimiser == "adam":
            m, v = m + 0.1 * (g - m), v + 0.001 * (g * g - v)
            a -= rate * (m / (1 - 0.9**step)) / (math.sqrt(v / (1 - 0.999**step)) + 1e-8)
        elif optimiser == "momentum":
            m = 0.9 * m - rate * g
            a += m
        else:
            a -= rate * g
        path.append(y := math.tanh(a / 2))
    return path


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize(("sample_class", "t"), [(1, (1, -1)), (2, (-1, 1))])
def test_optimisers_follow_their_rules(optimiser, sample_class, t):
    start = (-0.8, 0.3)
    how = Descent(start=start, rate=0.05, steps=200, optimiser=optimiser, sample_class=sample_class)
    expected = [mse_in_plain_floats(start[k], [t[k]] * 200, 0.05, optimiser) for k in (0, 1)]
    assert_allclose(descend(get("mse"), how).outputs.T, expected, atol=1e-12)


@pytest.mark.parametrize(("seed", "decay"), list(product([0, 7], [False, True])))
def test_noise_is_drawn_afresh_from_the_seed_and_may_decay(seed, decay):
    random = np.random.RandomState(seed)
    spreads = [0.5 * (1 - step / 99 if decay else 1) for step in range(100)]
    targets = np.array([[t + s * random.standard_normal() for t in (1, -1)] for s in spreads])
    expected = [mse_in_plain_floats(NEAR[k], targets[:, k], 0.1, "plain") for k in (0, 1)]
    path = descend(get("an", sigma=0.5, seed=seed), Descent(start=NEAR, steps=100, decay=decay))
    assert_allclose(path.outputs.T, expected, atol=1e-12)


@every_objective
def test_the_first_step_follows_the_error_signal(objective):
    start, objective = (-0.6, 0.2), objective.averaged
    before, after = 2 * np.arctanh(descend(objective, Descent(start=start, steps=1)).outputs)
    assert_allclose(after - before, 0.1 * objective.error_signal(start, [1, -1]), rtol=1e-9)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("equalised", [False, True])
def test_runs_made_together_equal_runs_made_apart(optimiser, equalised):
    runs = [
        (tuned, Descent(start=start, rate=rate, steps=15, optimiser=optimiser, equalised=equalised))
        for objective in CATALOG.values()
        for tuned in slider_ends(objective)
        for start, rate in [(NEAR, 0.1), (NEAR, 0.3), ((0.1, 0.4), 0.1)]
    ]
    for run, path in zip(runs, descend_all(runs), strict=True):
        assert_allclose(path.outputs, descend(*run).outputs, atol=1e-12, err_msg=repr(run))


@pytest.mark.parametrize(
    ("objective", "how", "stalled", "bounces"),
    [
        (get("ce"), Descent(), False, False),
        (get("cfm"), Descent(), True, False),
        (get("mls"), Descent(steps=1000), False, False),
        (get("hinge"), Descent(start=(0.9, -0.9)), False, False),
        (get("smoothing", epsilon=0.6), Descent(rate=10), False, True),
    ],
    ids=["arrives", "stalls", "is only slow", "rests in a hit", "overshoots"],
)
def test_how_a_run_ends(objective, how, stalled, bounces):
    path = descend(objective, how)
    assert (path.stalled, path.bounces, path.steps_to_failure) == (stalled, bounces, None)


def test_a_start_in_a_hit_needs_no_steps_and_a_tie_needs_one():
    runs = (Descent(start=start, steps=3) for start in [(0.2, 0.1), (0, 0)])
    assert [descend(get("ce"), how).steps_to_hit for how in runs] == [0, 1]


def test_a_run_fails_where_its_formula_is_undefined_and_spares_the_others():
    walled, how = get("formula", formula="sqrt(a - ty)"), Descent(start=NEAR, steps=400)
    failed, spared = descend_all([(walled.tuned(a=-0.5), how), (walled.tuned(a=2), how)])
    step = failed.steps_to_failure
    assert failed.outputs[step - 2, 0] < -0.5 < failed.outputs[step - 1, 0]
    assert np.isnan(failed.outputs[step:]).all()
    assert (failed.steps_to_hit, failed.stalled, failed.bounces) == (None, False, False)
    assert_array_equal(spared.outputs, descend(walled.tuned(a=2), how).outputs)


BAD = {
    "start": (
        [(1, 0), (0, -1), (np.nan, 0), (0,), (0, 0, 0), 0.5, None, "00", ("0", 0), (0, [0, 0])],
        "a pair of numbers strictly between -1 and 1",
    ),
    "rate": ([0, -1, np.inf, "1", None], "rate must be a number above 0"),
    "steps": ([0, 2.5, 10**6 + 1, None], "a whole number from 1 to 1000000"),
    "optimiser": (["sgd", None, []], "choose from: plain, momentum, adam"),
    "sample_class": ([0, 3, "1"], "must be 1 or 2"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_argument_is_told_what_is_allowed(name):
    values, allowed = BAD[name]
    for value in values:
        with pytest.raises(ValueError, match=allowed):
            Descent(**{name: value})
