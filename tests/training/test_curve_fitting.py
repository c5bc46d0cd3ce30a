"""The errors of Neural Smithing 2.1: their noise models, and the curves that they give."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from objectives.training.errors import Band, Binomial, Huber, LogSquare, Squared
from objectives.training.fitting import (
    RECIPE,
    chance,
    fit,
    fit_together,
    noisy_wave,
    wave,
    zeros_and_ones,
)
from objectives.training.penalties import Smoothness, Sparsity, WeightDecay

X, T = noisy_wave(40, 0.05, heavy_tails=False, seed=0)


def distance(fitted, truth):
    return np.sqrt(np.mean((fitted.curve(X) - truth(X)) ** 2))


@pytest.mark.parametrize("kind", [Squared, LogSquare, Huber])
@pytest.mark.parametrize("scale", [0.05, 0.7])
def test_a_density_has_area_1_and_is_the_exponential_of_minus_the_cost(kind, scale):
    error, residuals = kind(scale), np.array([scale, -scale])
    wide = scale * np.sinh(np.linspace(-14, 14, 20_001))  # Far enough for Cauchy's tails.
    assert np.trapezoid(error.density(wide, residuals), wide) == pytest.approx(1, abs=1e-4)
    near = scale * np.linspace(-5, 5, 21)
    relative = error.density(near, residuals) / error.density(np.zeros(1), residuals)
    assert_allclose(relative, np.exp(-error.cost(near, 0 * near, near) / (2 * scale**2)))


def test_costs_are_the_printed_equations():
    y, t, s = np.linspace(-0.9, 0.9, 10), np.array([0.0, 1.0] * 5), 0.4
    size, p = np.abs(t - y), (1 + y) / 2
    clipped = np.minimum(size, s)
    assert_allclose(Squared().cost(y, y, t), size**2)
    assert_allclose(LogSquare(s).cost(y, y, t), 2 * s**2 * np.log(1 + size**2 / (2 * s**2)))
    assert_allclose(Huber(s).cost(y, y, t), clipped * (2 * size - clipped))
    assert_allclose(Binomial().cost(y, y, t), -t * np.log(p) - (1 - t) * np.log(1 - p))


def test_robust_errors_resist_outliers():
    spoiled = T + 3 * np.isin(np.arange(len(T)), [8, 21, 30])
    squared, *robust = fit_together([Squared(), LogSquare(), Huber()], X, spoiled)
    assert distance(squared, wave) > 0.25
    assert max(distance(fitted, wave) for fitted in robust) < 0.06


def test_squared_error_finds_the_wave_and_reports_its_sums():
    fitted = fit(Squared(), X, T)
    assert distance(fitted, wave) < 0.04
    assert fitted.sse == pytest.approx(np.sum((T - fitted.curve(X)) ** 2))
    assert fitted.mse == pytest.approx(fitted.fitting_term)


@pytest.mark.parametrize(("quadratic", "costs"), [(True, [0.25, 0, 0, 4]), (False, [0.5, 0, 0, 2])])
def test_a_band_charges_only_outside_the_limits_of_each_stretch(quadratic, costs):
    x, y = np.array([-1, -0.01, 0, 1]), np.array([-0.5, 0.5, 3, 5])
    assert Band((0, 2), (1, 3), quadratic).cost(x, y, T[:4]).tolist() == costs


def test_a_fit_keeps_within_a_band_whatever_the_targets():
    # Neighbouring stretches overlap, since a smooth curve cannot jump.
    lower, upper = (-0.8, -0.3, 0.2, -0.4), (-0.2, 0.4, 0.7, 0.3)
    for fitted in fit_together([Band(lower, upper), Band(lower, upper, False)], X, T + 10):
        by_stretch = fitted.curve(X).reshape(4, 10).T
        assert (by_stretch > np.subtract(lower, 0.02)).all()
        assert (by_stretch < np.add(upper, 0.02)).all()


def test_cross_entropy_finds_the_probability_of_a_1():
    assert distance(fit(Binomial(), *zeros_and_ones(500, seed=0)), chance) < 0.08


@pytest.mark.parametrize("kind", [WeightDecay, Sparsity, Smoothness])
def test_a_penalty_trades_fit_for_its_own_term(kind):
    recipe, penalty = replace(RECIPE, epochs=400), kind(0.01)
    free = fit(Squared(), X, T, recipe)
    held = fit(Squared(), X, T, replace(recipe, penalties=(penalty,)))
    assert held.fitting_term > free.fitting_term
    assert penalty.value(held.network) < penalty.value(free.network)
    totals = [fitted.fitting_term + penalty.value(fitted.network) for fitted in (held, free)]
    assert totals[0] < totals[1]


@pytest.mark.parametrize("epochs", [10, 1200])
def test_a_fit_that_diverges_says_so_whether_or_not_it_overflows(epochs):
    with pytest.raises(ValueError, match="diverged; lower the recipe's rate, which is 10"):
        fit(Squared(), X, T, replace(RECIPE, optimiser="plain", rate=10, epochs=epochs))


@pytest.mark.parametrize("hidden", [(12,), (12, 12)])
@pytest.mark.parametrize("error", [Squared(), LogSquare(), Huber()])
def test_placed_units_follow_a_peak_that_random_ones_miss(error, hidden):
    x, recipe = np.linspace(-1, 1, 400), replace(RECIPE, hidden=hidden)
    peak = np.exp(-(((x - 0.3) / 0.012) ** 2))
    assert np.abs(fit(error, x, peak, recipe, place_units=True).residuals).max() < 0.05
    assert np.abs(fit(error, x, peak).residuals).max() > 0.5


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: fit(Squared(), X, T[1:]), "same length"),
        (lambda: fit(Squared(), X, T * np.nan), "finite"),
        (lambda: fit(Squared(), 2 * X, T), "scaled"),
        (lambda: fit(Binomial(), X, T), "0 and 1"),
        (lambda: fit_together([], X, T), "at least one"),
        (lambda: Huber(0), "scale"),
        (lambda: Band((1,), (0,)), "none above"),
        (lambda: Band((0, 0), (1,)), "as many"),
    ],
)
def test_bad_arguments_are_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
