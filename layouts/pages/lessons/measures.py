"""The numbers that a lesson can quote. `{{share /?objective=mse}}` measures the view at a link."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from layouts.engine import jobs
from layouts.engine.formatting import number, percent
from layouts.engine.link import Link
from layouts.engine.query import open_link
from layouts.pages import fit, neuron, train
from layouts.pages.fit.plots import truth
from layouts.pages.parts import descent, head, probes
from layouts.pages.parts.objective import SAMPLE_CLASS, take_objective
from layouts.pages.train import repeats
from objectives import Objective
from objectives.analysis.curves import optimal_output
from objectives.analysis.plane import Plane
from objectives.analysis.ranking import misranked_on
from objectives.base import Array
from objectives.errors import InputError
from objectives.heads import sigmoid
from objectives.training.experiment import Trained
from objectives.training.fitting import Fit
from objectives.training.neuron import gradient, learn

_three_digits = partial(number, digits=3)
_two_digits = partial(number, digits=2)


@dataclass(frozen=True)
class Measure:
    """`of` takes a link to the page at `path`."""

    path: str
    of: Callable[[Link], Any]
    written: Callable[[Any], str] = _three_digits
    unit: str = ""

    @property
    def seconds(self) -> float:
        """An estimate of its work."""
        return {"": 0, "neuron": 0.1}.get(self.path, 2)


def _plane(link: Link) -> Plane:
    return head.take_plane(link, int(link.take(SAMPLE_CLASS)))


def _at_probe(method: str, link: Link, *, length: bool = False) -> float:
    """At probe A. Of a vector it is the size of the part for y1, or else its whole `length`."""
    plane = _plane(link)
    ask = partial(getattr(plane, method), _objective(link))
    answer = plane.exactly(ask, probes.take_point(link, plane, probes.settings_on(plane)["A"]))
    if not np.ndim(answer):
        return float(answer)
    return float(np.hypot.reduce(answer) if length else abs(answer[0]))


def _objective(link: Link) -> Objective:
    objective = take_objective(link)
    if refusal := objective.refusal(link.take(head.HEAD)):
        raise InputError(refusal)
    return objective


def _steps(link: Link) -> int | None:
    how, _ = descent.take_descent(link, _plane(link))
    return descent.Run(take_objective(link), how).result().path.steps_to_hit


def _share(link: Link) -> float:
    return misranked_on(_plane(link), take_objective(link)).share


def _optimum(link: Link) -> float:
    return float(optimal_output(take_objective(link), 0.9, link.take(head.HEAD)))


def _written_steps(steps: int | None) -> str:
    return f"more than {descent.USUAL.steps:,}" if steps is None else f"{steps:,}"


def _repeats(link: Link) -> repeats.Repeats:
    """The first panel's training, for each of ten seeds."""
    experiment = train.take(link)[1]
    if not experiment.objectives:
        raise InputError("none of the link's objectives can be trained with its head and data")
    return repeats.over_seeds(replace(experiment, objectives=experiment.objectives[:1]))


def _over_seeds(column: str, link: Link) -> Array:
    return repeats.final_scores(_repeats(link))[:, 0, repeats.COLUMNS.index(column)]


def _networks(link: Link) -> list[Trained]:
    trainings = repeats.flattened(_repeats(link))
    results = jobs.run(trainings)
    return [results[training] for training in trainings]


def _confidence(link: Link) -> Array:
    """The mean probability that each network gives to its own answers on the test samples."""
    answers = (
        each.classifier.probabilities(each.draw.test.x, -1, each.temperature(-1))
        for each in _networks(link)
    )
    return np.array([probabilities.max(axis=-1).mean() for probabilities in answers])


def _temperature(link: Link) -> Array:
    return np.array([each.temperature(-1) for each in _networks(link)])


def _written_spread(values: Array) -> str:
    return f"{_two_digits(values.mean())} ± {_two_digits(values.std(ddof=1))}"


def _fit(link: Link) -> Fit:
    job = fit.take_job(link)[1]
    return job.result()[0]


def _gap(link: Link) -> float:
    """The mean distance of the fitted curve from the truth."""
    job, x = fit.take_job(link)[1], np.linspace(-1, 1, 201)
    return float(np.abs(job.result()[0].curve(x) - truth(job.points.source, x)).mean())


def _logit(link: Link) -> tuple[str, Array]:
    """The first neuron's loss, and its logit at the link's step."""
    (first, *_), step = neuron.take(link)
    return first.loss, first.result()[step]


def _crossing(link: Link) -> int | None:
    """The steps until the first neuron's output is below 0.5."""
    (first, *_), _ = neuron.take(link)
    below = learn(first.loss, first.weight + first.bias, first.rate, descent.USUAL.steps) < 0
    return int(below.argmax()) if below.any() else None


def _trained(column: str) -> Measure:
    return Measure("train", partial(_over_seeds, column), repeats.mean_and_spread, "%")


MEASURES = {
    "value": Measure("", partial(_at_probe, "value")),
    "slope": Measure("", partial(_at_probe, "gradient")),
    "signal": Measure("", partial(_at_probe, "error_signal")),
    "gradient_length": Measure("", partial(_at_probe, "gradient", length=True)),
    "signal_length": Measure("", partial(_at_probe, "error_signal", length=True)),
    "share": Measure("", _share, percent, "%"),
    "steps": Measure("", _steps, _written_steps, "steps"),
    "optimum": Measure("", _optimum),
    "accuracy": _trained("Test accuracy"),
    "training": _trained("Training accuracy"),
    "recall": _trained("Recall of class 1"),
    "gmean": _trained("Geometric mean"),
    "saturated": _trained("Incorrectly saturated"),
    "ece": Measure("train", partial(_over_seeds, "Calibration error"), _written_spread),
    "confidence": Measure("train", _confidence, repeats.mean_and_spread, "%"),
    "temperature": Measure("train", _temperature, _written_spread),
    "output": Measure("neuron", lambda link: float(sigmoid(_logit(link)[1])), _two_digits),
    "gradient": Measure("neuron", lambda link: float(gradient(*_logit(link))), _two_digits),
    "crossing": Measure("neuron", _crossing, _written_steps, "steps"),
    "gap": Measure("fit", _gap, _two_digits),
    "mse": Measure("fit", lambda link: _fit(link).mse, _two_digits),
    "cost": Measure("fit", lambda link: _fit(link).fitting_term, _two_digits),
}


def measure(name: str, address: str) -> Any:
    return MEASURES[name].of(open_link(address.partition("?")[2]))
