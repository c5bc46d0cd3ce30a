"""The Train page's pictures and read-outs of its runs, each of which is trained once for all."""

from dataclasses import replace

import numpy as np
from htpy import Node

from layouts.components import readouts
from layouts.engine.cache import cached
from layouts.engine.formatting import number, percent
from layouts.engine.settings import Number, with_stops
from layouts.figures import predictions, training
from layouts.figures.axes import Axes, output_plane
from layouts.figures.curves import Entry
from layouts.figures.layer import Layer
from layouts.figures.training import DataPlane
from layouts.pages.train.runs import Training
from objectives.analysis.plane import Plane
from objectives.base import Array
from objectives.training.calibration import HOTTEST
from objectives.training.experiment import Draw, FromTable, MadeUp
from objectives.training.metrics import Scores, confusion, mean_loss, score

Runs = tuple[Training, ...]


@cached(16)
def epoch_setting(epochs: int) -> Number:
    """It stops at every early epoch, when most happens, and at about 70 more up to the last."""
    later = np.linspace(min(60, epochs), epochs, 71).round().astype(int).tolist()
    stops = tuple(sorted({*range(min(60, epochs)), *later}))
    return with_stops("epoch", "Epoch", epochs, stops, whole=True)


def _epochs(run: Training) -> list[int]:
    return [*map(int, epoch_setting(run.experiment.recipe.epochs).stops)]


@cached(16)
def data_plane(draw: Draw) -> DataPlane:
    return DataPlane(draw)


def data_axes(draw: Draw) -> Axes:
    return data_plane(draw).axes()


@cached(64)
def _temperature(run: Training, epoch: int) -> float:
    return run.result().temperature(epoch)


def decisions(run: Training, epoch: int) -> Layer:
    plane = data_plane(run.experiment.draw)
    return plane.decisions(run.result().classifier, epoch, _temperature(run, epoch))


def plane_of_outputs(head: str, classes: int, sample_class: int) -> Plane:
    """A softmax's outputs fill a plane only if there are three, so otherwise its logits show."""
    axes = "logits" if head == "softmax" and classes != 3 else "outputs"
    return Plane(head, axes, sample_class)


def output_axes(data: MadeUp | FromTable, plane: Plane) -> Axes:
    axes, word = output_plane(plane, crowded=True), plane.axes.removesuffix("s")
    if plane.is_triangle or (data.classes == 2 and isinstance(data, MadeUp)):
        return axes
    x, y = f"own {word}", "best rival"
    if data.classes == 2:
        x, y = (f"{word} for {name}" for name in training.class_names(data))
    return replace(axes, x=replace(axes.x, title=x), y=replace(axes.y, title=y))


def outputs(run: Training, epoch: int, plane: Plane) -> Layer:
    return training.outputs(run.result(), epoch, plane)


@cached(64)
def _losses(run: Training) -> Array:
    """The training loss and the test loss, by epoch."""
    trained = run.result()
    parts = trained.draw.training, trained.draw.test
    return np.array(
        [mean_loss(trained.objective, trained.classifier, p, _epochs(run)) for p in parts]
    )


def loss_axes(run: Training) -> Axes:
    return training.loss_axes(_epochs(run), _losses(run))


def loss_curves(run: Training) -> Layer:
    return training.loss_curves(_epochs(run), _losses(run))


def reliability(run: Training, epoch: int) -> Layer:
    trained = run.result()
    if trained.diverged(epoch):
        return Layer([])
    temperatures = [1, _temperature(run, epoch)] if run.experiment.calibrating else [1]
    return predictions.reliability(*(trained.reliability(epoch, t) for t in temperatures))


def confusion_matrix(run: Training, epoch: int) -> Layer:
    trained = run.result()
    if trained.diverged(epoch):
        return Layer([])
    return predictions.confusion(confusion(trained.classifier, trained.draw.test, epoch))


def _scores(run: Training, epochs: list[int]) -> tuple[Scores, Scores]:
    """On the training samples, and on the test samples."""
    classifier, draw = run.result().classifier, run.result().draw
    return score(classifier, draw.training, epochs), score(classifier, draw.test, epochs)


@cached(64)
def _history(run: Training) -> tuple[Scores, Scores]:
    return _scores(run, _epochs(run))


def _shares(runs: Runs, name: str, of_class: int) -> Array:
    """Each run's score `name` by epoch. Any other name means the recall `of_class`."""
    return np.array(
        [
            {
                "training": learned.accuracy,
                "test": tested.accuracy,
                "saturated": learned.saturated,
                "mean": tested.geometric_mean,
            }.get(name, tested.recalls[:, of_class - 1])
            for learned, tested in map(_history, runs)
        ]
    )


def score_axes(runs: Runs, name: str, of_class: int) -> Axes:
    return training.score_axes(_epochs(runs[0]), _shares(runs, name, of_class))


def score_curves(runs: Runs, name: str, of_class: int, entries: tuple[Entry, ...]) -> Layer:
    return training.score_curves(entries, _epochs(runs[0]), _shares(runs, name, of_class))


def outcome(run: Training, epoch: int, view: str) -> str:
    """How one objective's network stands at this epoch, in the words that suit the view."""
    if run.result().diverged(epoch):
        at = run.result().classifier.diverged_at
        return f"Diverged in epoch {at}: the formula was undefined or overflowed"
    wordings = {"loss": _loss_words, "calibration": _calibration_words}
    return wordings.get(view, _accuracy_words)(run, epoch)


def _accuracy_words(run: Training, epoch: int) -> str:
    learned, tested = _scores(run, [epoch])
    on_test, on_training = percent(tested.accuracy[0]), percent(learned.accuracy[0])
    words = f"Test accuracy {on_test}, training\xa0{on_training}"
    if learned.saturated[0] > 0.02:
        words += f"; {percent(learned.saturated[0])} of outputs stuck at the wrong end"
    return words


def _loss_words(run: Training, epoch: int) -> str:
    trained = run.result()
    tested, learned = (
        number(mean_loss(trained.objective, trained.classifier, samples, [epoch])[0], 3)
        for samples in (trained.draw.test, trained.draw.training)
    )
    return f"Test loss {tested}, training loss {learned}"


def _calibration_words(run: Training, epoch: int) -> str:
    trained = run.result()
    found = trained.reliability(epoch)
    if not run.experiment.calibrating:
        confidence, accuracy = np.array([found.confidence, found.accuracy]) @ found.shares
        return (
            f"ECE {found.error:.3f}: on average {percent(confidence)} sure, "
            f"and {percent(accuracy)} right"
        )
    temperature = _temperature(run, epoch)
    words = (
        f"ECE {found.error:.3f}, and {trained.reliability(epoch, temperature).error:.3f} "
        f"at temperature {number(temperature, 3)}"
    )
    if np.isclose(temperature, [1 / HOTTEST, HOTTEST]).any():
        words += ", which is the limit: the held-out rows do not settle it"
    return words


def recalls(runs: Runs, entries: tuple[Entry, ...], epoch: int) -> Node:
    header = [f"Recall of {name}" for name in training.class_names(runs[0].experiment.data)]
    rows = []
    for run, entry in zip(runs, entries, strict=True):
        tested = score(run.result().classifier, run.result().draw.test, [epoch])
        rows.append([entry.name, *map(percent, [tested.geometric_mean[0], *tested.recalls[0]])])
    return readouts.table([f"At epoch {epoch}", "Geometric mean", *header], rows)
