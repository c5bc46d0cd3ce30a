"""The path of a descent over its plane."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from layouts.figures.layer import Layer, Mark
from layouts.figures.marks import Data, Dots, Lines
from layouts.figures.palette import INK, TRAIL
from layouts.figures.series import Series
from objectives.analysis.descent import Path
from objectives.base import Array


@dataclass(frozen=True)
class DescentPath:
    path: Path

    @property
    def points(self) -> Array:
        """Where it is in the picture at each step, for as long as it is defined."""
        return self.path.plane.point(self.path.coordinates[: self.path.steps_to_failure])

    @cached_property
    def corners(self) -> Array:
        """The points that give the path its shape, each with its step: rows of (x, y, step)."""
        points, tolerance = self.points, np.ptp(self.path.plane.view[0]) / 1000
        numbered = np.column_stack([points, np.arange(len(points))])
        line = shapely.linestrings(np.vstack([numbered, numbered[-1]]))
        return shapely.get_coordinates(
            shapely.simplify(line, tolerance, preserve_topology=False), include_z=True
        )

    def at(self, step: int, *, ahead: bool = True) -> Layer:
        """The part travelled, a dot that fills at a hit, and faintly the path `ahead`."""
        step = min(step, int(self.corners[-1, 2]))
        so_far = self.path.plane.point(self.path.coordinates[: step + 1])
        here = so_far[-1]
        travelled = np.vstack([self.corners[self.corners[:, 2] < step, :2], here])
        marks: list[Mark] = [
            Lines(self.corners[:, :2], INK, 1, dash=(1, 3)),
            Data(Series("The descent", so_far)),
            Lines(travelled, "white", 4.5),
            Lines(travelled, TRAIL, 2.5),
            Dots(here, "white", 15),
            Dots(here, TRAIL, 12),
            *([] if self.path.hits[step] else [Dots(here, "white", 6)]),
        ]
        # Before the first step there is only the start's own pin to see.
        return Layer(marks[0 if ahead else 1 : None if step else 2])
