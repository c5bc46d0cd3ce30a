"""The engine's two answers: views at rest, and sweeps for a drag."""

import pytest

from layouts.engine.messages import UpdateRequest
from layouts.engine.sweep import sweep
from layouts.engine.update import update
from layouts.pages import site
from layouts.pages.site import opened
from objectives.errors import InputError
from tests.views import after, request_for, uploaded


def resent(**changes):
    """The plots that an edit sends again, and whether their backgrounds go with them."""
    start = opened("")
    figures = update(start, "")["figures"].values()
    known = [figure[key] for figure in figures for key in ("digest", "background_digest")]
    figures = update(after(start, **changes), "", known)["figures"]
    return {name: figure["background"] is not None for name, figure in figures.items()}


def test_an_edit_resends_only_what_it_changes():
    assert resent(levels="log") == {"contour": True}
    assert resent(field="signal") == {"field": True}
    assert resent(place="b") == resent(a1="0") == {}
    assert resent(objective="cfm") == {"contour": True, "field": True}
    assert resent(descent="on") == {"contour": False, "field": False}


def test_a_panels_slider_changes_that_panel_and_the_summaries_alone():
    usual, steep = (opened("compare", query).scene for query in ("", "3.beta=8"))
    changed = {name for name, plot in steep.plots.items() if plot != usual.plots[name]}
    assert changed == {"panel-3", "losses", "slopes", "signals", "optima"}
    changed = {name for name, text in steep.texts.items() if text != usual.texts[name]}
    assert changed == {"heading-3", "outcome-3", "legend", "table", "scale"}


def test_a_request_that_is_sent_twice_counts_once():
    edits = [{"key": "redraw", "value": "seed"}]
    request = UpdateRequest(**request_for(opened("", "objective=an&seed=10"), edits=edits))
    assert [site.requested(request).settings["seed"] for _ in range(2)] == ["11", "11"]


def frames(swept, i):
    """The contents of each slot at the sweep's ith stop."""
    return {
        (track["kind"], track["name"]): track["contents"][i if track["contents"][1:] else 0]
        for track in swept["tracks"]
    }


@pytest.mark.parametrize("zoom", ["", "0:1:-1:0"])
def test_a_frame_is_the_scene_that_its_stop_would_give(zoom):
    query = f"objective=tn&shade=on&contour.zoom={zoom}"
    start, end = opened("", query), opened("", f"{query}&n=7&m=7")
    swept = sweep(start, "n", range(8))
    assert swept["values"][6] == {"n": "7", "m": "7"}
    drawn = {slot: contents() for slot, contents in start.scene.contents.items()}
    wanted = {slot: contents() for slot, contents in end.scene.contents.items()}
    assert drawn | frames(swept, 6) == wanted != drawn


def test_a_sweep_stops_when_its_turn_is_over_and_its_pieces_make_the_whole():
    view, stops = opened("", "objective=nce"), [5, 1, 9]
    whole = sweep(view, "n", stops)
    for i, stop in enumerate(stops):
        piece = sweep(view, "n", stops[i:], seconds=-1)
        assert (piece["stops"], piece["values"]) == ([stop], [whole["values"][i]])
        assert frames(piece, 0) == frames(whole, i)


def test_moving_a_probe_resends_read_outs_but_no_geometry():
    tracks = sweep(opened("", "objective=nce"), "n", range(4))["tracks"]
    known = [track["digest"] for track in tracks]
    tracks = sweep(opened("", "objective=nce&a1=0"), "n", range(4), known)["tracks"]
    assert {track["name"] for track in tracks if track["contents"]} == {"probe-A", "remark"}


def test_a_slider_that_retrains_on_a_large_table_is_not_swept():
    table = b"x,y\n" + b"".join(b"%d,%d\n" % (i, i * i) for i in range(6000))
    with pytest.raises(InputError, match="only on release"):
        sweep(uploaded(opened("fit"), table), "hidden", [0])


def test_a_sweep_of_pictures_too_detailed_to_follow_a_hand_is_refused():
    view = opened("", "formula=sin(10ay)")
    assert sweep(view, "a", [21])["stops"] == [21]
    with pytest.raises(InputError, match="too detailed"):
        sweep(view, "a", [100])
