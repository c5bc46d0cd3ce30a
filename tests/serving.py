"""Real servers for the tests, each on a free port."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(command, port, cwd=ROOT, user=None, **environment):
    """Run `command` and yield its address. No request is made, so the test's is the first."""
    with subprocess.Popen(command, cwd=cwd, env=os.environ | environment, user=user) as process:
        try:
            _wait_for(process, port)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


@contextmanager
def gunicorn(port=None, prefix="", workers=2):
    """The production server. A `prefix` ends in a slash."""
    port = port or free_port()
    command = [sys.executable, "-m", "gunicorn", "app:server"]
    with serving(
        command,
        port,
        HOST="127.0.0.1",
        PORT=str(port),
        ATLAS_PREFIX=f"/{prefix}",
        GUNICORN_CMD_ARGS=f"--workers {workers} --graceful-timeout 1 --log-level warning",
    ) as address:
        yield address + prefix


def _wait_for(process, port):
    give_up = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < give_up:
        with socket.socket() as caller:
            if caller.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args} never listened on port {port}")


def fetch(url, message=None):
    """The body of a GET, or of a POST if there is a `message`."""
    body = message and json.dumps(message).encode()
    request = Request(url, body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
        return response.read()


def callback_message(request, shown=None, regions=("app",), plots=()):
    """The body with which a browser calls the main callback."""
    request = {"path": "", "query": "", "edits": []} | request
    return {
        "output": "..view.data...shown.data..."
        '{"region":["ALL"]}.children...{"plot":["ALL"]}.figure..',
        "outputs": [
            {"id": "view", "property": "data"},
            {"id": "shown", "property": "data"},
            [{"id": {"region": name}, "property": "children"} for name in regions],
            [{"id": {"plot": name}, "property": "figure"} for name in plots],
        ],
        "inputs": [{"id": "request", "property": "data", "value": request}],
        "state": [{"id": "shown", "property": "data", "value": shown}],
        "changedPropIds": ["request.data"],
    }


def first_view(address, query):
    """What the main callback answers to a browser that has just opened `query`."""
    message = callback_message({"query": query})
    return json.loads(fetch(f"{address}_dash-update-component", message))["response"]
