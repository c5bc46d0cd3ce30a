"""A column's cells as categories, however each one is spelled."""

from collections import Counter
from unicodedata import normalize

import numpy as np

from objectives.base import Array
from objectives.tables.columns import Column
from objectives.tables.spelling import MISSING

_MOST_SPELLINGS = 20


def categories(column: Column) -> tuple[Array, list[str]]:
    """Each row's category, or -1 where it is missing, and the categories' names in order."""
    if column.values is not None:
        present = ~np.isnan(column.values)
        levels = np.unique(column.values[present])
        codes = np.where(present, np.searchsorted(levels, column.values), -1)
        return codes, [str(level + 0.0).removesuffix(".0") for level in levels.tolist()]
    keys = {cell: _key(cell) for cell, _ in Counter(column.cells).most_common()}
    # Written from the rarest spelling to the commonest, which therefore gives the name.
    names = {key: " ".join(cell.split()) for cell, key in reversed(keys.items())}
    order = {key: code for code, key in enumerate(sorted(names.keys() - MISSING))}
    codes = np.array([order.get(keys[cell], -1) for cell in column.cells])
    return codes, [names[key] for key in order]


def as_numbers(column: Column) -> Array | None:
    """A column's numbers. Text with two values, as in yes and no, is 0 and 1 in sorted order."""
    if column.values is not None or column.dates or len(set(column.cells)) > _MOST_SPELLINGS:
        return column.values
    codes, names = categories(column)
    return np.where(codes < 0, np.nan, codes) if len(names) == 2 else None


def _key(cell: str) -> str:
    key = "".join(normalize("NFKC", cell).casefold().split())
    whole, _, decimals = key.partition(".")
    return whole if whole.lstrip("-").isdecimal() and not decimals.strip("0") else key
