"""Real servers for the tests, each on a free port."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl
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


def callback_message(**request):
    """The body with which a browser calls the callback. `request` is an `UpdateRequest`."""
    request = {"page": "", "settings": {}} | request
    return {
        "output": "update.data",
        "outputs": {"id": "update", "property": "data"},
        "inputs": [{"id": "request", "property": "data", "value": request}],
        "changedPropIds": ["request.data"],
    }


def update_in(answer):
    """The `Update` in the callback's answer."""
    return json.loads(answer)["response"]["update"]["data"]


def fetch_update(address, **request):
    return update_in(fetch(f"{address}_dash-update-component", callback_message(**request)))


def first_view(address, query):
    """The `Update` for a browser that has just opened Explore with `query`."""
    return fetch_update(address, settings=dict(parse_qsl(query.removeprefix("?"))))
