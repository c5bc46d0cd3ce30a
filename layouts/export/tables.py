"""A link leaves out the settings of a user's table. In Python they are arguments of `figure`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from layouts.engine.link import Link, Upload
from layouts.engine.settings import Choice
from layouts.pages.parts.columns import FIT, HEADER, SHEET, TRAIN
from objectives.errors import InputError
from objectives.tables import Table, read_table, suggest_pair

# A column is given by its name, or by its position from 0.
Column = str | int

# Fit keeps its clicks and limits for one pair of columns, as in `_0x1_added`.
_OTHER_KEY = re.compile(r"_(?:\d+x\d+_(.+)|(other))")


def private_settings(
    file: Upload,
    roles: Mapping[str, Column | None],
    left_out: Iterable[Column] | None,
    sheet: str | None,
    header: bool | None,
    others: Mapping[str, str],
) -> dict[str, str]:
    """The settings that these arguments of `figure` stand for."""
    if (roles["x"] is None) != (roles["y"] is None):
        raise InputError("give both x and y, or neither")
    table = read_table(file.content, sheet=sheet, header=header)
    main = {role: _position(table, c) for role, c in roles.items() if c is not None}
    settings = {f"_{role}": str(position) for role, position in main.items()}
    if sheet is not None and table.sheet is not None:
        settings[SHEET] = str(table.sheets.index(table.sheet))
    if header is not None:
        settings[HEADER] = "on" if header else "off"
    if left_out is not None:
        listed = [left_out] if isinstance(left_out, str) else left_out
        unused = {_position(table, column) for column in listed}
        settings |= {f"_use{i}": "off" if i in unused else "on" for i in range(len(table.names))}
    if plain := {key: text for key, text in others.items() if not key.startswith("_")}:
        x, y = (main["x"], main["y"]) if "x" in main else suggest_pair(table).columns
        settings |= {f"_{x}x{y}_{key}": text for key, text in plain.items()}
    return settings


def arguments(link: Link) -> dict[str, Any]:
    """The arguments of `figure` that stand for the private settings of a view."""
    found: dict[str, Any] = {}
    if link.texts.get("data") == "table":
        found["table"] = "your-table.csv"
        if isinstance(sheet := link.settings.get(SHEET), Choice) and sheet.options:
            found["table"] = "your-table.xlsx"
            found["sheet"] = sheet.options[link.texts[SHEET]]
        if HEADER in link.chosen:
            found["header"] = link.texts[HEADER] == "on"
        found |= _columns(link)
    keys = filter(None, map(_OTHER_KEY.fullmatch, link.chosen))
    if others := {key[1] or key[2]: link.chosen[key[0]] for key in keys}:
        found["settings"] = others
    return found


def _columns(link: Link) -> dict[str, Any]:
    found: dict[str, Any] = {}
    columns: list[Column] = []
    for role in (*TRAIN.roles, *FIT.roles):
        if isinstance(choice := link.settings.get(f"_{role}"), Choice):
            names = list(choice.options.values())
            columns = [name if names.count(name) == 1 else i for i, name in enumerate(names)]
            found[role] = columns[int(link.texts[choice.key])]
    used = {column: link.texts.get(f"_use{i}") for i, column in enumerate(columns)}
    if any(key.startswith("_use") for key in link.chosen):
        found["left_out"] = [column for column, text in used.items() if text == "off"]
    return found


def _position(table: Table, column: Column) -> int:
    if not isinstance(column, str):
        table.column(column)  # It refuses a position that the table lacks.
        return column
    if table.names.count(column) != 1:
        names = ", ".join(map(repr, table.names))
        raise InputError(f"exactly one column must be named {column!r}; the table has: {names}")
    return table.names.index(column)
