"""The rows of one sheet of an Excel workbook, at little cost for the other sheets."""

import io
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import xlrd
from python_calamine import CalamineError, CalamineWorkbook

from objectives.tables.errors import MOST_UNPACKED_BYTES, NOT_A_TABLE, TableError, quoted
from objectives.tables.text import Row

# The libraries meet a damaged file with any of these.
ZIP_ERRORS = (BadZipFile, EOFError, RuntimeError, zlib.error, ElementTree.ParseError, CalamineError)
XLS_ERRORS = (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError)
DAMAGED = (*ZIP_ERRORS, *XLS_ERRORS, LookupError, ValueError)

FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""")
CELL_END = re.compile(rb"</(?:\w{1,9}:)?c>")
SHARED_TEXT = re.compile(rb"<(?:\w{1,9}:)?si[ />]")
TEXT_CELL = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,99}<(?:\w{1,9}:)?v>(\d{1,9})""")


class Xlsx:
    def __init__(self, content: bytes) -> None:
        self.content, self.archive = content, ZipFile(io.BytesIO(content))
        links = ElementTree.fromstring(self._read("xl/_rels/workbook.xml.rels"))
        paths = {k.get("Id"): "xl/" + re.sub("^/?xl/", "", k.attrib["Target"]) for k in links}
        self.paths = {
            sheet.attrib["name"]: paths[next(v for k, v in sheet.items() if k.endswith("}id"))]
            for sheet in ElementTree.fromstring(self._read("xl/workbook.xml")).iterfind(
                "*/{*}sheet"
            )
            if sheet.get("state", "visible") == "visible"
        }
        self.sheets = tuple(self.paths)
        self.unpacked = sum(part.file_size for part in self.archive.infolist())

    def filled_cells(self, sheet: str) -> int:
        """If the workbook is too large to unpack, the same share of each sheet is counted."""
        share = min(1, MOST_UNPACKED_BYTES / self.unpacked)
        size = int(share * self.archive.getinfo(self.paths[sheet]).file_size)
        with self.archive.open(self.paths[sheet]) as part:
            return sum(len(CELL_END.findall(part.read(2**16))) for _ in range(0, size, 2**16))

    def rows(self, sheet: str) -> Iterator[Row]:
        self._check_memory(self._read(self.paths[sheet]))
        book = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).iter_rows()
        spell = lru_cache(4096, typed=True)(_spell)
        return enumerate((tuple(map(spell, row)) for row in rows), start=1)

    def _read(self, path: str) -> bytes:
        _check_unpacked(self.archive.getinfo(path).file_size)
        return self.archive.read(path)

    def _check_memory(self, xml: bytes) -> None:
        # Calamine sets aside memory for the whole rectangle up to the farthest cell.
        letters, lines, filled = {b"A"}, {b"1"}, 0
        for cell in FILLED_CELL.finditer(xml):
            letters.add(cell[1])
            lines.add(cell[2])
            filled += 1
        last, height = max(letters, key=_column_number), max(map(int, lines))
        if _column_number(last) * height > 10**6 + 4 * filled:
            raise TableError(
                f"The sheet reaches to column {last.decode()} and row {height:,} but is nearly "
                "empty; delete anything far below the table or to its right."
            )
        # A text is stored once however many cells show it, but each of them gets a copy.
        uses = Counter(map(int, TEXT_CELL.findall(xml)))
        for part in self.archive.infolist():
            if part.filename.lower().endswith("sharedstrings.xml"):
                texts = SHARED_TEXT.split(self._read(part.filename))[1:]
                _check_unpacked(sum(len(text) * uses[i] for i, text in enumerate(texts)))
            elif part.filename.endswith("styles.xml"):
                _check_unpacked(part.file_size)


class Xls:
    """Calamine would lay out every sheet in memory at once, where xlrd loads one at a time."""

    def __init__(self, content: bytes) -> None:
        self.book = xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), on_demand=True, ragged_rows=True
        )
        self.filled = {}
        for name in self.book.sheet_names():
            sheet = self.book.sheet_by_name(name)
            if not sheet.visibility:
                rows = filter(sheet.row_len, range(sheet.nrows))
                self.filled[name] = sum(sum(map(bool, sheet.row_types(i))) for i in rows)
            self.book.unload_sheet(name)
        self.sheets = tuple(self.filled)

    def filled_cells(self, sheet: str) -> int:
        return self.filled[sheet]

    def rows(self, sheet: str) -> Iterator[Row]:
        rows = self.book.sheet_by_name(sheet).get_rows()
        return enumerate((tuple(map(self._spell, row)) for row in rows), start=1)

    def _spell(self, cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 10**6:
            date = xlrd.xldate_as_datetime(cell.value, self.book.datemode)
            return str(date).removesuffix(" 00:00:00")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else _spell(cell.value)


WORKBOOKS: dict[bytes, type[Xlsx | Xls]] = {
    b"PK\3\4": Xlsx,
    b"\xd0\xcf\x11\xe0": Xls,
}  # By their start.


def read_sheet(content: bytes, sheet: str | None) -> tuple[Iterator[Row], tuple[str, ...], str]:
    """A sheet's rows, the visible sheets' names, and its own. The default is the fullest sheet."""
    sheets: tuple[str, ...] = ()
    try:
        book = WORKBOOKS[content[:4]](content)
        sheets = book.sheets
        sheet = max(sheets, key=book.filled_cells) if sheet is None else sheet
        if sheet not in sheets:
            raise TableError(f"The workbook shows no sheet {quoted(sheet)}; choose another.")
        return book.rows(sheet), sheets, sheet
    except DAMAGED as error:
        refusal = TableError(error if isinstance(error, TableError) else NOT_A_TABLE)
        refusal.sheets = sheets
        raise refusal from error


def _spell(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise TableError(
            f"The sheet unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB; save it as CSV."
        )
