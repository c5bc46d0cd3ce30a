"""Read the user's own table, and choose from it what to learn."""

from objectives.tables.errors import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TableError
from objectives.tables.samples import Labelled, Paired, labelled, paired
from objectives.tables.suggest import Suggestion, suggest_label, suggest_pair, unhelpful_features
from objectives.tables.table import Table, read_table

__all__ = [
    "MOST_BYTES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "Labelled",
    "Paired",
    "Suggestion",
    "Table",
    "TableError",
    "labelled",
    "paired",
    "read_table",
    "suggest_label",
    "suggest_pair",
    "unhelpful_features",
]
