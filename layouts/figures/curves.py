"""Several objectives' curves on one pair of axes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from layouts.figures.axes import Axes, Axis
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Lines
from layouts.figures.palette import GUIDE, LineStyle
from objectives import Objective
from objectives.analysis.curves import optimal_output, signal_curve
from objectives.base import Array

_OUTPUTS = np.round(-np.cos(np.linspace(0, np.pi, 81)), 4)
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


def error_signals(entries: Sequence[Entry], equalised: bool) -> Layer:
    """The error signal against the output, for a target of +1."""
    return Layer(named_curves(entries, [_signals(e.objective, equalised) for e in entries]))


def error_signal_axes(entries: Sequence[Entry], equalised: bool) -> Axes:
    heights = (_heights_to_show(_signals(entry.objective, equalised)) for entry in entries)
    ticks = round_ticks(np.concatenate([[0], *heights]))
    span = ticks[0], ticks[-1] + (ticks[-1] - ticks[0]) / 50
    return Axes(Axis("y₁"), Axis("δ₁, equalised" if equalised else "δ₁", span, ticks), grid=True)


def optimal_outputs(entries: Sequence[Entry]) -> Layer:
    """The best output against the posterior, over the line on which outputs are probabilities."""
    probabilities = Lines(np.array([(0, -1), (1, 1)]), GUIDE, width=12)
    return Layer([probabilities, *named_curves(entries, [_optima(e.objective) for e in entries])])


def optimal_output_axes() -> Axes:
    posterior = Axis("Q, the probability of class 1", (0, 1), (0, 0.25, 0.5, 0.75, 1))
    return Axes(posterior, Axis("best y₁", (-1.04, 1.04)), grid=True)


def _heights_to_show(curve: Array) -> Array:
    """All of a curve, or only its middle if it runs off to infinity and would flatten the rest."""
    outputs, heights = curve[~np.isnan(curve[:, 1])].T
    inner, whole = (np.abs(heights[np.abs(outputs) <= y]).max(initial=0) for y in (0.9, 1))
    return heights if whole <= 3 * inner else heights[np.abs(outputs) <= 0.6]


@lru_cache(maxsize=1024)
def _signals(objective: Objective, equalised: bool) -> Array:
    return np.column_stack([_OUTPUTS, signal_curve(objective, _OUTPUTS, equalised=equalised)])


@lru_cache(maxsize=1024)
def _optima(objective: Objective) -> Array:
    return np.column_stack([_POSTERIORS, optimal_output(objective, _POSTERIORS)])
