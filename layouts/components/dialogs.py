"""The Share and Export dialogs. `assets/scripts/dialogs.js` fills them in and saves files."""

from collections.abc import Mapping

import htpy as h
from htpy import Node
from markupsafe import Markup

from layouts.components.arrangement import row, stack
from layouts.components.rendering import Rendering, cached_html, component
from layouts.engine.link import MOST_IN_LINK, MOST_IN_QR_CODE
from layouts.engine.presentation import PROJECTOR
from layouts.engine.scene import ALL_PANELS


@component
def share(page: Rendering, known: Mapping[str, str]) -> Node:
    """It comes after the page, since it lists the controls that the page turned out to have."""
    hidden = page.view.presentation.hidden
    labels = {key: known.get(key, key) for key in hidden} | page.hideable
    ticks = [_tick(key, labels[key], key in hidden) for key in labels if key != PROJECTOR.key]
    plots = page.view.scene.plots_in_sight.items()
    options = [_option(name, plot.title) for name, plot in plots]
    return _share(Markup().join(ticks), Markup().join(options), bool(page.view.link.upload))


@cached_html
def _share(ticks: Markup, options: Markup, has_table: bool) -> Node:
    local = h.p("#share-local.alarm")[
        "Only this computer can open that address. For a class, start Loss Atlas with ",
        h.code["--host 0.0.0.0"],
        " and open it by its address on the network.",
    ]
    table = h.p(".alarm")["The link does not carry your table. Send the file with it."]
    too_long = [
        h.p(".alarm", data_longer_than=most, hidden=True)[f"This link is too long for {what}"]
        for most, what in [
            (MOST_IN_QR_CODE, "a QR code."),
            (MOST_IN_LINK, "the server to open. Shorten or remove a formula."),
        ]
    ]
    return _dialog(
        "share",
        "Share this view",
        h.div(".halves")[
            h.img("#share-code", alt="QR code of the link"),
            stack(
                too_long,
                local,
                has_table and table,
                _copyable("share-link", "Link", "Copy the link"),
                h.fieldset[h.legend["Controls that the link hides"], row(ticks)],
                h.label(".select")[
                    "The iframe shows",
                    h.select("#share-plot")[_option("", "The whole page"), options],
                ],
                _copyable(
                    "share-frame", "For a course page, without the navigation", "Copy the iframe"
                ),
            ),
        ],
    )


@component
def export(page: Rendering) -> Node:
    plots = page.view.scene.plots_in_sight
    options = [_option(name, p.title, p.objective is not None) for name, p in plots.items()]
    if len(page.view.scene.panels) > 1:
        options.append(_option(ALL_PANELS, "All panels"))
    return _export(
        Markup().join(_tick(key, page.label(key), False) for key in page.sliders),
        Markup().join(options),
        has_table=page.view.link.texts.get("data") == "table",
        has_objective=any(plot.objective for plot in plots.values()),
    )


@cached_html
def _export(ticks: Markup, options: Markup, *, has_table: bool, has_objective: bool) -> Node:
    pytorch = has_objective and [
        h.p("#export-no-objective.hint")["For PyTorch code, choose a figure of one objective."],
        h.div("#export-objective.stack")[
            _copyable("export-pytorch", "PyTorch: its objective as a loss", "Copy the PyTorch", 17)
        ],
    ]
    saves = [
        h.button(".button.primary", data_save=kind)[f"Save {kind.upper()}"]
        for kind in ("svg", "png", "csv")
    ]
    return _dialog(
        "export",
        "Export",
        stack(
            _interactive_page(ticks, has_table),
            h.label(".select")["Figure", h.select("#export-plot")[options]],
            row(saves),
            _if_blocked(),
            _copyable(
                "export-python", "Python that redraws it in a notebook", "Copy the Python", 5
            ),
            pytorch,
        ),
    )


@cached_html
def _interactive_page(ticks: Markup, own_data: bool) -> Node:
    return h.fieldset("#export-page.stack")[
        h.legend["One HTML file that works with no server"],
        ticks
        and h.div(".row", role="group", aria_label="Sliders that stay live")[
            "Live sliders:", ticks
        ],
        own_data
        and h.p(".alarm")["The file will hold your table's first rows, and pictures of its data."],
        row(
            h.button(".button.primary", data_save="html")["Save the interactive page"],
            h.p("#export-trouble.alarm", role="alert"),
        ),
    ]


@cached_html
def _tick(key: str, label: str, checked: bool) -> Node:
    return h.label[h.input(type="checkbox", value=key, checked=checked), label]


@cached_html
def _if_blocked() -> Node:
    """A frame cannot tell whether its download was allowed, so this follows each one."""
    return h.div("#if-blocked.stack", role="status", hidden=True)[
        h.p(".alarm")["If no file arrived, the page around this one blocks downloads."],
        _copyable("own-tab", "Open this link in a new tab, and export there", "Copy the link", 2),
    ]


def _dialog(name: str, title: str, body: Node) -> Node:
    header = h.header[h.h2[title], h.button(".button", data_close=True)["Close"]]
    return h.dialog(id=name, aria_label=title)[header, body]


@cached_html
def _copyable(name: str, label: str, action: str, rows: int = 3) -> Node:
    area = h.textarea(id=name, rows=rows, readonly=True)
    return [h.label[label, area], h.button(".button", data_copy=name)[action]]


@cached_html
def _option(name: str, title: str, has_objective: bool = False) -> Node:
    return h.option(value=name, data_objective=has_objective)[title]
