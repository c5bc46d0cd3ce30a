"""Nothing uploaded outlives its request."""

import gc

import pytest

from app import server
from layouts.engine.link import Upload
from objectives.tables import Table
from tests.serving import callback_message, update_in
from tests.views import (
    TABLE,
    UPLOAD,
    encoded,
)


def tables_in_memory():
    gc.collect()
    return sum(type(thing) in (Table, Upload) for thing in gc.get_objects())


def update(**request):
    message = callback_message(**request)
    return update_in(server.test_client().post("/_dash-update-component", json=message).data)


@pytest.mark.parametrize(("page", "plot"), [("train", "decisions-1"), ("fit", "curve")])
def test_the_server_keeps_no_table(page, plot):
    client, before = server.test_client(), tables_in_memory()
    request = {"page": page, "settings": {"hidden": "2"}, "table": encoded(TABLE)}
    answer = update(**request, edits=[UPLOAD])
    assert "40 rows" in answer["html"]
    request["settings"] = answer["view"]["settings"]
    assert client.post("/_export", json=request | {"plot": plot, "kind": "csv"}).json["text"]
    if page == "train":
        swept = client.post("/_sweep", json=request | {"slider": "epoch", "stops": [0, 1]}).json
        assert plot in {track["name"] for track in swept["tracks"]}
    assert tables_in_memory() == before


def test_a_repeated_upload_still_shows_the_table():
    """A slow browser may repeat its request after the view of the table has reached it."""
    request = {"page": "train", "table": encoded(TABLE), "edits": [UPLOAD]}
    first = update(**request, settings={"epochs": "2"})
    assert "40 rows" in first["html"]
    assert (first["view"]["notices"], first["view"]["lacks_table"]) == ([], False)
    assert update(**request, settings=first["view"]["settings"]) == first
    assert update(page="train", settings=first["view"]["settings"])["view"]["lacks_table"]
