"""The headers of every answer, and which answers are kept."""

import gzip
import json
import re
from unittest.mock import patch

import pytest

from app import app, server
from layouts.pages.site import opened
from layouts.server.document import VERSION
from layouts.server.warm_up import before_serving
from tests.serving import callback_message
from tests.views import (
    TABLE,
    UPLOAD,
    encoded,
    request_for,
)

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize(
    "path", ["/", f"/_static/{VERSION}/start.js", "/_dash-layout", "/_qr", "/_static/0/none"]
)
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
    before_serving(app)
    client = server.test_client()
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    own = re.findall(r'"(/_static/[^"]+\.js)"', page.text)
    assert min(len(own), len(app.libraries)) > 2
    for url in own:
        client.get(url, headers=GZIP)
    with patch("zlib_ng.gzip_ng.compress", side_effect=AssertionError("compressed again")):
        for url in [*own, *app.libraries]:
            assert re.search(r"^/_static/\w{12}/|\.v[\w-]+m\d+\.", url)
            answer = client.get(f"{url}?stray", headers=GZIP)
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


@pytest.mark.parametrize("table", [None, encoded(TABLE)], ids=["without", "with"])
def test_only_answers_without_a_table_are_reused(table):
    view = {"page": "train", "settings": {"epochs": "10"}, "table": table}
    assert is_reused("/_dash-update-component", callback_message(**view)) == (table is None)
    sweep = view | {"slider": "epoch", "stops": [3]}
    assert is_reused("/_sweep", sweep) == (table is None)


def test_the_answer_to_an_upload_is_not_reused():
    message = callback_message(
        page="train", settings={"epochs": "10"}, table=encoded(TABLE), edits=[UPLOAD]
    )
    assert not is_reused("/_dash-update-component", message)


def is_immutable(url, **query):
    """Whether a browser may keep the answer. It is asked for twice, as the second is reused."""
    answers = [server.test_client().get(url, query_string=query) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    [caching] = {answer.headers["Cache-Control"] for answer in answers}
    assert caching == "no-cache" or caching.endswith("immutable")
    return caching != "no-cache"


@pytest.mark.parametrize("version", [VERSION, "0" * 12], ids=["current", "other"])
def test_only_the_current_versions_files_and_sweeps_are_immutable(version):
    sweep = json.dumps(request_for(opened("", "objective=nce"), slider="n", stops=[3]))
    assert is_immutable(f"/_static/{version}/scripts/main.js") == (version == VERSION)
    assert is_immutable("/_sweep", of=sweep, v=version) == (version == VERSION)


def test_only_the_current_versions_of_the_libraries_are_immutable():
    assert not is_immutable("/")
    assert app.libraries
    for url in app.libraries:
        assert is_immutable(url)
        assert not is_immutable(re.sub(r"\.v[\w-]+m\d+\.", ".v0_0_1m1.", url))


def test_part_of_a_sweep_is_not_immutable(monkeypatch):
    monkeypatch.setattr("layouts.server.work.SWEEP_SECONDS", -1)
    sweep = json.dumps(request_for(opened("", "objective=nce"), slider="n", stops=[4, 5]))
    assert not is_immutable("/_sweep", of=sweep, v=VERSION)
