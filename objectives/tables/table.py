"""Find the table in a file: below its title, above its footer, with or without a header."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise
from statistics import median_high, mode

from objectives.tables.columns import Column, is_number, is_word
from objectives.tables.errors import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    TableError,
    counted,
    left_out,
)
from objectives.tables.text import Row, read_text
from objectives.tables.workbook import WORKBOOKS, read_sheet

SUMMARY = re.compile(r"((grand )?totals?|sum(me)?|mean|average|gesamt):?", re.IGNORECASE)
TOO_LARGE = f"The table has more than {MOST_ROWS:,} rows or {MOST_COLUMNS} columns; keep a part."
TOO_SHORT = "The table has fewer than two rows; choose one with a row for each sample."
TOO_NARROW = (
    "The table has only one column; give it at least two, "
    "separated by commas, semicolons, tabs or spaces."
)


@dataclass(frozen=True)
class Table:
    """A file's columns. Only the digest is compared or shown, so no log holds the user's data."""

    digest: str
    columns: tuple[Column, ...] = field(compare=False, repr=False)
    has_header: bool = field(compare=False, repr=False)
    notes: tuple[str, ...] = field(compare=False, repr=False)
    sheets: tuple[str, ...] = field(compare=False, repr=False)
    sheet: str | None = field(compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.columns[0].lines)

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first five rows, as the file spells them."""
        tops = ([column.spellings[i] for i in column.spelled[:5]] for column in self.columns)
        return tuple(zip(*tops, strict=True))

    def column(self, position: int) -> Column:
        if not 0 <= position < len(self.columns):
            raise TableError(
                f"The table has no column at position {position}; "
                f"choose one from 0 to {len(self.columns) - 1}."
            )
        return self.columns[position]


def read_table(content: bytes, *, sheet: str | None = None, header: bool | None = None) -> Table:
    """Read a text file or a workbook, or raise a TableError that says what to change."""
    if len(content) > MOST_BYTES:
        raise TableError(f"The file is larger than {MOST_BYTES // 10**6} MB; keep a part of it.")
    if content[:4] in WORKBOOKS:
        (every, sheets, sheet), separator = read_sheet(content, sheet), None
    else:
        (every, separator), sheets, sheet = read_text(content), (), None
    notes: list[str] = []
    try:
        rows = _aligned(_without_remarks(_filled_rows(every, notes), notes), separator)
        header = _has_header(rows) if header is None else header
        names = rows[0][1] if header else ("",) * len(rows[0][1])
        columns = _columns(names, _under_header(rows, notes) if header else rows, notes)
    except TableError as error:
        error.sheets = sheets
        raise
    marks = {mark for column in columns if len(column.readings) == 1 for mark in column.readings}
    for column in columns:
        column.choose_decimal_mark(marks, separator)
    digest = sha256(repr((sheet, header)).encode() + content).hexdigest()
    return Table(digest, columns, header, tuple(notes), sheets, sheet)


def _filled_rows(every: Iterable[Row], notes: list[str]) -> list[Row]:
    rows, empty, widest = [], 0, 2 * MOST_COLUMNS
    for line, cells in every:
        if any(cells):
            rows.append((line, cells[:widest]))
        else:
            empty += 1
        # The limits are generous here, since titles and margins have yet to be left out.
        if len(rows) > 2 * MOST_ROWS or empty > 10 * MOST_ROWS or any(cells[widest:]):
            raise TableError(TOO_LARGE)
    if len(rows) < 2:
        raise TableError(TOO_SHORT)
    notes += left_out(empty, "empty row")
    return rows


def _without_remarks(rows: list[Row], notes: list[str]) -> list[Row]:
    """A title or a footer has words, and fills far fewer cells than a row of the table."""
    usual = median_high(sum(map(bool, cells)) for _, cells in rows[:1000])
    if usual < 2:
        raise TableError(TOO_NARROW)

    def is_remark(cells: Sequence[str]) -> bool:
        filled = sum(map(bool, cells))
        sparse = filled == 1 or not any(cells[usual // 2 :])
        return (cells[0].startswith("#") and filled < usual) or (
            sparse and any(map(is_word, cells))
        )

    start, end = 0, len(rows)
    while start < end and is_remark(rows[start][1]):
        start += 1
    while start < end and is_remark(last := rows[end - 1][1]) and not any(map(is_number, last)):
        end -= 1
    word = next(filter(None, rows[end - 1][1]))
    if end - start > 2 and SUMMARY.fullmatch(word) and word not in rows[end - 2][1]:
        end -= 1
    if end - start < 2:
        raise TableError(TOO_SHORT)
    # Over rows that have one comma too many in each number, the header looks like a title.
    if start and 1 < len(rows[start - 1][1]) == usual / 2 and not _has_header(rows[start:end]):
        start -= 1
    notes += left_out(start, "title line") + left_out(len(rows) - end, "line", " below the table")
    return rows[start:end]


def _aligned(rows: list[Row], separator: str | None) -> list[Row]:
    """Rows of one width. They may differ in the empty cells at their ends, but in no other way."""
    (top_line, top), usual = rows[0], mode(len(cells) for _, cells in rows[1:])
    # R numbers the rows but gives that column no cell in the header.
    numbered = rows[1][1][0] == "1" and len({cells[0] for _, cells in rows}) == len(rows)
    if separator and len(top) == usual - 1 and numbered:
        top = ("", *top)
    width = len(top) if separator else max(len(cells) for _, cells in rows)
    least = min(usual, max(i for i, cell in enumerate(top, 1) if cell)) if separator else 0
    for line, cells in rows[1:]:
        if len(cells) < least or any(cells[width:]):
            raise TableError(
                f"Line {line} has {counted(len(cells), 'cell')} where line {top_line} has {width}; "
                "give every row the same columns, and put quotation marks around any value that "
                "holds the separator."
            )
    rows = [(top_line, top), *rows[1:]]
    return [(line, cells[:width] + ("",) * (width - len(cells))) for line, cells in rows]


def _has_header(rows: list[Row]) -> bool:
    """Whether the first row is unlike those below it."""
    top, below = rows[0][1], [cells for _, cells in rows[1:200] if cells != rows[0][1]]
    columns = list(zip(top, *below, strict=False))
    numbers = [cell for cell in top if is_number(cell)]
    words = sum(map(is_word, _above_numbers(top, below)))
    recurs = any(is_word(name) and name in cells for name, *cells in columns)
    if not numbers:
        return bool(below) and (words > 0 or not recurs)
    # Names may be numbers too: years, or the 0, 1, 2 of an unnamed data frame.
    whole = [int(name) for name in numbers if name.isdecimal() and len(name) < 5]
    counts_up = len(whole) == len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(whole))
    fractions = any(re.search(r"\d[.,]\d", cell) for cells in below for cell in cells)
    named = counts_up and (whole[0] > 1000 or not top[0] or (len(whole) > 2 and fractions))
    return not recurs and (words >= len(numbers) or named)


def _above_numbers(top: Sequence[str], below: Sequence[Sequence[str]]) -> list[str]:
    """The cells of a row that stand above columns of numbers."""
    columns = zip(top, *below, strict=False)
    return [
        name for name, *cells in columns if sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]


def _under_header(rows: list[Row], notes: list[str]) -> list[Row]:
    """The samples, without any repeats of the header and without a row of units."""
    line, names = rows[0]
    body = [row for row in rows if row[1] != names]
    if not body:
        raise TableError(TOO_SHORT)
    tops = _above_numbers(body[0][1], [cells for _, cells in body[1:50]])
    units = not any(map(is_number, body[0][1])) and 0 < len(tops) <= 2 * sum(map(is_word, tops))
    units &= len(body) > 2
    notes += left_out(len(rows) - len(body) - 1, "repeated header")
    notes += left_out(units, "row", " of units under the header")
    if any(map(is_number, names)):
        notes.append(f"Read line {line} as the header, though it holds numbers.")
    return body[units:]


def _columns(header: Sequence[str], rows: list[Row], notes: list[str]) -> tuple[Column, ...]:
    lines, body = zip(*rows, strict=True)
    named = [(name, i) for i, name in enumerate(header) if name or any(row[i] for row in body)]
    if len(rows) > MOST_ROWS or len(named) > MOST_COLUMNS:
        raise TableError(TOO_LARGE)
    if len(named) < 2:
        raise TableError(TOO_NARROW)
    columns: list[Column] = []
    for number, (given, i) in enumerate(named, start=1):
        name = " ".join(given.split()) or f"Column {number}"
        if any(name == column.name for column in columns):
            name += f" (column {number})"
        columns.append(Column(name, [row[i] for row in body], lines))
    notes += left_out(len(header) - len(named), "empty column")
    return tuple(columns)
