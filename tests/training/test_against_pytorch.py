"""Whole training runs beside PyTorch's, from the same weights and batches."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from objectives import get
from objectives.training import Recipe, datasets, train

torch = pytest.importorskip("torch")
functional = torch.nn.functional


def cross_entropy(logits, labels):
    return functional.cross_entropy(logits, labels)


def binary_cross_entropy(logits, labels):
    targets = functional.one_hot(labels, 3).double()
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum") / len(
        labels
    )


def squared_error(logits, labels):
    targets = 2 * functional.one_hot(labels, 3).double() - 1
    return functional.mse_loss(torch.tanh(logits / 2), targets, reduction="sum") / len(labels)


@pytest.mark.parametrize(
    ("key", "head", "loss", "recipe"),
    [
        ("ce", "softmax", cross_entropy, Recipe()),
        ("ce", "sigmoid", binary_cross_entropy, Recipe(optimiser="adam", rate=0.02, epochs=30)),
        (
            "mse",
            "tanh",
            squared_error,
            Recipe(hidden=(5, 3), optimiser="momentum", rate=0.05, epochs=30),
        ),
    ],
)
def test_a_whole_run(key, head, loss, recipe):
    samples = datasets.make("three", size=100)[0]
    ours = train(get(key), samples.x, samples.labels, recipe, head=head)

    x = torch.tensor((samples.x - samples.x.mean(axis=0)) / samples.x.std(axis=0))
    labels = torch.tensor(samples.labels)
    layers = [
        [torch.tensor(part, requires_grad=True) for part in layer]
        for layer in ours.history[0].layers
    ]
    parameters = [part for layer in layers for part in layer]
    if recipe.optimiser == "adam":
        optimiser = torch.optim.Adam(parameters, recipe.rate)
    else:
        optimiser = torch.optim.SGD(parameters, recipe.rate, 0.9 * (recipe.optimiser == "momentum"))

    def logits(activity):
        for matrix, biases in layers[:-1]:
            activity = torch.tanh((activity @ matrix + biases) / 2)
        return activity @ layers[-1][0] + layers[-1][1]

    shuffler = np.random.RandomState([recipe.seed, 1])
    for _ in range(recipe.epochs):
        for rows in torch.tensor(shuffler.permutation(len(x))).split(recipe.batch):
            optimiser.zero_grad()
            loss(logits(x[rows]), labels[rows]).backward()
            optimiser.step()

    theirs = torch.cat([part.detach().ravel() for part in parameters]).numpy()
    assert np.abs(theirs - ours.history.weights[0]).max() > 1
    assert_allclose(ours.history.weights[-1], theirs, atol=1e-9)
