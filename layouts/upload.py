"""The user's own table. It stays in the browser, which sends it with each request that needs it."""

import base64
from collections.abc import Iterable, Mapping
from typing import Any

from dash import dcc, html
from markupsafe import Markup

from layouts import controls
from layouts.fields import Choice
from layouts.link import Link
from layouts.text import table as html_table
from objectives.tables import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Table, read_table

KEY = "table"
PROMISE = (
    f"CSV, TSV or xlsx, up to {MOST_BYTES // 10**6} MB, {MOST_ROWS:,} rows and {MOST_COLUMNS} "
    "columns. Nothing from it is kept on the server or put in the link."
)


def decoded(content: str) -> Table:
    """The table in a file that the browser sent as base64."""
    return read_table(base64.b64decode(content))


def data_field(default: str, options: Mapping[str, str], *, with_table: bool) -> Choice:
    own = {KEY: "Your table"} if with_table else {}
    return Choice("data", "The data", default, {**options, **own})


def take_data(link: Link, default: str, options: Mapping[str, str]) -> str:
    """One of the made-up `options`, or KEY for the user's table."""
    if link.table is None and link.given.get("data") == KEY:
        link.given = {**link.given, "data": default}
        link.notices.append("A link never carries a table. Upload it again to see this view of it.")
    return link.take(data_field(default, options, with_table=link.table is not None))


def chooser(default: str, options: Mapping[str, str]) -> list[Any]:
    """The data sets and the upload button. "Your table" shows once the browser holds one."""
    field = data_field(default, options, with_table=True)
    button = dcc.Upload(
        html.Button("Upload a table…", className="button"),
        id={"upload": MOST_BYTES},
        accept=".csv,.tsv,.txt,.dat,.data,.xlsx",
    )
    chips = [controls.option(field, value) for value in field.options]
    return [
        controls.group(field.label, [*chips, button], "chips", field.key),
        html.P(PROMISE, className="hint small"),
    ]


def column_field(key: str, label: str, table: Table, default: int) -> Choice:
    """A choice among the table's columns, by position."""
    return Choice(key, label, str(default), {str(i): name for i, name in enumerate(table.names)})


def account(table: Table, headline: str, notes: Iterable[str]) -> Markup:
    """What was read, and what was dropped."""
    return Markup("<p><strong>{}.</strong> {}</p>").format(
        headline, " ".join([*table.notes, *notes])
    )


def preview(table: Table) -> Markup:
    return html_table(table.names, table.preview, "The table's first rows.")
