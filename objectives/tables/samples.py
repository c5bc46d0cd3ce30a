"""A table's columns as samples to classify, or as points to fit a curve to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from objectives.base import Array, Indices
from objectives.tables.columns import Column
from objectives.tables.errors import MOST_CLASSES, TableError, counted, left_out, quoted
from objectives.tables.table import Table

MOST_CATEGORIES, MOST_FEATURES = 50, 500
MOST_VALUES = 12_800_000  # Rows times features, which fill about 100 MB.
NO_YES = {("no", "yes"), ("n", "y"), ("false", "true"), ("fail", "pass"), ("negative", "positive")}


@dataclass(frozen=True, eq=False)
class Labelled:
    x: Array  # Shape (rows, features), in the file's own units.
    missing: NDArray[np.bool_]  # Where x holds the feature's mean, because the file has no value.
    labels: Indices  # 0 is the rarest class.
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Paired:
    x: Array
    y: Array
    dates: bool  # Whether x counts days since 1970-01-01.
    class_names: tuple[str, ...]  # What y = 0 and y = 1 stand for, or () for a measurement.
    notes: tuple[str, ...]

    @property
    def recoded(self) -> bool:
        """Whether y's 0 and 1 stand for other values in the file."""
        return self.class_names not in ((), ("0", "1"))


def labelled(table: Table, label: int, features: Sequence[int]) -> Labelled:
    """The rows that have a label. The label is never one of its own features."""
    target = table.column(label)
    _check_classes(target)
    kept = target.codes >= 0
    chosen = [table.column(i) for i in dict.fromkeys(features) if i != label]
    encoded = [_encoded(column, kept) for column in chosen]
    names = tuple(name for _, feature_names, _ in encoded for name in feature_names)
    if not names:
        raise TableError("No column is a feature; choose at least one.")
    if len(names) > (most := min(MOST_FEATURES, MOST_VALUES // table.rows)):
        raise TableError(
            f"The chosen columns make {len(names):,} features, where this table may have {most}; "
            "leave out some text, which makes one for each of its values."
        )
    x = np.hstack([block for block, _, _ in encoded], dtype=np.float64)
    gaps = np.column_stack([column.codes[kept] < 0 for column in chosen])
    missing = np.repeat(gaps, [block.shape[1] for block, _, _ in encoded], axis=1)
    np.copyto(x, known_means(x, missing), where=missing)
    notes = left_out(table.rows - len(x), "row", " without a label")
    if gaps.any():
        notes.append(f"Filled in {counted(int(gaps.sum()), 'missing value')} with the mean.")
    rarest_first = np.argsort(target.counts, kind="stable")
    return Labelled(
        x=x,
        missing=missing,
        labels=np.argsort(rarest_first)[target.codes[kept]],
        class_names=tuple(map(target.category_name, rarest_first)),
        feature_names=names,
        notes=(*notes, *(note for _, _, note in encoded if note)),
    )


def known_means(x: Array, missing: NDArray[np.bool_]) -> Array:
    """Each feature's mean over the values that are not missing, or 0 if all of them are."""
    return x.sum(axis=0, where=~missing) / np.maximum(len(x) - missing.sum(axis=0), 1)


def _encoded(column: Column, kept: NDArray[np.bool_]) -> tuple[Array, list[str], str]:
    """A column's features in the kept rows, their names, and a note on how they were made."""
    name, numbers, codes = quoted(column.name), column.numbers(), column.codes[kept]
    found = np.flatnonzero(np.bincount(codes + 1)[1:])
    if len(found) < 2:
        raise TableError(f"Column {name} never varies in the labelled rows; leave it out.")
    if numbers is not None:
        note = f"{name} counts days since 1970." if column.date_formats else ""
        return numbers[kept, None], [column.name], note
    if len(found) > MOST_CATEGORIES:
        raise TableError(f"Column {name} has over {MOST_CATEGORIES} different texts; leave it out.")
    one_hot, words = codes[:, None] == found, list(map(column.category_name, found.tolist()))
    if len(found) == 2:
        note = f"In {name}, {quoted(words[0])} is 0 and {quoted(words[1])} is 1."
        return one_hot[:, 1:], [column.name], note
    note = f"{name} became {len(found)} one-hot features."
    return one_hot, [f"{column.name} = {word}" for word in words], note


def _check_classes(target: Column) -> None:
    name, counts = quoted(target.name), target.counts
    lone = np.flatnonzero(counts == 1)
    if len(counts) < 2:
        has = f"only the class {quoted(target.category_name(0))}" if len(counts) else "no values"
        raise TableError(f"Column {name} has {has}; choose a label with at least two classes.")
    if max(len(counts) - len(lone), len(lone)) > MOST_CLASSES or len(lone) > counts.sum() / 2:
        raise TableError(
            f"Column {name} has {len(counts):,} different values, where a label has 2 to "
            f"{MOST_CLASSES} that repeat; choose another label, or use Fit for a measurement."
        )
    if target.problem:
        raise TableError(target.problem)
    if len(lone):
        spelling = target.spelled[np.isin(target.codes, lone)][0]
        problem = "is the only one of its class; correct its spelling or remove the row"
        raise TableError(target.about(spelling, problem))


def paired(table: Table, x: int, y: int) -> Paired:
    """The complete rows of two columns. A y with just two values becomes 0 or 1."""
    across, up = table.column(x), table.column(y)
    if x == y:
        raise TableError(f"Column {quoted(up.name)} is both x and y; choose two columns.")
    if up.date_formats:
        raise TableError(f"Column {quoted(up.name)} holds dates, which can be x but not y.")
    inputs, outputs = across.numbers(), up.numbers()
    if inputs is None:
        raise TableError(f"Column {quoted(across.name)} holds text; choose numbers or dates for x.")
    complete = (up.codes >= 0) & ~np.isnan(inputs)
    inputs, codes, dates = inputs[complete], up.codes[complete], bool(across.date_formats)
    if len(np.unique(inputs)) < 2:
        raise TableError(f"Column {quoted(across.name)} never varies where y is known; change x.")
    notes = tuple(left_out(table.rows - len(inputs), "row", " with a missing value"))
    found, counts = np.unique(codes, return_counts=True)
    if len(found) == 2:
        words = tuple(map(up.category_name, found))
        ordered = outputs is not None or tuple(map(str.casefold, words)) in NO_YES
        if counts[0] < counts[1] and not ordered:
            found, words = found[::-1], words[::-1]
        return Paired(inputs, (codes == found[1]).astype(np.float64), dates, words, notes)
    if outputs is None:
        raise TableError(f"Column {quoted(up.name)} holds text, but not two classes; change y.")
    return Paired(inputs, outputs[complete], dates, (), notes)
