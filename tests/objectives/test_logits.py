"""`loss` and `loss_gradient` against the textbook formulas, worked with mpmath."""

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from objective_cases import every_objective, one_hot, slider_ends, tunings

from objectives import CATALOG, get
from objectives.base import stacked
from objectives.heads import HEADS, outputs

# For an output whose right answer has the probability p.
TERMS = {
    "ce": lambda p, o, k: -mp.log(p),
    "nce": lambda p, o, k: -mp.log(p) - sum((1 - p) ** j / j for j in range(1, o.n)),
    "tn": lambda p, o, k: TERMS["nce"](p, get("nce", n=(o.n, o.m)[k]), k),
    "focal": lambda p, o, k: -((1 - p) ** mp.mpf(o.gamma)) * mp.log(p),
    "poly1": lambda p, o, k: -mp.log(p) + o.epsilon * (1 - p),
    "gce": lambda p, o, k: (1 - p ** mp.mpf(o.q)) / o.q,
}
# For an output whose probability is e above its label.
DISTANCES = {
    "mse": lambda e, o, noise: e**2,
    "an": lambda e, o, noise: (e - noise / 2) ** 2,
    "mls": lambda e, o, noise: mp.log(1 + 2 * e**2),
    "huber": lambda e, o, noise: (m := min(abs(e), mp.mpf(o.delta) / 2)) * (abs(e) - m / 2),
    "formula": lambda e, o, noise: abs(2 * e) ** mp.mpf(o.settings["a"]),
}
# For a rival whose probability is d below the true class's.
LEADS = {
    "cfm": lambda d, o: mp.sigmoid(2 * o.beta) - mp.sigmoid(2 * o.beta * d),
    "hinge": lambda d, o: max(0, o.margin - 2 * d),
}


def textbook_loss(objective, z, true, head):
    key, classes = objective.key, range(len(z))
    weights = [mp.exp(each) for each in z]
    p = [w / (sum(weights) if head == "softmax" else 1 + w) for w in weights]
    if key in DISTANCES:
        noise = objective.noise(len(z))[0].tolist()
        return sum(DISTANCES[key](p[k] - (k == true), objective, noise[k]) for k in classes)
    if key in LEADS:
        return sum(LEADS[key](p[true] - p[k], objective) for k in classes if k != true)
    if key == "smoothing":
        epsilon, ways = mp.mpf(objective.epsilon), len(z) if head == "softmax" else 2
        s = [(1 - epsilon) * (k == true) + epsilon / ways for k in classes]
        others = sum((1 - s[k]) * mp.log(1 - p[k]) for k in classes) if head == "sigmoid" else 0
        return -sum(s[k] * mp.log(p[k]) for k in classes) - others
    if head == "softmax":
        return TERMS[key](p[true], objective, true)
    return sum(TERMS[key](p[k] if k == true else 1 - p[k], objective, k) for k in classes)


@mp.workdps(1400)
def textbook(objective, z, true, head):
    """The loss, followed by its gradient."""
    z, step = [mp.mpf(each) for each in z], mp.mpf(10) ** -200

    def moved(k, by):
        return textbook_loss(objective, [*z[:k], z[k] + by, *z[k + 1 :]], true, head)

    slopes = [(moved(k, step) - moved(k, -step)) / (2 * step) for k in range(len(z))]
    return np.array([moved(0, 0), *slopes], dtype=float)


def ours(objective, z, true, head):
    target = true if head == "softmax" else np.arange(len(z)) == true
    return np.append(objective.loss(z, target, head), objective.loss_gradient(z, target, head))


def heads_of(objective):
    return [head for head in ("sigmoid", "softmax") if not objective.refusal(head)]


@every_objective
@settings(max_examples=12, deadline=None)
@given(data=st.data())
def test_the_loss_and_its_gradient_are_the_textbooks(objective, data):
    objective = data.draw(tunings(objective))
    random = np.random.default_rng(data.draw(st.integers(0, 10**6)))
    count = 2 if objective.key == "tn" else random.integers(2, 5)
    z = random.uniform(-1, 1, count) * random.choice([3, 30, 300])
    for head in heads_of(objective):
        case = objective, z, random.integers(count), head
        expected = textbook(*case)
        # A slope by one logit may be the difference of two much larger parts.
        floor = 1e-14 * np.abs(expected[1:]).max() * (objective.key == "formula") + 1e-290
        np.testing.assert_allclose(ours(*case), expected, rtol=1e-9, atol=floor)


@every_objective
@pytest.mark.parametrize("z", [(1000, -1000), (-1000, 1000), (1000, 999), (-1000, -999.5)])
def test_logits_of_a_thousand_are_exact(objective, z):
    for head in heads_of(objective):
        case = objective, np.array(z, dtype=float), 0, head
        np.testing.assert_allclose(ours(*case), textbook(*case), rtol=1e-9, atol=1e-290)


@pytest.mark.parametrize(
    ("formula", "key", "heads"),
    [
        ("-ln(p)", "ce", ["sigmoid", "softmax"]),
        ("-(y*log(p) + (1-y)*log(1-p))", "ce", ["sigmoid"]),
        ("-y*log(p)", "ce", ["softmax"]),
        ("ln(1 + exp(-t*z))", "ce", ["sigmoid"]),
        ("-((1+t) ln((1+y)/2) + (1-t) ln((1-y)/2))/2", "ce", ["sigmoid"]),
        ("-(1-p)^2 ln(p)", "focal", ["sigmoid", "softmax"]),
        ("(y - p)^2", "mse", ["sigmoid", "softmax"]),
        ("ln(1 + (t-y)^2/2)", "mls", ["sigmoid", "softmax"]),
    ],
)
@pytest.mark.parametrize("z", [(0.3, -1, 2), (45, -50, -41), (-60, 44, 3), (-1000, 1000, 300)])
def test_a_typed_formula_keeps_its_digits_where_a_probability_rounds(formula, key, heads, z):
    for head in heads:
        found = ours(get("formula", formula=formula), z, 0, head)
        np.testing.assert_allclose(found, textbook(get(key), z, 0, head), rtol=1e-9, atol=1e-290)


@every_objective
def test_under_the_papers_head_the_loss_is_the_excess(objective):
    z, t = np.random.default_rng(0).normal(0, 2, (20, 2)), one_hot(2, 0)
    y = outputs(z, "tanh")
    for tuned in slider_ends(objective):
        assert tuned.loss(z, t, "tanh") == pytest.approx(tuned.excess(y, t), rel=1e-9, abs=1e-12)
        assert -tuned.loss_gradient(z, t, "tanh") == pytest.approx(tuned.error_signal(y, t))


@every_objective
@pytest.mark.parametrize("head", HEADS)
def test_stacked_objectives_push_as_each_does_alone(objective, head):
    members = [each.averaged for each in slider_ends(objective) if not each.refusal(head)]
    z = np.random.default_rng(0).normal(0, 3, (4, len(members), 2))
    t = np.broadcast_to(one_hot(2, 1), z.shape)
    for i, member in enumerate(members):
        together = stacked(members).logit_push(z, t, head)[:, i]
        assert together == pytest.approx(member.logit_push(z[:, i], t[:, i], head), rel=1e-12)


@every_objective
def test_a_large_batch_gives_what_its_parts_do(objective):
    random = np.random.default_rng(0)
    z, true = random.normal(0, 3, (3, 5000, 2)), random.integers(2, size=(3, 5000))
    for head in heads_of(objective):
        target = true if head == "softmax" else np.eye(2)[true]
        for method in (objective.loss, objective.loss_gradient):
            parts = [method(z[i], target[i], head) for i in range(3)]
            np.testing.assert_allclose(method(z, target, head), parts, rtol=1e-12)


@pytest.mark.parametrize(
    ("key", "logits", "target", "head", "complaint"),
    [
        ("ce", [1, 2], [1, -1], "sigmoid", "zeros and ones"),
        ("ce", [1, 2], [1, 0], "tanh", r"-1 and \+1"),
        ("ce", [[1, 2]], 1, "sigmoid", "a number for each logit"),
        ("ce", [[1, 2], [3, 4]], [[1, 0], [0, 1]], "softmax", "one class index"),
        ("ce", [1, 2], [1, 0], "softmax", "one class index"),
        ("ce", [1, 2], 2, "softmax", "from 0 to 1"),
        ("ce", [1, 2], -1, "softmax", "from 0 to 1"),
        ("ce", [1, 2], 0.5, "softmax", "from 0 to 1"),
        ("ce", [1], 0, "softmax", "at least 2 logits"),
        ("ce", [1, np.nan], 0, "softmax", "finite"),
        ("ce", ["a"], [0], "sigmoid", "real numbers"),
        ("ce", [1, 2], 0, "relu", "no head 'relu'"),
        ("tn", [1, 2], 0, "softmax", "independent outputs"),
        ("hinge", [1, 2], [1, 1], "sigmoid", "exactly one"),
    ],
)
def test_bad_arguments_are_named(key, logits, target, head, complaint):
    for method in (CATALOG[key].loss, CATALOG[key].loss_gradient):
        with pytest.raises(ValueError, match=complaint):
            method(logits, target, head)


def test_one_pattern_may_have_more_logits_than_a_block():
    classes = 50_000
    assert get("ce").loss(np.zeros(classes), 7, "softmax") == pytest.approx(np.log(classes))


@pytest.mark.parametrize("head", ["sigmoid", "softmax"])
def test_squared_error_follows_a_noisy_target(head):
    noisy, z, t = get("an"), np.array([0.3, -1.2, 2.0]), np.array([1.0, -1.0, -1.0])
    push = get("mse").logit_push(z, t + noisy.noise(3)[0], head)
    assert push == pytest.approx(noisy.logit_push(z, t, head))


@pytest.mark.parametrize(
    "guarded",
    [
        *(f"P + {tiny}" for tiny in ("eps", "1e-12", "1e-9", "1e-7")),
        "np.clip(P, 1e-7, 1 - 1e-7)",
        "clip(P, eps, 1 - eps)",
        "clip(P, 0.01, 0.99)",
        "max(P, 1e-9)",
        "max(eps, P)",
        "P.clamp(min=1e-8)",
        "P.clamp(0, 1) + 1e-12",
    ],
)
@pytest.mark.parametrize(
    ("label", "prediction"), [("y", "p"), ("y", "ŷ"), ("y_true", "y_pred"), ("t", "y")]
)
def test_a_guard_inside_the_logarithm_does_not_change_who_is_the_label(guarded, label, prediction):
    objective = get("formula", formula=f"-{label}*log({guarded.replace('P', prediction)})")
    logits = np.array([0.3, -1, 2])
    expected = np.log(np.exp(logits).sum()) - logits[0]
    assert objective.loss(logits, 0, "softmax") == pytest.approx(expected, rel=1e-6)


def test_the_class_weight_of_focal_loss_starts_even():
    typed = get("formula", formula=r"-\alpha_t (1-p_t)^\gamma \log(p_t)", gamma=2)
    logits, target = [[0.3], [-1.2]], [[1], [0]]
    assert typed.warning == ""
    np.testing.assert_allclose(2 * typed.loss(logits, target), get("focal").loss(logits, target))
