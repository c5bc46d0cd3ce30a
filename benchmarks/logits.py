"""`loss` and `loss_gradient` beside PyTorch, on one thread: `python -m benchmarks.logits`.

Both sides get float64 logits for three classes and give one result a pattern. Each time is the
least of several runs that take turns. A ratio under 1 means that Loss Atlas is ahead.
"""

import os
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import torch
from torch.nn import functional

from objectives import get

CLASSES = 3


def _focal(cross_entropy: Any) -> Any:
    return (1 - torch.exp(-cross_entropy)) ** 2 * cross_entropy


_binary = partial(functional.binary_cross_entropy_with_logits, reduction="none")
_categorical = partial(functional.cross_entropy, reduction="none")
_squared = partial(functional.mse_loss, reduction="none")
RIVALS: dict[tuple[str, str], Callable[[Any, Any], Any]] = {
    ("ce", "sigmoid"): lambda z, y: _binary(z, y).sum(-1),
    ("ce", "softmax"): _categorical,
    ("mse", "sigmoid"): lambda z, y: _squared(z.sigmoid(), y).sum(-1),
    ("mse", "softmax"): lambda z, c: _squared(
        z.softmax(-1), functional.one_hot(c, CLASSES).double()
    ).sum(-1),
    ("focal", "sigmoid"): lambda z, y: _focal(_binary(z, y)).sum(-1),
    ("focal", "softmax"): lambda z, c: _focal(_categorical(z, c)),
    ("smoothing", "softmax"): partial(_categorical, label_smoothing=0.1),
}


def seconds(key: str, head: str, patterns: int) -> list[float]:
    """For `loss`, `loss_gradient`, PyTorch's forward pass, and its forward and backward passes."""
    random, objective, rival = np.random.default_rng(0), get(key), RIVALS[key, head]
    logits = random.normal(0, 3, (patterns, CLASSES))
    classes = random.integers(CLASSES, size=patterns)
    target = classes if head == "softmax" else np.eye(CLASSES)[classes]
    z, y = torch.from_numpy(logits), torch.from_numpy(target)
    tracked = z.clone().requires_grad_()
    calls: list[Callable[[], Any]] = [
        lambda: objective.loss(logits, target, head),
        lambda: objective.loss_gradient(logits, target, head),
        lambda: rival(z, y),
        lambda: torch.autograd.grad(rival(tracked, y).sum(), tracked)[0],
    ]
    for ours, theirs in zip(calls[:2], calls[2:], strict=True):
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-6, atol=1e-12)
    number, rounds = (20, 100) if patterns < 1000 else (1, 3)
    times = [[timeit.timeit(each, number=number) for each in calls] for _ in range(rounds)]
    least: list[float] = (np.min(times, axis=0) / number).tolist()
    return least


def main() -> None:
    torch.set_num_threads(1)
    print("## Logits\n\nTime on one thread. A ratio under 1 means ahead of PyTorch.\n")
    print("| Loss | Patterns | `loss` | `loss_gradient` | Loss ratio | Gradient ratio | Both |")
    print("|---|---|---|---|---|---|---|")
    for key, head in RIVALS:
        for patterns, unit, scale in [(32, "µs", 1e6), (1_000_000, "ms", 1e3)]:
            loss, gradient, forward, both = seconds(key, head, patterns)
            times = [f"{each * scale:.0f} {unit}" for each in (loss, gradient)]
            ratios = [
                f"{r:.2f}" for r in (loss / forward, gradient / both, (loss + gradient) / both)
            ]
            print("|", " | ".join([f"{key}, {head}", f"{patterns:,}", *times, *ratios]), "|")
    print()


if __name__ == "__main__":
    main()
