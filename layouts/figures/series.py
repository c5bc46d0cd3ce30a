"""The numbers behind a picture, as a sentence for a screen reader and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from layouts.engine.formatting import number, pair
from objectives.base import Array


class Notation:
    """How the values along one axis are written."""

    def text(self, value: float) -> str:
        """For a reader."""
        return number(value, 3)

    def cell(self, value: float) -> float | str:
        """For a spreadsheet, at full precision."""
        return value


@dataclass(frozen=True)
class Series:
    """Points (..., 2): a curve, a cloud if `scattered`, or places that have `values` (...)."""

    name: str
    points: Array
    values: Array | None = None
    scattered: bool = False
    notations: tuple[Notation, Notation] | None = None

    def _pair(self, point: Array, digits: int) -> str:
        if not self.notations:
            return pair(point, digits)
        x, y = self.notations
        return f"({x.text(point[0])}, {y.text(point[1])})"

    def sentence(self) -> str:
        points = np.reshape(self.points, (-1, 2))
        heights = points[:, 1] if self.values is None else np.ravel(self.values)
        defined = ~np.isnan(heights)
        points, heights = points[defined], heights[defined]
        if not len(points):
            return f"{self.name}: nothing to show."
        if len(points) == 1:
            return f"{self.name} is at {self._pair(points[0], 3)}."
        if self.scattered:
            middle = points.mean(axis=0)
            around = self._pair(middle if self.notations else middle.round(9), 2)
            return f"{self.name}: {len(points)} points around {around}."
        first, last, low, high = (
            self._pair(points[i], 3) for i in (0, -1, heights.argmin(), heights.argmax())
        )
        if self.values is None:
            return f"{self.name} runs from {first} to {last} and is highest at {high}."
        least, most = number(heights.min(), 3), number(heights.max(), 3)
        return f"{self.name} is lowest, {least}, at {low} and highest, {most}, at {high}."


def spreadsheet(x_name: str, y_name: str, everything: Iterable[Series]) -> str:
    """CSV with one row for each point, at full precision. Undefined numbers are left blank."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["series", _as_text(x_name), _as_text(y_name), "value"])
    for series in everything:
        points = np.reshape(series.points, (-1, 2))
        values = np.full(len(points), np.nan) if series.values is None else np.ravel(series.values)
        notations = (*(series.notations or (Notation(), Notation())), Notation())
        for row in np.column_stack([points, values]).tolist():
            cells = ("" if np.isnan(x) else n.cell(x) for n, x in zip(notations, row, strict=True))
            writer.writerow([_as_text(series.name), *cells])
    return out.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
