"""Read the user's own CSV, TSV or xlsx table, and choose from it what to learn."""

from objectives.tables.classes import Labelled, labelled
from objectives.tables.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TableError
from objectives.tables.pairs import Paired, paired
from objectives.tables.table import Table, read_table

__all__ = [
    "MOST_BYTES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "Labelled",
    "Paired",
    "Table",
    "TableError",
    "labelled",
    "paired",
    "read_table",
]
