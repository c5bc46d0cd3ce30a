"""Ways to draw test cases for any objective, from what it declares about itself."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st
from oracle import DEFINITIONS

from objectives import CATALOG

METHODS = ("value", "excess", "gradient", "error_signal")

every_objective = pytest.mark.parametrize("objective", CATALOG.values(), ids=CATALOG)
every_method = pytest.mark.parametrize("method", METHODS)


def one_hot(outputs, correct):
    return np.where(np.arange(outputs) == correct, 1.0, -1.0)


def sliders(objective):
    lowest = DEFINITIONS[objective.key].lowest
    return {n: replace(p, low=lowest.get(n, p.low)) for n, p in objective.parameters.items()}


def slider_stops(parameter):
    step = parameter.step or 1
    steps = round((parameter.high - parameter.low) / step)
    return st.integers(0, steps).map(lambda k: round(parameter.low + k * step, 12))


@st.composite
def tunings(draw, objective):
    for name, parameter in sliders(objective).items():
        objective = objective.dragged(name, draw(slider_stops(parameter)))
    return objective


def slider_ends(objective):
    """The objective as it is, and with each parameter at either end of its range."""
    return [objective] + [
        objective.dragged(name, end)
        for name, parameter in sliders(objective).items()
        for end in (parameter.low, parameter.high)
    ]


@st.composite
def patterns(draw, objective):
    """Outputs in the open square, as close as 2e-13 to its rim, and targets for any class."""
    outputs = draw(st.sampled_from(DEFINITIONS[objective.key].outputs))
    net_input = st.floats(-3, 3) | st.floats(-30, 30)
    net_inputs = draw(st.lists(net_input, min_size=outputs, max_size=outputs))
    return np.tanh(np.array(net_inputs) / 2), one_hot(outputs, draw(st.integers(0, outputs - 1)))
