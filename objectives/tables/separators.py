"""What separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

from objectives.tables.limits import TableError
from objectives.tables.spelling import is_number

# A tie goes to the earlier one, so the commas in "1,5;2,5" are decimal commas.
MARKS = "\t;|,"
_DECIMAL_COMMA = re.compile(r"[-+−]?[\d.]+,\d+([eE][-+−]?\d+)?")
_TWO_NUMBERS = re.compile(r"\d+ +[-+−]?\d.*")


def separated(text: str) -> tuple[str, Any]:
    """The separator that cuts most of the first rows alike, and a `csv.reader` that uses it."""
    mark = max(MARKS, key=lambda candidate: _evenness(_sample(text, candidate)))
    marked = _sample(text, mark)
    spaced_rows, width = _spaced(_sample(text, " "))
    if spaced_rows < max(2, _evenness(marked)):
        return mark, _reader(text, mark)
    # Cut at its commas, "1,5 2,5" leaves the senseless "5 2". But "oak 1,5" reads both ways.
    senseless = (_TWO_NUMBERS.fullmatch(c) and not is_number(c) for row in marked for c in row)
    if spaced_rows == _evenness(marked) and not any(senseless):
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
    """Spaces part a title's words too. A header has a word for each column, after numpy's #."""
    lines = text.split("\n", 50)
    for i, line in enumerate(lines[:-1]):
        names = line.removeprefix("#")
        words = names.split()
        if line.startswith('"') or (names == line and _mostly_numbers(words)):
            break
        lines[i] = names if len(words) == width else '"{}"'.format(line.strip().replace('"', ""))
    return "\n".join(lines)


def _mostly_numbers(words: list[str]) -> bool:
    return 2 * sum(map(is_number, words)) >= len(words) > 0
