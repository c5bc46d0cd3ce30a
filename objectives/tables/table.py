"""Find the table in a file: below its title, above its footer, with or without a header."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from statistics import median_high, mode

from objectives.tables.columns import Column, is_number, is_word
from objectives.tables.errors import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TableError, left_out
from objectives.tables.formats import WORKBOOKS, Row, read_sheet, read_text

SUMMARY = re.compile(r"((grand )?totals?|sum(me)?|mean|average|gesamt):?", re.IGNORECASE)
TOO_LARGE = f"The table has more than {MOST_ROWS:,} rows or {MOST_COLUMNS} columns; keep a part."
TOO_SHORT = "The table has fewer than two rows; choose one with a row for each sample."
TOO_NARROW = "The table has only one column; it needs two, which in CSV are parted by commas."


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
            last = len(self.columns) - 1
            raise TableError(f"The table has no column {position}; choose one from 0 to {last}.")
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
        rows = _filled_rows(every, notes)
        rows = _aligned(_without_remarks(rows, separator, notes), separator)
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


def _without_remarks(rows: list[Row], separator: str | None, notes: list[str]) -> list[Row]:
    """The rows from the header down to the last sample."""
    usual = median_high(sum(map(bool, cells)) for _, cells in rows[:1000])
    width = mode(len(cells) for _, cells in reversed(rows[:1000]))
    if usual < 2:
        raise TableError(TOO_NARROW)

    def is_remark(cells: Sequence[str]) -> bool:
        filled = sum(map(bool, cells))
        sparse = filled == 1 or not any(cells[usual // 2 :])
        return (sparse and any(map(is_word, cells))) or (cells[0][:1] == "#" and filled < usual)

    start, end = 0, len(rows)
    numeric = (2 * sum(map(is_word, cells)) < len(cells) for _, cells in rows[:50])
    data = [len(cells) == width and any(map(is_number, cells)) for _, cells in rows[:50]] + [False]
    first = next((i for i, mostly in enumerate(numeric) if mostly or all(data[i : i + 2])), 0)
    if separator == " " and first:
        # Spaces part a title's words too, so only the line right above the data can be a header.
        start = first - (len(_with_row_names(rows[first - 1 : first + 2], separator)) == width)
    while start < end and is_remark(rows[start][1]):
        start += 1
    while start < end and not any(map(is_number, last := rows[end - 1][1])):
        if not is_remark(last) and not (separator and any(data) and len(last) != width):
            break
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


def _with_row_names(rows: list[Row], separator: str | None) -> tuple[str, ...]:
    """The first row. R and pandas name or number the rows, but give that column no header cell."""
    (_, top), (_, below) = rows[:2]
    named = below[0] in ("0", "1") or (separator != "," and is_word(below[0]))
    named = named and len({cells[0] for _, cells in rows[1:]}) == len(rows) - 1
    return ("", *top) if named and len(top) == len(below) - 1 == len(rows[-1][1]) - 1 else top


def _aligned(rows: list[Row], separator: str | None) -> list[Row]:
    """Rows of one width. They may differ in the empty cells at their ends, but in no other way."""
    top_line, usual = rows[0][0], mode(len(cells) for _, cells in rows[1:])
    top = _with_row_names(rows, separator) if separator else rows[0][1]
    width = len(top) if separator else max(len(cells) for _, cells in rows)
    least = min(usual, max(i for i, cell in enumerate(top, 1) if cell)) if separator else 0
    for line, cells in rows[1:]:
        if len(cells) < least or any(cells[width:]):
            raise TableError(
                f"Line {line} has {len(cells)} cell{'s' * (len(cells) > 1)} where line {top_line} "
                f"has {width}; fill in any gap, and put a value that holds the separator in quotes."
            )
    rows = [(top_line, top), *rows[1:]]
    return [(line, cells[:width] + ("",) * (width - len(cells))) for line, cells in rows]


def _has_header(rows: list[Row]) -> bool:
    """Whether the first row is unlike those below it. The user can overrule this guess."""
    top, below = rows[0][1], [cells for _, cells in rows[1:200] if cells != rows[0][1]]
    names = [name for name in top if name]
    if len(names) > 2 and names == [str(i) for i in range(len(names))]:
        return True  # pandas numbers the columns that have no names.
    numbers, words = sum(map(is_number, top)), sum(map(is_word, _above_numbers(top, below)))
    recurs = any(is_word(name) and name in cells for name, *cells in zip(top, *below, strict=False))
    return words >= numbers and (words > numbers or not recurs) and bool(below)


def _above_numbers(top: Sequence[str], below: Sequence[Sequence[str]]) -> list[str]:
    """The cells of a row that stand above columns of numbers."""
    columns = zip(top, *below, strict=False)
    return [t for t, *cells in columns if sum(map(is_number, cells)) > sum(map(is_word, cells))]


def _under_header(rows: list[Row], notes: list[str]) -> list[Row]:
    """The samples, without any repeats of the header and without a row of units."""
    body = [row for row in rows if row[1] != rows[0][1]]
    if not body:
        raise TableError(TOO_SHORT)
    tops = _above_numbers(body[0][1], [cells for _, cells in body[1:50]])
    units = not any(map(is_number, body[0][1])) and 0 < len(tops) <= 2 * sum(map(is_word, tops))
    units &= len(body) > 2
    notes += left_out(len(rows) - len(body) - 1, "repeated header")
    notes += left_out(units, "row", " of units under the header")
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
