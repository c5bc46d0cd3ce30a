"""Values that float64 can hold come out right, even where the steps towards them overflow."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from objectives import get
from objectives.base import stacked

pytestmark = pytest.mark.filterwarnings("error")

mp = mpmath.mp.clone()
mp.dps = 400


def true_class(y, t):
    return (1 + t * y) / 2


def margin(y, t):
    return 2 * mp.atanh(t * y)


def cross_entropy(y, t):
    return -mp.log(true_class(y, t))


EXACT = {
    "log(1/p)": cross_entropy,
    "-log(p^2)/2": cross_entropy,
    "-2 ln sqrt(p)": cross_entropy,
    "-(y*log(p)+(1-y)*log(1-p))": cross_entropy,
    "-t*log(y)-(1-t)*log(1-y)": cross_entropy,
    "-log(p^y (1-p)^(1-y))": cross_entropy,
    "y*log(y/p) + (1-y)*log((1-y)/(1-p))": cross_entropy,
    "-y*z+log(1+exp(z))": cross_entropy,
    "max(z,0) - z*y + log(1+exp(-abs(z)))": cross_entropy,
    "-y*log(σ(z)) - (1-y)*log(1-σ(z))": cross_entropy,
    "log(1+exp(-y*f(x)))": cross_entropy,
    "log(1+exp(-m))": cross_entropy,
    "1/p": lambda y, t: 1 / true_class(y, t),
    "(1-p)/p": lambda y, t: 1 / true_class(y, t) - 1,
    "1 - sqrt(p)": lambda y, t: 1 - mp.sqrt(true_class(y, t)),
    "(1-p^0.7)/0.7": lambda y, t: (1 - true_class(y, t) ** 0.7) / 0.7,
    "-(1-pt)^2 log(pt)": lambda y, t: (1 - true_class(y, t)) ** 2 * cross_entropy(y, t),
    "-(1-p)^0.5 log(p)": lambda y, t: (1 - true_class(y, t)) ** 0.5 * cross_entropy(y, t),
    "-log(p + 1e-9)": lambda y, t: -mp.log(true_class(y, t) + 1e-9),
    "(y - σ(z))^2": lambda y, t: (1 - true_class(y, t)) ** 2,
    "max(0, 1-yz)": lambda y, t: max(0, 1 - margin(y, t)),
    "max(0, 1-yz)^2": lambda y, t: max(0, 1 - margin(y, t)) ** 2,
    "exp(-yz)": lambda y, t: mp.exp(-margin(y, t)),
    "1/(1+exp(yz))": lambda y, t: 1 - true_class(y, t),
    "softplus(-1000ty)": lambda y, t: mp.log1p(mp.exp(-1000 * t * y)),
    "ln(1+e^(-5000ty))/5000": lambda y, t: mp.log1p(mp.exp(-5000 * t * y)) / 5000,
    "-log(sigmoid(1000ty))": lambda y, t: mp.log1p(mp.exp(-1000 * t * y)),
    "-log(e^(900ty)/(e^(900ty)+e^(-900ty)))": lambda y, t: mp.log1p(mp.exp(-1800 * t * y)),
    "1/(1+exp(1000ty))": lambda y, t: 1 / (1 + mp.exp(1000 * t * y)),
    "log(cosh(1000(t-y)))/1000": lambda y, t: mp.log(mp.cosh(1000 * (t - y))) / 1000,
    "sqrt(1+exp(-1000ty))": lambda y, t: mp.sqrt(1 + mp.exp(-1000 * t * y)),
    "((t-y)^2000)^0.001": lambda y, t: (t - y) ** 2,
}


def exact_numbers(loss, y, t):
    """The value, the gradient and the error signal."""
    slope = mp.diff(lambda y: loss(y, t), y, h=mp.mpf(10) ** -300)
    return np.array([loss(y, t), slope, -slope * (1 - y * y) / 2], float)


def exact_limits(loss, edge, t):
    """This close to the edge, a number that still grows is infinite and one that shrinks is 0."""
    near, nearer = (exact_numbers(loss, edge * (1 - mp.mpf(10) ** -k), t) for k in (100, 200))
    nearer[np.abs(nearer) < 1e-10 * np.abs(near)] = 0
    return np.where(np.abs(nearer) > 1.5 * np.abs(near) + 1, np.copysign(np.inf, nearer), nearer)


@pytest.mark.parametrize("t", [1, -1])
@pytest.mark.parametrize("text", EXACT)
def test_numbers_agree_with_400_digits_up_to_the_edges(text, t):
    formula = get("formula", formula=text)
    for y in (-1, -0.9, -0.3, 0.001, 0.6, 0.999, 1):
        oracle = exact_limits if abs(y) == 1 else exact_numbers
        methods = formula.value, formula.gradient, formula.error_signal
        actual = [method([y], [t]).item() for method in methods]
        expected = oracle(EXACT[text], mp.mpf(y), t)
        assert_allclose(actual, expected, rtol=1e-9, atol=1e-9, equal_nan=False, err_msg=f"{y=}")


@pytest.mark.parametrize("text", ["ln(y) + t", "sqrt(y) * 0", "max(ln y, 3)", "(y-y)/(y-y)"])
def test_an_undefined_value_has_an_undefined_gradient(text):
    formula = get("formula", formula=text, reading="paper")
    assert np.isnan(formula.gradient([-1, -0.5], [1, -1])).all()
    assert np.isnan(formula.error_signal([-1, -0.5], [1, -1])).all()


@pytest.mark.parametrize("text", ["ln 0", "1/0 + a", "ln(1+t)"])
def test_a_formula_without_the_output_may_be_infinite_at_the_edges(text):
    assert np.isinf(get("formula", formula=text).value([[1], [-1]], [-1])).all()


def test_each_member_of_a_stack_has_its_own_limits():
    members = [get("formula", formula="a log(1/p)", a=a) for a in (1, 2, 3)]
    assert members[0].error_signal([-1], [1]) == pytest.approx(1)
    pushes = stacked(members).push(np.tile([-1.0, 1.0], (3, 1)), np.array([1.0, -1.0]))
    assert_allclose(pushes, [[1, -1], [2, -2], [3, -3]])
