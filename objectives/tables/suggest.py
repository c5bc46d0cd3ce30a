"""Suggest a role for each column. The user sees every suggestion, and can change it."""

import re
from dataclasses import dataclass

import numpy as np

from objectives.tables.columns import Column
from objectives.tables.errors import MOST_CLASSES
from objectives.tables.samples import MOST_CATEGORIES
from objectives.tables.table import Table

OUTCOME_NAME = re.compile(
    r"(.*[ _.])?(class|label|target|outcome|response|result|diagnosis|species|survived)|y|kind",
    re.I,
)
AXIS_NAME = re.compile(r"(x|t|time|hour|day|week|month|year|age|dose)s?([\W_].*)?", re.I)
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|index|idx|n[or]\.?|number)|id[ _].*|#|row.?(no|num|names?)?"
    r"|unnamed: \d+|\.\.\.1)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Suggestion:
    columns: tuple[int, ...]
    certain: bool  # Whether it is safe to start without asking.


def suggest_label(table: Table) -> Suggestion:
    """The column that most likely holds the classes."""
    columns = table.columns
    useful = [i for i in range(len(columns)) if not _flaw(table, i)] or [len(columns) - 1]
    possible = [i for i in useful if _could_be_label(columns[i])]
    named = [i for i, name in enumerate(table.names) if OUTCOME_NAME.fullmatch(name)]

    def likelihood(i: int) -> tuple[int, ...]:
        counts, at_an_end = columns[i].counts, i in (useful[0], useful[-1])
        categorical = columns[i].values is None or len(counts) == 2
        return i in named, at_an_end, counts.sum() > 0.99 * table.rows, categorical, i

    best = max(possible or useful, key=likelihood)
    label, rivals = columns[best], [c for c in columns if _repeats(c) and not _has_fractions(c)]
    alone = [c for c in rivals if 1 < len(c.counts) <= 2 * MOST_CLASSES] == [label]
    if table.has_header:
        # A "class" or a "species" may well be a feature if another column could be the label.
        certain = named == [best] and (alone or label.name.casefold() in ("label", "target"))
    else:
        first = best == useful[0] and all(_has_fractions(columns[i]) for i in useful[1:])
        certain = alone and (first or best == len(columns) - 1) and not _is_measurement(label)
    return Suggestion((best,), certain and best in possible)


def suggest_pair(table: Table) -> Suggestion:
    """The columns that most likely hold x and y. It is certain if no other two could be meant."""
    columns, every = table.columns, list(range(len(table.columns)))
    numeric = [i for i in every if _is_numeric(columns[i]) and len(columns[i].counts) > 1]
    usable = [i for i in every if i in numeric or len(columns[i].counts) == 2]
    useful = [i for i in usable if columns[i].date_formats or not _flaw(table, i)]
    pool = next(found for found in (useful, usable, every) if len(found) > 1)
    axes = [i for i in pool if columns[i].date_formats]
    axes += [i for i in pool if i in numeric and AXIS_NAME.fullmatch(columns[i].name)]
    ys = [i for i in pool if i not in axes[:1]]
    # Tables put y last or first, and a last column of a few codes is seldom y.
    last = len(pool) == 2 or _is_measurement(columns[ys[-1]]) or len(columns[ys[-1]].counts) == 2
    y = next((i for i in ys if OUTCOME_NAME.fullmatch(columns[i].name)), ys[-1 if last else 0])
    xs = [*axes, *(i for i in pool if _is_measurement(columns[i])), *numeric, *pool]
    x = next(i for i in xs if i != y)
    if len(pool) == 2 and x not in numeric:
        x, y = y, x
    only = {i for i in usable if not _is_named_id(table, i)} == {x, y}
    return Suggestion((x, y), only and x in numeric and not columns[y].date_formats)


def unhelpful_features(table: Table, label: int) -> dict[int, str]:
    """The columns that are better left out, each with the reason."""
    target, reasons = table.column(label), {}
    for i, column in enumerate(table.columns):
        if i != label and ((flaw := _flaw(table, i)) or _same_groups(column, target)):
            reasons[i] = flaw or "It only repeats the label."
    return reasons


def _flaw(table: Table, position: int) -> str:
    """Why a column is of no use whatever the label is, or "" if it may be of use."""
    column = table.columns[position]
    if 2 * column.counts.sum() < table.rows:
        return "It is more than half empty."
    if len(column.counts) == 1:
        return "It has one value."
    if column.date_formats:
        return "It holds dates."
    if len(table.columns) > 2 and (_is_named_id(table, position) or _is_serial(table, position)):
        return "It looks like an id."
    many = len(column.counts) > MOST_CATEGORIES or (len(column.counts) > 3 and not _repeats(column))
    return "It is free text." if many and not _is_numeric(column) else ""


def _is_named_id(table: Table, position: int) -> bool:
    """pandas and R give their index no name. A "class_id" repeats, and "NO" has fractions."""
    column = table.columns[position]
    named = ID_NAME.fullmatch(column.name) or (table.has_header and column.name == "Column 1")
    return bool(named) and not _repeats(column) and not _has_fractions(column)


def _is_serial(table: Table, position: int) -> bool:
    """Whether it counts up from 0 or 1, or is an early, unnamed column of long, rare numbers."""
    column = table.columns[position]
    if (values := column.values) is None or AXIS_NAME.fullmatch(column.name):
        return False
    counts_up = len(values) > 2 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    long = np.nanmedian(values) >= 10_000 and len(column.counts) > 0.9 * table.rows > 20
    unnamed = not table.has_header and position < min(3, len(table.columns) - 2)
    return bool(counts_up or (long and unnamed and not _has_fractions(column)))


def _could_be_label(column: Column) -> bool:
    """A few classes of one row are allowed, so that a mistyped label gets its line named."""
    lone = (column.counts == 1).sum()
    few = min(MOST_CLASSES, max(1, len(column.lines) // 20))
    return bool(2 <= len(column.counts) - lone <= MOST_CLASSES and lone <= few)


def _same_groups(column: Column, target: Column) -> bool:
    """Whether each value of one column goes with exactly one value of the other."""
    if len(column.counts) != len(target.counts):
        return False
    both = (column.codes >= 0) & (target.codes >= 0)
    pairs = column.codes[both] * len(target.counts) + target.codes[both]
    return len(np.unique(pairs)) == len(np.unique(column.codes[both])) == len(target.counts)


def _is_numeric(column: Column) -> bool:
    return bool(column.readings or column.problem or column.date_formats)


def _is_measurement(column: Column) -> bool:
    many = len(column.counts) > 10 or not _repeats(column)
    return _is_numeric(column) and (many or _has_fractions(column))


def _repeats(column: Column) -> bool:
    return bool(2 * (len(column.counts) - 1) <= column.counts.sum())


def _has_fractions(column: Column) -> bool:
    return column.values is not None and bool((column.values % 1 > 0).any())
