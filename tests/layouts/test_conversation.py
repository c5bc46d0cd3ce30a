"""The server's two answers: views at rest, and sweeps for a drag."""

import pytest
from dash import no_update

from app import server
from layouts.messages import Edit, Request, Shown
from layouts.moment import opened
from layouts.scene import Plot
from layouts.session import respond
from layouts.sweep import SweepRequest, UnfinishedError, markup, sweep
from tests.serving import callback_message


def redrawn(query, **changes):
    shown = Shown(page="", number=0, remembered=opened("", query).remembered)
    edits = [Edit(number=i, key=k, value=v) for i, (k, v) in enumerate(changes.items(), 1)]
    regions, plots = ["app", "page", "parameters"], ["contour", "field"]
    _, children, figures = respond(Request(path="", query="", edits=edits), shown, regions, plots)
    answers = zip(regions + plots, children + figures, strict=True)
    return [name for name, answer in answers if answer is not no_update]


def test_an_edit_redraws_only_what_it_changes():
    assert redrawn("", levels="log") == ["contour"]
    assert redrawn("", field="signal") == ["field"]
    assert redrawn("", place="b") == []
    assert redrawn("", objective="cfm") == ["parameters", "contour", "field"]


def test_a_panels_slider_changes_that_panel_and_the_summaries_alone():
    before, after = (opened("compare", query).scene for query in ("", "3.beta=8"))
    changed = {name for name, plot in after.plots.items() if plot != before.plots[name]}
    assert changed == {"panel-3", "signals", "optima"}
    assert after.regions == before.regions


def test_the_first_sight_holds_the_pictures_and_keeps_text_as_text():
    page = server.test_client().get("/compare?panels=formula&1.formula=<img>").text
    assert opened("compare", "panels=formula").scene.plots["panel-1"].ground().svg() in page
    assert "<img>" not in page


def test_a_repeated_edit_counts_once():
    shown = Shown(page="", number=1, remembered={"objective": "an", "seed": "10"})
    edits = [Edit(number=number, key="redraw", value="seed") for number in (1, 2)]
    view, _, _ = respond(Request(path="", query="", edits=edits), shown, [], [])
    assert view["values"]["seed"] == "11"


def sweep_of(query, slider, known=()):
    values = opened("", query).link.texts
    del values[slider]
    return sweep(SweepRequest(page="", slider=slider, values=values, known=known))


def test_a_frame_is_the_scene_that_its_stop_would_give():
    swept = sweep_of("objective=tn&shade=on", "n")
    assert swept["carried"][6] == {"n": "7", "m": "7"}
    before, after = (opened("", f"objective=tn&shade=on&{n}").scene for n in ("", "n=7&m=7"))
    for slot, part in after.live_parts.items():
        track = swept["tracks"].get(slot)
        assert (track["frames"][6] if track else markup(slot, before.live_parts[slot])) == markup(
            slot, part
        )


def test_a_sweep_stops_when_its_turn_is_over():
    with pytest.raises(UnfinishedError):
        sweep(SweepRequest(page="", slider="n", values={"objective": "nce"}), seconds=-1)


def test_moving_a_probe_resends_read_outs_but_no_geometry():
    known = [track["stamp"] for track in sweep_of("objective=nce", "n")["tracks"].values()]
    tracks = sweep_of("objective=nce&a1=0", "n", known)["tracks"]
    assert {slot for slot, track in tracks.items() if track["frames"]} == {"probe-A", "remark"}


@pytest.mark.parametrize(
    "body", ["", "[]", '{"page": "x", "slider": "n", "values": {}}', '{"page": "", "slider": "a1"}']
)
def test_a_bad_sweep_request_is_refused(body):
    assert server.test_client().post("/_sweep", data=body).status_code == 400


def test_a_fault_in_drawing_is_undone_and_reported(monkeypatch):
    monkeypatch.setattr(Plot, "figure", lambda *_: 1 / 0)
    edit = {"number": 4, "key": "levels", "value": "log"}
    shown = {"page": "", "number": 3, "remembered": {}}
    body = callback_message({"edits": [edit]}, shown, [], ["contour"])
    answer = server.test_client().post("/_dash-update-component", json=body).json
    view = answer["response"]["view"]["data"]
    assert (view["number"], view["query"]) == (4, "")
    assert "undone" in view["notices"][0]
