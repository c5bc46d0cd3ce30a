"""From the bytes of a file to a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from objectives.tables.categories import as_numbers
from objectives.tables.columns import Column, read_columns
from objectives.tables.delimited import read_delimited
from objectives.tables.index import is_index
from objectives.tables.layout import Layout, find_table
from objectives.tables.limits import MOST_BYTES, MOST_COLUMNS, TOO_LARGE, TableError
from objectives.tables.wording import left_out, left_out_by_name
from objectives.tables.workbook import read_workbook


@dataclass(frozen=True)
class Table:
    """A file's columns. Only the digest is compared or shown, so no log holds the user's data."""

    digest: str
    columns: tuple[Column, ...] = field(compare=False, repr=False)
    lines: tuple[int, ...] = field(compare=False, repr=False)
    notes: tuple[str, ...] = field(compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def numeric(self) -> tuple[bool, ...]:
        return tuple(column.values is not None for column in self.columns)

    @cached_property
    def usable(self) -> tuple[bool, ...]:
        """Which columns hold numbers, or text that can stand for 0 and 1."""
        return tuple(as_numbers(column) is not None for column in self.columns)

    @property
    def likely_targets(self) -> list[int]:
        """The positions from last to first, with dates and mostly empty ones at the end."""
        unlikely = [column.dates or column.mostly_empty for column in self.columns]
        return sorted(range(len(unlikely)), key=lambda i: (unlikely[i], -i))

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first five rows, as the file spells them."""
        return tuple(zip(*(column.cells[:5] for column in self.columns), strict=True))

    def column(self, position: int) -> Column:
        if not 0 <= position < len(self.columns):
            raise TableError(
                f"The table has no column at position {position}; "
                f"choose one from 0 to {len(self.columns) - 1}."
            )
        return self.columns[position]


def read_table(content: bytes) -> Table:
    """Read a CSV, TSV or xlsx file, or raise a TableError that says what to change."""
    if len(content) > MOST_BYTES:
        raise TableError(
            f"The file is larger than {MOST_BYTES // 10**6} MB; keep fewer rows or columns."
        )
    grid = read_workbook(content) if content.startswith(b"PK\3\4") else read_delimited(content)
    layout = find_table(grid)
    named, dropped = _data_columns(layout)
    if len(named) > MOST_COLUMNS:
        raise TableError(TOO_LARGE)
    columns = read_columns(named, layout.lines, grid.delimiter)
    if len(columns) < 2 or all(column.values is None for column in columns):
        raise TableError(
            f"From line {layout.lines[0]} on, there is no column of numbers with a second column "
            "beside it; give each value its own cell, and move any units to the header."
        )
    notes = (*grid.notes, *layout.notes, *dropped)
    return Table(sha256(content).hexdigest(), columns, tuple(layout.lines), notes)


def _data_columns(layout: Layout) -> tuple[list[tuple[str, Sequence[str]]], list[str]]:
    """The names and cells of the columns that hold data, and notes on the others."""
    header: Sequence[str | None] = layout.header or [None] * len(layout.columns)
    filled = [pair for pair in zip(header, layout.columns, strict=True) if any(pair[1])]
    named: list[tuple[str, Sequence[str]]] = []
    indexes: list[str] = []
    for position, (given, cells) in enumerate(filled):
        name = " ".join((given or "").split())
        if is_index(given, cells, first=position == 0, others=len(filled) - len(indexes) - 1):
            indexes.append(name or "(no name)")
        else:
            name = name or f"Column {len(named) + 1}"
            repeated = any(name == earlier for earlier, _ in named)
            named.append((f"{name} (column {len(named) + 1})" if repeated else name, cells))
    empty = left_out(len(layout.columns) - len(filled), "empty column")
    return named, [*empty, *left_out_by_name(indexes, "index column")]
