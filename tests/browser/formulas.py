"""The paper's objectives for two outputs, written without the project's code."""

import numpy as np
from numpy import log

from tests.browser.driver import numbers


def order(y, t, n):
    """One output's term of nCE."""
    q = (1 - t * y) / 2
    return -2 * log(1 + t * y) + 2 * sum((1 - q**k) / k for k in range(1, n))


def noisy(y1, y2, sigma=0.2, seed=6):
    first, second = np.random.RandomState(seed).normal(0, sigma, 2)
    return (1 + first - y1) ** 2 + (-1 + second - y2) ** 2


# For a sample of class 1.
VALUE = {
    "mse": lambda y1, y2: (1 - y1) ** 2 + (1 + y2) ** 2,
    "an": noisy,
    "cfm": lambda y1, y2, beta=4: 1 / (1 + np.exp(beta * (y2 - y1))),
    "mls": lambda y1, y2: log(1 + (1 - y1) ** 2 / 2) + log(1 + (1 + y2) ** 2 / 2),
    "ce": lambda y1, y2: -2 * log((1 + y1) * (1 - y2)),
    "nce": lambda y1, y2, n=2: order(y1, 1, n) + order(y2, -1, n),
    "tn": lambda y1, y2, n=2, m=4: order(y1, 1, n) + order(y2, -1, m),
}


def gradient(key, y1, y2, **settings):
    """By a step along the imaginary axis, which keeps the digits of the smallest slope."""
    value, h = VALUE[key], 1e-30
    return np.imag([value(y1 + h * 1j, y2, **settings), value(y1, y2 + h * 1j, **settings)]) / h


def descended(key, steps, start=(-0.99, 0.99), rate=0.1, **settings):
    """The outputs after so many steps of plain descent through the sigmoid."""
    y = np.array(start)
    for _ in range(steps):
        signal = -gradient(key, *y, **settings) * (1 - y**2) / 2
        y = np.tanh(np.arctanh(y) + rate * signal / 2)
    return y


def probe(atlas, name):
    """A probe's card: its value, gradient and error signal."""
    texts = atlas.slot(f"probe-{name}").locator("dd").all_inner_texts()
    (value,), slope, signal = map(numbers, texts[:3])
    return value, slope, signal


def assert_contours(atlas, plot, key, **settings):
    x, y, z = atlas.trace(plot, type="contour")
    np.testing.assert_allclose(z, VALUE[key](*np.meshgrid(x, y), **settings), 1e-5, 1e-6)


def field(atlas):
    """The gradient field's true values, which its contours may show on a logarithmic scale."""
    x, y, z = atlas.trace("field", type="contour")
    true = atlas.graph("field").evaluate("g => g._fullData[0].customdata?.map((row) => [...row])")
    return x, y, z if true is None else np.array(true)


def assert_shows(atlas, key, **settings):
    """Both of Explore's plots hold this objective, point for point."""
    assert_contours(atlas, "contour", key, **settings)
    x, y, z = field(atlas)
    strength = np.hypot(*gradient(key, *np.meshgrid(x, y), **settings))
    np.testing.assert_allclose(z, strength, 1e-5, 1e-12)
