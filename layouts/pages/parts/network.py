"""The settings of a network that Train and Fit share."""

from layouts.engine.link import Link
from layouts.engine.settings import Choice, Number
from objectives.training import Recipe

HIDDEN = Number("hidden", "Hidden units", Recipe.hidden[0], 1, 32, 1, whole=True)
LAYERS = Choice("layers", "Hidden layers", "1", {"1": "One hidden layer", "2": "Two"})
SEED = Number("seed", "Seed", 0, 0, 2**32 - 1, whole=True)


def take_hidden(link: Link, units: Number = HIDDEN) -> tuple[int, ...]:
    """The size of each hidden layer."""
    return (int(link.take(units)),) * int(link.take(LAYERS))
