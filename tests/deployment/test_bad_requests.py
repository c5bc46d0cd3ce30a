"""Whatever is sent, the answer is a normal one or a clear refusal, and nothing is logged."""

import copy
import faulthandler
import json
import logging
import sys
from contextlib import closing
from http.client import HTTPConnection
from logging.handlers import BufferingHandler
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import app, server
from layouts.messages import MOST_BODY_BYTES
from layouts.moment import opened
from layouts.site import PAGES
from tests.serving import callback_message, fetch, free_port, serving

seeded = settings(max_examples=120, derandomize=True, database=None, deadline=None)

WORDS = st.sampled_from(
    ["", "0", "-1", "1e308", "-1e999", "1e-320", "nan", "inf", "9" * 400, "1e308,1e308", "\0", "²"]
) | st.text(max_size=8)
JUNK = st.recursive(
    st.sampled_from([None, True, -1, 10**400, "x" * 20_000]) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)
VIEW = {"page": "", "values": {"objective": "nce"}, "table": None}
GOOD = {
    "/_dash-update-component": callback_message(
        {"edits": [{"number": 1, "key": "n", "value": "3"}], "table": None},
        {"page": "", "number": 0, "remembered": {"objective": "nce"}},
        plots=["contour"],
    ),
    "/_sweep": VIEW | {"slider": "n", "known": ["a"]},
    "/_export": VIEW | {"plot": "contour", "kind": "python"},
}
# Runs are short, so that many can be tried.
STARTS = {"": "objective=an", "compare": "", "train": "epochs=10", "fit": "epochs=10"}


def send(path, method="GET", **request):
    log = BufferingHandler(1000)
    log.setLevel(logging.WARNING)
    logging.getLogger().addHandler(log)
    faulthandler.dump_traceback_later(120, exit=True, file=2)  # A hang ends the run.
    try:
        response = server.test_client().open(path, method=method, buffered=True, **request)
    finally:
        faulthandler.cancel_dump_traceback_later()
        logging.getLogger().removeHandler(log)
    assert [logging.Formatter().format(record) for record in log.buffer] == []
    assert response.status_code < 500
    if response.status_code >= 400 and method != "HEAD":
        assert response.mimetype == "text/plain"
        assert 0 < len(response.text) <= 300
    return response


def post(path, message):
    return send(path, "POST", data=json.dumps(message), content_type="application/json")


def places(node):
    """Every field of a message, however deep, as its container and its key."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("path", GOOD)
def test_any_field_may_be_missing_or_a_stray_word(path):
    assert post(path, GOOD[path]).status_code in (200, 202)
    for i, _ in enumerate(places(GOOD[path])):
        message = copy.deepcopy(GOOD[path])
        container, key = list(places(message))[i]
        container[key] = "stray"
        post(path, message)
        del container[key]
        post(path, message)


@pytest.mark.parametrize("path", GOOD)
@seeded
@given(data=st.data(), junk=JUNK)
def test_any_field_may_hold_anything(path, data, junk):
    message = copy.deepcopy(GOOD[path])
    fields = list(places(message))
    container, key = fields[data.draw(st.integers(0, len(fields) - 1))]
    container[key] = junk
    post(path, message)


@pytest.mark.parametrize("page", STARTS)
@settings(seeded, max_examples=20)
@given(data=st.data(), word=WORDS)
def test_any_setting_may_be_absurd(page, data, word):
    start = opened(page, STARTS[page])
    key = data.draw(st.sampled_from([*start.link.fields, *start.page.actions, "table"]))
    shown = {"page": page, "number": 0, "remembered": start.remembered}
    edit = {"number": 1, "key": key, "value": word}
    answer = post("/_dash-update-component", callback_message({"edits": [edit]}, shown))
    assert answer.json["response"]["view"]["data"]["number"] == 1
    values = start.remembered | {key: word}
    assert send(f"/{page}?{urlencode(values)}").status_code == 200
    view = {"page": page, "values": values}
    post("/_export", view | {"plot": next(iter(start.scene.plots)), "kind": "csv"})
    post("/_sweep", view | {"slider": "sigma"})


@pytest.mark.parametrize("path", GOOD)
def test_a_body_that_is_no_message_is_refused(path):
    for body in (b"", b"null", b"\xff\xfe", b"[" * 100_000, b"9" * 100_000):
        assert send(path, "POST", data=body, content_type="application/json").status_code == 400
    assert send(path, "POST", data=b" " * (MOST_BODY_BYTES + 1)).status_code == 413


@settings(seeded, max_examples=300)
@given(
    route=st.sampled_from(
        [rule.rule.partition("<")[0] for rule in server.url_map.iter_rules()]
        + ["/_dash-component-suites/dash/", "/_dash-component-suites/stray/"]
        + [f"/{page}" for page in PAGES if page.startswith("lessons")]
    ),
    method=st.sampled_from(["GET", "GET", "HEAD", "POST", "PUT", "OPTIONS"]),
    tail=st.just("") | WORDS,
    text=WORDS | st.just("é" * 5000),
)
def test_any_route_takes_any_method_path_and_query(route, method, tail, text):
    send(f"{route}{quote(tail, safe='')}?{urlencode({'text': text})}", method)


def test_every_script_that_dash_lists_is_sent_or_refused():
    send("/")
    paths = app.registered_paths["dash"]  # With the maps that a browser's tools ask for.
    statuses = {send(f"/_dash-component-suites/dash/{path}").status_code for path in paths}
    assert {200} <= statuses <= {200, 404}


@pytest.mark.parametrize("command", [["app.py"], ["-m", "gunicorn", "app:server"]])
def test_a_real_server_refuses_an_oversized_body_without_waiting_for_it(command, capfd):
    port = free_port()
    own = {"HOST": "127.0.0.1", "PORT": str(port), "ATLAS_WORKERS": "1"}
    with serving([sys.executable, *command], port, **own) as address:
        for path in GOOD:
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as caller:
                caller.request("POST", path, headers={"Content-Length": MOST_BODY_BYTES + 1})
                assert caller.getresponse().status == 413
        assert fetch(f"{address}healthz") == b"ok"
    assert "Traceback" not in capfd.readouterr().err
