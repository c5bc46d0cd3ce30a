"""Bad input raises a ValueError that says what is allowed."""

import re

import numpy as np
import pytest
from objective_cases import every_method, every_objective

from objectives import CATALOG, get
from objectives.analysis.ranking import misranked_hits

BAD_PATTERNS = {
    "output above 1": ([1.0001, 0], [1, -1], r"\[-1, 1\]"),
    "output below -1": ([0, -3], [1, -1], r"\[-1, 1\]"),
    "infinite output": ([np.inf, 0], [1, -1], r"\[-1, 1\]"),
    "NaN output": ([np.nan, 0], [1, -1], r"\[-1, 1\]"),
    "0/1 targets": ([0, 0], [1, 0], r"\+1 or -1.*2\*t - 1"),
    "boolean targets": ([0, 0], [True, False], r"\+1 or -1"),
    "NaN target": ([0, 0], [1, np.nan], r"\+1 or -1"),
    "more outputs than targets": ([0, 0, 0], [1, -1], "same number of outputs"),
    "one target for two outputs": ([0, 0], [1], "same number of outputs"),
    "batches of two lengths": ([[0, 0]] * 3, [[1, -1]] * 2, r"\(3, 2\).*\(2, 2\).*broadcast"),
    "scalar": (0.5, [1, -1], "outputs y must be an array"),
    "no outputs": ([], [], "M at least 1"),
    "ragged": ([[0, 0], [0]], [1, -1], "outputs y must be an array"),
    "text": (["0", "0"], [1, -1], "real numbers"),
    "complex": ([0.5j, 0], [1, -1], "real numbers"),
    "no targets": ([0, 0], None, "targets t must be an array"),
}
PARAMETERS = [(key, name) for key, objective in CATALOG.items() for name in objective.parameters]


@every_objective
@every_method
def test_bad_patterns(objective, method):
    for y, t, message in BAD_PATTERNS.values():
        with pytest.raises(ValueError, match=message):
            getattr(objective, method)(y, t)


@pytest.mark.parametrize(("key", "name"), PARAMETERS)
@pytest.mark.parametrize(
    "value", [np.nan, np.inf, -np.inf, pytest.param(10**400, id="huge"), "2", None, True, 1j, [2]]
)
def test_a_parameter_must_be_a_finite_number(key, name, value):
    allowed = re.escape(f"{name} must be {get(key).parameters[name].domain.description}")
    with pytest.raises(ValueError, match=allowed):
        get(key, **{name: value})
    with pytest.raises(ValueError, match=allowed):
        get(key).dragged(name, value)


@pytest.mark.parametrize(
    ("key", "settings", "message"),
    [
        ("nce", {"n": 0}, "whole number from 1"),
        ("nce", {"n": 2.5}, "whole number from 1"),
        ("nce", {"n": 100_001}, "to 100000"),
        ("tn", {"n": 5, "m": 4}, "n must not exceed m"),
        ("cfm", {"beta": 0}, "above 0"),
        ("an", {"sigma": -0.1}, "from 0 up"),
        ("an", {"seed": -1}, "whole number from 0"),
        ("an", {"seed": 0.5}, "whole number from 0"),
        ("an", {"seed": 2**32}, "to 4294967295"),
        ("nce", {"beta": 2}, "no parameter 'beta'; it takes: n"),
        ("mse", {"n": 2}, "it takes: none"),
        ("msee", {}, "no objective 'msee'; choose from: mse, an"),
    ],
)
def test_bad_settings(key, settings, message):
    with pytest.raises(ValueError, match=message):
        get(key, **settings)


def test_dragging_an_unknown_parameter():
    with pytest.raises(ValueError, match="it takes: n, m"):
        get("tn").dragged("beta", 2)


@pytest.mark.parametrize(
    ("key", "t", "message"),
    [
        ("tn", [1], "exactly 2 outputs"),
        ("tn", [1, -1, -1], "exactly 2 outputs"),
        ("cfm", [1], "at least 2 outputs"),
        ("cfm", [1, 1], "exactly one"),
        ("cfm", [[1, -1], [-1, -1]], "exactly one"),
    ],
)
def test_targets_that_an_objective_cannot_use(key, t, message):
    with pytest.raises(ValueError, match=message):
        get(key).value(np.zeros(np.shape(t)), t)


def test_the_plane_has_two_classes():
    with pytest.raises(ValueError, match="1 or 2"):
        misranked_hits(get("mse"), 0)
