"""A table as points to fit a curve to."""

from dataclasses import dataclass

import numpy as np

from objectives.base import Array
from objectives.tables.categories import categories
from objectives.tables.limits import TableError
from objectives.tables.table import Table
from objectives.tables.wording import left_out, quoted

NO_YES = {("no", "yes"), ("n", "y"), ("false", "true"), ("fail", "pass"), ("negative", "positive")}


@dataclass(frozen=True, eq=False)
class Paired:
    x: Array
    y: Array
    class_names: tuple[str, ...]  # What y = 0 and y = 1 stand for, or () for a measurement.
    notes: tuple[str, ...]

    @property
    def recoded(self) -> bool:
        """Whether y's 0 and 1 stand for other values in the file."""
        return self.class_names not in ((), ("0", "1"))


def paired(table: Table, x: int, y: int) -> Paired:
    """The complete rows of two columns. A y with just two values becomes 0 or 1."""
    across, up = table.column(x), table.column(y)
    if x == y:
        raise TableError(f"Column {quoted(up.name)} is both x and y; choose two columns.")
    for column in (across, up):
        if column.dates:
            raise TableError(
                f"Column {quoted(column.name)} holds dates, and a fit needs two columns of "
                "numbers; add one that counts the days or the years."
            )
    if across.values is None:
        raise TableError(f"Column {quoted(across.name)} holds text; choose numbers for x.")
    codes, names = categories(up)
    complete = (codes >= 0) & ~np.isnan(across.values)
    inputs, codes = across.values[complete], codes[complete]
    if len(np.unique(inputs)) < 2:
        raise TableError(
            f"Column {quoted(across.name)} has fewer than two different values in the complete "
            "rows; choose an x that varies."
        )
    notes = tuple(left_out(table.rows - len(inputs), "row", " with a missing value"))
    found, counts = np.unique(codes, return_counts=True)
    if len(found) == 2:
        zero, one = found
        ordered = up.values is not None or (names[zero].casefold(), names[one].casefold()) in NO_YES
        if counts[0] < counts[1] and not ordered:
            zero, one = one, zero
        return Paired(inputs, (codes == one).astype(np.float64), (names[zero], names[one]), notes)
    if up.values is None:
        raise TableError(
            f"Column {quoted(up.name)} holds text that is not just two classes; "
            "choose numbers for y, or use Train."
        )
    return Paired(inputs, up.values[complete], (), notes)
