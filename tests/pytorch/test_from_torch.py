"""A user's PyTorch loss, against the catalog's objective that it equals."""

import numpy as np
import pytest

from layouts.export import figure
from objectives import from_torch, get
from objectives.analysis.curves import optimal_output
from objectives.analysis.descent import Descent, descend
from objectives.analysis.plane import Plane
from objectives.analysis.ranking import misranked_hits
from objectives.errors import InputError
from objectives.training import Recipe, datasets
from objectives.training.classifier import train
from tests.cpu_torch import torch_or_skip

torch = torch_or_skip()
nn, F = torch.nn, torch.nn.functional

Z = np.random.default_rng(2).normal(0, 3, (2, 5, 3))
CLASSES = np.arange(10).reshape(2, 5) % 3
LABELS = np.eye(3)[CLASSES]
BINARY, FOCAL = get("focal", gamma=0), get("focal", gamma=2)


def focal(logits, target):
    entropy = F.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return torch.expm1(-entropy) ** 2 * entropy


def branching(logits, target):
    if logits.max() > 1e6:
        raise OverflowError
    return F.binary_cross_entropy_with_logits(logits, target, reduction="sum")


def in_place(logits, target):
    logits *= target.mul_(2).sub_(1)
    return -F.logsigmoid(logits).sum(dim=1)


@pytest.mark.parametrize(
    ("fn", "head", "same", "scale"),
    [
        (nn.BCEWithLogitsLoss(reduction="none"), "sigmoid", BINARY, 1),
        (nn.BCEWithLogitsLoss(reduction="sum"), "sigmoid", BINARY, 1),
        (nn.BCEWithLogitsLoss(), "sigmoid", BINARY, 1 / 3),
        (nn.BCEWithLogitsLoss(torch.full((3,), 2.0), reduction="sum"), "sigmoid", BINARY, 2),
        (focal, "sigmoid", FOCAL, 1),
        (branching, "sigmoid", BINARY, 1),
        (in_place, "sigmoid", BINARY, 1),
        (lambda z, t: (torch.tanh(z / 2) - t) ** 2, "tanh", get("mse"), 1),
        (F.cross_entropy, "softmax", get("ce"), 1),
        (nn.CrossEntropyLoss(label_smoothing=0.1), "softmax", get("smoothing"), 1),
        (nn.CrossEntropyLoss(torch.full((3,), 2.0), reduction="none"), "softmax", get("ce"), 2),
    ],
)
def test_it_has_the_loss_and_gradient_of_its_equal(fn, head, same, scale):
    own = from_torch(fn, head)
    target = {"softmax": CLASSES, "sigmoid": LABELS, "tanh": 2 * LABELS - 1}[head]
    for method in ("loss", "loss_gradient"):
        found, wanted = (getattr(each, method)(Z, target, head) for each in (own, same))
        np.testing.assert_allclose(found, scale * wanted, rtol=1e-10, atol=1e-13)
        assert getattr(own, method)(Z[0, 0], target[0, 0], head) == pytest.approx(found[0, 0])


def test_a_function_may_hold_single_precision_weights():
    weight = torch.tensor([1.0, 2.0, 4.0])
    own = from_torch(lambda z, c: F.cross_entropy(z, c, weight, reduction="sum"), "softmax")
    wanted = 2.0**CLASSES * get("ce").loss(Z, CLASSES, "softmax")
    np.testing.assert_allclose(own.loss(Z, CLASSES, "softmax"), wanted, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("method", ["value", "excess", "gradient", "error_signal"])
def test_it_answers_the_papers_four_questions(method):
    y, t = np.tanh(Z / 2), 2 * LABELS - 1
    found, wanted = (getattr(each, method)(y, t) for each in (from_torch(focal), FOCAL))
    np.testing.assert_allclose(found, wanted, rtol=1e-8, atol=1e-12)


def test_the_excess_is_measured_from_a_best_point_inside_the_square():
    smoothed = from_torch(
        lambda z, t: 2 * nn.BCEWithLogitsLoss(reduction="none")(z, 0.9 * t + 0.05)
    )
    y, t = np.tanh(Z / 2), 2 * LABELS - 1
    np.testing.assert_allclose(smoothed.excess(y, t), get("smoothing").excess(y, t), atol=1e-9)


def test_the_gradient_at_the_target_is_its_limit():
    own = from_torch(nn.BCEWithLogitsLoss(reduction="sum"))
    assert own.gradient([1, -1], [1, -1]) == pytest.approx([-0.5, 0.5])


def test_it_is_analysed_as_its_equal_is():
    own, how = from_torch(focal), Descent(steps=100)
    assert misranked_hits(own).share == pytest.approx(misranked_hits(FOCAL).share, abs=1e-3)
    assert optimal_output(own, 0.9) == pytest.approx(optimal_output(FOCAL, 0.9), abs=1e-5)
    np.testing.assert_allclose(descend(own, how).outputs, descend(FOCAL, how).outputs, atol=1e-10)


def test_it_trains_the_weights_that_its_equal_trains():
    samples, _ = datasets.make("moons", 100, 0.5, 0, 0)
    with torch.no_grad():
        own, same = (
            train(each, samples.x, samples.labels, Recipe(epochs=5)).history.weights
            for each in (from_torch(focal), FOCAL)
        )
    assert np.abs(own[-1] - own[0]).max() > 0.01
    np.testing.assert_allclose(own, same, atol=1e-9)


@pytest.mark.parametrize(
    ("link", "same", "plot"),
    [
        ("/?", "objective=focal", "contour"),
        ("/?shade=on&", "objective=focal", "field"),
        ("/compare?", "panels=focal", "signals"),
        ("/train?epochs=3&", "panels=focal", "decisions-1"),
    ],
)
def test_it_is_plotted_as_its_equal_is(link, same, plot):
    drawn = figure(link, plot, objectives=from_torch(focal, name="Mine"))
    assert "Mine" in drawn.to_json()
    assert [t.type for t in drawn.data] == [t.type for t in figure(link + same, plot).data]


@pytest.mark.parametrize(
    ("page", "plot"), [("/", "contour"), ("/", "field"), ("/compare", "panel-1")]
)
def test_a_softmax_loss_is_plotted_on_the_triangle(page, plot):
    own, same = (
        figure(f"{page}?head=softmax", plot, objectives=each)
        for each in (from_torch(F.cross_entropy, "softmax"), get("ce"))
    )
    assert [trace.type for trace in own.data] == [trace.type for trace in same.data]


@pytest.mark.parametrize("axes", ["outputs", "logits"])
@pytest.mark.parametrize(
    ("fn", "head", "same"), [(focal, "sigmoid", FOCAL), (F.cross_entropy, "softmax", get("ce"))]
)
def test_it_has_its_equals_push_on_every_plane(fn, head, same, axes):
    plane, own = Plane(head, axes), from_torch(fn, head)
    places = np.array([[0.2, 0.5], [0.7, 0.1]])
    for on_logits in (False, True):
        found, wanted = (plane.push(each, places, on_logits=on_logits) for each in (own, same))
        np.testing.assert_allclose(found, wanted, rtol=1e-9)


def test_a_plot_under_the_wrong_head_is_refused():
    with pytest.raises(InputError, match="written for the head softmax"):
        figure("/", "contour", objectives=from_torch(F.cross_entropy, "softmax"))


def test_a_module_is_left_as_it_was_and_later_changes_do_not_count():
    module = nn.BCEWithLogitsLoss(pos_weight=torch.ones(3), reduction="sum")
    own = from_torch(module)
    module.pos_weight *= 5
    assert module.pos_weight.dtype == torch.float32
    np.testing.assert_allclose(own.loss(Z, LABELS), BINARY.loss(Z, LABELS))
    assert own != from_torch(module)


@pytest.mark.parametrize(
    ("fn", "head", "asked", "complaint"),
    [
        (nn.MSELoss, "sigmoid", "sigmoid", "an instance"),
        (focal, "relu", "sigmoid", "no head 'relu'"),
        (focal, "sigmoid", "softmax", "written for the head sigmoid"),
        (F.cross_entropy, "softmax", "sigmoid", "written for the head softmax"),
        (lambda z, t: focal(z, t).sum().item(), "sigmoid", "sigmoid", "return a tensor, not float"),
        (lambda z, t: z + torch.rand_like(z), "sigmoid", "sigmoid", "not be random"),
        (nn.CrossEntropyLoss(torch.tensor([1.0, 2, 9])), "softmax", "softmax", "reduction='none'"),
    ],
)
def test_what_has_no_loss_for_each_pattern_is_refused(fn, head, asked, complaint):
    with pytest.raises(InputError, match=complaint):
        from_torch(fn, head).loss(Z, CLASSES if asked == "softmax" else LABELS, asked)
