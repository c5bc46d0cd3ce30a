"""The training of one panel's network as a job, and how much work such jobs are.

The estimates come from sizes alone, so that a link gives the same run on any machine.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from layouts.engine.jobs import Job
from layouts.pages.parts.objective import typed_length
from objectives.training.experiment import Experiment, FromTable, Trained, run_all
from objectives.training.learning import padded, stack_recipe
from objectives.training.network import weight_count

# No run may hold a core for much longer than this, so a large one is cut to fit, and says so.
SECONDS = 3
# How many times as long an error signal takes under each head.
_HEAD_WORK = {"tanh": 1, "sigmoid": 1.5, "softmax": 2}


@dataclass(frozen=True)
class Training(Job[Trained]):
    """Its experiment has one objective."""

    experiment: Experiment

    @property
    def seconds(self) -> float:
        return self.seconds_together([self])

    @classmethod
    def seconds_together(cls, jobs: Sequence[Self]) -> float:
        stacks: dict[Hashable, list[Experiment]] = {}
        for experiment in (job.experiment for job in jobs):
            shape = _rows(experiment), _sizes(experiment), stack_recipe(experiment.recipe)
            stacks.setdefault(shape, []).append(experiment)
        return sum(map(_stack_seconds, stacks.values()))

    @property
    def result_bytes(self) -> int:
        """The samples, and the weights after every epoch."""
        return 80_000 + 8 * self.experiment.recipe.epochs * weight_count(_sizes(self.experiment))

    @classmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[Trained]:
        return run_all([job.experiment for job in jobs])


def trainings(experiment: Experiment) -> tuple[Training, ...]:
    """A job for each objective."""
    return tuple(Training(replace(experiment, objectives=(o,))) for o in experiment.objectives)


def seconds(experiment: Experiment) -> float:
    return Training.seconds_together(trainings(experiment))


def affordable(experiment: Experiment) -> Experiment:
    """The experiment with only as many epochs as fit in SECONDS."""
    if (needed := seconds(experiment)) <= SECONDS:
        return experiment
    epochs = max(1, int(SECONDS / needed * experiment.recipe.epochs))
    return replace(experiment, recipe=replace(experiment.recipe, epochs=epochs))


def _rows(experiment: Experiment) -> float:
    """A table's test rows, and rows for calibrating, are each a quarter."""
    quarters_out = isinstance(experiment.data, FromTable) + experiment.calibrating
    return experiment.data.size * 0.75**quarters_out


def _sizes(experiment: Experiment) -> tuple[int, ...]:
    return experiment.data.inputs, *padded(experiment.recipe.hidden), experiment.data.classes


def _stack_seconds(stack: Sequence[Experiment]) -> float:
    """A step costs numpy's calls, once for each family, and arithmetic, once for each network."""
    rows, sizes, batch = _rows(stack[0]), _sizes(stack[0]), stack[0].recipe.batch
    inputs, *hidden, outputs = sizes
    # Objectives with the same key and formula are of one family.
    members = [(e.objectives[0].key, typed_length(e.objectives), e.head) for e in stack]
    per_step = 25 + sum(_HEAD_WORK[head] * (14 + 3 * typed) for _, typed, head in set(members))
    layers = 0.0002 * weight_count(sizes) + 0.001 * inputs + 0.004 * sum(hidden)
    per_row = sum(
        layers + _HEAD_WORK[head] * outputs * (0.02 + 0.005 * typed) for _, typed, head in members
    )
    epochs = max(experiment.recipe.epochs for experiment in stack)
    # Every draw of the samples is copied several times, which counts for a wide table.
    drawing = len({experiment.draw for experiment in stack}) * 0.1 * rows * inputs
    return 1e-6 * (drawing + epochs * (-(-rows // batch) * per_step + rows * per_row))
