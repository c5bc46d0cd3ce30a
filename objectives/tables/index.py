"""Tell a column that only numbers or names the rows from one that is data."""

import re
from collections.abc import Sequence

INDEX_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _].*|index|idx|#|n[or]\.?|row([ _.]?(no|num|number|names?))?"
    r"|unnamed: \d+|\.\.\.1)|.*[a-z]I[dD]"
)
AXIS_NAME = re.compile(
    r"([xtn]\d*|time|second|minute|hour|day|week|month|year|age|dose|step|epoch)s?([\W_].*)?",
    re.IGNORECASE,
)
FRACTION = re.compile(r"[-+]?\d*[.,]0*[1-9]\d*")


def is_index(name: str | None, cells: Sequence[str], first: bool, others: int) -> bool:
    """`name` is None without a header, and `others` counts the columns that would be left."""
    if others < 2:
        return False
    if (first and name == "") or INDEX_NAME.fullmatch(name or ""):
        # A "class_id" repeats, and a measurement of "NO" has fractions.
        return len(set(cells)) > len(cells) / 2 and not any(map(FRACTION.fullmatch, cells))
    if name and (others < 3 or AXIS_NAME.fullmatch(name)):
        return False
    return first and len(cells) > 2 and (_counts(cells, 0) or _counts(cells, 1))


def _counts(cells: Sequence[str], start: int) -> bool:
    return all(cell.removesuffix(".0") == str(i) for i, cell in enumerate(cells, start))
