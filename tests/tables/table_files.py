"""One small table, and ways of saving it."""

import csv
import io

import openpyxl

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


def as_xlsx(rows, stray=None, remarks=False):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if stray:
        book.active[stray] = 1
    if remarks:
        book.create_sheet("About", 0).append(["Measured", "in spring"])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def indexed(name, values):
    return [[value, *row] for value, row in zip([name, *values], ROWS, strict=True)]


def changed(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = value
    return rows
