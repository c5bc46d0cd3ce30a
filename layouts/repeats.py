"""An experiment over ten seeds. Each is a request of its own; the browser keeps the tally."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from layouts.fields import Text
from layouts.figures.curves import Entry
from layouts.link import Link, Texts
from layouts.text import swatch, table
from objectives.training.experiment import Experiment

SEEDS = 10
TALLY = Text("_tally", "The tally", "", str)
_COLUMNS = ["Test accuracy", "Recall of class 1", "Geometric mean", "Incorrectly saturated"]


@dataclass(frozen=True)
class Tally:
    """The scores so far, in the order seed, objective, column. None until it is started."""

    experiment: Experiment
    scores: tuple[float, ...] | None

    @classmethod
    def take(cls, link: Link, experiment: Experiment) -> "Tally":
        stamp, *scores = link.take(TALLY).split(" ")
        return cls(experiment, tuple(map(float, scores)) if stamp == _stamp(experiment) else None)

    @property
    def done(self) -> int:
        return len(self.scores or ()) // (len(_COLUMNS) * len(self.experiment.objectives))

    @property
    def running(self) -> bool:
        return self.scores is not None and self.done < SEEDS

    def advanced(self) -> Texts:
        """The settings with one more seed's scores."""
        scores = list(self.scores or ())
        if self.done < SEEDS:
            experiment = self.experiment.reseeded(self.experiment.recipe.seed + self.done)
            for classifier in experiment.run():
                training, test = experiment.scores(classifier)
                scores += [
                    test.accuracy[0],
                    test.recalls[0, 0],
                    test.geometric_mean[0],
                    training.saturated[0],
                ]
        return {TALLY.key: " ".join([_stamp(self.experiment), *(f"{s:.6f}" for s in scores)])}


def report(tally: Tally, entries: Sequence[Entry]) -> Markup:
    if not tally.done:
        return Markup('<p class="hint">One run can be luck. Repeat it before you conclude.</p>')
    scores = 100 * np.reshape(tally.scores or (), (tally.done, len(entries), len(_COLUMNS)))
    spreads = scores.std(axis=0, ddof=min(1, tally.done - 1))
    rows = [
        [swatch(pen) + name, *map(_mean_and_spread, means, spread)]
        for (_, name, pen), means, spread in zip(entries, scores.mean(axis=0), spreads, strict=True)
    ]
    first = tally.experiment.recipe.seed
    caption = (
        f"Mean ± standard deviation at the last epoch, over seeds {first} to "
        f"{first + tally.done - 1}. Each seed draws its own samples, weights and batches."
    )
    progress = Markup(
        '<p><progress max="{0}" value="{1}" aria-label="Seeds done"></progress> '
        "{1} of {0} seeds</p>"
    )
    return progress.format(SEEDS, tally.done) + table(["Objective", *_COLUMNS], rows, caption)


def _mean_and_spread(mean: float, spread: float) -> str:
    return "diverged" if np.isnan(mean) else f"{mean:.1f}% ± {spread:.1f}"


def _stamp(experiment: Experiment) -> str:
    return hashlib.blake2s(repr(experiment).encode(), digest_size=8).hexdigest()
