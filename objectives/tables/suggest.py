"""Suggest a role for each column. The user sees every suggestion, and can change it."""

import re
from dataclasses import dataclass

import numpy as np

from objectives.tables.columns import Column
from objectives.tables.errors import MOST_CATEGORIES, MOST_CLASSES
from objectives.tables.samples import most_features
from objectives.tables.table import Table

LABEL_NAME = re.compile(r"class|label|target", re.I)
OUTCOME_NAME = re.compile(
    r"(.*[ _.])?(class|label|target|outcome|response|result|diagnosis|species|survived)|y", re.I
)
AXIS_NAME = re.compile(
    r"([xtn]\d*|time|second|minute|hour|day|week|month|year|age|dose|step|epoch)s?([\W_].*)?", re.I
)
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
    ends = useful[0], useful[-1]

    def likelihood(i: int) -> tuple[int, ...]:
        counts, text = columns[i].counts, columns[i].values is None
        return i in named, i in ends, counts.sum() > 0.99 * table.rows, text or len(counts) == 2, i

    best = max(possible or useful, key=likelihood)
    # Other than in the last column, "class" may as well be a school class or a cabin class.
    by_name = LABEL_NAME.fullmatch(columns[best].name) and best == ends[1]
    # A column with a rival that was passed over, or with many numbers, may be a feature.
    rivals = [c for c in columns if 1 < len(c.counts) <= 2 * MOST_CLASSES and _repeats(c)]
    alone = rivals == [columns[best]] and best in ends and not _is_measurement(columns[best])
    return Suggestion((best,), best in possible and bool(by_name or alone) and {*named} <= {best})


def suggest_pair(table: Table) -> Suggestion:
    """The columns that most likely hold x and y."""
    columns, every = table.columns, range(len(table.columns))
    numeric = [i for i in every if _is_numeric(columns[i]) and len(columns[i].counts) > 1]
    usable = [i for i in every if i in numeric or len(columns[i].counts) == 2]
    useful = [i for i in usable if columns[i].date_formats or not _flaw(table, i)]
    pool = next(found for found in (useful, usable, list(every)) if len(found) > 1)
    axes = [i for i in pool if columns[i].date_formats]
    axes += [i for i in pool if i in numeric and AXIS_NAME.fullmatch(columns[i].name)]
    outcomes = [i for i in pool if OUTCOME_NAME.fullmatch(columns[i].name)]
    if len(pool) == 2:
        axes += [i for i in pool if i in numeric and i not in outcomes]
    ys = [i for i in pool if i not in axes[:1]]
    ys = [i for i in ys if not columns[i].date_formats] or ys
    # Tables put y last or first, and a last column of a few codes is seldom y.
    last_fits = _is_measurement(columns[ys[-1]]) or len(columns[ys[-1]].counts) == 2
    y = next((i for i in outcomes if i in ys), ys[-1] if last_fits else ys[0])
    xs = [*axes, *(i for i in pool if _is_measurement(columns[i])), *numeric, *pool]
    x = next(i for i in xs if i != y)
    others = [i for i in usable if i not in (x, y) and not _is_named_id(table, i)]
    fits = x in numeric and y in usable and not columns[y].date_formats
    return Suggestion((x, y), fits and not others and not _is_named_id(table, x))


def unhelpful_features(table: Table, label: int) -> dict[int, str]:
    """The columns that are better left out, each with the reason."""
    target = table.column(label)
    reasons = {
        i: _flaw(table, i) or ("It only repeats the label." if _same_groups(column, target) else "")
        for i, column in enumerate(table.columns)
        if i != label
    }
    widths = {i: _width(table.columns[i]) for i, reason in reasons.items() if not reason}
    while sum(widths.values()) > most_features(table):
        widest = max(widths, key=widths.__getitem__)
        reasons[widest] = f"Its {widths.pop(widest)} values would make too many features."
    return {i: reason for i, reason in reasons.items() if reason}


def _flaw(table: Table, position: int) -> str:
    """Why a column is of no use whatever the label is, or "" if it may be of use."""
    column = table.columns[position]
    if 2 * column.counts.sum() < table.rows:
        return "It is more than half empty."
    if len(column.counts) == 1:
        return "It has one value."
    if column.date_formats:
        return "It holds dates."
    if len(table.columns) > 2 and (_is_named_id(table, position) or _looks_like_id(table, column)):
        return "It numbers the rows."
    many = len(column.counts) > MOST_CATEGORIES or (len(column.counts) > 3 and not _repeats(column))
    return "It is free text." if many and not _is_numeric(column) else ""


def _is_named_id(table: Table, position: int) -> bool:
    """pandas and R give their index no name. A "class_id" repeats, and "NO" has fractions."""
    column = table.columns[position]
    named = ID_NAME.fullmatch(column.name) or (table.has_header and column.name == "Column 1")
    return bool(named) and not _repeats(column) and not _has_fractions(column)


def _looks_like_id(table: Table, column: Column) -> bool:
    """Whether it counts up from 0 or 1, or has no name and long numbers that hardly repeat."""
    values = column.values
    if values is None or _has_fractions(column) or AXIS_NAME.fullmatch(column.name):
        return False
    counts_up = len(values) > 2 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    long = np.nanmin(values) >= 1000 and len(column.counts) > 0.9 * table.rows > 20
    return bool(counts_up or (long and not table.has_header))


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


def _width(column: Column) -> int:
    return 1 if _is_numeric(column) or len(column.counts) == 2 else len(column.counts)


def _is_numeric(column: Column) -> bool:
    return bool(column.readings or column.problem or column.date_formats)


def _is_measurement(column: Column) -> bool:
    many = len(column.counts) > 10 or not _repeats(column)
    return _is_numeric(column) and (many or _has_fractions(column))


def _repeats(column: Column) -> bool:
    return bool(2 * (len(column.counts) - 1) <= column.counts.sum())


def _has_fractions(column: Column) -> bool:
    return column.values is not None and bool((column.values % 1 > 0).any())
