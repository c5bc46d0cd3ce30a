"""The points of the Fit page: made up or read from a table, then edited by clicks."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from htpy import Node

from layouts.components import controls
from layouts.engine.cache import cached
from layouts.engine.link import Link, Texts, Upload
from layouts.engine.plot import Extent
from layouts.engine.settings import Choice, Number, Numbers, Switch
from layouts.pages.fit.scales import DateScale, LogScale, Scale, looks_logarithmic
from layouts.pages.parts import columns, network, upload
from objectives.base import Array, Indices
from objectives.errors import InputError
from objectives.tables import Paired, Table, TableError, paired
from objectives.training import fitting
from objectives.training.neighbours import left_to_right, without_outliers

DATA = upload.data_setting("wave", {"wave": "Wave", "binary": "Zeros and ones"})
TAILS = Choice(
    "noise",
    "The kind of noise",
    "gaussian",
    {"gaussian": "Gaussian noise", "heavy": "Heavy-tailed"},
)
SPREAD = Number("spread", "Noise level", 0.1, 0, 0.4, 0.01)
MOST_CLICKS = 60
LARGEST = 1e30


@dataclass(frozen=True)
class Source:
    """Points before any click. The network sees them through `to_unit`."""

    name: str
    heavy_tails: bool = False
    spread: float = 0
    seed: int = 0
    table: Table | None = None
    columns: tuple[int, int] = (0, 1)
    log_x: bool = False
    read: Paired | None = field(default=None, compare=False, repr=False)

    @cached_property
    def xy(self) -> Array:
        if self.read:
            return np.column_stack([self.read.x, self.read.y])
        if self.binary:
            return np.column_stack(fitting.zeros_and_ones(200, self.seed))
        return np.column_stack(
            fitting.noisy_wave(40, self.spread, heavy_tails=self.heavy_tails, seed=self.seed)
        )

    @property
    def binary(self) -> bool:
        return bool(self.read.class_names) if self.read else self.name == "binary"

    @property
    def dates(self) -> bool:
        return bool(self.read and self.read.dates)

    @property
    def class_names(self) -> tuple[str, ...]:
        """What y = 0 and y = 1 stand for, if the table calls them something else."""
        return self.read.class_names if self.read and self.read.recoded else ()

    @cached_property
    def x_scale(self) -> Scale:
        kind = DateScale if self.dates else LogScale if self.log_x else Scale
        return kind.spanning(self.xy[:, 0]) if self.read else Scale()

    @cached_property
    def y_scale(self) -> Scale:
        """It spans the curve with its peaks, and leaves lone outliers out of account."""
        if not self.read or self.binary:
            return Scale()
        x, y = self.xy.T
        outline = without_outliers(y[left_to_right(x)])
        return Scale.spanning(outline if np.ptp(outline) else y)

    def to_unit(self, points: Array) -> Array:
        """Points scaled to about unit size, with x held in [-1, 1] and y too small to overflow."""
        x, y = np.transpose(points)
        scaled = np.column_stack([self.x_scale.to_unit(x), self.y_scale.to_unit(y)])
        return np.clip(scaled, (-1, -LARGEST), (1, LARGEST))

    @cached_property
    def extent(self) -> Extent:
        """What the plot shows: room for outliers, though the wildest fall outside."""
        low, high = (-0.1, 1.1) if self.binary else (-2, 2)
        if self.read and not self.binary:
            # The tip of a sharp peak looks like an outlier, so the plot stretches some way for it.
            t = self.y_scale.to_unit(self.xy[:, 1])
            near = 1.1 * t[np.abs(t) <= max(10, 2 * np.quantile(np.abs(t), 0.95))]
            low, high = near.min(initial=low), near.max(initial=high)
        left, right = self.x_scale.from_unit([-1.03, 1.03]).tolist()
        bottom, top = self.y_scale.from_unit([low, high]).tolist()
        return Extent((left, right), (bottom, top))

    @cached_property
    def log_setting(self) -> Switch | None:
        """The switch for a logarithmic x axis, if x can have one."""
        if not self.read or self.dates or self.read.x.min() <= 0:
            return None
        return Switch(f"{self.prefix}log", "Logarithmic x", looks_logarithmic(self.read.x))

    @property
    def prefix(self) -> str:
        """A table's clicks and limits stay out of the link, and belong to one pair of columns."""
        return "_{}x{}_".format(*self.columns) if self.table else ""

    @property
    def click_settings(self) -> tuple[Numbers, Numbers]:
        added = Numbers(f"{self.prefix}added", "The added points", 2, MOST_CLICKS)
        removed = Numbers(f"{self.prefix}removed", "The removed points", 1, MOST_CLICKS)
        return added, removed


@dataclass(frozen=True)
class Points:
    """A source after the clicks: `added` is x, y, x, y, …, and `removed` holds row numbers."""

    source: Source
    added: tuple[float, ...] = ()
    removed: tuple[float, ...] = ()

    @cached_property
    def kept(self) -> Indices:
        return np.flatnonzero(~np.isin(np.arange(len(self.source.xy)), self.removed))

    @cached_property
    def xy(self) -> Array:
        added = np.reshape(self.added, (-1, 2)).astype(float)
        added[:, 0] = np.clip(added[:, 0], self.source.xy[:, 0].min(), self.source.xy[:, 0].max())
        if self.source.binary:
            added[:, 1] = added[:, 1] > 0.5
        return np.vstack([self.source.xy[self.kept], added])

    @property
    def shown(self) -> Array:
        """Each point, or where it leaves the plot."""
        bottom, top = self.source.extent.y
        return np.clip(self.xy, (-np.inf, bottom), (np.inf, top))

    def clicked(self, x: float, y: float) -> Texts:
        """The settings with the point under the click removed, or else one added there."""
        added, removed = self.source.click_settings
        left, right = self.source.extent.x
        if not left <= x <= right:
            low, high = (
                self.source.x_scale.text(end(self.source.xy[:, 0])) for end in (np.min, np.max)
            )
            raise InputError(f"A point's x must lie among the data's, from {low} to {high}.")
        across = self.source.x_scale.to_unit
        gaps_x = (across(self.shown[:, 0]) - across(x)) / (across(right) - across(left))
        gaps_y = (self.shown[:, 1] - y) / np.ptp(self.source.extent.y)
        distances = np.hypot(gaps_x, 0.6 * gaps_y)
        nearest = int(distances.argmin())
        if distances[nearest] > 0.015:
            return {added.key: added.write((*self.added, x, y))}
        if len(distances) <= 2:
            raise InputError("A fit needs at least two points.")
        if nearest < len(self.kept):
            return {removed.key: removed.write((*self.removed, self.kept[nearest]))}
        at = 2 * (nearest - len(self.kept))
        return {added.key: added.write(self.added[:at] + self.added[at + 2 :])}


def take_points(link: Link) -> tuple[Points, columns.Selection | None]:
    """The points that the link asks for. Clicks that leave fewer than two are ignored."""
    name, seed = upload.take_data(link, DATA), int(link.take(network.SEED))
    selection = None
    if link.upload and name == upload.TABLE:
        source, selection = _take_columns(link, link.upload)
        if source.log_setting and link.take(source.log_setting):
            source = _with_log_x(source)
    elif name == "binary":
        source = Source(name, seed=seed)
    else:
        source = Source(name, link.take(TAILS) == "heavy", link.take(SPREAD), seed)
    points = Points(source, *(link.take(each, control="added") for each in source.click_settings))
    return points if len(points.xy) >= 2 else Points(source), selection


def _take_columns(link: Link, file: Upload) -> tuple[Source, columns.Selection]:
    """Until the columns are settled, the wave stands in, so that settings are kept."""
    selection = columns.take(link, file, columns.FIT)
    try:
        if selection.table:
            return _read(selection.table, *selection.main), selection
    except TableError as error:
        selection = selection.refused(str(error))
    return Source("wave"), selection


@cached(1)
def _read(table: Table, x: int, y: int) -> Source:
    return Source(upload.TABLE, table=table, columns=(x, y), read=paired(table, x, y))


@cached(1)
def _with_log_x(source: Source) -> Source:
    return replace(source, log_x=True)


def data_controls(name: str) -> Node:
    return [controls.choice(TAILS), controls.slider(SPREAD)] if name == "wave" else []
