"""Whatever is sent, the answer is a normal one or a clear refusal, and nothing is logged."""

import copy
import faulthandler
import json
import logging
import sys
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from itertools import count
from logging.handlers import BufferingHandler
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from app import app, server
from layouts.engine.messages import MOST_BODY_BYTES
from layouts.pages.site import PAGES, opened
from objectives.errors import InputError
from tests.serving import callback_message, fetch, free_port, serving, update_in
from tests.views import (
    WORDS,
    request_for,
)

seeded = settings(max_examples=120, derandomize=True, database=None, deadline=None)

JUNK = st.recursive(
    st.sampled_from([None, True, -1, 10**400, "x" * 20_000]) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)
EDIT = {"key": "place-pin", "value": "a", "place": {"plot": "contour", "across": 0.5, "down": 0.5}}
VIEW = {"page": "", "settings": {"objective": "nce"}, "edits": [EDIT], "table": None}
CALLBACK = "/_dash-update-component"
GOOD = {
    CALLBACK: callback_message(**VIEW, known=["a"], with_svg=True),
    "/_sweep": VIEW | {"slider": "n", "stops": [0, 3], "known": ["a"]},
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
    assert post(path, GOOD[path]).status_code == 200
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
    key = data.draw(st.sampled_from([*start.link.settings, *start.page.actions]))
    message = callback_message(**request_for(start, edits=[{"key": key, "value": word}]))
    assert update_in(post(CALLBACK, message).data)["view"]["page"] == page
    absurd = start.settings | {key: word}
    assert send(f"/{page}?{urlencode(absurd)}").status_code == 200
    view = {"page": page, "settings": absurd}
    post("/_export", view | {"plot": next(iter(start.scene.plots)), "kind": "csv"})
    post("/_sweep", view | {"slider": "sigma", "stops": [0, 1]})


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


@pytest.mark.parametrize(
    "fault", [{"page": "x"}, {"slider": "a1"}, {"slider": "x"}, {"stops": []}, {"stops": [16]}]
)
def test_a_bad_sweep_request_is_refused(fault):
    assert post("/_sweep", GOOD["/_sweep"] | fault).status_code == 400


def test_a_page_that_is_gone_asks_for_a_reload():
    answer = post(CALLBACK, callback_message(page="lessons/gone"))
    assert (answer.status_code, "Reload" in answer.text) == (400, True)


def plant(monkeypatch, place, error):
    """Make one step of Explore raise `error`. Its scene does so only once n is 3."""
    explore = PAGES[""]

    def fail(*_, **__):
        raise error

    def scene(link):
        return fail() if link.given.get("n") == "3" else explore.scene(link)

    if place == "scene":
        monkeypatch.setitem(PAGES, "", replace(explore, scene=scene))
    elif place == "action":
        monkeypatch.setitem(explore.actions, "n", fail)
    else:
        monkeypatch.setattr(STEPS[place], fail)


STEPS = {
    "setting": "layouts.engine.settings.Number.parse",
    "drawing": "layouts.engine.plot.Plot.traces",
    "markup": "layouts.components.dialogs.share",
    "sweep": "layouts.engine.sweep.moving_slots",
    "export": "layouts.export.slides.for_slides",
}
# The routes that pass through each place. At each, an InputError gives this status.
ROUTES = {
    "scene": {"/": 200, CALLBACK: 200, "/_sweep": 200, "/_export": 200},
    "action": {CALLBACK: 200, "/_sweep": 200, "/_export": 200},
    "setting": {"/": 200, CALLBACK: 200, "/_sweep": 200, "/_export": 200},
    "drawing": {CALLBACK: 400, "/_export": 400},
    "markup": {"/": 400, CALLBACK: 400},
    "sweep": {"/_sweep": 400},
    "export": {"/_export": 400},
}
every_place = pytest.mark.parametrize(
    ("place", "path"), [(place, path) for place, paths in ROUTES.items() for path in paths]
)
VISITS = count()


def setting_n_to_3(path):
    """A request that sets n to 3. Each is new, so that no answer is reused."""
    if path == "/":
        return {"query_string": f"objective=nce&n=3&utm_id={next(VISITS)}"}
    view = VIEW | {"edits": [{"key": "n", "value": "3"}], "known": [str(next(VISITS))]}
    view |= {"slider": "n", "stops": [2], "plot": "contour", "kind": "figure"}
    return {"method": "POST", "json": callback_message(**view) if path == CALLBACK else view}


@every_place
@pytest.mark.parametrize(
    "error",
    [
        KeyError("planted"),
        ValueError("planted"),
        FileNotFoundError("planted"),
        ValidationError.from_exception_data("planted", []),
    ],
    ids=lambda error: type(error).__name__,
)
def test_a_bug_is_logged_and_gives_a_500(place, path, error, monkeypatch, caplog):
    plant(monkeypatch, place, error)
    answer = server.test_client().open(path, **setting_n_to_3(path))
    assert (answer.status_code, "planted" in answer.text) == (500, False)
    assert [record.exc_info[1] for record in caplog.records] == [error]
    with pytest.raises(AssertionError, match="planted"):  # So the tests above can fail.
        send(path, **setting_n_to_3(path))


@every_place
def test_bad_input_gives_a_notice_or_a_400(place, path, monkeypatch):
    plant(monkeypatch, place, InputError("planted"))
    answer = send(path, **setting_n_to_3(path))
    assert answer.status_code == ROUTES[place][path]
    if answer.status_code == 400:
        assert answer.text == "planted"
    elif path == CALLBACK:
        view = update_in(answer.data)["view"]
        assert (view["query"], "planted" in view["notices"][0]) == ("objective=nce", True)
    elif path == "/":
        assert "planted" in answer.text
