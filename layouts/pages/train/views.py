"""The Train page's pictures of an experiment, which is run once for all of them."""

from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from layouts.cache import remembered
from layouts.fields import Number, ladder
from layouts.figures import training
from layouts.figures.curves import Entry
from layouts.figures.frame import Axis, Frame, chart, output_plane
from layouts.figures.layer import Layer
from layouts.figures.levels import round_ticks
from layouts.figures.training import Canvas, Trial
from layouts.text import percent, table
from objectives.training.experiment import Experiment, FromTable, MadeUp
from objectives.training.metrics import Scores


@remembered(16)
def epoch_field(epochs: int) -> Number:
    """Every early epoch, when most happens, and about 70 more up to the last."""
    later = np.linspace(min(60, epochs), epochs, 71).round().astype(int).tolist()
    return ladder(
        "epoch", "Epoch", epochs, tuple(sorted({*range(min(60, epochs)), *later})), whole=True
    )


@remembered(16)
def run(experiment: Experiment) -> Trial:
    stops = [int(stop) for stop in epoch_field(experiment.recipe.epochs).rungs]
    return Trial(experiment, experiment.run(), stops)


@remembered(16)
def canvas(experiment: Experiment) -> Canvas:
    return Canvas(experiment)


def data_frame(experiment: Experiment) -> Frame:
    return canvas(experiment).frame()


def decisions(experiment: Experiment, index: int, epoch: int) -> Layer:
    return canvas(experiment).decisions(run(experiment).classifiers[index], epoch)


def outputs_frame(data: MadeUp | FromTable, sample_class: int) -> Frame:
    frame = output_plane(sample_class, crowded=True)
    x, y = "own output", "best rival"
    if isinstance(data, MadeUp):
        return frame
    if data.classes == 2:
        x, y = (f"output for {name}" for name in training.class_names(data))
    return replace(frame, x=replace(frame.x, title=x), y=replace(frame.y, title=y))


def outputs(experiment: Experiment, index: int, epoch: int, sample_class: int) -> Layer:
    return run(experiment).outputs(index, epoch, sample_class)


def epoch_chart(epochs: int) -> Frame:
    ticks = [tick for tick in round_ticks(np.array([0, epochs]), 4) if tick <= epochs]
    return chart(Axis("epoch", (0, epochs), ticks), Axis("%"))


@remembered(72)
def score_curves(
    experiment: Experiment, entries: tuple[Entry, ...], name: str, of_class: int
) -> Layer:
    """Each objective's score `name` by epoch. Any other name means the recall `of_class`."""

    def shares(trained: Scores, tested: Scores) -> Any:
        named = {
            "training": trained.accuracy,
            "test": tested.accuracy,
            "saturated": trained.saturated,
            "mean": tested.geometric_mean,
        }
        return named.get(name, tested.recalls[:, of_class - 1])

    trial = run(experiment)
    return training.score_curves(
        entries, trial.epochs, np.array([shares(*s) for s in trial.history])
    )


def cursor(
    epoch: int, experiment: Experiment, entries: tuple[Entry, ...], name: str, of_class: int
) -> Layer:
    return training.cursor(score_curves(experiment, entries, name, of_class).extent, epoch)


def outcome(experiment: Experiment, index: int, epoch: int) -> str:
    """How one objective's network stands at this epoch, in words."""
    diverged_at = run(experiment).classifiers[index].diverged_at
    if diverged_at is not None and epoch >= diverged_at:
        return f"Diverged in epoch {diverged_at}: the formula was undefined or overflowed"
    trained, tested = run(experiment).scores(index, epoch)
    words = f"Test {percent(tested.accuracy[0])}, training {percent(trained.accuracy[0])}"
    if trained.saturated[0] > 0.02:
        words += f"; {percent(trained.saturated[0])} incorrectly saturated"
    return words


def recalls(
    experiment: Experiment, entries: tuple[Entry, ...], epoch: int, classes: tuple[str, ...]
) -> Markup:
    header = [f"Recall of {name}" for name in classes]
    rows = []
    for index, (_, name, _) in enumerate(entries):
        tested = run(experiment).scores(index, epoch)[1]
        rows.append([name, *map(percent, [tested.geometric_mean[0], *tested.recalls[0]])])
    return table([f"At epoch {epoch}", "Geometric mean", *header], rows)
