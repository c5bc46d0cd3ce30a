import numpy as np
import pytest
from numpy.testing import assert_allclose

from objectives import get
from objectives.analysis.curves import optimal_output, signal_curve
from objectives.search import lowest_point

pytestmark = pytest.mark.filterwarnings("error")

Q = np.array([0.001, 0.02, 0.1, 0.3, 0.49, 0.51, 0.75, 0.9, 0.999])
ACCURACY = 2e-6


def nce_optimum(posterior, n):
    return np.tanh(np.log(posterior / (1 - posterior)) / (2 * n))


@pytest.mark.parametrize(
    "objective", [get("mse"), get("ce"), get("an"), get("formula", formula="-ln p")], ids=repr
)
def test_objectives_whose_outputs_are_probabilities(objective):
    assert_allclose(optimal_output(objective, Q), 2 * Q - 1, atol=ACCURACY)


@pytest.mark.parametrize("n", range(1, 17))
def test_nce_draws_the_optimum_towards_0(n):
    assert_allclose(optimal_output(get("nce", n=n), Q), nce_optimum(Q, n), atol=ACCURACY)


def test_the_optimum_of_mls_is_the_real_root_of_a_cubic():
    short, beyond = np.polynomial.Polynomial([1, -1]), np.polynomial.Polynomial([1, 1])
    cubics = (q * short * (2 + beyond**2) - (1 - q) * beyond * (2 + short**2) for q in Q)
    roots = [min(cubic.roots(), key=lambda root: abs(root.imag)).real for cubic in cubics]
    assert_allclose(optimal_output(get("mls"), Q), roots, atol=ACCURACY)
    assert optimal_output(get("mls"), 0.9) == pytest.approx(0.924811, abs=1e-6)


@pytest.mark.parametrize(("beta", "accuracy"), [(0.25, ACCURACY), (4, ACCURACY), (16, 0.005)])
def test_cfm_goes_to_a_corner(beta, accuracy):
    # At β = 16 the cost near a corner is flat to its last digit.
    assert_allclose(optimal_output(get("cfm", beta=beta), Q), np.sign(Q - 0.5), atol=accuracy)


@pytest.mark.parametrize("epsilon", [0, 0.1, 0.6])
def test_smoothing_scales_the_optimum(epsilon):
    found = optimal_output(get("smoothing", epsilon=epsilon), Q)
    assert_allclose(found, (1 - epsilon) * (2 * Q - 1), atol=ACCURACY)


@pytest.mark.parametrize(("n", "m"), [(1, 2), (2, 4), (3, 8), (1, 16)])
def test_the_two_optima_of_the_target_node_method_cross_at_one_half(n, m):
    tn, posteriors = get("tn", n=n, m=m), np.array([0.1, 0.49, 0.5, 0.51, 0.9])

    def expected_cost(y2):
        y, q = np.stack([np.zeros_like(y2), y2], axis=-1), posteriors[:, None]
        return q * tn.excess(y, [1, -1]) + (1 - q) * tn.excess(y, [-1, 1])

    y1, y2 = optimal_output(tn, posteriors), lowest_point(expected_cost)
    assert_allclose(y1, nce_optimum(posteriors, n), atol=ACCURACY)
    assert np.sign((y1 - y2).round(4)).tolist() == [-1, -1, 0, 1, 1]


def test_the_search_finds_the_deeper_valley_and_passes_over_undefined_places():
    def curves(y):
        valleys = np.minimum((y + 0.5) ** 2, 50 * (y - 0.7123) ** 2 - 0.01)
        return np.where(y < np.array([[-2], [0.8], [2]]), np.nan, valleys)

    assert_allclose(lowest_point(curves), [0.7123, 0.8, np.nan], atol=1e-6)


@pytest.mark.parametrize("posterior", [0, 1, np.nan, [0.5, 2]])
def test_a_posterior_must_be_a_probability(posterior):
    with pytest.raises(ValueError, match="strictly between 0 and 1"):
        optimal_output(get("mse"), posterior)


@pytest.mark.parametrize(
    "objective", [get("ce"), get("tn", n=3, m=9), *(get("nce", n=n) for n in (2, 4, 16))], ids=repr
)
def test_equalised_signals_all_have_a_mean_of_1(objective):
    y, weights = np.polynomial.legendre.leggauss(20)
    assert weights @ signal_curve(objective, y, equalised=True) / 2 == pytest.approx(1)


def test_raw_signals():
    y = np.linspace(-1, 1, 9)
    assert_allclose(signal_curve(get("nce", n=3), y), (1 - y) ** 3 / 4)
    assert_allclose(signal_curve(get("an"), y), (1 - y) * (1 - y**2))
    assert_allclose(signal_curve(get("cfm", beta=4), y), (1 - y**2) / (2 * np.cosh(4 * y) ** 2))
