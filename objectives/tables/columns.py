"""Read columns of text as numbers, where that is safe."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from objectives.base import Array
from objectives.tables.limits import MOST_CLASSES, TableError
from objectives.tables.spelling import (
    MISFIT,
    MISSING,
    MISSING_NUMBER,
    UNITS,
    bare,
    for_python,
    is_word,
    signed,
)
from objectives.tables.wording import quoted

_DATE = re.compile(r"\d{1,4}([-/. ])(\d{1,2}|[A-Za-z]{3,9})\1\d{1,4}")
# Accounts write a dash for nought.
_NOUGHT = re.compile(r"^ *([$€£¥]) *- *$|^ *- *([$€£¥]) *$", re.MULTILINE)
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789+-eE\n")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]
    values: Array | None  # None for text; nan where a number is missing.

    @property
    def dates(self) -> bool:
        first = next(filter(is_word, self.cells), "") if self.values is None else ""
        return bool(_DATE.match(first))

    @cached_property
    def mostly_empty(self) -> bool:
        if self.values is not None:
            return bool(np.isnan(self.values).mean() > 0.5)
        return 2 * sum(cell.casefold() in MISSING for cell in self.cells) > len(self.cells)


def read_columns(
    named: Sequence[tuple[str, Sequence[str]]], lines: Sequence[int], delimiter: str | None
) -> tuple[Column, ...]:
    """A column such as 1,234 and 5,678 takes the decimal mark that the others agree on."""
    readings = [_readings(name, cells, lines) for name, cells in named]
    proven = {mark for reading in readings if len(reading) == 1 for mark in reading}
    columns = []
    for (name, cells), reading in zip(named, readings, strict=True):
        values = next(iter(reading.values()), None)
        if len(reading) == 2 and not np.array_equal(reading["."], reading[","], equal_nan=True):
            has_commas = any("," in cell for cell in cells)
            if has_commas and any("$" in cell or "£" in cell for cell in cells):
                values = reading["."]
            # A workbook's true numbers say nothing about those that were typed as text.
            elif len(proven) == 1 and delimiter:
                values = reading[min(proven)]
            elif not has_commas and delimiter != ";" and "," not in proven:
                values = reading["."]
            else:
                raise _ambiguous(name, cells, lines)
        if values is not None:
            if (huge := np.flatnonzero(np.abs(values) > 1e100)).size:
                raise _bad_cell(name, cells, lines, huge[0], "is too large; rescale the column")
            values.flags.writeable = False
        columns.append(Column(name, cells, values))
    return tuple(columns)


def _readings(name: str, cells: Sequence[str], lines: Sequence[int]) -> dict[str, Array]:
    """The column's values under each decimal mark that fits all of it. Text has none."""
    with suppress(ValueError):
        return _plain_readings(cells)
    kept = ["" if cell.casefold() in MISSING_NUMBER else cell.replace("\n", " ") for cell in cells]
    if not any(kept):
        return {}
    text = _NOUGHT.sub(r"\g<1>0\g<2>", "\n".join(kept))
    kept = text.split("\n")
    if "(" in text or "-\n" in text + "\n":
        text = "\n".join(map(signed, kept))
    for unit in UNITS:
        if text.count(unit) == len(kept) - kept.count(""):
            text = "\n".join(map(bare, kept))
    misfits = {mark: MISFIT[mark].search(text) for mark in ".,"}
    readings = {mark: _floats(text, mark) for mark, misfit in misfits.items() if not misfit}
    if readings or _is_text(kept):
        return readings
    # The mark that fits for longer is the column's own, so its misfit is the odd cell.
    row = text.count("\n", 0, max(misfit.start() for misfit in misfits.values() if misfit))
    if is_word(cells[row]):
        raise _bad_cell(name, cells, lines, row, "is not a number; correct it or empty the cell")
    raise _bad_cell(
        name, cells, lines, row, "is written unlike other numbers there; write them all one way"
    )


def _plain_readings(cells: Sequence[str]) -> dict[str, Array]:
    """The quick way, for the usual column: digits, one kind of mark, and nothing missing."""
    text = "\n".join(cells)
    marks = "".join(set(text.translate(_WITHOUT_DIGITS)))
    if marks not in ("", ".", ",") or text.count("\n") >= len(cells):
        raise ValueError("not plain")
    plain = text.replace(",", ".").split("\n") if marks == "," else cells
    values = np.fromiter(map(float, plain), np.float64, len(cells))
    if not marks:
        return {".": values, ",": values}
    other = "," if marks == "." else "."
    if MISFIT[other].search(text):
        return {marks: values}
    return {marks: values, other: _floats(text, other)}


def _floats(text: str, mark: str) -> Array:
    return np.array([float(cell or "nan") for cell in for_python(text, mark).split("\n")])


def _is_text(cells: Sequence[str]) -> bool:
    """Whether the words are too many, or too regular, to be slips in a column of numbers."""
    present = list(filter(None, cells))
    slips = min(max(len(present) // 10, 2), (len(present) - 1) // 2)
    words = list(islice(filter(is_word, present), slips + 1))
    classes = len(set(words)) < len(words) and len(set(present)) <= min(MOST_CLASSES, slips * 2)
    return len(words) > slips or classes


def _ambiguous(name: str, cells: Sequence[str], lines: Sequence[int]) -> TableError:
    row = next(i for i, cell in enumerate(cells) if {",", "."} & set(cell) and not is_word(cell))
    problem = (
        "could hold a decimal mark or a thousands separator; remove the separators, "
        "or write one of the values with a fourth decimal"
    )
    return _bad_cell(name, cells, lines, row, problem)


def _bad_cell(
    name: str, cells: Sequence[str], lines: Sequence[int], row: int, problem: str
) -> TableError:
    return TableError(
        f"On line {lines[row]}, {quoted(cells[row])} in column {quoted(name)} {problem}."
    )
