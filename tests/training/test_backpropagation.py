"""Every push on the weights is minus the slope of its cost, as central differences find it."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from objectives import CATALOG, get
from objectives.training import Recipe, errors, train
from objectives.training.fitting import fit
from objectives.training.network import Network
from objectives.training.penalties import Smoothness, Sparsity, WeightDecay

OBJECTIVES = {**CATALOG, "typed": get("formula", formula="-(1-p)^g ln(p) + (t-y)^4", g=1.5)}
LOWER, UPPER = (-0.2, 0.4, -2), (0.1, 0.6, -1)
ERRORS = {
    "squared": errors.Squared(),
    "mls": errors.LogSquare(0.3),
    "huber": errors.Huber(0.7),
    "binomial": errors.Binomial(),
    "quadratic band": errors.Band(LOWER, UPPER),
    "linear band": errors.Band(LOWER, UPPER, quadratic=False),
}
X = np.random.RandomState(0).normal(size=(12, 3))
LABELS = np.array([0, 1, 1] * 4)

every_depth = pytest.mark.parametrize("hidden", [(4,), (4, 3)], ids=["one layer", "two layers"])


def assert_downhill(push, cost, network, step=1e-6):
    def at(nudge):
        return cost(replace(network, weights=network.weights + nudge))

    slope = np.array([at(n) - at(-n) for n in step * np.eye(len(network.weights))]) / (2 * step)
    assert np.abs(slope).max() > 1e-4
    assert_allclose(push, -slope, atol=1e-6 * np.abs(slope).max())


@every_depth
@pytest.mark.parametrize("by_class", [(1, 1), (1.7, 0.2)], ids=["even", "weighted"])
@pytest.mark.parametrize("key", OBJECTIVES)
def test_objectives(key, by_class, hidden):
    objective, recipe = OBJECTIVES[key], Recipe(hidden=hidden, epochs=1, rate=1, seed=1)
    history = train(objective, X, LABELS, recipe, class_weights=by_class).history
    rows = np.random.RandomState([recipe.seed, 1]).permutation(len(X))
    x, targets = ((X - X.mean(axis=0)) / X.std(axis=0))[rows], 2 * np.eye(2)[LABELS[rows]] - 1
    noise = objective.noise(2, len(rows))

    def cost(network):
        y = np.tanh(network.outputs(x) / 2)
        # Σ (t + noise - y)² differs from Σ (t - y)² by -2 noise·y and a constant.
        costs = objective.averaged.excess(y, targets) - 2 * (noise * y).sum(1)
        return np.average(costs, weights=np.take(by_class, LABELS[rows]))

    assert_downhill(history.weights[1] - history.weights[0], cost, history[0])


def test_a_training_step_lowers_the_weighted_mean_cost_and_the_penalty():
    ce, labels, by_class = get("ce"), np.array([0, 1, 2, 2] * 3), np.array([5, 2, 1])
    recipe = Recipe(epochs=1, rate=0.5, penalties=(WeightDecay(0.1),))
    history = train(ce, X, labels, recipe, class_weights=by_class).history

    def cost(network):
        y = np.tanh(network.outputs((X - X.mean(axis=0)) / X.std(axis=0)) / 2)
        mean = np.average(ce.excess(y, 2 * np.eye(3)[labels] - 1), weights=by_class[labels])
        return mean + 0.1 * sum((matrix**2).sum() for matrix, _ in network.layers)

    assert_downhill((history.weights[1] - history.weights[0]) / 0.5, cost, history[0])


@every_depth
@pytest.mark.parametrize("name", ERRORS)
def test_fit_errors(name, hidden):
    x, recipe = np.linspace(-1, 1, len(LABELS)), Recipe(hidden=hidden, epochs=1, rate=1)
    stepped = fit(ERRORS[name], x, LABELS, recipe)
    first = Network.random((1, *hidden, 1), 1, recipe.seed, linear_output=name != "binomial")
    push = stepped.network.weights - first.weights
    assert_downhill(push, lambda network: replace(stepped, network=network).fitting_term, first)


@every_depth
@pytest.mark.parametrize("linear_output", [True, False])
@pytest.mark.parametrize("kind", [WeightDecay, Sparsity, Smoothness])
def test_penalties(kind, linear_output, hidden):
    network = Network.random((1, *hidden, 1), 2, seed=2, linear_output=linear_output)
    assert_downhill(kind(0.3).push(network), kind(0.3).value, network, step=1e-5)


def test_penalties_of_a_network_worked_by_hand():
    # y = -3 tanh((2x + 0.5)/2) + 7
    network = Network((1, 1, 1), np.array([2, 0.5, -3, 7]), linear_output=True)
    unit = np.tanh(np.linspace(-0.95, 0.95, 39) + 0.25)
    bend = 6 * unit * (1 - unit**2)
    assert WeightDecay(0.1).value(network) == pytest.approx(1.3)
    assert Sparsity(0.1).value(network) == pytest.approx(0.5)
    assert Smoothness(0.1).value(network) == pytest.approx(0.1 * np.mean(bend**2), rel=0.01)
