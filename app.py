"""Loss Atlas. Run `python app.py`, or `gunicorn app:server` in production."""

import argparse
import sys

from waitress.server import create_server

from layouts.engine.messages import MOST_BODY_BYTES
from layouts.server import callbacks
from layouts.server.config import CONFIG
from layouts.server.document import Document
from layouts.server.limits import allow_connections
from layouts.server.pools import open_pools
from layouts.server.responses import prepare_responses
from layouts.server.routes import add_routes
from layouts.server.warm_up import before_serving, in_the_background, note_visits

app = Document(
    __name__,
    title="",
    update_title=None,
    include_assets_files=False,
    requests_pathname_prefix=CONFIG.prefix,
    routes_pathname_prefix="/",
    enable_mcp=False,
)
note_visits(app)
prepare_responses(app)
callbacks.register(app)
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
            threads=96,
            connection_limit=allow_connections(480),
            max_request_body_size=MOST_BODY_BYTES,
            # It would otherwise put a large upload, and the answer about it, in a file.
            inbuf_overflow=sys.maxsize,
            outbuf_overflow=sys.maxsize,
            channel_timeout=10,
            cleanup_interval=2,
        )
    except (OSError, ValueError, OverflowError) as error:
        parser.error(f"cannot listen on {options.host}:{options.port}: {error}")
    open_pools("spawn")
    before_serving(app)
    in_the_background(app)
    print(f"Loss Atlas is at http://{options.host}:{options.port}{CONFIG.prefix}", flush=True)
    listener.run()


if __name__ == "__main__":
    main()
