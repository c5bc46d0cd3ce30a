"""The headers of every answer, and which answers are kept."""

import base64
import gzip
import re
from unittest.mock import patch

import pytest

from app import app, server
from layouts.serving.routes import warm_up
from tests.serving import callback_message

GZIP = {"Accept-Encoding": "gzip"}
TABLE = base64.b64encode(b"x,y\n" + b"".join(b"%d,%d\n" % (i, i % 2) for i in range(40))).decode()


@pytest.mark.parametrize("path", ["/", "/_scripts.js", "/_dash-layout", "/_qr", "/assets/none"])
def test_fresh_reused_and_refused_answers_carry_the_headers(path):
    for _ in range(2):
        headers = server.test_client().get(path).headers
        policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == "'self'"
        assert re.fullmatch(r"'self'( 'sha256-\S+')*", policy["script-src"])
        assert "frame-ancestors" not in policy
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Referrer-Policy"] == "no-referrer"
        assert "Set-Cookie" not in headers


def test_nothing_is_in_debug_mode():
    assert not server.debug
    assert '"ui":false' in server.test_client().get("/").text
    assert not app._dev_tools.hot_reload


def test_scripts_are_compressed_once_and_cached_under_versioned_addresses():
    warm_up(server)
    client = server.test_client()
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    scripts = re.findall(r'<script src="(.+?)"', page.text)
    assert len(scripts) > 2
    with patch("gzip.compress", side_effect=AssertionError("compressed again")):
        for url in scripts:
            assert re.search(r"\?v=\w+$|\.v[\w-]+m\d+\.", url)
            answer = client.get(url + ("&" if "?" in url else "?") + "stray", headers=GZIP)
            assert "immutable" in answer.headers["Cache-Control"]
            plain = client.get(url).data
            assert (
                gzip.decompress(answer.data) if answer.content_encoding else answer.data
            ) == plain
            assert answer.content_encoding or len(plain) <= 500


def is_reused(path, message):
    client = server.test_client()
    assert any(client.post(path, json=message).status_code == 200 for _ in range(50))
    with patch.object(server, "dispatch_request", return_value="worked out again"):
        return client.post(path, json=message).text != "worked out again"


@pytest.mark.parametrize("table", [None, TABLE], ids=["without", "with"])
def test_only_answers_without_a_table_are_reused(table):
    view = callback_message({"path": "train", "query": "epochs=10", "table": table})
    assert is_reused("/_dash-update-component", view) == (table is None)
    sweep = {"page": "train", "slider": "epoch", "values": {"epochs": "10"}, "table": table}
    assert is_reused("/_sweep", sweep) == (table is None)


def test_the_answer_to_an_upload_is_not_reused():
    edit = {"number": 1, "key": "table", "value": TABLE}
    message = callback_message({"path": "train", "query": "epochs=10", "edits": [edit]})
    assert not is_reused("/_dash-update-component", message)
