"""However the table is saved, the same samples come out."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import BODY, HEADER, ROWS, X, as_csv, as_xls, as_xlsx, changed, indexed

from objectives.tables import TableError, labelled, paired, read_table, unhelpful_features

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
    "unnamed index": (indexed("", [7, 2, 9, 4, 0]), None),
    "id": (indexed("bird_id", "abcde"), None),
    "counter": (indexed("Zeile", range(1, 6)), None),
    "counter, no header": (indexed("", range(5))[1:], None),
    "numbers as names": ([[0, 1, 2, 3], *BODY], None),
}
FORMATS = {
    "commas": as_csv,
    "tabs": lambda rows: as_csv(rows, "\t", encoding="utf-16"),
    "semicolons": lambda rows: as_csv(rows, ";", ",", "cp1252"),
    "all quoted": lambda rows: as_csv(rows, ",", ",", quoting=csv.QUOTE_ALL),
    "single quotes": lambda rows: as_csv(rows, quotechar="'", quoting=csv.QUOTE_NONNUMERIC),
    "xlsx": as_xlsx,
    "xls": as_xls,
}


def samples(content):
    table = read_table(content)
    label = len(table.names) - 1
    return labelled(table, label, sorted({*range(label)} - {*unhelpful_features(table, label)}))


@pytest.mark.parametrize("save", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format_gives_the_clean_result(layout, save):
    rows, note = LAYOUTS[layout]
    content = FORMATS[save](rows)
    found = samples(content)
    assert found.x.tolist() == X
    assert found.labels.tolist() == [1, 0, 1, 0, 1]
    assert found.class_names == ("Adélie", "gentoo")
    if (layout, save) != ("margin", "xlsx"):  # Calamine starts at the first filled column.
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
    "one tab": "".join('{}   {} {}\t"{}"\n'.format(*row) for row in BODY).encode(),
    "a footer": as_csv(ROWS, " ") + b"Source: a survey",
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
        ("three words here", ("Column 1", "Column 2")),
        ('"sepal length" width', ("sepal length", "width")),
    ],
)
def test_a_header_among_spaces_keeps_its_names(top, names):
    table = read_table(f"{top}\n1.5 7\n0.5 3\n2.5 4\n".encode())
    assert (table.names, table.rows) == (names, 3)


def test_a_printed_data_frame_keeps_its_names():
    table = read_table(b"     x  y\n0  1.5  7\n1  0.5  3\n2  2.5  4")
    assert (table.names, table.rows) == (("Column 1", "x", "y"), 3)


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


def test_arff_gives_its_names_and_its_quoted_values():
    table = read_table(
        b"% Trees\n@RELATION trees\n@ATTRIBUTE 'top height' REAL\n@attribute kind{a,b}\n\n"
        b"@DATA\n1.5,'oak, red'\n% A remark\n?,'Bob\\'s elm'\n"
    )
    assert table.names == ("top height", "kind")
    assert table.preview == (("1.5", "oak, red"), ("?", "Bob's elm"))


def test_an_apostrophe_opens_no_quotation():
    table = read_table(b"name,n\n't Hooft,1\nO'Brien,2\nJones',3")
    assert [row[0] for row in table.preview] == ["'t Hooft", "O'Brien", "Jones'"]


def test_a_footer_may_hold_commas():
    table = read_table(b"x,y\n1,5\n2,7\n4,6\n\nMeasured in Bergen, Norway, in spring")
    assert (table.rows, table.notes[-1]) == (3, "Left out 1 line below the table.")


def test_a_table_may_be_all_text():
    body = b"low,red,no\nhigh,red,yes\nlow,blue,yes\nhigh,blue,no"
    assert (read_table(body).has_header, read_table(body).rows) == (False, 4)
    assert read_table(b"price,colour,buy\n" + body).names == ("price", "colour", "buy")


def test_the_user_may_overrule_the_header():
    years = b"2019,2020\n5,7\n6,9"
    assert read_table(years).rows == 3
    assert read_table(years, header=True).names == ("2019", "2020")
    assert read_table(as_csv(ROWS), header=False).preview[0] == tuple(HEADER)
    assert read_table(years) != read_table(years, header=True)


def test_a_table_describes_itself():
    table = read_table(as_csv(BODY * 2))
    assert table.names == ("Column 1", "Column 2", "Column 3", "Column 4")
    assert (table.rows, table.has_header, table.sheets, table.sheet) == (10, False, (), None)
    assert table.preview == tuple(tuple(map(str, row)) for row in BODY)


def test_a_table_is_known_by_its_digest_alone():
    first, again, other = (read_table(as_csv(rows)) for rows in (ROWS, ROWS, BODY))
    assert len({first, again, other}) == 2
    assert repr(first) == f"Table(digest='{first.digest}')"


def test_row_names_without_a_header_cell_are_an_index():
    assert samples(as_csv([HEADER, *indexed("", range(1, 6))[1:]])).x.tolist() == X
    assert samples(as_csv([HEADER, *indexed("", "abcde")[1:]], "\t")).x.tolist() == X


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!", "None"])
def test_a_missing_value_is_filled_and_its_row_kept(gap):
    found = samples(as_csv(changed(1, 0, gap)))
    assert found.x.tolist() == [[(2.75 - 4 + 0.125 + 6.5) / 4, *X[0][1:]], *X[1:]]
    assert found.notes == ("Filled in 1 missing value with the mean.",)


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
    found = labelled(read_table(as_csv(above + rows, *dialect, encoding)), 2, [0, 1])
    assert found.x.tolist() == x
    assert [found.class_names[label] for label in found.labels] == names


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*"12a ,,;\n\n\r'\"#.-%(", "NA", "1,2\n", "id"]), max_size=40))
def test_any_text_is_read_whole_or_refused_in_a_sentence(pieces):
    try:
        table = read_table("".join(pieces).encode())
    except TableError as error:
        sound = str(error).endswith(".")
    else:
        sound = {len(column.codes) for column in table.columns} == {table.rows}
    assert sound
