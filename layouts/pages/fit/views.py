"""The Fit page's two pictures of a job."""

import math
from dataclasses import dataclass

import numpy as np

from layouts.cache import remembered
from layouts.figures import fits
from layouts.figures.curves import grid_lines
from layouts.figures.frame import SQUARISH, TALL, Axis, Frame
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Dots, Handle, Lines, Numbers
from layouts.figures.palette import POINTS, TRAIL, Pen
from layouts.figures.series import Series
from layouts.pages.fit.band import STRETCHES, limit_fields
from layouts.pages.fit.points import Points, Source
from objectives.base import Array
from objectives.training import Recipe, errors, fitting
from objectives.training.fitting import Fit

FIT, PLAIN, TRUTH = Pen(TRAIL, ()), Pen("#2f7fd1", (2, 3)), Pen("#8a94a3", (7, 4))
MOST_DRAWN = 2000


@dataclass(frozen=True)
class Job:
    """All that decides a fit."""

    points: Points
    error: errors.Error
    recipe: Recipe


@remembered(64)
def fitted(job: Job) -> list[Fit]:
    """The fit, and for a robust error also the fit of squared error, to compare with."""
    compared = [job.error]
    if isinstance(job.error, errors.LogSquare | errors.Huber):
        compared.append(errors.Squared())
    x, t = job.points.source.to_unit(job.points.xy).T
    return fitting.fit_together(compared, x, t, job.recipe)


def _axis(title: str, span: tuple[float, float]) -> Axis:
    low, high = span
    return Axis(title, span, [tick for tick in round_ticks(np.array(span)) if low <= tick <= high])


def curve_frame(source: Source) -> Frame:
    x, y = (source.table.names[i][:40] for i in source.columns) if source.table else ("x", "y")
    if source.read and source.read.recoded:
        y = f"{y} = {source.read.class_names[1][:20]}"
    return Frame(_axis(x, source.extent.x), _axis(y, source.extent.y), TALL)


def curve(job: Job) -> Layer:
    """The points and the fit, with whatever there is to compare it with."""
    source = job.points.source
    centre, half = source.scaling
    x = np.linspace(-1, 1, 241)

    def line(y: Array, pen: Pen, name: str, width: float = 2) -> Lines:
        return Lines(centre + half * np.column_stack([x, y]), pen.colour, width, pen.dash, name)

    shown = job.points.shown[:: math.ceil(len(job.points.xy) / MOST_DRAWN)]
    beyond = np.isin(shown[:, 1], source.extent.y)
    marks: list[Mark] = [
        Dots(shown[~beyond], POINTS, 7, "white"),
        Dots(shown[beyond], "white", 7, POINTS),
        Numbers(Series("The data", job.points.xy, scattered=True)),
    ]
    if not source.table:
        marks.append(line(truth(source, x), TRUTH, "The truth", 1.5))
    own, *others = fitted(job)
    marks += [line(other.curve(x), PLAIN, "squared error") for other in others]
    marks.append(line(own.curve(x), FIT, "fit", 2.6))
    if isinstance(job.error, errors.Band):
        area, handles = _band(job.error, source)
        marks = [area, *marks, *handles]
    grid = grid_lines(_axis("", source.extent.y).ticks, source.extent)
    return Layer([grid, *marks], source.extent)


def truth(source: Source, x: Array) -> Array:
    """The curve behind made-up points."""
    return fitting.chance(x) if source.binary else fitting.wave(x)


def _band(band: errors.Band, source: Source) -> tuple[Mark, list[Handle]]:
    """The area between the limits, and a handle on each limit."""
    centre, half = source.scaling
    edges = centre[0] + half[0] * np.linspace(-1, 1, STRETCHES + 1)
    lower, upper = centre[1] + half[1] * np.array([band.lower, band.upper])
    handles = [
        Handle(field.key, np.array([edges[i : i + 2].mean(), heights[i]]))
        for i, fields in enumerate(limit_fields(source))
        for field, heights in zip(fields, (lower, upper), strict=True)
    ]
    return fits.steps_between(edges, lower, upper), handles


def _misses(job: Job) -> tuple[Array, float]:
    """The residuals in the data's units, and a round reach that holds most of them."""
    fit = fitted(job)[0]
    band = job.error if isinstance(job.error, errors.Band) else None
    misses = band.outside(fit.x, fit.curve(fit.x)) if band else fit.residuals
    unit = job.points.source.y_unit
    reach = max(0.05, 2.5 * np.quantile(np.abs(misses), 0.85))
    return unit * misses, round_ticks(unit * np.array([0, reach]), 3)[-1]


def noise_frame(job: Job) -> Frame:
    if job.points.source.binary:
        return Frame(_axis("output", (0, 1)), _axis("share of ones", (-0.05, 1.05)), SQUARISH)
    reach = _misses(job)[1]
    title = "distance to the band" if isinstance(job.error, errors.Band) else "residual t − y"
    return Frame(Axis(title, (-reach, reach), (-reach, 0, reach)), Axis("density"), SQUARISH)


def noise(job: Job) -> Layer:
    """The residuals under the noise that the error assumes; for 0s and 1s, the reliability."""
    fit = fitted(job)[0]
    if job.points.source.binary:
        return fits.reliability(fit.curve(fit.x), fit.t)
    misses, reach = _misses(job)
    unit = job.points.source.y_unit
    density = None
    if isinstance(job.error, errors.Residual):
        at = np.linspace(-reach, reach, 161)
        density = np.column_stack([at, job.error.density(at / unit, fit.residuals) / unit])
    return fits.histogram(misses, reach, density)
