"""A table as samples to classify."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from objectives.base import Array, Indices
from objectives.tables.categories import as_numbers, categories
from objectives.tables.columns import Column
from objectives.tables.limits import MOST_CLASSES, TableError
from objectives.tables.table import Table
from objectives.tables.wording import left_out, left_out_by_name, quoted


@dataclass(frozen=True, eq=False)
class Labelled:
    x: Array  # Shape (rows, features), in the file's own units.
    labels: Indices  # 0 is the rarest class.
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...]
    notes: tuple[str, ...]


def labelled(table: Table, label: int, features: Sequence[int]) -> Labelled:
    """The complete rows of the chosen columns. The label is never one of its own features."""
    target = table.column(label)
    chosen = [table.column(i) for i in dict.fromkeys(features) if i != label]
    numbers = {column: found for column in chosen if (found := as_numbers(column)) is not None}
    # One such column would cost most of the rows.
    numeric = [column for column in numbers if not column.mostly_empty] or list(numbers)
    if not numeric:
        raise TableError("None of the features holds numbers; choose a column that does.")
    x = np.column_stack([numbers[column] for column in numeric])
    codes, names = categories(target)
    complete = (codes >= 0) & ~np.isnan(x).any(axis=1)
    if not complete.any():
        gaps = [(codes < 0).sum(), *np.isnan(x).sum(axis=0)]
        worst = [target, *numeric][int(np.argmax(gaps))]
        raise TableError(
            f"Every row has a missing value, most often in column {quoted(worst.name)}; "
            "fill that column in or leave it out."
        )
    x, lines = x[complete], np.array(table.lines)[complete]
    found, codes, counts = np.unique(codes[complete], return_inverse=True, return_counts=True)
    names = [names[code] for code in found]
    alone = counts[codes] == 1
    _check_classes(target, names, counts, lines[alone], codes[alone])
    varies = np.ptp(x, axis=0) > 0
    if not varies.any():
        raise TableError("Each feature has the same value in every row; choose one that varies.")

    rarest_first = np.argsort(counts, kind="stable")
    constant = [column.name for column, kept in zip(numeric, varies, strict=True) if not kept]
    return Labelled(
        x=x[:, varies],
        labels=np.argsort(rarest_first)[codes],
        class_names=tuple(names[code] for code in rarest_first),
        feature_names=tuple(c.name for c, kept in zip(numeric, varies, strict=True) if kept),
        notes=(
            *left_out(table.rows - len(x), "row", " with a missing value"),
            *left_out_by_name([c.name for c in chosen if c not in numbers], "text column"),
            *left_out_by_name([c.name for c in numbers if c not in numeric], "mostly empty column"),
            *left_out_by_name(constant, "constant column"),
            *(_coding(column) for column in numeric if column.values is None),
        ),
    )


def _coding(column: Column) -> str:
    zero, one = map(quoted, categories(column)[1])
    return f"In {quoted(column.name)}, {zero} is 0 and {one} is 1."


def _check_classes(
    target: Column, names: list[str], counts: Array, lone_lines: Array, lone_codes: Array
) -> None:
    column = f"Column {quoted(target.name)}"
    if len(names) < 2:
        raise TableError(
            f"{column} has only the class {quoted(names[0])} in its complete rows; "
            "choose a label with at least two classes."
        )
    if len(names) > MOST_CLASSES or len(lone_lines) > counts.sum() / 2:
        advice = (
            "names, not classes; choose another label"
            if target.values is None
            else "a measurement; choose another label or use Fit"
        )
        raise TableError(
            f"{column} has {len(names):,} different values, where a label has 2 to "
            f"{MOST_CLASSES} that repeat. It looks like {advice}."
        )
    if len(lone_lines):
        raise TableError(
            f"{column} has the class {quoted(names[lone_codes[0]])} only on line {lone_lines[0]}, "
            "and a class needs two complete rows; correct its spelling or remove the row."
        )
