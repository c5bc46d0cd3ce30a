"""The path of a descent over the output plane."""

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

    @cached_property
    def corners(self) -> Array:
        """The points that give the path its shape, each with its step: rows of (y1, y2, step)."""
        outputs = self.path.outputs[: self.path.steps_to_failure]
        numbered = np.column_stack([outputs, np.arange(len(outputs))])
        line = shapely.linestrings(np.vstack([numbered, numbered[-1]]))
        return shapely.get_coordinates(
            shapely.simplify(line, 0.002, preserve_topology=False), include_z=True
        )

    def at(self, step: int) -> Layer:
        """The whole path faint, the part travelled bold, and a dot that fills at a hit."""
        step = min(step, int(self.corners[-1, 2]))
        here = self.path.outputs[step]
        travelled = np.vstack([self.corners[self.corners[:, 2] < step, :2], here])
        marks: list[Mark] = [
            Lines(self.corners[:, :2], INK, 1, dash=(1, 3)),
            Data(Series("The descent", self.path.outputs[: step + 1])),
            Lines(travelled, "white", 4.5),
            Lines(travelled, TRAIL, 2.5),
            Dots(here, "white", 15),
            Dots(here, TRAIL, 12),
            Dots(here, "white", 0 if self.path.hits[step] else 6),
        ]
        # Before the first step there is only the start's own pin to see.
        return Layer(marks if step else marks[:2])
