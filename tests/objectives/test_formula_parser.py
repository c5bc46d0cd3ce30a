import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert

from objectives import get
from objectives.formula.parser import FormulaError, parse
from objectives.formula.tree import OPERATIONS, Call

pytestmark = pytest.mark.filterwarnings("error")

SPELLINGS = {
    "(t-y)^2": ["(t-y)**2", "(t − y)²", "[T-Y]^{2}", "np.square(t-y)", "np.power(t-y, 2)"],
    "2*(t-y)": ["2(t-y)", "2 × (t–y)", "2·(t-y)", "E = 2(t-y)", "loss=2.(t-y)"],
    "ln(p)": ["log(p)", "np.log(p)", "math.log(p)", "ln p", "lnp", "logp"],
    "sqrt(y)": ["√y", "√(y)", "√ y", "sqrty"],
    "sqrt(a)*y": ["√a y", "√(a)y"],
    "abs(t-y)": ["|t-y|", "np.abs(t-y)", "| t - y |"],
    "abs(abs(y)-1)*abs(t)": ["||y|-1||t|"],
    "max(0, 1-t*y)": ["max(0,1-ty)", "np.maximum(0, 1 - t y)"],
    "0.5*y": ["0,5y", ".5y", "½y", "5e-1y"],
    "gamma*pi*y": ["γπy", "gamma np.pi y"],
    "ln(cosh(t-y))": ["log cosh(t-y)", "L(y, t) = ln cosh(t-y)"],
    "max(0, y)": ["relu(y)", "torch.relu(y)"],
    "ln(1+exp(y))": ["softplus(y)"],
    "ln(1+y)": ["log1p(y)"],
    "-(y^2)": ["-y^2", "-y²"],
    "y^(t^2)": ["y^t^2"],
    "(1/2)*y": ["1/2y"],
    "(y^2)*t": ["y^2t"],
    "e^(-(t*y))": ["e^-ty"],
    "ln(p^2)": ["ln p^2"],
    "(ln(p))^2": ["ln(p)^2"],
    "ln(t*y)": ["ln ty"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in SPELLINGS.items() for typed in ways]
)
def test_what_students_type(typed, meant):
    assert parse(typed) == parse(meant)


def test_a_tree_in_full():
    assert parse("1 - y - 2t") == Call(
        "subtract", (Call("subtract", (1.0, "y")), Call("multiply", (2.0, "t")))
    )


@pytest.mark.parametrize(
    ("marked", "complaint"),
    [
        ("▶", "ends too soon"),
        ("(t-y▶", "ends too soon"),
        ("t-y▶)", "unexpected “)”"),
        ("y▶2", "unexpected “2”"),
        ("y + ▶* t", "unexpected “*”"),
        ("y▶.real", "unexpected “.”"),
        ("▶__import__('os')", "unexpected “_”"),
        ("1 + ▶erf(p)", "has “erf”"),
        ("2▶max(y)", "2 arguments"),
        ("▶ln(y, t)", "1 argument"),
        ("y + ▶1e999", "too large"),
        ("a+b+c+a+▶g", "3 slider letters"),
    ],
)
def test_a_refusal_points_at_the_place(marked, complaint):
    with pytest.raises(FormulaError, match=re.escape(complaint)) as refusal:
        parse(marked.replace("▶", ""))
    assert f"at character {marked.index('▶') + 1}: " in str(refusal.value)
    assert str(refusal.value).partition(": ")[2] in marked


@pytest.mark.parametrize(
    ("limit", "of", "text"),
    [
        (200, "characters", lambda n: "y".ljust(n)),
        (16, "nested brackets", lambda n: "(" * n + "y" + ")" * n),
        (40, "operations", lambda n: "-" * n + "y"),
        (40, "operations", lambda n: "y" + "^y" * n),
        (3, "slider letters", lambda n: "+".join("abcg"[:n])),
    ],
)
def test_limits(limit, of, text):
    assert get("formula", formula=text(limit)).value([1], [1]) >= 1
    with pytest.raises(FormulaError, match=f"limit of {limit} {of}"):
        parse(text(limit + 1))


def test_a_formula_must_be_text():
    with pytest.raises(ValueError, match="formula must be text"):
        get("formula", formula=2)


PIECES = [*"ytpaeπγ012.,+-*/^()| ²⁻½√", "**", "np.", "1e308", "lambda", *OPERATIONS]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_an_objective_or_points_at_a_place_in_it(text):
    try:
        formula, refusal = get("formula", formula=text), ""
    except FormulaError as error:
        refusal = str(error)
    if refusal:
        at = int(re.search(r" at character (\d+): ", refusal)[1]) - 1
        assert at <= len(text)
        assert f"{text[:at][-5:]}▶{text[at:][:5]}" in refusal
    else:
        assert formula.error_signal([-1, 0, 0.5], [1, -1, -1]).shape == (3,)
        assert ElementTree.fromstring(convert(formula.latex)).tag.endswith("math")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("-y", "-y"),
        ("-a t y", r"-a\,t\,y"),
        ("-(t+y)", "-(t + y)"),
        ("-t+y", "(-t + y)"),
        ("t-(y-1)", "(t - (y - 1))"),
        ("t*(-a y)", r"t\,(-a\,y)"),
        ("(-y)^2", "{(-y)}^{2}"),
        ("2*3^y", r"2\cdot {3}^{y}"),
        ("2(1/y)", r"2\cdot \frac{1}{y}"),
        ("1e-9^y", r"{(10^{-9})}^{y}"),
        ("2e-9^y", r"{(2 \cdot 10^{-9})}^{y}"),
        ("1/n ∑ y", "y"),
        ("-1/n ∑ y", "-y"),
    ],
)
def test_the_latex_has_the_brackets_and_signs_that_it_needs(typed, shown):
    assert (
        re.sub(r"\\left|\\right", "", get("formula", formula=typed).latex) == rf"E = \sum {shown}"
    )
