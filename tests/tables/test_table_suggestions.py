"""A suggestion is certain only when nothing else could be meant."""

import numpy as np
import pytest
from table_files import as_csv

from objectives.tables import (
    Suggestion,
    TableError,
    labelled,
    read_table,
    suggest_label,
    suggest_pair,
    unhelpful_features,
)

ROWS = range(60)
COLUMNS = {
    "real": np.random.RandomState(0).normal(size=60).round(4).tolist(),
    "size": np.random.RandomState(1).normal(size=60).round(4).tolist(),
    "tenths": [i % 7 / 10 for i in ROWS],
    "bit": [i % 2 for i in ROWS],
    "word": [["no", "yes"][i % 2] for i in ROWS],
    "town": [["Rome", "Oslo", "Bern"][i % 3] for i in ROWS],
    "code": [i // 15 for i in ROWS],
    "count": [i + 1 for i in ROWS],
    "serial": [530_000 + i * 37 % 61 for i in ROWS],
    "name": [f"bird {i}" for i in ROWS],
    "month": [f"{2000 + i // 12}-{i % 12 + 1:02}" for i in ROWS],
    "same": [6] * 60,
    "gaps": ["" if i % 4 else i for i in ROWS],
}


def rows_of(kinds, header=""):
    body = [[COLUMNS[kind][i] for kind in kinds.split()] for i in ROWS]
    return [header.split(), *body] if header else body


def table_of(kinds, header=""):
    return read_table(as_csv(rows_of(kinds, header)))


@pytest.mark.parametrize(
    ("kinds", "header", "label", "certain"),
    [
        ("real size bit", "", 2, True),
        ("serial word real size", "", 1, True),
        ("real tenths town", "a b species", 2, True),
        ("bit real code", "target a b", 0, True),
        ("town code code", "", 0, False),
        ("code real bit", "", 2, False),
        ("word real serial", "", 0, False),
        ("real size town", "income price region", 2, False),
        ("town real word", "species mass sex", 0, False),
        ("word real town", "passed hours class", 2, False),
        ("bit town real word", "survived class fare alone", 0, False),
        ("real size", "x y", 1, False),
    ],
)
def test_the_label(kinds, header, label, certain):
    assert suggest_label(table_of(kinds, header)) == Suggestion((label,), certain)


@pytest.mark.parametrize(("kind", "slip"), [("word", "yse"), ("bit", "O"), ("bit", 11)])
@pytest.mark.parametrize("header", ["", "a b c"])
def test_a_mistyped_label_stays_the_label_and_names_its_line(kind, slip, header):
    rows = rows_of(f"code real {kind}", header)
    rows[19][2] = slip
    table = read_table(as_csv(rows))
    assert suggest_label(table).columns == (2,)
    with pytest.raises(TableError, match=f"line 20, “{slip}”"):
        labelled(table, 2, [0, 1])


@pytest.mark.parametrize(
    ("kinds", "header", "pair", "certain"),
    [
        ("real size", "", (0, 1), True),
        ("count real", "", (0, 1), True),
        ("size month", "sales when", (1, 0), True),
        ("word real", "", (1, 0), True),
        ("size real", "y x", (1, 0), True),
        ("count real size", "id speed distance", (1, 2), True),
        ("count real size", "load stretch error", (1, 2), False),
        ("same code real town code", "rings faults heat site crew", (2, 1), False),
        ("name real size code", "model mpg weight gears", (2, 1), False),
    ],
)
def test_x_and_y(kinds, header, pair, certain):
    assert suggest_pair(table_of(kinds, header)) == Suggestion(pair, certain)


def test_each_unhelpful_column_has_its_reason():
    table = table_of("count serial name month same gaps word real town bit", "a id b c d e f g h y")
    assert unhelpful_features(table, 9) == {
        0: "It looks like an id.",
        1: "It looks like an id.",
        2: "It is free text.",
        3: "It holds dates.",
        4: "It has one value.",
        5: "It is more than half empty.",
        6: "It only repeats the label.",
    }


def test_data_that_only_resembles_an_id_stays():
    assert unhelpful_features(table_of("real code count bit", "NO class_id time y"), 3) == {}
