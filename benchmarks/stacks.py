"""Stacks of 64 networks beside scikit-learn's MLP. Run it as `python -m benchmarks.stacks`."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.peers.scikit_learn import fit_mlp
from benchmarks.report import table
from objectives import get
from objectives.training import Recipe, errors, fitting
from objectives.training.classifier import TrainingRows
from objectives.training.experiment import Experiment, MadeUp, run_all

NETWORKS, GOAL = 64, 40
STEPS = np.arange(1, NETWORKS + 1) / NETWORKS
CE = Experiment((get("ce"),))
STACKS = {
    "CE, the rate": [replace(CE, recipe=Recipe(rate=step)) for step in STEPS],
    "CE, wrong labels": [replace(CE, data=MadeUp(flipped=0.4 * step)) for step in STEPS],
    "CE, the seed": [CE.reseeded(seed) for seed in range(NETWORKS)],
    "CE under a softmax, the rate": [
        replace(CE, head="softmax", recipe=Recipe(rate=step)) for step in STEPS
    ],
    "CFM, β": [Experiment((get("cfm", beta=16 * step),)) for step in STEPS],
    "Focal, γ": [Experiment((get("focal", gamma=8 * step),)) for step in STEPS],
}
X, T = fitting.noisy_wave(40, 0.1, heavy_tails=False, seed=0)
FITS = [fitting.CurveTask.of(errors.LogSquare(step), X, T, fitting.RECIPE) for step in STEPS]


def cpu_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> list[str]:
    # Taking turns spreads any slow spell of the machine over both.
    stack, one = np.min([[cpu_seconds(ours), cpu_seconds(theirs)] for _ in range(3)], axis=0)
    ratio = NETWORKS * one / stack
    met = "yes" if ratio >= GOAL else "**no**"
    return [name, f"{1000 * stack:.0f}", f"{1000 * one:.0f}", f"{ratio:.0f}", met]


def main() -> None:
    rows = TrainingRows.of(CE.draw.training.x, CE.draw.training.labels)
    classifier = partial(fit_mlp, MLPClassifier, rows.x, np.eye(2)[rows.indices], CE.recipe)
    regressor = partial(fit_mlp, MLPRegressor, X[:, None], T, replace(fitting.RECIPE, batch=len(X)))
    with threadpool_limits(1):
        results = [race(name, partial(run_all, each), classifier) for name, each in STACKS.items()]
        results.append(race("Fit by MLS, s", partial(fitting.fit_all, FITS), regressor))
    print("## Stacks\n\nCPU time on one thread, the best of three, with the default recipes.\n")
    header = [f"{NETWORKS} networks, ms", "one MLP, ms", "times as fast", f"at least {GOAL}"]
    table(["what differs", *header], results)


if __name__ == "__main__":
    main()
