"""The apps under test, and how to start one behind a slow network."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.relay import HOST, Traffic, relay

ROOT = Path(__file__).parent.parent
ROUND_TRIP = 0.05


@dataclass(frozen=True)
class App:
    name: str
    command: str  # What follows `python -m`, or nothing for a file that needs no server.
    path: str = ""


# Both Dash apps get the workers and threads in gunicorn.conf.py.
ATLAS = App("Loss Atlas", "gunicorn app:server")
TEXTBOOK = App("textbook Dash", "gunicorn benchmarks.peers.textbook_dash:server")
BOKEH, BOKEH_GALLERY = (
    App(
        "Bokeh server",
        f"bokeh serve benchmarks/peers/{name}.py --address {{host}} --port {{port}} "
        "--allow-websocket-origin {host}:{slow_port} --log-level error",
        f"/{name}",
    )
    for name in ("bokeh_server", "bokeh_gallery")
)
BARE = App("a bare slider", "", (ROOT / "benchmarks/peers/bare.html").as_uri())


@contextmanager
def served(
    app: App, bits_per_second: float | None = None, traffic: Traffic | None = None
) -> Iterator[str]:
    """Start a server with empty caches, and yield its address on the far side of a relay."""
    if not app.command:
        yield app.path
        return
    port = free_port()
    with (
        relay(port, ROUND_TRIP, bits_per_second, traffic) as slow_port,
        started(app, port, slow_port),
    ):
        yield f"http://{HOST}:{slow_port}{app.path}"


@contextmanager
def started(app: App, port: int, slow_port: int | None = None, **settings: str) -> Iterator[int]:
    """Start a server with empty caches, and yield its process id."""
    command = [
        sys.executable,
        "-m",
        *app.command.format(host=HOST, port=port, slow_port=slow_port).split(),
    ]
    settings |= {"HOST": HOST, "PORT": str(port), "GUNICORN_CMD_ARGS": "--log-level error"}
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | settings, stdout=subprocess.DEVNULL
    ) as server:
        try:
            _await_answer(server, port)
            yield server.pid
        finally:
            # A polite stop would wait for the browser's idle connections.
            server.send_signal(signal.SIGINT)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as placeholder:
        return int(placeholder.getsockname()[1])


def _await_answer(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 30
    while server.poll() is None and time.monotonic() < deadline:
        with closing(http.client.HTTPConnection(HOST, port, timeout=30)) as door, suppress(OSError):
            door.request("GET", "/favicon.ico")
            door.getresponse().read()
            return
        time.sleep(0.05)
    raise RuntimeError(f"this server did not start: {server.args!r}")
