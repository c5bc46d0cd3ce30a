import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from objective_cases import every_method

from objectives import get

Y, T = np.array([0.7, -0.6, -0.9]), np.array([1, -1, -1])


def test_the_mean_is_the_average_over_seeds():
    noisy = get("an", sigma=0.6)
    values = [noisy.tuned(seed=seed).value(Y, T) for seed in range(1500)]
    standard_error = np.std(values) / np.sqrt(len(values))
    assert noisy.mean(Y, T) == pytest.approx(np.mean(values), abs=3 * standard_error)


def test_the_mean_is_mse_raised_by_the_variance_of_each_output():
    assert_allclose(get("an", sigma=0.5).mean([[0, 0, 0], [1, -1, -1]], T), [3.75, 0.75])


def test_the_draws_have_the_stated_spread_and_are_uncorrelated():
    draws = get("an", sigma=0.5).noise(2, draws=20_000)
    assert_allclose(draws.mean(axis=0), 0, atol=0.015)
    assert_allclose(np.cov(draws.T), 0.25 * np.eye(2), atol=0.01)


def test_the_bowl_is_centred_on_the_first_draw():
    noisy = get("an")
    centre = [1, -1] + noisy.noise(2, draws=10)[0]
    assert noisy.value(centre, [1, -1]) == pytest.approx(0, abs=1e-30)


def test_sigma_scales_one_and_the_same_draw():
    assert_allclose(get("an", sigma=0.8).noise(2), 4 * get("an", sigma=0.2).noise(2))


def test_a_caller_cannot_spoil_later_draws():
    before = get("an", sigma=1).value(Y, T)
    get("an", sigma=1).noise(3)[:] = 0
    assert get("an", sigma=1).value(Y, T) == before


@every_method
def test_no_noise_is_mse(method):
    assert_array_equal(getattr(get("an", sigma=0), method)(Y, T), getattr(get("mse"), method)(Y, T))
