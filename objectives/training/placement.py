"""Initial weights that put the hidden units where the data change.

Random weights give gentle units, and gradient descent takes very long to make one steep enough
for a narrow peak. Here a unit is a row (centre, ln width), and puts out tanh((x - centre)/width).
"""

import math
from dataclasses import replace

import numpy as np

from objectives.base import Array
from objectives.training.network import Network

# Beyond this many points, neighbours are averaged, which bounds the work.
_MOST_POINTS = 500
# The cost of a squared output weight. It keeps large units from cancelling each other.
_RIDGE = 1e-4
# A mean squared residual that is too small to see, for targets of unit size.
_UNSEEN = 1e-5


def placed(network: Network, x: Array, t: Array) -> Network:
    """`network` with weights that roughly give the net output `t` at the ascending inputs `x`.

    Units that are not needed keep their weights, and start with no say in the output.
    """
    starts = np.unique(np.linspace(0, len(x), _MOST_POINTS, endpoint=False).astype(int))
    x, t = (np.add.reduceat(values, starts) / np.diff(starts, append=len(x)) for values in (x, t))
    size = max(np.abs(t).max(), 1)
    network = replace(network, weights=network.weights.copy())
    (slopes, biases), (second, second_biases), *third = network.layers
    if third:
        # One unit of the second hidden layer carries the curve, within its nearly straight part.
        [(output, output_bias)] = third
        output[:], output_bias[:], output[0] = 0, 0, 2 * size
        t, size = 2 * np.arctanh(t / (2 * size)), 1
    units = _chosen_units(x, t / size, slopes.size)
    bias, *heights = size * _least_squares(units, x, t / size)[0]
    used, centres, widths = len(units), units[:, 0], np.exp(units[:, 1])
    slopes[0, :used], biases[0, :used] = 2 / widths, -2 * centres / widths
    second[:, 0], second[:used, 0], second_biases[0, 0] = 0, heights, bias
    return network


def _chosen_units(x: Array, t: Array, most: int) -> Array:
    """Add the step or bump that helps most, again and again, and keep the best stage."""
    candidates, points = _candidates(np.unique(x)), len(x)
    # A point halfway between each two neighbours keeps the curve from swinging wide there.
    x, t = (np.append(values, (values[:-1] + values[1:]) / 2) for values in (x, t))
    steps = _activities(candidates, x)
    # A bump is the difference of two neighbouring steps.
    shapes = np.hstack([steps, np.diff(steps)])
    sizes = np.sum(shapes**2, axis=0)
    stages = [units := np.empty((0, 2))]
    while len(units) < most and len(candidates) and _cost(units, x, t) > _UNSEEN:
        basis = np.linalg.qr(_design(units, x)).Q
        new_sizes = sizes - np.sum((basis.T @ shapes) ** 2, axis=0)
        gains = ((t - basis @ (basis.T @ t)) @ shapes) ** 2 / (new_sizes + 2 * _RIDGE)
        room_for_bump = len(units) + 2 <= most
        is_bump, best = divmod(
            gains[: None if room_for_bump else len(candidates)].argmax(), len(candidates)
        )
        units = _refined(np.vstack([units, candidates[best : best + 1 + is_bump]]), x, t)
        stages.append(units)

    def information_criterion(units: Array) -> float:
        """Schwarz's, for three weights a unit. It turns down units that only follow noise."""
        residuals = _least_squares(units, x, t)[1][:points]
        misfit = points * math.log(np.mean(residuals**2) + _UNSEEN)
        return misfit + 3 * len(units) * math.log(points)

    return min(stages, key=information_criterion)


def _candidates(x: Array) -> Array:
    """Units that rise between neighbouring points, between every second point, and so on."""
    units = [np.empty((0, 2))]
    for stride in 2 ** np.arange((len(x) - 1).bit_length()):
        edges = np.append(x[:-1:stride], x[-1])
        units.append(np.column_stack([(edges[:-1] + edges[1:]) / 2, np.log(np.diff(edges) / 2)]))
    return np.vstack(units)


def _refined(units: Array, x: Array, t: Array) -> Array:
    """The units after a few Levenberg-Marquardt steps on their centres and widths."""
    damping = 1e-2
    weights, residuals = _least_squares(units, x, t)
    for _ in range(12):
        widths = np.exp(units[:, 1])
        z = (x[:, None] - units[:, 0]) / widths
        slopes = -weights[1:] * (1 - np.tanh(z) ** 2)
        jacobian = np.hstack([slopes, slopes * z, _design(units, x)])
        curvature = jacobian.T @ jacobian + damping * np.eye(jacobian.shape[1])
        step = np.linalg.solve(curvature, jacobian.T @ residuals[: len(x)]).clip(-1, 1)
        shifts, stretches = step[: 2 * len(units)].reshape(2, -1)
        moved = units + np.column_stack([shifts * widths, stretches])
        new_weights, new_residuals = _least_squares(moved, x, t)
        if new_residuals @ new_residuals < residuals @ residuals:
            units, weights, residuals, damping = moved, new_weights, new_residuals, damping / 3
        else:
            damping *= 10
    return units


def _cost(units: Array, x: Array, t: Array) -> float:
    return float(np.sum(_least_squares(units, x, t)[1] ** 2) / len(x))


def _least_squares(units: Array, x: Array, t: Array) -> tuple[Array, Array]:
    """The output's bias and weights, and the residuals followed by those of the ridge."""
    design = np.vstack([_design(units, x), math.sqrt(_RIDGE) * np.eye(len(units) + 1)[1:]])
    wanted = np.append(t, np.zeros(len(units)))
    weights = np.linalg.solve(design.T @ design, design.T @ wanted)
    return weights, wanted - design @ weights


def _design(units: Array, x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), _activities(units, x)])


def _activities(units: Array, x: Array) -> Array:
    return np.tanh((x[:, None] - units[:, 0]) / np.exp(units[:, 1]))
