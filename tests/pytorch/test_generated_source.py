"""The PyTorch source of each objective, run against `loss` and `loss_gradient`."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from objectives import CATALOG, from_torch, get
from objectives.errors import InputError
from objectives.formula.parser import FormulaError
from objectives.heads import HEADS
from objectives.pytorch import source
from tests.cpu_torch import torch_or_skip

torch = torch_or_skip()
every_head = pytest.mark.parametrize("head", HEADS)

MODERATE = np.random.default_rng(1).normal(0, 2, (24, 3))
EXTREME = np.array([[1000, -1000, 0.3], [-1000, 1000, 2], [-1000, -990, -999], [60, -45, 0.6]] * 3)


def spellings():
    file = Path(__file__).parents[1] / "objectives/formula_spellings.txt"
    for line in file.read_text("utf-8").splitlines():
        if line and not line.startswith("== "):
            text, _, sliders = line.partition("   WITH ")
            pairs = (pair.split("=") for pair in sliders.split(", ") if pair)
            yield pytest.param(text, {name: float(value) for name, value in pairs}, id=text)


def tunings():
    for key, objective in CATALOG.items():
        yield pytest.param(objective, id=key)
        for name, p in objective.parameters.items() if key != "formula" else ():
            for value in (p.low, p.low + (p.step or 1), p.high):
                yield pytest.param(objective.dragged(name, value), id=f"{key}-{name}-{value}")


def compiled(objective, head):
    namespace = {}
    exec(source(objective, head), namespace)
    return namespace["loss"]


def targets(logits, head):
    classes = np.arange(len(logits)) % logits.shape[1]
    labels = np.eye(logits.shape[1], dtype=int)[classes]
    return {"softmax": classes, "sigmoid": labels, "tanh": 2 * labels - 1}[head]


def run(objective, head, z, dtype=torch.float64):
    logits = torch.tensor(z, dtype=dtype, requires_grad=True)
    noise = objective.noise(z.shape[1])
    more = {"noise": torch.tensor(noise, dtype=dtype)} if objective.key == "an" else {}
    loss = compiled(objective, head)(logits, torch.tensor(targets(z, head)), **more)
    assert (loss.shape, loss.dtype) == (z.shape[:1], dtype)
    if not loss.requires_grad:  # A count of errors has no slope.
        return loss.numpy(), np.zeros_like(z)
    return loss.detach().numpy(), torch.autograd.grad(loss.sum(), logits)[0].numpy()


def assert_agrees(objective, head, z, dtype=torch.float64, tolerance=1e-9):
    """Wherever the objective's own numbers are finite. It returns how many patterns those are."""
    target, text = targets(z, head), source(objective, head)
    loss, gradient = objective.loss(z, target, head), objective.loss_gradient(z, target, head)
    finite = np.isfinite(loss) & np.isfinite(gradient).all(axis=1)
    for found, wanted in zip(run(objective, head, z, dtype), (loss, gradient), strict=True):
        np.testing.assert_allclose(found[finite], wanted[finite], tolerance, tolerance, True, text)
    return finite.sum()


@every_head
@pytest.mark.parametrize("objective", list(tunings()))
def test_the_catalog(objective, head):
    if refusal := objective.refusal(head):
        with pytest.raises(InputError, match=refusal):
            source(objective, head)
        return
    for outputs in (2,) if objective.key == "tn" else (2, 3):
        z = np.vstack([MODERATE, EXTREME])[:, :outputs]
        assert assert_agrees(objective, head, z, tolerance=1e-11) == len(z)
        assert_agrees(objective, head, z, torch.float32, 2e-4)


@pytest.mark.parametrize(("text", "sliders"), list(spellings()))
def test_everyday_spellings(text, sliders):
    formula = get("formula", formula=text).tuned(**sliders)
    for head in HEADS:
        assert assert_agrees(formula, head, MODERATE) == len(MODERATE)
        assert_agrees(formula, head, EXTREME)


@every_head
@pytest.mark.parametrize(
    ("text", "sliders"),
    [
        ("-((1+t)ln(1+y) + (1-t)ln(1-y))", {}),
        ("|t-y|^a", {"a": 0.5}),
        ("-(1-p)^γ ln p", {"gamma": 0.3}),
        ("-ln(p) + λ(1-p)", {"lambda": -0.5}),
        ("ln(cosh(1 - y*z))", {}),
        ("ln(a + e^-yz)", {"a": 2}),
        ("-ln(a*p^3)", {"a": 2}),
        ("e^-yz/(1+e^-yz)", {}),
        ("-ln(p) - 0.1*ln(1-p)", {}),
        ("where(y*z < 0, 0.7, 0.1)", {}),
        ("2^3 - sin(pi)", {}),
        ("t", {}),
    ],
)
def test_formulas_that_a_literal_translation_gets_wrong(text, sliders, head):
    z = np.vstack([MODERATE, EXTREME])
    assert assert_agrees(get("formula", formula=text, **sliders), head, z) == len(z)


def random_formulas(letters):
    unary = [
        "abs",
        "sqrt",
        "exp",
        "ln",
        "log2",
        "tanh",
        "sigmoid",
        "softplus",
        "arctan",
        "cos",
        "-",
    ]
    binary = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "max({}, {})", "min({}, {})"]
    binary += ["({})^({})", "where({} < 0.45, 0.3, {})", "clip({}, 0.11, {})", "({} > {})"]
    return st.recursive(
        st.sampled_from([*letters, *letters, "0.7", "1", "2", "e"]),
        lambda inner: (
            st.builds("{}({})".format, st.sampled_from(unary), inner)
            | st.builds(str.format, st.sampled_from(binary), inner, inner)
        ),
        max_leaves=5,
    )


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.one_of(*map(random_formulas, ["yt", "p", "yp", "yz"])), st.sampled_from(HEADS[1:]))
def test_random_formulas_keep_their_values(text, head):
    try:
        formula = get("formula", formula=text)
    except FormulaError:
        return
    z = MODERATE[:8] / 2
    wanted = formula.loss(z, targets(z, head), head)
    usual = np.abs(wanted) < 1e6
    found, _ = run(formula, head, z)
    np.testing.assert_allclose(
        found[usual], wanted[usual], 1e-7, 1e-7, err_msg=source(formula, head)
    )


def test_noise_is_drawn_afresh_unless_it_is_given():
    torch.manual_seed(0)
    loss = compiled(get("an", sigma=0.6), "sigmoid")
    losses = loss(torch.zeros(20_000, 1), torch.ones(20_000, 1))
    assert losses.mean().item() == pytest.approx(0.5**2 + 0.3**2, abs=0.01)


@pytest.mark.parametrize(
    ("key", "head", "function"),
    [
        ("ce", "sigmoid", "F.binary_cross_entropy_with_logits("),
        ("ce", "softmax", "return F.cross_entropy("),
        ("smoothing", "softmax", "label_smoothing=epsilon"),
        ("mse", "tanh", "F.mse_loss("),
        ("huber", "sigmoid", "F.huber_loss("),
    ],
)
def test_pytorchs_own_function_is_used(key, head, function):
    assert function in source(get(key), head)


def test_a_formulas_text_stays_a_comment():
    formula = get("formula", formula='-ln(p)\n  + (1 - p)  # """ \\')
    assert assert_agrees(formula, "sigmoid", MODERATE) == len(MODERATE)


def test_a_pytorch_loss_has_no_source():
    with pytest.raises(InputError, match="no PyTorch source"):
        source(from_torch(torch.nn.BCEWithLogitsLoss()))
