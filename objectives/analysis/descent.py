"""One sample's two outputs learning alone: a ← a + rate × error signal, and y = tanh(a/2)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from objectives.analysis.plane import lead, target
from objectives.base import Array, Objective, stacked
from objectives.errors import InputError
from objectives.optimisers import optimiser
from objectives.parameter import POSITIVE, Domain

_START = Domain("a pair of numbers strictly between -1 and 1", lambda y: abs(y) < 1)
_STEPS = Domain("a whole number from 1 to 1000000", lambda n: 1 <= n <= 1e6, whole=True)


@dataclass(frozen=True, kw_only=True)
class Descent:
    """How to descend. With `decay`, additive noise falls steadily to 0 over the steps."""

    start: tuple[float, float] = (-0.99, 0.99)
    rate: float = 0.1
    steps: int = 2000
    optimiser: str = "plain"
    equalised: bool = False
    decay: bool = False
    sample_class: int = 1

    def __post_init__(self) -> None:
        if np.array(self.start, dtype=object).shape != (2,):
            raise InputError(f"start must be {_START.description}, not {self.start!r}")
        y1, y2 = (_START.check("start", y) for y in self.start)
        object.__setattr__(self, "start", (y1, y2))
        object.__setattr__(self, "steps", _STEPS.check("steps", self.steps))
        object.__setattr__(self, "rate", POSITIVE.check("rate", self.rate))
        # These two refuse what they do not know.
        optimiser(self.optimiser)
        target(self.sample_class)


@dataclass(frozen=True)
class Path:
    """The outputs before each step and after the last, shape (steps + 1, 2). NaN once undefined."""

    outputs: Array
    target: Array

    @cached_property
    def hits(self) -> Array:
        return lead(self.outputs, self.target) > 0

    @property
    def steps_to_hit(self) -> int | None:
        return _first(self.hits)

    @property
    def steps_to_failure(self) -> int | None:
        """The first step at which an output is undefined, if there is one."""
        return _first(np.isnan(self.outputs).any(axis=1))

    @property
    def stalled(self) -> bool:
        """Whether the second half of the run left a miss all but where it was."""
        late = self.outputs[len(self.outputs) // 2 :]
        return not self.hits[-1] and bool(np.ptp(late, axis=0).max() < 0.002)

    @property
    def bounces(self) -> bool:
        """Whether the last steps still leap about."""
        return bool(np.abs(np.diff(self.outputs[-20:], axis=0)).max(axis=1).mean() > 0.03)


def descend(objective: Objective, how: Descent) -> Path:
    """Follow `objective` from `how.start`."""
    return descend_all([(objective, how)])[0]


def descend_all(runs: Sequence[tuple[Objective, Descent]]) -> list[Path]:
    """Many runs. Those that differ only in parameters or rate cost little more than one."""
    batches = defaultdict(list)
    for run in runs:
        objective, how = run
        batches[objective.averaged.family, replace(how, rate=1)].append(run)
    paths = {
        run: path
        for (_, how), batch in batches.items()
        for run, path in zip(batch, _descend_together(batch, how), strict=True)
    }
    return [paths[run] for run in runs]


@np.errstate(all="ignore")  # A typed formula may overflow; the path then says where.
def _descend_together(runs: list[tuple[Objective, Descent]], how: Descent) -> list[Path]:
    t = target(how.sample_class)
    fading = np.linspace(1, 0 if how.decay else 1, how.steps)[:, None]
    targets = np.stack([t + fading * o.noise(2, how.steps) for o, _ in runs], axis=1)
    rates = np.array([[own.rate] for _, own in runs])
    objective = stacked([o.averaged for o, _ in runs])
    gain = objective.equaliser if how.equalised else 1.0
    move = optimiser(how.optimiser)

    y = np.empty((how.steps + 1, len(runs), 2))
    y[0] = how.start
    net_input = 2 * np.arctanh(y[0])
    for step in range(how.steps):
        net_input += rates * move(gain * objective.push(y[step], targets[step]))
        np.tanh(net_input / 2, out=y[step + 1])
    return [Path(y[:, i].copy(), t) for i in range(len(runs))]


def _first(flags: Array) -> int | None:
    return int(flags.argmax()) if flags.any() else None
