"""The limits of a table, and the words for what was refused or left out."""

from objectives.errors import InputError

MOST_BYTES = 8_000_000
MOST_UNPACKED_BYTES = 100_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 128
MOST_CLASSES = 30


class TableError(InputError):
    """A sentence for the user: what is wrong, where, and what to do about it."""

    sheets: tuple[str, ...] = ()  # If one sheet of a workbook is refused, another may do.


def quoted(cell: str) -> str:
    return f"“{cell[:40]}…”" if len(cell) > 40 else f"“{cell}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def left_out(count: int, noun: str, why: str = "") -> list[str]:
    """A note such as "Left out 2 empty rows.", or no note if there is nothing to count."""
    return [f"Left out {counted(count, noun)}{why}."] if count else []
