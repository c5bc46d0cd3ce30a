"""The settings of a training experiment: taken from the link, and offered as controls."""

import math
from dataclasses import replace

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.arrangement import row
from layouts.components.rendering import control
from layouts.engine.cache import cached
from layouts.engine.link import Link
from layouts.engine.settings import Number, Switch, with_stops
from layouts.pages.parts import columns, descent, upload
from layouts.pages.parts.head import HEAD
from layouts.pages.parts.network import HIDDEN, LAYERS, SEED, take_hidden
from objectives.tables import Table, TableError
from objectives.training import Recipe
from objectives.training.datasets import class_count
from objectives.training.experiment import Experiment, FromTable, MadeUp

SHAPES = {
    "gaussians": "Gaussians",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    "spiral": "Spiral",
    "three": "Three classes",
}
DATA = upload.data_setting(MadeUp.shape, SHAPES)
SHARE = Number("share", "Class 1's share", 0.5, 0.02, 0.5, 0.01)
SHARES = {2: SHARE, 3: replace(SHARE, default=0.33, high=0.33)}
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
TEMPERATURE = Switch("temperature", "Temperature scaling")


def take_data(link: Link) -> tuple[MadeUp | FromTable, columns.Selection | None]:
    """Until a table's columns are settled, made-up data stand in, so that settings are kept."""
    shape = upload.take_data(link, DATA)
    if link.upload is None or shape != upload.TABLE:
        size, share = int(link.take(SIZE)), link.take(SHARES[class_count(shape)])
        return MadeUp(shape, size, share, link.take(FLIPPED)), None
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


def take_experiment(link: Link, data: MadeUp | FromTable) -> Experiment:
    """The experiment that the link asks for, as yet without objectives."""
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
    return Experiment(
        (),
        data,
        recipe,
        link.take(descent.EQUALISED),
        link.take(WEIGHT),
        link.take(HEAD),
        link.take(TEMPERATURE),
    )


def data_controls(data: MadeUp | FromTable) -> Node:
    return [controls.slider(setting) for setting in (SHARES[data.classes], FLIPPED, SIZE)]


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
