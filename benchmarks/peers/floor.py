"""The least that a Dash slider can cost: it changes one word, in the browser."""

from dash import ALL, Input, Output, html

from benchmarks.peers.dash_sliders import slider_app

app = slider_app(__name__, [html.P(id="word")])
app.clientside_callback(
    "(values) => values.join(' ')", Output("word", "children"), Input({"slider": ALL}, "value")
)
server = app.server
