"""One small table, and ways of saving it."""

import csv
import io
from datetime import date

import openpyxl
import xlwt

HEADER = ["length", "größe", "mass", "species"]
X = [[1.5, -0.25, 1200], [2.75, 3.5, 950], [-4, 0.5, 13400], [0.125, 8, 700], [6.5, 2.25, 2100]]
SPECIES = ["gentoo", "Adélie", "gentoo", "Adélie", "gentoo"]
BODY = [[*row, name] for row, name in zip(X, SPECIES, strict=True)]
ROWS = [HEADER, *BODY]


def as_csv(rows, delimiter=",", mark=".", encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(
        [repr(v).replace(".", mark) if isinstance(v, float) else v for v in row] for row in rows
    )
    return file.getvalue().encode(encoding)


def as_xlsx(rows, *, before=None, hidden=(), stray=None):
    """`before` holds other sheets' rows by name, and `stray` one more cell in each named sheet."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in {**(before or {}), "Data": rows}.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in cells:
            sheet.append(row)
    for name, cell in (stray or {}).items():
        book[name][cell] = 1
    book.save(file)
    return file.getvalue()


def as_xls(rows, *, before=None, hidden=(), stray=None):
    book, file = xlwt.Workbook(), io.BytesIO()
    day = xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, cells in {**(before or {}), "Data": rows}.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for i, row in enumerate(cells):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell, *([day] if isinstance(cell, date) else []))
    for name, cell in (stray or {}).items():
        book.get_sheet(name).write(*xlwt.Utils.cell_to_rowcol2(cell), 1)
    book.save(file)
    return file.getvalue()


def indexed(name, values):
    return [[value, *row] for value, row in zip([name, *values], ROWS, strict=True)]


def changed(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = value
    return rows
