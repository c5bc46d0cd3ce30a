"""Pieces of the sentences that the user reads."""

from collections.abc import Sequence


def quoted(cell: str) -> str:
    return f"“{cell[:40]}…”" if len(cell) > 40 else f"“{cell}”"


def left_out(count: int, noun: str, why: str = "") -> list[str]:
    """A note such as "Left out 2 empty rows.", or no note if there is nothing to count."""
    return [f"Left out {count:,} {noun}{'s' * (count != 1)}{why}."] if count else []


def left_out_by_name(names: Sequence[str], noun: str) -> list[str]:
    listed = ", ".join(map(quoted, names[:5])) + ", …" * (len(names) > 5)
    return left_out(len(names), noun, f": {listed}")
