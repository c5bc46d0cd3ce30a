"""What every file format is turned into: rows of text, each with its line number."""

from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def reach(self) -> int:
        """The number of cells up to the last filled one."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    delimiter: str | None = None  # A workbook has none.
    notes: tuple[str, ...] = ()
