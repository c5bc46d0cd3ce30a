"""Several objectives' curves on one pair of axes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from layouts.figures.layer import Extent, Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Lines, joined
from layouts.figures.palette import GUIDE, Pen
from objectives import Objective
from objectives.analysis.curves import optimal_output, signal_curve
from objectives.base import Array

# An objective with its name and the pen that draws it.
Entry = tuple[Objective, str, Pen]

_OUTPUTS = np.round(-np.cos(np.linspace(0, np.pi, 81)), 4)
_POSTERIORS = np.sort([0.001, 0.999, 0.499, 0.501, *np.delete(np.arange(1, 100), 49) / 100])


def error_signals(entries: Sequence[Entry], *, equalised: bool = False) -> Layer:
    """The error signal against the output, for a target of +1."""
    curves = [_signals(objective, equalised) for objective, _, _ in entries]
    ticks = round_ticks(np.concatenate([[0], *map(_heights_to_show, curves)]))
    extent = Extent(y=(ticks[0], ticks[-1] + (ticks[-1] - ticks[0]) / 50))
    return Layer([grid_lines(ticks, extent), *named_curves(entries, curves)], extent, ticks)


def optimal_outputs(entries: Sequence[Entry]) -> Layer:
    """The best output against the posterior, over the line on which outputs are probabilities."""
    extent = Extent((0, 1), (-1.04, 1.04))
    probabilities = Lines(np.array([(0, -1), (1, 1)]), GUIDE, width=12)
    curves = [_optima(objective) for objective, _, _ in entries]
    guides = [grid_lines((-1, -0.5, 0, 0.5, 1), extent), probabilities]
    return Layer([*guides, *named_curves(entries, curves)], extent)


def grid_lines(heights: Sequence[float], extent: Extent) -> Lines:
    return Lines(joined([np.array([(x, y) for x in extent.x]) for y in heights]), GUIDE, width=1)


def named_curves(
    entries: Sequence[Entry], curves: Sequence[Array], width: float = 2.2
) -> list[Mark]:
    return [
        Lines(curve, pen.colour, width, pen.dash, name)
        for (_, name, pen), curve in zip(entries, curves, strict=True)
    ]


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
