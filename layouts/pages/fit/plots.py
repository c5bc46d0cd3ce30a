"""The Fit page's two pictures of a job."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from layouts.engine.jobs import Job
from layouts.figures import fits
from layouts.figures.axes import SQUARISH, TALL, Axes, Axis
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Data, Dots, Lines
from layouts.figures.palette import POINTS, TRAIL, LineStyle
from layouts.figures.series import Notation, Series
from layouts.pages.fit.band import STRETCHES
from layouts.pages.fit.points import Points, Source
from objectives.base import Array
from objectives.training import Recipe, errors, fitting
from objectives.training.errors import Error
from objectives.training.fitting import Fit
from objectives.training.learning import padded, stack_recipe
from objectives.training.neighbours import worst_miss

FIT, PLAIN, TRUTH = LineStyle(TRAIL, ()), LineStyle("#2f7fd1", (2, 3)), LineStyle("#8a94a3", (7, 4))
MOST_DRAWN = 2000
_X = np.linspace(-1, 1, 241)


@dataclass(frozen=True)
class Fitting(Job[list[Fit]]):
    """Its result is the fit, and for a robust error also that of squared error, to compare with."""

    points: Points
    error: Error
    recipe: Recipe

    @property
    def errors(self) -> list[Error]:
        robust = isinstance(self.error, errors.LogSquare | errors.Huber)
        return [self.error, errors.Squared()] if robust else [self.error]

    @property
    def places_units(self) -> bool:
        # A band ignores the points, and a penalty wants smaller weights than placed units have.
        follows_table = self.points.source.table and not isinstance(self.error, errors.Band)
        return bool(follows_table and not self.recipe.penalties)

    @property
    def seconds(self) -> float:
        return self.seconds_together([self])

    @classmethod
    def seconds_together(cls, jobs: Sequence[Self]) -> float:
        """Each stack has its own steps to take, and each fit adds its arithmetic to them."""
        stacks = {(len(job.points.xy), stack_recipe(job.recipe)) for job in jobs}
        seconds = sum(0.1 + 0.03 * len(recipe.penalties) for _, recipe in stacks)
        for (points, _, recipe), job in _distinct_fits(jobs).items():
            rows = min(len(points.xy), recipe.batch) + 20 * len(recipe.penalties)
            seconds += 1e-5 * rows * sum(padded(recipe.hidden)) + 0.06 * job.places_units
        return seconds

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[list[Fit]]:
        tasks = {}
        for (points, error, recipe), job in _distinct_fits(jobs).items():
            x, t = points.source.to_unit(points.xy).T
            task = fitting.CurveTask.of(error, x, t, recipe, place_units=job.places_units)
            tasks[points, error, recipe] = task
        fitted = dict(zip(tasks, fitting.fit_all([*tasks.values()]), strict=True))
        return ([fitted[job.points, error, job.recipe] for error in job.errors] for job in jobs)


def _distinct_fits(jobs: Sequence[Fitting]) -> dict[tuple[Points, Error, Recipe], Fitting]:
    """Jobs that differ only in s share their fit by squared error."""
    return {(job.points, error, job.recipe): job for job in jobs for error in job.errors}


def is_exact(fit: Fit) -> bool:
    """Whether all that is left of the residuals is rounding error."""
    return bool(np.abs(fit.residuals).max() < 1e-9)


def missed_at(job: Fitting) -> float | None:
    """The x near which the fit fails to follow the points, if it does."""
    fit, source = job.result()[0], job.points.source
    # A curve spans 2 units, and may miss by 4% of that. A 0 or a 1 often lies far from its
    # probability, so it counts as missed only where the network gives it less than 0.1.
    x = worst_miss(fit.x, fit.residuals, tolerance=0.9 if source.binary else 0.08)
    return None if x is None else float(source.x_scale.from_unit(x))


def curve_axes(source: Source) -> Axes:
    x, y = (source.table.names[i][:40] for i in source.columns) if source.table else ("x", "y")
    return Axes(source.x_scale.axis(x, source.extent.x), _y_axis(y, source), TALL, grid=True)


def _y_axis(title: str, source: Source) -> Axis:
    if not source.class_names:
        return source.y_scale.axis(title, source.extent.y)
    zero, one = (name if len(name) <= 9 else f"{name[:8]}…" for name in source.class_names)
    title = f"{title} = {source.class_names[1][:20]}"
    return Axis(title, source.extent.y, (0, 0.25, 0.5, 0.75, 1), (zero, "0.25", "0.5", "0.75", one))


def dots(points: Points) -> Layer:
    """They are a layer of their own, so that most sweeps send them only once."""
    source, xy = points.source, points.xy
    shown = points.shown[:: math.ceil(len(xy) / MOST_DRAWN)]
    beyond = np.isin(shown[:, 1], source.extent.y)
    classes = {name: xy[xy[:, 1] == code] for code, name in enumerate(source.class_names)}
    marks: list[Mark] = [
        Dots(shown[~beyond], POINTS, 7, "white"),
        Dots(shown[beyond], "white", 7, POINTS),
        *(
            Data(Series(name, rows, scattered=True, notations=_notations(source)))
            for name, rows in (classes or {"The data": xy}).items()
        ),
    ]
    if not source.table:
        marks.append(_line(source, _X, truth(source, _X), TRUTH, "The truth", 1.5))
    return Layer(marks)


def curve(job: Fitting) -> Layer:
    """The fit, with whatever there is to compare it with."""
    source, x = job.points.source, _X
    own, *others = job.result()
    if source.table:  # A table's curve may turn sharply, most of all where its points crowd.
        x = np.union1d(np.linspace(-1, 1, 961), np.quantile(own.x, (x + 1) / 2, method="nearest"))
    name = f"probability of {source.class_names[1][:20]}" if source.class_names else "fit"
    return Layer(
        [
            *(_band(job.error, source) if isinstance(job.error, errors.Band) else ()),
            *(_line(source, x, other.curve(x), PLAIN, "squared error", 2) for other in others),
            _line(source, x, own.curve(x), FIT, name, 2.6),
        ]
    )


def _line(source: Source, x: Array, y: Array, style: LineStyle, name: str, width: float) -> Lines:
    points = np.column_stack([source.x_scale.from_unit(x), source.y_scale.from_unit(y)])
    return Lines(points, style.colour, width, style.dash, name, _notations(source))


def _notations(source: Source) -> tuple[Notation, Notation] | None:
    return (source.x_scale, source.y_scale) if source.table else None


def truth(source: Source, x: Array) -> Array:
    """The curve behind made-up points."""
    return fitting.chance(x) if source.binary else fitting.wave(x)


def _band(band: errors.Band, source: Source) -> list[Mark]:
    edges = source.x_scale.from_unit(np.linspace(-1, 1, STRETCHES + 1))
    lower, upper = source.y_scale.from_unit([band.lower, band.upper])
    limits = (
        Data(Series(name, np.column_stack([edges.repeat(2)[1:-1], heights.repeat(2)])))
        for name, heights in (("The lower limit", lower), ("The upper limit", upper))
    )
    return [fits.steps_between(edges, lower, upper), *limits]


def _misses(job: Fitting) -> tuple[Array, float]:
    """The residuals in the data's units, and a round reach that holds most of them."""
    fit = job.result()[0]
    band = job.error if isinstance(job.error, errors.Band) else None
    misses = band.outside(fit.x, fit.curve(fit.x)) if band else fit.residuals
    unit = job.points.source.y_scale.half
    reach = max(0.05, 2.5 * np.quantile(np.abs(misses), 0.85))
    return unit * misses, round_ticks(unit * np.array([0, reach]), 3)[-1]


def noise_axes(job: Fitting) -> Axes:
    if job.points.source.binary:
        names = job.points.source.class_names
        ones = f"“{names[1][:20]}”" if names else "ones"
        return Axes(
            Axis("output").within((0, 1)), Axis(f"share of {ones}").within((-0.05, 1.05)), SQUARISH
        )
    reach = _misses(job)[1]
    title = "distance to the band" if isinstance(job.error, errors.Band) else "residual t − y"
    bars, *curves = (series.points[:, 1].max() for series in noise(job).series())
    # Noise far narrower than a bar would flatten the bars, so its peak may leave the plot.
    ticks = round_ticks(np.array([0, bars, *np.minimum(curves, 3 * bars)]), 4)
    density = Axis("density", (0, 1.02 * ticks[-1]), ticks)
    return Axes(Axis(title, (-reach, reach), (-reach, 0, reach)), density, SQUARISH, grid=True)


def noise(job: Fitting) -> Layer:
    """The residuals under the noise that the error assumes; for 0s and 1s, the reliability."""
    fit = job.result()[0]
    if job.points.source.binary:
        return fits.reliability(fit.curve(fit.x), fit.t)
    misses, reach = _misses(job)
    unit = job.points.source.y_scale.half
    density = None
    if isinstance(job.error, errors.Residual) and not is_exact(fit):
        at = np.linspace(-reach, reach, 161)
        density = np.column_stack([at, job.error.density(at / unit, fit.residuals) / unit])
    return fits.histogram(misses, reach, density)
