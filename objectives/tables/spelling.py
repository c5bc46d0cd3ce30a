"""How people write a number, and how they write that there is none."""

import re

MISSING = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n", "missing", "(blank)"}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
# Among words these may name a class, as in "+" and "-", or "severe", "mild" and "none".
MISSING_NUMBER = MISSING | {"none", "-", "--", "–", "—", ".", "..", "..."}

UNITS = "%$€£¥"
GROUPING = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
OTHER_MARK = {".": ",", ",": "."}


def _pattern(mark: str) -> str:
    group = f"[{OTHER_MARK[mark]}{GROUPING}]"
    whole = rf"[0-9]++|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2}})*(?:{group}[0-9]{{3}})+"
    return rf"[-+−]?(?:(?:{whole})(?:[{mark}][0-9]*+)?|[{mark}][0-9]++)(?:[eE][-+−]?[0-9]++)?"


# By decimal mark: a line that is neither empty nor a number.
MISFIT = {mark: re.compile(f"^(?!{_pattern(mark)}$).+", re.MULTILINE) for mark in ".,"}
_NUMBER = re.compile(f"{_pattern('.')}|{_pattern(',')}")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(bare(cell)) is not None


def is_word(cell: str) -> bool:
    """Whether a cell is neither a number nor a way to say that one is missing."""
    return cell.casefold() not in MISSING_NUMBER and not is_number(cell)


def signed(cell: str) -> str:
    """Accounts write -5 as (5) or as 5-."""
    if cell.startswith("(") and cell.endswith(")"):
        return "-" + cell[1:-1]
    return "-" + cell[:-1] if cell.endswith("-") else cell


def bare(cell: str) -> str:
    """A number without its per cent or currency sign."""
    cell = signed(cell)
    if cell[:1] == "-" and cell[1:2] in UNITS:
        cell = "-" + cell[2:]
    return cell.strip(UNITS + GROUPING)


def for_python(text: str, mark: str) -> str:
    """Numbers with this decimal mark, as `float` wants them."""
    for separator in OTHER_MARK[mark] + GROUPING:
        text = text.replace(separator, "")
    return text.replace(mark, ".").replace("−", "-")
