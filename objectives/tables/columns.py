"""Read a column's cells as numbers, dates or categories."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import count, islice, product
from unicodedata import normalize

import numpy as np

from objectives.base import Array, Indices
from objectives.tables.errors import MOST_CLASSES, TableError, quoted

MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "nat", "null", "<na>", "\\n", "missing", "(blank)"}
MISSING |= {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# Among words these may name a class, as in "+" and "-", or "severe", "mild" and "none".
MISSING_NUMBER = MISSING | {"none", "-", "--", "–", "—", ".", "..", "..."}

UNITS = "%$€£¥"
SPACERS = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
THOUSANDS = {".": "," + SPACERS, ",": "." + SPACERS}  # By decimal mark, like NUMBER and MISFIT.
NUMBER = {
    mark: rf"[-+−]?(?:(?:[0-9]++|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{2}})*(?:[{group}][0-9]{{3}})+)"
    rf"(?:[{mark}][0-9]*+)?|[{mark}][0-9]++)(?:[eE][-+−]?[0-9]++)?"
    for mark, group in THOUSANDS.items()
}
MISFIT = {mark: re.compile(f"^(?!{number}$).+", re.MULTILINE) for mark, number in NUMBER.items()}
ANY_NUMBER = re.compile("|".join(NUMBER.values()))

DAYS = ["%Y-%m-%d", "%Y-%m", "%m-%Y", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y", "%Y-%b"]
DAYS += ["%b %Y", "%b-%Y", "%b-%y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d %Y"]
TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]


def is_number(cell: str) -> bool:
    return ANY_NUMBER.fullmatch(_bare(cell)) is not None


def is_word(cell: str) -> bool:
    """Whether a cell is neither a number nor a way to say that one is missing."""
    return cell.casefold() not in MISSING_NUMBER and not is_number(cell)


class Column:
    """Each different spelling is read once, and `spelled` says which one each row has."""

    def __init__(self, name: str, cells: Sequence[str], lines: Sequence[int]) -> None:
        self.name, self.lines = name, lines
        positions = dict(zip(dict.fromkeys(cells), count()))
        self.spelled = np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
        self.spellings = [s[1:-1] if s[:1] == "'" == s[1:][-1:] else s for s in positions]
        self.problem = ""  # Why a column that is meant to hold numbers cannot be read as such.
        self.readings = self._readings()
        self.values: Array | None = None  # None for text, and nan where a number is missing.

    def choose_decimal_mark(self, marks: set[str], separator: str | None) -> None:
        """Set `values`. A column of 1,234 and 5,678 follows the `marks` that others have shown."""
        fitting, read = set(self.readings), self.readings
        if len(fitting) == 2 and not np.array_equal(read["."], read[","], equal_nan=True):
            signs = set("".join(self.spellings))
            # A workbook has no separator, and its true numbers say nothing of those typed as text.
            if "," in signs and signs & {"$", "£"}:
                fitting = {"."}
            elif len(marks) == 1 and separator:
                fitting = marks
            elif "," in signs | marks or separator == ";":
                self.problem = self.about(
                    next(i for i, s in enumerate(self.spellings) if re.search(r"\d[.,]\d", s)),
                    "could hold a decimal mark or a thousands separator; remove the separators, "
                    "or write one of the values with a fourth decimal",
                )
        if fitting and not self.problem:
            values = self.readings[max(fitting)]
            if (huge := np.flatnonzero(np.abs(values) > 1e100)).size:
                self.problem = self.about(huge[0], "is too large; rescale the column")
            else:
                self.values = values[self.spelled]

    def about(self, spelling: int, problem: str) -> str:
        """A sentence about the first cell that has this spelling."""
        line, cell = self.lines[int(np.argmax(self.spelled == spelling))], self.spellings[spelling]
        return f"On line {line}, {quoted(cell)} in column {quoted(self.name)} {problem}."

    @cached_property
    def codes(self) -> Indices:
        """Each row's category, in sorted order, or -1 where it is missing."""
        if self.values is not None:
            _, codes = np.unique(self.values, return_inverse=True)
            return np.where(np.isnan(self.values), -1, codes)
        missing = MISSING_NUMBER if self.problem or self.date_formats else MISSING
        keys = list(map(_category, self.spellings))
        order = dict(zip(sorted(set(keys) - missing), count()))
        return np.array([order.get(key, -1) for key in keys])[self.spelled]

    @cached_property
    def counts(self) -> Indices:
        """How many rows each category has."""
        return np.bincount(self.codes[self.codes >= 0])

    def category_name(self, code: int) -> str:
        """The category's commonest spelling."""
        commonest = np.bincount(self.spelled[self.codes == code]).argmax()
        return " ".join(self.spellings[commonest].split())

    @cached_property
    def date_formats(self) -> list[Callable[[str], datetime]]:
        """The ways to read a date that fit one of the first cells. Most columns have none."""
        first = [] if self.readings else list(islice(filter(is_word, self.spellings), 3))
        dates = [cell for cell in first if re.search(r"\d\d", cell) and len(cell) < 40]
        formats = (partial(_parse_date, day + time) for day, time in product(DAYS, TIMES))
        every: list[Callable[[str], datetime]] = [datetime.fromisoformat, *formats]
        return [parse for parse in every if any(_days([cell], parse) for cell in dates)]

    def numbers(self) -> Array | None:
        """The column's numbers, or its dates as days since 1970-01-01. Text has none."""
        if not self.date_formats:
            if self.problem:
                raise TableError(self.problem)
            return self.values
        days: list[float] = []
        for parse in self.date_formats:
            other = _days(self.spellings, parse)
            if len(other) == len(days) == len(self.spellings) and other != days:
                first = next(i for i, day in enumerate(days) if abs(day - other[i]) > 0)
                problem = "could start with the day or the month; write dates as 2021-04-30"
                raise TableError(self.about(first, problem))
            days = max(days, other, key=len)
        if len(days) < len(self.spellings):
            raise TableError(self.about(len(days), "is not a date like those above; correct it"))
        return np.array(days)[self.spelled]

    def _readings(self) -> dict[str, Array]:
        """The spellings' values under each decimal mark that fits them all. Text has none."""
        kept = ["" if s.casefold() in MISSING_NUMBER else s for s in self.spellings]
        text = "\n".join(kept)
        if not any(kept) or text.count("\n") >= len(kept):
            return {}
        shared = [unit for unit in UNITS if text.count(unit) == len(kept) - kept.count("")]
        if shared or "(" in text or "-\n" in text + "\n":
            text = "\n".join(_bare(cell, "".join(shared)) for cell in kept)
        misfits = {mark: MISFIT[mark].search(text) for mark in ".,"}
        readings = {mark: _floats(text, mark) for mark, misfit in misfits.items() if not misfit}
        if not readings and not self._is_text(kept):
            # The mark that fits for longer is the column's own, so its misfit is the odd cell.
            odd = text.count("\n", 0, max(misfit.start() for misfit in misfits.values() if misfit))
            problem = "is written unlike other numbers there; write them all one way"
            if is_word(kept[odd]):
                problem = "is not a number; correct it or empty the cell"
            self.problem = self.about(odd, problem)
        return readings

    def _is_text(self, kept: list[str]) -> bool:
        """Whether the words are too many, or too regular, to be slips in a column of numbers."""
        rows = np.bincount(self.spelled) * np.array(list(map(bool, kept)))
        slips = min(max(rows.sum() // 10, 2), (rows.sum() - 1) // 2)
        words = rows[list(islice((i for i, cell in enumerate(kept) if is_word(cell)), slips + 1))]
        classes = (words > 1).any() and len(kept) <= min(MOST_CLASSES, 2 * slips)
        return bool(words.sum() > slips or classes)


def _bare(cell: str, units: str = UNITS) -> str:
    """A number without its unit. Accounts write -5 as (5) or 5-, and 0 as $-."""
    if units and cell != "-" and cell.strip(units + SPACERS) == "-":
        return "0"
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    return "-" * cell.startswith("-") + cell.removeprefix("-").strip(units + SPACERS)


def _floats(text: str, mark: str) -> Array:
    plain = text.translate(str.maketrans(mark + "−", ".-", THOUSANDS[mark]))
    return np.array([cell or "nan" for cell in plain.split("\n")], dtype=np.float64)


def _category(cell: str) -> str:
    """The same text for all spellings of one category, such as "Yes " and "yes", or 1 and 1.0."""
    key = "".join(normalize("NFKC", cell).casefold().split())
    whole, _, decimals = key.partition(".")
    return whole if whole.lstrip("-").isdecimal() and not decimals.strip("0") else key


def _parse_date(form: str, cell: str) -> datetime:
    short_month = re.sub(r"(?<=[A-Za-z]{3})[A-Za-z]*\.?|,", "", cell)
    return datetime.strptime(short_month.replace("/", "-").replace(".", "-"), form)


def _days(cells: Sequence[str], parse: Callable[[str], datetime]) -> list[float]:
    """Days since 1970-01-01, up to the first cell that does not fit."""
    days = []
    with suppress(ValueError):
        for cell in cells:
            date = None if cell.casefold() in MISSING_NUMBER else parse(cell)
            seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() if date else None
            days.append(np.nan if seconds is None else seconds / 86_400)
    return days
