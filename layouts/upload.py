"""The user's own table. It stays in the browser, which sends it with each request that needs it."""

import base64
from collections.abc import Mapping
from typing import Any

from dash import dcc, html

from layouts import controls
from layouts.fields import Choice
from layouts.link import Link, Upload
from objectives.tables import MOST_BYTES, MOST_COLUMNS, MOST_ROWS

KEY = "table"
PROMISE = (
    f"CSV, TSV, ARFF or Excel, up to {MOST_BYTES // 10**6} MB, {MOST_ROWS:,} rows and "
    f"{MOST_COLUMNS} columns. Nothing from it is kept on the server or put in the link."
)


def decoded(content: str) -> Upload:
    """A file that the browser sent as base64."""
    return Upload.of(base64.b64decode(content))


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
    )
    chips = [controls.option(field, value) for value in field.options]
    return [
        controls.group(field.label, [*chips, button], "chips", field.key),
        html.P(PROMISE, className="hint small"),
    ]
