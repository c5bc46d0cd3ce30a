import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from objective_cases import every_objective, one_hot, tunings
from oracle import DEFINITIONS

STEP = 1e-6


def is_gradient(claimed, function, x):
    """Whether `claimed` is the slope of `function` at each of the points `x`, shape (P, M).

    At a kink the two one-sided slopes differ, and anything between them passes.
    """
    steps = STEP * np.eye(x.shape[-1])
    x = x[:, None]
    here = function(x)
    left, right = (here - function(x - steps)) / STEP, (function(x + steps) - here) / STEP
    rounding = 1e-8 * (1 + np.abs(here))
    return bool((np.abs(claimed - (left + right) / 2) <= np.abs(right - left) / 2 + rounding).all())


def batch(objective):
    rng = np.random.default_rng(0)
    outputs = max(DEFINITIONS[objective.key].outputs)
    return rng.uniform(-0.95, 0.95, (50, outputs)), one_hot(outputs, correct=1)


def gradient_passes(objective, factor=1.0):
    y, t = batch(objective)
    return is_gradient(factor * objective.gradient(y, t), lambda y: objective.value(y, t), y)


def error_signal_passes(objective, factor=1.0):
    y, t = batch(objective)
    claimed = factor * objective.error_signal(y, t)
    return is_gradient(claimed, lambda a: -objective.excess(np.tanh(a / 2), t), 2 * np.arctanh(y))


both_derivatives = pytest.mark.parametrize("passes", [gradient_passes, error_signal_passes])


@every_objective
@both_derivatives
@given(data=st.data())
def test_derivatives_agree_with_finite_differences(objective, passes, data):
    assert passes(data.draw(tunings(objective)))


@every_objective
@both_derivatives
@pytest.mark.parametrize("factor", [1.0005, 0.9995, -1, np.nan])
def test_the_checker_catches_a_wrong_derivative(objective, passes, factor):
    assert not passes(objective, factor)


@pytest.mark.parametrize(("slope", "accepted"), [(0, True), (1, True), (1.0005, False)])
def test_the_checker_takes_either_side_of_a_kink(slope, accepted):
    assert is_gradient(slope, lambda x: np.maximum(x, 0).sum(-1), np.zeros((1, 1))) == accepted
