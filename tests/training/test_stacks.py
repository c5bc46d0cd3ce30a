"""Runs that differ in anything share stacks, and none is changed by its companions."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from objectives import CATALOG, get
from objectives.training import Recipe, errors, fitting, learning
from objectives.training.experiment import Experiment, MadeUp, run_all
from objectives.training.network import Network
from objectives.training.penalties import Smoothness, Sparsity, WeightDecay

X, T = fitting.noisy_wave(21, 0.1, heavy_tails=False, seed=0)
BRIEF = replace(fitting.RECIPE, epochs=5)


@pytest.fixture
def stack_sizes(monkeypatch):
    sizes, learn_stack = [], learning._learn_stack

    def counted(tasks):
        sizes.append(len(tasks))
        return learn_stack(tasks)

    monkeypatch.setattr(learning, "_learn_stack", counted)
    return sizes


@st.composite
def experiments(draw, key, head):
    objective = CATALOG[draw(st.sampled_from([key, key, "ce"]))]
    for name, parameter in objective.parameters.items():
        if parameter.step:
            values = [parameter.default, parameter.high, parameter.default + parameter.step]
            objective = objective.dragged(name, draw(st.sampled_from(values)))
    recipe = Recipe(
        hidden=(draw(st.integers(5, 8)),),
        weight_scale=draw(st.sampled_from([0.5, 2])),
        rate=draw(st.sampled_from([0.1, 1])),
        epochs=draw(st.integers(1, 3)),
        penalties=(WeightDecay(draw(st.sampled_from([0, 0.01]))),),
        seed=draw(st.integers(0, 2)),
    )
    data = MadeUp(
        draw(st.sampled_from(["moons", "xor"])), 45, flipped=draw(st.sampled_from([0, 0.2]))
    )
    return Experiment(
        (objective,), data, recipe, draw(st.booleans()), draw(st.sampled_from([1, 0.3])), head
    )


@pytest.mark.parametrize(
    ("key", "head"),
    [
        (key, head)
        for key in CATALOG
        for head in ("tanh", "sigmoid", "softmax")
        if not CATALOG[key].refusal(head)
    ],
)
@settings(max_examples=4, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_run_is_the_same_to_the_last_bit_in_any_company(key, head, data):
    runs = data.draw(st.lists(experiments(key, head), min_size=3, max_size=6))
    for run, together in zip(runs, run_all(runs), strict=True):
        assert_array_equal(together.classifier.history.weights, run.run()[0].history.weights)


def test_whatever_a_slider_changes_shares_one_stack(stack_sizes):
    first = Experiment((get("cfm"), get("ce")), MadeUp(size=50), Recipe(epochs=2))
    changes = [{"rate": 1}, {"weight_scale": 3}, {"seed": 4}, {"epochs": 3}, {"hidden": (7,)}]
    runs = [replace(first, recipe=replace(first.recipe, **change)) for change in changes]
    runs += [
        replace(first, objectives=(get("cfm", beta=9), get("an"))),
        replace(first, data=MadeUp(size=50, share=0.1, flipped=0.2), weight=0.1),
    ]
    assert len(run_all(runs)) == 14
    assert stack_sizes == [14]


def test_fits_share_a_stack_and_are_the_same_alone(stack_sizes):
    kinds = [errors.Squared(), errors.Huber(0.1), errors.LogSquare(0.1), errors.Huber(0.4)]
    kinds.append(errors.Band([0, -1], [1, -0.5]))
    tasks = [
        fitting.CurveTask.of(
            error,
            X,
            T * (1 + k),
            replace(
                BRIEF, hidden=(9 + k % 3,), seed=k, penalties=(Sparsity(k / 99), Smoothness(0.01))
            ),
        )
        for k, error in enumerate(kinds)
    ]
    together = fitting.fit_all(tasks)
    assert stack_sizes == [5]
    for task, fit in zip(tasks, together, strict=True):
        assert_array_equal(fit.network.weights, fitting.fit_all([task])[0].network.weights)


def test_a_widened_network_is_the_same_function():
    network = Network.random((3, 5, 2, 4), 1, seed=0)
    wide, own = network.widened((8, 4))
    x = np.random.RandomState(0).normal(size=(6, 3))
    assert_allclose(wide.outputs(x), network.outputs(x), atol=1e-15)
    assert_array_equal(wide.weights[own], network.weights)
