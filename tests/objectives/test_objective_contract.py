import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from objective_cases import every_method, every_objective, one_hot, slider_ends
from oracle import DEFINITIONS

from objectives import CATALOG, GROUPS, get

pytestmark = pytest.mark.filterwarnings("error")


@every_objective
@every_method
def test_a_broadcast_batch_equals_its_patterns_one_by_one(objective, method):
    ask = getattr(objective, method)
    for outputs in DEFINITIONS[objective.key].outputs:
        y = np.random.default_rng(0).uniform(-1, 1, (4, 1, outputs))
        t = np.array([one_hot(outputs, correct) for correct in range(outputs)])
        one_by_one = [[ask(pattern[0], target) for target in t] for pattern in y]
        per_output = (outputs,) if method in ("gradient", "error_signal") else ()
        assert ask(y, t).shape == (4, outputs, *per_output)
        assert_allclose(ask(y, t), one_by_one, rtol=1e-12)


@every_objective
@every_method
@pytest.mark.parametrize("convert", [list, tuple, np.int8, np.float32])
def test_any_real_array_like_is_worked_in_float64(objective, method, convert):
    ask = getattr(objective, method)
    expected = ask(np.array([0.0, -1.0]), np.array([1.0, -1.0]))
    assert_array_equal(ask(convert([0, -1]), convert([1, -1])), expected, strict=True)


@every_objective
@every_method
def test_an_empty_batch_has_an_empty_answer(objective, method):
    assert len(getattr(objective, method)(np.empty((0, 2)), [1, -1])) == 0


@every_objective
@every_method
def test_the_arguments_are_left_alone(objective, method):
    y, t = np.array([0.3, -0.8]), np.array([1.0, -1.0])
    getattr(objective, method)(y, t)
    assert (y.tolist(), t.tolist()) == ([0.3, -0.8], [1, -1])


@every_objective
def test_the_closed_square_is_safe_for_any_number_of_outputs(objective):
    for tuned, outputs in product(slider_ends(objective), DEFINITIONS[objective.key].outputs):
        y = np.array(list(product([-1, -0.3, 0, 0.9, 1], repeat=outputs)))
        t = one_hot(outputs, correct=1)
        assert not np.isnan(tuned.value(y, t)).any()
        assert not np.isnan(tuned.gradient(y, t)).any()
        assert (tuned.excess(y, t) >= 0).all()
        assert np.isfinite(tuned.error_signal(y, t)).all()


def test_no_two_objectives_share_a_key():
    assert sum(map(len, GROUPS.values())) == len(CATALOG)


def test_tuning_makes_a_copy():
    assert get("nce").tuned(n=4) == get("NCE", n=4.0)
    assert get("nce").settings == {"n": 2}


@pytest.mark.parametrize(
    ("name", "value", "n", "m"), [("n", 7, 7, 7), ("n", 3, 3, 4), ("m", 1, 1, 1), ("m", 9, 2, 9)]
)
def test_dragging_one_order_past_the_other_carries_it_along(name, value, n, m):
    assert get("tn", n=2, m=4).dragged(name, value).settings == {"n": n, "m": m}


def test_the_mathematics_needs_no_user_interface(pytestconfig):
    program = """
import importlib, pkgutil, sys, objectives
for module in pkgutil.walk_packages(objectives.__path__, "objectives."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
    command = [sys.executable, "-c", program]
    loaded = set(subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True).split())
    assert "objectives.analysis.ranking" in loaded
    assert not loaded & {"dash", "plotly", "flask", "layouts"}
