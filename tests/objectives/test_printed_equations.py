"""The two-output forms in section 3 of Oh (2012), for t = (1, -1)."""

import numpy as np
import pytest
from numpy import exp, log
from numpy.testing import assert_allclose

from objectives import get

T = (1, -1)
Y = np.random.default_rng(0).uniform(-1, 1, (200, 2))
y1, y2 = Y.T
u, v = 1 + y1, 1 - y2

RIGHT = {
    "9": (get("mse"), (1 - y1) ** 2 + (1 + y2) ** 2),
    "10": (get("cfm", beta=4), 1 / (1 + exp(-4 * (y1 - y2)))),
    "11, corrected": (get("mls"), log((1 + (1 - y1) ** 2 / 2) * (1 + (1 + y2) ** 2 / 2))),
    "12": (get("ce"), -2 * log((1 + y1) * (1 - y2))),
    "15, corrected": (get("nce", n=2), u + v - 2 * log(u * v)),
    "19": (
        get("nce", n=4),
        ((u**3 + v**3) / 3 - 3 * (u**2 + v**2) + 12 * (u + v) - 8 * log(u * v)) / 4,
    ),
    "21": (get("tn", n=2, m=4), u + v**3 / 12 - 3 * v**2 / 4 + 3 * v - 2 * log(u * v)),
}
MISPRINTED = {
    "11": (get("mls"), log((1 + (1 - y1**2) / 2) * (1 + (1 + y2**2) / 2))),
    "15": (get("nce", n=2), u + v + 2 * log(u * v)),
}


@pytest.mark.parametrize(("objective", "equation"), RIGHT.values(), ids=RIGHT)
def test_value_follows_the_equation(objective, equation):
    assert_allclose(objective.value(Y, T), equation, rtol=1e-9)


@pytest.mark.parametrize(("objective", "equation"), MISPRINTED.values(), ids=MISPRINTED)
def test_a_misprint_is_more_than_another_constant(objective, equation):
    assert np.ptp(objective.value(Y, T) - equation) > 1


def test_mse_is_8_at_the_worst_corner():
    assert get("mse").value([-1, 1], T) == 8


def test_the_slope_in_the_miss_region_falls_with_the_order():
    slopes = [-get("nce", n=n).gradient([-0.5, 0.5], T)[0] for n in (1, 2, 4)]
    assert slopes == pytest.approx([4, 3, 27 / 16])


def test_the_target_node_method_is_steeper_along_y1_at_equal_error():
    along_y1, along_y2 = np.abs(get("tn").gradient(y1[:, None] * T, T)).T
    assert (along_y1 > along_y2).all()


@pytest.mark.parametrize("key", ["ce", "nce", "tn"])
def test_cross_entropy_frees_an_output_at_the_wrong_extreme(key):
    assert get(key).value([-1, 1], T) == np.inf
    assert get(key).error_signal([-1, 1], T).tolist() == [2, -2]


@pytest.mark.parametrize("key", ["mse", "an", "cfm", "mls"])
def test_the_others_leave_it_stuck(key):
    assert get(key).error_signal([-1, 1], T).tolist() == [0, 0]
