from itertools import product

import mpmath
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from objective_cases import METHODS, every_objective, one_hot, patterns, slider_ends, tunings
from oracle import DEFINITIONS, Oracle, eq_6, mp

from objectives import CATALOG, get

pytestmark = pytest.mark.filterwarnings("error")


def assert_matches_oracle(objective, y, t):
    oracle = Oracle(objective, t)
    for method in METHODS:
        # A value that passes through 0 is a sum of terms of both signs, each of them rounded.
        floor = 1e-14 if method == "value" and oracle.best < 0 else 1e-300
        expected = np.array(getattr(oracle, method)(y), dtype=float)
        actual = getattr(objective, method)(y, t)
        assert_allclose(actual, expected, rtol=1e-9, atol=floor, err_msg=method)


def test_every_objective_has_an_oracle():
    assert DEFINITIONS.keys() == CATALOG.keys()


@pytest.mark.parametrize(("n", "t"), list(product([1, 2, 3, 16, 300], [1, -1])))
def test_the_oracles_closed_form_is_the_integral_in_eq_6(n, t):
    def integrand(y):
        return -(t ** (n + 1)) * (t - y) ** n / (mpmath.mpf(2) ** (n - 2) * (1 - y**2))

    start, end = -0.99 * t, 0.5 * t
    integral = mpmath.quad(integrand, mpmath.linspace(start, end, 5))
    closed_form = eq_6(mp.mpf(end), t, n) - eq_6(mp.mpf(start), t, n)
    assert float(closed_form) == pytest.approx(float(integral), rel=1e-11)


@every_objective
@given(data=st.data())
def test_all_four_answers_at_any_setting(objective, data):
    objective = data.draw(tunings(objective))
    y, t = data.draw(patterns(objective))
    assume(not Oracle(objective, t).has_kink(y))
    assert_matches_oracle(objective, y, t)


@every_objective
@pytest.mark.parametrize("distance", [0.11, 1e-4, 1e-12])
def test_tiny_answers_near_the_target_keep_their_digits(objective, distance):
    t = one_hot(2, correct=1)
    for tuned in slider_ends(objective):
        assert_matches_oracle(tuned, t * (1 - distance * np.array([1, 0.7])), t)


@pytest.mark.parametrize("n", [17, 100, 400])
@pytest.mark.parametrize("y1", [-1 + 1e-12, -0.999, -0.98, -0.95, -0.7, -0.5, 0.0, 0.6])
def test_orders_beyond_the_slider(n, y1):
    # The second output is nearly perfect, so that its share does not hide the first one's.
    assert_matches_oracle(get("nce", n=n), [y1, -0.999], [1, -1])


@pytest.mark.parametrize(
    "objective",
    [get("tn", n=3, m=300), get("cfm", beta=300), get("cfm", beta=1e-6), get("an", sigma=50)],
    ids=repr,
)
@pytest.mark.parametrize("y", [(-0.9, 0.95), (0.2, 0.1), (0.99, -0.9)], ids=str)
def test_other_settings_beyond_the_sliders(objective, y):
    assert_matches_oracle(objective, y, [1, -1])


@every_objective
def test_saturated_outputs_give_the_limit_from_inside(objective):
    t = one_hot(2, correct=0)
    for tuned, corner, method in product(
        slider_ends(objective), product([-1, 1], repeat=2), METHODS
    ):
        if method == "gradient" and has_kink_at(tuned, corner, t):
            continue
        ask = getattr(Oracle(tuned, t), method)
        actual = np.atleast_1d(getattr(tuned, method)(corner, t))
        finite = np.isfinite(actual)
        nearer = just_inside(ask, corner, gap=1e-300)
        growth = nearer - just_inside(ask, corner, gap=1e-100)
        # GCE's p^0.02 is still 1e-6 at the nearer point, a ten-thousandth of the way it came.
        slack = 1e-12 + 2e-4 * np.abs(growth[finite]).max(initial=0) * (objective.key == "gce")
        assert_allclose(actual[finite], nearer[finite], rtol=1e-9, atol=slack)
        assert (growth[~finite] * np.sign(actual[~finite]) > 1).all(), (tuned, corner, method)


def has_kink_at(objective, corner, t):
    """A hinge with no margin bends along y1 = y2, and |t - y|^a at the target if a ≤ 1."""
    if objective.key == "formula":
        return objective.settings["a"] <= 1 and (corner == t).any()
    return objective == get("hinge", margin=0) and corner[0] == corner[1]


def just_inside(ask, corner, gap):
    return np.array(ask([side * (1 - mp.mpf(gap)) for side in corner]), dtype=float, ndmin=1)
