"""The rows of a text file: CSV, TSV, columns between spaces, or ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Any

import chardet

from objectives.tables.columns import is_number
from objectives.tables.errors import MOST_BYTES, NOT_A_TABLE, TableError

Row = tuple[int, tuple[str, ...]]  # Its line in the file, and its cells.

# A table of numbers has too few letters to tell one 8-bit code page from another.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# A tie goes to the earlier one, so the commas in "1,5;2,5" are decimal commas.
SEPARATORS = "\t;|,"
JSON_OR_MARKUP = re.compile(r'\s*(\{|\[\s*[\[{"\d]|<([?!]|(html|table|div|svg|meta)\b))', re.I)
ARFF_DATA = re.compile(r"^[ \t]*@data[ \t]*$", re.I | re.M)
ARFF_NAME = re.compile(r"""^[ \t]*@attribute\s+('[^'\n]*'|"[^"\n]*"|[^\s{]+)""", re.I | re.M)


def read_text(content: bytes) -> tuple[Iterator[Row], str]:
    """The rows, and what separates their cells."""
    encoding = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise TableError(NOT_A_TABLE)
    text = io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()
    if JSON_OR_MARKUP.match(text):
        raise TableError(NOT_A_TABLE)
    if data := ARFF_DATA.search(text):
        return _arff(text[: data.start()], text[data.end() :]), ","
    separator = _separator(text)
    return _rows(_quote_titles(text) if separator == " " else text, separator), separator


def _arff(head: str, data: str) -> Iterator[Row]:
    data = re.sub(r"(?m)^%.*", "", data)
    if data.lstrip().startswith("{"):
        raise TableError("The file is sparse ARFF; save it as ordinary ARFF or as CSV.")
    above, names = head.count("\n"), tuple(name.strip("'\"") for name in ARFF_NAME.findall(head))
    rows = ((above + line, cells) for line, cells in _rows(data, _separator(data)) if cells)
    return chain([(above + 1, names)], rows)


def _rows(text: str, separator: str) -> Iterator[Row]:
    # The cache makes equal cells share one string, which halves the memory of most tables.
    reader, strip, line = _reader(text, separator), lru_cache(4096)(str.strip), 1
    try:
        for cells in reader:
            # After a quotation mark that is never closed, one cell holds whole rows.
            inner = (s for c in cells for s in c.split("\n")[1:]) if reader.line_num > line else ()
            if inner and any(s.count(separator) >= max(len(cells) - 1, 1) for s in inner):
                raise csv.Error
            yield line, tuple(map(strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Line {line} has a cell that runs on and on; close or remove its quotation mark."
        ) from error


def _reader(text: str, separator: str) -> Any:
    """A `csv.reader` that also takes cells in single quotes, and tabs among spaces."""
    if separator == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    if "'" in text:
        single = r"'((?:[^'\\\n]|\\.|''|\b'\b)*+)'"
        start, end = rf"(?<![^\n{separator}]) ?", rf"(?= *(?:[\n{separator}]|$))"
        text = re.sub(f'{start}(?:"(?:[^"]|"")*+"|{single}{end})', _double_quoted, text)
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _double_quoted(cell: re.Match[str]) -> str:
    if cell[1] is None:
        return cell[0]
    return '"' + cell[1].replace("\\'", "'").replace("''", "'").replace('"', '""') + '"'


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(islice(_reader(text[:60_000], separator), 200))


def _commonest_width(rows: list[list[str]]) -> tuple[int, int]:
    """The number of cells that most rows have, and how many rows have it."""
    return (Counter(len(row) for row in rows if len(row) > 1).most_common(1) or [(0, 0)])[0]


def _separator(text: str) -> str:
    """The separator that cuts most of the first rows into equally many cells."""
    best = max(SEPARATORS, key=lambda mark: _commonest_width(_sample(text, mark))[1])
    rows = _sample(text, best)
    spaced = [
        row
        for row in _sample(text, " ")
        if all(is_number(cell) or " " in cell or set(cell).isdisjoint(SEPARATORS) for cell in row)
    ]
    by_best, by_spaces = _commonest_width(rows)[1], _commonest_width(spaced)[1]
    if by_spaces < max(2, by_best):
        return best
    # Cut at its commas, "1,5 2,5" leaves two numbers in the cell "5 2". "oak 1,5" reads both ways.
    crowded = (sum(map(is_number, c.split())) > 1 and not is_number(c) for r in rows for c in r)
    if by_spaces > by_best or any(crowded):
        return " "
    if best == ",":
        raise TableError(
            "Either the commas or the spaces could separate the columns; "
            "add a header row, which settles it."
        )
    return best


def _quote_titles(text: str) -> str:
    """Spaces part a title's words too, so each line above the header is made one cell."""
    width, _ = _commonest_width(_sample(text, " "))
    lines = text.split("\n", 50)
    rows = {i: _sample(line, " ")[0] for i, line in enumerate(lines[:-1]) if line.strip()}
    data = {i for i, row in rows.items() if len(row) == width and any(map(is_number, row))}
    first = next((i for i, j in pairwise(rows) if {i, j} <= data and lines[i][0] != "#"), 0)
    above = [i for i in rows if i < first]
    for i in above:
        line = lines[i].removeprefix("#").strip()  # numpy starts a header with #.
        words = re.findall(r""""[^"]*"|'[^']*'|\S+(?: [(\[]\S+[)\]])?""", line)  # As in: time (s)
        # pandas indents a header over its index, and R quotes one; neither names that column.
        headers = [words, re.split("  +|\t", line), ["", *words] if lines[i][0] in ' "' else []]
        names = next((h for h in headers if len(h) == width and i == above[-1]), [line])
        lines[i] = " ".join('"{}"'.format(name.replace('"', "").strip("'")) for name in names)
    return "\n".join(lines)
