"""The rows of a file: CSV, TSV, columns between spaces, ARFF, xlsx or xls."""

import csv
import io
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import chain, islice, pairwise
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

import chardet
import xlrd
from python_calamine import CalamineError, CalamineWorkbook

from objectives.tables.columns import is_number
from objectives.tables.errors import MOST_BYTES, MOST_UNPACKED_BYTES, TableError, quoted

Row = tuple[int, tuple[str, ...]]  # Its line in the file, and its cells.

NOT_A_TABLE = "The file is damaged, locked or not a table; save it as CSV, TSV, ARFF, xlsx or xls."
# A table of numbers has too few letters to tell one 8-bit code page from another.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# A tie goes to the earlier one, so the commas in "1,5;2,5" are decimal commas.
SEPARATORS = "\t;|,"
MARKED = re.compile(f"[^ {SEPARATORS}]*+[{SEPARATORS}][^ ]*")
PDF_JSON_OR_MARKUP = re.compile(r'\s*(%PDF|\{|\[\s*[\[{"\d]|<[?!]|<(html|table|svg)\b)', re.I)
ARFF_DATA = re.compile(r"^[ \t]*@data[ \t]*$", re.I | re.M)
ARFF_NAME = re.compile(r"""^[ \t]*@attribute\s+('[^'\n]*'|"[^"\n]*"|[^\s{]+)""", re.I | re.M)

# The libraries meet a damaged workbook with any of these.
ZIP_ERRORS = (BadZipFile, EOFError, RuntimeError, zlib.error, ParseError, CalamineError)
XLS_ERRORS = (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError)
DAMAGED = (*ZIP_ERRORS, *XLS_ERRORS, LookupError, ValueError)
FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""")
SHARED_TEXT = re.compile(rb"<(?:\w{1,9}:)?si[ />]")
TEXT_CELL = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,99}<(?:\w{1,9}:)?v>(\d{1,9})""")


def read_text(content: bytes) -> tuple[Iterator[Row], str]:
    """The rows, and what separates their cells."""
    found = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)
    text = io.TextIOWrapper(io.BytesIO(content), found["encoding"] or "utf-8", "replace").read()
    if "\0" in text or PDF_JSON_OR_MARKUP.match(text):
        raise TableError(NOT_A_TABLE)
    if data := ARFF_DATA.search(text):
        return _arff(text[: data.start()], text[data.end() :]), ","
    if (separator := _separator(text)) == " ":
        # numpy starts its header with #, and a name keeps its unit, as in: time (s)
        text = re.sub(r"(?m)^# ?(?=[^\W\d])", "", text)
        text = re.sub(r'(?<!\S)(\w++ \([^\s"]{1,20}\))(?!\S)(?!.{0,999}")', r'"\1"', text)
    return _rows(text, separator), separator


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
        raise TableError(f"Line {line} has an endless cell; close its quotation mark.") from error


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


def _separator(text: str) -> str:
    """The separator that cuts most of the first rows into equally many cells."""
    rows = {mark: list(islice(_reader(text[:60_000], mark), 200)) for mark in SEPARATORS + " "}
    # A space beside another separator, as in "1, 2" or "red oak,2", parts nothing.
    rows[" "] = [row for row in rows[" "] if all(map(is_number, filter(MARKED.fullmatch, row)))]
    widths = {mark: Counter(len(row) for row in rows[mark] if row[1:]) for mark in rows}
    even = {mark: max(counts.values(), default=0) for mark, counts in widths.items()}
    best = max(SEPARATORS, key=even.__getitem__)
    if even[" "] < max(2, even[best]):
        return best
    # Cut at its commas, "1,5 2,5" leaves two numbers in the cell "5 2". "oak 1,5" reads both ways.
    cells = (cell for row in rows[best] for cell in row if not is_number(cell))
    if even[" "] > even[best] or any(sum(map(is_number, cell.split())) > 1 for cell in cells):
        return " "
    if best == ",":
        raise TableError("Either the commas or the spaces could part the columns; add a header.")
    return best


class Xlsx:
    """Calamine reads the sheet, once its XML has shown that it fits in memory."""

    def __init__(self, content: bytes) -> None:
        self.content, self.archive = content, ZipFile(io.BytesIO(content))
        _check_unpacked(sum(part.file_size for part in self.archive.infolist()))
        links = fromstring(self.archive.read("xl/_rels/workbook.xml.rels"))
        paths = {k.get("Id"): "xl/" + re.sub("^/?xl/", "", k.attrib["Target"]) for k in links}
        self.paths = {
            sheet.attrib["name"]: paths[next(v for k, v in sheet.items() if k.endswith("}id"))]
            for sheet in fromstring(self.archive.read("xl/workbook.xml")).iterfind("*/{*}sheet")
            if sheet.get("state", "visible") == "visible"
        }
        self.sheets = tuple(self.paths)
        # Many sheets may name one part, which would then be read many times.
        _check_unpacked(sum(self.archive.getinfo(path).file_size for path in self.paths.values()))

    def filled_cells(self, sheet: str) -> int:
        xml = self.archive.read(self.paths[sheet])
        return xml.count(b"</c>") + xml.count(b":c>")

    def rows(self, sheet: str) -> Iterator[tuple[str, ...]]:
        xml = self.archive.read(self.paths[sheet])
        # Calamine sets aside memory for the whole rectangle up to the farthest cell.
        letters, height = {b"A"}, 1
        for cell in FILLED_CELL.finditer(xml):
            letters.add(cell[1])
            height = max(height, int(cell[2]))
        last = max(letters, key=lambda name: (len(name), name))
        width = reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, last, 0)
        if width * height > 10**6 + 4 * self.filled_cells(sheet):
            raise TableError(
                f"The sheet reaches to column {last.decode()} and row {height:,} but is nearly "
                "empty; delete anything far below the table or to its right."
            )
        # A text is stored once however many cells show it, but each of them gets a copy.
        uses = Counter(map(int, TEXT_CELL.findall(xml)))
        for path in filter(re.compile("(?i)sharedstrings.xml$").search, self.archive.namelist()):
            texts = SHARED_TEXT.split(self.archive.read(path))[1:]
            _check_unpacked(sum(len(text) * uses[i] for i, text in enumerate(texts)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).iter_rows()
        spell = lru_cache(4096, typed=True)(_spell)
        return (tuple(map(spell, row)) for row in rows)


class Xls:
    """Calamine would lay out every sheet in memory at once, where xlrd loads one at a time."""

    def __init__(self, content: bytes) -> None:
        self.book = book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), on_demand=True, ragged_rows=True
        )
        # Only xlrd's private lists tell a sheet's visibility and size without loading it.
        hidden, starts, names = book._sheet_visibility, book._sh_abs_posn, book.sheet_names()
        ends = dict(pairwise([*sorted(starts), book.base + book.stream_len]))
        sizes = {name: ends[starts[i]] - starts[i] for i, name in enumerate(names) if not hidden[i]}
        self.sheets, self.largest = tuple(sizes), sorted(sizes, key=sizes.__getitem__)[-10:]

    def filled_cells(self, sheet: str) -> int:
        """Loading is slow, so only the sheets that take the most bytes are counted."""
        if sheet not in self.largest:
            return 0
        cells = self.book.sheet_by_name(sheet)
        self.book.unload_sheet(sheet)
        return sum(sum(map(bool, cells.row_types(i))) for i in range(cells.nrows))

    def rows(self, sheet: str) -> Iterator[tuple[str, ...]]:
        return (tuple(map(self._spell, row)) for row in self.book.sheet_by_name(sheet).get_rows())

    def _spell(self, cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 10**6:
            date = xlrd.xldate_as_datetime(cell.value, self.book.datemode)
            return str(date).removesuffix(" 00:00:00")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else _spell(cell.value)


# A workbook is known by its first four bytes.
WORKBOOKS: dict[bytes, type[Xlsx | Xls]] = {b"PK\3\4": Xlsx, b"\xd0\xcf\x11\xe0": Xls}


def read_sheet(content: bytes, sheet: str | None) -> tuple[Iterator[Row], tuple[str, ...], str]:
    """A sheet's rows, the visible sheets' names, and its own. The default is the fullest sheet."""
    sheets: tuple[str, ...] = ()
    try:
        book = WORKBOOKS[content[:4]](content)
        sheets = book.sheets
        sheet = max(sheets, key=book.filled_cells) if sheet is None else sheet
        if sheet not in sheets:
            raise TableError(f"The workbook shows no sheet {quoted(sheet)}; choose another.")
        return enumerate(book.rows(sheet), start=1), sheets, sheet
    except DAMAGED as error:
        refusal = TableError(error if isinstance(error, TableError) else NOT_A_TABLE)
        refusal.sheets = sheets
        raise refusal from error


def _spell(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        most = MOST_UNPACKED_BYTES // 10**6
        raise TableError(f"The workbook unpacks to more than {most} MB; save the sheet as CSV.")
