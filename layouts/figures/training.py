"""A network as it learns: its decisions, its outputs and its scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from layouts.figures.axes import COMPACT, Axes, Axis
from layouts.figures.curves import Entry, named_curves
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Area, Data, Dots, Labels, Lines
from layouts.figures.palette import INK, MUTED, UNDEFINED, class_colour, class_tint
from layouts.figures.series import Series
from objectives.analysis.plane import mesh, region_above
from objectives.base import Array
from objectives.training import Classifier
from objectives.training.datasets import Samples, bayes_boundary
from objectives.training.experiment import Experiment, FromTable, MadeUp, principal_plane
from objectives.training.metrics import Scores

# More dots than these add weight to a frame but nothing to the eye.
ON_THE_DATA, ON_THE_CONTOURS = 300, 150


@dataclass(frozen=True, eq=False)
class DataPlane:
    """The square on which an experiment's samples and decisions are drawn."""

    experiment: Experiment

    @cached_property
    def reach(self) -> float:
        if isinstance(self.experiment.data, MadeUp):
            return 1
        return float(np.ceil(np.quantile(np.abs(self.shown.x), 0.995)))

    @cached_property
    def plane(self) -> tuple[Array, Array, Array]:
        if isinstance(self.experiment.data, MadeUp):
            return np.zeros(2), np.eye(2), np.eye(2)
        return principal_plane(self.experiment.samples[0].x)

    @cached_property
    def shown(self) -> Samples:
        origin, into, _ = self.plane
        some = some_of(self.experiment.samples[0], ON_THE_DATA)
        return Samples((some.x - origin) @ into, some.labels)

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """An axis, and the features at every point of its square."""
        origin, _, out_of = self.plane
        axis = 1.03 * np.linspace(-self.reach, self.reach, 61)
        return axis, origin + mesh(axis).reshape(-1, 2) @ out_of

    def axes(self) -> Axes:
        data, reach = self.experiment.data, self.reach
        marks: list[Mark] = [
            class_dots(self.shown.x[self.shown.labels == label], label, data)
            for label in reversed(range(data.classes))
        ]
        if isinstance(data, MadeUp):
            titles = ["x₁", "x₂"]
            if data.shape == "gaussians":
                marks.append(Lines(bayes_boundary(data.share), INK, 1.4, (5, 4), "Bayes boundary"))
        elif data.inputs > 2:
            titles = ["component 1", "component 2"]
        else:
            titles = [name[:24] for name in (*data.labelled.feature_names, "")[:2]]
        if data.classes > 2:  # So many classes must not differ by colour alone.
            labels = np.unique(self.shown.labels)
            middles = [np.median(self.shown.x[self.shown.labels == k], axis=0) for k in labels]
            marks.append(
                Labels(np.array(middles), [class_names(data)[k][:12] for k in labels], True)
            )
        x, y = (Axis(title, (-reach, reach), (-reach, 0, reach)) for title in titles)
        return Axes(x, y, COMPACT, marks)

    def decisions(self, classifier: Classifier, epoch: int) -> Layer:
        """Where each class's output is the highest."""
        (axis, x), reach = self.grid, self.reach
        y = classifier.outputs(x, epoch).T.reshape(-1, len(axis), len(axis))
        square = shapely.box(-reach, -reach, reach, reach)
        if np.isnan(y).any():
            return Layer([Area(square, UNDEFINED), Labels(np.zeros(2), ["diverged"], bold=True)])
        first = class_names(self.experiment.data)[0]
        # The last class lies under all; each other is painted where it beats those beneath it.
        marks: list[Mark] = [Area(square, class_tint(len(y) - 1))]
        marks.append(Data(Series(f"The lead of {first}", mesh(axis), y[0] - y[1:].max(axis=0))))
        for label in reversed(range(len(y) - 1)):
            ahead = region_above(axis, y[label] - y[label + 1 :].max(axis=0), 0)
            area = Area(ahead.simplify(reach / 400, preserve_topology=False), class_tint(label))
            marks += [area, Lines(area.outline(), INK, 1.2)] if len(y) == 2 else [area]
        return Layer(marks)


@dataclass(frozen=True, eq=False)
class TrainingRun:
    """An experiment that has been run."""

    experiment: Experiment
    classifiers: Sequence[Classifier]
    epochs: list[int]

    @cached_property
    def history(self) -> list[tuple[Scores, Scores]]:
        """Each classifier's training and test scores, with a row for each of `epochs`."""
        return [self.experiment.scores(classifier, self.epochs) for classifier in self.classifiers]

    def scores(self, index: int, epoch: int) -> tuple[Scores, Scores]:
        if epoch not in self.epochs:
            return self.experiment.scores(self.classifiers[index], [epoch])
        trained, tested = (scores.row(self.epochs.index(epoch)) for scores in self.history[index])
        return trained, tested

    @cached_property
    def _shown(self) -> Samples:
        return some_of(self.experiment.samples[0], ON_THE_CONTOURS)

    def outputs(self, index: int, epoch: int, sample_class: int) -> Layer:
        """Where some training samples of one class stand, or of all if there are over two."""
        some, data = self._shown, self.experiment.data
        classes = data.classes
        y = self.classifiers[index].outputs(some.x, epoch)
        if classes == 2:
            return Layer([class_dots(y[some.labels == sample_class - 1], sample_class - 1, data)])
        is_own = some.labels[:, None] == np.arange(classes)
        y = np.column_stack([y[is_own], np.where(is_own, -1, y).max(axis=1)])
        return Layer([class_dots(y[some.labels == k], k, data) for k in range(classes)])


def some_of(samples: Samples, most: int) -> Samples:
    """The first so many, which come in random order, and enough of class 1 to be seen."""
    kept = np.arange(len(samples.labels)) < most
    kept[np.flatnonzero(samples.labels == 0)[:20]] = True
    return Samples(samples.x[kept], samples.labels[kept])


def class_names(data: MadeUp | FromTable) -> tuple[str, ...]:
    """A table's classes go by their own names. A bare number also gets the name of its column."""
    if isinstance(data, MadeUp):
        return "Class 1", "Class 2"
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
    return Axes(Axis("epoch").within((0, epochs[-1]), 4), percentages, grid=True)


def score_curves(entries: Sequence[Entry], epochs: Sequence[int], shares: Array) -> Layer:
    """One row of `shares` for each entry, drawn as percentages."""
    return Layer(
        named_curves(entries, [np.column_stack([epochs, 100 * row]) for row in shares], 1.7)
    )


def cursor(epoch: int) -> Layer:
    return Layer([Lines(np.array([(epoch, -10), (epoch, 110)]), MUTED, 1.5)])
