"""However the table is saved, the same samples come out."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import BODY, HEADER, ROWS, X, as_csv, as_xlsx, changed, indexed

from objectives.tables import TableError, labelled, paired, read_table

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"]
LAYOUTS = {
    "clean": (ROWS, None),
    "no header": (BODY, None),
    "title": ([["Penguins, 2024"], ["Site", "north"], *ROWS], "Left out 2 title lines."),
    "title, no header": ([["Penguins"], *BODY], "Left out 1 title line."),
    "empty rows": ([[], *ROWS[:3], [""] * 4, *ROWS[3:]], "Left out 2 empty rows."),
    "margin": ([["", *row] for row in ROWS], "Left out 1 empty column."),
    "footer": ([*ROWS, ["Source: a survey"]], "Left out 1 line below the table."),
    "total": ([*ROWS, ["Total", 14, 18350, ""]], "Left out 1 line below the table."),
    "units": ([HEADER, ["cm", "cm", "g", ""], *BODY], "Left out 1 row of units under the header."),
    "header twice": ([*ROWS[:3], HEADER, *ROWS[3:]], "Left out 1 repeated header."),
    "unnamed index": (indexed("", [7, 2, 9, 4, 0]), "Left out 1 index column: “(no name)”."),
    "id": (indexed("bird_id", "abcde"), "Left out 1 index column: “bird_id”."),
    "counter": (indexed("Zeile", range(1, 6)), "Left out 1 index column: “Zeile”."),
    "counter, no header": (indexed("", range(5))[1:], "Left out 1 index column: “(no name)”."),
    "numbers as names": (
        [[0, 1, 2, 3], *BODY],
        "Read line 1 as the header, though it holds numbers.",
    ),
}
FORMATS = {
    "commas": as_csv,
    "tabs": lambda rows: as_csv(rows, "\t", encoding="utf-16"),
    "semicolons": lambda rows: as_csv(rows, ";", ",", "cp1252"),
    "all quoted": lambda rows: as_csv(rows, ",", ",", quoting=csv.QUOTE_ALL),
    "xlsx": as_xlsx,
}


def samples(content):
    table = read_table(content)
    return labelled(table, len(table.names) - 1, range(len(table.names) - 1))


@pytest.mark.parametrize("save", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format_gives_the_clean_result(layout, save):
    rows, note = LAYOUTS[layout]
    content = FORMATS[save](rows)
    found = samples(content)
    assert found.x.tolist() == X
    assert found.labels.tolist() == [1, 0, 1, 0, 1]
    assert found.class_names == ("Adélie", "gentoo")
    assert read_table(content).notes == ((note,) if note else ())


def saved_by_numpy(**how):
    file = io.BytesIO()
    np.savetxt(file, np.column_stack([X, [1, 0, 1, 0, 1]]), **how)
    return file.getvalue()


SPACED = {
    "single spaces": as_csv(ROWS, " "),
    "decimal commas": as_csv(BODY, " ", ","),
    "decimal commas and a header": as_csv(ROWS, " ", ","),
    "a title": b'Penguins, the "small" survey of 2024\r\n\r\n' + as_csv(ROWS, " "),
    "R": as_csv([HEADER, *indexed("", "12345")[1:]], " ", quoting=csv.QUOTE_NONNUMERIC),
    "aligned": "".join("{:>8} {:>8} {:>8} {:<9}\n".format(*row) for row in ROWS).encode(),
    "numpy": saved_by_numpy(),
    "numpy with a header": saved_by_numpy(header="A survey\na b c d", fmt="%10.3f"),
}


@pytest.mark.parametrize("saved", SPACED)
def test_spaces_separate_too(saved):
    found = samples(SPACED[saved])
    assert found.x.tolist() == X
    assert found.labels.tolist() == [1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("# Pendulum data\n# x y", ("x", "y")),
        ("Run 3\nx y", ("x", "y")),
        ("time (s) voltage (V)", ("time (s)", "voltage (V)")),
        ("sepal length  sepal width", ("sepal length", "sepal width")),
        ('"sepal length" width', ("sepal length", "width")),
    ],
)
def test_a_header_among_spaces_keeps_its_names(top, names):
    table = read_table(f"{top}\n1.5 7\n0.5 3\n2.5 4\n".encode())
    assert (table.names, table.rows) == (names, 3)


def test_a_printed_data_frame_keeps_its_names():
    table = read_table(b"     x  y\n0  1.5  7\n1  0.5  3\n2  2.5  4")
    assert (table.names, table.rows) == (("x", "y"), 3)


def test_an_accountants_dash_is_nought():
    table = read_table(b"a,cost\n7,$12.30\n3, $-   \n4,($1.50)\n9,$-")
    assert paired(table, 0, 1).y.tolist() == [12.3, 0, -1.5, 0]


@pytest.mark.parametrize("delimiter", [",", ", ", " , ", " ,", ";", "; ", " | ", "\t"])
def test_spaces_beside_another_separator_or_inside_a_cell_do_not(delimiter):
    rows = [("group 1", "1 200", "5"), ("group 2", "3 400", "7"), ("group 1", "5 600", "6")]
    lines = map(delimiter.join, [("a b", "c d", "e"), *rows])
    assert read_table("\n".join(lines).encode()).preview == tuple(rows)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_names_survive_the_encoding(encoding):
    assert read_table(as_csv(ROWS, encoding=encoding)).names == tuple(HEADER)


def test_a_comma_in_dollars_parts_thousands():
    table = read_table(b'area,price\n148,"$452,615"\n177,"$546,570"\n197,"$604,098"')
    assert paired(table, 0, 1).y.tolist() == [452_615, 546_570, 604_098]


def test_the_only_accent_may_be_the_last_byte():
    content = ("x,y\n" + "1.5,tea\n" * 100 + "2.5,café").encode("cp1252")
    assert paired(read_table(content), 0, 1).class_names == ("tea", "café")


def test_a_table_describes_itself():
    table = read_table(as_csv(BODY * 2))
    assert table.names == ("Column 1", "Column 2", "Column 3", "Column 4")
    assert (table.rows, table.numeric) == (10, (True, True, True, False))
    assert table.preview == tuple(tuple(map(str, row)) for row in BODY)


def test_a_table_is_known_by_its_digest_alone():
    first, again, other = (read_table(as_csv(rows)) for rows in (ROWS, ROWS, BODY))
    assert len({first, again, other}) == 2
    assert repr(first) == f"Table(digest='{first.digest}')"


def test_the_longest_sheet_is_read():
    assert samples(as_xlsx(ROWS, remarks=True)).x.tolist() == X


def test_row_names_without_a_header_cell_are_an_index():
    assert samples(as_csv([HEADER, *indexed("", range(1, 6))[1:]])).x.tolist() == X


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!", "None"])
def test_a_missing_value_costs_only_its_row(gap):
    found = samples(as_csv(changed(1, 0, gap)))
    assert found.x.tolist() == X[1:]
    assert found.notes == ("Left out 1 row with a missing value.",)


@pytest.mark.parametrize(
    ("cells", "other", "values"),
    [
        (["1,234.5", "7"], "1", [1234.5, 7]),
        (["1.234,5", "7"], "1", [1234.5, 7]),
        (["1 234", "1'000'000"], "1", [1234, 1e6]),
        (["1,234", "2,000,000"], "1", [1234, 2e6]),
        (["1,234", "0,500"], "1", [1.234, 0.5]),
        (["1,234", "7"], "0.5", [1234, 7]),
        (["1,234", "7"], "0,5", [1.234, 7]),
        (["1.234", "7"], "0,5", [1234, 7]),
        (["(1.5)", "2.5-"], "1", [-1.5, -2.5]),
        (["−1.5", "+2E-1"], "1", [-1.5, 0.2]),
        (["12.5%", "7 %"], "1", [12.5, 7]),
        (["-$3.50", "$1,200.00"], "1", [-3.5, 1200]),
    ],
)
def test_spellings_of_numbers(cells, other, values):
    table = read_table(as_csv([["a", "b"], *([cell, other] for cell in cells)], ";"))
    assert paired(table, 0, 1).x.tolist() == values


@pytest.mark.parametrize(
    "content",
    [
        b"1,0.5\n2,0.7\n3,0.2",
        b"id,y\n1,0.5\n2,0.7\n3,0.2",
        b",x,y\n0,1,0.5\n1,2,0.7\n2,3,0.2",
        b"load,y,error\n1,0.5,1\n2,0.7,1\n3,0.2,2",
        b"time (s),y,b,c\n1,0.5,1,1\n2,0.7,1,1\n3,0.2,2,2",
    ],
)
def test_an_x_that_counts_is_data(content):
    points = paired(read_table(content), 0, 1)
    assert (points.x.tolist(), points.y.tolist()) == ([1, 2, 3], [0.5, 0.7, 0.2])


def test_data_named_like_an_index_stays():
    table = read_table(b"NO,b,class_id\n0.5,1,1\n0.7,2,1\n0.2,4,2\n0.1,3,2")
    assert table.names == ("NO", "b", "class_id")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    x=st.lists(st.lists(st.floats(-1e12, 1e12), min_size=2, max_size=2), max_size=12),
    dialect=st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ",")]),
    encoding=st.sampled_from(ENCODINGS),
    above=st.sampled_from([[], [["a", "b", "größe"]], [["Title"], [], ["a", "b", "c"]]]),
)
def test_any_numbers_come_back_exactly(x, dialect, encoding, above):
    x = [*x, [0.5, 1.5], [2.5, 0.25], [1.0, 3.0], [4.0, 2.0]]
    names = [["sí", "no; never"][i % 2] for i in range(len(x))]
    rows = [[*row, name] for row, name in zip(x, names, strict=True)]
    found = samples(as_csv(above + rows, *dialect, encoding))
    assert found.x.tolist() == x
    assert [found.class_names[label] for label in found.labels] == names


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*'12a,,;\n\n\r"#.-%(', "NA", "1,2\n", "id"]), max_size=40))
def test_any_text_is_read_whole_or_refused_in_a_sentence(pieces):
    try:
        table = read_table("".join(pieces).encode())
    except TableError as error:
        sound = str(error).endswith(".")
    else:
        sound = {len(column.cells) for column in table.columns} == {table.rows}
    assert sound
