"""An xlsx workbook as a grid."""

import io
import re
import zlib
from collections import Counter
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from objectives.tables.grid import Grid, Row
from objectives.tables.limits import MOST_UNPACKED_BYTES, TOO_LARGE, TableError
from objectives.tables.wording import quoted

# A filled cell from column HA or row 30,000 on. Calamine sets aside memory for the whole
# rectangle up to the farthest cell, so one stray cell has to be found before it starts.
FAR_CELL = re.compile(
    rb"""r=["'](?:(?:[H-Z][A-Z]|[A-Z]{3,9})\d+|[A-Z]{1,2}(?:[3-9]\d{4}|\d{6,}))["'][^<>/]{0,200}>"""
)
SHARED_TEXT = re.compile(rb"<(?:\w{1,9}:)?si[ />]")
TEXT_CELL = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,99}<(?:\w{1,9}:)?v>(\d{1,9})""")


def read_workbook(content: bytes) -> Grid:
    """The sheet with the most rows, since a sheet of remarks often comes first."""
    try:
        _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        every = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheet = max(every, key=lambda candidate: candidate.height)
        values = sheet.to_python(skip_empty_area=False)
    except TableError:
        raise
    except (BadZipFile, CalamineError, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise TableError(
            "The file is damaged or is not an xlsx workbook; save it again as xlsx or CSV."
        ) from error
    rows = [
        Row(line, [str(v).removesuffix(".0") if type(v) is float else str(v).strip() for v in row])
        for line, row in enumerate(values, start=1)
    ]
    sheets = len(book.sheet_names)
    note = f"Read {quoted(sheet.name)}, the longest of {sheets} sheets."
    return Grid(rows, notes=(note,) if sheets > 1 else ())


def _check_size(content: bytes) -> None:
    with ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MOST_UNPACKED_BYTES:
            raise _too_much_unpacked()
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise BadZipFile
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    if any(FAR_CELL.search(part) for part in parts):
        raise TableError(TOO_LARGE)
    # A text is stored once however many cells show it, but each of them gets a copy.
    lengths = [len(text) for part in parts for text in SHARED_TEXT.split(part)[1:]]
    uses = Counter(int(index) for part in parts for index in TEXT_CELL.findall(part))
    if sum(length * uses[i] for i, length in enumerate(lengths)) > MOST_UNPACKED_BYTES:
        raise _too_much_unpacked()


def _too_much_unpacked() -> TableError:
    return TableError(
        f"The workbook unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB; "
        "save only the sheet with the table, as CSV."
    )
