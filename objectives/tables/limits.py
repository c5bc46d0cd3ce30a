"""How large a table may be, and how the reader says no."""

MOST_BYTES = 8_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 128
MOST_CLASSES = 30
MOST_UNPACKED_BYTES = 100_000_000

TOO_LARGE = (
    f"The table reaches past {MOST_ROWS:,} rows or {MOST_COLUMNS} columns; "
    "keep a part of it, and delete anything far below it or to its right."
)


class TableError(ValueError):
    """A sentence for the user: what is wrong, where, and what to do about it."""
