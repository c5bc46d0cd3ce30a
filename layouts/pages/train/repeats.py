"""An experiment over ten seeds. Each is a request of its own; the browser keeps the tally."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from layouts.cache import stamp
from layouts.fields import Text
from layouts.figures.curves import Entry
from layouts.figures.training import class_names
from layouts.link import Link, Texts
from layouts.text import swatch, table
from objectives.base import Array
from objectives.training.experiment import Experiment

SEEDS = 10


def _check_tally(text: str) -> None:
    if not re.fullmatch(r"\w*( (nan|[01]\.\d+))*", text):
        raise ValueError("must be as the server wrote it")


TALLY = Text("_tally", "The tally", "", _check_tally)
COLUMNS = [
    "Training accuracy",
    "Test accuracy",
    "Recall of class 1",
    "Geometric mean",
    "Incorrectly saturated",
]


@dataclass(frozen=True)
class Tally:
    """The scores so far, in the order seed, objective, column. None until it is started."""

    experiment: Experiment
    scores: tuple[float, ...] | None

    @classmethod
    def take(cls, link: Link, experiment: Experiment) -> "Tally":
        """The browser's tally, unless it was made for another experiment."""
        of, *scores = link.take(TALLY).split(" ")
        return cls(experiment, tuple(map(float, scores)) if of == stamp(experiment) else None)

    @property
    def done(self) -> int:
        return len(self.scores or ()) // (len(COLUMNS) * len(self.experiment.objectives))

    @property
    def running(self) -> bool:
        return self.scores is not None and self.done < SEEDS

    def advanced(self) -> Texts:
        """The settings with one more seed's scores."""
        scores = list(self.scores or ())
        if self.done < SEEDS:
            scores += np.ravel(final_scores(self.experiment, self.done)).tolist()
        return {TALLY.key: " ".join([stamp(self.experiment), *(f"{s:.6f}" for s in scores)])}


def report(tally: Tally, entries: Sequence[Entry]) -> Markup:
    """The progress, and a table of the scores so far."""
    if not tally.done:
        return Markup('<p class="hint">One run can be luck. Repeat it before you conclude.</p>')
    scores = np.reshape(tally.scores or (), (tally.done, len(entries), len(COLUMNS)))
    rows = [
        [swatch(pen) + name, *map(mean_and_spread, columns)]
        for (_, name, pen), columns in zip(entries, scores.transpose(1, 2, 0), strict=True)
    ]
    rarest = class_names(tally.experiment.data)[0]
    header = ["Objective", *(column.replace("class 1", rarest) for column in COLUMNS)]
    first = tally.experiment.recipe.seed
    caption = (
        f"Mean ± standard deviation at the last epoch, over seeds {first} to "
        f"{first + tally.done - 1}. Each seed draws its own samples, weights and batches."
    )
    progress = Markup(
        '<p><progress max="{0}" value="{1}" aria-label="Seeds done"></progress> '
        "{1} of {0} seeds</p>"
    )
    return progress.format(SEEDS, tally.done) + table(header, rows, caption)


def final_scores(experiment: Experiment, repeat: int) -> list[list[float]]:
    """Each objective's COLUMNS, with the seed moved on by `repeat`."""
    reseeded = experiment.reseeded(experiment.recipe.seed + repeat)
    return [
        [
            trained.accuracy[0],
            tested.accuracy[0],
            tested.recalls[0, 0],
            tested.geometric_mean[0],
            trained.saturated[0],
        ]
        for trained, tested in map(reseeded.scores, reseeded.run())
    ]


def mean_and_spread(shares: Array) -> str:
    mean, spread = shares.mean(), shares.std(ddof=min(1, len(shares) - 1))
    return "diverged" if np.isnan(mean) else f"{mean:.1%} ± {100 * spread:.1f}"
