"""One sample's outputs learning alone: their logits follow z ← z + rate × error signal."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from objectives.analysis.plane import Plane
from objectives.base import Array, Objective, stacked
from objectives.errors import InputError
from objectives.optimisers import optimiser
from objectives.parameter import POSITIVE, Domain

# It stands for the wrong extreme of whichever plane is chosen.
_USUAL_START: Any = object()
_STEPS = Domain("a whole number from 1 to 1000000", lambda n: 1 <= n <= 1e6, whole=True)


def wrong_extreme(plane: Plane) -> tuple[float, float]:
    """The usual start for a sample of class 1: the paper's (-0.99, 0.99), in other terms."""
    if plane.in_logits:
        return -5.2933, 5.2933
    return {"tanh": (-0.99, 0.99), "sigmoid": (0.005, 0.995), "softmax": (0.005, 0.99)}[plane.head]


@dataclass(frozen=True, kw_only=True)
class Descent:
    """How to descend. With `decay`, additive noise falls steadily to 0 over the steps.

    `start` is in the coordinates of the plane that `head` and `axes` choose.
    """

    start: tuple[float, float] = _USUAL_START
    rate: float = 0.1
    steps: int = 2000
    optimiser: str = "plain"
    equalised: bool = False
    decay: bool = False
    sample_class: int = 1
    head: str = "tanh"
    axes: str = "outputs"

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", self._checked_start())
        object.__setattr__(self, "steps", _STEPS.check("steps", self.steps))
        object.__setattr__(self, "rate", POSITIVE.check("rate", self.rate))
        optimiser(self.optimiser)  # It refuses what it does not know.

    @property
    def plane(self) -> Plane:
        return Plane(self.head, self.axes, self.sample_class)

    def _checked_start(self) -> tuple[float, float]:
        plane = self.plane
        if self.start is _USUAL_START:
            return wrong_extreme(plane)
        low, high = plane.limits
        inside = Domain(
            f"a pair of numbers strictly between {low:g} and {high:g}", lambda y: low < y < high
        )
        if np.array(self.start, dtype=object).shape != (2,):
            raise InputError(f"start must be {inside.description}, not {self.start!r}")
        first, second = (inside.check("start", y) for y in self.start)
        if plane.is_triangle and first + second >= 1:
            raise InputError(f"start must leave the third class a probability, not {self.start!r}")
        return first, second


@dataclass(frozen=True)
class Path:
    """The coordinates before each step and after the last. They are NaN once undefined."""

    coordinates: Array
    plane: Plane

    @property
    def outputs(self) -> Array:
        return self.plane.outputs(self.coordinates)

    @cached_property
    def hits(self) -> Array:
        return self.plane.lead(self.coordinates) > 0

    @property
    def steps_to_hit(self) -> int | None:
        return _first(self.hits)

    @property
    def steps_to_failure(self) -> int | None:
        """The first step at which an output is undefined, if there is one."""
        return _first(np.isnan(self.coordinates).any(axis=1))

    @property
    def stalled(self) -> bool:
        """Whether the second half of the run left a miss all but where it was."""
        late = self.plane.signed_outputs(self.coordinates[len(self.coordinates) // 2 :])
        return not self.hits[-1] and bool(np.ptp(late, axis=0).max() < 0.002)

    @property
    def bounces(self) -> bool:
        """Whether the last steps still leap about."""
        last = self.plane.signed_outputs(self.coordinates[-20:])
        return bool(np.abs(np.diff(last, axis=0)).max(axis=1).mean() > 0.03)


def descend(objective: Objective, how: Descent) -> Path:
    """Follow `objective` from `how.start`."""
    return descend_all([(objective, how)])[0]


def descend_all(runs: Sequence[tuple[Objective, Descent]]) -> list[Path]:
    """Many runs. Those that differ only in parameters, rate or start cost little more than one."""
    batches = defaultdict(list)
    for run in runs:
        objective, how = run
        if refusal := objective.refusal(how.head):
            raise InputError(refusal)
        batches[objective.averaged.family, replace(how, rate=1, start=_USUAL_START)].append(run)
    paths = {
        run: path
        for (_, how), batch in batches.items()
        for run, path in zip(batch, _descend_together(batch, how), strict=True)
    }
    return [paths[run] for run in runs]


@np.errstate(all="ignore")  # A typed formula may overflow; the path then says where.
def _descend_together(runs: list[tuple[Objective, Descent]], how: Descent) -> list[Path]:
    plane = how.plane
    t = plane.target
    fading = np.linspace(1, 0 if how.decay else 1, how.steps)[:, None]
    targets = np.stack([t + fading * o.noise(len(t), how.steps) for o, _ in runs], axis=1)
    rates = np.array([[own.rate] for _, own in runs])
    objective = stacked([o.averaged for o, _ in runs])
    gain = objective.equaliser if how.equalised else 1.0
    move = optimiser(how.optimiser)

    starts = np.array([own.start for _, own in runs])
    z = np.empty((how.steps + 1, len(runs), len(t)))
    z[0] = plane.logits(starts)
    for step in range(how.steps):
        if step == 0 and plane.is_the_papers:
            # The way to the logits and back may round a start to the other side of a kink.
            push = objective.push(starts, targets[0])
        else:
            push = objective.logit_push(z[step], targets[step], how.head)
        np.add(z[step], rates * move(gain * push), out=z[step + 1])
    coordinates = plane.from_logits(z)
    coordinates[0] = starts
    if plane.in_logits:
        coordinates[np.isinf(coordinates)] = np.nan
    return [Path(coordinates[:, i].copy(), plane) for i in range(len(runs))]


def _first(flags: Array) -> int | None:
    return int(flags.argmax()) if flags.any() else None
