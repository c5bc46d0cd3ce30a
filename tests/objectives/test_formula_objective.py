import operator
from itertools import product
from xml.etree import ElementTree

import mpmath
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert
from numpy.testing import assert_allclose
from objective_cases import METHODS, every_method

from objectives import get
from objectives.analysis.curves import optimal_output
from objectives.analysis.ranking import misranked_hits

pytestmark = pytest.mark.filterwarnings("error")

mp = mpmath.mp.clone()
mp.dps = 60

T = (1, -1)
SQUARE = np.array(list(product([-1, -0.999, -0.4, 0, 0.3, 0.999, 1], repeat=2)))


def typed(formula, **letters):
    return get("formula", formula=formula, **letters)


@every_method
@pytest.mark.parametrize(
    ("formula", "built_in"),
    [
        (typed("(t-y)^2"), get("mse")),
        (typed("|t-y|^a", a=2), get("mse")),
        (typed("-[(1+t)ln(1+y) + (1-t)ln(1-y)]"), get("ce")),
        (typed("ln(1 + (t-y)²/2)"), get("mls")),
        (typed("-lnp + ε(1-p)", epsilon=3), get("poly1", epsilon=3)),
    ],
    ids=lambda objective: getattr(objective, "formula", objective.key),
)
def test_a_typed_objective_gives_the_built_in_numbers_even_at_the_extremes(
    formula, built_in, method
):
    for t in (T, T[::-1]):
        actual, expected = (getattr(o, method)(SQUARE, t) for o in (formula, built_in))
        assert_allclose(actual, expected, rtol=1e-9, atol=1e-14, equal_nan=False)


def test_typed_mse_misranks_the_same_hits():
    assert misranked_hits(typed("(t-y)^2")).share == pytest.approx(1 - np.pi / 4, abs=2e-5)


def test_the_excess_is_measured_from_the_lowest_point_wherever_that_is():
    assert typed("(y - t/3)^2 + 5 + t").excess([0, 0], T) == pytest.approx(2 / 9)
    assert typed("|t-y|^a", a=-2).excess([0, 1], T) == pytest.approx(1 - 1 / 4)


def test_letters_become_sliders_and_keep_their_values_when_retyped():
    formula = typed("b e^(γ y) + pi b", b=3)
    assert repr(formula.settings) == "{'b': 3.0, 'gamma': 1.0}"
    assert formula.tuned(formula="c + b y").settings == {"c": 1, "b": 3}
    with pytest.raises(ValueError, match="it takes: b, gamma"):
        formula.tuned(c=2)


@every_method
@pytest.mark.parametrize("formula", ["ln y", "√y", "y^0.5", "0 ln y", "max(0, ln y)"])
def test_undefined_places_give_nan(formula, method):
    undefined, defined = getattr(typed(formula), method)([[-0.5], [0.5]], [1])
    assert np.isnan(undefined).all()
    assert np.isfinite(defined).all()


def test_a_formula_that_is_nowhere_defined():
    nowhere = typed("sqrt(-2 - y)")
    assert all(np.isnan(getattr(nowhere, method)(SQUARE, T)).all() for method in METHODS)
    assert np.isnan(optimal_output(nowhere, 0.7))
    assert np.isnan(misranked_hits(nowhere).share)


def test_a_tower_of_powers_overflows_quietly():
    assert typed("9^9^9^9^9 + y").value([0, 0], T) == np.inf


# How each operation is typed, and what it means in mpmath.
MEANINGS = {
    "({}+{})": operator.add,
    "({}-{})": operator.sub,
    "({}*{})": operator.mul,
    "({}/{})": operator.truediv,
    "({}^{})": operator.pow,
    "max({}, {})": max,
    "min({}, {})": min,
    "(-{})": operator.neg,
    "|{}|": abs,
    "log2({})": lambda u: mp.log(u, 2),
    "sigmoid({})": lambda u: 1 / (1 + mp.exp(-u)),
} | {
    f"{name}({{}})": getattr(mp, name)
    for name in ["sqrt", "exp", "ln", "log10", "sin", "cos", "cosh", "tanh"]
}
leaves = st.sampled_from(["y", "p", "t", "2", "0.75"])


def calls(template, arguments):
    return st.tuples(st.just(template), *[arguments] * template.count("{}"))


trees = st.recursive(
    leaves, lambda trees: st.one_of([calls(t, trees) for t in MEANINGS]), max_leaves=4
)


def text_of(tree):
    return tree if isinstance(tree, str) else tree[0].format(*map(text_of, tree[1:]))


def value_of(tree, y, t):
    """Raises ArithmeticError near a pole, a branch point or an overflow."""
    if isinstance(tree, str):
        return mp.mpf({"y": y, "t": t, "p": (1 + t * y) / 2}.get(tree, tree))
    value = MEANINGS[tree[0]](*(value_of(child, y, t) for child in tree[1:]))
    if not isinstance(value, mp.mpf) or not 1e-4 < abs(value) < 1e4:
        raise ArithmeticError
    return value


@pytest.mark.parametrize("outermost", MEANINGS)
@given(data=st.data(), y=st.sampled_from([0.3141, 0.8776, -0.5772]), t=st.sampled_from(T))
@settings(max_examples=25)
def test_random_expressions_have_exact_derivatives_and_can_be_typeset(outermost, data, y, t):
    tree = data.draw(calls(outermost, trees))
    try:
        value, slope = mp.diffs(lambda y: value_of(tree, y, t), mp.mpf(y), 1)
    except ArithmeticError:
        assume(False)
    formula = typed(text_of(tree), reading="paper")
    assert formula.value([y], [t]) == pytest.approx(float(value), rel=1e-9)
    assert formula.gradient([y], [t])[0] == pytest.approx(float(slope), rel=1e-9, abs=1e-12)
    assert "\\" not in "".join(ElementTree.fromstring(convert(formula.latex)).itertext())
