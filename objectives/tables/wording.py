"""Pieces of the sentences that the user reads."""

from collections.abc import Sequence


def quoted(cell: str) -> str:
    return f"“{cell[:40]}…”" if len(cell) > 40 else f"“{cell}”"


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def left_out(count: int, noun: str, why: str = "") -> list[str]:
    """A note such as "Left out 2 empty rows.", or no note if there is nothing to count."""
    return [f"Left out {count:,} {plural(noun, count)}{why}."] if count else []


def left_out_by_name(names: Sequence[str], noun: str) -> list[str]:
    """The same note, with the first five names."""
    listed = ", ".join(map(quoted, names[:5]))
    if len(names) > 5:
        listed += ", …"
    return left_out(len(names), noun, f": {listed}")
