"""The settings of a training experiment: taken from the link, and offered as controls."""

import math
from dataclasses import replace
from itertools import pairwise

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.arrangement import row
from layouts.components.rendering import control
from layouts.engine.cache import cached
from layouts.engine.link import Link
from layouts.engine.settings import Number, with_stops
from layouts.pages.parts import columns, descent, upload
from layouts.pages.parts.network import HIDDEN, LAYERS, SEED, take_hidden
from layouts.pages.parts.objective import typed_length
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
DATA = upload.data_setting(MadeUp.shape, SHAPES)
SHARE = Number("share", "Class 1's share", MadeUp.share, 0.02, 0.5, 0.01)
FLIPPED = Number("flipped", "Flipped labels", MadeUp.flipped, 0, 0.4, 0.01)
SIZE = with_stops(
    "size", "Samples", MadeUp.size, (20, 50, 100, 200, 400, 700, 1000, 2000), whole=True
)

SCALE = with_stops(
    "scale", "Initial weights", Recipe.weight_scale, (0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30)
)

RATE = replace(descent.RATE, label="Learning rate", default=Recipe.rate)
# Adam's moves have about the size of its rate, whatever the push, so it needs a smaller one.
RATES = {
    "plain": RATE,
    "momentum": replace(RATE, default=0.05),
    "adam": replace(RATE, default=0.02),
}
EPOCHS = with_stops(
    "epochs", "Epochs", Recipe.epochs, (10, 20, 50, 100, 200, 300, 500, 1000), whole=True, low=1
)
WEIGHT = with_stops(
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
    shape = upload.take_data(link, DATA)
    if link.upload is None or shape != upload.TABLE:
        return MadeUp(shape, int(link.take(SIZE)), link.take(SHARE), link.take(FLIPPED)), None
    selection = columns.take(link, link.upload, columns.TRAIN)
    try:
        if selection.table:
            return _from_table(selection.table, selection.main[0], selection.features), selection
    except TableError as error:
        selection = selection.refused(str(error))
    return MadeUp(), selection


@cached(1)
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
    epochs = max(1, min(recipe.epochs, int(SECONDS / seconds_to_train(asked) * recipe.epochs)))
    return replace(asked, recipe=replace(recipe, epochs=epochs))


def weights_in(experiment: Experiment) -> int:
    sizes = (experiment.data.inputs, *experiment.recipe.hidden, experiment.data.classes)
    return sum((n + 1) * m for n, m in pairwise(sizes))


def seconds_to_train(experiment: Experiment) -> float:
    """An estimate from the sizes alone, so that a link gives the same run on any machine."""
    data, recipe, objectives = experiment.data, experiment.recipe, experiment.objectives
    units = data.inputs + sum(recipe.hidden) + data.classes
    per_step = 25 + 10 * len(objectives) + 4 * typed_length(objectives)
    per_row = len(objectives) * (0.0004 * weights_in(experiment) + 0.008 * units)
    return 1e-6 * data.size * (per_step / recipe.batch + per_row) * recipe.epochs


def data_controls() -> Node:
    return [controls.slider(setting) for setting in (SHARE, FLIPPED, SIZE)]


def network_controls() -> Node:
    return [
        controls.slider(HIDDEN),
        controls.choice(LAYERS),
        controls.slider(SCALE),
        controls.seed_box(SEED),
    ]


def learning_controls() -> Node:
    balance = row(
        controls.button("Balance the classes", "balance"), h.span(".hint")["sets it to P₁/P₂"]
    )
    return [
        controls.choice(descent.OPTIMISER),
        controls.slider(RATE),
        controls.switch(descent.EQUALISED),
        controls.slider(EPOCHS),
        controls.slider(WEIGHT),
        control(WEIGHT.key, balance),
    ]
