"""Which requests leave the quick worker."""

from unittest.mock import patch
from urllib.parse import urlencode

import pytest

from app import server
from layouts.lanes import TRAINING, BusyError
from layouts.moment import opened
from tests.serving import callback_message

LONG = "+".join(["(t-y)^2"] * 12)


def formulas(count):
    typed = {f"{i}.formula": LONG for i in range(1, count + 1)}
    return urlencode({"panels": ",".join(["formula"] * count), **typed})


def leaves_the_worker(request, shown=None):
    with patch.object(TRAINING, "run", side_effect=BusyError):
        message = callback_message(request, shown)
        status = server.test_client().post("/_dash-update-component", json=message).status_code
    return {200: False, 503: True}[status]


@pytest.mark.parametrize(
    ("path", "query", "costly"),
    [
        ("", "objective=cfm&descent=on", False),
        ("", urlencode({"objective": "formula", "formula": LONG}), False),
        ("", urlencode({"objective": "formula", "formula": LONG, "descent": "on"}), True),
        ("compare", "panels=mse,formula", False),
        ("compare", formulas(2), True),
        ("train", "seed=81", True),
        ("fit", "seed=81", True),
    ],
)
def test_only_costly_views_wait_in_a_lane(path, query, costly):
    assert leaves_the_worker({"path": path, "query": query}) == costly


@pytest.mark.parametrize(("lesson", "costly"), [("flat-corner", False), ("noise", True)])
def test_a_lessons_answer_waits_there_if_it_quotes_training(lesson, costly):
    shown = {"page": f"lessons/{lesson}", "number": 0, "remembered": {}}
    reveal = {"number": 1, "key": "_revealed", "value": "on"}
    assert not leaves_the_worker({"edits": [reveal | {"value": "off"}]}, shown)
    assert leaves_the_worker({"edits": [reveal]}, shown) == costly


def test_the_formulas_of_all_panels_share_a_limit():
    assert not opened("compare", formulas(6)).link.notices
    refused = opened("compare", formulas(7))
    [notice] = refused.link.notices
    assert "600 characters in all" in notice
    assert refused.link.query == ""
