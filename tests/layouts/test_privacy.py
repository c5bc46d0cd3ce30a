"""Nothing uploaded outlives its request, and no run is cut short without a word."""

import base64
import gc

import pytest

from app import server
from layouts.moment import opened
from objectives.tables import Table
from tests.serving import callback_message

TABLE = base64.b64encode(b"x,y\n" + b"".join(b"%d,%d\n" % (i * 7 % 23, i % 2) for i in range(40)))


def tables_in_memory():
    gc.collect()
    return sum(type(thing) is Table for thing in gc.get_objects())


@pytest.mark.parametrize("page", ["train", "fit"])
def test_the_server_keeps_no_table(page):
    client, before = server.test_client(), tables_in_memory()
    edit = {"number": 1, "key": "table", "value": TABLE.decode()}
    body = callback_message({"path": page, "query": "hidden=2", "edits": [edit]})
    view = client.post("/_dash-update-component", json=body).json["response"]["view"]["data"]
    assert "40 rows" in view["texts"]["table"]
    if page == "train":
        sweep = {"page": page, "slider": "epoch", "values": view["values"], "table": edit["value"]}
        assert "decisions-1/ground" in client.post("/_sweep", json=sweep).json["tracks"]
    assert tables_in_memory() == before


def test_a_run_that_is_cut_to_fit_says_so():
    assert "stops after" not in opened("train", "").scene.texts["summary"]()
    moment = opened("train", "size=2000&hidden=32&layers=2&epochs=1000")
    assert (
        f"stops after {moment.link.texts['epoch']} of its 1000" in moment.scene.texts["summary"]()
    )
