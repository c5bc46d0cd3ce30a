"""Where to draw contours: round values that suit a surface."""

import math
from dataclasses import dataclass

import numpy as np

from layouts.engine.formatting import number
from objectives.base import Array

MOST_BANDS = 20


@dataclass(frozen=True)
class Levels:
    """The edges of the colour bands, ascending. An open end's band takes in all beyond it."""

    edges: Array
    logarithmic: bool
    open_below: bool
    open_above: bool

    @property
    def bands(self) -> int:
        return len(self.edges) - 1

    def straighten(self, values: Array) -> Array:
        """`values` on a scale where the edges are evenly spaced, as Plotly needs them."""
        if not self.logarithmic:
            return values
        logs = np.log(np.maximum(values, 1e-300))
        return np.interp(logs, np.log(self.edges), np.arange(self.bands + 1))

    def name(self, index: int) -> str:
        """The value at one edge, with enough digits to tell it from its neighbours."""
        return number(self.edges[index], 10)

    def ticks(self) -> dict[int, str]:
        """The colour bar's labels, by edge."""
        indices = np.arange(self.bands + 1)
        if self.bands > 10:
            # Thin to the roundest: whole powers of ten, or every second multiple of the step.
            scale = np.log10(self.edges) if self.logarithmic else self.edges
            step = scale[1] - scale[0]
            multiples = scale / (1 if self.logarithmic and step < 0.9 else 2 * step)
            indices = indices[np.abs(multiples - np.rint(multiples)) < 0.01]
        ticks = {i: self.name(i) for i in indices.tolist()}
        elbow_room, last = int(self.bands > 12), self.bands - 1
        if self.open_below:
            ticks = {i: name for i, name in ticks.items() if i > 1 + elbow_room}
            ticks[1] = f"≤{self.name(1)}"
        if self.open_above:
            ticks = {i: name for i, name in ticks.items() if i < last - elbow_room}
            ticks[last] = f"≥{self.name(last)}"
        return ticks


def even_levels(sample: Array, values: Array, floor: float = -math.inf) -> Levels:
    """Equal steps for `values`, judged by an even `sample`. Close lines mean a steep slope."""
    least, most = _quantiles(values, 0, 1)
    low, high = _quantiles(sample, 0.03, 0.97)
    # A surface that runs off to infinity would otherwise crowd all its lines against the rim.
    spread = high - low
    low = low if low - least > 0.4 * spread > 0 else least
    high = high if most - high > 0.4 * spread > 0 else most
    if high - low <= 1e-5 * max(abs(low), abs(high), 1e-200):
        low, high = max(min(floor, low), low - max(abs(low), 1) / 2), high + max(abs(high), 1) / 2
    step = _round_step((high - low) / MOST_BANDS, (1, 2, 2.5, 5, 10))
    edges = _multiples(step, low, high)
    return Levels(edges, False, least < edges[0] - step / 1e6, most > edges[-1] + step / 1e6)


def log_levels(sample: Array, values: Array, least_ratio: float = 10) -> Levels:
    """Equal ratios for `values` from 0 up, or equal steps if they span under `least_ratio`."""
    low, high = _quantiles(sample[sample > 1e-250], 0.02, 0.99)
    if high <= least_ratio * low:
        return even_levels(sample, values, floor=0)
    low, high = math.log10(low), math.log10(high)
    if high - low < MOST_BANDS / 3:
        thirds = np.arange(math.floor(3 * low), math.ceil(3 * high) + 1)
        edges = np.choose(thirds % 3, [1, 2, 5]) * 10.0 ** (thirds // 3)
    else:
        edges = 10.0 ** _multiples(_round_step(max(1, (high - low) / MOST_BANDS)), low, high)
    return Levels(edges, True, bool((values < edges[0]).any()), bool((values > edges[-1]).any()))


def round_ticks(values: Array, most: int = 6) -> tuple[float, ...]:
    """Round numbers that span `values`, in about `most` steps or fewer."""
    low, high = _quantiles(values, 0, 1)
    if high - low <= 1e-9 * abs(high):
        high = low + max(abs(low), 1)
    return tuple(_multiples(_round_step((high - low) / most), low, high).tolist())


def _quantiles(values: Array, *shares: float) -> list[float]:
    finite = np.sort(values[np.abs(values) < 1e250], axis=None)
    return [finite[round(share * (finite.size - 1))] if finite.size else 0 for share in shares]


def _round_step(at_least: float, multiples: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(k * power for k in multiples if k * power >= at_least * (1 - 1e-9))


def _multiples(step: float, low: float, high: float) -> Array:
    return step * np.arange(math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6) + 1)
