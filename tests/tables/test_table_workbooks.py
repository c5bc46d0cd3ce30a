"""A workbook starts from its fullest visible sheet, and the other sheets cost little."""

import io
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from table_files import HEADER, ROWS, as_xls, as_xlsx

from objectives.tables import TableError, read_table

both_formats = pytest.mark.parametrize("save", [as_xlsx, as_xls])


@both_formats
def test_the_fullest_visible_sheet_comes_first(save):
    others = {"Old": ROWS * 9, "Notes": [["To do"]], "Wide": [["a"]]}
    content = save(ROWS, before=others, hidden=["Old"], stray={"Notes": "A501", "Wide": "GZ29999"})
    table = read_table(content)
    assert (table.sheets, table.sheet) == (("Notes", "Wide", "Data"), "Data")
    assert table.names == tuple(HEADER)


@both_formats
def test_another_sheet_can_be_chosen(save):
    content = save(ROWS, before={"Small": [["x", "y"], [1, 2.5], [3, 4]]})
    table = read_table(content, sheet="Small")
    assert table.preview == (("1", "2.5"), ("3", "4"))
    assert table != read_table(content)


@both_formats
@pytest.mark.parametrize(("sheet", "message"), [("Notes", "two rows"), ("Gone", "no sheet")])
def test_a_refused_sheet_leaves_the_choice(save, sheet, message):
    with pytest.raises(TableError, match=message) as refusal:
        read_table(save(ROWS, before={"Notes": [["To do"]]}), sheet=sheet)
    assert refusal.value.sheets == ("Notes", "Data")


@both_formats
def test_many_sheets_with_a_far_cell_are_not_laid_out(save):
    notes = {f"Notes {i}": [["a"]] for i in range(30)}
    content = save(ROWS, before=notes, stray=dict.fromkeys(notes, "GZ9999"))
    tracemalloc.start()
    table, peak = read_table(content), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (table.sheet, len(table.sheets)) == ("Data", 31)
    assert peak < 20e6


@pytest.mark.parametrize(
    "parts",
    [
        {"xl/padding.xml": " " * 10**6},
        {
            "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
            "xl/worksheets/sheet1.xml": '<c t="s"><v>0</v></c>' * 40,
        },
    ],
    ids=["a large part", "a text that many cells show"],
)
def test_a_workbook_is_measured_unpacked(monkeypatch, parts):
    monkeypatch.setattr("objectives.tables.formats.MOST_UNPACKED_BYTES", 10**6)
    clean, file = ZipFile(io.BytesIO(as_xlsx(ROWS))), io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in ({name: clean.read(name) for name in clean.namelist()} | parts).items():
            archive.writestr(name, text)
    with pytest.raises(TableError, match="unpacks to more than 1 MB"):
        read_table(file.getvalue())
