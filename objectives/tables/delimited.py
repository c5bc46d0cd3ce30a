"""CSV, TSV and space-separated files as a grid."""

import csv

import chardet

from objectives.tables.grid import Grid, Row
from objectives.tables.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TOO_LARGE, TableError
from objectives.tables.separators import separated

# A table of numbers has too few letters to tell one 8-bit code page from another.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def read_delimited(content: bytes) -> Grid:
    """The cells of a text file, whose encoding and delimiter are found from its bytes."""
    # The line ends keep a final Windows "é" from passing for half a UTF-8 character.
    found = chardet.detect(content + b"\n\n", max_bytes=MOST_BYTES, include_encodings=ENCODINGS)
    if not found["encoding"] or "\0" in (text := content.decode(found["encoding"], "replace")):
        raise TableError("The file is not a table in a known format; save it as CSV UTF-8 or xlsx.")
    delimiter, reader = separated(text)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            # Generous, since titles and empty rows and columns have yet to be dropped.
            if len(rows) > 3 * MOST_ROWS or len(cells) > 2 * MOST_COLUMNS:
                raise TableError(TOO_LARGE)
            if reader.line_num > line and any(_swallowed_rows(c, delimiter, cells) for c in cells):
                raise csv.Error
            rows.append(Row(line, list(map(str.strip, cells))))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Line {line} has a cell that runs on and on; close or remove its quotation mark."
        ) from error
    return Grid(rows, delimiter)


def _swallowed_rows(cell: str, delimiter: str, row: list[str]) -> bool:
    """Whether a cell holds whole rows, as it does after a quotation mark that is never closed."""
    return any(line.count(delimiter) >= max(len(row) - 1, 1) for line in cell.splitlines()[1:])
