"""What Windows, macOS, conda and containers do to a server, imitated here."""

import os
import socket
import sys
from contextlib import ExitStack, contextmanager
from urllib.error import HTTPError

import pytest

from app import app, server
from layouts.engine.link import MOST_IN_LINK, MOST_IN_QR_CODE
from layouts.server import limits, responses
from layouts.server.config import read_config
from layouts.server.document import VERSION
from tests.serving import fetch, free_port, gunicorn, serving
from tests.views import encoded

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It asks Linux about a process.")


@contextmanager
def waitress(preparation):
    """`python app.py`, after running the code in `preparation`."""
    port = free_port()
    command = [sys.executable, "-c", f"{preparation}\nimport app\napp.main()", "--port", str(port)]
    with serving(command, port) as address:
        yield address, port


def test_scripts_keep_their_type_whatever_the_system_calls_them(monkeypatch):
    monkeypatch.setattr("mimetypes.types_map", {".js": "text/plain"})
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    monkeypatch.setattr(responses, "_cache", dict)
    client = server.test_client()
    client.get("/")
    urls = [f"/_static/{VERSION}/scripts/main.js", *app.libraries]
    assert {client.get(url).mimetype for url in urls} == {"text/javascript"}


@pytest.mark.parametrize(
    "target", ["x86_64-conda-linux-gnu", "x86_64-conda_cos6-linux-gnu", "arm64-apple-darwin20.0.0"]
)
def test_condas_host_is_ignored(target):
    assert read_config({"HOST": target}).host == "127.0.0.1"
    assert read_config({"HOST": "my-linux-laptop"}).host == "my-linux-laptop"


@on_linux
@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 16),
        ({"cpu.max": "max 100000"}, 16),
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "6400000 100000"}, 16),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
    ],
)
def test_a_containers_cpu_limit_counts(files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16))
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    assert limits.cores(tmp_path) == cores


@on_linux
def test_a_class_can_connect_under_a_macs_limit_on_open_files():
    as_on_a_mac = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (256, 1024))"
    with waitress(as_on_a_mac) as (address, port), ExitStack() as stack:
        assert fetch(f"{address}healthz") == b"ok"
        for _ in range(300):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=8))
        last.sendall(b"GET /healthz HTTP/1.1\r\nHost: class\r\n\r\n")
        assert last.recv(12) == b"HTTP/1.1 200"


def test_neither_an_upload_nor_a_large_answer_is_written_to_disk(tmp_path):
    no_place_for_files = f"import tempfile\ntempfile.tempdir = {str(tmp_path / 'missing')!r}"
    table = b"x,y\n" + b"".join(b"%d,%d%s\n" % (i, i, b" " * 30_000) for i in range(40))
    request = {"page": "fit", "settings": {"data": "table", "hidden": "1"}, "table": encoded(table)}
    with waitress(no_place_for_files) as (address, _):
        assert b"text" in fetch(f"{address}_export", request | {"plot": "curve", "kind": "csv"})
        assert (
            len(fetch(f"{address}_dash-component-suites/plotly/package_data/plotly.min.js")) > 2e6
        )


@on_linux
def test_gunicorn_forks_only_while_it_has_one_thread(tmp_path, monkeypatch):
    log = tmp_path / "threads"
    (tmp_path / "sitecustomize.py").write_text(
        "import os\n"
        "def count():\n"
        f"    with open({str(log)!r}, 'a') as log:\n"
        "        print(len(os.listdir('/proc/self/task')), file=log)\n"
        "os.register_at_fork(before=count)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with gunicorn(workers=1) as address:
        fetch(f"{address}healthz")
        assert log.read_text().split() == ["1"] * 4  # The worker and its three helpers.


def test_the_stated_limits_on_links_are_the_real_ones():
    with gunicorn(workers=1) as address:
        assert fetch(f"{address}?".ljust(MOST_IN_LINK, "x"))
        assert fetch(f"{address}_qr?text={'x' * MOST_IN_QR_CODE}").startswith(b"<?xml")
        for path, length in [("?", MOST_IN_LINK + 100), ("_qr?text=", MOST_IN_QR_CODE + 1)]:
            with pytest.raises(HTTPError) as refusal:
                fetch(address + path + "x" * length)
            assert b"This link is too long for" in refusal.value.read()
