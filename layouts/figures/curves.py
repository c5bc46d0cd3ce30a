"""Several objectives' curves on one pair of axes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from layouts.engine.plot import Span
from layouts.figures.axes import Axes, Axis
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Lines
from layouts.figures.palette import GUIDE, LineStyle
from objectives import Objective
from objectives.analysis.curves import loss_curve, optimal_output, signal_curve
from objectives.analysis.plane import Plane
from objectives.base import Array

_OUTPUTS = np.round(-np.cos(np.linspace(0, np.pi, 81)), 4)
_LOGITS = np.round(8 * np.sinh(np.linspace(-2, 2, 121)) / np.sinh(2), 4)
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_POSTERIORS = np.sort([0.001, 0.999, 0.499, 0.501, *np.delete(np.arange(1, 100), 49) / 100])


class Entry(NamedTuple):
    """An objective as a legend lists it."""

    objective: Objective
    name: str
    style: LineStyle


def named_curves(
    entries: Sequence[Entry], curves: Sequence[Array], width: float = 2.2
) -> list[Mark]:
    return [
        Lines(curve, style.colour, width, style.dash, name)
        for (_, name, style), curve in zip(entries, curves, strict=True)
    ]


def losses(entries: Sequence[Entry], plane: Plane, *, slope: bool) -> Layer:
    """The loss, or its slope, against the true class's probability or its logit."""
    return Layer(named_curves(entries, [_losses(e.objective, plane)[slope] for e in entries]))


def loss_axes(entries: Sequence[Entry], plane: Plane, *, slope: bool) -> Axes:
    if plane.in_logits:
        # A softmax sees only the difference between its two logits.
        less = " minus the other's" * (plane.head == "softmax")
        x = Axis(f"z, the true class's logit{less}", (-8, 8), (-8, -4, 0, 4, 8))
    else:
        x = Axis("p, the true class's probability", (0, 1), _QUARTERS)
    symbol = "E − best" if plane.head == "tanh" else "L"
    title = f"∂{symbol[0]}/∂{x.title[0]}" if slope else symbol
    return _axes_around([_losses(e.objective, plane)[slope] for e in entries], x, title)


def error_signals(entries: Sequence[Entry], equalised: bool, head: str = "tanh") -> Layer:
    """The error signal against the output of the true class."""
    return Layer(named_curves(entries, [_signals(e.objective, equalised, head) for e in entries]))


def error_signal_axes(entries: Sequence[Entry], equalised: bool, head: str = "tanh") -> Axes:
    title = signal_symbol(head) + ", equalised" * equalised
    curves = [_signals(entry.objective, equalised, head) for entry in entries]
    return _axes_around(curves, _output_axis(head), title)


def signal_symbol(head: str) -> str:
    return "δ₁" if head == "tanh" else "−∂L/∂z₁"


def optimal_outputs(entries: Sequence[Entry], head: str = "tanh") -> Layer:
    """The best output against the posterior, over the line on which outputs are probabilities."""
    probabilities = Lines(np.column_stack([(0, 1), _output_axis(head).range]), GUIDE, width=12)
    optima = [_optima(entry.objective, head) for entry in entries]
    return Layer([probabilities, *named_curves(entries, optima)])


def optimal_output_axes(head: str = "tanh") -> Axes:
    output = _output_axis(head)
    low, high = output.range
    room = (high - low) / 50
    best = Axis(f"best {output.title}", (low - room, high + room), output.ticks)
    return Axes(Axis("Q, the probability of class 1", (0, 1), _QUARTERS), best, grid=True)


def _output_axis(head: str) -> Axis:
    return Axis("y₁") if head == "tanh" else Axis("p₁", (0, 1), _QUARTERS)


def _axes_around(curves: Sequence[Array], x: Axis, title: str) -> Axes:
    ticks = round_ticks(np.concatenate([[0], *(_heights_to_show(c, x.range) for c in curves)]))
    span = ticks[0], ticks[-1] + (ticks[-1] - ticks[0]) / 50
    return Axes(x, Axis(title, span, ticks), grid=True)


def _heights_to_show(curve: Array, span: Span) -> Array:
    """All of a curve, or only its middle if it runs off to infinity and would flatten the rest."""
    across, heights = curve[~np.isnan(curve[:, 1])].T
    outward = np.abs(np.interp(across, span, (-1, 1)))
    inner, whole = (np.abs(heights[outward <= most]).max(initial=0) for most in (0.9, 1))
    return heights if whole <= 3 * inner else heights[outward <= 0.6]


@lru_cache(maxsize=1024)
def _losses(objective: Objective, plane: Plane) -> tuple[Array, Array]:
    """The points of the loss and of its slope."""
    p = np.clip((1 + _OUTPUTS) / 2, 0.007, 0.999)
    x, z = (_LOGITS, _LOGITS) if plane.in_logits else (p, np.log(p / (1 - p)))
    loss, slope = loss_curve(objective, z, plane.head)
    slope = slope if plane.in_logits else slope / (p * (1 - p))
    return np.column_stack([x, loss]), np.column_stack([x, slope])


@lru_cache(maxsize=1024)
def _signals(objective: Objective, equalised: bool, head: str) -> Array:
    outputs = _OUTPUTS if head == "tanh" else (1 + _OUTPUTS) / 2
    signals = signal_curve(objective, outputs, equalised=equalised, head=head)
    return np.column_stack([outputs, signals])


@lru_cache(maxsize=1024)
def _optima(objective: Objective, head: str) -> Array:
    return np.column_stack([_POSTERIORS, optimal_output(objective, _POSTERIORS, head)])
