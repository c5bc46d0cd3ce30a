"""The square of probabilities, the triangle and the plane of logits."""

import math
from itertools import product

import numpy as np
import pytest
import shapely
from objective_cases import every_objective, slider_ends

from objectives import get
from objectives.analysis.curves import loss_curve, optimal_output, signal_curve
from objectives.analysis.descent import Descent, descend, descend_all
from objectives.analysis.plane import AXES, Plane
from objectives.analysis.ranking import misranked_hits
from objectives.heads import HEADS

TRIANGLE = Plane("softmax")
PLANES = [Plane(*each) for each in product(HEADS, AXES, (1, 2))]


@every_objective
@pytest.mark.parametrize("plane", [p for p in PLANES if p.head != "tanh"], ids=repr)
def test_a_planes_numbers_are_those_of_loss(objective, plane):
    z = np.random.default_rng(0).normal(0, 2, (30, len(plane.target)))
    at, head = plane.from_logits(z), plane.head
    target = plane.sample_class - 1 if head == "softmax" else plane.target > 0
    for tuned in (each for each in slider_ends(objective) if not each.refusal(head)):
        gradient = tuned.loss_gradient(z, target, head)
        assert plane.value(tuned, at) == pytest.approx(tuned.loss(z, target, head), rel=1e-8)
        assert -plane.error_signal(tuned, at) == pytest.approx(gradient, rel=1e-8)
        p, slope = plane.outputs(at), plane.gradient(tuned, at)
        rest = np.sum(slope * p, axis=-1, keepdims=True) if head == "softmax" else slope * p
        assert p * (slope - rest) == pytest.approx(gradient, rel=1e-7)


@pytest.mark.parametrize("plane", PLANES, ids=repr)
def test_the_regions_agree_with_hit_and_miss(plane):
    points = plane.in_view(np.random.default_rng(0).uniform(-1, 1, (300, 2)))
    points = points[plane.holds(points)]
    at = plane.coordinates(points)
    assert plane.point(at) == pytest.approx(points)
    hits = shapely.contains_xy(plane.regions[plane.sample_class - 1], points)
    assert (hits == (plane.logits(at).argmax(axis=-1) == plane.sample_class - 1)).all()
    assert (hits == (plane.lead(at) > 0)).all()


def test_the_triangles_edges_have_their_limits():
    assert TRIANGLE.value(get("ce"), (0, 0.3)) == math.inf
    assert TRIANGLE.value(get("ce"), (0.7, 0.3)) == pytest.approx(-math.log(0.7))
    assert TRIANGLE.error_signal(get("ce"), (0, 0.3)) == pytest.approx([1, -0.3, -0.7])
    assert TRIANGLE.value(get("smoothing"), (0.7, 0.3)) == math.inf


@pytest.mark.parametrize(
    ("head", "axes", "objective", "steps"),
    [
        *(
            ("sigmoid", axes, *case)
            for axes in AXES
            for case in [
                (get("mse"), 1089),
                (get("ce"), 63),
                (get("focal", gamma=0), 63),
                (get("nce"), 78),
            ]
        ),
        ("softmax", "logits", get("ce"), 58),
        ("softmax", "logits", get("nce"), 65),
        ("softmax", "logits", get("mse"), None),
        ("tanh", "logits", get("ce"), 32),
    ],
)
def test_plain_steps_to_a_hit(head, axes, objective, steps):
    assert descend(objective, Descent(head=head, axes=axes, steps=2500)).steps_to_hit == steps


@pytest.mark.parametrize("head", HEADS)
def test_runs_from_different_starts_give_together_what_they_do_alone(head):
    runs = [(get("nce", n=n), Descent(head=head, start=(0.1 * n, 0.5), steps=50)) for n in (1, 3)]
    for run, path in zip(runs, descend_all(runs), strict=True):
        assert path.outputs == pytest.approx(descend(*run).outputs)


@pytest.mark.parametrize("sample_class", [1, 2])
def test_misranked_shares_on_the_triangle(sample_class):
    for key, share in {"ce": 1 / 4, "mse": 1 - math.pi / (2 * math.sqrt(3))}.items():
        found = misranked_hits(get(key), sample_class, head="softmax")
        assert found.share == pytest.approx(share, abs=1e-4)


@pytest.mark.parametrize("key", ["mse", "cfm", "mls", "ce", "nce", "focal", "gce", "hinge"])
def test_a_softmax_of_two_misranks_nothing_and_a_sigmoid_ranks_as_the_paper_does(key):
    assert misranked_hits(get(key), head="softmax", axes="logits").share < 1e-6
    papers = misranked_hits(get(key)).share
    assert misranked_hits(get(key), head="sigmoid").share == pytest.approx(papers, abs=1e-4)


@pytest.mark.parametrize("head", ["sigmoid", "softmax"])
def test_the_curves_of_cross_entropy_and_its_second_order(head):
    z = np.linspace(-8, 8, 9)
    p = 1 / (1 + np.exp(-z))
    assert np.array(loss_curve(get("ce"), z, head)) == pytest.approx(np.array([-np.log(p), p - 1]))
    assert signal_curve(get("nce"), [0, 0.25, 1], head=head) == pytest.approx([1, 0.5625, 0])
    assert optimal_output(get("nce"), [0.1, 0.9], head) == pytest.approx([0.25, 0.75], abs=1e-6)


def test_what_cannot_apply_is_refused():
    with pytest.raises(ValueError, match="independent outputs"):
        descend(get("tn"), Descent(head="softmax"))
    with pytest.raises(ValueError, match="independent outputs"):
        misranked_hits(get("tn"), head="softmax")
    with pytest.raises(ValueError, match="third class"):
        Descent(head="softmax", start=(0.5, 0.5))
