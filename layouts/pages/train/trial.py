"""The settings of a training experiment: taken from the link, and offered as controls."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Any

from dash import html

from layouts import columns, controls, descent, tuning, upload
from layouts.cache import remembered
from layouts.fields import Number, ladder
from layouts.link import Link
from layouts.network import HIDDEN, LAYERS, SEED, take_hidden
from objectives import Objective
from objectives.tables import Table, TableError
from objectives.training import Recipe
from objectives.training.experiment import Experiment, FromTable, MadeUp

SHAPES = {
    "gaussians": "Gaussians",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    "spiral": "Spiral",
}
SHARE = Number("share", "Class 1's share", MadeUp.share, 0.02, 0.5, 0.01)
FLIPPED = Number("flipped", "Flipped labels", MadeUp.flipped, 0, 0.4, 0.01)
SIZE = ladder("size", "Samples", MadeUp.size, (20, 50, 100, 200, 400, 700, 1000, 2000), whole=True)

SCALE = ladder(
    "scale", "Initial weights", Recipe.weight_scale, (0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30)
)

RATE = replace(descent.RATE, label="Learning rate", default=Recipe.rate)
# Adam's moves have about the size of its rate, whatever the push, so it needs a smaller one.
RATES = {
    "plain": RATE,
    "momentum": replace(RATE, default=0.05),
    "adam": replace(RATE, default=0.02),
}
EPOCHS = ladder(
    "epochs", "Epochs", Recipe.epochs, (10, 20, 50, 100, 200, 300, 500, 1000), whole=True, low=1
)
WEIGHT = ladder(
    "weight",
    "Weight of the common class",
    1,
    (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1),
    low=1e-5,
    high=10,
)

# No request may hold a core for much longer than this, so a large run is cut to fit, and says so.
SECONDS = 2


def take_data(link: Link) -> tuple[MadeUp | FromTable, columns.Selection | None]:
    """Until a table's columns are settled, made-up data stand in, so that settings are kept."""
    shape = upload.take_data(link, MadeUp.shape, SHAPES)
    if link.table is None or shape != upload.KEY:
        return MadeUp(shape, int(link.take(SIZE)), link.take(SHARE), link.take(FLIPPED)), None
    selection = columns.take(link, link.table, columns.TRAIN)
    try:
        if selection.table:
            return _from_table(selection.table, selection.main[0], selection.features), selection
    except TableError as error:
        selection = selection.refused(str(error))
    return MadeUp(), selection


@remembered(1)
def _from_table(table: Table, label: int, features: tuple[int, ...]) -> FromTable:
    return FromTable(table, label, features)


def take_experiment(
    link: Link, objectives: tuple[Objective, ...], data: MadeUp | FromTable
) -> Experiment:
    """The experiment that the link asks for, with only as many epochs as can be afforded."""
    optimiser = link.take(descent.OPTIMISER)
    recipe = Recipe(
        hidden=take_hidden(link),
        weight_scale=link.take(SCALE),
        optimiser=optimiser,
        rate=link.take(RATES[optimiser]),
        epochs=int(link.take(EPOCHS)),
        batch=max(Recipe.batch, math.ceil(data.size / 64)),
        seed=int(link.take(SEED)),
    )
    asked = Experiment(objectives, data, recipe, link.take(descent.EQUALISED), link.take(WEIGHT))
    epochs = max(1, min(recipe.epochs, int(SECONDS / _seconds_per_epoch(asked))))
    return replace(asked, recipe=replace(recipe, epochs=epochs))


def _seconds_per_epoch(experiment: Experiment) -> float:
    """An estimate from the sizes alone, so that a link gives the same run on any machine."""
    data, recipe, objectives = experiment.data, experiment.recipe, experiment.objectives
    sizes = (data.inputs, *recipe.hidden, data.classes)
    weights = sum((n + 1) * m for n, m in pairwise(sizes))
    per_step = 25 + 10 * len(objectives) + 4 * tuning.typed_length(objectives)
    per_row = len(objectives) * (0.0004 * weights + 0.008 * sum(sizes))
    return 1e-6 * data.size * (per_step / recipe.batch + per_row)


def data_controls() -> list[Any]:
    return list(map(controls.slider, (SHARE, FLIPPED, SIZE)))


def network_controls() -> list[Any]:
    seed = controls.seed_box(SEED)
    return [controls.slider(HIDDEN), controls.choice(LAYERS), controls.slider(SCALE), seed]


def learning_controls() -> list[Any]:
    return [
        controls.choice(descent.OPTIMISER),
        controls.slider(RATE),
        controls.switch(descent.EQUALISED),
        controls.slider(EPOCHS),
        controls.slider(WEIGHT),
        controls.row(
            controls.button("Balance the classes", "balance", data_control=WEIGHT.key),
            html.Span("sets it to P₁/P₂", className="hint"),
        ),
    ]
