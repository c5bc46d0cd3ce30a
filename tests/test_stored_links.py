"""Links keep their meaning. `stored_links.json` holds what commit 546db99 made of a few of them.

It has every setting, since a link omits its defaults, and sample rows of the plots' CSV.
"""

import csv
import json
from pathlib import Path

import pytest

from layouts.pages.site import opened
from tests.views import spreadsheet

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text("utf-8"))


def rows_of(lines):
    return [(name, [float(cell) for cell in cells if cell]) for name, *cells in csv.reader(lines)]


@pytest.mark.parametrize("link", STORED)
def test_a_stored_link_gives_the_same_settings_and_numbers(link):
    path, _, query = link.partition("?")
    view = opened(path, query)
    settings = dict(pair.split("=", 1) for pair in STORED[link]["settings"].split("&"))
    assert view.link.notices == []
    assert {key: view.link.texts[key] for key in settings} == settings
    for plot, lines in STORED[link]["rows"].items():
        rows = rows_of(spreadsheet(view, plot).splitlines()[1:])
        for name, numbers in rows_of(lines):
            # Training's last digits depend on the processor.
            assert (name, pytest.approx(numbers, rel=1e-6)) in rows
