"""Nothing uploaded outlives its request, and no run is cut short without a word."""

import base64
import gc

import pytest

from app import server
from layouts.messages import Edit, Request, Shown
from layouts.moment import opened
from layouts.session import respond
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
    assert "stops after" not in opened("train", "").scene.texts["shortened"]()
    moment = opened("train", "size=2000&hidden=32&layers=2&epochs=1000")
    assert (
        f"stops after {moment.link.texts['epoch']} of its 1000" in moment.scene.texts["shortened"]()
    )


def test_a_repeated_upload_still_shows_the_table():
    """A slow browser may repeat its request after the view of the table has reached it."""
    edit = Edit(number=1, key="table", value=TABLE.decode())
    request = Request(path="train", query="epochs=2", edits=[edit])
    first, _, _ = respond(request, None, [], [])
    again, _, _ = respond(request, Shown(**first), [], [])
    assert "40 rows" in again["texts"]["table"]
    assert (again["texts"], again["table_edit"], again["notices"]) == (first["texts"], 1, [])
    with pytest.raises(ValueError, match="must be sent"):
        respond(Request(path="train", query="", edits=[]), Shown(**first), [], [])
