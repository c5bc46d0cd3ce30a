"""Loss Atlas. Run `python app.py`, or `gunicorn app:server` in production."""

import argparse
from pathlib import Path

from dash import Dash
from waitress.server import create_server

from layouts import session, shell
from layouts.server import equip

HERE = Path(__file__).parent
# A wheel carries the assets inside `layouts`.
ASSETS = next(path for path in (HERE / "layouts/assets", HERE / "assets") if path.is_dir())

app = Dash(
    __name__,
    title="Loss Atlas",
    update_title=None,
    assets_folder=str(ASSETS),
    index_string=shell.INDEX,
    include_pages_meta=False,
    suppress_callback_exceptions=True,
    enable_mcp=False,
    meta_tags=[
        {"name": "description", "content": "See what an objective function asks of a network."}
    ],
)
app.layout = shell.skeleton()
session.register(app)
equip(app)
server = app.server


def main() -> None:
    parser = argparse.ArgumentParser(prog="loss-atlas", description="Serve Loss Atlas.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=8050)
    options = parser.parse_args()
    try:
        # waitress, unlike gunicorn, also runs on Windows.
        listener = create_server(server, host=options.host, port=options.port, threads=8)
    except (OSError, ValueError, OverflowError) as error:
        parser.error(f"cannot listen on {options.host}:{options.port}: {error}")
    print(f"Loss Atlas is at http://{options.host}:{options.port}/", flush=True)
    listener.run()


if __name__ == "__main__":
    main()
