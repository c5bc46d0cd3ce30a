"""Loss Atlas. Run `python app.py`, or `gunicorn app:server` in production."""

import argparse

from waitress.server import create_server

from layouts import callbacks, shell
from layouts.config import CONFIG
from layouts.lanes import open_lanes
from layouts.messages import MOST_BODY_BYTES
from layouts.serving.document import ASSETS, Document
from layouts.serving.responses import prepare_responses
from layouts.serving.routes import add_routes, warm_up

app = Document(
    __name__,
    title="Loss Atlas",
    update_title=None,
    assets_folder=str(ASSETS),
    include_assets_files=False,
    requests_pathname_prefix=CONFIG.prefix,
    routes_pathname_prefix="/",
    include_pages_meta=False,
    suppress_callback_exceptions=True,
    enable_mcp=False,
    meta_tags=[{"name": "description", "content": "See what an objective asks of a network."}],
)
app.layout = shell.skeleton()
callbacks.register(app)
prepare_responses(app)
add_routes(app)
server = app.server


def main() -> None:
    parser = argparse.ArgumentParser(prog="loss-atlas", description="Serve Loss Atlas.")
    parser.add_argument("--host", default=CONFIG.host, help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=CONFIG.port)
    options = parser.parse_args()
    try:
        # waitress, unlike gunicorn, also runs on Windows. Its usual limit is 100 connections,
        # which 17 browsers can fill, and Windows cannot wait on more than 512.
        listener = create_server(
            server,
            host=options.host,
            port=options.port,
            threads=40,
            connection_limit=480,
            max_request_body_size=MOST_BODY_BYTES,
            channel_timeout=10,
            cleanup_interval=2,
        )
    except (OSError, ValueError, OverflowError) as error:
        parser.error(f"cannot listen on {options.host}:{options.port}: {error}")
    open_lanes("spawn")
    warm_up(server)
    print(f"Loss Atlas is at http://{options.host}:{options.port}{CONFIG.prefix}", flush=True)
    listener.run()


if __name__ == "__main__":
    main()
