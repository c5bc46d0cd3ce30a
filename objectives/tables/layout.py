"""Find the table in a grid: below its title, above its footer, with or without a header."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median_high, mode

from objectives.tables.grid import Grid, Row
from objectives.tables.limits import MOST_COLUMNS, MOST_ROWS, TOO_LARGE, TableError
from objectives.tables.spelling import is_number, is_word
from objectives.tables.wording import left_out, plural

SUMMARY = re.compile(r"(grand )?totals?:?|sum(me)?:?|mean:?|average:?|gesamt:?", re.IGNORECASE)
SAMPLE = 50


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    columns: list[tuple[str, ...]]
    lines: list[int]
    notes: list[str]


def find_table(grid: Grid) -> Layout:
    """The header and columns within a grid, without the titles and remarks around them."""
    rows = [row for row in grid.rows if any(row.cells)]
    empty = len(grid.rows) - len(rows)
    if len(rows) < 2:
        raise TableError("The file has fewer than two rows; choose a file with one sample a row.")
    usual = median_high(row.filled for row in rows)
    if usual < 2:
        raise TableError(
            f"From line {rows[0].line} on, the file has only one column; give it at least two, "
            "separated by commas, semicolons, tabs or spaces."
        )
    titles = list(takewhile(lambda row: _is_remark(row, usual), rows))
    footers = list(takewhile(lambda row: _is_footer(row, usual), reversed(rows[len(titles) :])))
    rows = rows[len(titles) : len(rows) - len(footers)]
    if len(rows) > 2 and _is_summary(rows[-1], rows[-2]):
        footers.append(rows.pop())
    if len(rows) < 2:
        raise TableError("The file has no rows under its first; add one row for each sample.")

    width = mode(len(row.cells) for row in rows[1:])
    first = _aligned(rows[0], rows[1:], width)
    header = first.cells if _is_header(first, rows[1:SAMPLE]) else None
    if titles and not header and titles[-1].filled > 1 and len(titles[-1].cells) < width:
        raise _uneven(first, titles[-1])  # That was the header, and the rows are cut too often.
    body = [row for row in rows[1:] if row.cells != header] if header else rows
    repeated = len(rows) - len(body) - bool(header)
    units = bool(header) and len(body) > 2 and _holds_units(body[0], body[1:SAMPLE])
    body = body[units:]
    if len(body) > MOST_ROWS:
        raise TableError(TOO_LARGE)
    if not body:
        raise TableError("The file has only a header; add one row for each sample.")
    columns = _columns(body, first, width, named=header is not None)
    notes = [
        *left_out(len(titles), "title line"),
        *left_out(len(footers), "line", " below the table"),
        *left_out(repeated, "repeated header"),
        *left_out(units, "row", " of units under the header"),
        *left_out(empty, "empty row"),
    ]
    if header and any(map(is_number, header)):
        notes.append(f"Read line {first.line} as the header, though it holds numbers.")
    return Layout(header, columns, [row.line for row in body], notes)


def _is_remark(row: Row, usual: int) -> bool:
    comment = row.cells[0].startswith("#") and row.filled < usual
    sparse = row.filled <= usual / 2 and (row.filled == 1 or row.reach <= usual / 2)
    return comment or (sparse and any(map(is_word, row.cells)))


def _is_footer(row: Row, usual: int) -> bool:
    return _is_remark(row, usual) and not any(map(is_number, row.cells))


def _is_summary(row: Row, above: Row) -> bool:
    """A last row that starts with a word such as "Total"."""
    word = next(filter(None, row.cells))
    return bool(SUMMARY.fullmatch(word)) and word not in above.cells


def _holds_units(row: Row, below: list[Row]) -> bool:
    """Whether a row has no number, and has words above most columns of numbers."""
    columns = zip(row.cells, *(other.cells for other in below), strict=False)
    tops = [top for top, *cells in columns if 2 * sum(map(is_number, cells)) > len(cells)]
    return not any(map(is_number, row.cells)) and 0 < len(tops) <= 2 * sum(map(is_word, tops))


def _aligned(first: Row, body: list[Row], width: int) -> Row:
    """R numbers the rows but gives that column no cell in the header."""
    numbered = all(row.cells[0].isdecimal() for row in body)
    distinct = len({row.cells[0] for row in body}) == len(body)
    if len(first.cells) == width - 1 and numbered and distinct and body[0].cells[0] == "1":
        return Row(first.line, ["", *first.cells])
    return first


def _is_header(first: Row, body: list[Row]) -> bool:
    """Whether the first row has names where the others have numbers."""
    words, numbers, fractions, new_label = 0, [], False, False
    for top, *below in zip(first.cells, *(row.cells for row in body), strict=False):
        if sum(map(is_number, below)) <= sum(map(is_word, below)):
            if is_word(top) and top in below and any(map(is_number, first.cells)):
                return False  # A label that other rows have too.
            new_label |= is_word(top) and min(Counter(below).values()) > 1
        elif is_number(top):
            numbers.append(top)
            fractions |= any("." in cell or "," in cell for cell in below)
        else:
            words += is_word(top)
    if not numbers or words > len(numbers):
        return True
    # Names may be numbers too: years, wavelengths, or the 0, 1, 2 of an unnamed data frame.
    if not all(name.isdecimal() and len(name) < 10 for name in numbers):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(numbers)}
    if steps == {1} and (not first.cells[0] or len(numbers) > (2 if fractions else 5)):
        return True
    return len(steps) <= 1 and (words > 0 or (fractions and new_label))


def _columns(body: list[Row], first: Row, usual: int, named: bool) -> list[tuple[str, ...]]:
    """Rows may differ in the empty cells at their ends, but not in any other way."""
    width = len(first.cells) if named else max(usual, first.reach)
    least = min(usual, first.reach)
    if width > 2 * MOST_COLUMNS:
        raise TableError(TOO_LARGE)
    for row in body:
        if len(row.cells) != width:
            if len(row.cells) < least or row.reach > width:
                raise _uneven(row, first if row is not first else body[1])
            row.cells[:] = (row.cells + [""] * width)[:width]
    return list(zip(*(row.cells for row in body), strict=True))


def _uneven(row: Row, other: Row) -> TableError:
    return TableError(
        f"Line {row.line} has {len(row.cells)} {plural('cell', len(row.cells))} where line "
        f"{other.line} has {len(other.cells)}; give every row the same columns, and put "
        "quotation marks around any value that holds the separator."
    )
