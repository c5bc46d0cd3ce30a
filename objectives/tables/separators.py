"""What separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from itertools import islice, pairwise
from typing import Any

from objectives.tables.limits import TableError
from objectives.tables.spelling import is_number

# A tie goes to the earlier one, so the commas in "1,5;2,5" are decimal commas.
MARKS = "\t;|,"
_DECIMAL_COMMA = re.compile(r"[-+−]?[\d.]+,\d+([eE][-+−]?\d+)?")
_NAME = re.compile(r'"[^"]*"|\S+(?: [(\[]\S+[)\]])?')  # With its unit, as in: time (s)
_TWO_NUMBERS = re.compile(r"\d+ +[-+−]?\d.*")


def separated(text: str) -> tuple[str, Any]:
    """The separator that cuts most of the first rows alike, and a `csv.reader` that uses it."""
    samples = {mark: _sample(text, mark) for mark in MARKS}
    mark = max(samples, key=lambda candidate: _evenness(samples[candidate]))
    marked, marked_rows = samples[mark], _evenness(samples[mark])
    spaced_rows, width = _spaced(_sample(text, " "))
    if spaced_rows < max(2, marked_rows):
        return mark, _reader(text, mark)
    # Cut at its commas, "1,5 2,5" leaves the senseless "5 2". But "oak 1,5" reads both ways.
    senseless = (_TWO_NUMBERS.fullmatch(c) and not is_number(c) for row in marked for c in row)
    if spaced_rows == marked_rows and not any(senseless):
        raise TableError(
            "Either the commas or the spaces could separate the columns; "
            "add a header row, which settles it."
        )
    return " ", _reader(_titles_quoted(text, width), " ")


def _reader(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(islice(_reader(text[:60_000], separator), 200))


def _evenness(rows: list[list[str]]) -> int:
    """How many rows have the same number of cells."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _spaced(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows are alike and free of other separators, and how many cells they have."""
    free = [
        [cell for cell in row if cell]
        for row in rows
        if all(_DECIMAL_COMMA.fullmatch(cell) or set(cell).isdisjoint(MARKS) for cell in row)
    ]
    widths = Counter(len(row) for row in free if len(row) > 1 and any(map(is_number, row)))
    width = max(widths, key=widths.__getitem__, default=-1)
    return sum(len(row) == width for row in free), width


def _titles_quoted(text: str, width: int) -> str:
    """Spaces part a title's words too, so all above the numbers is one cell, but for the header."""
    lines = text.split("\n", 50)
    rows = {i: _sample(line.strip(), " ")[0] for i, line in enumerate(lines[:-1]) if line.strip()}
    numbers = {i: len(row) == width and any(map(is_number, row)) for i, row in rows.items()}
    starts = (i for i, after in pairwise(rows) if numbers[i] and numbers[after])
    first = next((i for i in starts if not lines[i].startswith("#")), 0)
    above = [i for i in rows if i < first]
    for i in above:
        names = _names(lines[i], width) if i == above[-1] else None
        lines[i] = " ".join('"{}"'.format(n.replace('"', "")) for n in names or [lines[i].strip()])
    return "\n".join(lines)


def _names(header: str, width: int) -> list[str] | None:
    """A name for each column, if there is a way to read the line so. numpy starts it with #."""
    line = header.removeprefix("#").strip()
    words = _NAME.findall(line)
    for names in (words, re.split("  +", line)):
        if len(names) == width:
            return names
    # pandas indents a header over its index, and R quotes one; neither names that column.
    return ["", *words] if len(words) == width - 1 and header[0] in ' "' else None
