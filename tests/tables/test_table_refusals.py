"""What cannot be read safely gets a message with the cause and the line."""

import pytest
from table_files import BODY, ROWS, as_csv, as_xls, as_xlsx, changed

from objectives.tables import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, TableError, labelled, read_table

REFUSALS = {
    "empty": (b"", "fewer than two rows"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\x81", "not a table"),
    "commas or spaces": (b"oak 1,5\nelm 2,5\noak 3,5", "Either the commas or the spaces"),
    "PDF": (b"%PDF-1.4\n1 0 obj\n2 0 obj\n3 0 obj\n", "not a table"),
    "JSON": (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "not a table"),
    "web page": (b"<!DOCTYPE html>\n<p>1,2\n<p>3,4", "not a table"),
    "sparse ARFF": (b"@relation r\n@attribute a real\n@data\n{0 1}\n{0 2}", "sparse ARFF"),
    "a huge cell among spaces": (b"1 2\n3 4\n" + b"9" * 200_000 + b"\n1 2\n", "Line 3"),
    "one column": (b"1.5\n2.5\n3.5", "only one column"),
    "comma": (b'a,b\n"1,234",1\n"5,678",2\n7,1\n8,2', "line 2, “1,234”.*thousands separator"),
    "point": (b"a;b\n7;1\n5.678;2\n7;1\n8;2", "line 3, “5.678”.*thousands separator"),
    "both marks": (b"a;b\n1,5;1\n2,5;1\n3.5;2\n4,5;2", "line 4, “3.5”.*one way"),
    "one per cent sign": (b"a,b\n0.5,1\n20%,1\n0.3,2\n0.4,2", "line 3, “20%”.*one way"),
    "word": (as_csv(changed(3, 2, "lost")), "line 4, “lost” in column “mass” is not a number"),
    "word in a sheet": (as_xlsx([[], *changed(3, 2, "lost")]), "line 5, “lost”"),
    "word, no header": (as_csv(changed(1, 2, "lost")[1:]), "line 1, “lost”"),
    "infinity": (as_csv(changed(1, 0, "inf")), "line 2, “inf”"),
    "overflow": (as_csv(changed(1, 0, "1e999")), "line 2, “1e999”.*too large"),
    "long row": (as_csv([*ROWS, [1, *BODY[0]]]), "Line 7 has 5 cells where line 1 has 4"),
    "long row among spaces": (b"x y\n1 2\n3 4 5\n6 7\n8 9", "Line 3 has 3 cells"),
    "short row": (as_csv([*ROWS, BODY[0][1:]]), "Line 7 has 3 cells where line 1 has 4"),
    "commas twice over": (b"x,y\n1,5,2,5\n3,5,4,5", "Line 2 has 4 cells where line 1 has 2"),
    "open quote": (b'a,b\n1,x\n2,"y\n3,x\n4,y', "Line 3.*quotation mark"),
    "cut workbook": (as_xlsx(ROWS)[:900], "damaged"),
    "cut xls": (as_xls(ROWS)[:900], "damaged"),
    "far cell": (as_xlsx(ROWS, stray={"Data": "GZ29999"}), "column GZ and row 29,999"),
    "bytes": (b"1" * (MOST_BYTES + 1), "larger than 8 MB"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_message_names_the_cause(case):
    content, message = REFUSALS[case]
    with pytest.raises(TableError, match=message):
        labelled(table := read_table(content), len(table.names) - 1, range(len(table.names)))


def test_the_limits_are_exact():
    def sized(rows, columns):
        return read_table(as_csv([[0.5] * columns] * rows))

    assert sized(MOST_ROWS, 2).rows == MOST_ROWS
    assert len(sized(2, MOST_COLUMNS).names) == MOST_COLUMNS
    for size in (MOST_ROWS + 1, 2), (2, MOST_COLUMNS + 1):
        with pytest.raises(TableError, match="100,000 rows or 128 columns"):
            sized(*size)
