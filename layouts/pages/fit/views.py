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
from layouts.pages.fit.scales import Scale
from objectives.base import Array
from objectives.training import Recipe, errors, fitting
from objectives.training.fitting import Fit
from objectives.training.neighbours import worst_miss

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
    # A band ignores the points, and a penalty asks for small weights, which placed units lack.
    follows_table = job.points.source.table and not isinstance(job.error, errors.Band)
    place_units = bool(follows_table and not job.recipe.penalties)
    return fitting.fit_together(compared, x, t, job.recipe, place_units=place_units)


def missed_at(job: Job) -> float | None:
    """The x near which the fit fails to follow the points, if it does."""
    fit, source = fitted(job)[0], job.points.source
    # A curve spans 2 units, and may miss by 4% of that. A 0 or a 1 often lies far from its
    # probability, so it counts as missed only where the network gives it less than 0.1.
    x = worst_miss(fit.x, fit.residuals, tolerance=0.9 if source.binary else 0.08)
    return None if x is None else float(source.x_scale.from_unit(x))


def _axis(title: str, span: tuple[float, float]) -> Axis:
    return Scale().axis(title, span)


def curve_frame(source: Source) -> Frame:
    x, y = (source.table.names[i][:40] for i in source.columns) if source.table else ("x", "y")
    return Frame(source.x_scale.axis(x, source.extent.x), _y_axis(y, source), TALL)


def _y_axis(title: str, source: Source) -> Axis:
    if not source.class_names:
        return source.y_scale.axis(title, source.extent.y)
    zero, one = (name if len(name) <= 9 else f"{name[:8]}…" for name in source.class_names)
    title = f"{title} = {source.class_names[1][:20]}"
    return Axis(title, source.extent.y, (0, 0.25, 0.5, 0.75, 1), (zero, "0.25", "0.5", "0.75", one))


def curve(job: Job) -> Layer:
    """The points and the fit, with whatever there is to compare it with."""
    source, xy = job.points.source, job.points.xy
    own, *others = fitted(job)
    x = np.linspace(-1, 1, 241)
    if source.table:  # A table's curve may turn sharply, most of all where its points crowd.
        x = np.union1d(np.linspace(-1, 1, 961), np.quantile(own.x, (x + 1) / 2, method="nearest"))
    notations = (source.x_scale, source.y_scale) if source.table else None

    def line(y: Array, pen: Pen, name: str, width: float = 2) -> Lines:
        points = np.column_stack([source.x_scale.from_unit(x), source.y_scale.from_unit(y)])
        return Lines(points, pen.colour, width, pen.dash, name, notations)

    shown = job.points.shown[:: math.ceil(len(xy) / MOST_DRAWN)]
    beyond = np.isin(shown[:, 1], source.extent.y)
    classes = {name: xy[xy[:, 1] == code] for code, name in enumerate(source.class_names)}
    marks: list[Mark] = [
        Dots(shown[~beyond], POINTS, 7, "white"),
        Dots(shown[beyond], "white", 7, POINTS),
        *(
            Numbers(Series(name, rows, scattered=True, notations=notations))
            for name, rows in (classes or {"The data": xy}).items()
        ),
    ]
    if not source.table:
        marks.append(line(truth(source, x), TRUTH, "The truth", 1.5))
    marks += [line(other.curve(x), PLAIN, "squared error") for other in others]
    name = f"probability of {source.class_names[1][:20]}" if classes else "fit"
    marks.append(line(own.curve(x), FIT, name, 2.6))
    if isinstance(job.error, errors.Band):
        area, handles = _band(job.error, source)
        marks = [area, *marks, *handles]
    grid = grid_lines(_y_axis("", source).ticks, source.extent)
    return Layer([grid, *marks], source.extent)


def truth(source: Source, x: Array) -> Array:
    """The curve behind made-up points."""
    return fitting.chance(x) if source.binary else fitting.wave(x)


def _band(band: errors.Band, source: Source) -> tuple[Mark, list[Handle]]:
    """The area between the limits, and a handle on each limit."""
    edges = source.x_scale.from_unit(np.linspace(-1, 1, STRETCHES + 1))
    middles = source.x_scale.from_unit(np.linspace(-1, 1, 2 * STRETCHES + 1)[1::2])
    lower, upper = source.y_scale.from_unit([band.lower, band.upper])
    handles = [
        Handle(field.key, np.array([middles[i], heights[i]]), (source.x_scale, source.y_scale))
        for i, fields in enumerate(limit_fields(source))
        for field, heights in zip(fields, (lower, upper), strict=True)
    ]
    return fits.steps_between(edges, lower, upper), handles


def _misses(job: Job) -> tuple[Array, float]:
    """The residuals in the data's units, and a round reach that holds most of them."""
    fit = fitted(job)[0]
    band = job.error if isinstance(job.error, errors.Band) else None
    misses = band.outside(fit.x, fit.curve(fit.x)) if band else fit.residuals
    unit = job.points.source.y_scale.half
    reach = max(0.05, 2.5 * np.quantile(np.abs(misses), 0.85))
    return unit * misses, round_ticks(unit * np.array([0, reach]), 3)[-1]


def noise_frame(job: Job) -> Frame:
    if job.points.source.binary:
        names = job.points.source.class_names
        ones = f"“{names[1][:20]}”" if names else "ones"
        return Frame(_axis("output", (0, 1)), _axis(f"share of {ones}", (-0.05, 1.05)), SQUARISH)
    reach = _misses(job)[1]
    title = "distance to the band" if isinstance(job.error, errors.Band) else "residual t − y"
    return Frame(Axis(title, (-reach, reach), (-reach, 0, reach)), Axis("density"), SQUARISH)


def noise(job: Job) -> Layer:
    """The residuals under the noise that the error assumes; for 0s and 1s, the reliability."""
    fit = fitted(job)[0]
    if job.points.source.binary:
        return fits.reliability(fit.curve(fit.x), fit.t)
    misses, reach = _misses(job)
    unit = job.points.source.y_scale.half
    density = None
    if isinstance(job.error, errors.Residual):
        at = np.linspace(-reach, reach, 161)
        density = np.column_stack([at, job.error.density(at / unit, fit.residuals) / unit])
    return fits.histogram(misses, reach, density)
