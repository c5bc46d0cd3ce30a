"""Which requests leave the quick worker."""

from unittest.mock import patch
from urllib.parse import urlencode

import pytest

from app import server
from layouts.engine import jobs
from layouts.engine.cache import request_cache
from layouts.engine.messages import Edit
from layouts.pages import site
from layouts.pages.site import PAGES, opened
from layouts.server.pools import SLOW_SWEEPS, VIEWS, BusyError, Pool
from layouts.server.work import QUICK_SECONDS
from tests.serving import callback_message
from tests.views import (
    TABLE,
    UPLOAD,
    encoded,
    request_for,
)

LONG = "+".join(["(t-y)^2"] * 12)


def formulas(count):
    typed = {f"{i}.formula": LONG for i in range(1, count + 1)}
    return urlencode({"panels": ",".join(["formula"] * count), **typed})


def leaves_the_worker(request):
    with patch.object(Pool, "run", side_effect=BusyError):
        message = callback_message(**request)
        status = server.test_client().post("/_dash-update-component", json=message).status_code
    return {200: False, 503: True}[status]


@pytest.mark.parametrize(
    ("path", "query", "costly"),
    [
        ("", "objective=cfm&descent=on", False),
        ("", urlencode({"objective": "formula", "formula": LONG}), False),
        ("", urlencode({"objective": "formula", "formula": LONG, "descent": "on"}), True),
        ("compare", "panels=mse,ce", False),
        ("compare", formulas(2), True),
        ("train", "seed=81", True),
        ("fit", "seed=81", True),
    ],
)
def test_only_costly_views_wait_in_the_slow_pool(path, query, costly):
    assert leaves_the_worker(request_for(opened(path, query))) == costly


@pytest.mark.parametrize(("lesson", "costly"), [("flat-corner", False), ("noise", True)])
def test_a_lessons_answer_waits_there_if_it_quotes_training(lesson, costly):
    page = f"lessons/{lesson}"
    reveal = {"key": "_revealed", "value": "on"}
    assert not leaves_the_worker({"page": page, "edits": [{"key": "answer", "value": "1"}]})
    assert leaves_the_worker({"page": page, "edits": [reveal]}) == costly


def test_the_formulas_of_all_panels_share_a_limit():
    assert not opened("compare", formulas(6)).link.notices
    refused = opened("compare", formulas(7))
    [notice] = refused.link.notices
    assert "600 characters in all" in notice
    assert refused.link.query == ""


def test_any_table_waits_there():
    assert leaves_the_worker({"table": encoded(TABLE), "edits": [UPLOAD], "page": "fit"})


@pytest.fixture
def no_job_may_run(monkeypatch):
    for kind in jobs.Job.__subclasses__():
        monkeypatch.setattr(kind, "run_together", lambda _: pytest.fail("A job was run."))
    with request_cache(private=True):  # The results of earlier tests are out of its reach.
        yield


@pytest.mark.usefixtures("no_job_may_run")
@pytest.mark.parametrize("path", PAGES)
def test_a_scenes_cost_is_known_with_no_job_run(path):
    view = opened(path, "descent=on&repeat=on").edited(Edit(key="_revealed", value="on"))
    assert (view.scene.seconds > 0) == bool(view.scene.jobs or view.scene.other_seconds)
    if path in ("", "compare", "train", "fit"):
        with pytest.raises(pytest.fail.Exception, match="A job was run"):
            site.html(view)


@pytest.mark.usefixtures("no_job_may_run")
def test_the_cost_grows_with_the_work():
    queries = ("epochs=2", "", "epochs=400", "repeat=on")
    short, usual, longer, repeated = (opened("train", query).scene.seconds for query in queries)
    assert short < QUICK_SECONDS < usual
    assert longer == pytest.approx(2 * usual, rel=0.01)
    # Ten seeds share one stack.
    assert 1.5 * usual < repeated < 5 * usual


def test_a_long_view_does_not_wait_in_line_with_short_ones():
    def status(path, query):
        message = callback_message(**request_for(opened(path, query)))
        with patch.object(VIEWS, "run", side_effect=BusyError):
            return server.test_client().post("/_dash-update-component", json=message).status_code

    assert status("fit", "seed=82") == 503
    assert status("train", "panels=mse&size=2000&hidden=32&epochs=1000&seed=82") == 200


def test_a_sweep_that_retrains_waits_apart_from_quick_ones_and_behind_a_queue_of_views():
    def status(page, slider):
        request = {"page": page, "settings": {"seed": "83"}, "slider": slider, "stops": [0]}
        answer = server.test_client().post("/_sweep", json=request, headers={"Urgent": "true"})
        return answer.status_code

    for full in (
        patch.object(SLOW_SWEEPS, "run", side_effect=BusyError),
        patch.object(VIEWS, "_entries", ["a view", "another"]),
    ):
        with full:
            assert (status("", "beta"), status("train", "2.beta")) == (200, 202)
    with patch.object(VIEWS, "_entries", ["the user's own release"]):
        assert status("train", "2.beta") == 200
