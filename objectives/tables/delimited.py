"""CSV and TSV files as a grid."""

import csv
import io
from collections import Counter
from itertools import islice

import chardet

from objectives.tables.grid import Grid, Row
from objectives.tables.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TOO_LARGE, TableError

# A table of numbers has too few letters to tell one 8-bit code page from another.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# A tie goes to the earlier one, so the commas in "1,5;2,5" are decimal commas.
DELIMITERS = "\t;|,"


def read_delimited(content: bytes) -> Grid:
    # The line ends keep a final Windows "é" from passing for half a UTF-8 character.
    """The cells of a CSV or TSV file, whose encoding and delimiter are found from its bytes."""
    found = chardet.detect(content + b"\n\n", max_bytes=MOST_BYTES, include_encodings=ENCODINGS)
    if not found["encoding"] or "\0" in (text := content.decode(found["encoding"], "replace")):
        raise TableError("The file is not a table in a known format; save it as CSV UTF-8 or xlsx.")
    delimiter = max(DELIMITERS, key=lambda candidate: _evenness(text[:60_000], candidate))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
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


def _evenness(sample: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(reader, 200) if len(cells) > 1)
    return max(widths.values(), default=0)


def _swallowed_rows(cell: str, delimiter: str, row: list[str]) -> bool:
    """Whether a cell holds whole rows, as it does after a quotation mark that is never closed."""
    return any(line.count(delimiter) >= max(len(row) - 1, 1) for line in cell.splitlines()[1:])
