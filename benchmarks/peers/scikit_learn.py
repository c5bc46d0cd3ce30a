"""scikit-learn's MLP, as the peer for training."""

import warnings

from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]

from objectives.training import Recipe


def fit_mlp(kind: type, x: object, targets: object, recipe: Recipe) -> None:
    """The same sizes, batches, epochs and optimiser."""
    network = kind(
        hidden_layer_sizes=recipe.hidden,
        activation="tanh",
        solver="adam" if recipe.optimiser == "adam" else "sgd",
        momentum=0,
        alpha=0,
        learning_rate_init=recipe.rate,
        batch_size=recipe.batch,
        max_iter=recipe.epochs,
        n_iter_no_change=recipe.epochs,
        random_state=recipe.seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(x, targets)
    assert network.n_iter_ == recipe.epochs, "scikit-learn stopped early"
