"""From a column's own units to the network's and back, and how its values are written."""

import math
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from layouts.engine.formatting import number
from layouts.engine.plot import Span
from layouts.engine.settings import Number
from layouts.figures.axes import Axis
from layouts.figures.levels import round_ticks
from layouts.figures.series import Notation
from objectives.base import Array
from objectives.errors import InputError

SECONDS_A_DAY = 86_400
# The steps between date ticks, in numpy's units of time, from the finest up.
_DATE_STEPS = {
    "s": (1, 5, 15, 30),
    "m": (1, 5, 15, 30),
    "h": (1, 3, 6, 12),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000),
}


@dataclass(frozen=True)
class Scale(Notation):
    """The network sees `centre` as 0, and `half` more than that as 1."""

    centre: float = 0
    half: float = 1

    @classmethod
    def spanning(cls, values: Array) -> Self:
        low, high = float(values.min()), float(values.max())
        return cls((low + high) / 2, (high - low) / 2 or abs(low) / 10 or 1)

    def to_unit(self, values: ArrayLike) -> Array:
        return (np.asarray(values) - self.centre) / self.half

    def from_unit(self, values: ArrayLike) -> Array:
        return self.centre + self.half * np.asarray(values)

    def text(self, value: float) -> str:
        """With enough digits to tell values apart that share a large offset."""
        return number(value, 4 + int(math.log10(max(1, abs(self.centre) / self.half))))

    def axis(self, title: str, span: Span) -> Axis:
        """Ticks that would need many digits count from a round offset, which the title names."""
        low, high = span
        offset = 0.0
        if abs(low) > 1e4 * (high - low):
            offset = round(self.centre, -math.ceil(math.log10(high - low)) - 1)
        steps = round_ticks(np.array(span) - offset)
        steps = tuple(step for step in steps if low <= offset + step <= high)
        labels = [number(step, 10) for step in steps]
        suffix = f" {'−' if offset > 0 else '+'} {number(abs(offset), 15)}" if offset else ""
        return Axis(title, span, [offset + step for step in steps], labels, suffix)


class LogScale(Scale):
    """Its `centre` and `half` are those of log₁₀."""

    @classmethod
    def spanning(cls, values: Array) -> Self:
        return super().spanning(np.log10(values))

    def to_unit(self, values: ArrayLike) -> Array:
        return super().to_unit(np.log10(values))

    def from_unit(self, values: ArrayLike) -> Array:
        return 10 ** super().from_unit(values)

    def axis(self, title: str, span: Span) -> Axis:
        low, high = np.log10(span)
        if high - low < 1:
            return replace(Scale.spanning(np.array(span)).axis(title, span), logarithmic=True)
        powers = range(math.floor(low), math.ceil(high) + 1, math.ceil((high - low) / 8))
        ticks = [
            k * 10.0**power for power in powers for k in ((1, 2, 5) if high - low < 2.5 else (1,))
        ]
        return Axis(title, span, [t for t in ticks if span[0] <= t <= span[1]], logarithmic=True)


class DateScale(Scale):
    """Values are days since 1970-01-01."""

    def text(self, value: float) -> str:
        """The day, and for data of a few weeks or less also the time."""
        return _written(_instant(value).astype("M8[D]" if self.half > 15 else "M8[s]"))

    def cell(self, value: float) -> str:
        return _written(_instant(value))

    def axis(self, title: str, span: Span) -> Axis:
        for unit, step in ((unit, step) for unit, steps in _DATE_STEPS.items() for step in steps):
            first, last = (int(_instant(end).astype(f"M8[{unit}]").astype(int)) for end in span)
            if last - first <= step * (7 if unit == "Y" else 4 if unit in "smh" else 5):
                break
        # Years are round when counted from the year 0, but numpy counts them from 1970.
        first += 1 + -(first + 1 + (1970 if unit == "Y" else 0)) % step
        dates = np.arange(first, last + 1, step).astype(f"M8[{unit}]")
        ticks = dates.astype("M8[s]").astype(float) / SECONDS_A_DAY
        return Axis(title, span, ticks.tolist(), list(map(_written, dates)))


class Date(Number):
    """A setting that is typed as a date, and holds days since 1970-01-01."""

    @classmethod
    def replacing(cls, setting: Number, default: float) -> Self:
        return cls(setting.key, setting.label, default, setting.low, setting.high)

    def parse(self, text: str) -> float:
        try:
            since_1970 = datetime.fromisoformat(text.strip()).replace(tzinfo=UTC).timestamp()
        except ValueError as error:
            raise InputError("must be a date, written like 2024-03-15") from error
        return since_1970 / SECONDS_A_DAY

    def write(self, value: float) -> str:
        return _written(_instant(value))


def looks_logarithmic(x: Array) -> bool:
    """Whether positive x covers over a decade, and is spread far more evenly in its logarithm."""
    x = np.unique(x)
    even = np.linspace(-1, 1, len(x))
    linear, log = (np.abs(kind.spanning(x).to_unit(x) - even).mean() for kind in (Scale, LogScale))
    return bool(x[-1] > 10 * x[0] and log < linear / 2)


def _instant(days: float) -> np.datetime64:
    return np.datetime64(round(days * SECONDS_A_DAY), "s")


def _written(date: np.datetime64) -> str:
    """As 2024, 2024-03, 2024-03-15 or 2024-03-15 08:30, with no needless zeros."""
    whole_days = np.datetime_data(date.dtype)[0] in "YMD"
    return str(np.datetime_as_string(date, None if whole_days else "auto")).replace("T", " ")
