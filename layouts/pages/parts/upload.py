"""Choosing the data: a made-up set, or the user's own table, which stays in the browser."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.components.rendering import control
from layouts.engine.link import Link
from layouts.engine.settings import Choice
from objectives.tables import MOST_BYTES, MOST_COLUMNS, MOST_ROWS

TABLE = "table"
PROMISE = (
    f"CSV, TSV, ARFF or Excel, up to {MOST_BYTES // 10**6} MB, {MOST_ROWS:,} rows and "
    f"{MOST_COLUMNS} columns. Nothing from it is kept on the server or put in the link."
)


def data_setting(default: str, sets: Mapping[str, str]) -> Choice:
    return Choice("data", "The data", default, {**sets, TABLE: "Your table"})


def take_data(link: Link, setting: Choice) -> str:
    """The name of a made-up set, or TABLE if the link asks for that and there is one."""
    if (name := link.take(setting)) == TABLE and link.upload is None:
        link.lacks_upload, name = True, setting.default
        link.record(setting, name)
    return name


def chooser(setting: Choice) -> Node:
    """The data sets and the upload button. "Your table" shows once the browser holds one."""
    file = h.input(type="file", data_most_bytes=MOST_BYTES)
    chips = [controls.option(setting, name, data_option=name) for name in setting.options]
    group = h.div(".chips", role="group", aria_label=setting.label)
    upload = h.label(".button")[file, "Upload a table…"]
    return control(setting.key, group[chips, upload], h.p(".hint.small")[PROMISE])
