"""No edit, whatever its key and its text, makes any page raise. Bad input ends in a notice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layouts.engine.cache import request_cache
from layouts.engine.messages import Edit, Place
from layouts.engine.update import update
from layouts.pages import site
from layouts.pages.site import PAGES, opened
from tests.views import TABLE, WORDS, edited, uploaded

# Each word means something to one of the actions.
MEANT = [
    *("1", "2", "0.5", "on", "formula", "tn", "diagram", "table", "binary", "band", "seed", "(t-y"),
    *("1/y", "0 0", "0 0 start", "1e308 1 a", "0 9 upper1", "0 label", "9 x", "1 feature"),
    *("tanh", "sigmoid", "softmax", "outputs", "logits"),
    *("0:1:0:1", "5:6:5:6", "1e20:1e20:0:1", "objective=x&number=1", "objective=ce&number=0"),
]
STARTS = [
    ("", "objective=formula&descent=on", None),
    ("", "objective=an&3d=on", None),
    ("", "objective=tn&head=softmax&descent=on", None),
    ("compare", "panels=formula,an", None),
    ("compare", "panels=formula,tn&head=sigmoid&axes=logits&start1=19", None),
    ("train", "panels=formula,an&epochs=2", None),
    ("train", "panels=ce&epochs=2", TABLE),
    ("train", "panels=ce&epochs=2", b"a,b\n" + b"oak,no\nelm,yes\n" * 20),
    ("fit", "error=band&hidden=2", None),
    ("fit", "hidden=2", TABLE),
]
every_start = pytest.mark.parametrize(
    ("path", "query", "table"),
    [*STARTS, *((path, "", None) for path in PAGES if path.startswith("lessons"))],
    ids=lambda value: "table" if isinstance(value, bytes) else None,
)


def start(path, query, table):
    return uploaded(opened(path, query), table) if table else opened(path, query)


def keys_of(view):
    return [*view.link.settings, *view.page.actions, "reset"]


@every_start
def test_every_key_takes_every_meaningful_word(path, query, table):
    view = start(path, query, table)
    for key in keys_of(view):
        for word in ["", "x", *MEANT, *(view.link.settings if key == "redraw" else ())]:
            assert edited(view, key, word).scene.title


@every_start
@settings(max_examples=15, derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_any_edits_end_in_a_view_that_can_be_drawn(path, query, table, data):
    with request_cache(private=False):
        view = start(path, query, table)
        for _ in range(6):
            plots, share = st.sampled_from([*view.scene.plots, "gone"]), st.floats(0, 1)
            edits = st.builds(
                Edit,
                key=st.sampled_from(keys_of(view))
                | st.sampled_from([*view.page.actions, "x"])
                | WORDS.map(lambda word: word[:200]),
                value=st.sampled_from(MEANT) | WORDS,
                place=st.none() | st.builds(Place, plot=plots, across=share, down=share),
            )
            view = view.edited(data.draw(edits))
        # Drawing trains the networks, so the test would be slow if it drew every view.
        if view.scene.seconds < 0.1:
            assert update(view, site.html(view, with_svg=True))["view"]["page"] == path
