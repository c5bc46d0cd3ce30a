"""Known losses, as textbooks, slides and libraries spell them, against their closed forms."""

import re
from math import atan, atanh, cosh, exp, log, log2
from pathlib import Path
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from objectives import get
from objectives.formula.objective import slider_letters

pytestmark = pytest.mark.filterwarnings("error")

# Each takes the true class's probability p, the margin m in logits, and the target t = ±1.
CLOSED_FORMS = {
    "cross-entropy": lambda p, m, t: -log(p),
    "cross-entropy in bits": lambda p, m, t: -log2(p),
    "weighted cross-entropy": lambda p, m, t: -(3 if t > 0 else 1) * log(p),
    "generalised cross-entropy": lambda p, m, t: (1 - p**0.7) / 0.7,
    "label smoothing": lambda p, m, t: -0.95 * log(p) - 0.05 * log(1 - p),
    "focal": lambda p, m, t: -((1 - p) ** 2) * log(p),
    "balanced focal": lambda p, m, t: -(0.25 if t > 0 else 0.75) * (1 - p) ** 2 * log(p),
    "squared error": lambda p, m, t: (1 - p) ** 2,
    "half the squared error": lambda p, m, t: (1 - p) ** 2 / 2,
    "absolute error": lambda p, m, t: 1 - p,
    "log-cosh": lambda p, m, t: log(cosh(1 - p)),
    "Huber": lambda p, m, t: (1 - p) ** 2 / 2 if p >= 0.5 else (0.75 - p) / 2,
    "pinball": lambda p, m, t: (0.7 if t > 0 else 0.3) * (1 - p),
    "Dice": lambda p, m, t: 1 - (2 * p + 1) / (p + 2) if t > 0 else 1 - 1 / (2 - p),
    "hinge": lambda p, m, t: max(0, 1 - m),
    "hinge on the paper's output": lambda p, m, t: 2 - 2 * p,
    "squared hinge": lambda p, m, t: max(0, 1 - m) ** 2,
    "square of the margin": lambda p, m, t: (1 - m) ** 2,
    "modified Huber": lambda p, m, t: max(0, 1 - m) ** 2 if m >= -1 else -4 * m,
    "exponential": lambda p, m, t: exp(-m),
    "tangent": lambda p, m, t: (2 * atan(m) - 1) ** 2,
    "zero-one": lambda p, m, t: float(m < 0),
}


def spellings():
    """The file has a heading for each loss, and under it a formula a line, with its sliders."""
    text = Path(__file__).with_name("formula_spellings.txt").read_text(encoding="utf-8")
    for section in text.split("\n\n"):
        heading, *lines = section.splitlines()
        for line in lines:
            formula, _, sliders = line.partition("   WITH ")
            settings = {name: float(value) for name, value in re.findall(r"(\w+)=([^,]+)", sliders)}
            yield pytest.param(heading.removeprefix("== "), formula, settings, id=formula)


def typed(formula, **settings):
    return get("formula", formula=formula, **settings)


@pytest.mark.parametrize(("loss", "text", "settings"), list(spellings()))
def test_an_everyday_spelling_gives_the_known_loss(loss, text, settings):
    def exact(y, t):
        return CLOSED_FORMS[loss]((1 + t * y) / 2, 2 * atanh(t * y), t)

    formula = typed(text).tuned(**settings)
    assert formula.settings == settings
    assert not formula.warning
    assert "\\" not in "".join(ElementTree.fromstring(convert(formula.latex)).itertext())
    for y, t in [(0.6, 1), (0.6, -1), (-0.3, 1), (-0.3, -1)]:
        slope = (exact(y + 1e-6, t) - exact(y - 1e-6, t)) / 2e-6
        assert formula.value([y], [t]) == pytest.approx(exact(y, t), abs=1e-6)
        assert formula.gradient([y], [t])[0] == pytest.approx(slope, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "reading", "words"),
    [
        ("(t-y)^2", "paper", "y is the output, from −1 to 1; t is the target, −1 or +1"),
        ("-t ln y - (1-t) ln(1-y)", "output", "t is the label, 0 or 1"),
        ("(y-ŷ)^2", "label", "ŷ is the predicted probability of class 1"),
        ("(y-f(x))^2", "score", "f(x) is the score before the sigmoid"),
        ("exp(-m)", "score", "m is the margin"),
        ("mean(|t-y|^a)", "paper", "a is a slider. Its sum or mean is left out"),
    ],
)
def test_the_reading_is_chosen_and_said(text, reading, words):
    formula = typed(text)
    assert (formula.reading, formula.read_as.key) == ("auto", reading)
    assert words in formula.reading_in_words


@pytest.mark.parametrize(
    ("reading", "value"), [("paper", 0.16), ("output", 0.04), ("score", (1 - log(4)) ** 2)]
)
def test_the_reading_can_be_chosen(reading, value):
    assert typed("(t-y)^2", reading=reading).value([0.6], [1]) == pytest.approx(value)


def test_a_reading_that_cannot_apply_is_refused():
    with pytest.raises(ValueError, match="“ŷ”, which has no role in this reading"):
        typed("(y-ŷ)^2", reading="paper")
    with pytest.raises(ValueError, match="reading must be auto, paper, output, label, score"):
        typed("(t-y)^2", reading="book")


@pytest.mark.parametrize("text", ["ty", "y^2", "-(t-y)^2", "ln(ty)", "3"])
def test_a_formula_that_is_no_loss_keeps_the_papers_reading_and_warns(text):
    assert typed(text).read_as.key == "paper"
    assert typed(text).warning.startswith("This formula does not reward right answers")


def test_half_of_cross_entropy_warns_that_one_class_is_flat():
    half = typed("-y log ŷ")
    assert half.value([[0.6], [0.6]], [[1], [-1]]) == pytest.approx([-log(0.8), 0])
    assert "flat for one of the two classes" in half.warning


def test_the_warning_follows_the_sliders():
    assert not typed("|t-y|^a", a=2).warning
    assert typed("|t-y|^a", a=-2).warning.startswith("With the sliders as they are")


@pytest.mark.parametrize(
    ("text", "letter", "value"), [("(y-a)^2", "a", 1.96), ("σ(t-y)^2", "sigma", 0.32)]
)
def test_a_letter_that_is_set_stays_a_slider(text, letter, value):
    assert typed(text).settings == {}
    assert slider_letters(text) == {letter}
    assert typed(text, **{letter: 2}).value([0.6], [1]) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("-log(p + eps)", 1e-12),
        ("-log(ε + p)", 1e-12),
        ("-log(clip(p, eps, 1-eps))", 1e-12),
        ("1 - 2yp/(y + p + eps)", 1e-12),
        ("-ln p + ε(1-p)", 1),
        ("max(0, |t-y| - ε)", 1),
    ],
)
def test_an_epsilon_that_keeps_a_number_from_zero_starts_tiny(text, start):
    assert list(typed(text).settings.values()) == [start]


def test_a_sums_index_is_not_taken_from_a_power_or_from_the_true_class():
    assert typed("∑_k |t-y|^k").settings == {"k": 1}
    assert typed("∑_t -α_t log p_t", alpha=0.25).value([0.6], [-1]) == pytest.approx(
        -0.75 * log(0.2)
    )


@pytest.mark.parametrize("text", ["-sum(y*log(p))", "-y log ŷ", "-t ln y"])
def test_categorical_cross_entropy_is_a_sound_loss_under_a_softmax_alone(text):
    assert typed(text).loss([0, log(3), 0], 1, head="softmax") == pytest.approx(-log(0.6))
    assert not typed(text).warning_for("softmax")
    assert "unless a softmax" in typed(text).warning_for("sigmoid")


def test_a_formula_that_is_no_loss_warns_under_a_softmax_too():
    assert typed("-(t-y)^2").warning_for("softmax")
