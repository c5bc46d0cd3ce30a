"""A network as it learns: its decisions, its outputs and its scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from layouts.figures.axes import CHART, COMPACT, Axes, Axis
from layouts.figures.curves import Entry, named_curves
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Area, Data, Dots, Labels, Lines, joined
from layouts.figures.palette import (
    INK,
    MUTED,
    POINTS,
    TRAIL,
    UNDEFINED,
    LineStyle,
    class_colour,
    class_tint,
)
from layouts.figures.series import Series
from objectives import heads
from objectives.analysis.plane import Plane, mesh, regions_above
from objectives.base import Array
from objectives.training import Classifier
from objectives.training.calibration import log_probabilities
from objectives.training.datasets import Samples, bayes_boundary
from objectives.training.experiment import Draw, FromTable, MadeUp, Trained, principal_plane

# More dots than these add weight to a frame but nothing to the eye.
ON_THE_DATA, ON_THE_CONTOURS = 300, 150
# A region grows darker at each of these confidences. It starts with the first of the tints.
CONFIDENCES, TINTS = (0.7, 0.9, 0.99), (0.06, 0.17, 0.29, 0.42)
LOSSES = {"training loss": LineStyle(POINTS, (5, 3)), "test loss": LineStyle(TRAIL, ())}
# It takes as much room as a square plot with COMPACT margins, and has more of it for numbers.
PANEL = COMPACT._replace(left=56, bottom=40, shape=1.04)


@dataclass(frozen=True, eq=False)
class DataPlane:
    """The square on which the samples and a network's decisions are drawn."""

    draw: Draw

    @cached_property
    def reach(self) -> float:
        if isinstance(self.draw.data, MadeUp):
            return 1
        return float(np.ceil(np.quantile(np.abs(self.shown.x), 0.995)))

    @cached_property
    def plane(self) -> tuple[Array, Array, Array]:
        if isinstance(self.draw.data, MadeUp):
            return np.zeros(2), np.eye(2), np.eye(2)
        return principal_plane(self.draw.training.x)

    @cached_property
    def shown(self) -> Samples:
        origin, into, _ = self.plane
        some = some_of(self.draw.training, ON_THE_DATA)
        return Samples((some.x - origin) @ into, some.labels)

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """An axis, and the features at every point of its square."""
        origin, _, out_of = self.plane
        axis = 1.03 * np.linspace(-self.reach, self.reach, 61)
        return axis, origin + mesh(axis).reshape(-1, 2) @ out_of

    def axes(self) -> Axes:
        data, reach = self.draw.data, self.reach
        marks: list[Mark] = [
            class_dots(self.shown.x[self.shown.labels == label], label, data)
            for label in reversed(range(data.classes))
        ]
        if isinstance(data, MadeUp):
            titles = ["x₁", "x₂"]
            if data.shape == "gaussians":
                marks.append(
                    Lines(bayes_boundary(data.share or 0.5), INK, 1.4, (5, 4), "Bayes boundary")
                )
        elif data.inputs > 2:
            titles = ["component 1", "component 2"]
        else:
            titles = [name[:24] for name in (*data.labelled.feature_names, "")[:2]]
        if data.classes > 2:  # So many classes must not differ by colour alone.
            marks.append(self._names())
        x, y = (Axis(title, (-reach, reach), (-reach, 0, reach)) for title in titles)
        return Axes(x, y, COMPACT, marks)

    def _names(self) -> Labels:
        """Each class's name, on the most central of its samples where there is room for it."""
        placed: dict[int, tuple[Array, str]] = {}
        for label in np.unique(self.shown.labels):
            name = class_names(self.draw.data)[label][:12]
            spots = self.shown.x[self.shown.labels == label] / self.reach
            spots = spots[np.argsort(np.abs(spots - np.median(spots, axis=0)).sum(axis=1))]
            # On a small plot that is 2 across, a letter is about 0.07 wide and 0.16 high.
            free = (np.abs(spots) < (1 - 0.035 * len(name), 0.95)).all(axis=1)
            for spot, other in placed.values():
                room = (0.035 * (len(name) + len(other) + 2), 0.16)
                free &= (np.abs(spots - spot) > room).any(axis=1)
            if free.any():
                placed[label] = spots[free.argmax()], name
        points = np.reshape([spot for spot, _ in placed.values()], (-1, 2)) * self.reach
        return Labels(points, [name for _, name in placed.values()], bold=True)

    def decisions(self, classifier: Classifier, epoch: int, temperature: float = 1) -> Layer:
        """Where each class's output is the highest, darker where the network is surer of it."""
        (axis, x), reach = self.grid, self.reach
        logits = classifier.logits(x, epoch)
        square = shapely.box(-reach, -reach, reach, reach)
        if not np.isfinite(logits).all():
            return Layer([Area(square, UNDEFINED), Labels(np.zeros(2), ["diverged"], bold=True)])
        scaled = log_probabilities(logits / temperature, classifier.head)
        z, y, log_p = (
            values.T.reshape(-1, len(axis), len(axis))
            for values in (logits, heads.outputs(logits, classifier.head), scaled)
        )
        # Log-odds change more evenly than probabilities, so their contours need no finer grid.
        log_odds = log_p - np.log(-np.expm1(np.minimum(log_p, -1e-300)))

        def traced(values: Array, *levels: float) -> Any:
            regions = regions_above(axis, values, list(levels))
            return shapely.simplify(regions, reach / 400, preserve_topology=False)

        # A class that never wins needs no tracing, and the first that does lies under all.
        winners = np.unique(z.argmax(axis=0))
        ahead = [
            Area(traced(z[k] - np.delete(z, k, axis=0).max(axis=0), 0)[0], class_tint(k, TINTS[0]))
            for k in winners[1:]
        ]
        levels = [np.log(confidence / (1 - confidence)) for confidence in CONFIDENCES]
        sure = [
            Area(region, class_tint(k, strength))
            for k in winners
            for region, strength in zip(traced(log_odds[k], *levels), TINTS[1:], strict=True)
            if not region.is_empty
        ]
        first = class_names(self.draw.data)[0]
        return Layer(
            [
                Area(square, class_tint(winners[0], TINTS[0])),
                *ahead,
                *sure,
                Lines(joined([area.outline() for area in ahead]), INK, 1.1),
                Data(Series(f"The lead of {first}", mesh(axis), y[0] - y[1:].max(axis=0))),
                Data(Series(f"The probability of {first}", mesh(axis), np.exp(log_p[0]))),
            ]
        )


def outputs(trained: Trained, epoch: int, plane: Plane) -> Layer:
    """Where some training samples of one class stand, or of all if there are over two."""
    some, data = some_of(trained.draw.training, ON_THE_CONTOURS), trained.draw.data
    ask = trained.classifier.logits if plane.in_logits else trained.classifier.outputs
    y, labels = ask(some.x, epoch), [plane.sample_class - 1]
    if data.classes > 2:
        own_first = (some.labels[:, None] + np.arange(data.classes)) % data.classes
        y, labels = np.take_along_axis(y, own_first, axis=1), [*range(data.classes)]
        y = np.column_stack([y[:, 0], y[:, 1] if plane.is_triangle else y[:, 1:].max(axis=1)])
    points = np.clip(plane.point(y), *np.transpose(plane.view))
    return Layer([class_dots(points[some.labels == k], k, data) for k in labels])


def some_of(samples: Samples, most: int) -> Samples:
    """Evenly spaced ones, since the flipped labels come first, and enough of class 1 to be seen."""
    count = len(samples.labels)
    kept = np.isin(np.arange(count), np.arange(most) * count // most)
    of_class_1 = np.flatnonzero(samples.labels == 0)
    if kept[of_class_1].sum() < 20:
        kept[of_class_1[:: max(1, len(of_class_1) // 20)]] = True
    return Samples(samples.x[kept], samples.labels[kept])


def class_names(data: MadeUp | FromTable) -> tuple[str, ...]:
    """A table's classes go by their own names. A bare number also gets the name of its column."""
    if isinstance(data, MadeUp):
        return tuple(f"Class {k + 1}" for k in range(data.classes))
    column = data.table.names[data.label][:20]
    return tuple(
        name[:30] if any(map(str.isalpha, name)) else f"{column} = {name[:12]}"
        for name in data.labelled.class_names
    )


def class_dots(points: Array, label: int, data: MadeUp | FromTable) -> Dots:
    """Class 2 is hollow, so that two classes differ by more than colour."""
    colour, name = class_colour(label), class_names(data)[label]
    if label == 1:
        return Dots(points, "white", 5, colour, name)
    return Dots(points, colour, 5.5, "white", name)


def score_axes(epochs: Sequence[int], shares: Array) -> Axes:
    # The untrained network's scores would squeeze all the rest into a sliver.
    trained = shares[:, min(2, len(epochs) - 1) :]
    span = [np.nanmin(trained, initial=0.95), np.nanmax(trained, initial=0.05)]
    ticks = round_ticks(100 * np.array(span), 4)
    pad = (ticks[-1] - ticks[0]) / 30
    percentages = Axis("%", (ticks[0] - pad, ticks[-1] + pad), ticks)
    return Axes(
        Axis("epoch").within((0, epochs[-1]), 4), percentages, CHART._replace(shape=0.62), grid=True
    )


def score_curves(entries: Sequence[Entry], epochs: Sequence[int], shares: Array) -> Layer:
    """One row of `shares` for each entry, drawn as percentages."""
    return Layer(
        named_curves(entries, [np.column_stack([epochs, 100 * row]) for row in shares], 1.7)
    )


def loss_axes(epochs: Sequence[int], losses: Array) -> Axes:
    trained = losses[:, min(2, len(epochs) - 1) :]
    ticks = round_ticks(np.append(trained, 0), 5)
    loss = Axis("mean loss", (ticks[0], ticks[-1] + (ticks[-1] - ticks[0]) / 30), ticks)
    return Axes(Axis("epoch").within((0, epochs[-1]), 4), loss, PANEL, grid=True)


def loss_curves(epochs: Sequence[int], losses: Array) -> Layer:
    """One row of `losses` for each of LOSSES."""
    finite = np.where(np.isfinite(losses), losses, np.nan)
    return Layer(
        [
            Lines(np.column_stack([epochs, row]), style.colour, 2, style.dash, name)
            for row, (name, style) in zip(finite, LOSSES.items(), strict=True)
        ]
    )


def cursor(epoch: int) -> Layer:
    return Layer([Lines(np.array([(epoch, -1e6), (epoch, 1e6)]), MUTED, 1.5)])
