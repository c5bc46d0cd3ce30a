"""The Fit page's two pictures of a job."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from layouts.band import STRETCHES, limit_fields
from layouts.cache import remembered
from layouts.figures import fits
from layouts.figures.curves import grid_lines
from layouts.figures.frame import SQUARISH, TALL, Axis, Frame
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Dots, Handle, Lines, Numbers
from layouts.figures.palette import POINTS, TRAIL, Pen
from layouts.figures.series import Series
from layouts.points import Points, Source
from objectives.training import Recipe, errors, fitting
from objectives.training.fitting import Fit

FIT, PLAIN, TRUTH = Pen(TRAIL, ()), Pen("#2f7fd1", (2, 3)), Pen("#8a94a3", (7, 4))


@dataclass(frozen=True)
class Job:
    points: Points
    error: errors.Error
    recipe: Recipe


@remembered(64)
def fitted(job: Job) -> list[Fit]:
    """The fit, and for a robust error also the fit of squared error, to compare with."""
    robust = isinstance(job.error, errors.LogSquare | errors.Huber)
    x, t = job.points.source.to_unit(job.points.xy).T
    return fitting.fit_together([job.error] + [errors.Squared()] * robust, x, t, job.recipe)


def _axis(title: str, span: tuple[float, float]) -> Axis:
    return Axis(
        title, span, [tick for tick in round_ticks(np.array(span)) if span[0] <= tick <= span[1]]
    )


def curve_frame(source: Source) -> Frame:
    x, y = (source.table.names[i][:40] for i in source.columns) if source.table else ("x", "y")
    return Frame(_axis(x, source.extent.x), _axis(y, source.extent.y), TALL)


def curve(job: Job) -> Layer:
    source, band = job.points.source, job.error
    centre, half = source.scaling
    x = np.linspace(-1, 1, 241)

    def line(y: Any, pen: Pen, name: str, width: float = 2) -> Lines:
        return Lines(centre + half * np.column_stack([x, y]), pen.colour, width, pen.dash, name)

    shown = job.points.shown[:: math.ceil(len(job.points.xy) / 2000)]
    beyond = np.isin(shown[:, 1], source.extent.y)
    marks: list[Mark] = [
        Dots(shown[~beyond], POINTS, 7, "white"),
        Dots(shown[beyond], "white", 7, POINTS),
    ]
    marks.append(Numbers(Series("The data", job.points.xy, scattered=True)))
    if not source.table:
        marks.append(
            line((fitting.chance if source.binary else fitting.wave)(x), TRUTH, "The truth", 1.5)
        )
    own, *others = fitted(job)
    marks += [line(other.curve(x), PLAIN, "squared error") for other in others]
    marks.append(line(own.curve(x), FIT, "fit", 2.6))
    if isinstance(band, errors.Band):
        edges = centre[0] + half[0] * np.linspace(-1, 1, STRETCHES + 1)
        lower, upper = centre[1] + half[1] * np.array([band.lower, band.upper])
        marks.insert(0, fits.steps_between(edges, lower, upper))
        for i, fields in enumerate(limit_fields(source)):
            middle = edges[i : i + 2].mean()
            marks += [
                Handle(f.key, np.array([middle, y[i]]))
                for f, y in zip(fields, (lower, upper), strict=True)
            ]
    return Layer(
        [grid_lines(_axis("", source.extent.y).ticks, source.extent), *marks], source.extent
    )


def _misses(job: Job) -> tuple[Any, float]:
    """The residuals in the data's units, and a round reach that holds most of them."""
    fit = fitted(job)[0]
    band = job.error if isinstance(job.error, errors.Band) else None
    misses = band.outside(fit.x, fit.curve(fit.x)) if band else fit.residuals
    half = job.points.source.scaling[1][1]
    return half * misses, round_ticks(
        half * np.array([0, max(0.05, 2.5 * np.quantile(np.abs(misses), 0.85))]), 3
    )[-1]


def noise_frame(job: Job) -> Frame:
    if job.points.source.binary:
        return Frame(_axis("output", (0, 1)), _axis("share of ones", (-0.05, 1.05)), SQUARISH)
    reach = _misses(job)[1]
    title = "distance to the band" if isinstance(job.error, errors.Band) else "residual t − y"
    return Frame(
        Axis(title, (-reach, reach), (-reach, 0, reach)),
        Axis("density"),
        SQUARISH,
    )


def noise(job: Job) -> Layer:
    fit = fitted(job)[0]
    if job.points.source.binary:
        return fits.reliability(fit.curve(fit.x), fit.t)
    (misses, reach), half = _misses(job), job.points.source.scaling[1][1]
    density = None
    if isinstance(job.error, errors.Residual):
        at = np.linspace(-reach, reach, 161)
        density = np.column_stack([at, job.error.density(at / half, fit.residuals) / half])
    return fits.histogram(misses, reach, density)
